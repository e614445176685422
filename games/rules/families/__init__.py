"""How a variant is bid and scored: one object for each family of games."""

from games.rules.families.by_outcome import ByOutcome
from games.rules.families.by_trick import ByTrick
from games.rules.families.family import Asked, Family

__all__ = ["FAMILIES", "Asked", "Family"]

FAMILIES: dict[str, Family] = {family.key: family for family in (ByOutcome(), ByTrick())}
