"""Whatever is undone can be put back, until a person changes the same thing."""

from contextlib import suppress
from random import Random

import pytest

from games.ranking.prizes import Prizes
from games.refusal import Refusal
from games.rules import Final
from games.seating.tables import named
from league.actions.events.fees import set_paid
from league.actions.events.leaving import withdraw
from league.actions.events.prizes import set_prizes
from league.actions.events.roster import enter_by_name
from league.actions.jobs.running import run_jobs_here
from league.actions.leagues.fixture_lists import draw_fixtures
from league.actions.play.hall import judge_result, note_cards_printed, set_clock
from league.actions.play.rounds import add_round, start_round
from league.actions.play.scoring import enter_final
from league.actions.play.seating import swap
from league.actions.undo import undo
from league.actors import UPCARD
from league.models import Game, Place
from league.reports.play.planning import StageProgress
from league.shown import Shown
from tests.consent import AGREED
from tests.nights import NAMES, open_games, pairs, planned, replan
from tests.passes import quick_or_full


def night(event):
    """All that people did. The plan is Upcard's, and may be made again."""
    stage, games = event.stages.current(), Game.of(event)
    return {
        "games": list(games.order_by("pk").values_list("pk", "scores", "verdict", "match__table")),
        "seats": sorted(games.values_list("pk", "seats__number", "seats__entry")),
        "entries": list(event.live_entries().values_list("pk", "left", "paid")),
        "rounds": list(stage.live_rounds().values_list("pk", "ends_at")),
        "stage": (stage.length, stage.cards_printed),
    }


def check(event):
    stage_progress = StageProgress.of(event.stages.current())
    places = Place.objects.filter(round__stage__event=event, round__set_aside=False, set_aside=False)
    assert not places.filter(entry__set_aside=True).exists(), "someone who isn't entered has a seat"
    assert named(stage_progress.upcoming) <= set(stage_progress.situation.entries)
    if not (stage_progress.stage.format.eliminates or stage_progress.stage.format.is_dated):
        numbers = [each.number for each in stage_progress.stage.live_rounds()]
        assert numbers == list(range(1, len(numbers) + 1))
        assert len(numbers) <= (stage_progress.stage.length or len(numbers))
    if stage_progress.upcoming:
        assert [each.tables for each in stage_progress.stage.chart[: stage_progress.played]] == [
            each.tables for each in stage_progress.situation.history
        ]


def play_on(event, random):
    stage = event.stages.current()
    if games := open_games(event):
        scores = tuple(random.sample([10, random.randrange(10)], 2))
        enter_final(random.choice(games), Final(scores), by=AGREED)
    elif stage.format.is_dated:
        draw_fixtures(event, by=UPCARD)
    else:
        replan(event)
        start_round(event, StageProgress.of(event.stages.current()).next_number, by=UPCARD)


def something_else(event, random):
    stage_progress, entries = StageProgress.of(event.stages.current()), list(event.live_entries())
    one, other = random.sample(entries, 2)
    played, late = list(Game.of(event).filter(finished=True)), f"Late {event.entries.count()}"
    match random.randrange(9):
        case 0:
            set_paid(one, not one.paid, by=UPCARD)
        case 1:
            enter_by_name(event, [("", [late, f"{late}b"][: stage_progress.stage.entry_size])], by=UPCARD)
        case 2 if len(entries) > 4:
            withdraw(one, by=AGREED)
        case 3:
            set_clock(event, random.randrange(1, 30), by=UPCARD)
        case 4:
            note_cards_printed(event, by=UPCARD)
        case 5:
            add_round(event, stage_progress.last_number + 1, by=UPCARD)
        case 6:
            swap(event, stage_progress.next_number - random.randrange(2), one.pk, other.pk, by=UPCARD)
        case 7 if played:
            enter_final(random.choice(played), Final((2, 10)), by=AGREED)
        case 8 if played:
            judge_result(played[-1], Shown.of(result=played[-1].result_key), agrees=True, by=UPCARD)


def undo_any(event, random):
    """Gives the undo's own step, if there was anything to undo."""
    steps = [each for each in event.log.exclude(verb__in=("undid", "edited")) if each.can_be_undone][:-1]
    try:
        return undo(random.choice(steps), by=AGREED) and event.log.first() if steps else None
    except Refusal as refusal:
        if refusal.code != "set_again":
            raise
    return None


@pytest.mark.parametrize("seed", range(quick_or_full(1, 2)))
@pytest.mark.parametrize(
    "key", ["mixer", "progressive", "round-robin", "swiss", "knockout", "double-knockout", "league"]
)
def test_whatever_is_undone_can_be_put_back(club, key, seed):
    random, mixed = Random(f"{key} {seed}"), key in ("mixer", "progressive")
    event = planned(club, NAMES[:8] if mixed else pairs(4), format_key=key, rounds=3 if mixed else None)
    put_back = 0
    for _turn in range(10):
        for action in (something_else, play_on, play_on):
            with suppress(Refusal):
                action(event, random)
            run_jobs_here(event)
        undone = []
        for _ in range(random.randint(1, 2)):
            before = night(event)
            if step := undo_any(event, random):
                undone.append((step, before))
                random.choice([run_jobs_here, replan])(event)
                check(event)
        if random.random() < 0.2:
            continue
        for step, before in reversed(undone):
            # A person changes something, but not the same thing.
            set_prizes(event, Prizes(added=100 * step.pk, places=(100,)), by=UPCARD)
            assert undo(step, by=UPCARD)
            assert night(event) == before
            random.choice([run_jobs_here, replan])(event)
            check(event)
            put_back += 1
    assert put_back >= 3
