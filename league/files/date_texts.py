"""What one cell, heading or sheet's name says of a day or a week, in English or Spanish."""

import datetime
import re
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from league.names import alphabetical

if TYPE_CHECKING:
    from dateutil.parser import parserinfo

FIRST_YEAR, LAST_YEAR = 1900, 2200
ORDERS = ("dmy", "mdy")
LONGEST_DATE = 80
EXCELS_DAY_0 = datetime.date(1899, 12, 30)
# A leap year, so that it has every day, and one that nobody writes.
NO_YEAR = datetime.datetime(1804, 1, 1)

MONTH_NAMES = (
    *("jan january ene enero", "feb february febrero", "mar march marzo mzo", "apr april abr abril"),
    *("may mayo", "jun june junio", "jul july julio", "aug august ago agosto"),
    *("sep sept september septiembre set setiembre", "oct october octubre"),
    *("nov november noviembre", "dec december dic diciembre"),
)
WEEKDAY_NAMES = (
    *("mon monday lun lunes", "tue tues tuesday martes", "wed weds wednesday mie mier miercoles"),
    *("thu thur thurs thursday jue jueves", "fri friday vie viernes", "sat saturday sab sabado"),
    "sun sunday dom domingo",
)
MONTH = rf"(?<![a-z])(?:{'|'.join(' '.join(MONTH_NAMES).split())})(?![a-z])"
WEEKDAY = re.compile(rf"\b(?:{'|'.join(' '.join(WEEKDAY_NAMES).split())})(?![a-z])")
# “Mar” is March, unless a day and its month follow.
MARTES = re.compile(rf"^mar(?=\W*\d\d?(?:[/.]\d| +{MONTH}|-{MONTH}(?! \d)))")
WEEK = re.compile(
    r"\b(?:week|wk|w|night|semana|sem|jornada|^j(?=\d)|noche)(?: ?no?)?[ .#]*0?([1-9]\d?)(?![\d/])"
    r"|^([1-9]\d?)(?:st|nd|rd|th|\.?a) (?:week|night|semana|jornada|noche)\b"
)
ASIDES = re.compile(
    r"^#?\d\d?(?= \(\d\d?/| \([^)]*(?:\d [a-z]{3}|[a-z]{3}\.? \d))|^#\d\d?(?= )|"
    r"^(?:game|round|rd|partida|ronda)[ .#]*\d\d?(?=\W)|(?<=\d)(?:st|nd|rd|th|\.?o|ro|er)\b|\bw/[ce]\b"
    r"|\b(?:week(?: ending)?|night|semana|jornada|noche|of|the|del?|el|scores?|points|pts|puntos)\b"
    r"|\b(?:(?:semi-?)?final(?:e?s)?|play-?offs?|make-?up|tournament|torneo|party|xmas|christmas|navidad)\b"
)
TIME = re.compile(
    r"(?i)(?:(?<=\d)T|[ ,]+(?:at |a las |@ ?|- )?)\d\d?(?::\d\d(?![\d/])|(?:\.\d\d)? ?[ap]\.?m\b).*"
)
UNTIL = r" ?(?:[-–—&/]|\b(?:to|and|al?|y)\b) ?"
NAMED = re.compile(rf"(?:\d{{4}} )?(?:\d\d? {MONTH}|{MONTH} \d\d?)(?: \d\d| \d{{4}})?")
SERIAL = re.compile(r"([2-7]\d{4})(?:[.,]\d+)?")
NUMBERS = re.compile(
    r"\d\d?([-/. ])\d\d?(?:\1\d\d|[-/. ]\d{4})?\.?|\d{4}[-/. ]\d\d?[-/. ]\d\d?|(?:19|20)\d{6}"
)
SEVERAL_DAYS = re.compile(rf"(?<![-\d])(\d\d?){UNTIL}(\d\d?)(?![-\d])")
LIKE_A_SCORE = re.compile(r"\d\d? ?[-. ] ?\d\d?")
WHOLE_MONTH = re.compile(rf"({MONTH})\.?(?:(?:[-/ ']+| del? )(20\d\d|\d\d))?|(0?[1-9]|1[0-2])[-/](20\d\d)")
NUMBERS_IN_WORDS = {
    word: str(number)
    for words in (
        "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
        "seventeen eighteen nineteen twenty",
        "uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince dieciseis "
        "diecisiete dieciocho diecinueve veinte",
    )
    for number, word in enumerate(words.split(), 1)
}
COUNTED = re.compile(
    rf"^(week|wk|night|session|day|game|round|semana|jornada|noche|sesion|dia|partida|ronda|juego) "
    rf"({'|'.join(NUMBERS_IN_WORDS)})\b(?![- ](?:{'|'.join(NUMBERS_IN_WORDS)}))"
)


class Day(NamedTuple):
    """A date as it is written. `weekday` is 0 for Monday."""

    month: int
    day: int
    year: int | None = None
    weekday: int | None = None


def without_time(text: str) -> str:
    return TIME.sub("", text[: 2 * LONGEST_DATE])


def with_digits(plain: str) -> str:
    """“week 2” for “week two”."""
    return COUNTED.sub(lambda found: f"{found[1]} {NUMBERS_IN_WORDS[found[2]]}", plain)


def month_in(text: str) -> Day | None:
    """The first day of “Oct”, “Oct 2025” or “10/2025”. It takes “Oct-25” for one too."""
    if not (found := WHOLE_MONTH.fullmatch(alphabetical(text[:LONGEST_DATE]).replace("’", "'"))):
        return None
    year = found[2] or found[4]
    return Day(
        int(found[3] or _vocabulary().month(found[1]) or 0), 1, 2000 + int(year) % 100 if year else None
    )


def week_in(text: str) -> int | None:
    """The 3 of “Week 3” or “Wk 3 - 11/19”. “Week 5 Nov” has none."""
    return _week_and_rest(text)[0]


def _week_and_rest(text: str) -> tuple[int | None, str]:
    plain = with_digits(alphabetical(without_time(text)))
    if not (week := WEEK.search(plain)):
        return None, plain
    rest = f"{plain[: week.start()]} {plain[week.end() :]}"
    if re.search(MONTH, rest) and not re.search(r"\b\d\d?(?!\d)|[a-z]\d", rest):
        return None, plain
    return int(week[1] or week[2]), rest


def _cores(text: str) -> list[str]:
    """The text without its week and little words: with what is in brackets, and then without that."""
    rest = MARTES.sub("martes", ASIDES.sub(" ", _week_and_rest(text)[1]).strip(" -–—:,|(["))
    parts = [re.sub(r"[()\[\]]", " ", rest), re.sub(r"[(\[].*", "", rest)]
    return [" ".join(part.split()).rstrip(" -–—:,*") for part in parts]


def _shaped(core: str) -> str:
    """It, ready for the parser, if it has the shape of one date."""
    if SERIAL.fullmatch(core):
        return core
    if NUMBERS.fullmatch(numbers := re.sub(r" ?([-/.]) ?", r"\1", core)):
        return numbers
    words = " ".join(re.findall(r"[^\W\d]+|\d+", core))
    return words if NAMED.fullmatch(words) else ""


def _ends(text: str) -> list[str]:
    """The one date in the text, or the two of “Jan 31 - Feb 1”, or none. “Jan 12-13” is its first day."""
    if len(text) > LONGEST_DATE or not re.search(r"\d\D|\D\d|\d{5}", text):
        return []
    for core in dict.fromkeys(_cores(text)):
        core = " ".join(WEEKDAY.sub("", core).split()).lstrip(" .,-").rstrip(" ,-")
        days = [each for each in SEVERAL_DAYS.finditer(core) if int(each[1]) < int(each[2])]
        first_day = [[core[: each.end(1)] + core[each.end() :]] for each in days]
        first_day += [[re.sub(r"(?<=\d)[-–]\d\d?\b", "", core)]] if "/" in core else []
        two = [[core[: cut.start()], core[cut.end() :]] for cut in re.finditer(UNTIL, core)]
        is_named = re.search(MONTH, core)
        for parts in [*two, *first_day, [core]] if is_named else [[core], *two, *first_day[len(days) :]]:
            if all(ends := [_shaped(part) for part in parts]):
                return ends
    return []


def has_a_date(text: str) -> bool:
    """It has the shape of one, though it may be as impossible as “Nov 31”. “Set 2” is a game."""
    return bool(_ends(text)) and not re.fullmatch(r"(?i)set\W*\d+", text)


def looks_like_a_day(text: str) -> bool:
    """It has the shape of a date, and of nothing else. “10-7” and “5.11” need more to go on."""
    return has_a_date(text) and not (LIKE_A_SCORE.fullmatch(_cores(text)[0]) and not week_in(text))


def ways_to_read(text: str) -> dict[str, Day]:
    """By order. One that can be read only one way is the same under both."""
    ways, ends = {}, _ends(text)
    named = WEEKDAY.search(_cores(text)[0])
    weekday = _vocabulary().weekday(named[0]) if named else None
    for order in ORDERS if ends else ():
        with suppress(ValueError):
            first, last = _parsed(ends[0], order), _parsed(ends[-1], order)
            year = first.year or (last.year and last.year - (last.month < first.month))
            ways[order] = first._replace(year=year, weekday=weekday)
    return ways


def _parsed(text: str, order: str) -> Day:
    from dateutil.parser import parse

    if serial := SERIAL.fullmatch(text):
        date = EXCELS_DAY_0 + datetime.timedelta(int(serial[1]))
        return Day(date.month, date.day, date.year)
    parts = re.findall(r"\w+", text)
    day_first = order == "dmy" and len(parts[0]) < 3
    read = parse(" ".join(parts), _vocabulary(), default=NO_YEAR, dayfirst=day_first)
    # The parser tries other orders before it gives up, so that “Nov 32” would be in 2032.
    short = [int(part) for part in parts if len(part) < 3]
    if short and read.day != short[not day_first and all(map(str.isdecimal, parts))]:
        raise ValueError(text)
    if read.year != NO_YEAR.year and not FIRST_YEAR <= read.year <= LAST_YEAR:
        raise ValueError(text)
    return Day(read.month, read.day, None if read.year == NO_YEAR.year else read.year)


@cache
def _vocabulary() -> "parserinfo":
    from dateutil.parser import parserinfo

    class Vocabulary(parserinfo):
        MONTHS: list[Any] = [tuple(names.split()) for names in MONTH_NAMES]
        WEEKDAYS: list[Any] = [tuple(names.split()) for names in WEEKDAY_NAMES]

    return Vocabulary()
