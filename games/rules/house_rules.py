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
    return variant.has_partners


@dataclass(frozen=True)
class HouseRule:
    """`choices` has each one's label, and `sentences` what the Rules page says of a value.

    `follows` names what stands in for an optional value that is left out.
    """

    key: str
    english_label: str
    kind: Literal["number", "switch", "choice"] = "number"
    applies: Callable[[Variant], bool] = every_game
    optional: bool = False
    least: int = 1
    most: int = 99
    choices: Mapping[str, str] = field(default_factory=dict, hash=False)
    sentences: Mapping[Value, str] = field(default_factory=dict, hash=False)
    follows: str = ""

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
            applies=by_outcome,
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
                "": gettext_noop("Usual: only in two- and three-hand"),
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
    )
}
