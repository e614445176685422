"""Letting phones in to a laptop, and shutting them out."""

from django.utils.translation import gettext as _

from league.actors import Actor
from league.reports.club.clubs import is_anyone_playing
from league.runtime.phone_switch import PhoneSwitch


def let_phones_in(switch: PhoneSwitch) -> None:
    switch.turn(True)


def pick_address(switch: PhoneSwitch, address: str) -> None:
    switch.pick(address)


def shut_phones_out(switch: PhoneSwitch, *, by: Actor) -> None:
    if switch.is_on and is_anyone_playing():
        lines = [_("An event is under way. No phone can send a score until you let phones in again.")]
        by.must_confirm(_("Shut phones out?"), lines, _("Shut phones out"))
    switch.turn(False)
