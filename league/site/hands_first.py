"""Python runs one thread at a time, so a hand that shared it with every poll would wait for them all."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from threading import Condition, Lock
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

# No poll waits longer for a slow page, or for a hand that is itself waiting for the database.
MOST_SECONDS = 0.25


class HandsFirst:
    """Polls take turns, and none begins while a change is being saved."""

    def __init__(self, application: WSGIApplication) -> None:
        self._application = application
        self._polls_turn, self._saved, self._being_saved = Lock(), Condition(), 0

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["REQUEST_METHOD"] == "POST" and environ["PATH_INFO"].startswith(("/t/", "/api/")):
            with self._as_a_hand():
                return self._application(environ, start_response)
        if "HTTP_IF_NONE_MATCH" in environ:
            with self._as_a_poll():
                return self._application(environ, start_response)
        return self._application(environ, start_response)

    @contextmanager
    def _as_a_hand(self) -> Iterator[None]:
        with self._saved:
            self._being_saved += 1
        try:
            yield
        finally:
            with self._saved:
                self._being_saved -= 1
                self._saved.notify_all()

    @contextmanager
    def _as_a_poll(self) -> Iterator[None]:
        has_turn = self._polls_turn.acquire(timeout=MOST_SECONDS)
        try:
            with self._saved:
                self._saved.wait_for(lambda: not self._being_saved, MOST_SECONDS)
            yield
        finally:
            if has_turn:
                self._polls_turn.release()
