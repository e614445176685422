"""Whether phones are let in, and at which addresses. This belongs to the machine, so no backup holds it."""

import json
import logging
import socket
from collections.abc import Callable
from dataclasses import asdict, dataclass
from datetime import datetime
from threading import Lock
from typing import ClassVar

from django.conf import settings
from django.http.request import split_domain_port
from django.utils import timezone

from games.refusal import Refusal
from league.files.folders import replacing
from league.runtime.folders import data_folder
from league.runtime.network import lan_addresses

logger = logging.getLogger(__name__)

LOOPBACK, EVERY_ADDRESS = "127.0.0.1", "0.0.0.0"
NOTES = "start.json"


@dataclass(frozen=True)
class Remembered:
    """What `start` keeps from one run to the next."""

    port: int
    lets_phones_in: bool

    @classmethod
    def read(cls) -> "Remembered | None":
        """A damaged file counts as none, for it must not keep Upcard from starting."""
        try:
            stored = json.loads((data_folder() / NOTES).read_bytes())
            return cls(int(stored["port"]), stored["lets_phones_in"] is True)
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
        self.first_phone_at: datetime | None = None
        self._listen_on, self._turning = listen_on, Lock()
        self._usual_hosts = list(settings.ALLOWED_HOSTS)
        self._own_addresses: list[str] = []
        self._follow_the_network()

    def turn(self, on: bool) -> None:
        with self._turning:
            if on != self.is_on:
                self._listen_on(EVERY_ADDRESS if on else LOOPBACK)
                self.is_on, self.first_phone_at = on, None
                self._follow_the_network()
            self.remember()

    def remember(self) -> None:
        if self.is_remembered:
            Remembered(self.port, self.is_on).save()

    def sites(self) -> list[str]:
        """Where phones reach Upcard while the switch is on, the likeliest first."""
        return [f"http://{address}:{self.port}" for address in self._follow_the_network()]

    def see_request(self, host: str, client: str) -> None:
        """A phone may be the first to use a new address. The laptop's own browser is no phone."""
        if not self.is_on or client == LOOPBACK:
            return
        domain = split_domain_port(host)[0]
        if domain not in settings.ALLOWED_HOSTS:
            self._follow_the_network()
        if not self.first_phone_at and domain in settings.ALLOWED_HOSTS and client not in self._own_addresses:
            self.first_phone_at = timezone.now()

    def _follow_the_network(self) -> list[str]:
        found, name = lan_addresses(), socket.gethostname().lower()
        if set(self._own_addresses) - set(found):
            self.first_phone_at = None  # It may have come by the network that is gone.
        self._own_addresses = found
        settings.ALLOWED_HOSTS = self._usual_hosts + ([*found, name, f"{name}.local"] if self.is_on else [])
        return found
