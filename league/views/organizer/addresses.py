"""The address at which phones reach this site."""

from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from league.models import Event
from league.runtime.network import lan_addresses

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")


@dataclass(frozen=True)
class PhoneAddress:
    """`others` are further addresses to try.

    The laptop `has_moved` if it has none of those it started with.
    """

    site: str
    others: list[str]
    is_loopback: bool
    has_moved: bool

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

    def outdates_signs_of(self, event: Event) -> bool:
        return bool(event.printed_address) and (
            self.has_moved or event.printed_address not in (self.site, *self.others)
        )


def qr_code(address: str) -> str:
    return segno.make_qr(address).svg_data_uri(light="#fff")


def phone_address(request: HttpRequest) -> PhoneAddress:
    """The laptop knows itself as 127.0.0.1, which means nothing to a phone."""
    if settings.SITE_URL:
        return PhoneAddress(settings.SITE_URL, [], False, False)
    here = request.build_absolute_uri("/")[:-1]
    if split_domain_port(request.get_host())[0] not in LOOPBACK:
        return PhoneAddress(here, [each for each in settings.LAN_ADDRESSES if each != here], False, False)
    if not settings.LAN_ADDRESSES:
        return PhoneAddress(here, [], True, False)
    now = lan_addresses()
    kept = [each for each in settings.LAN_ADDRESSES if urlsplit(each).hostname in now]
    first, *others = kept or settings.LAN_ADDRESSES
    return PhoneAddress(first, others, False, not kept)
