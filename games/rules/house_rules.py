"""The values that a club may change: what each means, where it applies and how it is typed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from games.refusal import Refusal
from games.rules.variants import Variant
from games.words import _, gettext_noop

Value = int | bool | str | None

DEFEND_ALONE = {
    "never": gettext_noop("Never"),
    "against_loner": gettext_noop("Against a loner"),
    "always": gettext_noop("Always"),
}
AS_A_EUCHRE = gettext_noop("as a euchre")
YES_OR_NO = {
    "yes": True,
    "y": True,
    "si": True,
    "sí": True,
    "x": True,
    "verdadero": True,
    "falso": False,
    "true": True,
    "1": True,
    "no": False,
    "n": False,
    "false": False,
    "0": False,
}


def every_game(variant: Variant) -> bool:
    return True


def by_outcome(variant: Variant) -> bool:
    return variant.family == "by-outcome"


def with_partners(variant: Variant) -> bool:
    """And the rule book's loners, which Bid Euchre doesn't have."""
    return variant.has_upcard


def by_bid(variant: Variant) -> bool:
    return variant.has_bids


def not_by_bid(variant: Variant) -> bool:
    return not variant.has_bids


@dataclass(frozen=True)
class HouseRule:
    """`choices` has each one's label, and `sentences` what the Rules page says of a value.

    `follows` names what stands in for an optional value that is left out. A rule that `is_rare` is stored
    only where it is set.
    """

    key: str
    english_label: str
    kind: Literal["number", "switch", "choice", "text"] = "number"
    applies: Callable[[Variant], bool] = every_game
    optional: bool = False
    least: int = 1
    most: int = 99
    choices: Mapping[str, str] = field(default_factory=dict, hash=False)
    sentences: Mapping[Value, str] = field(default_factory=dict, hash=False)
    follows: str = ""
    is_rare: bool = False

    @property
    def label(self) -> str:
        return _(self.english_label)

    def read(self, typed: Value) -> Value:
        """Take this rule's value as typed or as stored, or refuse it."""
        text = str(typed).strip().lower()
        if self.kind == "switch":
            if text in YES_OR_NO:
                return YES_OR_NO[text]
            template = gettext_noop("{key} can't be “{typed}”. Use yes or no.")
        elif self.kind == "text":
            written = "\n".join(filter(None, (" ".join(line.split()) for line in str(typed).splitlines())))
            if len(written) <= self.most and written.replace("\n", "").isprintable():
                return written
            template = gettext_noop("Write the rules as plain text, in up to {most} letters.")
        elif self.kind == "choice":
            if text in self.choices:
                return text
            template = gettext_noop("{key} can't be “{typed}”. Use {others} or {last}.")
        else:
            if self.optional and text == "none":
                return None
            if text.isdecimal() and len(text) < 10 and self.least <= int(text) <= self.most:
                return int(text)
            template = (
                gettext_noop("{key} can't be “{typed}”. Use a whole number from {least} to {most}, or none.")
                if self.optional
                else gettext_noop("{key} can't be “{typed}”. Use a whole number from {least} to {most}.")
            )
        raise Refusal(
            "rule_value",
            template,
            field=self.key,
            key=self.key,
            typed=typed,
            least=self.least,
            most=self.most,
            others=", ".join(list(self.choices)[:-1]),
            last="".join(list(self.choices)[-1:]),
        )


HOUSE_RULES = {
    rule.key: rule
    for rule in (
        HouseRule("target", gettext_noop("Points that end the game"), optional=True, most=999),
        HouseRule("deals", gettext_noop("Deals that end the game"), optional=True),
        HouseRule("made", gettext_noop("Making it (3 or 4 tricks)"), applies=by_outcome),
        HouseRule("march", gettext_noop("All five tricks"), applies=by_outcome),
        HouseRule("lone_made", gettext_noop("Alone, 3 or 4 tricks"), applies=with_partners),
        HouseRule("lone_march", gettext_noop("Alone, all five tricks"), applies=with_partners),
        HouseRule("euchre", gettext_noop("A euchre"), applies=by_outcome),
        HouseRule("least_bid", gettext_noop("The lowest bid"), applies=by_bid, most=12),
        HouseRule("call_2", gettext_noop("A call for two cards scores"), applies=by_bid, optional=True),
        HouseRule("call_1", gettext_noop("A call for one card scores"), applies=by_bid, optional=True),
        HouseRule("moon", gettext_noop("The moon scores"), applies=by_bid, optional=True),
        HouseRule(
            "lone_bonus",
            gettext_noop("Extra for the loner, but not their partner"),
            applies=with_partners,
            least=0,
            is_rare=True,
        ),
        HouseRule(
            "lone_euchre",
            gettext_noop("Euchring a loner"),
            applies=with_partners,
            optional=True,
            follows=AS_A_EUCHRE,
        ),
        HouseRule(
            "defend_alone",
            gettext_noop("Defending alone"),
            "choice",
            with_partners,
            choices=DEFEND_ALONE,
            sentences={
                "never": gettext_noop("Nobody may defend alone."),
                "against_loner": gettext_noop("You may defend alone against a loner."),
                "always": gettext_noop("You may defend alone against any call."),
            },
        ),
        HouseRule("lone_defence", gettext_noop("A euchre by a lone defender"), applies=with_partners),
        HouseRule(
            "renege",
            gettext_noop("A renege"),
            applies=lambda variant: not variant.counts_tricks,
            optional=True,
            least=0,
            follows=AS_A_EUCHRE,
        ),
        HouseRule(
            "lone_renege",
            gettext_noop("A renege against a loner"),
            applies=with_partners,
            optional=True,
            least=0,
            follows=gettext_noop("as a loner's five"),
        ),
        HouseRule(
            "stick_the_dealer",
            gettext_noop("Stick the dealer"),
            "switch",
            choices={
                "yes": gettext_noop("Yes"),
                "no": gettext_noop("No"),
            },
            sentences={
                True: gettext_noop(
                    "The dealer is stuck: if everyone else passes, the dealer must name trump."
                ),
                False: gettext_noop("If everyone passes, nobody scores and the deal moves on."),
            },
        ),
        HouseRule(
            "canadian_loner",
            gettext_noop("The dealer's partner who orders up goes alone"),
            "switch",
            with_partners,
            sentences={True: gettext_noop("The dealer's partner who orders it up must go alone.")},
        ),
        HouseRule("pass_counts_as_deal", gettext_noop("A passed hand uses up a deal"), "switch"),
        HouseRule(
            "cap_at_target", gettext_noop("Points past the target don't count in the standings"), "switch"
        ),
        HouseRule(
            "joker",
            gettext_noop("The pack has a joker"),
            "switch",
            not_by_bid,
            sentences={
                True: gettext_noop("The joker, or Benny, is the highest trump, and follows as a trump.")
            },
            is_rare=True,
        ),
        HouseRule(
            "lowest_card",
            gettext_noop("The lowest card: 7, 8 or 9"),
            applies=not_by_bid,
            optional=True,
            least=7,
            most=9,
            is_rare=True,
        ),
        HouseRule(
            "checked",
            gettext_noop("Which scores does Upcard take?"),
            "switch",
            choices={
                "": gettext_noop("Only those that the game above can give"),
                "no": gettext_noop("Any scores"),
            },
            is_rare=True,
        ),
        HouseRule(
            "rules_text",
            gettext_noop("Your rules, for the Rules page and the table signs"),
            "text",
            most=1000,
            is_rare=True,
        ),
    )
}
