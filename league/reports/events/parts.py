"""An event has three parts: before, tonight and after."""

from enum import StrEnum

from league.models import Event, Game, ScoreCard


class Part(StrEnum):
    BEFORE = "before"
    TONIGHT = "tonight"
    AFTER = "after"


def has_begun(event: Event) -> bool:
    return Game.of(event).exists() or ScoreCard.objects.filter(entry__event=event, set_aside=False).exists()


def part_now(event: Event) -> Part:
    if event.finished:
        return Part.AFTER
    is_the_day = event.date <= event.club.today() and event.current_stage().way.in_one_sitting
    return Part.TONIGHT if is_the_day or has_begun(event) else Part.BEFORE
