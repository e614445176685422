"""Erasing a person changes what it showed first, and nothing else."""

import re

import pytest

from games.ranking.prizes import Prize, Prizes
from games.refusal import Refusal
from games.rules import Final
from games.rules.score_cards import WrittenCard
from league.actions.club.clubs import create_club
from league.actions.club.erasure import erase_player
from league.actions.club.players import add_players, edit_player
from league.actions.club.spellings import remember
from league.actions.events.card_holders import give_card, take_card
from league.actions.events.giving import give_entry
from league.actions.events.held_names import drop_name, hold_card, hold_name
from league.actions.events.invitations import set_invitation
from league.actions.events.money_lines import add_line
from league.actions.events.prizes import set_prizes
from league.actions.events.roster import adjust
from league.actions.events.set_up import create_event
from league.actions.events.sign_ups import sign_up
from league.actions.leagues.seasons import put_in_season, season_called
from league.actions.play.finishing import finish
from league.actions.play.score_cards import in_words
from league.actions.play.scoring import enter_final
from league.actions.undo import undo
from league.actors import UPCARD, NeedsConfirming
from league.choices import Settings
from league.models import Adjustment, Club, Draw, MoneyLine, Player, SignUp
from league.reports.events.takings import takings
from league.reports.standings.honours import honours
from league.reports.standings.ranking import standings
from league.reports.who.choices import Choice
from league.reports.who.questions import held_names
from league.shown import Shown
from tests.consent import AGREED, agreeing
from tests.nights import DATE, EIGHT_HANDS, begun, game_at, hidden_fields, planned, preset, words
from tests.usual import check_in


def event_called(club, name):
    return create_event(club, Settings(name, DATE, preset("four")).having(published=True), by=UPCARD)


def ann_lee(club, contact=""):
    [ann] = add_players(club, ["Ann Lee"])
    edit_player(ann, name="Ann Lee", retired=False, contact=contact)
    return ann


def shown_first(player):
    with pytest.raises(NeedsConfirming) as asked:
        erase_player(player, by=UPCARD)
    return asked.value


@pytest.mark.parametrize("contact", ["-", "May", "2026", "n/a", "night - May", "2026-05-12"])
def test_a_contact_cell_that_is_no_address_or_number_renames_nothing(club, contact):
    names = ["Club night - May 2026", "Club night - May 2026", "Gala 2026-05-12 n/a"]
    before = [(each.name, each.slug) for each in (event_called(club, name) for name in names)]
    season = season_called(club, "Spring - 2026")
    erase_player(ann_lee(club, contact), by=AGREED)
    assert list(club.events.order_by("id").values_list("name", "slug")) == before
    assert club.seasons.get().name == season.name


def test_every_text_that_will_change_is_shown_first_however_many(club):
    ann, event = ann_lee(club, "ann@example.org, (555) 010-2030"), planned(club)
    reasons = [f"Gift {number} from Ann Lee" for number in range(30)]
    for reason in [*reasons, "Ring 555.010.2030", "Ask ann@example.org", "Late"]:
        adjust(event.entries.first(), 1, reason, by=UPCARD)
    asked = shown_first(ann)
    assert {f"“{each}” becomes “{each[:-7]}…”." for each in reasons} < set(asked.consequences)
    assert "“Ring 555.010.2030” becomes “Ring …”." in asked.consequences
    assert Adjustment.objects.filter(reason__contains="…").count() == 0
    erase_player(ann, by=agreeing(UPCARD, asked.token))
    assert [each.reason for each in Adjustment.objects.all()][-3:] == ["Ring …", "Ask …", "Late"]


def test_a_text_that_was_added_since_the_question_is_asked_about_too(club):
    ann = ann_lee(club)
    token = shown_first(ann).token
    event_called(club, "Ann Lee Cup")
    with pytest.raises(NeedsConfirming, match="Ann Lee Cup"):
        erase_player(ann, by=agreeing(UPCARD, token))


def test_a_name_goes_from_an_old_address_and_no_other_event_gets_that_link(club, client):
    cup, renamed = event_called(club, "Cup"), event_called(club, "Ann Lee Cup")
    club.events.filter(pk=renamed.pk).update(name="Cup")
    later = event_called(club, "Gala")
    club.events.filter(pk=later.pk).update(name="Ann Lee Gala")
    ann = ann_lee(club)
    assert "/events/ann-lee-cup/ holds their name" in str(shown_first(ann))
    erase_player(ann, by=AGREED)
    assert dict(club.events.values_list("pk", "slug")) == {
        cup.pk: "cup",
        renamed.pk: "cup-2",
        later.pk: "gala",
    }
    assert event_called(club, "Ann Lee Cup").slug == "ann-lee-cup-2"
    assert client.get("/events/ann-lee-cup/").status_code == 404


def test_an_erased_record_cannot_be_renamed_or_erased_again(club, organizer):
    erase_player(ann := ann_lee(club), by=AGREED)
    with pytest.raises(Refusal, match="was erased"):
        edit_player(ann, name="Ann Lee", retired=False)
    page = organizer.post(f"/organize/clubs/elm-street/players/{ann.pk}/", {"name": "Ann Lee"})
    erase_player(ann, by=AGREED)
    assert ("can't be changed" in words(page), club.players.get().name) == (True, "Former player 1")


def open_night(club, players=4):
    event = planned(club, players)
    set_invitation(event, {"sign_up_open": True}, by=UPCARD)
    return event


def test_what_was_typed_under_an_earlier_name_goes_too(club):
    event = open_night(club)
    [peggy] = add_players(club, ["Peggy Olsen"])
    sign_up(event, "peggy olsen", contact="peg@example.org", answer="No nuts")
    sign_up(event, "Pegy Olsn", contact="555-010-2030")
    sign_up(event, "Yan", contact="yan@example.org", answer="With Peggy Olsen, peg@example.org")
    edit_player(peggy, name="Margaret Olson", retired=False)
    remember(peggy, "Pegy Olsn", step=event.log.first())
    asked = shown_first(peggy).consequences
    assert {
        "Their other names go too: Peggy Olsen.",
        "“No nuts”, which was given with their name, is deleted.",
    } < set(asked)
    erase_player(peggy, by=AGREED)
    assert list(event.sign_ups.values_list("name", "contact", "answer")) == [
        ("…", "", ""),
        ("…", "", ""),
        ("Yan", "yan@example.org", "With …, …"),
    ]
    assert not club.spellings.exists()


def test_a_sign_up_that_was_checked_in_tells_an_earlier_name_that_no_release_noted(club):
    first, second = open_night(club), open_night(club)
    for event in (first, second):
        sign_up(event, "Peggy Olsen", contact="peg@example.org")
    peggy = check_in(first, "Peggy Olsen", by=UPCARD).player
    club.players.filter(pk=peggy.pk).update(name="Margaret Olson", key="margaret olson")
    erase_player(peggy, by=AGREED)
    assert list(SignUp.objects.values_list("name", "contact")) == [("…", "")] * 2


def test_a_spelling_means_one_player_and_is_nobodys_own_name(club):
    ann, bo = add_players(club, ["Ann Lee", "Bo Diaz"])
    for player, name in ((ann, "Annie"), (bo, "annie"), (ann, "bo diaz")):
        remember(player, name, was_their_name=False)
    for name in ("Ann Moss", "ANN MOSS", "Ann Lee"):
        edit_player(ann, name=name, retired=False)
    assert list(club.spellings.values_list("player", "name", "was_their_name")) == [
        (bo.pk, "annie", False),
        (ann.pk, "ANN MOSS", True),
    ]


@pytest.mark.parametrize(
    ("erased", "before", "after"),
    [
        ("Ann Lee", "ANN  LEE, Ann Leeson, Joann Lee, Ann Lee's pie", "…, Ann Leeson, Joann Lee, …'s pie"),
        ("Ann Lee", "Ann Lee (2), Mary Ann Lee, Ann Lee-Smith, Ann, Lee", None),
        ("Ann Lee (2)", "Ann Lee and Ann Lee (2)", "Ann Lee and …"),
        (
            "Ann Lee",
            "Ann Lee (608) 555-1234, Ann Lee (2024), Ann Lee(2)",
            "… (608) 555-1234, … (2024), Ann Lee(2)",
        ),
        ("Mary Ann Lee", "Mary Ann Lee (2)", "… (2)"),
        ("Ann Lee", "Treasurer: Lee, Ann. Pie: LEE,ANN", "Treasurer: …. Pie: …"),
        ("Ann Lee", "Tom Lee, Ann Moss; Lee, Ann (2)", None),
        ("May", "May Day, as you may know", None),
        ("O'Neil, José", "Jose O’Neil and José O'Neil", "… and …"),
    ],
)
def test_other_people_and_other_words_stay(club, erased, before, after):
    add_players(club, ["Ann Lee", "Ann Lee (2)", "Mary Ann Lee", "May", "O'Neil, José"])
    Club.objects.update(sponsors=before)
    erase_player(club.players.get(name=erased), by=AGREED)
    assert (Club.objects.get().sponsors, club.players.filter(erased=True).count()) == (after or before, 1)


def test_a_name_of_one_word_goes_where_it_is_a_person_and_the_question_tells_where_it_stays(club):
    event = open_night(club, ["Bill", "Bo", "Cy", "Di"])
    bill, bo = (event.entries.get(player__name=name) for name in ("Bill", "Bo"))
    for entry, reason in ((bill, "bill was late"), (bo, "Sat in for Bill"), (bo, "Paid the bill")):
        adjust(entry, 1, reason, by=UPCARD)
    add_line(MoneyLine(event=event, kind="cost", cents=900, reason="Bill for the hall"), by=UPCARD)
    Draw.objects.create(event=event, kind="fifty", guest="Bill")
    sign_up(event, "Bill Moss", contact="moss@example.org")
    assert "stays: “Bill Moss”, “Paid the bill” and “Bill for the hall”." in str(shown_first(bill.player))
    erase_player(bill.player, by=AGREED)
    assert [each.reason for each in Adjustment.objects.all()] == [
        "… was late",
        "Sat in for …",
        "Paid the bill",
    ]
    assert (event.draws.get().guest, event.money_lines.get().reason) == ("…", "Bill for the hall")
    assert event.sign_ups.values_list("name", "contact").get() == ("Bill Moss", "moss@example.org")


def test_a_namesakes_sign_up_a_spouses_address_and_another_club_stay(club):
    event, ann = open_night(club), ann_lee(club, "lees@example.org")
    [bob] = add_players(club, ["Bob Lee"])
    edit_player(bob, name="Bob Lee", retired=False, contact="lees@example.org")
    entry = check_in(event, "Ann Lee (2)", by=AGREED)
    SignUp.objects.create(event=event, name="Ann Lee", entry=entry, contact="other@example.org")
    elsewhere = event_called(create_club("Oak Street"), "Ann Lee Cup")
    erase_player(ann, by=AGREED)
    assert event.sign_ups.values_list("name", "contact").get() == ("Ann Lee", "other@example.org")
    assert club.players.get(name="Bob Lee").contact == "lees@example.org"
    assert elsewhere.club.events.values_list("name", "slug").get() == ("Ann Lee Cup", "ann-lee-cup")


def test_teams_and_categories_named_after_two_erased_people_stay_apart_with_their_money(club):
    names = ["Ann Lee", "Bo Diaz", "Cy Moss", "Di Park"]
    event = begun(club, names, rounds=1)
    cups = ("Ann Lee Cup", "Bo Diaz Cup")
    set_prizes(event, Prizes(listed=(Prize("place", 1, cents=500),), categories=cups), by=UPCARD)
    for name, label, cup in zip(names, ["Ann Lee", "Bo Diaz", "ann lee", "Bo Diaz"], cups * 2, strict=True):
        event.entries.filter(player__name=name).update(label=label, category=cup)
    for label, cents in (("Ann Lee", 300), ("Bo Diaz", 700)):
        add_line(MoneyLine(event=event, kind="donation", cents=cents, label=label), by=UPCARD)
    enter_final(game_at(event), Final((10, 2)), by=UPCARD)
    finish(event, by=UPCARD)
    for name in names[:2]:
        erase_player(club.players.get(name=name), by=AGREED)
    event = club.events.get()
    assert {team.name: len(team.members) for team in standings(event).teams} == {"…": 2, "… 2": 2}
    assert {team.name: team.brought for team in takings(event).teams} == {"…": 300, "… 2": 700}
    won = {each.category: sum(one.cents for one in each.winners) for each in honours(event) if each.category}
    assert won == {"… Cup": 500, "… Cup 2": 500}


def test_a_club_whose_address_holds_the_name_gets_a_new_one_and_its_organizer_is_led_there(club, organizer):
    ann = ann_lee(club)
    Club.objects.update(name="Ann Lee Club", slug="ann-lee-club")
    address = f"/organize/clubs/ann-lee-club/players/{ann.pk}/erase/"
    asked = organizer.post(address)
    assert "/clubs/ann-lee-club/ holds their name. It stops working, and the club gets" in words(asked)
    assert organizer.post(address, hidden_fields(asked)).url == "/organize/clubs/club/players/"


def test_the_public_sees_a_member_in_a_label_or_as_a_guest_as_the_club_shows_names(club, client):
    event = begun(club, ["Ann Lee", "Ann Lowe", "Cy Moss", "Di Park"], rounds=1)
    event.entries.update(label="Di Park")
    event.entries.filter(player__name__startswith="Ann").update(label="Cy Moss's table")
    season = season_called(club, "Winter")
    club.seasons.update(ranks="teams")
    put_in_season(event, season, by=UPCARD)
    enter_final(game_at(event), Final((10, 2)), by=UPCARD)
    finish(event, by=UPCARD)
    Draw.objects.create(event=event, kind="fifty", guest="Ann Lowe", drawn_at=event.log.first().at)
    Club.objects.update(short_names=True, sponsors="Thanks to Ann Lee")
    pages = [words(client.get(each.get_absolute_url())) for each in (event, season, club)]
    assert ["Cy M.'s table" in each for each in pages[:2]] == [True, True]
    assert "Thanks to Ann Lee" in pages[2]
    assert "50/50 draw: Ann Lo." in words(client.get(f"{event.get_absolute_url()}prizes/"))
    assert not re.search("Moss|Park|Lowe", str(pages))


def chosen(name):
    return Choice(name, tuple(name.split(" & ")))


def all_names(club):
    return list(Player.objects.filter(club=club).order_by("id").values_list("name", flat=True))


def test_a_card_that_was_given_to_them_has_no_name_when_that_is_undone(club, client):
    [stan] = add_players(club, ["Stan Wisniewski"])
    event = planned(club, 0, EIGHT_HANDS, format_key="cards", rounds=2)
    entry, _is_new = take_card(event, chosen("Stan Wisniewsky"), WrittenCard((30, 31)), by=UPCARD)
    give_card(entry, chosen(stan.name), by=AGREED, shown=Shown.of(card=in_words(entry.cards.get().card)))
    erase_player(stan, by=AGREED)
    undo(event.log.get(verb="gave card"), by=AGREED)
    page = words(client.get(event.get_absolute_url()))
    assert ("Wisn" in page, "Former player 2" in page) == (False, True)


@pytest.mark.parametrize("way", ["at once", "already in", "through another slip"])
def test_the_name_on_an_entry_that_was_given_to_them_goes_too(club, way):
    [kathy], event = add_players(club, ["Kathy Jones"]), open_night(club, 0)
    Club.objects.update(sponsors="Pie by Kathy Brandt")
    sign_up(event, "Kathy Brandt", contact="kb@example.org")
    entry = check_in(event, "Kathy Brandt", by=UPCARD)
    if way == "already in":
        check_in(event, kathy.name, by=UPCARD)
    if way == "through another slip":
        entry = give_entry(entry, chosen("Kay Brant"), by=AGREED)
    give_entry(entry, chosen(kathy.name), by=AGREED)
    erase_player(kathy, by=AGREED)
    assert {name[:-2] for name in all_names(club)} == {"Former player"}
    assert event.sign_ups.values_list("name", "contact").get() == ("…", "")
    assert Club.objects.get().sponsors == "Pie by …"


def test_of_a_pair_that_was_given_only_their_own_slip_goes(club):
    event = planned(club, 0, format_key="round-robin", rounds=None)
    entry = check_in(event, "Kathy Brandt & Al Roe", by=UPCARD)
    give_entry(entry, chosen("Kathy Jones & Bo Diaz"), by=AGREED)
    erase_player(club.players.get(name="Kathy Jones"), by=AGREED)
    assert all_names(club) == ["Former player 2", "Al Roe", "Former player 1", "Bo Diaz"]


def test_a_stray_is_theirs_by_a_spelling_and_shields_no_name(club):
    ann, event = ann_lee(club), open_night(club, 0)
    for name in ("Ann Lea", "Ann Lee (2)", "Cy Moss"):
        Player.objects.create(club=club, name=name, key=name.lower(), provisional=True, stray=True)
    remember(ann, "Ann Lea", step=event.log.first())
    season_called(club, "Ann Lee Year")
    Club.objects.update(sponsors="Ann Lee (2), Ann Lea, Cy Moss")
    erase_player(ann, by=AGREED)
    assert all_names(club) == ["Former player 1", "Former player 2", "… (2)", "Cy Moss"]
    assert Club.objects.get().sponsors == "… (2), …, Cy Moss"
    assert club.seasons.values_list("name", "key").get() == ("… Year", "... year")


def test_an_answer_that_was_undone_erases_nobody_else(club):
    ann, event = ann_lee(club), open_night(club, 0)
    check_in(event, "Ann Lee", by=UPCARD)
    remember(ann, "Ann Lea", step=(step := event.log.get(verb="entered")))
    undo(step, by=AGREED)
    sign_up(event, "Ann Lea", contact="lea@example.org")
    erase_player(ann, by=AGREED)
    assert event.sign_ups.values_list("name", "contact").get() == ("Ann Lea", "lea@example.org")


def test_an_address_that_someone_else_signed_up_with_stays_theirs(club):
    (kathy, _bob), event = add_players(club, ["Kathy Jones", "Bob Jones"]), open_night(club, 0)
    for name in ("Kathy Jones", "Bob Jones", "Tim Jones"):
        sign_up(event, name, contact="family@example.org")
    erase_player(kathy, by=AGREED)
    assert [each.contact for each in event.sign_ups.all()] == ["", "family@example.org", "family@example.org"]


def test_a_name_that_is_surely_theirs_goes_and_one_that_may_be_is_listed(club):
    [margaret], event = add_players(club, ["Margaret Olson"]), open_night(club, 0)
    for name, contact in (("Olson, Margaret", "mo@example.org"), ("Peggy Olson", "peg@example.org")):
        sign_up(event, name, contact=contact)
    hold_name(event, "Margaret Oslon", by=UPCARD)
    assert "stays: “Peggy Olson” and “Margaret Oslon”." in str(shown_first(margaret))
    erase_player(margaret, by=AGREED)
    assert list(event.sign_ups.values_list("name", "contact")) == [
        ("…", ""),
        ("Peggy Olson", "peg@example.org"),
    ]
    assert [each.name for each in held_names(event)] == ["Margaret Oslon"]


def test_a_question_about_them_is_dropped_and_no_undo_asks_it_again(club):
    ann, event = ann_lee(club), planned(club, 0, EIGHT_HANDS, format_key="cards", rounds=2)
    hold_name(event, "ann lee", by=UPCARD)
    drop_name(event.held_names.get(), by=UPCARD)
    dropped = event.log.get(verb="dropped name")
    hold_card(event, "Lee, Ann", {"games": "30 31"}, by=UPCARD)
    assert "The question about “Lee, Ann” is dropped, with any card" in str(shown_first(ann))
    erase_player(ann, by=AGREED)
    undo(dropped, by=AGREED)
    assert (held_names(event), [each.name for each in event.held_names.all()]) == ([], ["…", "…"])
