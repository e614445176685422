"""What a sheet says in place of a score."""

import re

from league.files.nights import BYES
from league.names import name_key

NO_SCORE = re.compile(r"[-–—x]*|n/?a|abs(?:ent)?|ausente|out")


def is_an_absence(cell: str) -> bool:
    return bool(NO_SCORE.fullmatch(text := name_key(cell))) or text in BYES
