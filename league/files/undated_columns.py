"""Columns of a season sheet that hold numbers under a heading that is no date or week."""

import re
from contextlib import suppress
from itertools import accumulate, combinations
from statistics import median

from django.utils.translation import gettext as _
from rapidfuzz.distance import OSA

from games.refusal import Refusal
from league.files.date_texts import MONTH_NAMES, week_in
from league.files.dates import not_a_date
from league.files.parts import is_a_score
from league.files.problems import Ambiguous, Problems
from league.files.readings import Reading
from league.files.rows import Row
from league.files.sheets import Layout
from league.files.totals import points_in
from league.names import alphabetical

Numbers = list[float]
OTHER_FIGURES = re.compile(
    r"%|^#|^(?:no?|num|id)\W*$|\b(?:ave?|avg|average|mean|media|prom|promedio|rank|ranking|place|pos|position|posicion"
    r"|puesto|lugar|best|top|worst|high|highest|low|lowest|max|min|mejor(?:es)?|peor|drop|dropped|behind|diff?"
    r"|played|attended|attendance|games|nights|weeks|jugad[ao]s|noches|semanas|asistencias?|pj|wins?|won|lost|loss(?:es)?"
    r"|ganad[ao]s|perdid[ao]s|victorias|loners?|solos|euchres|handicap|hcp|hdcp|paid|dues|fees?|pagado|cuota"
    r"|table|mesa|phone|tel|telefono|age|edad|number|numero)\b"
)
SUMS = re.compile(r"\b(?:(?:sub)?total(?:es|s)?|suma?|ytd|acumulado)\b")


def undated_nights(
    layout: Layout, rows: list[Row], nights: list[int], reading: Reading, warnings: list[str], key: str
) -> list[int]:
    """The places of those that the organizer says are nights. `nights` has the places of the dated ones.

    Subtotals, averages and the like are passed over. Any other is asked about, refused or warned of.
    """
    lines, headings, row = dict(layout.grid.lines), layout.headings, layout.grid.lines[max(layout.at, 0)][0]
    cells = [lines[each.number] for each in rows]
    headings += [""] * (max(map(len, cells)) - len(headings))
    columns = [*layout.columns, *[""] * (len(headings) - len(layout.columns))]
    # A heading that is known but has no column was passed over by the organizer.
    free = [
        at
        for at, column in enumerate(columns)
        if re.fullmatch(r"game\d+", column) or not (column or layout.kind.column_for(headings[at]))
    ]
    others = {at: own for at in free if not _is_a_figure(headings[at]) and (own := _numbers(cells, at))}
    if not others:
        return []
    scores = [_numbers(cells, at) or [0] * len(cells) for at in nights]
    sums = [[0, *accumulate(own)] for own in zip(*scores, strict=True)]
    totals = _numbers(cells, columns.index("total")) if "total" in columns else []
    is_complete = totals == [own[-1] for own in sums]
    every = [points for own in scores for points in own if points] or [0]
    taken = []
    for at, own in others.items():
        if _is_a_subtotal(own, sums):
            continue
        if resembles_a_date(heading := headings[at]):
            raise Problems([not_a_date(heading, row)])
        is_between = nights[0] < at < nights[-1]
        is_beside = all(each in free for each in [*range(at, nights[0]), *range(nights[-1] + 1, at)])
        is_alike = totals or min(every) / 2 <= median(filter(None, own)) <= max(every) * 2
        is_repeated = heading and headings.count(heading) > 1
        said = {"row": row, "column": f"“{heading[:40]}”" if heading else at + 1}
        if is_complete or is_repeated or not (is_between or (is_beside and is_alike)):
            warnings.append(
                _("Row {row}: column {column} has no date or week, and is left out.").format(**said)
            )
            continue
        words = _("Row {row}: column {column} seems to hold scores, but has no date or week. Is it a night?")
        ways = {"night": _("Yes, it is a night of its own"), "out": _("No, leave it out")}
        if reading.answer_to(Ambiguous(words.format(**said), f"{key}{at + 1}", ways)) == "night":
            taken.append(at)
    return taken


def resembles_a_date(text: str) -> bool:
    """Such as “Nvo 12”, “11//12”, or a day with no month."""
    words = re.findall(r"[a-z]{3,}", plain := alphabetical(text))
    return bool(re.search(r"(?<!\d)\d\d?(?!\d)", plain)) and (
        not re.search("[a-z]", plain)
        or any(
            OSA.distance(word, name) <= 1 + (len(name) > 5)
            for word in words
            for name in " ".join(MONTH_NAMES).split()
        )
    )


def _is_a_figure(heading: str) -> bool:
    plain = alphabetical(heading)
    return bool(OTHER_FIGURES.search(plain) or (SUMS.search(plain) and not week_in(heading)))


def _numbers(lines: list[list[str]], at: int) -> Numbers:
    """One for each line, or none at all where the column is empty or mostly words."""
    texts = [cells[at] if cells[at:] and is_a_score(cells[at]) else "" for cells in lines]
    numbers = [_number(text) for text in texts]
    return numbers if any(numbers) and 2 * sum(map(bool, numbers)) >= sum(map(bool, texts)) else []


def _number(text: str) -> float:
    with suppress(Refusal):
        return float(points_in(Row(0, {"total": text}), "total") or 0)
    return 0


def _is_a_subtotal(numbers: Numbers, sums: list[Numbers]) -> bool:
    """`sums` has each row's running total over the nights."""
    return any(
        all(own[last] - own[first] == number for own, number in zip(sums, numbers, strict=True))
        for first, last in combinations(range(len(sums[0])), 2)
    )
