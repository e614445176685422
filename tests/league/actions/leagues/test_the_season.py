import datetime
import io
import itertools
import json
from collections import Counter
from dataclasses import replace

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from games.formats import Options
from games.ranking.seasons import Scheme
from games.refusal import Refusal
from games.rules import Final
from league.actions.club.erasure import erase_player
from league.actions.club.merges import merge_players
from league.actions.events.leaving import withdraw
from league.actions.events.next_events import seed_play_off, start_next_season
from league.actions.events.roster import enter, enter_squads
from league.actions.events.stages import choose_next_stage
from league.actions.events.teams import label_entries
from league.actions.leagues.fixture_lists import draw_fixtures
from league.actions.leagues.fixtures import forfeit_match, move_match
from league.actions.leagues.schedules import set_schedule
from league.actions.leagues.seasons import save_season
from league.actions.leagues.squads import edit_squad
from league.actions.play.finishing import finish
from league.actions.play.scoring import enter_final
from league.actions.undo import undo
from league.actors import UPCARD, NeedsConfirming
from league.choices import NextStage
from league.files.leagues.squads import ListedSquad, typed_squads
from league.models import Event, Game, Season
from league.reports.leagues.match_cards import is_agreed
from league.reports.leagues.seasons import season_table
from league.reports.standings.next_stage import qualifiers
from tests.consent import AGREED, agreeing
from tests.leagues import (
    FIRST,
    alphabet_wins,
    bare,
    beats,
    entry,
    fill_in,
    lines,
    match_of,
    table,
    team_league,
)
from tests.nights import (
    NAMES,
    arrive,
    begun,
    open_games,
    pairs,
    planned,
    play_round,
    seated,
    sides,
    win,
    words,
)
from tests.sheets import as_filled_in
from tests.usual import repeat_event, set_up_next_stage, undo_merge

WEEK = datetime.timedelta(weeks=1)
TOP_TWO = NextStage("team-cup", places=[(0, 1, 2), (1, 1, 2)])


def run(*arguments):
    out = io.StringIO()
    call_command(*map(str, arguments), stdout=out, stderr=io.StringIO())
    return out.getvalue()


def reschedule(event, confirmed=True, **changes):
    set_schedule(
        event,
        event.date,
        replace(event.stages.current().schedule, **changes),
        {},
        by=agreeing(UPCARD, confirmed),
    )


def post_and_agree(browser, address, **typed):
    answer = browser.post(address, as_filled_in(browser.get(address)) | typed)
    while answer.status_code == 200 and 'name="confirmed"' in answer.text:
        answer = browser.post(address, as_filled_in(answer))
    return answer


def test_a_pub_of_two_teams_has_one_home_match_a_night_and_what_cannot_hold_is_said(club):
    event = team_league(
        club, ["A @ Swan", "B", "C", "D", "E @ swan", "F", "G @ Bell", "H @ Bell"], cycles=2, divisions=2
    )
    homes = Counter(
        (line.fixture.date, line.fixture.venue.lower()) for line in lines(event) if line.fixture.venue
    )
    assert (len(homes), set(homes.values())) == (12, {1})
    crowded = team_league(club, ["I @ Inn", "J @ Inn", "K @ Inn", "L"], cycles=2, drawn=False)
    with pytest.raises(NeedsConfirming, match="share a venue, and are both at home"):
        draw_fixtures(crowded, by=UPCARD)


def test_a_division_of_one_is_warned_of(club):
    with pytest.raises(NeedsConfirming, match="Division B has too few for a match: only Crown"):
        draw_fixtures(team_league(club, 3, divisions=2, drawn=False), by=UPCARD)


def test_a_week_moved_onto_a_postponed_match_is_shown_first_and_a_new_venue_follows_the_dates(club):
    event = team_league(club)
    postponed, elsewhere = lines(event)[:2]
    move_match(postponed.fixture, FIRST + 3 * WEEK, "20:00", "", by=UPCARD)
    move_match(elsewhere.fixture, FIRST, "20:00", "The barn", by=UPCARD)
    with pytest.raises(NeedsConfirming, match=f"{postponed.home.name} has 2 matches on March 25"):
        reschedule(event, confirmed=False, skips=(FIRST,))
    assert lines(event)[1].fixture.date == FIRST
    reschedule(event, skips=(FIRST,))
    assert (lines(event)[1].fixture.date, lines(event)[1].fixture.venue) == (FIRST + WEEK, "The barn")


def test_a_late_team_is_not_booked_on_a_postponed_night_and_gets_its_rivals_forfeits(club):
    event = team_league(club)
    withdraw(entry(event, "Drum"), by=AGREED)
    move_match(match_of(event, "Anchor", "Bell").fixture, FIRST + 3 * WEEK, "20:00", "", by=UPCARD)
    enter_squads(event, [ListedSquad("Late")], by=UPCARD)
    draw_fixtures(event, by=AGREED)
    assert (
        max(Counter((each, line.fixture.date) for line in lines(event) for each in line.pair).values()) == 1
    )
    assert table(event, "match_points") == {"Anchor": 2, "Bell": 2, "Crown": 2, "Late": 2, "Drum": 0}


def test_a_team_that_is_brought_back_plays_its_matches(club):
    event = team_league(club)
    for name in ("Crown", "Drum"):
        withdraw(entry(event, name), by=AGREED)
    with pytest.raises(NeedsConfirming, match="is to be played after all"):
        enter(event, [entry(event, "Drum").entrant], by=UPCARD)
    enter(event, [entry(event, "Drum").entrant], by=AGREED)
    assert table(event, "match_points") == {"Anchor": 2, "Bell": 2, "Drum": 2, "Crown": 0}
    assert sum(line.is_in for line in lines(event)) == 3


def test_fixtures_follow_the_date_and_the_number_of_meetings_in_the_settings(organizer, club):
    event = team_league(club)
    address = reverse("event_settings", args=[event.slug])
    assert post_and_agree(organizer, address, date=FIRST + WEEK, cycles=2).status_code == 302
    assert [line.fixture.date for line in lines(event)][::2] == [FIRST + week * WEEK for week in range(1, 7)]
    assert len({line.pair for line in lines(event)}) == 12
    post_and_agree(organizer, address, cycles=1)
    assert (len(lines(event)), event.stages.current().live_rounds().count()) == (6, 3)
    undo(event.log.first(), by=UPCARD)
    bare(lines(event)[-1], 5, 4)
    assert "Return matches have been played" in words(post_and_agree(organizer, address, cycles=1))


def test_a_transfer_is_shown_first_and_leaves_past_games_and_a_new_home_takes_the_matches(club):
    event = team_league(club, 2, cycles=2)
    first = lines(event)[0]
    fill_in(first, [(10, 0)] * 9, {(0, 0, 0): f"{first.home.name} 1"})
    signing = ListedSquad(first.away.name, [f"{first.home.name} 1", "Fresh Face"], "The barn")
    with pytest.raises(NeedsConfirming, match=f"{first.home.name} 1 leaves {first.home.name}"):
        edit_squad(first.away.partnership, signing, retired=False, by=UPCARD)
    edit_squad(first.away.partnership, signing, retired=False, by=AGREED)
    assert [len(each.players) for each in lines(event)[0].entries] == [5, 2]
    assert seated(Game.of(event).first())[0] == f"{first.home.name} 1"
    assert [line.fixture.venue for line in lines(event)] == ["", "The barn"]


def test_play_offs_take_places_of_each_division_have_dates_and_leave_each_its_table(client, club):
    event = team_league(club, 6, divisions=2)
    alphabet_wins(event)
    with pytest.raises(Refusal, match="Division A has only 3"):
        choose_next_stage(event, NextStage("team-cup", places=[(0, 1, 4)]), by=UPCARD)
    assert qualifiers(event, NextStage("team-cup", top=4)).notes == [
        "Only Division A goes through. To take places from the others, change the stage.",
        "You asked for 4, but only 3 can go through.",
    ]
    choose_next_stage(event, TOP_TWO, by=UPCARD)
    set_up_next_stage(event, by=UPCARD)
    draw_fixtures(event, by=UPCARD)
    assert {(line.title, line.fixture.date) for line in lines(event)[6:]} == {
        ("Anchor v Eagle", FIRST + 3 * WEEK),
        ("Drum v Bell", FIRST + 3 * WEEK),
    }
    beats(event, "Eagle", "Anchor")
    forfeit_match(
        lines(event)[7].fixture if lines(event)[6].is_in else lines(event)[6].fixture, [2], by=UPCARD
    )
    assert match_of(event, "Eagle", "Drum").fixture.date == FIRST + 4 * WEEK
    beats(event, "Eagle", "Drum")
    assert client.get(reverse("calendar", args=[event.slug])).content.count(b"BEGIN:VEVENT") == 9
    reached = table(event, "reached")
    assert (reached["Eagle"], list(reached.values())[4:]) == (
        "Champion",
        ["Division A, place 3", "Division B, place 3"],
    )
    page = words(client.get(event.get_absolute_url()))
    assert sorted(["Division A", "Bell 2 1", "Crown 2 0", "Division B", "Drum 2 2"], key=page.index)[2:4] == [
        "Crown 2 0",
        "Division B",
    ]
    with pytest.raises(NeedsConfirming, match="would be void"):
        bare(match_of(event, "Eagle", "Anchor"), 6, 3, confirmed=False)


def test_a_winner_who_withdraws_is_replaced_from_their_own_group_with_a_note(club):
    event = planned(club, pairs(6), format_key="round-robin", rounds=None, options=Options(groups=2))
    for number in (1, 2, 3):
        play_round(event, number)
    for game in Game.of(event):
        win(game, min(sides(game)).split()[0], confirmed=True)
    withdraw(entry(event, "A1 & B1"), by=AGREED)
    through = qualifiers(event, NextStage("knockout", top=2))
    assert {row.name for row in through.rows} == {"A2 & B2", "A4 & B4"}
    assert through.notes == ["Withdrawn: A1 & B1. In their place: A4 & B4."]


def test_a_level_cup_match_gets_a_deciding_game(club):
    event = team_league(club, 2, format_key="team-cup", pairs=2)
    fill_in(lines(event)[0], [(10, 0), (0, 10)] * 2)
    [decider] = open_games(event)
    enter_final(decider, Final((4, 10)), by=UPCARD)
    assert (decider.number, table(event, "reached")["Bell"]) == (5, "Champion")
    assert lines(event)[0].result == "Won by Bell, 3–2."


def test_next_season_promotes_and_relegates_and_is_made_once(club):
    event = team_league(club, 6, divisions=2, win=3)
    alphabet_wins(event)
    finish(event, by=UPCARD)
    start = (event, "Next", FIRST + 52 * WEEK, 1)
    with pytest.raises(NeedsConfirming, match=r"Crown goes down to Division B\. Drum goes up to Division A"):
        start_next_season(*start, by=UPCARD)
    again = start_next_season(*start, by=AGREED)
    assert table(again, "group") == dict.fromkeys(("Anchor", "Bell", "Drum"), "A") | dict.fromkeys(
        ("Crown", "Eagle", "Fox"), "B"
    )
    assert again.stages.current().schedule.terms.win == 3
    with pytest.raises(Refusal, match="already here"):
        start_next_season(*start, by=AGREED)


def test_individuals_play_six_games_in_fours_and_then_best_of_seven_and_nine(organizer, club):
    event = planned(club, 16, format_key="group-league", rounds=None)
    placed = {each.pk: (at // 8, "") for at, each in enumerate(event.live_entries())}
    set_schedule(
        event, FIRST, replace(event.stages.current().schedule, divisions=2, nights=2), placed, by=UPCARD
    )
    draw_fixtures(event, by=UPCARD)
    assert len(lines(event)) == 2 * 4
    for line in lines(event):
        names = [each.name for each in line.entries]
        assert len({NAMES.index(name) // 8 for name in names}) == 1
        games = Game.of(event).filter(match=line.fixture.match)
        partners = Counter(frozenset(seated(game)[side::2]) for game in games for side in (0, 1))
        assert partners == dict.fromkeys(map(frozenset, itertools.combinations(names, 2)), 2)
        fill_in(line, [(10, 4)] * 6)
    assert set(table(event, "played").values()) == {12}
    for route in (
        "organize_fixtures",
        "averages",
        "fixtures",
        "rules",
        "roster",
        "schedule",
        "log",
        "standings",
    ):
        assert organizer.get(reverse(route, args=[event.slug])).status_code == 200
    wanted = NextStage("cup", options=Options(best_of=7, final_best_of=9), places=[(0, 1, 4), (1, 1, 4)])
    choose_next_stage(event, wanted, by=UPCARD)
    set_up_next_stage(event, by=UPCARD)
    draw_fixtures(event, by=UPCARD)
    for semi_final in lines(event)[8:]:
        fill_in(semi_final, [(10, 4)] * 4)
    fill_in(lines(event)[-1], [(10, 4)] * 4)
    assert [game.number for game in open_games(event)] == [5]
    with pytest.raises(Refusal, match="Game 6 isn't needed"):
        fill_in(lines(event)[-1], [(10, 4)] * 6)


def test_a_newcomer_joins_the_groups_still_to_come(club):
    event = planned(club, 7, format_key="group-league", rounds=None)
    set_schedule(event, FIRST, replace(event.stages.current().schedule, nights=3), {}, by=UPCARD)
    draw_fixtures(event, by=UPCARD)
    fill_in(first := lines(event)[0], [(10, 4)] * 6)
    arrive(event, "Hal")
    for _twice in range(2):
        draw_fixtures(event, by=AGREED)
    assert ([line.round for line in lines(event)], lines(event)[0].pair) == ([1, 2, 2, 3, 3], first.pair)
    assert event.log.filter(verb="drew fixtures").count() == 2


def test_a_season_lists_partnerships_or_teams_and_seeds_a_play_off(client, club):
    nights = [begun(club, pairs(4), format_key="round-robin", rounds=1) for _night in range(2)]
    for night in nights:
        for game in open_games(night):
            win(game, min(sides(game)).split()[0])
        label_entries(night, {entry(night, f"A{n} & B{n}").pk: ("Reds", "") for n in (1, 4)}, by=UPCARD)
        finish(night, by=UPCARD)
    season = Season(club=club)

    def totals(ranks):
        save_season(season, "Winter", Scheme(), nights, ranks=ranks)
        return {row.name: row.total for row in season_table(season).rows}

    assert totals("teams") == {"Reds": 28, "A2 & B2": 20, "A3 & B3": 8}
    card = reverse("season_card", args=[club.slug, season.pk, season_table(season).rows[0].slug])
    assert "Reds" in words(client.get(card))
    assert totals("partnerships") == {"A1 & B1": 20, "A2 & B2": 20, "A3 & B3": 8, "A4 & B4": 8}
    final = seed_play_off(season, "Final", FIRST, 2, by=AGREED)
    assert [each.name for each in final.stages.current().field()] == ["A1 & B1", "A2 & B2"]
    totals("players")
    mixed = seed_play_off(season, "Mixed", FIRST, 4, by=AGREED)
    assert [each.name for each in mixed.stages.current().field()] == ["A1 & B2", "A2 & B1"]


@pytest.mark.parametrize(("format_key", "rounds"), [("round-robin", 2), ("swiss", 1), ("ladder", 1)])
def test_same_again_brings_other_opponents(club, format_key, rounds):
    event, met = planned(club, pairs(8), format_key=format_key, rounds=rounds), []
    for _night in range(2):
        for number in range(1, rounds + 1):
            play_round(event, number)
        met += [frozenset(sides(game)) for game in Game.of(event)]
        finish(event, by=UPCARD)
        event = repeat_event(event, by=UPCARD)
    assert len(set(met)) == len(met) == 8 * rounds


@pytest.mark.parametrize(
    "typed",
    [
        "Swan@The Swan - Ann, Bo, Cy\nBell - Di, Ed",
        "Swan @ The Swan: Bo, Ann (c), Cy\nBell: Di & Ed",
        "Team\tHome\tCaptain\tPlayer 1\tPlayer 2\nSwan\tThe Swan\tAnn\tBo\tCy\nBell\t\t\tDi\tEd",
        "Team,Pub,Name,Captain\nSwan,The Swan,Bo,\n,,Ann,yes\n,,Cy,\nBell,,Di,\nBell,,Ed,no",
    ],
)
def test_squads_are_read_as_people_list_them(typed):
    found = [(each.title, each.home, each.names) for each in typed_squads(typed, [])]
    assert found == [("Swan", "The Swan", ["Ann", "Bo", "Cy"]), ("Bell", "", ["Di", "Ed"])]


def test_squads_import_from_a_sheet(club, tmp_path):
    (tmp_path / "teams.csv").write_text(
        "Team," + ",".join(f"Player {n}" for n in range(1, 8)) + "\nSwan," + ",".join(NAMES[:7])
    )
    run("import_players", tmp_path / "teams.csv")
    assert [each.name for each in club.partnerships.get(is_squad=True).players] == NAMES[:7]


def test_matches_import_as_one_league_and_export_to_the_same_table(club, tmp_path):
    (tmp_path / "m.csv").write_text(
        "Date,Home,Away,Result\n2026-09-14,Swan,Bell,5-4\n"
        "2026-09-21,Bell,Crown,9–0\n2026-10-05,crown,Swan,4 - 5\n"
    )
    run("import_results", tmp_path / "m.csv", "--event=Pubs", "--matches")
    run("export", "pubs", "--output", tmp_path / "whole.json")
    run("import_results", tmp_path / "whole.json", "--event=Again", "--again")
    for event in Event.objects.all():
        assert event.finished
        assert list(
            table(event, "matches_played", "matches_won", "match_points", "played", "wins").items()
        ) == [
            ("Swan", (2, 2, 4, 18, 10)),
            ("Bell", (2, 1, 2, 18, 13)),
            ("Crown", (2, 0, 0, 18, 4)),
        ]
    assert Event.objects.count() == 2


def test_a_leagues_own_list_keeps_its_dates_and_names_a_team_that_it_does_not_know(organizer, club):
    event = team_league(club, 3, drawn=False)
    address = reverse("own_list", args=[event.slug])
    listed = "Date\tTime\tHome\tAway\n04/03/2099\t8pm\tBell\tAnchor\n"
    listed += "20/03/2099\t7.30\tAnchor\tCrown\n21/03/2099\t\tCrown\tBell"
    assert "Row 3: Crowne is not in this league" in words(
        organizer.post(address, {"pasted": listed.replace("\tCrown\n", "\tCrowne\n")})
    )
    assert organizer.post(address, {"pasted": listed}).status_code == 302
    post_and_agree(organizer, reverse("schedule", args=[event.slug]), win=3)
    assert [(line.title, line.fixture.date.day, line.fixture.time) for line in lines(event)] == [
        ("Bell v Anchor", 4, "20:00"),
        ("Anchor v Crown", 20, "19:30"),
        ("Crown v Bell", 21, "20:00"),
    ]


def test_the_fixtures_command():
    rounds = json.loads(run("fixtures", "--teams=8", "--double", "--share=1,2", "--share=3,8", "--json"))[
        "rounds"
    ]
    assert len(rounds) == 14
    assert all(not venue <= {home for home, _away in each} for each in rounds for venue in ({1, 2}, {3, 8}))
    with pytest.raises(CommandError, match="teams from 1 to 8"):
        run("fixtures", "--teams=8", "--share=1,9")


def test_a_team_league_can_be_rehearsed(db):
    played = json.loads(run("simulate", "--format=team-league", "--entries=4", "--team-size=6", "--json"))
    assert [len(each["tables"]) for each in played["rounds"]] == [18] * 3
    assert {(row["matches_played"], row["played"]) for row in played["standings"]} == {(3, 27)}
    assert sum(row["match_points"] for row in played["standings"]) == 12


def test_team_mates_who_are_merged_and_parted_get_their_own_games_back(club, tmp_path):
    event = team_league(club, 2)
    [line] = lines(event)
    captain, second = line.home.players[:2]
    fill_in(line, [(10, 0)] * 9, {(0, 0, 0): captain.name, (0, 1, 0): line.home.players[3].name})
    kept = line.home.players[3]
    merge = merge_players(kept, captain, by=AGREED)
    assert (lines(event)[0].home.players[:2], kept.seats.count()) == ([kept, second], 6)
    run("export", event.slug, "--output", tmp_path / "whole.json")
    exported = json.loads((tmp_path / "whole.json").read_text())["partnerships"]
    assert sorted(len(each["line_up"]) for each in exported) == [5, 6]
    undo_merge(merge)
    assert (lines(event)[0].home.players[0], captain.seats.count(), kept.seats.count()) == (captain, 3, 3)


def test_an_import_leaves_a_team_that_the_club_has_and_says_so(club, tmp_path):
    event = team_league(club, 2)
    (tmp_path / "teams.csv").write_text('Team,Home,Players\nBell,The Ship,"Anchor 1, New Guy"')
    [warning] = json.loads(run("import_players", tmp_path / "teams.csv", "--json"))["warnings"]
    assert "the club has Bell, which stays as it is" in warning
    assert [len(each.players) for each in event.live_entries()] == [6, 6]


def test_erasing_a_player_leaves_a_team_and_a_pub_that_share_a_word_with_them(club):
    event = team_league(club, ["George @ The George: George Hocking", "Roses @ The George Inn"])
    erase_player(club.players.get(), by=AGREED)
    assert {(each.name, each.partnership.home) for each in event.live_entries()} == {
        ("George", "The George"),
        ("Roses", "The George Inn"),
    }


def test_matches_are_not_moved_into_the_past_unasked(club):
    event = team_league(club)
    with pytest.raises(NeedsConfirming, match="days that are past"):
        set_schedule(event, club.today() - WEEK, event.stages.current().schedule, {}, by=UPCARD)


def test_an_own_list_is_whole_as_it_is_keeps_its_weekdays_and_its_results_are_settled(organizer, club):
    event = team_league(club, 4, drawn=False)
    listed = (
        "Date,Home,Away,Result\n2099-03-04,Bell,Anchor,\n2099-03-05,Crown,Drum,\n2099-03-11,Anchor,Crown,5-4"
    )
    organizer.post(reverse("own_list", args=[event.slug]), {"pasted": listed})
    reschedule(event, skips=(FIRST,))
    assert [line.fixture.date.day for line in lines(event)[:2]] == [11, 12]
    assert is_agreed(lines(event)[2])
    alphabet_wins(event)
    page = words(organizer.get(reverse("organize_fixtures", args=[event.slug])))
    assert ("Finish the event" in page, "Fit them in" in page) == (True, False)


def test_a_transfer_between_seasons_takes_the_player_from_their_old_team(club):
    event = team_league(club, 2)
    finish(event, by=AGREED)
    edit_squad(entry(event, "Bell").partnership, ListedSquad("Bell", ["Anchor 1"]), retired=False, by=AGREED)
    again = start_next_season(event, "Next", FIRST + 52 * WEEK, 0, by=AGREED)
    assert {each.name: len(each.players) for each in again.live_entries()} == {"Anchor": 5, "Bell": 1}
