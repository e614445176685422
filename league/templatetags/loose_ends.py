"""An event's loose ends, without those that the page shows in full or that are no news there."""

from typing import Any

from django import template

from league.models import Event
from league.reports.events.loose_ends import USUAL_DURING_PLAY, Kind, before_showing, loose_ends

register = template.Library()

TEMPLATE = "organizer/events/loose_ends.html"
SHOWN_IN_FULL = {
    "console": {Kind.HELD, Kind.FROM_A_PHONE, Kind.DISPUTED_GAME, Kind.OVERDUE},
    "fixtures": {Kind.HELD, Kind.FROM_A_PHONE, Kind.DISPUTED_GAME, Kind.OVERDUE, Kind.DISPUTED_MATCH},
    "score_cards": {Kind.HELD, Kind.LATE_CARD, Kind.DOUBTFUL_CARD, Kind.OVERDUE},
}


@register.inclusion_tag(TEMPLATE)
def loose_ends_tonight(event: Event, page: str, all_in: bool) -> dict[str, Any]:
    """Who may miss a prize is news only once the results are `all_in`."""
    but = USUAL_DURING_PLAY | SHOWN_IN_FULL[page]
    if event.finished:
        but -= {Kind.DISPUTED_GAME}
    elif not all_in:
        but |= {Kind.NO_CATEGORY}
    return {"ends": loose_ends(event, but)}


@register.inclusion_tag(TEMPLATE)
def loose_ends_before_showing(event: Event) -> dict[str, Any]:
    return {"ends": before_showing(event)}
