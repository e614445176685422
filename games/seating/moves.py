"""The ways in which a hall moves by itself, with no search: by seat, by result, or round one table."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import combinations, permutations

from games.refusal import Refusal
from games.seating.chart import Chart, Round
from games.seating.figures import meetings
from games.seating.tables import named, renamed, sides

COMPASS = "0,1,-1,2"
"""North stays, east goes up one table, south down one, and west up two."""

Seats = list[list[int]]


def read_moves(typed: str, seats: int) -> tuple[int, ...]:
    words = typed.replace("−", "-").replace(",", " ").replace(";", " ").split()
    if len(words) != seats or not all(re.fullmatch(r"[+-]?[0-9]{1,3}", word) for word in words):
        raise Refusal(
            "moves",
            "Give a move for each of the {seats} seats, clockwise, like {example}.",
            field="moves",
            seats=seats,
            example=",".join([*COMPASS.split(","), "-2", "3"][:seats]),
        )
    return tuple(map(int, words))


def moved_by_seat(last: Round, moves: Sequence[int]) -> Seats:
    """Each keeps their seat, that many tables further round the room."""
    tables = [table for table in last.tables if len(table) == len(moves)]
    return [
        [tables[(at - move) % len(tables)][seat] for seat, move in enumerate(moves)]
        for at in range(len(tables))
    ]


def moved_by_result(last: Round, winners: Sequence[int], *, winners_stay: bool, head_table: bool) -> Seats:
    """For two entries a table. `winners` are sides. Table 1 is the top, as in a progressive."""
    count = len(last.tables)
    step, end = (1, count - 1) if winners_stay else (-1, 0)
    seats = [[0, 0] for _table in last.tables]
    for at, (table, winner) in enumerate(zip(last.tables, winners, strict=True)):
        winner_leaves = winners_stay == (head_table and at == end)
        leaving = winner - 1 if winner_leaves else 2 - winner
        seats[at][0], seats[(at + step) % count][1] = table[1 - leaving], table[leaving]
    return seats


def resting(players: Sequence[int], count: int, history: Chart, spared: Collection[int] = ()) -> list[int]:
    """Sit-outs go in turn, from the last on the list. Someone who has just come plays at once."""
    sat, seen = Counter(player for each in history for player in each.out), named(history)
    just_out = history[-1].out if history else ()

    def turn(player: int) -> tuple[bool, int, bool, bool]:
        return bool(history) and player not in seen, sat[player], player in just_out, player in spared

    from_the_last = players[::-1]
    return sorted(from_the_last, key=turn)[:count]


def filled(
    wanted: Seats, players: Sequence[int], size: int, history: Chart, stay: Mapping[int, int]
) -> Round:
    """Whoever comes back or arrives takes a free seat. Whoever must `stay` takes a first seat."""
    out = resting(players, len(players) % size, history, stay)
    playing, count = set(players) - set(out), len(players) // size
    seats = [[each if each in playing else 0 for each in table] for table in wanted[:count]]
    seats += [[0] * size for _table in range(count - len(seats))]
    placed = {each for table in seats for each in table}
    waiting = (each for each in players if each in playing and each not in placed)
    seats = [[each or next(waiting) for each in table] for table in seats]
    for player, number in stay.items():
        if player in playing and 1 <= number <= count and (player not in seats[number - 1] or not history):
            there, now = seats[number - 1], next(table for table in seats if player in table)
            free = next(
                (at for at, each in enumerate(there) if each == player or stay.get(each) != number), None
            )
            if free is not None:
                now[now.index(player)], there[free] = there[free], player
    return Round(tuple(map(tuple, seats)), tuple(sorted(out)))


def first_repeat(chart: Chart) -> int | None:
    """The first round in which two are partners again or, at tables of two, meet again."""
    seen = set[frozenset[int]]()
    for number, each in enumerate(chart, 1):
        together = (side for table in each.tables for side in (sides(table) if len(table) > 3 else [table]))
        pairs = {frozenset(pair) for side in together for pair in combinations(side, 2)}
        if pairs & seen:
            return number
        seen |= pairs
    return None


def groups_round_a_table(entries: Sequence[int], players: Collection[int], size: int) -> Seats:
    """In the order of entry. Those left over from broken groups form new ones, and then join the last."""
    chunks = [
        [each for each in entries[at : at + size] if each in players] for at in range(0, len(entries), size)
    ]
    loose = [each for chunk in chunks if len(chunk) < size for each in chunk]
    groups = []
    for chunk in chunks:
        if len(chunk) < size and len(loose) < size:
            continue
        own = chunk if len(chunk) == size else [loose.pop(0) for _seat in range(size)]
        groups.append(own)
    for at, player in enumerate(loose):
        groups[-1 - at % len(groups)].append(player)
    return groups


def rotated(groups: Seats, size: int, history: Chart) -> Round:
    """Each group has one table, and those partner who have done so least."""
    partnered, dealt = meetings(history)[0], Counter(table[0] for each in history for table in each.tables)

    def staleness(table: tuple[int, ...]) -> tuple[int, int]:
        pairs = (pair for side in sides(table) for pair in combinations(sorted(side), 2))
        return sum(partnered[pair] for pair in pairs), dealt[table[0]]

    outs = [resting(group, len(group) - size, history) for group in groups]
    tables = (
        min(permutations(each for each in group if each not in out), key=staleness)
        for group, out in zip(groups, outs, strict=True)
    )
    return Round(tuple(tables), tuple(sorted(player for out in outs for player in out)))


def at_their_tables(round_: Round, stay: Mapping[int, int]) -> Round:
    """Who meets whom is settled, so whole tables trade numbers."""
    tables, settled = list(round_.tables), set[int]()
    for player, number in stay.items():
        at = next((at for at, table in enumerate(tables) if player in table), None)
        if at is not None and 1 <= number <= len(tables) and not settled & {at, number - 1}:
            tables[at], tables[number - 1] = tables[number - 1], tables[at]
            settled.add(number - 1)
    return Round(tuple(tables), round_.out)


def starting_together(chart: Chart, couples: Iterable[Sequence[int]], pinned: Collection[int] = ()) -> Chart:
    """People trade their whole night's places, so the chart stays as fair. The `pinned` keep theirs."""
    places = [list(side) for table in chart[0].tables for side in sides(table) if len(side) > 1]
    holder = {player: player for player in named(chart)}
    place_of, fixed = dict(holder), set(pinned)
    here = [couple for couple in couples if set(couple) <= holder.keys()]
    for couple in sorted(here, key=fixed.isdisjoint):
        moving = [each for each in couple if each not in fixed]
        own = {place_of[each] for each in couple if each in fixed}
        fitting = (
            side
            for side in places
            if own <= set(side) and sum(holder[at] not in fixed for at in side) >= len(moving)
        )
        if side := max(fitting, key=lambda side: sum(holder[at] in couple for at in side), default=None):
            for player in (each for each in moving if place_of[each] not in side):
                other = next(
                    holder[at] for at in side if holder[at] not in fixed and holder[at] not in couple
                )
                place_of[player], place_of[other] = place_of[other], place_of[player]
                holder[place_of[player]], holder[place_of[other]] = player, other
            fixed.update(couple)
    return renamed(chart, holder)
