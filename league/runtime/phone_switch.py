"""Whether phones are let in, and at which addresses. This belongs to the machine, so no backup holds it."""

import json
import logging
import socket
from collections.abc import Callable
from dataclasses import asdict, dataclass
from threading import Lock
from typing import ClassVar

from django.conf import settings
from django.http.request import split_domain_port

from games.refusal import Refusal
from league.files.folders import replacing
from league.runtime.folders import data_folder
from league.runtime.network import lan_addresses

logger = logging.getLogger(__name__)

LOOPBACK, EVERY_ADDRESS = "127.0.0.1", "0.0.0.0"
NOTES = "start.json"


@dataclass(frozen=True)
class Remembered:
    """What `start` keeps from one run to the next. `reached` is the address that phones came by."""

    port: int
    lets_phones_in: bool
    picked: str = ""
    reached: str = ""

    @classmethod
    def read(cls) -> "Remembered | None":
        """A damaged file counts as none, for it must not keep Upcard from starting."""
        try:
            stored = json.loads((data_folder() / NOTES).read_bytes())
            port, is_on = int(stored["port"]), stored["lets_phones_in"] is True
            return cls(port, is_on, str(stored.get("picked", "")), str(stored.get("reached", "")))
        except (OSError, ValueError, TypeError, KeyError):
            return None

    def save(self) -> None:
        try:
            with replacing(data_folder() / NOTES) as file:
                file.write(json.dumps(asdict(self)).encode())
        except Refusal as refusal:
            logger.warning("The port and the switch for phones are not remembered: %s", refusal)


class PhoneSwitch:
    """`listen_on` moves the server to another host. `busy_port` is the usual one, if that was taken."""

    current: ClassVar["PhoneSwitch | None"] = None
    """This process's own. gunicorn has none."""

    def __init__(
        self,
        port: int,
        listen_on: Callable[[str], None],
        *,
        is_on: bool,
        is_remembered: bool,
        busy_port: int | None,
    ) -> None:
        self.port, self.is_on, self.is_remembered, self.busy_port = port, is_on, is_remembered, busy_port
        last = (Remembered.read() if is_remembered else None) or Remembered(port, is_on)
        self.picked, self._most_used = last.picked, last.reached
        self.usual_hosts = list(settings.ALLOWED_HOSTS)
        self._listen_on, self._turning, self._saving = listen_on, Lock(), Lock()
        # For each of the laptop's addresses, the phones that have come by it. Threads share it, so it is
        # replaced whole whenever its keys change.
        self._phones: dict[str, set[str]] = {}
        self._follow_the_network()

    def turn(self, on: bool) -> None:
        with self._turning:
            if on != self.is_on:
                self._listen_on(EVERY_ADDRESS if on else LOOPBACK)
                self.is_on, self._phones = on, {}
                self._follow_the_network()
            self.remember()

    def pick(self, address: str) -> None:
        """Put this address on the signs. With none, Upcard chooses."""
        if address and address not in self.addresses():
            raise Refusal("no_such_address", "This laptop no longer has that address. Pick another.")
        self.picked = address
        self.remember()

    def remember(self) -> None:
        if self.is_remembered:
            with self._saving:
                Remembered(self.port, self.is_on, self.picked, self._most_used).save()

    def addresses(self) -> list[str]:
        """The laptop's own, with that for the signs first: the one picked, or else the most used."""
        phones = self._follow_the_network()
        return sorted(
            phones, key=lambda each: (each != self.picked, -len(phones[each]), each != self._most_used)
        )

    def site(self, address: str) -> str:
        return f"http://{address}:{self.port}"

    def sites(self) -> list[str]:
        """Where phones reach Upcard while the switch is on, that for the signs first."""
        return [self.site(address) for address in self.addresses()]

    def is_reached(self, address: str) -> bool:
        """Since phones were let in."""
        return bool(self._phones.get(address))

    def is_trusted(self, address: str) -> bool:
        return self.is_reached(address) or address in (self.picked, self._most_used)

    def see_request(self, host: str, client: str, own_end: str) -> None:
        """Note which address a phone came by. That is the socket's `own_end`, for a `host` can be made up.

        A phone may be the first to use a new address. The laptop's own browser is no phone.
        """
        if not self.is_on or client == LOOPBACK:
            return
        if own_end not in self._phones or split_domain_port(host)[0] not in settings.ALLOWED_HOSTS:
            self._follow_the_network()
        phones = self._phones
        if own_end in phones and client not in phones and client not in phones[own_end]:
            phones[own_end].add(client)
            if len(phones[own_end]) > len(phones.get(self._most_used, ())):
                self._most_used = own_end
                self.remember()

    def _follow_the_network(self) -> dict[str, set[str]]:
        found, name = lan_addresses(), socket.gethostname().lower()
        self._phones = phones = {address: self._phones.get(address, set()) for address in found}
        settings.ALLOWED_HOSTS = self.usual_hosts + ([*found, name, f"{name}.local"] if self.is_on else [])
        return phones
