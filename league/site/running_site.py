"""The site and its worker, running in threads of this process. Set Django up before importing this."""

import time
from contextlib import ExitStack, suppress
from socket import socket

from django.conf import settings
from django.contrib.auth.models import User

from games.refusal import Refusal
from league.actions.club.organizers import first_invitation
from league.actions.events.demo import set_up_demo
from league.actions.jobs.running import clear_up_after_commands
from league.actions.transfer.upgrading import prepare_data
from league.reports.club.clubs import is_anyone_playing
from league.runtime.one_server import as_the_only_server, note_address
from league.runtime.phone_switch import EVERY_ADDRESS, LOOPBACK, PhoneSwitch, Remembered
from league.runtime.second_folder import is_a_laptop
from league.runtime.sqlite_files import checkpoint
from league.site.web_server import WebServer, listen
from league.workers import start_sweeping, start_worker_threads

USUAL_PORT, PORTS_TO_TRY = 8000, 20
SECONDS_FOR_ANOTHER_TO_START = 120


class AlreadyRunning(Exception):
    """Another process serves this data folder."""

    def __init__(self, address: str) -> None:
        super().__init__(f"Upcard is already running at {address}")
        self.address, self.first_page = address, welcome_link(address) or address


class RunningSite:
    """A process can have one, once: the worker's threads end only with the process."""

    def __init__(
        self, listener: socket, held: ExitStack, *, is_remembered: bool = False, busy_port: int | None = None
    ) -> None:
        host, port = listener.getsockname()
        self.address = f"http://{LOOPBACK}:{port}/"
        if settings.REDIS_URL:
            start_sweeping()
        else:
            start_worker_threads()
        self.phones = PhoneSwitch.current = PhoneSwitch(
            port,
            lambda host: self._server.listen_on(host),
            is_on=host == EVERY_ADDRESS,
            is_remembered=is_remembered,
            busy_port=busy_port,
        )
        self.phones.remember()
        first_invitation()  # Made before the address is known, or a second start might make another.
        self._server: WebServer = WebServer(listener)
        note_address(self.address)
        self._held = held.pop_all()

    @property
    def first_page(self) -> str:
        """What to open in a browser."""
        return welcome_link(self.address) or _public(self.address)

    @property
    def is_running(self) -> bool:
        return self._server.is_running

    def is_round_under_way(self) -> bool:
        return is_anyone_playing()

    def stop(self) -> None:
        """Requests in hand are finished. What is left of the jobs waits for the next start."""
        with self._held:
            self._server.stop()
            checkpoint(and_empty=True)


def _public(address: str) -> str:
    return f"{settings.SITE_URL}/" if settings.SITE_URL else address


def welcome_link(address: str) -> str:
    """The one-time link that makes the first organizer, for as long as there is none."""
    invitation = first_invitation()
    return _public(address)[:-1] + invitation.get_absolute_url() if invitation else ""


def serve(port: int, *, lan: bool, demo: bool) -> RunningSite:
    """Exactly as asked, and remembering nothing."""
    with ExitStack() as held:
        held.enter_context(as_the_only_server())
        _open_the_database()
        listener = held.enter_context(listen(EVERY_ADDRESS if lan else LOOPBACK, port))
        if demo:
            set_up_demo()
        return RunningSite(listener, held)


def start(port: int | None = None) -> RunningSite:
    """As it was last time, or on the next free port. Raises `AlreadyRunning`, or a `Refusal`."""
    with ExitStack() as held:
        _wait_to_be_the_only_server(held)
        _open_the_database()
        last = Remembered.read()
        usual = last.port if last else USUAL_PORT
        wanted = usual if port is None else port
        host = EVERY_ADDRESS if last and last.lets_phones_in and is_a_laptop() else LOOPBACK
        listener = held.enter_context(_listen_near(host, wanted))
        may_have_signs = last is not None or User.objects.exists()
        was_busy = may_have_signs and listener.getsockname()[1] != wanted == usual
        return RunningSite(listener, held, is_remembered=True, busy_port=usual if was_busy else None)


def _open_the_database() -> None:
    prepare_data()
    clear_up_after_commands()


def _wait_to_be_the_only_server(held: ExitStack) -> None:
    """An icon is often clicked again while the first click is still starting Upcard."""
    deadline = time.monotonic() + SECONDS_FOR_ANOTHER_TO_START
    while True:
        try:
            return held.enter_context(as_the_only_server())
        except Refusal as refusal:
            if refusal.code == "running":
                raise AlreadyRunning(str(refusal.params["address"])) from None
            if time.monotonic() > deadline:
                raise
        time.sleep(0.2)


def _listen_near(host: str, port: int) -> socket:
    for each in range(port, port + PORTS_TO_TRY):
        with suppress(Refusal):
            return listen(host, each)
    # Windows sets whole hundreds of ports aside for its virtual machines.
    with suppress(Refusal):
        return listen(host, 0)
    raise Refusal(
        "port",
        "This computer won't let Upcard open its pages. Allow Upcard in your antivirus, and try again.",
    )
