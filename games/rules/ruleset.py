"""A rule set is a variant with its house rules. The presets are the usual ones."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from games.cards import JOKER, Card, Rank, deck
from games.refusal import Refusal
from games.rules.hand import MOST_POINTS
from games.rules.house_rules import HOUSE_RULES, Value
from games.rules.variants import VARIANTS, Variant


@dataclass(frozen=True)
class Rules:
    """`lone_euchre`, `renege` and `lone_renege` are None while they follow another value.

    `allows_draws` is no house rule: a knockout turns it off, and a level game then plays an extra hand.
    """

    variant: Variant
    target: int | None = 10
    deals: int | None = None
    pass_counts_as_deal: bool = False
    made: int = 1
    march: int = 2
    lone_made: int = 1
    lone_march: int = 4
    euchre: int = 4
    lone_euchre: int | None = None
    defend_alone: str = "never"
    lone_defence: int = 4
    stick_the_dealer: bool = False
    canadian_loner: bool = False
    renege: int | None = None
    lone_renege: int | None = None
    cap_at_target: bool = False
    allows_draws: bool = True
    lone_bonus: int = 0
    joker: bool = False
    lowest_card: int | None = None
    least_bid: int = 1
    call_2: int | None = None
    call_1: int | None = None
    moon: int | None = None
    checked: bool = True
    rules_text: str = ""

    def __post_init__(self) -> None:
        variant = self.variant
        if not self.checked:
            # Such a game ends when its table says so.
            object.__setattr__(self, "target", None)
            object.__setattr__(self, "deals", None)
        elif self.target is None and self.deals is None:
            raise Refusal("endless", "A game must end. Set a target or a number of deals.", field="target")
        if self.least_bid > variant.tricks:
            raise Refusal(
                "least_bid",
                "A hand has {most} tricks, so the lowest bid can't be more.",
                field="least_bid",
                most=variant.tricks,
            )
        if self.lowest_card and len(self.deck) < (
            needed := variant.seats * variant.tricks + variant.has_upcard
        ):
            raise Refusal(
                "short_pack",
                "{variant} needs {needed} cards, and that pack has {count}. Choose a lower card.",
                field="lowest_card",
                variant=variant.name,
                needed=needed,
                count=len(self.deck),
            )

    @property
    def lowest_rank(self) -> Rank:
        return Rank(self.lowest_card or self.variant.lowest_rank)

    @property
    def deck(self) -> list[Card]:
        return deck(self.lowest_rank) * self.variant.packs + [JOKER] * self.joker

    @property
    def goes_below_zero(self) -> bool:
        return self.variant.has_bids or not self.checked

    @property
    def least_points(self) -> int:
        """The lowest score that can be typed."""
        return -MOST_POINTS if self.goes_below_zero else 0

    @property
    def lone_euchre_points(self) -> int:
        return self.euchre if self.lone_euchre is None else self.lone_euchre

    @property
    def renege_points(self) -> int:
        return self.euchre if self.renege is None else self.renege

    @property
    def lone_renege_points(self) -> int:
        return self.lone_march if self.lone_renege is None else self.lone_renege

    def with_house_rules(self, typed: Mapping[str, Value]) -> Rules:
        """These rules with some values changed, such as `{"deals": "12", "target": "none"}`."""
        current = self.house_rules()
        values: dict[str, Any] = {}
        for key, value in typed.items():
            if key not in current:
                raise Refusal(
                    "rule_key",
                    "{variant} has no house rule “{key}”. It has: {known}.",
                    variant=self.variant.name,
                    key=key,
                    known=", ".join(current),
                )
            values[key] = HOUSE_RULES[key].read(value)
        return replace(self, **values)

    def house_rules(self) -> dict[str, Value]:
        return {key: getattr(self, key) for key, rule in HOUSE_RULES.items() if rule.applies(self.variant)}

    def counted(self, points: int) -> int:
        """A game's points as the standings count them."""
        return min(points, self.target) if self.cap_at_target and self.target else points

    def to_json(self) -> dict[str, Value]:
        stored = {
            key: value
            for key, value in self.house_rules().items()
            if not (HOUSE_RULES[key].is_rare and value == getattr(Rules, key))
        }
        return {"variant": self.variant.key, **stored}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Rules:
        values = dict(stored)
        return cls(VARIANTS[values.pop("variant")], **values)


def _bid_euchre(key: str, least_bid: int, call_2: int | None, call_1: int | None, moon: int) -> Rules:
    bids: dict[str, Any] = {"least_bid": least_bid, "call_2": call_2, "call_1": call_1, "moon": moon}
    return Rules(VARIANTS[key], target=None, deals=8, stick_the_dealer=True, **bids)


PRESETS = {
    "four": Rules(VARIANTS["four"]),
    "four-american": Rules(VARIANTS["four"], euchre=2),
    "six": Rules(VARIANTS["six"]),
    "six-15": Rules(VARIANTS["six"], target=15),
    "three": Rules(VARIANTS["three"], target=5, march=3, euchre=2, stick_the_dealer=True),
    "two": Rules(VARIANTS["two"], target=31, stick_the_dealer=True),
    "three-tricks": Rules(VARIANTS["three-tricks"], target=31, stick_the_dealer=True),
    "four-british": Rules(VARIANTS["four"], target=21, euchre=2, defend_alone="always", joker=True),
    "bid-6": _bid_euchre("bid-6", least_bid=3, call_2=None, call_1=None, moon=12),
    "bid-8": _bid_euchre("bid-8", least_bid=1, call_2=12, call_1=18, moon=24),
    "bid-12": _bid_euchre("bid-12", least_bid=6, call_2=18, call_1=None, moon=24),
}


def preset(key: str, /, **house_rules: Value) -> Rules:
    if key not in PRESETS:
        raise Refusal(
            "preset",
            "There are no rules called “{key}”. Use one of: {known}.",
            key=key,
            known=", ".join(PRESETS),
        )
    return PRESETS[key].with_house_rules(house_rules)
