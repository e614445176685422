"""The names that wait for an answer, on each page where an organizer may be."""

from typing import Any

from django import template

from league.actions.play.score_cards import in_words
from league.models import Event
from league.reports.who.questions import held_names, questions

register = template.Library()


@register.inclusion_tag("organizer/people/questions.html")
def name_questions(event: Event, page: str) -> dict[str, Any]:
    held = [] if event.finished else held_names(event)[::-1]
    asked = questions(event, held) if held else []
    return {
        "event": event,
        "page": page,
        "questions": [
            (each.held, each.whom, card and in_words(card)) for each in asked for card in [each.held.written]
        ],
    }
