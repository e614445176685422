"""What `serve` and `start` share: a terminal that says where the site is, until it is stopped."""

import os
import signal
import sys
import time
import webbrowser
from contextlib import suppress
from threading import Thread, current_thread, main_thread

import segno
from django.conf import settings

from league.management.base import UpcardCommand
from league.runtime.folders import data_folder, is_synced
from league.site.running_site import RunningSite, welcome_link


class ServingCommand(UpcardCommand):
    uses_database = False  # The site opens it, once it has the data folder to itself.

    def keep_running(self, site: RunningSite, *, browser: bool) -> None:
        if current_thread() is main_thread():
            _stop_cleanly_on_signals()
        try:
            with suppress(KeyboardInterrupt):
                self.describe(site)
                if browser and has_a_screen():
                    Thread(target=webbrowser.open, args=[site.first_page], daemon=True).start()
                while site.is_running:
                    time.sleep(1)  # On Windows, Ctrl+C doesn't interrupt the wait for a thread.
                sys.exit(1)
        finally:
            site.stop()
        sys.exit(0)

    def describe(self, site: RunningSite) -> None:
        self.stdout.write(f"Upcard is running at {site.address}")
        if port := site.phones.busy_port:
            self.warn([f"Port {port} is in use, so any printed signs are out of date. Print them again."])
        self.stdout.write(f"Its data is in {data_folder().resolve()}")
        if is_synced(data_folder()):
            self.warn(
                ["That folder seems to be synced, which can damage the database. Set UPCARD_DATA to another."]
            )
        if site.phones.is_on:
            self.show_phones(site.phones.sites())
        if link := welcome_link(site.address):
            self.stdout.write(f"Create the organizer with this one-time link: {link}")
        if settings.REDIS_URL:
            self.stdout.write("REDIS_URL is set, so seating is planned by `upcard worker`. Keep one running.")
        self.stdout.write("Keep this window open. Press Ctrl+C to stop.")
        self.stdout.flush()

    def show_phones(self, sites: list[str]) -> None:
        for site in sites:
            self.stdout.write(f"Phones on the same network: {site}/")
        if sites:
            segno.make_qr(f"{sites[0]}/").terminal(out=sys.stdout, compact=True)
        else:
            self.warn(["This computer is on no network. Join the Wi-Fi, and phones can reach it."])


def has_a_screen() -> bool:
    """Without one, a text browser would take over the terminal."""
    return sys.platform != "linux" or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def _stop_cleanly_on_signals() -> None:
    """As on Ctrl+C, when the window is closed or the system shuts down."""
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)
