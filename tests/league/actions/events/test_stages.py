import pytest

from games.formats import Options
from games.refusal import Refusal
from league.actions.events.stages import choose_next_stage
from league.actions.play.rounds import start_round
from league.actions.undo import undo
from league.actors import UPCARD, NeedsConfirming
from league.choices import NextStage
from league.reports.standings.ranking import standings
from tests.consent import AGREED
from tests.nights import game_at, open_games, pairs, planned, play_round, replan, rows, sides, win
from tests.usual import set_up_next_stage


def favourites_win(event, *rounds):
    for number in rounds:
        replan(event)
        start_round(event, number, by=UPCARD)
        while games := open_games(event):
            win(games[0], min(sides(games[0])).split()[0])


def test_groups_lead_to_a_knockout_of_the_top_four(club):
    event = planned(club, pairs(8), format_key="round-robin", rounds=None, options=Options(groups=2))
    choose_next_stage(event, NextStage("knockout", top=4), by=UPCARD)
    favourites_win(event, 1, 2)
    with pytest.raises(Refusal, match="isn't over"):
        set_up_next_stage(event, by=UPCARD)
    favourites_win(event, 3)
    after_groups = [(name[:2], row["group"], row["rank"]) for name, row in rows(event).items()]
    assert after_groups[:5] == [
        ("A1", "A", 1),
        ("A4", "A", 2),
        ("A5", "A", 3),
        ("A8", "A", 4),
        ("A2", "B", 1),
    ]
    set_up_next_stage(event, by=UPCARD)
    start_round(event, 4, by=UPCARD)
    assert {frozenset(name[:2] for name in sides(game)) for game in open_games(event)} == {
        frozenset(["A1", "A3"]),
        frozenset(["A2", "A4"]),
    }
    favourites_win(event, 4)
    assert sorted((name[:2], row["rank"]) for name, row in rows(event).items()) == [
        (f"A{seed}", rank) for seed, rank in enumerate([1, 2, 3, 3, 5, 5, 7, 7], 1)
    ]
    assert [(row.name[:2], row.group, row.rank) for row in standings(event, after=3).rows] == after_groups
    with pytest.raises(NeedsConfirming, match="The knockout was seeded on the old standings"):
        win(game_at(event), max(sides(game_at(event))).split()[0])


def test_a_mixers_ranking_seeds_partnerships_first_with_last_and_that_can_be_undone(club):
    event = planned(club, 9, rounds=2, rank_by=["points", "lot"])
    for number in (1, 2):
        play_round(event, number)
    ranked = list(rows(event))
    choose_next_stage(event, NextStage("round-robin"), by=UPCARD)
    set_up_next_stage(event, by=UPCARD)
    formed = [{player.name for player in entry.players} for entry in event.stages.current().field()]
    assert formed == [{ranked[place], ranked[7 - place]} for place in range(4)]
    for number in (3, 4, 5):
        play_round(event, number)
    assert [row["played"] for row in rows(event).values()][:4] == [3] * 4
    assert list(rows(event))[4:] == [ranked[8]]
    undo(event.log.get(verb="set up stage"), by=AGREED)
    assert (list(rows(event)), event.next_stage["format_key"]) == (ranked, "round-robin")


def test_partnerships_cannot_go_on_to_a_mixer(club):
    with pytest.raises(Refusal, match="Partnerships stay together"):
        choose_next_stage(planned(club, pairs(4), format_key="swiss"), NextStage("mixer"), by=UPCARD)


def test_a_swiss_bye_is_still_a_win_after_the_knockout_begins(club):
    event = planned(club, pairs(3), format_key="swiss", rounds=1)
    play_round(event, 1)
    choose_next_stage(event, NextStage("knockout", top=2), by=UPCARD)
    set_up_next_stage(event, by=UPCARD)
    assert [row["wins"] for row in rows(event).values()] == [1, 1, 0]
