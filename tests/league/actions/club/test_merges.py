"""Two records of one person."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.refusal import Refusal
from league.actions.club.merges import merge_players
from league.actions.club.players import add_players, edit_player
from league.actions.events.leaving import withdraw
from league.actions.events.roster import enter
from league.actions.leagues.seasons import put_in_season, season_called
from league.actions.play.finishing import finish
from league.actions.undo import undo
from league.actors import UPCARD, NeedsConfirming
from league.models import Player
from league.reports.leagues.seasons import season_table
from tests.consent import AGREED, agreeing
from tests.nights import arrive, begun, planned, play_round, rows
from tests.usual import undo_merge


def record(club, name):
    return Player.objects.get(club=club, name=name)


def played(event):
    return {name: row["played"] for name, row in rows(event).items()}


@pytest.fixture
def night(club):
    """Jon plays round 1 and leaves. He is back for round 2 as John."""
    event = planned(club, ["Jon", "Bo", "Cy", "Di"], rounds=4)
    play_round(event, 1, (10, 4))
    withdraw(event.entries.get(player__name="Jon"), by=UPCARD)
    arrive(event, "John")
    play_round(event, 2, (10, 4))
    return event


@pytest.mark.parametrize(
    ("own", "other", "both"),
    [("555 0102", "jon@example.org", "555 0102, jon@example.org"), ("", "555", "555"), ("555", "555", "555")],
)
def test_a_merge_keeps_both_records_contact_details_and_its_undo_parts_them(club, own, other, both):
    kept, gone = add_players(club, ["John", "Jon"])
    for player, contact in ((kept, own), (gone, other)):
        edit_player(player, name=player.name, retired=False, contact=contact)
    merge = merge_players(kept, gone, by=AGREED)
    assert record(club, "John").contact == both
    undo_merge(merge)
    assert [record(club, name).contact for name in ("John", "Jon")] == [own, other]


def test_the_merged_records_public_addresses_lead_to_the_kept_one(club, client):
    event = planned(club, ["Jon", "Bo", "Cy", "Di"], rounds=1)
    play_round(event, 1)
    finish(event, by=UPCARD)
    put_in_season(event, season := season_called(club, "Winter"), by=UPCARD)
    kept, gone = add_players(club, ["John", "Jon"])
    merge_players(kept, gone, by=AGREED)
    assert client.get(gone.get_absolute_url()).url == kept.get_absolute_url()
    assert "John" in client.get(f"{season.get_absolute_url()}nights/player-{gone.pk}/").text
    assert client.get(f"/api/v1/clubs/elm-street/players/{gone.pk}").json()["name"] == "John"


@pytest.mark.parametrize(("kept", "gone"), [("John", "Jon"), ("Jon", "John")])
@pytest.mark.parametrize("is_finished", [False, True])
def test_records_that_played_different_rounds_of_a_night_become_one_entry(
    club, night, kept, gone, is_finished
):
    put_in_season(night, season := season_called(club, "Winter"), by=UPCARD)
    if is_finished:
        finish(night, by=AGREED)
    before = rows(night)
    with pytest.raises(NeedsConfirming, match="Both are in Club night") as asked:
        merge_players(record(club, kept), record(club, gone), by=UPCARD)
    merge = merge_players(record(club, kept), record(club, gone), by=agreeing(UPCARD, asked.value.token))
    assert played(night) == {kept: 2, "Bo": 2, "Cy": 2, "Di": 2}
    assert rows(night)[kept]["points"] == before["Jon"]["points"] + before["John"]["points"]
    assert len(season_table(season).rows) == 4 * is_finished
    undo_merge(merge)
    assert (rows(night), len(season_table(season).rows)) == (before, 5 * is_finished)


def test_the_night_goes_on_after_the_merge_and_after_its_undo(club, night):
    merge = merge_players(record(club, "Jon"), record(club, "John"), by=AGREED)
    play_round(night, 3)
    assert played(night)["Jon"] == 3
    with pytest.raises(Refusal, match="merged since"):
        undo(night.log.get(verb="withdrew"), by=AGREED)
    undo_merge(merge)
    play_round(night, 4)
    assert (played(night)["Jon"], played(night)["John"]) == (1, 3)
    undo(night.log.filter(verb="entered")[0], by=AGREED)
    assert played(night) == {"Jon": 1, "Bo": 1, "Cy": 1, "Di": 1}


def test_someone_entered_twice_before_play_is_entered_once(club):
    event = planned(club, ["Jon", "John", "Bo", "Cy", "Di"])
    merge_players(record(club, "John"), record(club, "Jon"), by=AGREED)
    play_round(event, 1)
    assert played(event) == {"John": 1, "Bo": 1, "Cy": 1, "Di": 1}


def test_two_who_share_a_round_are_two_people(club):
    begun(club, 5)
    with pytest.raises(Refusal, match="Both played or sat out in round 1 of Club night"):
        merge_players(record(club, "Ann"), record(club, "Ed"), by=AGREED)


def test_a_record_that_was_merged_while_it_waited_to_be_entered_enters_as_the_kept_one(club):
    event, (kept, gone) = planned(club), add_players(club, ["John", "Jon"])
    merge_players(kept, gone, by=AGREED)
    enter(event, [gone], by=UPCARD)
    assert event.entries.last().player == kept


def test_a_merge_locks_the_club_and_then_its_events_before_it_reads_a_seat(club, night):
    kept, gone = record(club, "John"), record(club, "Jon")
    kept.club = club
    with CaptureQueriesContext(connection) as asked:
        merge_players(kept, gone, by=AGREED)
    first, second = [each["sql"] for each in asked if each["sql"].startswith("SELECT")][:2]
    assert ('FROM "league_club"' in first, 'FROM "league_event"' in second) == (True, True)
    assert all(("FOR NO KEY UPDATE" in sql) == (connection.vendor == "postgresql") for sql in (first, second))
