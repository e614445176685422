"""When a match starts, as a fixture list writes it."""

import re

from games.refusal import Refusal

TO_BE_AGREED = r"tb[acd]|\?+|por (?:confirmar|determinar)"
HALF = r"([ap])\.? ?m\.?"
# A workbook keeps 7.30 as the number 7.3.
CLOCK = re.compile(
    rf"(?i)(?:\S+[T ])??(\d\d?)(?:[:.,h]?(\d\d)|[.,](\d))?(?::\d\d)? ?(?:{HALF}|h(?:rs?|oras)?\.?)?"
)
AFTER_A_DATE = re.compile(
    rf"(?i)(?:(?<=\d)T|,? (?:at |a las |[-–@] )?)"
    rf"(\d\d?(?::\d\d){{1,2}}(?: ?(?:{HALF}|h))?|\d\d?(?:\.\d\d)? ?{HALF})$"
)
MIDNIGHT = re.compile(r"(?i)[0:]+|12[0:]* ?am")


def date_and_time(cell: str) -> tuple[str, str]:
    """Midnight is how a spreadsheet writes a date with no time."""
    if not (found := AFTER_A_DATE.search(cell)):
        return cell, ""
    return cell[: found.start()], "" if MIDNIGHT.fullmatch(found[1]) else found[1]


def time_in(text: str) -> str:
    """An hour under 10 with no “am” is in the evening, unless it is written as 09:30."""
    if re.fullmatch(rf"(?i){TO_BE_AGREED}|[-–—]*", text):
        return ""
    clock = CLOCK.fullmatch(text)
    minutes = (clock[2] or clock[3] or "").ljust(2, "0") if clock else ""
    if not clock or int(clock[1]) > 23 or int(minutes) > 59:
        raise Refusal("time", "“{text}” is not a time. Write it like 19:30.", text=text[:40])
    hour, half = int(clock[1]), (clock[4] or "").lower()
    is_later = half == "p" or (not half and len(clock[1]) == 1 and hour > 0)
    return f"{hour % 12 + 12 * is_later if half or is_later else hour:02}:{minutes}"
