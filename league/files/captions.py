"""What the titles above and among a sheet's rows say of when they were played."""

import re
from collections.abc import Iterable

from league.files.date_texts import WEEK, looks_like_a_day
from league.files.grids import NumberedRow
from league.names import alphabetical

LEAD_IN = re.compile(r"(?i)^.*?\b(?:date|fecha|euchre(?: night)?|results|resultados)\b(?: for| del?)?\W*")
AFTERWARDS = re.compile(r"(?i)updated|printed|next|as of|actualizad|proxim|próxim")
YEARS = re.compile(r"(?<![\d/.-])(20\d\d)(?: ?[-–/] ?(?:20)?(\d\d))?(?![\d/-])")


def captions_among(lines: Iterable[NumberedRow]) -> dict[int, str]:
    """By row, the day or week of those such as “Nov 5”, “Week 2” and “Date: 11/19/2026”."""
    found = {}
    for number, cells in lines:
        whole = " ".join(filter(None, cells))
        text = LEAD_IN.sub("", whole[:200])
        is_a_night = looks_like_a_day(text) or WEEK.fullmatch(alphabetical(text))
        is_one = sum(bool(re.search(r"\d", cell)) for cell in cells) == 1
        if is_a_night and is_one and not (text.isdecimal() or AFTERWARDS.search(whole)):
            found[number] = text
    return found


def years_in(titles: Iterable[str]) -> tuple[int, ...]:
    """The one of “Fall 2024”, or the two of “2024-25”, from the first title that has any."""
    for found in filter(None, map(YEARS.search, titles)):
        year = int(found[1])
        return (year, year + 1) if found[2] == f"{(year + 1) % 100:02}" else (year,)
    return ()
