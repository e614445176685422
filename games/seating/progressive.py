"""Progressive Euchre: the last game's result says who moves, and partners split."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from random import Random
from typing import Literal

from games.refusal import Refusal
from games.seating.chart import Round, Table
from games.seating.figures import meetings
from games.seating.first_deal import share_first_deal
from games.seating.making_room import Step, make_room
from games.seating.planning import plan
from games.seating.request import Plan, Request, check
from games.seating.tables import pairs, side_count, sides
from games.seating.turns import Turns
from games.seating.wishes import is_unmixed, not_apart, unmet


@dataclass(frozen=True)
class Moves:
    """One side leaves each table. Table 1 is the top.

    A drawn game goes to the higher score and then to the side that dealt later, since dealing first is an
    advantage. At three-hand the winners are the first of the three and the losers the last.
    """

    winners: Literal["move", "stay"] = "move"
    """Winners move up one table and losers stay; or winners stay and losers move down one."""
    head_table: bool = True
    """Winners at table 1 stay there, and its losers go to the last table. Where winners stay, it is the
    winners at the last table who go to table 1, so that only a win leads there. Without a head table the
    tables form a ring."""
    redraw: bool = False
    """New partners at a table are drawn by lot, instead of being those who have partnered least. Either
    way, the last round's partners split."""


def next_round(
    request: Request, scores: Sequence[Sequence[int]], winners: Sequence[int | None], moves: Moves
) -> Plan:
    """The history and one round more.

    `scores` and `winners` are by table of the last round played. A winner is a side, numbered from 1 by its
    first seat, or None for a draw. Sit-outs go in turn, whatever the result; whoever comes back or arrives
    takes a seat that has come free.
    """
    request = replace(request, rounds=len(request.history) + 1, printed=())
    if not request.history:
        return plan(request)
    check(request)
    _check_results(request.history[-1], scores, winners)
    rng = Random(f"{request.seed} {request.rounds}")
    lots = {player: (rng.random(),) for player in sorted(request.players)}
    stepping_aside = Turns(request).take(request.rounds, lots.__getitem__)
    bound_for = _within_the_seats(request, _steps(request, scores, winners, moves), stepping_aside, rng)
    companies, out = _gather(request, bound_for, stepping_aside, rng)
    rounds = share_first_deal(request.history, (Round(_split(request, companies, moves, rng), out),))
    return Plan(request.history + rounds, unmet(request, rounds))


def displaced(
    request: Request,
    scores: Sequence[Sequence[int]],
    winners: Sequence[int | None],
    moves: Moves,
    seated: Round,
) -> list[tuple[int, int, int]]:
    """Each player whom the round after the history has at a full table that neither their result nor their
    wish leads to, with that table's number and the number of the one that they earned."""
    steps = _steps(request, scores, winners, moves)
    return [
        (player, number, steps[player].leads_to + 1)
        for number, table in enumerate(seated.tables, 1)
        for player in table
        if len(table) == request.table_size
        and player in steps
        and number not in (steps[player].leads_to + 1, request.wishes.stay.get(player))
    ]


def _check_results(last: Round, scores: Sequence[Sequence[int]], winners: Sequence[int | None]) -> None:
    if not len(last.tables) == len(scores) == len(winners):
        raise Refusal(
            "results_missing",
            "The next round depends on this one's results. Enter one for each of the {tables} tables.",
            field="scores",
            tables=len(last.tables),
        )
    for number, (table, score, winner) in enumerate(zip(last.tables, scores, winners, strict=True), 1):
        count = side_count(len(table))
        if len(score) != count or winner not in (None, *range(1, count + 1)):
            raise Refusal(
                "bad_result",
                "Table {table} has {sides} sides. Give a score for each, and one of them as the winner.",
                field="scores",
                table=number,
                sides=count,
            )


def _steps(
    request: Request, scores: Sequence[Sequence[int]], winners: Sequence[int | None], moves: Moves
) -> dict[int, Step]:
    """Where each player's result sends them. A leftover table is not on the ladder."""
    results = zip(request.history[-1].tables, scores, winners, strict=True)
    ladder = [result for result in results if len(result[0]) == request.table_size]
    step, end = (-1, 0) if moves.winners == "move" else (1, len(ladder) - 1)
    steps: dict[int, Step] = {}
    for index, (table, score, winner) in enumerate(ladder):
        placings = sorted((side + 1 == winner, points, side) for side, points in enumerate(score))
        winners_leave = (moves.winners == "move") != (moves.head_table and index == end)
        leaving = sides(table)[placings[-1 if winners_leave else 0][2]]
        for player in table:
            leads_to = (index + step) % len(ladder) if player in leaving else index
            steps[player] = Step(index, leads_to, won=player in sides(table)[placings[-1][2]])
    return steps


def _within_the_seats(
    request: Request, steps: dict[int, Step], stepping_aside: list[int], rng: Random
) -> dict[int, int]:
    """The table, from 0, that each player of the last round goes to. Those who must stay are seated first."""
    full_tables = request.sizes(request.rounds).count(request.table_size)
    seats, moving = dict.fromkeys(range(full_tables), request.table_size), {}
    bound_for = {player: step.leads_to for player, step in steps.items()}
    for player in sorted(set(request.present(request.rounds)) - set(stepping_aside)):
        if seats.get(kept := request.wishes.stay.get(player, 0) - 1):
            seats[kept] -= 1
        elif player in steps:
            moving[player] = steps[player]
    return bound_for | make_room(moving, seats, rng)


def _gather(
    request: Request, bound_for: dict[int, int], stepping_aside: list[int], rng: Random
) -> tuple[list[list[int]], tuple[int, ...]]:
    """Who is at each table, and who sits out."""
    sizes, stay = request.sizes(request.rounds), request.wishes.stay
    full_tables = sizes.count(request.table_size)
    companies: list[list[int]] = [[] for _ in sizes]
    wanted = bound_for | {player: table - 1 for player, table in stay.items() if 1 <= table <= len(sizes)}
    playing = sorted(set(request.present(request.rounds)) - set(stepping_aside))
    out: list[int] = []
    for players, indexes in (playing, range(full_tables)), (stepping_aside, range(full_tables, len(sizes))):
        waiting = []
        for player in sorted(rng.sample(players, len(players)), key=lambda player: player not in stay):
            index = wanted.get(player, -1)
            if index in indexes and len(companies[index]) < sizes[index]:
                companies[index].append(player)
            else:
                waiting.append(player)
        # Those crowded out of a table take the free seat nearest to it, before those who had no table.
        for player in sorted(waiting, key=lambda player: player not in wanted):
            free = [(abs(i - wanted.get(player, 0)), i) for i in indexes if len(companies[i]) < sizes[i]]
            (companies[min(free)[1]] if free else out).append(player)
    return companies, tuple(sorted(out))


def _split(request: Request, companies: list[list[int]], moves: Moves, rng: Random) -> tuple[Table, ...]:
    wishes = request.wishes
    just_partnered, partnered = meetings(request.history[-1:])[0], meetings(request.history)[0]

    def objections(table: Table) -> tuple[float, ...]:
        partners = [(one, other) for one, other, together in pairs(table) if together]
        return (
            sum(len(not_apart(side, wishes)) for side in sides(table)),
            sum(is_unmixed(side, wishes) for side in sides(table)),
            sum(just_partnered[pair] for pair in partners),
            0 if moves.redraw else sum(partnered[pair] for pair in partners),
            rng.random(),
        )

    return tuple(min(_seatings(company), key=objections) for company in companies)


def _seatings(company: list[int]) -> Iterator[Table]:
    """Each way to form sides."""
    if len(company) < 4:
        yield tuple(company)
        return
    first, *rest = company
    for mates in combinations(rest, len(company) // 2 - 1):
        others = [player for player in rest if player not in mates]
        yield tuple(player for seats in zip((first, *mates), others, strict=True) for player in seats)
