"""When a match starts, as a fixture list writes it."""

import re

from games.refusal import Refusal

TO_BE_AGREED = r"tb[acd]|\?+|por (?:confirmar|determinar)"
HALF = r"([ap])\.? ?m\.?"
# A workbook keeps 7.30 as the number 7.3.
CLOCK = re.compile(
    rf"(?i)(?:\d+[-/.]\d+[-/.]\d+[T ]|(?:[^\W\d]+\.? )+)?(\d\d?)(?:[:.,h ]?(\d\d)|[.,](\d))?(?::\d\d)?"
    rf" ?(?:{HALF}|h(?:rs?|oras)?\.?|o['’]?clock)?(?: (?:start|sharp|prompt))?"
)
NOON = re.compile(r"(?i)(?:12(?:[:.]00)? ?)?(?:noon|midday|mediod[ií]a)")
UNTIL = re.compile(r"(?i)(?<=[\dmh.]) ?(?:[-–—]| to | a ) ?(?=\d)")
AFTER_A_DATE = re.compile(
    rf"(?i)(?:(?<=\d)T|,? (?:at |a las |[-–@] )?)"
    rf"((?:\d\d?(?::\d\d){{1,2}}(?: ?(?:{HALF}|h))?|\d\d?(?:\.\d\d)? ?{HALF}|noon)"
    rf"(?: ?(?:[-–]|to) ?\d\d?(?:[:.]\d\d)?(?: ?{HALF})?)?)$"
)
MIDNIGHT = re.compile(r"(?i)[0:]+|12[0:]* ?am")


def date_and_time(cell: str) -> tuple[str, str]:
    """Midnight is how a spreadsheet writes a date with no time."""
    if not (found := AFTER_A_DATE.search(cell)):
        return cell, ""
    return cell[: found.start()], "" if MIDNIGHT.fullmatch(found[1]) else found[1]


def time_in(text: str) -> str:
    """The start of a span. An hour under 10 with no “am” is in the evening, unless written as 09:30."""
    if re.fullmatch(rf"(?i){TO_BE_AGREED}|[-–—]*", text):
        return ""
    start, *ends = UNTIL.split(NOON.sub("12pm", text))
    end = CLOCK.fullmatch(ends[0]) if len(ends) == 1 else None
    clock = CLOCK.fullmatch(start if end else NOON.sub("12pm", text))
    minutes = (clock[2] or clock[3] or "").ljust(2, "0") if clock else ""
    if not clock or int(clock[1]) > 23 or int(minutes) > 59:
        raise Refusal("time", "“{text}” is not a time. Write it like 19:30.", text=text[:40])
    hour, half = int(clock[1]), (clock[4] or "").lower()
    if end and end[4] and not half and hour <= 12:
        # “10-11pm” is all in the evening, but “10-1pm” starts in the morning.
        half = "ap"[(end[4].lower() == "p") == (hour % 12 <= int(end[1]) % 12)]
    is_later = half == "p" or (not half and len(clock[1]) == 1 and hour > 0)
    return f"{hour % 12 + 12 * is_later if half or is_later else hour:02}:{minutes}"
