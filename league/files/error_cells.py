"""What a spreadsheet shows in place of a value."""

import re

from games.refusal import Refusal

UNCALCULATED = "=?"
"""The text of a cell whose formula has no stored value."""
ERROR = re.compile(r"#[¡¿]?[A-ZÀ-ÞА-Я][A-ZÀ-ÞА-Я/0_]+[!?]|#N/?[ABDV]|#GETTING_DATA|#{3,}|Err:\d{3}")


def is_an_error(cell: str) -> bool:
    return cell == UNCALCULATED or bool(ERROR.fullmatch(cell))


def refuse_errors_among(names: str) -> None:
    """For pasted names, which have no cells to point at."""
    if error := next(filter(ERROR.fullmatch, re.split(r"[\s,;]|:\s", names)), ""):
        raise Refusal(
            "not_a_name",
            "{error} is a spreadsheet's error, not a name. Correct it, or take it out.",
            field="names",
            error=error[:30],
        )
