"""The names and cards that wait for an answer, on each page where an organizer may be."""

from typing import Any

from django import template

from league.forms.typed_cards import TypedCard
from league.models import Event
from league.reports.who.questions import held_names, whom_in
from league.reports.who.rooms import Room

register = template.Library()


@register.inclusion_tag("organizer/people/questions.html")
def name_questions(event: Event, page: str) -> dict[str, Any]:
    questions = []
    if waiting := held_names(event):
        stage = event.stages.current()
        door, cards = Room(stage), Room(stage, for_cards=True)
        for held in reversed(waiting):
            card = TypedCard(cards, held.name, held.boxes) if held.card else None
            questions.append((held, card.whom if card else whom_in(held, door), card))
    return {"event": event, "page": page, "questions": questions}
