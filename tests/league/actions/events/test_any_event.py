"""Every format, played to its end through random withdrawals, corrections and undos."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from games.formats import Options
from games.refusal import Refusal
from games.rules import Final
from league.actions.events.leaving import withdraw
from league.actions.play.rounds import start_round
from league.actions.play.scoring import enter_final
from league.actions.undo import undo
from league.actors import UPCARD
from league.models import Game, Seat
from league.reports.play.planning import StageProgress
from tests.consent import AGREED
from tests.nights import pairs, planned, replan, rows
from tests.passes import quick_or_full
from tests.usual import forfeit, stop_early


def check(event, entries):
    playing = Seat.objects.filter(game__in=Game.of(event).filter(finished=False))
    mixed = event.stages.current().format.partners_change
    playing = playing if mixed else playing.filter(number__lte=2)
    seats = list(playing.values_list("entry", "entry__left", "number", "game__match__table"))
    assert len({entry for entry, *_ in seats}) == len(seats), "someone is in two games at once"
    assert mixed or not any(left for _, left, *_ in seats), "someone waits for a side that has left"
    assert len({seat[2:] for seat in seats}) == len(seats), "two games share a table"
    assert event.entries.filter(set_aside=False).count() == entries


def any_result(random):
    return Final(tuple(random.sample([10, random.randrange(10)], 2)))


def mishap(event, random):
    played = list(Game.of(event).filter(finished=True, withdrawn=False))
    match random.randrange(4):
        case 0:
            withdraw(random.choice(list(event.entries.all())), by=AGREED)
        case 1 if played:
            enter_final(random.choice(played), any_result(random), by=AGREED)
        case 2 if played:
            forfeit(random.choice(played), random.choice([[1], [2], [1, 2]]), by=AGREED)
        case 3 if (step := event.log.first()).verb in ("entered final", "forfeited", "withdrew"):
            with suppress(Refusal):
                undo(step, by=AGREED)


def play_out(event, entries, random):
    for _ in range(2000):
        if games := list(Game.of(event).filter(finished=False)):
            enter_final(random.choice(games), any_result(random), by=UPCARD)
            if random.random() < 0.3:
                mishap(event, random)
            check(event, entries)
            continue
        replan(event)
        stage_progress = StageProgress.of(event.stages.current())
        if stage_progress.all_started:
            return
        if stage_progress.obstacle:
            assert len(stage_progress.situation.present) < (
                4 if stage_progress.stage.format.partners_change else 2
            )
            stop_early(event, by=UPCARD)
        else:
            start_round(event, stage_progress.next_number, by=UPCARD)
    pytest.fail("the event never ends")


@pytest.mark.parametrize("entries", quick_or_full([2, 3, 5, 9], [2, 3, 4, 5, 6, 7, 9, 12, 17, 40]))
@pytest.mark.parametrize("key", ["round-robin", "swiss", "knockout", "double-knockout"])
def test_nobody_is_in_two_games_lost_or_left_waiting(club, key, entries):
    random = Random(f"{key} {entries}")
    options = Options(
        groups=max(1, entries // 4),
        best_of=random.choice([1, 3]) if entries < 8 else 1,
        third_place=entries % 2 == 1,
    )
    event = planned(
        club,
        pairs(entries),
        format_key=key,
        rounds=min(entries, 3) if key == "swiss" else None,
        options=options,
    )
    play_out(event, entries, random)
    table = rows(event)
    assert sorted(table) == sorted(pairs(entries))
    reached = Counter(row.get("reached") for row in table.values())
    assert (reached["Still in"], reached["Champion"] <= 1) == (0, True)


@pytest.mark.parametrize("entries", quick_or_full([4, 7, 10], [4, 5, 7, 10, 23, 40]))
@pytest.mark.parametrize("key", ["mixer", "progressive"])
def test_nor_where_partners_change(club, key, entries):
    names = [f"Player {number}" for number in range(entries)]
    event = planned(club, names, format_key=key)
    play_out(event, entries, Random(f"{key} {entries}"))
    assert sorted(rows(event)) == sorted(names)
