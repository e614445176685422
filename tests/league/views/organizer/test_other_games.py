"""Other kinds of Euchre, from the event form to the files. The people and scores are made up."""

import io
import json

import pytest
from django.core.management import call_command
from django.urls import reverse
from openpyxl import load_workbook

from games.formats import Options
from games.refusal import Refusal
from games.rules import HOUSE_RULES, Final, Hand, preset
from games.rules.score_cards import WrittenCard
from league.actions.play.cards_to_games import enter_cards
from league.actions.play.finishing import finish
from league.actions.play.score_cards import type_card
from league.actions.play.scoring import enter_final, record_hands
from league.actors import UPCARD
from league.files.listings import as_csv, as_xlsx
from league.models import Event
from league.reports.club.careers import career
from league.reports.transfer.games_files import games_file
from league.tabular.careers import CAREER_TABLES
from tests.nights import NAMES, begun, euchred, game_at, loner, made, planned, rows, seated, words
from tests.sheets import as_filled_in

BID_8 = preset("bid-8", deals=2)
BONUS = preset("four-american", lone_bonus=1, lone_euchre=3, deals=2, target="none")
BUCK = preset("four", checked="no", rules_text="Take a trick or go <b>down</b> five.")


def run(*arguments):
    out = io.StringIO()
    call_command(*map(str, arguments), stdout=out, stderr=io.StringIO())
    return out.getvalue()


def points(event):
    return {name: row["points"] for name, row in rows(event).items()}


@pytest.mark.parametrize("key", ["four-british", "bid-6", "bid-8", "bid-12"])
def test_a_button_fills_in_a_games_rules_and_the_settings_keep_them(organizer, club, key):
    address = reverse("new_event", args=[club.slug])
    filled = organizer.post(address, as_filled_in(organizer.get(address)) | {"start_from": key})
    assert not Event.objects.exists()
    organizer.post(address, as_filled_in(filled))
    event = Event.objects.get()
    assert event.rules == preset(key)
    address = reverse("event_settings", args=[event.slug])
    assert organizer.post(address, as_filled_in(organizer.get(address))).status_code == 302
    assert Event.objects.get().rules == preset(key)


@pytest.mark.parametrize("lowest", [{}, {"least_bid": ""}])
def test_a_call_that_is_left_empty_is_not_played(organizer, club, lowest):
    event = planned(club, rules=preset("bid-8"))
    address = reverse("event_settings", args=[event.slug])
    organizer.post(address, as_filled_in(organizer.get(address)) | {"call_1": "", "moon": "32"} | lowest)
    assert Event.objects.get().rules == preset("bid-8", call_1="none", moon=32)


def test_bid_euchre_has_no_table_of_another_size(club):
    with pytest.raises(Refusal, match="don't compare"):
        planned(club, 7, BID_8, options=Options(leftovers="six"))


def test_a_clubs_own_rules_stand_as_text_on_the_rules_page_the_sign_and_the_table(organizer, club):
    event = begun(club, rules=BUCK, full_detail=True)
    table = event.tables.get()
    for route, argument in (
        ("rules", event.slug),
        ("table_links", event.slug),
        ("table_rulings", table.token),
    ):
        assert "go &lt;b&gt;down&lt;/b&gt; five" in organizer.get(reverse(route, args=[argument])).text
    address = table.get_absolute_url()
    for typed in ({"points_1": "-5", "points_2": "3"}, {"points_1": "40", "last": "on"}):
        assert organizer.post(address, as_filled_in(organizer.get(address)) | typed).status_code == 302
    assert (game_at(event).scores, game_at(event).winner) == ([35, 3], 1)
    page = words(organizer.get(address))
    assert "5 off" in page
    assert "Caller not recorded" not in page


def test_a_loner_counts_five_for_its_maker_and_four_for_the_partner(club):
    event = begun(club, 8, BONUS)
    by_phone, on_paper = game_at(event, 1), game_at(event, 2)
    record_hands(by_phone, [loner(1), made(2)], by=UPCARD)
    enter_final(on_paper, Final((3, 4), loners=(0, 0, 0, 1)), by=UPCARD)
    assert game_at(event, 1).scores == [4, 1]
    assert [points(event)[name] for name in seated(by_phone) + seated(on_paper)] == [5, 1, 4, 1, 3, 4, 3, 5]


@pytest.mark.parametrize("format_key", ["cards", "mixer"])
def test_a_bonus_that_is_written_on_a_card_is_not_added_again(club, format_key):
    event = (planned if format_key == "cards" else begun)(club, 4, BONUS, format_key=format_key, rounds=1)
    names = NAMES[:4] if format_key == "cards" else seated(game_at(event))
    written = dict(zip(names, (5, 2, 4, 2), strict=True))
    for entry in event.live_entries():
        type_card(entry, WrittenCard((written[entry.name],), loners=written[entry.name] // 5), by=UPCARD)
    if format_key == "mixer":
        assert enter_cards(event, by=UPCARD) == (1, [])
        assert enter_cards(event, by=UPCARD) == (0, [])
        assert game_at(event).scores == [4, 2]
    assert points(event) == written


def test_a_miscopied_card_is_not_taken_for_a_loner(club):
    event = begun(club, 4, BONUS, rounds=1)
    written = dict(zip(seated(game_at(event)), (5, 2, 4, 2), strict=True))
    for entry in event.live_entries():
        type_card(entry, WrittenCard((written[entry.name],), loners=0), by=UPCARD)
    entered, [problem] = enter_cards(event, by=UPCARD)
    assert entered == 0
    assert "don't fit their loners" in problem


def test_a_change_in_play_names_the_rule_and_new_words_change_no_game(organizer, club):
    event = begun(club, rules=BID_8)
    record_hands(game_at(event), [Hand(1, bid=3, tricks=4)], by=UPCARD)
    address = reverse("event_settings", args=[event.slug])
    form = as_filled_in(organizer.get(address))
    assert f"Changed: {HOUSE_RULES['moon'].label}." in words(organizer.post(address, form | {"moon": ""}))
    assert organizer.post(address, form | {"rules_text": "No talking."}).status_code == 302
    assert game_at(event).rules.rules_text == "No talking."


def test_a_card_below_zero(organizer, club):
    event = planned(club, rules=BID_8, format_key="cards")
    address = reverse("score_cards", args=[event.slug])
    organizer.post(address, as_filled_in(organizer.get(address)) | {"who": "Ann", "games": "-6 - −12"})
    assert points(event) == {"Ann": -18}
    assert "rules can't give" not in words(organizer.get(address))


def test_a_players_page_keeps_bid_euchre_apart(client, club):
    plain = begun(club, rules=preset("four", deals=2, target="none"), rounds=1)
    record_hands(game_at(plain), [made(1), euchred(1)], by=UPCARD)
    bid = begun(club, rules=preset("bid-8", deals=3), rounds=1)
    assert seated(game_at(bid)) == seated(game_at(plain))
    hands = [Hand(1, bid=5, tricks=6), Hand(1, bid="moon", tricks=7), Hand(2, bid=4, tricks=3)]
    record_hands(game_at(bid), hands, by=UPCARD)
    player = club.players.get(name=seated(game_at(bid))[0])
    record = career(player, public=True)
    assert {kind: tally.points for kind, tally in record.by_kind} == {
        "Euchre": (1, 4),
        "Bid Euchre, 8 tricks": (6 - 24 + 5, 2 + 1 - 4),
    }
    assert record.calls.hands == 2
    assert f"Points ({record.by_kind[0][0]})" in CAREER_TABLES["partners"](record).headings
    page = words(client.get(reverse("player_record", args=[club.slug, player.pk])))
    for figure in ("−13 to −1", "Wins the bid 2 of 3 hands", "Makes it 1 of 2 bids", "average 6.5 tricks"):
        assert figure in page


def test_scores_below_zero_go_out_as_numbers_and_come_back(club, tmp_path):
    event = begun(club, rules=BID_8, rounds=1)
    record_hands(
        game_at(event), [Hand(1, bid=8, tricks=2), Hand(1, bid=2, tricks=2, no_trump=True)], by=UPCARD
    )
    finish(event, by=UPCARD)
    listing = games_file(event).listing
    assert load_workbook(io.BytesIO(as_xlsx(listing))).active["D2"].value == -6
    (tmp_path / "games.csv").write_bytes(as_csv(listing))
    assert b",-6,12" in as_csv(listing)
    run("import_results", tmp_path / "games.csv", "--event=Again", "--rules=bid-8", "--set=deals=2")
    run("export", event.slug, "--output", tmp_path / "whole.json")
    run("import_results", tmp_path / "whole.json", "--event=Whole", "--again")
    assert [points(each) for each in Event.objects.all()] == [points(event)] * 3


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ("Side A,Side B,Score\nAnn & Bo,Cy & Di,12 to -6", [12, 12, -6, -6]),
        ("Side A,Side B,Score\nAnn & Bo,Cy & Di,12 -6", [12, 12, -6, -6]),
        ("Side A,Side B,Score\nAnn & Bo,Cy & Di,−6–12", [-6, -6, 12, 12]),
        ("Side A,Side B,Score\nAnn & Bo,Cy & Di,10 - 6", [10, 10, 6, 6]),
        ("Name,Total\nAnn,(6)\nBo,−6\nCy,12\nDi,'-6", [-6, -6, 12, -6]),
        (
            "Name,Round,Partner,Opp1,Opp2,Hand1,Hand2\n"
            "Ann,1,Bo,Cy,Di,-8,2\nBo,1,Ann,Cy,Di,-8,2\nCy,1,Di,Ann,Bo,6,6\nDi,1,Cy,Ann,Bo,6,6",
            [-6, -6, 12, 12],
        ),
    ],
)
@pytest.mark.parametrize("rules", [["--rules=bid-8", "--set=deals=2"], ["--set=checked=no"]])
def test_sheets_with_scores_below_zero(club, tmp_path, sheet, expected, rules):
    (tmp_path / "night.csv").write_text(sheet, encoding="utf-8-sig")
    run("import_results", tmp_path / "night.csv", "--event=Night", *rules)
    assert points(Event.objects.get()) == dict(zip(NAMES, expected, strict=False))


@pytest.mark.parametrize(("heading", "cells"), [("Hand1,Hand2", "5,0 4,0 0,1 0,1"), ("Total", "5 4 1 1")])
def test_tally_cards_with_a_loners_bonus_written_in(club, tmp_path, heading, cells):
    people = ("Ann,1,Bo,Cy,Di", "Bo,1,Ann,Cy,Di", "Cy,1,Di,Ann,Bo", "Di,1,Cy,Ann,Bo")
    lines = map(",".join, zip(people, cells.split(), strict=True))
    (tmp_path / "cards.csv").write_text("\n".join([f"Name,Round,Partner,Opp1,Opp2,{heading}", *lines]))
    house = ("--set=lone_bonus=1", "--set=deals=2", "--set=target=none")
    run("import_results", tmp_path / "cards.csv", "--event=Night", *house)
    assert points(Event.objects.get()) == {"Ann": 5, "Bo": 4, "Cy": 1, "Di": 1}


@pytest.mark.parametrize(
    ("key", "sheet", "gains"),
    [
        (
            "bid-8",
            "maker,bid,trump,tricks\n1,5,none,6\n2,Call 2,C,7\n3,moon,NT,8\n4,call-1,,8",
            [[6, 2], [1, -12], [24, 0], [0, 18]],
        ),
        ("four-british", "dealer,upcard,trump,maker,tricks\n1,Joker,H,1,5\n2,Benny,S,2,1", [[2, 0], [2, 0]]),
    ],
)
def test_a_hands_file(tmp_path, key, sheet, gains):
    (tmp_path / "hands.csv").write_text(sheet)
    [game] = json.loads(run("score", tmp_path / "hands.csv", "--rules", key, "--json"))["games"]
    assert [hand["points"] for hand in game["hands"]] == gains


@pytest.mark.parametrize("rules", ["--rules=bid-6", "--rules=four-british", "--set=checked=no"])
@pytest.mark.parametrize(
    "format_key", ["mixer", "progressive", "ladder", "swiss", "round-robin", "knockout", "cards"]
)
def test_every_format_can_be_rehearsed_and_read(client, db, format_key, rules):
    run("simulate", "--format", format_key, "--entries=4", rules)
    event = Event.objects.get()
    assert event.finished
    assert len(rows(event)) == 4
    assert all(name in words(client.get(event.get_absolute_url())) for name in rows(event))


@pytest.mark.parametrize(
    ("key", "hand", "line"),
    [
        (
            "four-british",
            "ask=trick&trump=H&card_1=JH&card_2=Joker",
            "The Benny wins: it is the highest trump.",
        ),
        ("four-british", "ask=renege&trump=H&led=9H&played=AS&held=Joker", "Yes. They had to follow suit"),
        ("bid-8", "ask=trick&trump=none&card_1=JS&card_2=AS&card_3=AS", "the first played wins"),
        ("bid-8", "ask=trick&trump=none&card_1=AS&card_2=AS&card_3=AS", "only twice"),
        ("bid-8", "ask=order&trump=none", "A♣ K♣ Q♣ J♣ "),
        ("bid-8", "ask=renege&trump=S&led=AS&played=AH&held=JC", "The offenders lose the bid's value"),
        ("bid-8", "ask=score&bid=6&tricks=5", "go back 6, and the defenders score 3"),
    ],
)
def test_arguments_are_settled_with_the_games_own_pack(client, club, key, hand, line):
    event = planned(club, rules=preset(key))
    answer = words(client.get(f"{reverse('rulings', args=[event.slug])}?{hand}"))
    assert line.replace(" ", "") in answer.replace(" ", "")
