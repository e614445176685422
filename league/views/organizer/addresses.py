"""The address at which phones reach this site."""

from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from league.models import Event
from league.runtime.phone_switch import PhoneSwitch
from league.runtime.second_folder import is_a_laptop

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")


@dataclass(frozen=True)
class PhoneAddress:
    """`others` are further addresses to try. It `is_loopback` if phones aren't let in, or have no way in."""

    site: str
    others: list[str]
    is_loopback: bool
    is_let_in: bool

    @property
    def code(self) -> str:
        return qr_code(f"{self.site}/")

    @property
    def is_local(self) -> bool:
        """Nobody beyond this computer's own network can reach it."""
        host = urlsplit(self.site).hostname or ""
        try:
            return not ip_address(host).is_global
        except ValueError:
            return "." not in host or host.endswith(".local")

    @property
    def has_switch(self) -> bool:
        return laptops_switch() is not None

    def outdates_signs_of(self, event: Event) -> bool:
        return not self.is_loopback and event.printed_address not in ("", self.site, *self.others)

    def shuts_out_signs_of(self, event: Event) -> bool:
        """They were printed for phones, and no phone can come in just now."""
        return self.is_loopback and urlsplit(event.printed_address).hostname not in (None, "::1", *LOOPBACK)


def qr_code(address: str) -> str:
    return segno.make_qr(address).svg_data_uri(light="#fff")


def laptops_switch() -> PhoneSwitch | None:
    return PhoneSwitch.current if is_a_laptop() else None


def phone_address(request: HttpRequest) -> PhoneAddress:
    """The laptop knows itself as 127.0.0.1, which means nothing to a phone."""
    if settings.SITE_URL:
        return PhoneAddress(settings.SITE_URL, [], is_loopback=False, is_let_in=True)
    here, switch = request.build_absolute_uri("/")[:-1], PhoneSwitch.current
    is_on = bool(switch and switch.is_on)
    sites = switch.sites() if switch and is_on else []
    if split_domain_port(request.get_host())[0] not in LOOPBACK:
        sites = [here, *(each for each in sites if each != here)]
    first, *others = sites or [here]
    return PhoneAddress(first, others, is_loopback=not sites, is_let_in=is_on)
