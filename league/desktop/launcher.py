"""From a click on the icon until Quit: what the window says, and when."""

from __future__ import annotations

import logging
import os
import webbrowser
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import TYPE_CHECKING

from filelock import Timeout

from games.refusal import Refusal
from league import __version__
from league.desktop import system
from league.desktop.log_file import log_path
from league.desktop.window import RED, Button, Window
from league.desktop.words import _
from league.runtime.folders import file_lock

if TYPE_CHECKING:
    from league.site.running_site import AlreadyRunning, RunningSite

logger = logging.getLogger(__name__)

MILLISECONDS_BETWEEN_LOOKS = 3000


def _load_and_start() -> RunningSite | AlreadyRunning:
    import django

    os.environ["DJANGO_SETTINGS_MODULE"] = "league.site.settings"
    django.setup()
    from league.desktop import the_site

    return the_site.start()


def _in_words(error: BaseException) -> str:
    if not isinstance(error, Refusal):
        return _("Restart the computer. If that doesn't help, install Upcard again: your data is kept.")
    if error.code == "database":  # Its own advice is for a terminal.
        return _(
            "Upcard can't open its data in {folder} ({cause}). Check that the disk isn't full, and restart "
            "the computer. If that doesn't help, show the log to someone who knows computers."
        ).format(folder=log_path().parent, cause=error.params["cause"])
    return str(error)


class Launcher:
    def __init__(self, *, resets_password: bool) -> None:
        self.resets_password = resets_password
        self.window, self.first_click = Window(), file_lock("window")
        self.site: RunningSite | None = None
        self.is_playing = self.is_asking = self.was_closed = self.has_failed = False

    def run(self) -> int:
        """Gives the exit status."""
        with suppress(Timeout):  # A later click shows nothing, unless it has something to say.
            self.first_click.acquire(blocking=False)
            waiting = _("This can take a minute. Upcard then opens in your browser.")
            self.window.show(_("Upcard is starting…"), [waiting], on_close=self.close_once_started)
        with ThreadPoolExecutor() as threads:
            self.window.after_idle(self.wait_for, threads.submit(_load_and_start))
            self.window.mainloop()
        if self.site:
            self.site.stop()
            logger.info("Upcard was quit")
        return int(self.has_failed)

    def close_once_started(self) -> None:
        """The data may be in the middle of an upgrade."""
        self.was_closed = True
        self.window.withdraw()

    def wait_for(self, starting: Future[RunningSite | AlreadyRunning]) -> None:
        if not starting.done():
            self.window.after(100, self.wait_for, starting)
            return
        try:
            self.begin(starting.result())
        except Exception as error:
            logger.exception("Upcard %s couldn't start", __version__)
            self.show_failure(_("Upcard couldn't start"), _in_words(error))

    def begin(self, found: RunningSite | AlreadyRunning) -> None:
        from league.desktop import the_site

        if not isinstance(found, Exception):
            self.site = found
            logger.info("Upcard %s is running at %s", __version__, found.address)
            self.look_at(found)
        names = the_site.organizers() if self.resets_password else []
        if self.was_closed:
            self.window.destroy()
        elif len(names) > 1:
            self.ask_whose(names, found.address)
        else:
            self.open(the_site.password_page(found.address, names[0]) if names else found.first_page)

    def open(self, page: str) -> None:
        if webbrowser.open(page):
            self.carry_on()
            return
        self.is_asking = True
        advice = _("In Windows' Settings, choose a web browser under Default apps. Then try again.")
        buttons: list[Button] = [(_("Try again"), lambda: self.open(page))]
        self.window.show(_("The browser didn't open"), [advice], buttons, on_close=self.carry_on, colour=RED)

    def carry_on(self) -> None:
        """A click that found Upcard running has nothing more to do."""
        self.is_asking = False
        if self.site:
            self.show_running(self.site)
        else:
            self.window.destroy()

    def look_at(self, site: RunningSite) -> None:
        if not site.is_running:
            system.keep_awake(False)
            logger.error("The web server stopped")
            self.show_failure(_("Upcard has stopped"), _("Close this window, and start Upcard again."))
            return
        self.window.after(MILLISECONDS_BETWEEN_LOOKS, self.look_at, site)
        if site.is_round_under_way() != self.is_playing:
            self.is_playing = not self.is_playing
            system.keep_awake(self.is_playing)
            if not self.is_asking:
                self.show_running(site)

    def show_running(self, site: RunningSite) -> None:
        sentences = [_("Its pages are in your browser. Leave this window open while you use them.")]
        if self.is_playing:
            sentences.append(_("Play is under way, so this computer stays awake. Keep its lid open."))
        if site.phones.busy_port:
            sentences.append(_("Upcard's address has changed. If you printed table signs, print them again."))
        buttons: list[Button] = [
            (_("Open Upcard"), lambda: self.open(site.first_page)),
            (_("Quit Upcard"), self.ask_to_quit if self.is_playing else self.window.destroy),
        ]
        self.window.show(_("Upcard is running"), sentences, buttons, on_close=self.ask_to_quit)

    def ask_to_quit(self) -> None:
        self.is_asking = True
        heading = _("Quit in the middle of play?") if self.is_playing else _("Quit Upcard?")
        loss = _(
            "Everything is saved. But no page will open, here or on a phone, until you start Upcard again."
        )
        buttons: list[Button] = [
            (_("Keep it running"), self.carry_on),
            (_("Quit Upcard"), self.window.destroy),
        ]
        self.window.show(heading, [loss], buttons, on_close=self.carry_on)

    def ask_whose(self, names: list[str], address: str) -> None:
        from league.desktop import the_site

        self.is_asking = True
        buttons: list[Button] = [
            (_("Choose a new password"), lambda: self.open(the_site.password_page(address, picked()))),
            (_("Cancel"), self.carry_on),
        ]
        asked = _("Pick the name that you log in with.")
        self.window.show(_("Forgotten password"), [asked], buttons, on_close=self.carry_on)
        picked = self.window.offer(names)

    def show_failure(self, heading: str, words: str) -> None:
        self.has_failed = self.is_asking = True
        buttons: list[Button] = [
            (_("Close"), self.window.destroy),
            (_("Open the log"), lambda: webbrowser.open(str(log_path()))),
        ]
        self.window.show(heading, [words], buttons, on_close=self.window.destroy, colour=RED)
