"""A night on each of the two set-ups, with phones that keep sending until they are answered."""

import json
import re
import sys
import time
from collections import Counter
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPException
from threading import Event, Thread
from urllib.parse import urlencode

from tests.programs import Upcard, free_port, migrated_database, running, wait_for
from tests.visitor import EVENT, Visitor

CONSOLE = "/organize/events/night/"


class Site(Upcard):
    """`serve` on SQLite or, given servers, gunicorn and a worker."""

    def __init__(self, folder, postgres=None, redis=None):
        hosted = {"DATABASE_URL": migrated_database(postgres.url), "REDIS_URL": redis.url} if postgres else {}
        # gunicorn keeps a socket in the home folder.
        super().__init__(folder, **{"DATABASE_URL": "", "HOME": str(folder)} | hosted)
        self.port, self.processes, self.working = free_port(), ExitStack(), ExitStack()
        self.address, self.logs = f"http://127.0.0.1:{self.port}", []
        self.welcome = re.search(r"/welcome/\S+", self.run("create_club", "Elm").stdout)[0]

    def _start(self, stack, command):
        self.logs.append(self.folder / f"{len(self.logs)}.log")
        return stack.enter_context(running(command, self.logs[-1], **self.options)).pid

    def start(self):
        if self.database_url:
            self.start_worker()
            options = ["--bind", f"127.0.0.1:{self.port}", "--workers", "2", "--threads", "8", "--preload"]
            self._start(self.processes, [sys.executable, "-m", "gunicorn", *options, "league.site.wsgi"])
        else:
            self.pid = self._start(self.processes, self.command("serve", "--port", self.port, "--no-browser"))
        wait_for(lambda: self.ask("/healthz")[0] == 200)

    def start_worker(self):
        self._start(self.working, self.command("worker"))

    def kill(self):
        self.processes.close()
        self.working.close()

    def ask(self, path, body=None, **headers):
        """A status of 0 means that there was no answer."""
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as line:
            try:
                line.request("POST" if body else "GET", path, body, headers)
                answer = line.getresponse()
                return answer.status, answer.read().decode()
            except (OSError, HTTPException):
                return 0, ""

    def begin_a_night(self, players, rounds=6):
        self.organizer = organizer = Visitor(self)
        organizer.post(self.welcome, username="Pat", password="left bower 9")
        names = "\n".join(f"Player {number}" for number in range(players))
        organizer.post(
            "/organize/clubs/elm/new-event/", **EVENT, rounds=rounds, published="on", names=names, target=99
        )
        self.start_round(1)
        self.tokens = [token for (token,) in self.query("select token from league_table order by number")]

    def start_round(self, number):
        """The organizer accepts any new seating, and doesn't wait for the tables."""

        def is_ready():
            page = self.organizer.console()
            if job := re.search(r'name="job" value="(\d+)"', page):
                page = self.organizer.post(f"{CONSOLE}seating/accept/", job=job[1])
            return f"Start round {number}" in page

        wait_for(is_ready)
        page = self.organizer.post(f"{CONSOLE}start-round/", round=number)
        while asked := re.search(r'name="confirmed" value="([^"]+)"', page):
            page = self.organizer.post(f"{CONSOLE}start-round/", round=number, confirmed=asked[1])
        assert f"Round {number} of" in page

    def send(self, token, game, number, key):
        """Sides score in turn, so that a game lasts."""
        typed = {"game": game, "number": number, "key": key, "maker": 1 + number % 2, "outcome": "made"}
        headers = {"Content-Type": "application/x-www-form-urlencoded", "X-Queued": "yes"}
        return self.ask(f"/t/{token}/", urlencode(typed), **headers)

    def next_hand(self, token):
        status, text = self.ask("/api/v1/table", Authorization=f"Bearer {token}")
        game = json.loads(text)["game"] if status == 200 else None
        return game and game["next_hand"] and (game["id"], game["next_hand"])

    def stored_hands(self):
        return sorted(self.query("select game_id, number from league_recordedhand"))


class Phones:
    """Each sends a hand until it is acknowledged, and every third one again, as if the reply were lost."""

    def __init__(self, site, tokens):
        self.site, self.acknowledged, self.statuses, self.done = site, set(), Counter(), Event()
        self.threads = [
            Thread(target=self._score, args=[token, at], daemon=True) for at, token in enumerate(tokens)
        ]

    def _score(self, token, phone):
        while not self.done.wait(0.3):
            if hand := self.site.next_hand(token):
                for _ in range(1 if hand[1] % 3 else 2):
                    while (status := self.site.send(token, *hand, f"{phone}-{hand}")[0]) in (0, 503):
                        self.statuses[status] += 1
                        time.sleep(0.2)
                    self.statuses[status] += 1
                self.acknowledged.add(hand)

    def wait_for_more(self, hands):
        wanted = len(self.acknowledged) + hands
        wait_for(lambda: len(self.acknowledged) >= wanted)

    def __enter__(self):
        for thread in self.threads:
            thread.start()
        return self

    def __exit__(self, error, *_):
        self.done.set()
        for thread in () if error else self.threads:
            thread.join(60)
