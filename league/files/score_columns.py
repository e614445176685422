"""Tell a sheet's columns of scores from those that are worked out from them."""

import re
from collections.abc import Sequence
from itertools import accumulate, count

from league.files.cell_contents import ROWS_SAMPLED, cell_at, number_in
from league.files.grids import NumberedRow
from league.names import alphabetical

NAMES = ("name", "first", "last", "last2", "title", "player1", "player2")
WORKED_OUT = re.compile(
    r"\b(?:avg|ave|average|mean|median|rank|ranking|pos|position|standing|played|gp|attended|attendance"
    r"|best|top \d+|highest|lowest|worst|max|min|behind|gap|diff|difference|drop|dropped|pct|ppg|per"
    r"|wins|won|losses|lost|draws|drawn|ties|against|(?:nights|weeks|games)$|promedio|media|puesto|posicion"
    r"|pj|jugad[ao]s|asistencias?|mejor(?:es)?|peor(?:es)?|maxim[oa]|minim[oa]|dif|diferencia|victorias"
    r"|derrotas|ganad[ao]s|perdid[ao]s|contra|(?:noches|semanas|jornadas|partidas)$)\b|%|\+/-|^[wldt]$"
    r"|^(?:place|(?:season |weekly )?(?:high|low|top)(?: (?:score|game|night|week))?)$"
)
# A night's heading may name its venue, so beside a date only these tell that it is no night.
AS_OF_A_DATE = re.compile(r"(?i)\b(?:avg|average|rank|behind|paid|promedio|puesto|pagado)\b")
NOT_SCORES = re.compile(
    r"\b(?:paid|owes?|owed|dues|fees?|prizes?|winnings|money|amount|age|id|no|num|number|table|seat|board"
    r"|handicap|hcp|hdcp|loners?|solos|euchres|phone|tel|telefono"
    r"|pagado|pago|cuota|debe|premio|edad|numero|mesa|asiento)\b|[#$€£]|^(?:game|hand|match|partida|mano)$"
)


def is_a_night(column: str) -> bool:
    return bool(re.fullmatch(r"(?:week|day)\d+", column))


def is_a_score_column(column: str) -> bool:
    return bool(re.fullmatch(r"total|(?:game|week|day)\d+", column))


def is_worked_out(heading: str) -> bool:
    return bool(WORKED_OUT.search(alphabetical(heading)))


def holds_no_scores(heading: str) -> bool:
    """Whether it says that its numbers are something else, such as ranks or fees."""
    return is_worked_out(heading) or bool(NOT_SCORES.search(alphabetical(heading)))


def with_days_in_order(columns: Sequence[str]) -> list[str]:
    days = count(1)
    return [f"day{next(days)}" if re.fullmatch(r"day\d*", column) else column for column in columns]


def without_worked_out(columns: list[str], lines: list[NumberedRow]) -> list[str]:
    """`lines` begins with the headings. Beside nights, only a total of them all is kept, as a check."""
    headings, columns = lines[0][1], list(columns)
    days = [at for at, column in enumerate(columns) if column.startswith("day")]
    sums = [at for at in days if re.match(r"(?i)(?:total|suma?)\b", headings[at])]
    for at in days:
        if AS_OF_A_DATE.search(headings[at]):
            columns[at] = ""
        elif at in sums and sums != days:
            columns[at] = "total"
    if not any(map(is_a_night, columns)):
        return _with_one_total(columns, lines)
    has_weeks = any(column.startswith("week") for column in columns)
    for at, column in enumerate(columns):
        if column.startswith("game") or column == "loners":
            # “Week 1, 2, 3” are all weeks.
            is_a_week = has_weeks and headings[at].isdecimal() and is_a_night(columns[at - 1])
            columns[at] = column.replace("game", "week") if is_a_week else ""
    return with_days_in_order(_with_one_total(columns, lines))


def _with_one_total(columns: list[str], lines: list[NumberedRow]) -> list[str]:
    """Of several, the sum of the scores. A season's best nights, or its last running total, is none."""
    totals = [at for at, column in enumerate(columns) if column == "total"]
    parts = [at for at, column in enumerate(columns) if is_a_score_column(column) and column != "total"]
    is_a_season = any(map(is_a_night, columns))
    if not totals or not (is_a_season or totals[1:]):
        return columns
    rows = [[number_in(cell_at(cells, at)) for at in parts] for _number, cells in lines[1:ROWS_SAMPLED]]
    bests = [list(accumulate(sorted(filter(None, row), reverse=True))) for row in rows]

    def is_sum_of_best(at: int, nights: int) -> bool:
        written = (number_in(cell_at(cells, at)) for _number, cells in lines[1:])
        agree = [sums[:nights][-1] == total for sums, total in zip(bests, written, strict=False) if sums]
        if nights == len(parts):
            return 2 * sum(agree) > len(agree)
        dropping = [same for same, sums in zip(agree, filter(None, bests), strict=True) if sums[nights:]]
        return 2 * sum(dropping) > max(2, len(dropping))

    plain = [at for at in totals if not holds_no_scores(lines[0][1][at])]
    if parts and totals[1:]:
        kept = [at for at in totals if is_sum_of_best(at, len(parts))][:1] or plain * (not plain[1:])
    else:
        kept = plain if parts or plain else totals
    if is_a_season:
        kept = [at for at in kept if not any(is_sum_of_best(at, best) for best in range(1, len(parts)))]
    return ["" if at in totals and at not in kept else column for at, column in enumerate(columns)]
