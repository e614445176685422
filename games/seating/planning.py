"""From a request to a chart: a design if one fits, and a search if not."""

from collections.abc import Callable
from random import Random

from games.seating.chart import Chart, Round, Table
from games.seating.draft import draft, stand_ins
from games.seating.first_deal import share_first_deal
from games.seating.guides import guide
from games.seating.request import Plan, Request, check
from games.seating.tables import named, renamed, side_count
from games.seating.wishes import unmet

_MOST_STEPS = 9_000


def plan(request: Request, progress: Callable[[float], None] | None = None) -> Plan:
    """The history, and then the fairest rounds that can be found. `progress` is told of 0 to 1."""
    check(request)
    rounds = _unplayed_rounds(request, progress) if request.to_plan else ()
    printed = renamed(request.printed[len(request.history) :], stand_ins(request, request.printed))
    kept = tuple(map(_in_printed_seats, rounds, printed))
    rounds = kept + share_first_deal(request.history + kept, rounds[len(kept) :])
    if progress:
        progress(1.0)
    return Plan(request.history + rounds, unmet(request, rounds))


def _unplayed_rounds(request: Request, progress: Callable[[float], None] | None) -> Chart:
    model = request.printed
    if not model and (found := guide(request)):
        model, rounds = found.chart, found.chart[len(request.history) :]
        if found.finished and _fits(request, rounds) and not unmet(request, rounds):
            return rounds

    from games.seating.search import improve

    rng = Random(request.seed)
    return improve(request, draft(request, model, rng), _steps(request), rng, progress).rounds


def _fits(request: Request, rounds: Chart) -> bool:
    return all(
        named((round_,)) == set(request.present(number))
        and tuple(map(len, round_.tables)) == request.sizes(number)
        for number, round_ in zip(request.to_plan, rounds, strict=True)
    )


def _steps(request: Request) -> int:
    """Small nights have few charts to try, and huge ones need a step for each repeat of the first draft."""
    players, rounds = len(request.players), len(request.to_plan)
    return min(_MOST_STEPS, players * players * min(24, 4 * rounds)) + players * rounds // 2


def _in_printed_seats(round_: Round, printed: Round) -> Round:
    """Whoever keeps their side keeps their seat, and so their first deal."""
    tables = tuple(map(_reseated, round_.tables, printed.tables))
    return Round(tables + round_.tables[len(tables) :], round_.out)


def _reseated(table: Table, printed: Table) -> Table:
    seats = list(table)
    for seat, player in enumerate(printed[: len(table)]):
        if player in seats:
            now = seats.index(player)
            if len(table) < 4 or (now - seat) % side_count(len(table)) == 0:
                seats[seat], seats[now] = player, seats[seat]
    return tuple(seats)
