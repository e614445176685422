"""The names on a line, as a person would read it. Files, pastes and the door all read them here."""

import re
from collections.abc import Container, Iterable
from functools import partial

from league.names import SUFFIX, name_key, tidy
from league.who.words import other_forms, words_of

AMOUNT = r"[$€£]? ?\d[\d.,]*"
STATUS = re.compile(
    rf"(?i)(?:un|not |has )?paid(?: \S+){{0,3}}|owes(?: {AMOUNT})?|[$€£]{AMOUNT}"
    r"|pd\.?|cash|venmo|paypal|zelle|cheque|sub|guest"
    r"|yes|no|x|true|false|active|maybe|confirmed|(?:no )?pagad[oa]|pagó|debe|sí|si|[✓✔]"
)
REMARK = re.compile(
    r"(?:(?P<dash> [-–—] ?|[-–—] )|: ?| ?\()(?P<remark>[^-–—:()]+)\)?$"
    rf"| (?P<paid>(?i:paid|pd)(?: {AMOUNT})?|[✓✔]|[$€£]{AMOUNT})$"
    r"| ?(?P<unnamed>(?:[+&] ?| (?:and|y|with|w/) )"
    r"(?i:\d|one|guest|wife|husband|spouse|friend|partner|espos[oa]))$"
)
PARTICLE = re.compile(r"(?:[Vv][ao]n|[Dd]e|[Dd]el|[Dd]er|[Dd]u|[Ll][ae]|St\.?|Ma?c) ")
BULLET = re.compile(r"^\s*(?:#?\d{1,4}[.)]\s*(?=[^\W\d])|#?\d{1,4}[.)]\s+|[-*•–·◦▪]\s+|[•◦▪])")
# A team may be called “4 Aces”, so without a stop after it a number needs a whole name.
NUMBER = re.compile(r"^\s*#?\d{1,3}(?: ?[-–—:] +(?=[^\W\d])| (?=[^\W\d]\S* [^:]+$))")
CONTACT = re.compile(r"[<(]?[^\s,;]+@[^\s,;]+|\(?\+?\d[\d ().-]{5,}\d\)?")
AND = r"&|\+|(?<! w)/|(?<!\S)(?:(?i:and)(?!\S)|(?i:with |w/)(?! ?[a-z]))"
# These may be within one name, as in “Ortega y Gasset” or “Ann Lee - Smith”.
DASH = r" [-–—] "
AND_PERHAPS = rf" [ye] |{DASH}"
DOUBLE_SURNAME = re.compile(r"[^\s/&+]+(?: (?!(?i:and|with) )[^\s/&+]+)+(?<! w)(?:/| [-–—ye] )[^\s/&+]+")
HONORIFIC = re.compile(r"(?i)(?:mrs?|ms|miss|dra?|rev|sra)\.?")
# After a first name, these are more often the rest of it than a surname.
SECOND_NAMES = re.compile(
    r"jo|anne?|beth|lou|sue|jean|ellen|kay|marie|jane|lynn|mae|luis|jos[eé]|carlos|mar[ií]a|carmen|\w\.?|\W.*|\d+"
)


def begins_with_a_first_name(name: str) -> bool:
    return bool(other_forms("".join(words_of(name)[:1]))) and not PARTICLE.match(name)


def without_remarks(line: str, *, asides: bool = True, members: Container[str] = ()) -> str:
    """Without a bullet, an address, a word on paying, a nameless guest, or `asides` in small letters.

    What belongs to the name of one of the `members`, who are given by key, stays.
    """
    if name_key(line) in members:
        return tidy(line)
    line = tidy(CONTACT.sub("", NUMBER.sub("", BULLET.sub("", line)))).rstrip(" ,;-–—")
    while (found := REMARK.search(line)) and found.start():
        if any(name_key(each) in members for each in (line, re.split(AND, line)[-1])):
            break
        is_an_aside = asides and found["dash"] and found["remark"].islower() and not line.islower()
        if not (
            found["paid"]
            or (found["unnamed"] and line[0].isalpha())
            or is_an_aside
            or STATUS.fullmatch((found["remark"] or "").strip())
        ):
            break
        line = line[: found.start()].rstrip(" ,;-–—")
    return line


def _between_commas(line: str) -> list[str]:
    parts: list[str] = []
    for part in filter(None, map(tidy, re.split(r"[,;]", line))):
        if parts and (SUFFIX.fullmatch(part) or HONORIFIC.fullmatch(part)):
            parts[-1] += f", {part}"
        elif not (parts and STATUS.fullmatch(part)):
            parts.append(part)
    return parts


def has_surnames_first(lines: Iterable[str]) -> bool:
    """A list that has “Lee, Ann” means one person by “Diaz Ruiz, Mary Ann” too."""
    return any(len(parts := _between_commas(line)) == 2 and " " not in parts[0] for line in lines)


def _listed(text: str, surname_first: bool) -> list[str]:
    """One name, or several with commas between. “Lee, Ann” and “Van Dyke, Mary Ann” are one."""
    parts = _between_commas(text)
    are_whole = all(" " in part for part in parts) and not (surname_first or PARTICLE.match(text.strip()))
    return parts if len(parts) > 2 or (len(parts) == 2 and are_whole) else [", ".join(parts)] * bool(parts)


def _split(text: str, joiner: str) -> list[str]:
    """Not where that would leave something that is no name, as in “=1+1”."""
    parts = [name for part in re.split(joiner, text) if (name := without_remarks(part, asides=False))]
    return (
        parts
        if all(re.fullmatch(r"[\w'’][^<>=]*", part) for part in parts) and not _is_a_count(parts)
        else [text]
    )


def _is_a_count(parts: list[str]) -> bool:
    return any(map(str.isdecimal, parts)) and not all(map(str.isdecimal, parts))


def _runs(parts: list[str], surname_first: bool) -> list[list[str]]:
    """“Ann, Bo and Cy” are three, because Ann is a first name. “Miller, Bob and Carol” are two."""
    first = name_key(parts[0].partition(",")[0]) if len(parts) > 1 and "," not in parts[-1] else ""
    if other_forms(first) and not surname_first:
        return [_between_commas(part) for part in parts]
    return [_listed(part, surname_first) for part in parts]


def with_shared_surname(names: list[str]) -> list[str]:
    """“Tom & Sue Hill” are both Hills, and so are “Hill, Tom & Sue”."""
    if len(names) != 2:
        return names
    one, other = names
    if ", " in one and " " not in other:
        return [one, f"{one.partition(', ')[0]}, {other}"]
    surname = other.split()[1:]
    while surname and SECOND_NAMES.fullmatch(name_key(surname[0])):
        del surname[0]
    surname = [word.rstrip(",") for word in surname if word[0].isalpha() and not SUFFIX.fullmatch(word)]
    is_a_first_name = (
        " " not in one and re.search(r"[^\W\d]{2}", one) and not re.search(r",(?! [JS]r)", other)
    )
    return [" ".join([one, *surname]), other] if is_a_first_name else names


def people_on(
    line: str,
    *,
    surname_first: bool = False,
    members: Container[str] = (),
    in_a_file: bool = False,
    commas: bool = True,
) -> list[list[str]]:
    """In a list of players. Each item is one player, or those who are written together, as a couple is.

    `in_a_file`, an aside belongs to the name. Without `commas`, those part nobody.
    """
    bare = partial(without_remarks, asides=not in_a_file, members=members)
    if not (line := bare(line)):
        return []
    if name_key(line) in members or DOUBLE_SURNAME.fullmatch(line):
        return [[line]]
    if len(parts := _split(line, AND)) < 2:
        parts = _split(line, AND_PERHAPS)
        needs_first_names = in_a_file or re.search(DASH, line)
        are_people = all(
            name_key(part) in members
            or (" " in part and part.istitle() and (begins_with_a_first_name(part) or not needs_first_names))
            for part in parts
        )
        is_a_couple = " y " in line and len(parts) == 2 and " " not in parts[0]
        parts = parts if are_people or is_a_couple else [line]
    parts = [bare(part) or part for part in parts]
    runs = _runs(parts, surname_first) if commas else [[", ".join(_between_commas(part))] for part in parts]
    if all(len(run) == 1 for run in runs):
        return [with_shared_surname([run[0] for run in runs])] if runs else []
    return [[name] for run in runs for name in run]


def sides_members(text: str) -> list[str]:
    """The names in “Ann & Bo”, however the “and” is written, and each as it stands."""
    text = without_remarks(text, asides=False) or text
    if len(parts := _split(text, AND)) > 1:
        return [name for run in _runs(parts, surname_first=False) for name in run]
    return parts if len(parts := _split(text, AND_PERHAPS)) > 1 else _between_commas(text) or [text]


def members_named(text: str) -> list[str]:
    """Of a pair, each with their surname."""
    return with_shared_surname(sides_members(text))


def title_and_members(text: str) -> tuple[str, str]:
    """Of “The Aces: Ann & Bo”, “The Aces (Ann & Bo)” or “The Aces - Ann & Bo”. The title may be empty."""
    if ":" in text:
        title, _colon, members = text.rpartition(":")
        return title.strip(), members.strip()
    found = re.fullmatch(r"([^()]+?) ?\(([^()]+)\)", text)
    if not (found or begins_with_a_first_name(text)):
        found = re.fullmatch(rf"([^&+/]+){DASH}(.+)", text)
    return (found[1], found[2]) if found and re.search(f"{AND}| y ", found[2]) else ("", text)


def pair_or_single(text: str, members: Container[str] = ()) -> list[str]:
    """Where one may have come alone, “Park, Zoe” is one player."""
    if name_key(text := without_remarks(text, members=members) or text) in members:
        return [text]
    alone = people_on(text)
    return alone[0] if "," in text and [len(each) for each in alone] == [1] else members_named(text)
