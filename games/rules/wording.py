"""Rules and hands in plain words."""

import re
from collections.abc import Callable, Sequence

from games.cards import trump_label
from games.rules.families import family_of
from games.rules.hand import Hand, Outcome
from games.rules.house_rules import HOUSE_RULES
from games.rules.ruleset import Rules
from games.rules.variants import Variant
from games.words import _, ngettext

COUNTS: dict[str, Callable[[int], str]] = {
    "player": lambda number: ngettext("{number} player", "{number} players", number),
    "partnership": lambda number: ngettext("{number} partnership", "{number} partnerships", number),
    "team": lambda number: ngettext("{number} team", "{number} teams", number),
    "match": lambda number: ngettext("{number} match", "{number} matches", number),
    "table": lambda number: ngettext("{number} table", "{number} tables", number),
    "round": lambda number: ngettext("{number} round", "{number} rounds", number),
    "hand": lambda number: ngettext("{number} hand", "{number} hands", number),
    "game": lambda number: ngettext("{number} game", "{number} games", number),
    "point": lambda number: ngettext("{number} point", "{number} points", number),
    "match point": lambda number: ngettext("{number} match point", "{number} match points", number),
    "deal": lambda number: ngettext("{number} deal", "{number} deals", number),
    "trick": lambda number: ngettext("{number} trick", "{number} tricks", number),
    "win": lambda number: ngettext("{number} game won", "{number} games won", number),
    "loner": lambda number: ngettext("{number} loner", "{number} loners", number),
    "euchre": lambda number: ngettext("{number} euchre", "{number} euchres", number),
    "recorded call": lambda number: ngettext("{number} recorded call", "{number} recorded calls", number),
    "better chart": lambda number: ngettext("{number} better chart", "{number} better charts", number),
}


def counted(number: int, noun: str) -> str:
    """`noun` is a key of `COUNTS`."""
    return COUNTS[noun](number).format(number=number)


def listed(words: Sequence[object]) -> str:
    *first, last = map(str, words)
    if not first:
        return last
    # Spanish has another "and" before the sound of i: Ana e Isabel.
    if re.match("h?[ií](?![aeoáéó])", last, re.IGNORECASE):
        return _("{first} and {last_with_i}").format(first=", ".join(first), last_with_i=last)
    return _("{first} and {last}").format(first=", ".join(first), last=last)


def either(words: Sequence[object]) -> str:
    *first, last = map(str, words)
    return _("{first} or {last}").format(first=", ".join(first), last=last) if first else last


def headline(rules: Rules) -> str:
    """The line that every scoring page carries, so that the value of a euchre surprises nobody."""
    name = (
        _("{variant} with the Benny").format(variant=rules.variant.name)
        if rules.joker
        else rules.variant.name
    )
    deals = counted(rules.deals or 0, "deal")
    if rules.target:
        words = _("to {target} or {deals}") if rules.deals else _("to {target}")
        parts = [name, words.format(target=rules.target, deals=deals)]
    else:
        parts = [name, deals if rules.deals else _("the club's own rules")]
    if euchre := family_of(rules).euchre_points(rules):
        parts.append(_("{euchre} for a euchre").format(euchre=euchre))
    if rules.lone_bonus:
        parts.append(_("{points} extra for a loner").format(points=rules.lone_bonus))
    return " · ".join(parts)


def point_values(rules: Rules) -> list[tuple[str, str]]:
    """What can happen in a hand, and who scores what for it."""
    return family_of(rules).point_values(rules)


def how_it_ends(rules: Rules) -> list[str]:
    sentences = [] if rules.checked else [_("A game ends when its table says so. The highest score wins.")]
    if rules.target and rules.deals:
        words = _("A game ends at {target} points or after {deals} deals, whichever comes first.")
        sentences.append(words.format(target=rules.target, deals=rules.deals))
    elif rules.target:
        words = _("A game ends after the hand in which a side reaches {points}.")
        sentences.append(words.format(points=counted(rules.target, "point")))
    elif rules.deals:
        words = _("A game lasts {deals}, whatever the score.")
        sentences.append(words.format(deals=counted(rules.deals, "deal")))
    if rules.deals:
        sentences.append(
            _("Level scores after the last deal are a draw.")
            if rules.allows_draws
            else _("Level scores after the last deal play an extra hand.")
        )
        if not rules.stick_the_dealer:
            sentences.append(
                _("A hand that everyone passes uses up a deal.")
                if rules.pass_counts_as_deal
                else _("A hand that everyone passes does not use up a deal.")
            )
    if rules.target:
        sentences += family_of(rules).level_at_the_target(rules.variant)
    if rules.target and rules.cap_at_target:
        sentences.append(_("Points past {target} don't count in the standings.").format(target=rules.target))
    return sentences


def how_it_is_played(rules: Rules) -> list[str]:
    misdeal = [_("A misdeal is no hand: the same dealer deals again.")] * rules.checked
    return [*family_of(rules).dealing(rules), *own_ways(rules), *misdeal]


def own_ways(rules: Rules) -> list[str]:
    """What differs from one club to the next."""
    if not rules.checked:
        return rules.rules_text.splitlines() or [
            _("Upcard takes any scores. Ask the organizer for the rules.")
        ]
    sentences = []
    if rules.variant.seats == 2:
        sentences.append(
            _("Each player holds four cards, with four face up and four face down beneath those.")
        )
    if rules.variant.has_bids:
        sentences.append(_("The lowest bid is {least}.").format(least=rules.least_bid))
    chosen = sorted(rules.house_rules().items(), key=lambda each: HOUSE_RULES[each[0]].kind == "choice")
    for key, value in chosen:
        if key == "stick_the_dealer" and value and rules.variant.has_bids:
            sentences.append(_("The dealer is stuck: if everyone else passes, the dealer must bid."))
        elif words := HOUSE_RULES[key].sentences.get(value):
            sentences.append(_(words))
        if key == "joker" and value and rules.variant.has_upcard:
            sentences.append(
                _("If the Benny is turned up, the dealer names trump before looking at their cards.")
            )
    return sentences + rules.rules_text.splitlines()


def story(hand: Hand, variant: Variant, names: Sequence[str]) -> str:
    """One hand as the table would tell it, with nothing added. `names` are by seat."""
    if hand.passed:
        return _("Everyone passed")
    if hand.maker is None:
        return _("The last hand") if hand.last else _("Caller not recorded")
    words = _with_result(_call(hand, names[hand.maker - 1]), hand, variant, names)
    if hand.defender:
        return _("{story}; {name} defended alone").format(story=words, name=names[hand.defender - 1])
    return words


def _bid(hand: Hand, name: str) -> str:
    lone = {
        "call-2": _("{name} called for two cards"),
        "call-1": _("{name} called for one card"),
        "moon": _("{name} shot the moon"),
    }
    words = lone.get(str(hand.bid), _("{name} bid {bid}")).format(name=name, bid=hand.bid)
    return f"{words} ({trump_label(hand.trump)})" if hand.written_trump else words


def _call(hand: Hand, name: str) -> str:
    if hand.bid:
        return _bid(hand, name)
    if not hand.trump:
        return (_("{name} went alone") if hand.alone else _("{name} called")).format(name=name)
    words = _("{name} went alone in {suit}") if hand.alone else _("{name} called {suit}")
    return words.format(name=name, suit=trump_label(hand.trump))


def _with_result(call: str, hand: Hand, variant: Variant, names: Sequence[str]) -> str:
    if hand.renege:
        return _("{call}; {name} reneged").format(call=call, name=names[hand.renege - 1])
    result, tricks = hand.result(variant), hand.makers_tricks
    if result is None:
        return call
    if result is Outcome.MARCH:
        return _("{call} and took all {number}").format(call=call, number=variant.tricks)
    made = result is Outcome.MADE
    if tricks is None:
        return (_("{call} and made it") if made else _("{call} and was euchred")).format(call=call)
    words = _("{call} and made it with {tricks}") if made else _("{call} and was euchred with {tricks}")
    return words.format(call=call, tricks=counted(tricks, "trick"))
