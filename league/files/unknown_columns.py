"""Ask about columns whose headings don't say enough: those that may be games, weeks or events."""

import re
from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from games.rules.score_cards import MOST_GAMES, most_in_a_game
from league.files.bare_totals import ROSTER_ONLY
from league.files.cell_contents import (
    ROWS_SAMPLED,
    are_places,
    are_scores,
    by_column,
    cell_at,
    mostly,
    number_in,
)
from league.files.headings import find_headings
from league.files.kinds import CARDS, GAMES, ROSTER, SESSION, TOTALS, Kind
from league.files.layouts import Layout
from league.files.left_out import first_words
from league.files.problems import Ambiguous
from league.files.readings import Reading
from league.files.score_columns import NAMES, holds_no_scores, is_a_night, without_worked_out
from league.names import alphabetical

OCCASION = re.compile(
    r"(?:session|sitting|month|year|season|night|day|event|tournament|tourney|competition|meeting"
    r"|sesion|turno|mes|ano|temporada|noche|dia|evento|torneo)(?: ?(?:no|num|number|id|name|#))?\.?"
    r"|(?:n|no|num|numero)\W* (?:de )?(?:sesion|evento|torneo)"
)


def answers_about_columns(
    questions: Sequence[Ambiguous], reading: Reading, *, are_offered: bool = True
) -> dict[str, str]:
    """By key. Where the columns `are_offered` one by one, those choices replace answered questions."""
    if not are_offered or any(reading.answers.get(each.key) not in each.ways for each in questions):
        reading.asked.update({each.key: each for each in questions})
        return {each.key: reading.answer_to(each) for each in questions}
    return {each.key: reading.answers[each.key] for each in questions}


def with_unknown_columns(layout: Layout, kinds: Sequence[Kind]) -> Layout:
    """For a layout with headings."""
    if TOTALS in kinds and (layout.kind is ROSTER or not layout.fits):
        return _with_unknown_scores(layout)
    if layout.kind is TOTALS:
        layout = _with_numbered_scores(layout)
    return _with_events(layout) if layout.fits and layout.kind in (TOTALS, GAMES, CARDS) else layout


def _as_games_or_weeks(totals: Layout, scores: list[int], roster: Layout | None = None) -> Layout:
    """`totals` has the `scores` as games."""
    lines, key = totals.grid.lines[totals.at :], f"{totals.prefix}numbers"
    ways = {"weeks": _("A score for each week"), "games": _("The games of one night, to be added up")}
    if roster:
        ways[ROSTER_ONLY] = _("Not scores, but ages or the like: take only the names")
    question = _("Row {row}: are the columns “{text}” games or weeks?").format(
        row=lines[0][0], text=first_words([totals.headings[at] for at in scores])
    )
    asked = Ambiguous(question, key, ways)
    answer = answers_about_columns([asked], totals.reading, are_offered=not totals.prefix)[key]
    if answer != "weeks":
        return roster if roster and answer == ROSTER_ONLY else totals
    columns = [column.replace("game", "week") for column in totals.columns]
    return replace(totals, columns=without_worked_out(columns, lines))


def _with_numbered_scores(layout: Layout) -> Layout:
    """“Session 1” may be a week. So may a bare 1, if its scores are mostly more than a game can give."""
    games = [at for at, column in enumerate(layout.columns) if column.startswith("game")]
    if not games or layout.prefix or {"date", "week"}.intersection(layout.columns) or layout.captions:
        return layout
    held, headings = by_column(layout.grid.lines[layout.at + 1 : ROWS_SAMPLED]), layout.headings
    scores = [cell for at in games for cell in held[at] if number_in(cell)]
    most = 2 * most_in_a_game(layout.reading.rules)
    are_large = mostly(scores, lambda cell: (number_in(cell) or 0) > most)
    is_in_doubt = all(
        re.match(SESSION, alphabetical(headings[at])) or (are_large and headings[at].isdecimal())
        for at in games
    )
    return _as_games_or_weeks(layout, games) if is_in_doubt else layout


def _with_unknown_scores(layout: Layout) -> Layout:
    """Names beside several columns of scores, such as “Legion” and “Elks”, may be more than a roster."""
    at, columns = find_headings(layout.grid, TOTALS)
    headings, held = layout.grid.lines[at][1], by_column(layout.grid.lines[at + 1 : at + ROWS_SAMPLED])
    scores = [
        each
        for each, heading in enumerate(headings)
        if heading and columns[each] in ("", "first", "last") and not holds_no_scores(heading)
        if are_scores(held[each]) and not are_places(held[each])
    ]
    has_addresses = {"email", "phone", "contact"}.intersection(layout.columns)
    if has_addresses or "round" in columns or at != layout.at or not 1 < len(scores) <= MOST_GAMES:
        return layout
    games = {each: f"game{number}" for number, each in enumerate(scores, 1)}
    totals = replace(layout, kind=TOTALS, columns=[games.get(*each) for each in enumerate(columns)])
    return _as_games_or_weeks(totals, scores, layout if layout.fits else None) if totals.fits else layout


def _with_events(layout: Layout) -> Layout:
    """A column such as “Session” may tell events apart. So may any in which a repeated name differs."""
    columns, headings = layout.columns, layout.headings
    unused = [at for at, column in enumerate(columns) if not column and headings[at]]
    if not unused or "event" in columns or any(map(is_a_night, columns)):
        return layout
    lines = [cells for _number, cells in layout.kept]
    when = [at for at, column in enumerate(columns) if column in ("date", "week")]
    who = [at for at, column in enumerate(columns) if column in (*NAMES, "round")] + when

    def different(among: list[int]) -> int:
        filled, found = dict[int, str](), set()
        for cells in lines:  # An empty cell is the one above.
            filled |= {at: cell for at in among if (cell := cell_at(cells, at))}
            found.add(tuple(map(filled.get, among)))
        return len(found)

    has_repeats = layout.kind is TOTALS and different(who) < len(lines)
    for at in unused:
        is_named = OCCASION.fullmatch(alphabetical(headings[at]))
        if not (is_named or has_repeats):
            continue
        values = list(dict.fromkeys(filter(None, (cell_at(cells, at) for cells in lines))))
        tells_repeats = has_repeats and different([*who, at]) == len(lines)
        is_likely = is_named or (tells_repeats and not are_scores(values))
        if (
            is_likely
            and 1 < len(values) <= max(2, len(lines) / 2)
            and different([*when, at]) > different(when)
        ):
            return replace(layout, columns=[*columns[:at], _meaning(layout, at, values), *columns[at + 1 :]])
    return layout


def _meaning(layout: Layout, at: int, values: list[str]) -> str:
    ways = {"event": _("Yes, each is an event of its own")}
    if {"date", "week"}.isdisjoint(layout.columns) and all(
        re.fullmatch(r"[1-9]\d?", each) for each in values
    ):
        ways["week"] = _("Yes, they number the weeks")
    ways["out"] = _("No, leave it out")
    question = _("Row {row}: the column “{heading}” has {values}. Are those different events?").format(
        row=layout.grid.lines[layout.at][0], heading=layout.headings[at][:40], values=first_words(values)
    )
    key = f"{layout.prefix}events"
    asked = Ambiguous(question, key, ways)
    answer = answers_about_columns([asked], layout.reading, are_offered=not layout.prefix)[key]
    return "" if answer == "out" else answer
