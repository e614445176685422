"""The games file: one row per game."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

from django.utils.translation import gettext as _

from games.refusal import Refusal
from games.rules import Final, Rules
from games.rules.leftovers import BY_SEATS, rules_for
from games.rules.wording import counted
from league.files.byes import is_a_bye
from league.files.endings import LEFTOVER, final_of
from league.files.game_rows import plain_games
from league.files.nights import Night, NightRound, Result, refusal_for, round_of, twice_in_a_round
from league.files.problems import noting, rows_numbered
from league.files.rows import Row
from league.names import checked_name, name_key, tidy
from league.who.pairs import pair_key

Sides = list[tuple[list[str], str]]
"""Each side's names, and its letter."""
ResultOf = Callable[[Row, Sides, Rules], Result]

AVERAGE = ("average", "media", "promedio")
FEATS = {"loners": "seat_loners", "euchres": "seat_euchres"}


def read_games(rows: list[Row], rules: Rules, *, partnerships: bool) -> Night:
    """A side is its players joined by “&” or, with `partnerships`, one name."""
    warnings: list[str] = []
    rows = plain_games(rows, warnings, below_zero=rules.goes_below_zero)
    night, problems = seat_games(rows, rules, partnerships, _final)
    night.warnings += warnings
    if not partnerships:
        night.warnings += _shared_surnames(rows)
    if problems:
        raise refusal_for(
            problems,
            rules,
            lambda other: (
                other.variant == rules.variant and not seat_games(rows, other, partnerships, _final)[1]
            ),
        )
    return night


def _shared_surnames(rows: list[Row]) -> list[str]:
    """Each name is kept as it stands, so “Tom & Sue Miller” and “Tom & Sue Clark” have one Tom."""
    surnames, first_row, others = defaultdict[str, set[str]](set), dict[str, int](), set[str]()
    for row in rows:
        for letter in "ab":
            names = list(map(tidy, row.text(f"side_{letter}").split("&")))
            if len(names) == 2 and " " not in names[0] and " " in names[1]:
                surnames[names[0]].add(names[1].split()[-1])
                first_row.setdefault(names[0], row.number)
                names = names[1:]
            others.update(names)
    words = _(
        "Row {row}: every “{name}” is taken as one person. If couples share a surname, write it for both."
    )
    return [
        words.format(row=first_row[name], name=name)
        for name, found in surnames.items()
        if len(found) > 1 and name not in others
    ]


def seat_games(
    rows: list[Row], rules: Rules, partnerships: bool, result_of: ResultOf
) -> tuple[Night, list[str]]:
    night, problems = Night(of_partnerships=partnerships), list[str]()
    rounds: dict[int, NightRound] = defaultdict(NightRound)
    first_row: dict[int, int] = {}
    seen: dict[tuple[int, str], int] = {}
    spellings: list[tuple[str, str, int]] = []
    key_of = pair_key if partnerships else name_key
    for row in rows:
        with noting(problems, row.number):
            number, sides = round_of(row), _sides(row, partnerships)
            first_row.setdefault(number, row.number)
            for name in (name for names, _letter in sides for name in names):
                if (number, key := key_of(name)) in seen:
                    raise twice_in_a_round(name, number, seen[number, key], row.number)
                seen[number, key] = row.number
                spellings.append((key, name, row.number))
            if len(sides) < 2:
                rounds[number].sit_outs |= _sit_outs(row, sides, key_of)
                continue
            own = _rules_of(row, sides, rules, partnerships)
            keys = [
                key_of(name) for lap in zip(*(names for names, _letter in sides), strict=True) for name in lap
            ]
            rounds[number].tables.append((keys, result := result_of(row, sides, own)))
            if partnerships and not isinstance(result, Final):
                rounds[number].written |= {key_of(names[0]): names[0] for names, _letter in sides}
    for number, row_number in sorted(first_row.items()):
        if number > 1 and number - 1 not in first_row:
            problems.append(
                _("{rows}: round {number} comes with no round {previous}. Number the rounds from 1.").format(
                    rows=rows_numbered([row_number]), number=number, previous=number - 1
                )
            )
        elif not (problems or rounds[number].tables):
            problems.append(
                _("{rows}: nobody played in round {number}. Add its games, or remove it.").format(
                    rows=rows_numbered([row_number]), number=number
                )
            )
    night.name_from(spellings)
    night.rounds = [rounds[number] for number in sorted(rounds)]
    return night, problems


def _sides(row: Row, partnerships: bool) -> Sides:
    """A side that is a bye is left out."""
    sides = []
    for letter in "abc":
        typed = row.text(f"side_{letter}")
        if not typed and (letter != "c" or row.text("score_c")):
            raise Refusal("side", "side_{letter} is empty. Name it, or write Bye.", letter=letter)
        if typed and not is_a_bye(typed):
            names = (
                [typed]
                if partnerships
                else typed.split("&")
                if "&" in typed
                else re.split(r" (?:and|y|\+|/) ", typed)
            )
            sides.append(([checked_name(name) for name in names], letter))
    return sides


def _sit_outs(row: Row, sides: Sides, key_of: Callable[[str], str]) -> dict[str, int | None]:
    return {
        key_of(name): None if name_key(row.text(column)) in AVERAGE else row.whole_number(column) or 0
        for names, letter in sides
        for column in [f"score_{letter}"]
        for name in names
    }


def _rules_of(row: Row, sides: Sides, rules: Rules, partnerships: bool) -> Rules:
    """A table of those left over plays the game for its size."""
    seats = sum(len(names) for names, _letter in sides)
    if LEFTOVER in row.text("ending").lower() and seats in BY_SEATS and not partnerships:
        rules = rules_for(seats, rules)
    size = 1 if partnerships else rules.variant.side_size
    if odd := next((names for names, _letter in sides if len(names) != size), None):
        raise Refusal(
            "side_size",
            "“{side}” should be {size}, joined by &. "
            "If it is a partnership's name, import it as partnerships. If a team's, as matches.",
            side=" & ".join(odd),
            size=counted(size, "player"),
        )
    if len(sides) != rules.variant.sides:
        raise Refusal(
            "sides",
            "This game has {count} sides, but the rules have {sides}. Check both.",
            count=len(sides),
            sides=rules.variant.sides,
        )
    return rules


def _final(row: Row, sides: Sides, rules: Rules) -> Final:
    scores = []
    for names, letter in sides:
        if (points := row.points(f"score_{letter}", below_zero=rules.goes_below_zero)) is None:
            raise Refusal("no_score", "{side} has no score. Fill it in.", side=" & ".join(names))
        scores.append(points)
    loners, euchres = (_by_seat(row, column, rules.variant.seats) for column in FEATS.values())
    final = replace(final_of(scores, row.text("ending")), loners=loners, euchres=euchres)
    final.settled(rules)
    return final


def _by_seat(row: Row, column: str, seats: int) -> tuple[int, ...]:
    counts = row.text(column).split()
    if len(counts) not in (0, seats) or not all(each.isdecimal() and len(each) < 3 for each in counts):
        raise Refusal(
            "by_seat",
            "“{text}” under {what} should be {seats} numbers, one for each seat. Correct it.",
            text=row.text(column)[:40],
            what=column,
            seats=seats,
        )
    return tuple(map(int, counts))
