"""What a sheet says in place of an opponent."""

import re
from functools import lru_cache

from league.names import alphabetical

A_BYE = re.compile(
    r"(?:(?:has|on) (?:a )?)?(?:byes?|descanso)(?: (?:week|night|round|team))?(?: ?\d+| [a-z])?"
    r"|(?:free|off|rest)(?: (?:week|night|day|date))?|(?:week|night|day) off|open (?:week|date)"
    r"|no (?:game|match|fixture|play|opponent)(?:e?s)?|not playing|sits? out|sitting out|none|n a"
    r"|descansan?|(?:(?:jornada|semana|fecha) )?(?:libre|de descanso)|exent[oa]"
    r"|sin (?:partid[oa]|juego|rival)|no juegan?|no hay (?:partid[oa]|juego)"
)
DASHES = re.compile(r"[-–—−_ ]+")


@lru_cache(5000)
def is_a_bye(cell: str) -> bool:
    """The whole cell must say so, whatever its case and brackets: “Free Press” is a team."""
    words = re.sub(r"[\W_]+", " ", alphabetical(cell)).strip()
    return bool(DASHES.fullmatch(cell) or A_BYE.fullmatch(words))
