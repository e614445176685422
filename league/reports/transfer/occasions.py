"""The event and the round at which a backup was made."""

from typing import TypedDict

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.models import Club, Game, LogEntry, Round, ScoreCard, Verb


class Occasion(TypedDict, total=False):
    """Empty where the club had no event."""

    event: str
    date: str
    finished: bool
    round: int
    round_is_over: bool
    cards: int


def occasion_of(club: Club) -> Occasion:
    """The event that changed last. A league's rounds are all open, so there it goes by the last game."""
    steps = LogEntry.objects.filter(event__club=club).exclude(
        verb__in=(*LogEntry.PLANNING, Verb.REPLACED_LINKS)
    )
    if not (step := steps.select_related("event").first()):
        return {}
    event = step.event
    found: Occasion = {"event": event.name, "date": str(event.date), "finished": event.finished}
    rounds = Round.objects.filter(stage__event=event, stage__set_aside=False, set_aside=False)
    if (stage := event.stages.live().last()) and stage.format.is_dated:
        played = event.log.exclude(game=None).values_list("game__match__round", flat=True).first()
        rounds = rounds.filter(pk=played) if played else rounds.none()
    if latest := rounds.order_by("number").last():
        found["round"] = latest.number
        found["round_is_over"] = not Game.of(event).filter(match__round=latest, finished=False).exists()
    else:
        found["cards"] = ScoreCard.objects.filter(stage__event=event, set_aside=False).count()
    return found


def how_far(occasion: Occasion) -> str:
    if occasion.get("finished"):
        return _("Finished")
    if number := occasion.get("round"):
        words = _("After round {number}") if occasion.get("round_is_over") else _("In round {number}")
        return words.format(number=number)
    if cards := occasion.get("cards"):
        return ngettext("With {number} card in", "With {number} cards in", cards).format(number=cards)
    return _("Before play") if occasion else ""
