"""Headings that say more than their night, such as “Nov 5 Legion”, “Week 1 Pts” and “Week 1 Game 2”."""

import re
from collections import defaultdict
from collections.abc import Sequence

from league.files.date_texts import LONGEST_DATE
from league.files.kinds import TOTALS
from league.files.score_columns import holds_no_scores

GAME = re.compile(r"(?i)(?:game|gm|round|rnd|rd|partida|ronda|juego|[grp])[ .#]*\d\d?")
SUM = re.compile(r"(?i)total|\bsuma?\b|\bytd\b|acumulado")


def _is_a_night(text: str) -> bool:
    return bool(re.fullmatch(r"day|week\d+", TOTALS.column_for(text)))


def night_and_rest(heading: str) -> tuple[str, str]:
    """The rest is a game, or words. It is empty for a heading that begins with no night, or has no more."""
    if len(heading) <= LONGEST_DATE and re.search(r"\d", heading) and not _is_a_night(heading):
        for cut in reversed(list(re.finditer(r"[ ,:–—-]* ", heading))):
            night, rest = heading[: cut.start()], heading[cut.end() :]
            if (GAME.fullmatch(rest) or not re.search(r"\d", rest)) and _is_a_night(night):
                return night, rest
    return heading, ""


def nights_with_more(headings: Sequence[str]) -> dict[int, str]:
    """The meanings of those that hold a night's points, by index. Each game of a night is a `day`."""
    rests = defaultdict[str, dict[int, str]](dict)
    for at, (night, rest) in enumerate(map(night_and_rest, headings)):
        if rest and night not in headings and not (holds_no_scores(rest) or SUM.search(rest)):
            rests[night][at] = rest
    found = dict[int, str]()
    for night, own in rests.items():
        games = [at for at, rest in own.items() if GAME.fullmatch(rest)]
        points = [at for at, rest in own.items() if len(own) == 1 or TOTALS.column_for(rest) == "total"]
        found |= dict.fromkeys(games, "day") or dict.fromkeys(points, TOTALS.column_for(night))
    return found
