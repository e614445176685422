"""The words that explain a game's score, where the rules alone would refuse it."""

import re
from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.rules import Final

TIME, FORFEIT, WITHDRAWN, ACCEPTED, LEFTOVER = "time", "forfeit", "withdrawn", "accepted", "leftover"


def absent_by_score(scores: Sequence[int]) -> tuple[int, ...]:
    """The sides that forfeited: those behind, or all where none is."""
    return tuple(side for side, own in enumerate(scores, 1) if own < max(scores) or len(set(scores)) == 1)


def final_of(scores: Sequence[int], ending: str) -> Final:
    ending = ending.lower()
    winner, absent = (
        tuple("abc".index(letter) + 1 for letter in re.findall(rf"\b{word} ([abc])\b", ending))
        for word in ("winner", "absent")
    )
    return Final(
        tuple(scores),
        by_time=TIME in ending,
        winner=winner[0] if winner else None,
        absent=(absent or absent_by_score(scores)) if FORFEIT in ending else (),
        withdrawn=FORFEIT in ending and WITHDRAWN in ending,
        reason=_("as in the imported file") if ACCEPTED in ending else "",
    )
