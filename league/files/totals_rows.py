"""Sift the rows of a sheet of totals, which leaves its players and their scores."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from games.rules.wording import listed
from league.files.absences import is_an_absence, is_called_off, may_be_a_score
from league.files.cell_contents import PLACE, by_column, cell_at, mostly, number_in
from league.files.grids import NumberedRow
from league.files.kinds import TOTALS
from league.files.labels import SUBHEADING, TITLE, WITH_MEMBERS, Label, label_of
from league.files.left_out import LeftOut, Why, first_words, is_a_ruled_line, row_left_out
from league.files.problems import Ambiguous, rows_numbered
from league.files.score_columns import NAMES, is_a_night, is_a_score_column
from league.files.summary_rows import Scored, Verdict, judge_rows

MONEY = re.compile(r"[$€£] ?[\d.,]+|[\d.,]+ ?[$€£]")
OCCASIONS = ("round", "date", "week", "event")
MOST_WORDS_IN_A_NAME, MOST_QUOTED = 6, 8


@dataclass
class Sifted:
    """`empty` has the indexes of the columns in which nobody has a score."""

    kept: list[NumberedRow]
    left_out: list[LeftOut] = field(default_factory=list)
    questions: list[Ambiguous] = field(default_factory=list)
    empty: list[int] = field(default_factory=list)


class TotalsSifter:
    """`answers` are the organizer's, and the key of each question begins with `prefix`."""

    def __init__(
        self, columns: Sequence[str], headings: Sequence[str], answers: Mapping[str, str], prefix: str
    ) -> None:
        self.columns, self.headings, self.answers, self.prefix = columns, headings, answers, prefix
        self.names = [at for at, column in enumerate(columns) if column in NAMES]
        self.scores = [at for at, column in enumerate(columns) if is_a_score_column(column)]
        self.parts = [at for at in self.scores if columns[at] != "total"]
        self.total = columns.index("total") if "total" in columns else -1
        self.is_a_season = any(map(is_a_night, columns))
        self.occasions = [at for at, column in enumerate(columns) if column in OCCASIONS]

    def sift(self, lines: list[NumberedRow]) -> Sifted:
        found = Sifted([])
        for line in lines:
            if left_out := self._without_scores(line):
                found.left_out.append(left_out)
            else:
                found.kept.append(line)
        self._without_summaries(found)
        self._without_words(found)
        return found

    def _name(self, cells: list[str]) -> str:
        """A label may stand in the column of places instead."""
        name = " ".join(filter(None, (cell_at(cells, at) for at in self.names)))
        before = cells[: self.scores[0]]
        return name or next(
            (each for each in before if label_of(each).subjects or SUBHEADING.fullmatch(each)), ""
        )

    def _without_scores(self, line: NumberedRow) -> LeftOut | None:
        cells, name = line[1], self._name(line[1])
        if is_a_ruled_line(cells):
            return row_left_out(line, Why.UNUSED)
        written = {at: cell for at in self.scores if (cell := cell_at(cells, at))}
        if written and all(cell == self.headings[at] for at, cell in written.items()):
            is_a_heading = not name or name in self.headings or SUBHEADING.fullmatch(name)
            if is_a_heading or not all(map(str.isdecimal, written.values())):
                return row_left_out(line, Why.REPEATED)
        if self.parts and (self.is_a_season or written.get(self.total) == "0"):
            written.pop(self.total, None)  # A formula gives everyone a total.
        if any(cell.isdecimal() and len(cell) < 4 for cell in written.values()):
            return None
        is_a_label = label_of(name).is_whole or not name
        if not self._are_remarks([cell for cell in written.values() if may_be_a_score(cell)], is_a_label):
            return None
        if SUBHEADING.fullmatch(name) and not (written and label_of(name).is_sure):
            return row_left_out(line, Why.SUBHEADING)
        if any(cell_at(cells, at) for at in self.occasions) and not label_of(name).is_sure:
            return None  # The rows below may rely on its date or round.
        has_words = not all(map(is_an_absence, written.values()))
        if label_of(name).is_sure or (is_a_label and has_words):
            return row_left_out(
                line, Why.SUMMARY if name and "note" not in label_of(name).subjects else Why.REMARK
            )
        if (
            not name
            or TITLE.search(name)
            or re.search("[:=]", name)
            or len(name.split()) > MOST_WORDS_IN_A_NAME
        ):
            return row_left_out(line, Why.REMARK)
        return row_left_out(line, Why.NO_SCORE, may_hold_results=True)

    def _are_remarks(self, cells: list[str], is_a_label: bool) -> bool:
        """Whether none is a score, or a slip for one: they are money, dates, or words beside a label."""

        def is_a_remark(cell: str) -> bool:
            if number_in(cell) is not None:
                return not any(self.headings) and bool(re.fullmatch(r"20\d\d", cell))
            if MONEY.fullmatch(cell) or (is_a_label and re.match(r"[^\W\d]{2}\S* ", cell)):
                return True
            return (is_a_label or len(cells) > 1) and TOTALS.column_for(cell).startswith(("day", "week"))

        return all(map(is_a_remark, cells))

    def _scored(self, lines: list[NumberedRow]) -> list[Scored]:
        """A summary's total may be that of its row or of its column, so it is no evidence beside others."""
        rows, above, names = [], 0, [self._name(cells) for _number, cells in lines]
        for number, cells in lines:
            figures = {
                at: figure for at in self.scores if (figure := number_in(cell_at(cells, at))) is not None
            }
            is_entered = any(map(PLACE.fullmatch, cells[: min(self.names[0], self.scores[0])])) or any(
                cell_at(cells, at) for at in self.occasions
            )
            figures = {at: figures[at] for at in self.parts if at in figures} or figures
            name = self._name(cells)
            rows.append(
                Scored(number, name, self._label(name, names), figures, is_entered, number > above + 1)
            )
            above = number
        return rows

    def _label(self, name: str, names: list[str]) -> Label:
        """Among pairs, “Loners: Cy & Bo” is one of them, unless those two have another row."""
        if (label := label_of(name)).subjects and (members := WITH_MEMBERS.search(name[:200])):
            are_pairs = "title" in self.columns or mostly(names, lambda each: " & " in each)
            if are_pairs and sum(members[1] in each for each in names) == 1:
                return label_of("")
        return label

    def _without_summaries(self, found: Sifted) -> None:
        rows = self._scored(found.kept)
        verdicts, lines, found.kept = judge_rows(rows), found.kept, []
        counting = list(rows[0].figures.values()) if rows and not any(self.headings) else []
        if counting[1:] and counting == list(range(1, len(counting) + 1)):
            verdicts[rows[0].number] = Verdict.DOUBT  # It may number the games.
        firsts = dict[str | int, NumberedRow]()  # A name with a row for each night is asked about once.
        for line, row in zip(lines, rows, strict=True):
            verdict = verdicts.get(line[0])
            first = firsts.setdefault(row.name if self.occasions and row.name else row.number, line)
            if verdict in (Verdict.SUMMARY, Verdict.LIKELY_SUMMARY):
                found.left_out.append(row_left_out(line, Why.SUMMARY, verdict is Verdict.LIKELY_SUMMARY))
            elif verdict and self._answer(found, self._about_row(first)) == "no":
                found.left_out.append(row_left_out(line, Why.TOLD))
            else:
                found.kept.append(line)

    def _about_row(self, line: NumberedRow) -> Ambiguous:
        question = _("Row {row}: are these a player's scores? “{text}”")
        return Ambiguous(
            question.format(row=line[0], text=first_words(line[1])),
            f"{self.prefix}row-{line[0]}",
            {"yes": _("Yes, it is a player"), "no": _("No, leave the row out")},
        )

    def _answer(self, found: Sifted, question: Ambiguous) -> str:
        found.questions.append(question)
        return self.answers.get(question.key, "")

    def _without_words(self, found: Sifted) -> None:
        """Empty the columns of nights that weren't played, and unknown words if they are absences."""
        held = by_column(found.kept)
        found.empty = [at for at in self.scores if self._is_unplayed(at, held[at])]
        words = [
            (number, at, cell)
            for number, cells in found.kept
            for at in self.scores
            if (cell := cell_at(cells, at))
            and not (at in found.empty or may_be_a_score(cell) or is_an_absence(cell))
        ]
        blank = set[tuple[int, int]]()
        if words and self._answer(found, self._about_words(words)) == "absent":
            blank = {(number, at) for number, at, _cell in words}
        if blank or any(held[at] for at in found.empty):
            found.kept = [
                (
                    number,
                    [
                        "" if at in found.empty or (number, at) in blank else cell
                        for at, cell in enumerate(cells)
                    ],
                )
                for number, cells in found.kept
            ]

    def _is_unplayed(self, at: int, cells: list[str]) -> bool:
        """Formulas leave noughts in a week that is still to come, or was called off."""
        scores = [cell for cell in cells if may_be_a_score(cell)]
        are_noughts = is_a_night(self.columns[at]) and all(number_in(cell) == 0 for cell in scores)
        return not scores or (are_noughts and (len(scores) > 1 or any(map(is_called_off, cells))))

    def _about_words(self, words: list[tuple[int, int, str]]) -> Ambiguous:
        rows = list(dict.fromkeys(number for number, _at, _cell in words))
        quoted = list(dict.fromkeys(f"“{cell[:40]}”" for _number, _at, cell in words))
        quoted[MOST_QUOTED:] = ["…"] * bool(quoted[MOST_QUOTED:])
        question = _("{rows}: in place of a score, the sheet says {words}. What does that mean?")
        return Ambiguous(
            question.format(rows=rows_numbered(rows[:MOST_QUOTED]), words=listed(quoted)),
            f"{self.prefix}words",
            {"absent": _("They didn't play"), "mistake": _("A score is missing: show me where")},
        )
