"""The address at which phones reach this site."""

from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host

from league.models import Event
from league.runtime.phone_switch import PhoneSwitch
from league.runtime.second_folder import is_a_laptop

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")


@dataclass(frozen=True)
class PhoneAddress:
    """It `is_loopback` if phones aren't let in, or have no way in.

    `others` are further addresses that may work too. It `is_a_guess` if nothing tells which of several does.
    """

    site: str
    others: list[str]
    is_loopback: bool
    is_let_in: bool
    is_a_guess: bool = False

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
    switch = PhoneSwitch.current
    is_on = bool(switch and switch.is_on)
    named = _site_named_in_settings(request, switch)
    if switch and is_on and (addresses := switch.addresses()):
        is_known = switch.is_trusted(addresses[0])
        sites = [
            switch.site(each)
            for each in addresses
            if not is_known or each == addresses[0] or switch.is_reached(each)
        ]
        if named and named not in sites:
            sites.insert(1 if addresses[0] == switch.picked else 0, named)
        is_a_guess = len(addresses) > 1 and not (is_known or named)
        return PhoneAddress(sites[0], sites[1:], is_loopback=False, is_let_in=True, is_a_guess=is_a_guess)
    here = request.get_host()
    if split_domain_port(here)[0] not in LOOPBACK:
        here = f"127.0.0.1:{request.get_port()}"
    return PhoneAddress(named or f"{request.scheme}://{here}", [], is_loopback=not named, is_let_in=is_on)


def _site_named_in_settings(request: HttpRequest, switch: PhoneSwitch | None) -> str:
    """The request's own address, if `UPCARD_HOSTS` names it. No other `Host` is taken at its word."""
    hosts = [each for each in (switch.usual_hosts if switch else settings.ALLOWED_HOSTS) if each != "*"]
    domain = split_domain_port(request.get_host())[0]
    is_named = domain not in LOOPBACK and validate_host(domain, hosts)
    return request.build_absolute_uri("/")[:-1] if is_named else ""
