"""The names that wait for the organizer to say who they are."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from league.models import Event, HeldName
from league.reports.who.choices import Choice, Whom
from league.reports.who.crowds import newcomers_resolver
from league.reports.who.rooms import Room


@dataclass(frozen=True)
class Question:
    held: HeldName
    whom: Whom


def held_names(event: Event) -> list[HeldName]:
    """One about a record that has gone since needs no answer."""
    rows = event.held_names.filter(set_aside=False).select_related("player")
    return [
        each
        for each in rows
        if not (each.player and (each.player.stray or each.player.merged or each.player.erased))
    ]


def questions(event: Event, held: list[HeldName]) -> list[Question]:
    """Each is worked out afresh, for people have come since it was asked."""
    stage = event.stages.current()
    door, cards = Room(stage), Room(stage, for_cards=True)
    return [
        Question(each, _others_like(each) if each.player else (cards if each.card else door).who(each.name))
        for each in held
    ]


def _others_like(held: HeldName) -> Whom:
    name = str(held.player)
    answer = newcomers_resolver(held.event.stages.current()).written(name, but=[name])
    return Whom(name, [Choice(other, (other,)) for other in answer.offered])


def unanswered(event: Event) -> list[str]:
    """What to know before finishing."""
    return [_loose_end(each) for each in held_names(event)]


def _loose_end(held: HeldName) -> str:
    if card := held.written:
        words = _("The card of “{name}”, with {total}, won't count until you say whose it is.")
        return words.format(name=held.name, total=card.total)
    if held.player:
        return _("“{name}” counts as someone new, but may be a member.").format(name=held.player.name)
    return _("“{name}” isn't checked in until you say who that is.").format(name=held.name)
