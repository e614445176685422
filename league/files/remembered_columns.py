"""Apply what an organizer once said of a sheet's columns, though it may have gained some since."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from league.files.cell_contents import are_scores, by_column, letter_of
from league.files.headings import MOST_ROWS_ABOVE_HEADINGS
from league.files.kinds import KINDS, TOTALS, Kind
from league.files.layouts import Layout, mark_of
from league.files.problems import Ambiguous
from league.files.readings import Reading
from league.files.score_columns import holds_no_scores, with_days_in_order
from league.files.stacked_headings import with_one_row_of_headings
from league.files.unknown_columns import answers_about_columns

NUMBERED = re.compile(r"(game|week|day)(\d+)")


def as_last_time(
    layout: Layout, kinds: Sequence[Kind], remembered: Iterable[Mapping[str, Any]], reading: Reading
) -> Layout:
    """`remembered` has the `mark`, `kind` and `columns` of each earlier import, newest first."""
    if layout.kind is TOTALS and layout.at < 0:
        return layout
    for said in remembered:
        if not (kind := KINDS.get(said.get("kind", ""))) or kind not in kinds:
            continue
        grid = with_one_row_of_headings(layout.grid) if kind is TOTALS else layout.grid
        columns = list(said.get("columns", ()))
        for at, (_number, cells) in enumerate(grid.lines[:MOST_ROWS_ABOVE_HEADINGS]):
            if (gained := _gained(cells, said.get("mark"), len(columns))) is not None:
                columns[gained.start : gained.start] = [""] * len(gained)
                found = Layout(grid, kind, at, columns)
                return replace(found, columns=_with_gained(found, gained, reading)) if gained else found
    return layout


def _gained(headings: list[str], mark: object, width: int) -> range | None:
    """The run of columns without which the headings have that mark."""
    more = len(headings) - width
    for start in range(width, -1, -1) if more > 0 else [width] * (more == 0):
        if mark_of(headings[:start] + headings[start + more :]) == mark:
            return range(start, start + more)
    return None


def _with_gained(layout: Layout, gained: range, reading: Reading) -> list[str]:
    """A new column of scores carries on the weeks or games beside it, if its heading is like theirs."""
    columns, headings, kind = list(layout.columns), layout.headings, layout.kind
    held = by_column(layout.grid.lines[layout.at + 1 :])
    beside = [at for at in (gained.start - 1, gained.stop) if 0 <= at < len(columns)]
    model = next((at for at in beside if NUMBERED.fullmatch(columns[at])), None)
    stem = "" if model is None else columns[model].rstrip("0123456789")
    questions = {}
    for at in reversed(gained) if model == gained.stop else gained:
        own = kind.column_for(headings[at])
        if model is None or holds_no_scores(headings[at]):
            is_plain = own not in columns and (own in kind.offered or NUMBERED.fullmatch(own) or own == "day")
            columns[at] = own if is_plain and not holds_no_scores(headings[at]) else ""
            continue
        is_alike = _shape(kind, headings[at]) == _shape(kind, headings[model])
        if not is_alike and (own or not are_scores(held[at])):
            columns[at] = "" if own in columns or own.endswith("?") else own
            continue
        taken = [
            int(found[2]) for each in columns if (found := NUMBERED.fullmatch(each)) and found[1] == stem
        ]
        step = _number(headings[at]) - _number(headings[model]) if own != "day" and is_alike else 0
        number = int(columns[model][len(stem) :]) + step
        columns[at] = (
            f"{stem}{number if step > 0 and number not in taken and number < 60 else max(taken) + 1}"
        )
        if not is_alike:
            questions[at] = _about_column(layout, at, model)
    if len(reading.columns) != len(columns):
        answers = answers_about_columns(list(questions.values()), reading)
        for at, question in questions.items():
            columns[at] = columns[at] if answers[question.key] == "yes" else ""
    return with_days_in_order(columns)


def _shape(kind: Kind, heading: str) -> str:
    """Equal for “Session 3” and “Session 4”, and for any two dates."""
    return re.sub(r"\d+|\b[a-z]$", "#", kind.column_for(heading) or heading.casefold())


def _number(heading: str) -> int:
    return int(found[0]) if (found := re.search(r"\d{1,4}", heading)) else 0


def _about_column(layout: Layout, at: int, model: int) -> Ambiguous:
    question = _("Row {row}: the column “{heading}” is new. Does it hold scores, as “{other}” does?")
    return Ambiguous(
        question.format(
            row=layout.grid.lines[layout.at][0], heading=layout.headings[at], other=layout.headings[model]
        ),
        f"column-{letter_of(at)}",
        {"yes": _("Yes, it comes next"), "no": _("No, leave it out")},
    )
