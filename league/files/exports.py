"""An event as JSON: an export, or only the outline that `simulate` prints."""

import json
import re
from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from league.files.games import AVERAGE
from league.files.grids import Grid
from league.files.problems import Problems
from league.files.texts import decode
from league.names import tidy


def read_json(content: bytes, warnings: list[str] | None, encoding: str) -> dict[str, Any] | None:
    """None if the file is of another kind."""
    if not re.match(rb'(?:\xef\xbb\xbf)?\s*\{\s*"', content[:200].replace(b"\x00", b"").lstrip(b"\xff\xfe")):
        return None
    try:
        return dict(json.loads(decode(content, [] if warnings is None else warnings, encoding)))
    except json.JSONDecodeError as error:
        raise Problems(
            [_("Row {row}: the JSON is cut short or damaged. Export it again.").format(row=error.lineno)]
        ) from None
    except RecursionError:
        raise not_an_export() from None


def not_an_export() -> Problems:
    return Problems([_("This is not an export of Upcard, or it has been changed since. Export it again.")])


def outline_as_games(outline: Mapping[str, Any]) -> Grid:
    lines = [["round", "side_a", "score_a", "side_b", "score_b", "side_c", "score_c"]]
    try:
        for number, played in enumerate(outline["rounds"], 1):
            for table in played["tables"]:
                sides = zip(table["sides"], table["scores"], strict=True)
                lines.append(
                    [
                        str(number),
                        *(tidy(cell) for side, points in sides for cell in (" & ".join(side), str(points))),
                    ]
                )
            lines += [[str(number), tidy(name), AVERAGE[0], "Bye"] for name in played.get("out", ())]
    except (LookupError, TypeError, ValueError, AttributeError):
        raise not_an_export() from None
    return Grid("", list(enumerate(lines)))
