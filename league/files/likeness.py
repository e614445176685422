"""Names that are probably one person's, in time that grows in step with their number."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from django.utils.translation import gettext as _

from league.names import alphabetical, tidy

SHORTEST = 4


def _forms(name: str) -> set[tuple[str, str]]:
    """Two names share one if they differ only in accents, signs, word order or one slip of the keyboard."""
    plain = alphabetical(name)
    digits, words = "".join(re.findall(r"\d", plain)), re.findall(r"[^\W\d_]+", plain)
    letters = "".join(words)
    if not letters:
        return set()
    forms = {letters, "".join(sorted(words))}
    # An initial is often all that tells two people apart.
    if len(letters) >= SHORTEST and min(map(len, words)) > 1:
        forms |= {letters[:at] + letters[at + 1 :] for at in range(1, len(letters))}
    return {(digits, form) for form in forms}


def near_matches(
    new: Sequence[str], members: Iterable[str], may_be_one: Callable[[str, str], bool]
) -> dict[str, str]:
    """For each of the `new` names that has one: a `known` name, or an earlier new one, that is close."""
    index, found = defaultdict[tuple[str, str], list[str]](list), {}
    for name in members:
        for form in _forms(name):
            index[form].append(name)
    for name in new:
        forms = sorted(_forms(name), key=lambda form: (-len(form[1]), form))
        close = next(
            (other for form in forms for other in index.get(form, ())[:5] if may_be_one(name, other)), None
        )
        if close:
            found[name] = close
        else:
            for form in forms:
                index[form].append(name)
    return found


def shared_surnames(sides: Iterable[tuple[int, Sequence[str]]]) -> list[str]:
    """“Tom & Sue Miller” and “Tom & Sue Clark” may hold two Toms. Each side comes with its row."""
    surnames, first_row, others = defaultdict[str, set[str]](set), dict[str, int](), set[str]()
    for row, typed in sides:
        names = list(map(tidy, typed))
        if len(names) == 2 and " " not in names[0] and " " in names[1]:
            surnames[names[0]].add(names[1].split()[-1])
            first_row.setdefault(names[0], row)
            names = names[1:]
        others.update(names)
    words = _(
        "Row {row}: every “{name}” is taken as one person. If couples share a surname, write it for both."
    )
    return [
        words.format(row=first_row[name], name=name)
        for name, found in surnames.items()
        if len(found) > 1 and name not in others
    ]
