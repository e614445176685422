import os
import signal
import socket
import sys
import webbrowser
from threading import Thread, current_thread, main_thread
from typing import Any

import segno
from django.conf import settings
from django.core.management.base import CommandError, CommandParser

from games.refusal import Refusal
from league.actions.club.organizers import first_invitation
from league.actions.events.demo import set_up_demo
from league.management.base import UpcardCommand
from league.runtime.folders import data_folder, is_synced
from league.runtime.network import lan_addresses
from league.runtime.one_server import as_the_only_server, note_address
from league.runtime.sqlite_files import checkpoint
from league.site.web_server import listen, web_server
from league.workers import start_sweeping, start_worker_threads


class Command(UpcardCommand):
    help = "Run the site and, without REDIS_URL, its worker."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--demo", action="store_true", help="add a made-up club to look round")
        parser.add_argument("--lan", action="store_true", help="let phones on the same network in")
        parser.add_argument(
            "--port", type=int, default=8000, metavar="N", help="default: 8000; 0 takes any free one"
        )
        parser.add_argument("--no-browser", action="store_true", help="don't open a browser")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            with as_the_only_server():
                super().handle(*args, **options)
        except Refusal as refusal:
            raise CommandError(refusal) from None

    def run(self, **options: Any) -> None:
        listener = listen("0.0.0.0" if options["lan"] else "127.0.0.1", options["port"])
        port = listener.getsockname()[1]
        address = f"http://127.0.0.1:{port}"
        if options["demo"]:
            set_up_demo()
        if settings.REDIS_URL:
            start_sweeping()
        else:
            start_worker_threads()
        server = web_server(listener)
        self.stdout.write(f"Upcard is running at {address}/")
        note_address(f"{address}/")
        self.say_where_the_data_is()
        if options["lan"]:
            self.let_phones_in(port)
        address = settings.SITE_URL or address
        first_page = f"{address}/"
        if invitation := first_invitation():
            link = address + invitation.get_absolute_url()
            self.stdout.write(f"Create the organizer with this one-time link: {link}")
            first_page = link
        if settings.REDIS_URL:
            self.stdout.write("REDIS_URL is set, so seating is planned by `upcard worker`. Keep one running.")
        self.stdout.write("Keep this window open. Press Ctrl+C to stop.")
        self.stdout.flush()
        if not options["no_browser"] and _has_a_screen():
            Thread(target=webbrowser.open, args=[first_page], daemon=True).start()
        if current_thread() is main_thread():
            _stop_cleanly_on_signals()
        try:
            server.run()
        finally:
            checkpoint(and_empty=True)
        sys.exit(0)  # What is left of the jobs waits for the next start.

    def say_where_the_data_is(self) -> None:
        self.stdout.write(f"Its data is in {data_folder().resolve()}")
        if is_synced(data_folder()):
            self.warn(
                ["That folder seems to be synced, which can damage the database. Set UPCARD_DATA to another."]
            )

    def let_phones_in(self, port: int) -> None:
        found = lan_addresses()
        settings.ALLOWED_HOSTS += [*found, socket.gethostname(), f"{socket.gethostname()}.local"]
        settings.LAN_ADDRESSES = [f"http://{each}:{port}" for each in found]
        for address in settings.LAN_ADDRESSES:
            self.stdout.write(f"Phones on the same network: {address}/")
        if found:
            segno.make_qr(f"{settings.LAN_ADDRESSES[0]}/").terminal(out=sys.stdout, compact=True)
        else:
            self.warn(["This computer is on no network. Join the Wi-Fi, then start Upcard again."])


def _has_a_screen() -> bool:
    """Without one, a text browser would take over the terminal."""
    return sys.platform != "linux" or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def _stop_cleanly_on_signals() -> None:
    """As on Ctrl+C, when the window is closed or the system shuts down."""
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)
