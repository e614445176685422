"""How a variant is bid and scored: one object for each family of games."""

from games.rules.families.by_bid import ByBid
from games.rules.families.by_outcome import ByOutcome
from games.rules.families.by_trick import ByTrick
from games.rules.families.family import Asked, Family
from games.rules.families.unchecked import Unchecked
from games.rules.ruleset import Rules

FAMILIES: dict[str, Family] = {family.key: family for family in (ByOutcome(), ByTrick(), ByBid())}


def family_of(rules: Rules) -> Family:
    known = FAMILIES[rules.variant.family]
    return known if rules.checked else Unchecked(known)
