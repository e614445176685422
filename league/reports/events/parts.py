"""An event has three parts: before, tonight and after."""

from enum import StrEnum

from league.models import Event, Game, ScoreCard
from league.modes import mode_of


class Part(StrEnum):
    BEFORE = "before"
    TONIGHT = "tonight"
    AFTER = "after"


def has_begun(event: Event) -> bool:
    return Game.of(event).exists() or ScoreCard.objects.filter(entry__event=event, set_aside=False).exists()


def part_now(event: Event) -> Part:
    if event.finished:
        return Part.AFTER
    return Part.TONIGHT if mode_of(event.stages.current()).is_due() or has_begun(event) else Part.BEFORE
