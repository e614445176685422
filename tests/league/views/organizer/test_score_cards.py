"""Score cards, typed by the organizer and kept on phones."""

import pytest
from django.test import Client
from django.urls import reverse

from games.formats import Options
from games.refusal import Refusal
from games.rules import preset
from league.actions.club.merges import merge_players
from league.actions.events.stages import choose_next_stage
from league.actions.play.finishing import finish, reopen
from league.actions.undo import undo
from league.actors import UPCARD
from league.choices import NextStage
from league.models import Event, Game
from league.reports.play.itineraries import itineraries
from league.reports.play.planning import StageProgress
from league.reports.play.rounds import entry_names
from league.shown import Shown
from tests.consent import AGREED
from tests.nights import EIGHT_HANDS, hidden_fields, planned, rows, words
from tests.page_forms import press
from tests.routes import addresses

PEOPLE = ["Ann Lee", "Andy Moss", "Bo Diaz", "Cy Park"]


@pytest.fixture
def night(club):
    return planned(club, PEOPLE, EIGHT_HANDS, format_key="cards", rounds=2)


@pytest.fixture
def type_in(organizer, night):
    def send(who, **typed):
        return organizer.post(reverse("score_cards", args=[night.slug]), {"who": who} | typed, follow=True)

    return send


def points(event):
    return {name: row["points"] for name, row in rows(event).items()}


def test_a_card_is_found_by_letters_or_number_and_a_new_name_joins(type_in, night):
    assert "Saved Bo Diaz: 14." in words(type_in("bo", written="14"))
    assert "Saved Cy Park: 9 7 = 16, loners 1." in words(type_in("#4", games="9, 7", loners="1"))
    page = words(type_in("Zoe Wu", written="20"))
    assert "Zoe Wu has joined, with 20." in page
    assert "Cards in: 3 of 5 Missing: Andy Moss (2), Ann Lee (1)" in page
    assert points(night) == {"Zoe Wu": 20, "Cy Park": 16, "Bo Diaz": 14}
    assert {row["wins"] for row in rows(night).values()} == {None}


@pytest.mark.parametrize("typed", ["an", "Ann Lea"])
def test_letters_in_doubt_are_asked_about_and_what_was_typed_stays(organizer, type_in, night, typed):
    page = type_in(typed, written="17")
    assert f"Whose card is it? “{typed}”: 17" in words(page)
    assert not night.stages.current().cards.exists()
    press(organizer, page, "Ann Lee")
    assert points(night) == {"Ann Lee": 17}


@pytest.mark.parametrize(
    ("who", "typed", "said"),
    [
        ("", {"written": "9"}, "Type a name."),
        ("77", {"written": "9"}, "No card has the number 77."),
        ("bo 44", {}, "Press Tab after the name"),
        ("Zoe", {}, "Type the total, or each game."),
        ("Zoe", {"games": "9 7o"}, "“7o” isn't a score."),
    ],
)
def test_a_bad_row_is_explained_and_enters_nobody(type_in, night, who, typed, said):
    assert said in words(type_in(who, **typed))
    assert (night.entries.count(), night.club.players.count()) == (4, 4)


def test_a_wrong_total_an_impossible_game_and_scores_that_do_not_pair_off_are_flagged(type_in):
    assert "says 18, but its games add up to 16" in words(type_in("Ann Lee", games="9 7", written="18"))
    assert "these rules can't give 97 points" in words(type_in("Andy", games="97 7"))
    type_in("Bo", games="6 5")
    page = words(type_in("Cy", games="6 5"))
    assert ("Game 1 can't be paired off" in page, "Game 2 can't" in page) == (True, False)


def test_a_second_card_asks_first_and_can_be_undone(type_in, night, organizer):
    type_in("Bo Diaz", written="14")
    asked = type_in("Bo Diaz", written="41")
    assert ("14 becomes 41." in words(asked), points(night)) == (True, {"Bo Diaz": 14})
    organizer.post(reverse("score_cards", args=[night.slug]), hidden_fields(asked))
    assert points(night) == {"Bo Diaz": 41}
    undo(night.log.first(), by=UPCARD)
    assert points(night) == {"Bo Diaz": 14}


def test_only_the_first_phone_keeps_a_card_until_the_organizer_frees_or_corrects_it(
    night, organizer, type_in
):
    token, ann = night.tables.get().token, night.entries.first()
    address, mine, other = reverse("own_card", args=[token, ann.pk]), Client(), Client()
    assert "must accept cookies" in words(Client().post(address, {"box_1": "3"}))
    for phone in (mine, other):
        assert address in phone.get(reverse("whose_card", args=[token])).text
    mine.post(address, {"box_1": "9"})
    mine.post(address, {"box_1": "", "box_2": "7"})  # from a tab that showed an empty card
    assert mine.get(reverse("whose_card", args=[token])).url == address
    assert "Another phone keeps this card" in words(other.post(address, {"box_1": "1"}))
    assert "16" not in words(other.get(address))
    assert points(night) == {"Ann Lee": 16}
    organizer.post(reverse("free_card", args=[night.slug, ann.pk]))
    other.post(address, {"box_1": "8", "as_shown": "box_1=9"})
    assert points(night) == {"Ann Lee": 15}
    type_in("", entry=ann.pk, games="8 8", as_shown=Shown.of(card="8 7 = 15").query)
    assert "The organizer has this card now" in words(other.post(address, {"box_2": "1"}))
    assert points(night) == {"Ann Lee": 16}


def test_a_newcomer_starts_a_card_from_the_rooms_code(night):
    phone = Client()
    room = phone.post(reverse("join"), {"code": night.tables.get().code}).url
    phone.get(room)
    card = phone.post(room, {"name": "Zoe Wu"}).url
    phone.post(card, {"box_1": "11"})
    assert points(night) == {"Zoe Wu": 11}
    finish(night, by=AGREED)
    phone.post(card, {"box_2": "5"})
    assert points(night) == {"Zoe Wu": 11}


@pytest.mark.parametrize("in_pairs", [False, True])
@pytest.mark.parametrize("is_finished", [False, True])
def test_every_page_and_export_of_a_night_of_cards_works(
    club, organizer, upcard, tmp_path, in_pairs, is_finished
):
    names = ["Ann & Bo", "Cy & Di"] if in_pairs else ["Ann", "Cy"]
    event = planned(club, names, EIGHT_HANDS, format_key="cards", options=Options(in_pairs=in_pairs))
    for who, games in (("Ann", "9 7"), ("Cy", "6 - 5")):
        organizer.post(reverse("score_cards", args=[event.slug]), {"who": who, "games": games})
    if is_finished:
        finish(event, by=AGREED)
    for address in addresses(event).values():
        assert organizer.get(address, follow=True).status_code < 500, address
    assert f"{names[0]} 16" in words(organizer.get(reverse("projector", args=[event.slug])))
    for kind in ("json", "csv", "xlsx"):
        upcard("export", event.slug, "--output", tmp_path / f"night.{kind}")
        sheet = ["--sheet", "Score cards"] * (kind == "xlsx")
        upcard("import_results", tmp_path / f"night.{kind}", "--event", kind, "--again", *sheet)
        assert points(Event.objects.get(name=kind)) == dict(zip(names, (16, 11), strict=True))


def test_no_stage_can_follow_cards(night):
    with pytest.raises(Refusal, match="an event by themselves"):
        choose_next_stage(night, NextStage("knockout", top=2), by=UPCARD)


@pytest.mark.parametrize("format_key", ["mixer", "progressive"])
def test_a_seated_night_is_typed_in_card_by_card_and_partners_cards_must_agree(club, organizer, format_key):
    event = planned(club, 4, format_key=format_key, rounds=1)
    stops = itineraries(StageProgress.of(event.stages.current()), names := entry_names(event))
    partner = next(stops[pk][1].partners for pk, name in names.items() if name == "Ann")
    expected = {name: 10 if name in ("Ann", partner) else 6 for name in names.values()}
    address, enter = (reverse(name, args=[event.slug]) for name in ("score_cards", "cards_to_games"))
    for name, score in (expected | {partner: 11}).items():
        organizer.post(address, {"who": name, "games": score})
    assert "Partners' cards differ" in words(organizer.post(enter, follow=True))
    assert not Game.of(event).get().finished
    organizer.post(address, hidden_fields(organizer.post(address, {"who": partner, "games": 10})))
    assert "1 result is entered" in words(organizer.post(enter, follow=True))
    assert "0 results are entered" in words(organizer.post(enter, follow=True))
    assert points(event) == expected


def phone_with(night, entry, **boxes):
    phone, token = Client(), night.tables.get().token
    phone.get(reverse("whose_card", args=[token]))
    phone.post(address := reverse("own_card", args=[token, entry.pk]), boxes)
    return phone, address


def test_a_game_that_comes_after_the_finish_waits_for_the_organizer(night, organizer):
    ann, cards = night.entries.first(), reverse("score_cards", args=[night.slug])
    phone, address = phone_with(night, ann, box_1="9")
    finish(night, by=AGREED)
    assert "It has gone to the organizer" in words(phone.post(address, {"box_2": "5"}, follow=True))
    assert points(night) == {"Ann Lee": 9}
    assert "The phone of Ann Lee sent this after the finish: 9 5 = 14." in words(organizer.get(cards))
    reopen(night, by=UPCARD)
    page = organizer.get(f"{cards}?entry={ann.pk}")
    assert 'value="9 5"' in page.text
    assert "after the finish" not in words(
        organizer.post(cards, hidden_fields(page) | {"games": "9 5"}, follow=True)
    )
    assert points(night) == {"Ann Lee": 14}
    assert "9 → 14" in words(organizer.get(reverse("log", args=[night.slug])))


def test_a_phone_gives_up_a_card_that_it_took_by_mistake(night):
    ann, room = night.entries.first(), reverse("whose_card", args=[night.tables.get().token])
    phone, _address = phone_with(night, ann, box_1="10")
    assert "This phone keeps the card of Ann Lee, with 10" in words(phone.get(f"{room}?again"))
    Client().post(room, {"give_up": ann.pk})
    assert points(night) == {"Ann Lee": 10}
    phone.post(room, {"give_up": ann.pk})
    phone_with(night, ann, box_2="7")
    assert points(night) == {"Ann Lee": 7}


def test_half_a_name_is_asked_about_and_a_phone_follows_a_merge(night, club):
    room = reverse("whose_card", args=[night.tables.get().token])
    assert "Are you on the list already? Club night Ann Lee Not" in words(
        Client().post(room, {"name": "Ann"})
    )
    Client().post(room, {"name": "Ann", "new": "yes"})
    phone, address = phone_with(night, night.entries.get(player__name="Ann"), box_1="4")
    merge_players(club.players.get(name="Ann Lee"), club.players.get(name="Ann"), by=AGREED)
    phone.post(address, {"box_2": "6"})
    assert points(night) == {"Ann Lee": 10}


def test_finishing_names_cards_that_are_short_or_in_doubt(type_in, night):
    type_in("ann l", games="9")
    type_in("bo", games="10 77")
    with pytest.raises(
        Refusal, match=r"fewer than 2 games.*Ann Lee.*Bo Diaz: Game 2: these rules can't give 77"
    ):
        finish(night, by=UPCARD)


def test_cards_leave_off_the_round_that_each_sat_out(club, organizer):
    event = planned(club, 5, rounds=5)
    stops = itineraries(StageProgress.of(event.stages.current()), names := entry_names(event))
    for pk, name in names.items():
        played = [stop for stop in stops[pk].values() if stop.table]
        games = [
            10 if min(name, stop.partners) < min(stop.opponents.split(" & ")) else stop.round
            for stop in played
        ]
        organizer.post(
            reverse("score_cards", args=[event.slug]), {"who": name, "games": " ".join(map(str, games))}
        )
    assert "5 results are entered" in words(
        organizer.post(reverse("cards_to_games", args=[event.slug]), follow=True)
    )
    assert [sorted(game.scores) for game in Game.of(event).order_by("id")] == [[n, 10] for n in range(1, 6)]


def test_seated_cards_with_a_bonus_for_loners_ask_until_the_loners_are_typed(club, organizer):
    event = planned(club, 4, preset("four-american", lone_bonus=1), rounds=1)
    stops = itineraries(StageProgress.of(event.stages.current()), names := entry_names(event))
    partner = next(stops[pk][1].partners for pk, name in names.items() if name == "Ann")
    expected = {name: 11 if name in ("Ann", partner) else 6 for name in names.values()}
    address, enter = (reverse(name, args=[event.slug]) for name in ("score_cards", "cards_to_games"))
    for name, score in expected.items():
        organizer.post(address, {"who": name, "games": score})
    assert "it may be 11–6 or 10–6" in words(organizer.post(enter, follow=True)).replace(
        "6–11 or 6–10", "11–6 or 10–6"
    )
    assert not Game.of(event).get().finished
    for name in ("Ann", partner):
        organizer.post(
            address, hidden_fields(organizer.post(address, {"who": name, "games": 11, "loners": 1}))
        )
    organizer.post(enter)
    assert (sorted(Game.of(event).get().scores), points(event)) == ([6, 10], expected)
    assert rows(event)["Ann"]["loners"] == rows(event)[partner]["loners"] == 1
