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
from league.models import Fixture
from league.reports.transfer.imports import preview
from league.tabular.fixtures import fixtures_listing
from tests.busy_club import pub_league
from tests.consent import AGREED
from tests.leagues import bare, fill_in, lines, match_of, table, team_league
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
    with pytest.raises(Refusal, match="Add results from a list"):
        bring_in(club, MATCHES.format("5-4", "7-5", ""), "Longer matches")
    with pytest.raises(Refusal, match="undo the import that made it"):
        bring_in(club, grown + "2099-01-28,Bell,Anchor,", "More matches")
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


def lengths(event):
    """By match, its games in all and those that are open on its card."""
    return [(line.fixture.match.length, len(line.games)) for line in lines(event)]


@pytest.mark.parametrize(("result", "games"), [("7-5", 12), ("3-2", 5), ("10-8", 18)])
def test_a_league_that_had_no_result_may_take_its_length_from_the_first(organizer, club, result, games):
    event = league(club)
    page = organizer.get(reverse("own_list", args=[event.slug]))
    page = press(organizer, page, "Use this list", pasted=(listed := MATCHES.format(result, "", "")))
    assert f"The longest match in the list has {games} games, and this league's have 9." in words(page)
    assert lengths(event) == [(9, 9)] * 3
    press(organizer, page, "Use this list", length=str(games))
    assert lengths(event) == [(games, 0), (games, games), (games, games)]
    undo(event.log.first(), by=AGREED)
    assert lengths(event) == [(9, 9)] * 3
    press(organizer, organizer.get(page.wsgi_request.path), "Use this list", pasted=listed, length=str(games))
    fill_in(match_of(event, "Bell", "Crown"), [(10, 4)] * games)
    assert table(event, "match_points") == {"Anchor": 2, "Bell": 2, "Crown": 0}


def test_matches_get_longer_beside_a_bare_score_but_not_once_a_game_is_scored(organizer, club):
    event = league(club, "3-0")
    address = reverse("own_list", args=[event.slug])
    organizer.post(address, {"results": "yes", "length": "5", "pasted": MATCHES.format("3-0", "3-2", "")})
    bare(lines(event)[0])
    assert lengths(event) == [(5, 5), (5, 0), (5, 5)]
    fill_in(lines(event)[0], [(10, 4)])
    assert "A match has 5 games, so it can't end 4–3." in add_results(
        organizer, event, MATCHES.format("", "", "4-3")
    )


def test_a_match_that_was_cut_short_can_leave_the_others_as_they_are(organizer, club):
    event = league(club)
    typed = {"results": "yes", "length": "9", "pasted": MATCHES.format("5-3", "", "")}
    organizer.post(reverse("own_list", args=[event.slug]), typed)
    assert (lines(event)[0].bare, lengths(event)[1]) == ((5, 3), (9, 9))


def test_last_seasons_list_gives_this_season_no_results(organizer, club):
    event = league(club)
    said = add_results(organizer, event, MATCHES.format("5-4", "", "").replace("2099", "2098"))
    assert "Row 2: Jan. 7, 2098 is long before this league began." in said
    assert lines(event)[0].bare is None
    add_results(organizer, event, "Date,Home,Away,Result\nSep 16,Anchor,Bell,5-4")
    assert lines(event)[0].bare == (5, 4)


def test_a_stale_tab_adds_no_result_twice_and_draws_no_fixtures(organizer, club):
    event = team_league(club, 2)
    drew, [line] = event.log.first(), lines(event)
    tabs = [organizer.get(reverse("own_list", args=[event.slug])) for _tab in range(3)]
    listed = f"Date,Home,Away,Result\nTBC,{line.home.name},{line.away.name},5-4\n,Bell,Bye,"
    said = words(press(organizer, tabs[0], "Use this list", pasted=listed))
    assert ("New results are in: 1 match." in said, "Row" in said) == (True, False)
    assert "The list has no new result." in words(press(organizer, tabs[1], "Use this list", pasted=listed))
    undo(drew, by=AGREED)
    assert "The fixtures are not drawn" in words(press(organizer, tabs[2], "Use this list", pasted=listed))
    assert not Fixture.of(event).exists()
