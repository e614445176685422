"""Kinds of night that an event can start from. A recipe is only values for settings that exist anyway."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from games.formats import Options
from games.rules import PRESETS, Rules, preset
from games.words import gettext_noop

TO_TEN = PRESETS["four-american"]
EIGHT_HANDS = preset("four-american", deals=8, target="none")


@dataclass(frozen=True)
class Recipe:
    """Its words are in English until shown. `hall` has settings of the room.

    A club's own value for a euchre replaces the recipe's, unless the recipe `sets_the_euchre`.
    """

    key: str
    name: str
    sentence: str
    event_name: str
    rules: Rules
    format_key: str
    rounds: int | None = None
    options: Options = field(default_factory=Options)
    hall: Mapping[str, bool] = field(default_factory=dict)
    sets_the_euchre: bool = False


RECIPES = {
    recipe.key: recipe
    for recipe in (
        Recipe(
            "party",
            gettext_noop("Church party"),
            gettext_noop("Winners move up and change partners. Eight hands a game, and loners are counted."),
            gettext_noop("Euchre party"),
            EIGHT_HANDS,
            "progressive",
            rounds=10,
            hall={"counts_loners": True},
        ),
        Recipe(
            "afternoon",
            gettext_noop("Seniors' afternoon"),
            gettext_noop("People seat themselves and keep their own card. You just add up the cards."),
            gettext_noop("Afternoon Euchre"),
            EIGHT_HANDS,
            "cards",
            rounds=8,
        ),
        Recipe(
            "mixer",
            gettext_noop("Changing partners"),
            gettext_noop("Upcard seats everyone with a new partner each round. Games go to 10."),
            gettext_noop("Club night"),
            TO_TEN,
            "mixer",
        ),
        Recipe(
            "pairs",
            gettext_noop("Pairs tournament"),
            gettext_noop("Bring a partner. Everyone plays everyone, or you can make it a knockout."),
            gettext_noop("Pairs tournament"),
            TO_TEN,
            "round-robin",
        ),
        Recipe(
            "bar",
            gettext_noop("Bar league"),
            gettext_noop("A weekly night for pairs who drop in. One pair stays, and the other moves on."),
            gettext_noop("Week 1"),
            TO_TEN,
            "stay-and-move",
            rounds=5,
        ),
        Recipe(
            "pub",
            gettext_noop("Pub league"),
            gettext_noop("Teams meet over a season, at home and away. Games go to 21, with the Benny."),
            gettext_noop("League"),
            PRESETS["four-british"],
            "team-league",
            options=Options(cycles=2),
            sets_the_euchre=True,
        ),
        Recipe(
            "fixtures",
            gettext_noop("League with fixtures"),
            gettext_noop("Pairs or single players meet on set dates over a season."),
            gettext_noop("League"),
            TO_TEN,
            "league",
            options=Options(cycles=2),
        ),
        Recipe(
            "bid",
            gettext_noop("Bid Euchre"),
            gettext_noop("32 cards, eight tricks and no-trump. Pairs stay together, and winners move up."),
            gettext_noop("Bid Euchre"),
            PRESETS["bid-8"],
            "ladder",
            rounds=7,
        ),
        Recipe(
            "book",
            gettext_noop("The rule book's game"),
            gettext_noop("Four-hand to 10, where a euchre scores 4. New partners each round."),
            gettext_noop("Club night"),
            PRESETS["four"],
            "mixer",
            sets_the_euchre=True,
        ),
    )
}
