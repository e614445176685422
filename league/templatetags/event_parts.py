"""Where an organizer's page stands among the three parts of its event."""

from dataclasses import dataclass

from django import template
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from league.models import Event
from league.modes import mode_of
from league.reports.events.parts import Part, part_now

register = template.Library()

PEOPLE = "people"
PART_OF = {
    **dict.fromkeys(("before", "invite", "schedule"), Part.BEFORE),
    **dict.fromkeys(("console", "fixtures", "hall", "log", "draws"), Part.TONIGHT),
    **dict.fromkeys(("after", "share", "reveal"), Part.AFTER),
    **dict.fromkeys(("door", "roster", "seating"), PEOPLE),
}
"""Any other page is of use in more than one part, and stands under the one that the event is in."""
TITLES = {
    "settings": _("Settings"),
    "schedule": _("Dates and divisions"),
    "log": _("Log"),
    "share": pgettext_lazy("pass on to others", "Share"),
}


@dataclass(frozen=True)
class Whereabouts:
    part: str
    title: object
    is_a_league: bool
    """Its matches are on dates of their own, so it has a season where others have a night."""
    home_route: str
    had_fixtures: bool


@register.simple_tag
def whereabouts(event: Event, tab: str) -> Whereabouts:
    modes = [mode_of(stage) for stage in event.stages.live()]
    return Whereabouts(
        PART_OF.get(tab) or part_now(event),
        TITLES.get(tab, ""),
        "fixtures" in modes[-1].pages,
        modes[-1].home_route,
        "fixtures" in modes[0].pages,
    )
