"""What people are told before an event."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from league.actions.changing import changing
from league.actors import Actor
from league.models import Event, Verb
from league.models.settings import settings_of, with_defaults
from league.reports.events.door import sign_ups

SETTINGS = (*settings_of(Event, "invitation"), "price", "door_price", "currency_sign")


def set_invitation(event: Event, settings: Mapping[str, Any], *, by: Actor) -> None:
    """It takes any of `SETTINGS`. Prices are in cents."""
    with changing(event, by, Verb.INVITED) as change:
        placed = sign_ups(event).placed
        change.set(
            event, **with_defaults(Event, {name: settings[name] for name in SETTINGS if name in settings})
        )
        words = _("{name} has a place now, and would move to the waiting list.")
        lines = [words.format(name=each.name) for each in sign_ups(event).waiting if each in placed]
        by.must_confirm(_("Take places away?"), lines, _("Save it anyway"))


def invitation_of(event: Event) -> dict[str, Any]:
    """By field. All of it holds for the next night too."""
    return {name: getattr(event, name) for name in SETTINGS}
