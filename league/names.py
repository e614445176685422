"""Names as typed, and when two are the same."""

import re
import unicodedata
from functools import lru_cache

from games.refusal import Refusal

LONGEST_NAME, LONGEST_VENUE = 80, 120
HEADINGS = (
    "name",
    "names",
    "player",
    "players",
    "first name",
    "team",
    "partnership",
    "nombre",
    "nombres",
    "jugador",
    "jugadores",
    "pareja",
)
STATUS = re.compile(
    r"(?i)(?:un|not )?paid|owes|cash|yes|no|x|true|false|active|(?:no )?pagad[oa]|pagó|debe|sí|si"
)
SUFFIX = re.compile(r"(?i)(?:jr|sr|ii|iii|iv|md|phd|esq)\.?")
PARTICLE = re.compile(r"(?:[Vv][ao]n|[Dd]e|[Dd]el|[Dd]er|[Dd]u|[Ll][ae]|St\.?|Ma?c) ")
BULLET = re.compile(r"^\s*(\d{1,4}[.)]|[-*•–·◦▪])\s+")


def tidy(name: str) -> str:
    """Only spacing and control characters change."""
    if name.isascii() and name.isprintable():
        return " ".join(name.split())
    printable = "".join(" " if unicodedata.category(letter) == "Cc" else letter for letter in name)
    return " ".join(printable.replace("\ufeff", "").replace("\u200b", "").split())


@lru_cache(20_000)
def name_key(name: str) -> str:
    """Equal for names that differ only in case, spacing, Unicode form or the curl of an apostrophe."""
    return unicodedata.normalize("NFKC", tidy(name)).casefold().replace("’", "'")


@lru_cache(20_000)
def alphabetical(name: str) -> str:
    """A sort key that puts Émile among the Es."""
    return "".join(
        letter
        for letter in unicodedata.normalize("NFKD", name_key(name))
        if not unicodedata.combining(letter)
    )


def checked_name(typed: str, field: str = "name") -> str:
    name = tidy(typed)
    if not name:
        raise Refusal("no_name", "Type a name.", field=field)
    if len(name) > LONGEST_NAME:
        raise Refusal(
            "long_name",
            "“{start}…” is longer than {most} characters. Shorten it, and put each name on its own line.",
            field=field,
            start=name[:30],
            most=LONGEST_NAME,
        )
    return name


def pasted_lines(text: str) -> list[str]:
    """The lines of a list, without its bullets or numbering.

    Of cells copied from a spreadsheet, only those that can be names are kept: never a number or an address.
    """
    lines: list[str] = []
    for line in text.splitlines():
        cells = [tidy(cell) for cell in BULLET.sub("", line).split("\t") if cell.strip()]
        if len(cells) > 1:
            cells = [cell for cell in cells if "@" not in cell and any(map(str.isalpha, cell))]
            cells = [cell for at, cell in enumerate(cells) if not (at and STATUS.fullmatch(cell))]
        if cells and not (not lines and name_key(cells[0]) in HEADINGS):
            lines.append("\t".join(cells))
    return lines


def _between_commas(line: str) -> list[str]:
    parts: list[str] = []
    for part in filter(None, map(tidy, re.split(r"[,;]", line))):
        if parts and SUFFIX.fullmatch(part):
            parts[-1] += f", {part}"
        elif not (parts and STATUS.fullmatch(part)):
            parts.append(part)
    return parts


def has_surnames_first(lines: list[str]) -> bool:
    """A list that has “Lee, Ann” means one person by “Diaz Ruiz, Mary Ann” too."""
    return any(len(parts := _between_commas(line)) == 2 and " " not in parts[0] for line in lines)


def players_named(line: str, surname_first: bool = False) -> list[str]:
    """One name, or several with commas between.

    “Lee, Ann” and “Van Dyke, Mary Ann” are one; so are a first and last name in two cells.
    """
    line = re.sub(r"[<(]?[^\s,;]+@[^\s,;]+|\(?\+?\d[\d ().-]{5,}\d", "", line)
    parts = _between_commas(line)
    are_whole = all(" " in part for part in parts) and not (surname_first or PARTICLE.match(line.strip()))
    return parts if len(parts) > 2 or (len(parts) == 2 and are_whole) else [", ".join(parts)]


def members_named(line: str) -> list[str]:
    """The names in “Ann & Bo”, however the “and” is written."""
    for joiner in (r"&|\+|/", r",|\t|\band\b", r" [ye] "):
        if len(parts := [tidy(part) for part in re.split(joiner, line) if part.strip()]) > 1:
            return parts
    return [line]


def partnership_key(name: str) -> str:
    """Equal for “Ann & Bo” and “Bo & Ann”."""
    return " & ".join(sorted(map(name_key, name.split("&"))))
