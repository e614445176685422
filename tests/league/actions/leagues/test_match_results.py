"""A match and its league's table are the same wherever they are shown."""

from dataclasses import replace

import pytest

from games.ranking import MEASURES
from games.ranking.seasons import Scheme
from games.refusal import Refusal
from games.rules import Final, preset
from league.actions.events.leaving import withdraw
from league.actions.events.roster import adjust
from league.actions.events.stages import choose_next_stage
from league.actions.events.teams import label_entries
from league.actions.leagues.card_edits import CardEdits, Edit
from league.actions.leagues.fixture_lists import draw_fixtures
from league.actions.leagues.fixtures import forfeit_match
from league.actions.leagues.match_cards import save_match_card
from league.actions.leagues.schedules import set_schedule
from league.actions.leagues.seasons import save_season
from league.actions.play.finishing import finish
from league.actions.play.scoring import enter_final
from league.actors import UPCARD
from league.choices import NextStage
from league.models import Game, Season
from league.reports.events.paragraph import paragraph
from league.reports.leagues.averages import averages
from league.reports.leagues.seasons import season_table
from league.reports.standings.ranking import standings
from tests.consent import AGREED
from tests.leagues import FIRST, alphabet_wins, beats, entry, fill_in, lines, match_of, table, team_league
from tests.money_pages import night_of_totals
from tests.nights import pairs, planned, play_round, rows, sides, words
from tests.one_result.surfaces import downloaded, table_in
from tests.usual import set_up_next_stage

TO_15 = replace(preset("four-american"), target=15, cap_at_target=True)


def on_points(club, **terms):
    """Four pairs a side, who meet twice: 32 games."""
    event = team_league(club, 2, rules=TO_15, drawn=False, pairs=4, on_points=True, **terms)
    set_schedule(event, FIRST, replace(event.stages.current().schedule, games=2), {}, by=UPCARD)
    draw_fixtures(event, by=UPCARD)
    return event


def named(event, *names):
    schedule = replace(event.stages.current().schedule, division_names=names)
    set_schedule(event, FIRST, schedule, {}, by=UPCARD)
    return event


def test_points_past_the_target_count_nowhere(organizer, club):
    [line] = lines(event := on_points(club))
    fill_in(line, [(18, 12), *[(15, 12)] * 15, (11, 15), *[(12, 15)] * 15])
    won, public = f"Won by {line.away.name}, 432–431.", event.get_absolute_url()
    assert won in words(organizer.get(f"{line.fixture.get_absolute_url()}card/"))
    headings, row, *_others = downloaded(organizer, f"{public}fixtures.csv")
    assert row[headings.index("Result")] == won
    assert "<b>431–432</b>" in organizer.get(f"{public}results/").text
    assert table(event, "match_points", "points") == {line.away.name: (2, 432), line.home.name: (0, 431)}


@pytest.mark.parametrize(("says", "points"), [({}, 0), ({"forfeit_for": 5}, 5)])
def test_a_forfeited_match_scores_what_the_league_says_and_breaks_no_tie(club, says, points):
    [line] = lines(event := on_points(club, **says))
    forfeit_match(line.fixture, [2], by=UPCARD)
    assert table(event, "match_points", "wins", "points") == {
        line.home.name: (2, 0, points),
        line.away.name: (0, 0, 0),
    }
    record = standings(event).rows[0].record
    assert (MEASURES["difference"].compute(record, {}), record.average, record.high_game) == (0, 0, None)


def test_a_forfeit_cannot_score_more_games_than_a_match_has(club):
    with pytest.raises(Refusal, match="9 games, so it can't end 10–0"):
        team_league(club, 2, forfeit_for=10)


@pytest.mark.parametrize("order", [("Anchor", "Bell"), ("Bell", "Anchor")])
def test_two_teams_that_leave_before_they_meet_both_lose(club, order):
    event = team_league(club)
    for name in order:
        withdraw(entry(event, name), by=AGREED)
    assert match_of(event, *order).result == "Forfeited by both sides."
    figures = table(event, "matches_lost", "wins", "match_points")
    assert figures["Anchor"] == figures["Bell"] == (3, 0, 0)


def test_a_defaulters_games_count_for_their_opponents_as_a_sit_out_does(club):
    event = planned(club, pairs(4), format_key="round-robin", rounds=None, rank_by=("points",))
    for number in (1, 2):
        play_round(event, number)
    for game in Game.of(event):
        first, second = sides(game)
        enter_final(game, Final((10, 2) if first < second else (2, 10)), by=AGREED)
    # A1 has won both its games. Whichever pair defaults, each of the others keeps two games' worth.
    beaten = next(max(sides(game)) for game in Game.of(event) if "A1 & B1" in sides(game))
    label_entries(event, {entry(event, beaten).pk: ("", "struck")}, by=AGREED)
    assert next((name, row["points"]) for name, row in rows(event).items()) == ("A1 & B1", 20)
    assert beaten not in rows(event)


def test_each_column_and_reason_of_a_league_says_what_it_counts(client, club):
    event = team_league(club)
    beats(event, "Anchor", "Bell", (8, 1))
    beats(event, "Crown", "Drum", (5, 4))
    page = client.get(event.get_absolute_url())
    assert table_in(page, "standings")[:2] == [
        [
            *("#", "Name", "Matches played", "Matches won", "Matches drawn", "Matches lost"),
            *("Games won", "Games lost", "Match points"),
        ],
        ["1", "Anchor", "1", "1", "0", "0", "8", "1", "2"],
    ]
    assert "Level on 2 match points; ahead of Crown on games won, 8 to 5." in words(page)


def test_the_command_prints_the_sites_table_with_the_divisions_names(upcard, club):
    event = named(team_league(club, divisions=2), "Premier", "First")
    alphabet_wins(event)
    printed = [" ".join(each.split()) for each in upcard("standings", event.slug).splitlines()]
    at = printed.index("Premier")
    assert printed[at + 1].endswith("Games won Games lost Match points")
    assert printed[at + 2 : at + 4] == ["1 Anchor 1 1 0 0 5 4 2", "2 Bell 1 0 0 1 4 5 0"]
    assert table(event, "group")["Drum"] == "First"


def test_the_projector_shows_each_division_though_only_match_scores_are_in(client, club):
    alphabet_wins(event := named(team_league(club, divisions=2), "Premier", "First"))
    page = words(client.get(f"{event.get_absolute_url()}projector/"))
    assert "Premier 1 Anchor 2 2 Bell 0 First 1 Crown 2 2 Drum 0" in page


def test_a_pair_whose_opponents_forfeited_has_not_the_weeks_low(club):
    [line] = lines(event := team_league(club, 2))
    results = {
        n: Edit(None, Final((10, 0), absent=(2,)) if n in (3, 6) else Final((10, 8))) for n in range(1, 10)
    }
    save_match_card(line.fixture, CardEdits(results=results), by=AGREED)
    assert averages(event).weeks[0].low == (24, f"{line.away.name}, pair 2")


def test_the_league_stays_beside_its_play_offs(organizer, upcard, club):
    event = named(team_league(club, divisions=2), "Premier", "First")
    alphabet_wins(event)
    adjust(entry(event, "Bell"), -1, "Late card", by=UPCARD)
    choose_next_stage(event, NextStage("team-cup", places=[(0, 1, 1), (1, 1, 1)]), by=UPCARD)
    set_up_next_stage(event, by=UPCARD)
    draw_fixtures(event, by=UPCARD)
    beats(event, "Crown", "Anchor")
    finish(event, by=AGREED)
    event.refresh_from_db()
    public = event.get_absolute_url()
    for shown in (
        words(organizer.get(public)),
        words(organizer.get(f"/organize{public}print/standings/")),
        upcard("standings", event.slug),
        organizer.get(f"{public}standings.csv").text,
    ):
        assert all(
            each in shown for each in ("Champion", "Premier", "First", "Match points", "Bonus or penalty")
        )
    assert "Winner of Premier: Anchor (2 match points). Winner of First: Crown" in paragraph(event)
    of_the_league = upcard("standings", event.slug, "--json")["league"]
    assert {row["name"]: row["match_points"] for row in of_the_league}["Bell"] == -1


def test_a_ranking_that_the_results_cannot_tell_is_passed_over(client, club):
    event = team_league(club, 2)
    event.stages.update(rank_by=["high-game"])
    beats(event, "Bell", "Anchor")
    assert list(table(event, "rank").items()) == [("Bell", 1), ("Anchor", 2)]
    assert "Passed over, as the results don't tell: high game." in words(client.get(event.get_absolute_url()))


def test_head_to_head_cannot_lead_a_mixer_in_which_not_all_meet(club):
    play_round(event := planned(club, 8, rank_by=("head-to-head",)), 1)
    assert sorted(row["rank"] for row in rows(event).values()) == [1] * 4 + [5] * 4


def test_a_season_of_wins_over_nights_of_totals_goes_by_points(club):
    finish(event := night_of_totals(club, {"Ann": (60, 0), "Bo": (70, 0)}), by=AGREED)
    save_season(season := Season(club=club), "Winter", Scheme("wins"), [event])
    assert [(each.name, each.total) for each in season_table(season).rows] == [("Bo", 70), ("Ann", 60)]
