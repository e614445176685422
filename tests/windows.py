"""Build Upcard-Setup.exe, and use it under Wine from its icon to its removal.

This needs the package index, so only CI runs it. Give it a built installer to try that one.
"""

import re
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urljoin

from installer.build import build
from tests.programs import wait_for
from tests.visitor import Visitor
from tests.wine import windows_account

NIGHT = "/organize/events/night/"
RUNNING = "^Upcard is running$"


class Laptop:
    def __init__(self, wine, setup):
        self.wine, self.setup = wine, setup
        self.program = wine.user / "AppData" / "Local" / "Programs" / "Upcard"
        self.data = wine.user / "AppData" / "Local" / "upcard"
        self.menu = wine.user / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Upcard"
        self.icon = wine.user / "Desktop" / "Upcard.lnk"

    def install(self):
        self.wine.run("wine", self.setup, "/S")
        # It crashes Wine 8, and Python runs without it.
        (self.program / "python" / "DLLs" / "_wmi.pyd").unlink()

    def start(self, icon):
        page = self.wine.click(icon)
        return Visitor(SimpleNamespace(address=urljoin(page, "/"), welcome=page))

    def quit(self, *, in_play):
        time.sleep(4)  # The window looks every three seconds.
        self.wine.press_second_button(RUNNING)
        if in_play:
            self.wine.press_second_button("Quit in the middle of play")
        self.wine.wait_until_idle()
        assert not any(each.stat().st_size for each in self.data.glob("*-wal"))

    def query(self, sql):
        """Only while Upcard is stopped: Wine's locks aren't Linux's."""
        with closing(sqlite3.connect(self.data / "upcard.sqlite3")) as database:
            return database.execute(sql).fetchall()


def start_round(pat, number):
    wait_for(lambda: f"Start round {number}" in pat.console(), 120)
    pat.post(f"{NIGHT}start-round/", round=number)


def score_two_loners_and_a_march(pat):
    """At each table, that is 10 to 0."""
    for link in sorted(set(re.findall(r"/t/[\w-]+/", pat.get(f"{NIGHT}links/")))):
        game = re.search(r'name="game" value="(\d+)"', pat.get(link))[1]
        for number, alone in enumerate(("on", "on", ""), 1):
            key = f"{game}-{number}"
            pat.post(link, game=game, number=number, key=key, maker=1, outcome="march", alone=alone)


def first_night(laptop):
    laptop.install()
    licences = (laptop.program / "Licences.txt").read_text("utf-8").lower()
    assert all(f"==== {name} " in licences for name in ("python", "django", "numpy", "tk"))
    pat = laptop.start(laptop.icon)
    pat.set_up_a_night()
    start_round(pat, 1)
    assert "Phones are let in" in pat.post("/organize/phones/", phones="in")
    assert laptop.wine.click(laptop.icon) == pat.site.address
    assert len(laptop.wine.windows(RUNNING)) == 1
    assert laptop.wine.run("wine", laptop.setup, "/S", check=False).returncode, "it replaced a running Upcard"
    laptop.quit(in_play=True)

    again = laptop.start(laptop.menu / "Upcard.lnk")
    assert again.site.address == pat.site.address
    assert "Phones are let in" in pat.get("/organize/")
    score_two_loners_and_a_march(pat)
    assert "all results are in" in pat.console()
    assert "<img" in pat.get("/help/")
    laptop.quit(in_play=True)


def after_an_upgrade(laptop):
    left_over = laptop.program / "python" / "Lib" / "site-packages" / "league" / "of_an_older_version.py"
    left_over.touch()
    laptop.install()
    assert not left_over.exists()
    pat = laptop.start(laptop.menu / "Upcard - forgotten password.lnk")
    pat.post(pat.site.welcome, password="right bower 11")
    start_round(pat, 2)
    score_two_loners_and_a_march(pat)
    pat.post(f"{NIGHT}stop-early/", as_shown="round=2")
    assert "The event is finished" in pat.post(f"{NIGHT}finish/")
    wait_for(lambda: list(laptop.data.glob("backups/*.zip")))
    laptop.quit(in_play=False)


def main(scratch):
    setup = Path(sys.argv[1]) if sys.argv[1:] else build(scratch)
    with windows_account(scratch) as wine:
        laptop = Laptop(wine, setup)
        log = laptop.data / "upcard.log"
        try:
            first_night(laptop)
            after_an_upgrade(laptop)
        finally:
            print(log.read_text("utf-8") if log.exists() else "There is no log.")
        assert "Traceback" not in log.read_text("utf-8")
        wine.run("wine", laptop.program / "Uninstall.exe", "/S")
        wine.wait_until_idle()
        assert [each for each in (laptop.program, laptop.menu, laptop.icon) if each.exists()] == []
        assert laptop.query("SELECT scores FROM league_game") == [("[10, 0]",)] * 4
    print(f"It works under Wine, from an installer of {setup.stat().st_size / 1e6:.0f} MB.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as made:
        main(Path(made))
