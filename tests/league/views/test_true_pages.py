"""What a page says agrees with the room, and with the rest of the page."""

import csv
import io
import re

import pytest
from django.urls import reverse

from games.ranking.seasons import Scheme
from games.rules import Final
from league.actions.events.roster import adjust
from league.actions.leagues.seasons import save_season, season_called
from league.actions.play.finishing import finish
from league.actions.play.rounds import start_round
from league.actions.play.scoring import enter_final
from league.actions.play.seating import skip_round
from league.actors import UPCARD
from league.models import Place
from league.reports.play.at_table import next_seats
from tests.consent import AGREED
from tests.nights import arrive, begun, game_at, pairs, planned, play_round, replan, words

PUBLIC, CONSOLE = "/events/club-night/", "/organize/events/club-night/"
TWENTY_EIGHT = [f"Player {number}" for number in range(1, 29)]


def places(number):
    return Place.objects.filter(round__number=number, set_aside=False)


@pytest.fixture
def started_early(club):
    """Round 2 is on, and neither table has a result for round 1."""
    event = begun(club, 9)
    start_round(event, 2, by=AGREED)
    event.refresh_from_db()
    return event


def test_after_an_early_start_every_players_now_is_the_new_round(client, started_early):
    before = {place.entry_id: place.match for place in places(1)}
    for place in places(2):
        page = words(client.get(f"/p/{place.entry.token}/"))
        assert f"Now: round 2 {f'Table {place.match.table}' if place.match else 'You sit out'}" in page
        if old := before[place.entry_id]:
            assert f"Your game of round 1, at table {old.table}, has no result yet." in page
        else:
            assert "has no result yet" not in page


def test_an_old_game_does_not_become_now_when_the_new_one_is_over(client, started_early):
    enter_final(game_at(started_early, 1, 2), Final((10, 4)), by=UPCARD)
    for place in places(2).filter(match__table=1):
        page = words(client.get(f"/p/{place.entry.token}/"))
        assert ("Now:" in page, "Next: round 3" in page) == (False, True)


def test_a_table_that_finishes_late_is_sent_to_the_round_in_play(started_early):
    enter_final(game_at(started_early), Final((10, 4)), by=UPCARD)
    late = [place.entry for place in places(1).filter(match__table=1)]
    expected = {each.entry.name: each.match and each.match.table for each in places(2).filter(entry__in=late)}
    assert dict(next_seats(game_at(started_early))) == expected


def test_the_projector_tells_tables_still_playing_from_results_that_are_missing(client, started_early):
    enter_final(game_at(started_early, 1, 2), Final((10, 4)), by=UPCARD)
    assert "Tables still playing: 2 " in words(client.get(f"{PUBLIC}projector/"))
    enter_final(game_at(started_early, 2, 2), Final((10, 4)), by=UPCARD)
    for address in (PUBLIC, f"{PUBLIC}projector/"):
        assert "Round 2 of 3, 2 earlier results missing" in words(client.get(address))


def says_everywhere(organizer, sentence):
    for page in ("", "door/", "roster/"):
        assert sentence in words(organizer.get(CONSOLE + page)), page


def test_the_head_count_leaves_out_whoever_skips_the_round(club, organizer):
    event = planned(club, TWENTY_EIGHT)
    skip_round(event.entries.first(), 1, by=UPCARD)
    replan(event)
    says_everywhere(organizer, "28 here. Next round, with 1 skipping it: 6 tables, 3 sit out. One more")
    assert "It needs 3 rounds, 7 tables" in words(organizer.get(CONSOLE))
    start_round(event, 1, by=UPCARD)
    says_everywhere(organizer, "This round: 6 tables, 3 sit out. Next round: 7 tables, nobody sits out.")


def test_a_latecomer_changes_the_head_count_of_the_next_round_only(club, organizer):
    event = begun(club, 7)
    says_everywhere(organizer, "7 here: 1 table, 3 sit out. One more makes 2 tables.")
    arrive(event, "Zed")
    says_everywhere(organizer, "8 here. This round: 1 table, 3 sit out. Next round: 2 tables, nobody sits")


def test_the_last_rounds_head_count_promises_no_more_tables(club, organizer):
    begun(club, 7, rounds=1)
    page = words(organizer.get(CONSOLE))
    assert ("7 here. This round: 1 table, 3 sit out." in page, "One more makes" in page) == (True, False)


def table_of(response):
    """The rows of the page's first table, by heading."""
    table = re.search(r"<table.*?</table>", response.text, re.DOTALL)[0]
    headings, *rows = (
        [re.sub("<[^>]+>", "", cell).strip() for cell in re.findall(r"<t[hd]\b.*?</t[hd]>", row, re.DOTALL)]
        for row in re.findall(r"<tr.*?</tr>", table, re.DOTALL)
    )
    return [dict(zip(headings, row, strict=True)) for row in rows]


def download(client):
    text = client.get(reverse("event_table", args=["club-night", "standings", "csv"])).content.decode(
        "utf-8-sig"
    )
    return list(csv.DictReader(io.StringIO(text)))


def sums(rows):
    columns = ("Points", "Awarded", "Scored", "Against", "Point diff.")
    return sorted(tuple(float(row[each].replace("−", "-")) for each in columns) for row in rows)


@pytest.fixture
def with_awards(club):
    """One game, 10–4, whose winners are docked 3. The third pair sits out for 5 points."""
    event = planned(club, pairs(3), format_key="round-robin", sit_out="fixed", sit_out_points=5)
    play_round(event, 1)
    adjust(places(1).filter(match__table=1).order_by("position")[0].entry, -3, "Table talk", by=UPCARD)
    return event


ADDED_UP = [(4, 0, 4, 10, -6), (5, 5, 0, 0, 0), (7, -3, 10, 4, 6)]


def test_rows_add_up_on_the_page_on_paper_and_in_the_download(with_awards, organizer):
    for address in (PUBLIC, f"{CONSOLE}print/standings/"):
        assert sums(table_of(page := organizer.get(address))) == ADDED_UP
        assert "Points are those scored in games, plus those awarded" in words(page)
    assert sums(download(organizer)) == ADDED_UP


def test_the_command_shows_awards_apart_and_its_json_keeps_them_in_the_points(with_awards, upcard):
    headings, first = upcard("standings", "club-night").splitlines()[1:3]
    assert (headings.split()[-6:-3], first.split()[-5:-2]) == (
        ["Awarded", "Scored", "Against"],
        ["-3", "10", "4"],
    )
    assert upcard("standings", "club-night", "--json")["rows"][0]["points"] == 7


def test_a_season_that_shows_the_difference_shows_awards_apart(with_awards, club, client):
    finish(with_awards, by=AGREED)
    season = season_called(club, "Winter")
    save_season(season, "Winter", Scheme(tie_breaks=("difference",)), [with_awards])
    assert sums(table_of(client.get(season.get_absolute_url()))) == sorted(ADDED_UP * 2)


def test_without_awards_there_are_no_columns_for_them(club, client):
    play_round(planned(club), 1)
    for rows in (table_of(client.get(PUBLIC)), download(client)):
        assert {"Points", "Awarded", "Scored"} & rows[0].keys() == {"Points"}


def test_one_english_word_has_the_spanish_of_each_meaning(club, organizer):
    play_round(planned(club, rank_by=("points-share",)), 1)
    spanish = {"Accept-Language": "es"}
    assert "Compartir Una imagen" in words(organizer.get(f"{CONSOLE}after/", headers=spanish))
    assert "Proporción de puntos" in table_of(organizer.get(PUBLIC, headers=spanish))[0]
