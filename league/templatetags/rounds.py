"""For the links to an event's rounds."""

from django import template

from league.models import Event, Game

register = template.Library()


@register.simple_tag
def rounds_with_games(event: Event) -> list[int]:
    number = "match__round__number"
    return list(Game.of(event).order_by(number).values_list(number, flat=True).distinct())
