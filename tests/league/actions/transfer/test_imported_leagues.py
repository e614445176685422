import datetime

import pytest
from django.urls import reverse

from games.refusal import Refusal
from league.actions.events.leaving import withdraw
from league.actions.leagues.fixtures import move_match
from league.actions.leagues.squads import edit_squad
from league.actions.transfer.imports import import_at_once
from league.actions.transfer.undoing_imports import undo_import
from league.actions.undo import undo
from league.actors import UPCARD
from league.files.leagues.squads import ListedSquad
from league.files.listings import as_csv
from league.files.readings import Reading
from league.reports.transfer.imports import preview
from league.tabular.fixtures import fixtures_listing
from tests.busy_club import pub_league
from tests.consent import AGREED
from tests.leagues import fill_in, lines, match_of, table, team_league
from tests.nights import words
from tests.page_forms import press

MATCHES = (
    "Date,Home,Away,Result\n2099-01-07,Anchor,Bell,{}\n2099-01-14,Bell,Crown,{}\n2099-01-21,Crown,Anchor,{}\n"
)
TEAMS = "Team,Home,Captain,Players\nAnchor,The Quay,Bo Diaz,Ann Lee; Bo Diaz\nBell,,,Cy Young; Di Wu\n"


def bring_in(club, text, name="League", **said):
    kinds = ["squads" if text.startswith("Team") else "matches"]
    return import_at_once(club, "list.csv", text.encode(), Reading(kinds, name=name, **said), by=UPCARD)[0]


def league(club, *results):
    return bring_in(club, MATCHES.format(*results, *[""] * 3)).events.get()


def teams_in(event):
    return {
        entry.name: ([player.name for player in entry.players], entry.partnership.home)
        for entry in event.live_entries()
    }


@pytest.mark.parametrize("results", [["5-4"], ["5-4"] * 3])
def test_a_teams_sheet_fills_the_teams_of_a_league_and_undo_empties_them(club, results):
    event = league(club, *results)
    done = bring_in(club, TEAMS)
    assert teams_in(event) == {
        "Anchor": (["Bo Diaz", "Ann Lee"], "The Quay"),
        "Bell": (["Cy Young", "Di Wu"], ""),
        "Crown": ([], ""),
    }
    undo_import(done, by=AGREED)
    assert teams_in(event) == dict.fromkeys(["Anchor", "Bell", "Crown"], ([], ""))
    assert (club.players.count(), club.partnerships.count()) == (0, 3)


def test_the_preview_tells_which_teams_are_filled_and_which_stay(organizer, club):
    event = league(club)
    bring_in(club, "Team,Home,Players\nBell,,Ed Fox")
    page = organizer.post(reverse("import_event", args=[club.slug]), {"pasted": TEAMS}, follow=True)
    assert "Players for teams that have none yet: Anchor (2)" in words(page)
    assert "Row 3: the club has Bell, which stays as it is." in words(page)
    page = press(organizer, page, "Import")
    assert (teams_in(event)["Bell"], match_of(event, "Anchor", "Bell").fixture.venue) == (
        (["Ed Fox"], ""),
        "The Quay",
    )
    asked = words(press(organizer, page, "Undo"))
    assert "These teams have no players again: Anchor." in asked
    assert "These players go: Ann Lee and Bo Diaz." in asked


def test_a_team_that_has_been_edited_or_fielded_since_keeps_its_players(club):
    event = league(club)
    done = bring_in(club, TEAMS)
    edit_squad(club.partnerships.get(title="Bell"), ListedSquad("Bell", ["Di Wu"]), retired=False, by=AGREED)
    fill_in(match_of(event, "Anchor", "Bell"), [], names={(0, 0, 0): "Ann Lee"})
    undo_import(done, by=AGREED)
    assert [names for names, _home in teams_in(event).values()] == [["Bo Diaz", "Ann Lee"], ["Di Wu"], []]


def test_a_team_whose_name_is_nearly_that_of_an_empty_one_is_asked_about(club):
    league(club)
    content = TEAMS.replace("Anchor", "The Anchor").encode()
    assert [(each.name, each.others) for each in preview(club, content, Reading()).doubts] == [
        ("The Anchor", ("Anchor",))
    ]
    found = preview(club, content, Reading(same={"the anchor": "Anchor"}))
    assert ([each.title for each in found.filled], found.squads) == (["Anchor", "Bell"], [])


def test_a_list_that_has_grown_makes_no_second_league_unless_that_is_wanted(club):
    league(club, "5-4")
    grown = MATCHES.format("5-4", "6-3", "")
    for text in (grown, grown.replace("Date", "Week").replace("2099-01-", "")):
        with pytest.raises(Refusal, match=r"“League” .* already here.*Add results from a list"):
            bring_in(club, text, "League again")
    with pytest.raises(Refusal, match="undo the import that made it"):
        bring_in(club, MATCHES.format("5-4", "7-5", ""), "Longer matches")
    bring_in(club, grown.replace("2099", "2100"), "Next year")
    bring_in(club, grown, "Twice", again=True)
    assert club.events.count() == 3


def test_a_league_takes_the_new_results_of_its_list_and_keeps_those_that_it_has(organizer, club):
    event = league(club, "5-4")
    assert "Add results from a list" in words(organizer.get(reverse("organize_fixtures", args=[event.slug])))
    page = organizer.get(reverse("own_list", args=[event.slug]))
    said = words(press(organizer, page, "Use this list", pasted=MATCHES.format("4-5", "6-3", "")))
    assert "New results are in: 1 match." in said
    assert "Row 2: Anchor v Bell stays at 5–4." in said
    assert table(event, "match_points") == {"Anchor": 2, "Bell": 2, "Crown": 0}
    undo(event.log.first(), by=AGREED)
    assert table(event, "match_points") == {"Anchor": 2, "Bell": 0, "Crown": 0}
    wrong = press(organizer, page, "Use this list", pasted="Home,Away,Result\nBell,Anchor,5-4")
    assert "Row 2: the league has no such match of Bell at home to Anchor." in words(wrong)


def test_an_own_list_with_no_years_lies_near_the_leagues_date(organizer, club):
    event = team_league(club, 2, drawn=False)
    organizer.post(reverse("own_list", args=[event.slug]), {"pasted": "Date,Home,Away\nMar 11,Anchor,Bell"})
    assert lines(event)[0].fixture.date == datetime.date(2099, 3, 11)


def test_a_downloaded_match_whose_score_no_longer_fits_its_games_is_refused(club):
    text = as_csv(fixtures_listing(pub_league(club))).decode("utf-8-sig").replace(",4,0,", ",3,1,")
    with pytest.raises(Refusal, match=r"Row 2: The match's score is 3–1, but its games make 4–0."):
        bring_in(club, text, again=True)


def add_results(organizer, event, text):
    page = organizer.get(reverse("own_list", args=[event.slug]))
    return words(press(organizer, page, "Use this list", pasted=text))


@pytest.mark.parametrize("at", [0, 1])
def test_a_downloaded_match_that_is_postponed_still_has_no_date(club, at):
    event = league(club)
    move_match(lines(event)[at].fixture, None, "19:00", "", by=AGREED)
    copy = bring_in(
        club, as_csv(fixtures_listing(event)).decode("utf-8-sig"), "Copy", again=True
    ).events.get()
    dates = {line.title: line.fixture.date for line in lines(copy)}
    assert dates == {line.title: line.fixture.date for line in lines(event)}
    assert dates[("Anchor v Bell", "Bell v Crown")[at]] is None


def test_a_downloaded_list_takes_a_typed_result_although_a_team_has_left(organizer, club):
    event = league(club, "5-4")
    withdraw(lines(event)[0].home, by=AGREED)
    text = as_csv(fixtures_listing(event)).decode("utf-8-sig").replace("Bell,Crown,,", "Bell,Crown,,6-3")
    said = add_results(organizer, event, text)
    assert ("New results are in: 1 match." in said, "stays at" in said) == (True, False)
    assert match_of(event, "Bell", "Crown").bare == (6, 3)


def test_where_two_meet_again_at_one_home_a_result_goes_by_its_week(organizer, club):
    event = bring_in(club, "Week,Home,Away\n1,Anchor,Bell\n2,Anchor,Bell").events.get()
    add_results(organizer, event, "Week,Home,Away,Result\n2,Anchor,Bell,6-3")
    assert [line.bare for line in lines(event)] == [None, (6, 3)]
