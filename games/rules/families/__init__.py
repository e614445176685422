"""How a variant is bid and scored: one object for each family of games."""

from games.rules.families.by_bid import ByBid
from games.rules.families.by_outcome import ByOutcome
from games.rules.families.by_trick import ByTrick
from games.rules.families.family import Asked, Family
from games.rules.families.unchecked import Unchecked

__all__ = ["FAMILIES", "Asked", "Family", "Unchecked"]

FAMILIES: dict[str, Family] = {family.key: family for family in (ByOutcome(), ByTrick(), ByBid())}
