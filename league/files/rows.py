"""One row of a sheet, and its cells as names, numbers and answers."""

import re
from dataclasses import dataclass

from games.refusal import Refusal
from games.rules.house_rules import YES_OR_NO
from games.rules.points import THOUSANDS, read_points
from league.names import alphabetical, name_key, tidy


@dataclass(frozen=True)
class Row:
    """`number` is the row's number in a spreadsheet program. `cells` are by column, and tidied."""

    number: int
    cells: dict[str, str]

    def text(self, column: str) -> str:
        return self.cells.get(column, "")

    @property
    def name(self) -> str:
        """From one column or two. Beside a surname, “Nombre” is the first name."""
        first, whole, last = (
            self.text("first"),
            self.text("name"),
            tidy(f"{self.text('last')} {self.text('last2')}"),
        )
        if whole and (first or name_key(whole).endswith(f" {name_key(last)}")):
            return whole
        return f"{first or whole} {last}".strip()

    def whole_number(self, column: str, what: str = "") -> int | None:
        text = self.text(column)
        if not text:
            return None
        if text.isdecimal() and len(text) <= 4:
            return int(text)
        if re.fullmatch(r"\d(\.\d+)?[Ee]\+0?[0-3]", text):
            text = f"{float(text):g}"
        before = r"(?i:round|ronda|rd|r|table|mesa)?[ .#]*" if column in ("round", "table") else "['+]?"
        if digits := re.fullmatch(rf"{before}0*(\d{{1,4}})(?:[.,]0{{1,2}}|[.,]0{{4,}})?", text):
            return int(digits[1])
        raise Refusal(
            "number",
            "“{text}” under {what} is not a whole number from 0 to 9999. Correct it.",
            text=text[:40],
            what=what or column,
        )

    def points(self, column: str, what: str = "", *, below_zero: bool) -> int | None:
        text = self.text(column)
        if text.isdecimal() or not (negative := re.fullmatch(r"'?[-−–] ?(\d[\d.,]*)|\((\d+)\)", text)):
            return self.whole_number(column, what)
        if not below_zero:
            raise Refusal(
                "number",
                "“{text}” under {what} is below zero, which these rules can't give. "
                "Correct it, or the rules.",
                text=text[:40],
                what=what or column,
            )
        return -(Row(self.number, {column: negative[1] or negative[2]}).whole_number(column, what) or 0)

    def card_points(self, column: str, what: str = "", *, below_zero: bool) -> float | None:
        """As `points`, but they may have a fraction."""
        text = self.text(column)
        if column == "total" and "round" not in self.cells and THOUSANDS.fullmatch(text):
            raise Refusal(
                "number",
                "“{text}” under {what} may be thousands or a fraction. Write it like 1250, or like 1.25.",
                text=text,
                what=what or column,
            )
        points = None if text.isdecimal() else read_points(text)
        if points is None or (points < 0 and not below_zero):
            return self.points(column, what, below_zero=below_zero)
        return points

    def yes_or_no(self, column: str) -> bool | None:
        text = re.sub(r"[.,]0+$", "", alphabetical(self.text(column)))
        if text and text not in YES_OR_NO:
            raise Refusal(
                "yes_or_no",
                "“{text}” under {what} should be yes or no.",
                text=self.text(column)[:40],
                what=column,
            )
        return YES_OR_NO.get(text)
