"""New rules for an event whose play has begun."""

from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.refusal import Refusal
from games.rules import HOUSE_RULES, Final, Rules, follow
from games.rules.scoring import dashed
from games.rules.wording import headline
from league.actions.log.changes import Change
from league.actions.steps.results import claim_result, store_result
from league.models import Event, Game
from league.reports.standings.ranking import standings


def change_rules(change: Change, event: Event, rules: Rules, *, rescore: bool) -> list[str]:
    """A game that has begun keeps its rules, unless it is to be scored again and fits the new ones.

    Gives what changed, in words.
    """
    games = [game for game in Game.of(event) if game.rules.variant == rules.variant]
    kept = [game for game in games if game.begun and not (rescore and _fits(game, rules))]
    change.set_all((game, {"own_rules": game.rules.to_json()}) for game in kept)
    for game in kept:
        claim_result(change, game)
    lines = [
        " ".join(
            [
                _("Games to come are played as: {rules}.").format(rules=headline(rules)),
                *_other_changes(event.rules, rules),
            ]
        )
    ]
    change.set(event, stored_rules=rules.to_json())
    for game in Game.of(event).filter(pk__in=[game.pk for game in set(games).difference(kept)]):
        old = game.scores
        change.set(game, own_rules=None)
        if game.begun:
            store_result(change, game)
        if game.scores != old:
            lines.append(
                _("{game}: {old} becomes {new}.").format(game=game, old=dashed(old), new=dashed(game.scores))
            )
    if kept:
        lines.insert(1, _old_rules_hold(len(kept), rescore=rescore))
    return lines


def _other_changes(old: Rules, new: Rules) -> list[str]:
    """Those that the headline doesn't show."""
    labels = [
        HOUSE_RULES[key].label
        for key, value in new.house_rules().items()
        if value != getattr(old, key) and key not in ("target", "deals", "euchre")
    ]
    return [_("Changed: {house_rules}.").format(house_rules="; ".join(labels))] if labels else []


def _old_rules_hold(games: int, *, rescore: bool) -> str:
    if rescore:
        words = ngettext(
            "The old rules still hold for {number} game already begun, "
            "for under the new ones they would end at another hand or score.",
            "The old rules still hold for {number} games already begun, "
            "for under the new ones they would end at another hand or score.",
            games,
        )
    else:
        words = ngettext(
            "The old rules still hold for {number} game already begun.",
            "The old rules still hold for {number} games already begun.",
            games,
        )
    return words.format(number=games)


def places(event: Event) -> dict[str, int]:
    return {row.name: row.rank for row in standings(event).rows}


def show_what_changes(change: Change, event: Event, before: dict[str, int], lines: list[str]) -> None:
    moves = [
        _("{name} goes from place {old} to {new}.").format(name=name, old=before[name], new=rank)
        for name, rank in places(event).items()
        if before.get(name, rank) != rank
    ]
    if lines or moves:
        change.by.must_confirm(
            _("Make this change?"), [*lines, *(moves or [_("Nobody's place changes.")])], _("Make the change")
        )


def _fits(game: Game, rules: Rules) -> bool:
    rules = replace(rules, allows_draws=game.rules.allows_draws)
    try:
        if stored := game.final_score():
            return Final.from_json(stored.record).settled(rules).finished
        state = follow((row.hand for row in game.live_hands()), rules)
    except Refusal:
        return False
    return not state.undecided and (
        state.finished or not game.finished or (game.time_called and rules.allows_draws)
    )
