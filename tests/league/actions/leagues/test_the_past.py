"""A season that is over, and a date that was agreed, stay as they were."""

import datetime

import pytest
from django.core.management import call_command
from django.urls import reverse

from league.actions.events.leaving import withdraw
from league.actions.events.next_events import start_next_season
from league.actions.leagues.fixture_lists import draw_fixtures
from league.actions.leagues.fixtures import move_match
from league.actions.leagues.squads import edit_squad, edit_team
from league.actions.play.finishing import finish
from league.actors import UPCARD
from league.files.leagues.squads import ListedSquad
from league.models import Club
from league.reports.who.roster import not_yet_entered
from tests.consent import AGREED
from tests.leagues import FIRST, alphabet_wins, bare, entry, fill_in, lines, table, team_league
from tests.money_pages import post
from tests.nights import planned, words
from tests.page_forms import forms_of

YEAR, WEEK = datetime.timedelta(weeks=52), datetime.timedelta(weeks=1)


def pages_of(client, event):
    public = event.get_absolute_url()
    teams = [f"{public}fixtures/{each.pk}/" for each in event.live_entries()]
    return [words(client.get(each)) for each in (public, f"{public}fixtures/", f"{public}results/", *teams)]


@pytest.mark.parametrize("is_finished", [True, False])
def test_each_season_keeps_its_squads_names_and_venues(client, club, is_finished):
    event = team_league(club, ["Anchor @ Quay: Ann, Al", "Bell @ Church: Bob, Bea"], pairs=1)
    fill_in(lines(event)[0], [(10, 4)])
    if is_finished:
        finish(event, by=AGREED)
    again = start_next_season(event, "Next", FIRST + YEAR, 0, by=AGREED)
    draw_fixtures(again, by=UPCARD)
    before = pages_of(client, event)
    assert all(each in "".join(before) for each in ("Bell", "Bob", "Church"))
    for name, listed in (
        ("Anchor", ListedSquad("Anchor", ["Bob", "Ann", "Al"], "Quay")),
        ("Bell", ListedSquad("Ringers", ["Bea", "Cy"], "Tower")),
    ):
        edit_squad(entry(again, name).partnership, listed, retired=False, by=AGREED)
    assert pages_of(client, event) == before
    squads = {each.name: [player.name for player in each.players] for each in again.live_entries()}
    assert squads == {"Anchor": ["Bob", "Ann", "Al"], "Ringers": ["Bea", "Cy"]}
    assert [each.name for each in club.partnerships.current().order_by("title")] == ["Anchor", "Ringers"]


def test_a_league_of_pairs_keeps_their_names_too(organizer, client, club):
    event = planned(club, ["Ann & Al", "Bob & Bea"], format_key="league", rounds=None)
    edit_team(entry(event, "Ann & Al").partnership, title="Bowers", retired=False)
    draw_fixtures(event, by=UPCARD)
    fill_in(lines(event)[0], [(10, 4)] * 3)
    finish(event, by=AGREED)
    before, pair = pages_of(client, event), entry(event, "Bowers").partnership
    post(organizer, reverse("partnership", args=[club.slug, pair.pk]), {"title": "Ringers"})
    assert pages_of(client, event) == before
    offered = not_yet_entered(planned(club, [], format_key="swiss").stages.current())
    assert sorted(each.name for each in offered) == ["Bob & Bea", "Ringers"]
    again = start_next_season(event, "Next", FIRST, 0, by=AGREED)
    assert entry(again, "Ringers").partnership == pair


def test_a_past_seasons_squad_comes_back_from_a_backup(club, tmp_path):
    event = team_league(club, 2)
    alphabet_wins(event)
    finish(event, by=AGREED)
    edit_squad(entry(event, "Bell").partnership, ListedSquad("Ringers", ["Cy"], ""), retired=False, by=AGREED)
    call_command("backup", str(tmp_path / "club.zip"))
    club.delete()
    call_command("restore", str(tmp_path / "club.zip"))
    [restored] = Club.objects.get().events.all()
    assert len(entry(restored, "Bell").players) == 6
    assert entry(restored, "Bell").partnership.copy_of.name == "Ringers"


def final_of(event):
    return lines(event)[2].fixture.date, lines(event)[2].fixture.venue


def test_a_final_that_was_moved_stays_there_when_a_semi_final_is_corrected(club):
    event = team_league(club, format_key="team-cup")
    for line in lines(event):
        bare(line, 5, 4)
    move_match(lines(event)[2].fixture, FIRST + 5 * WEEK, "19:00", "Town Hall", by=UPCARD)
    bare(semi := lines(event)[0], 4, 5)
    assert semi.away in lines(event)[2].entries
    assert final_of(event) == (FIRST + 5 * WEEK, "Town Hall")


def test_a_final_is_booked_before_its_sides_are_known(organizer, client, club):
    event = team_league(club, format_key="team-cup")
    [coming] = organizer.get(f"/organize{event.get_absolute_url()}fixtures/").context["to_come"]
    address = reverse("book_match", args=[event.slug, coming.slot])
    [form] = (each for each in forms_of(organizer.get(address)) if "time" in each.values)
    too_soon = organizer.post(address, form.values | {"date": FIRST - WEEK})
    assert "That is before an earlier round" in words(too_soon)
    post(organizer, address, form.values | {"date": FIRST + 5 * WEEK, "venue": "Town Hall"})
    assert "Town Hall" in words(client.get(f"{event.get_absolute_url()}fixtures/"))
    for line in lines(event):
        bare(line, 5, 4)
    assert final_of(event) == (FIRST + 5 * WEEK, "Town Hall")


def test_a_leavers_place_is_the_one_that_goes_down(club):
    event = team_league(club, 6, divisions=2)
    alphabet_wins(event)
    withdraw(entry(event, "Crown"), by=AGREED)
    finish(event, by=AGREED)
    again = start_next_season(event, "Next", FIRST + YEAR, 1, by=AGREED)
    assert table(again, "group") == {"Anchor": "A", "Bell": "A", "Drum": "A", "Eagle": "B", "Fox": "B"}
