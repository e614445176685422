"""Answer a poll from memory, before sessions and the ORM, while its event has not changed.

A live page says what it watches. Its answer is then remembered, and repeated to the same request for as long
as the event's revisions are known to be the same. They are known for one second after any page has read them
from the database, and no longer once this process changes the club. So whatever becomes of Redis or of
another process, no answer is more than a second old.
"""

import time
from collections.abc import Iterable, Mapping
from http import HTTPStatus
from typing import Any, NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.http import parse_cookie

SECONDS_TRUSTED = 1.0
MOST_BYTES, BYTES_AN_ANSWER = 20_000_000, 1_000
WATCH = "upcard.watch"
"""The key under which a view leaves its `Watch` in the request's environ."""
ALIKE_IN = (
    "PATH_INFO",
    "QUERY_STRING",
    "HTTP_HOST",
    "HTTP_X_FORWARDED_PROTO",
    "HTTP_ACCEPT_LANGUAGE",
    "HTTP_ACCEPT_ENCODING",
)


class Watch(NamedTuple):
    """An event as a page read it.

    A page that `shows_hands` changes with `revision`, and any other with `results`. One that `is_shared` is
    the same for every visitor.
    """

    club: int
    event: int
    revision: object
    results: object
    shows_hands: bool
    is_shared: bool


class Answer(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes = b""


class _Remembered(NamedTuple):
    watch: Watch
    etag: str
    unchanged: Answer
    page: Answer | None


class Polls:
    """One process's memory. Each step is one operation on a dict, so threads need no lock."""

    def __init__(self) -> None:
        self._answers: dict[object, _Remembered] = {}
        self._read: dict[int, tuple[float, Watch]] = {}
        self._changed_at: dict[int, float] = {}
        self._bytes = 0

    def note_change(self, club: int) -> None:
        self._changed_at[club] = time.monotonic()

    def recall(self, environ: Mapping[str, Any]) -> Answer | None:
        """None where only the database can tell."""
        if not (kept := self._answers.get(_key(environ))) or not self._is_current(kept.watch):
            return None
        return kept.unchanged if environ["HTTP_IF_NONE_MATCH"].removeprefix("W/") == kept.etag else kept.page

    def _is_current(self, then: Watch) -> bool:
        read_at, now = self._read.get(then.event, (None, then))
        if read_at is None or read_at <= max(
            time.monotonic() - SECONDS_TRUSTED, self._changed_at.get(then.club, 0)
        ):
            return False
        return now.revision == then.revision if then.shows_hands else now.results == then.results

    def _remember(self, environ: WSGIEnvironment, began: float, response: Any) -> None:
        watch, key = environ.get(WATCH), _key(environ)
        if not (watch and key and response.status_code in (200, 304)):
            return
        if self._bytes > MOST_BYTES:
            self._answers, self._read, self._bytes = {}, {}, 0
        # A response's cookies are not among its items, so none is ever repeated.
        etag, headers, page = response["ETag"].removeprefix("W/"), list(response.items()), None
        if watch.is_shared and response.status_code == 200:
            page = Answer(200, headers, response.content)
            self._bytes += len(page.body)
        elif (before := self._answers.get(key)) and before.etag == etag:
            page = before.page
        unchanged = Answer(304, [each for each in headers if each[0] in ("ETag", "Cache-Control", "Vary")])
        self._bytes += BYTES_AN_ANSWER * (key not in self._answers)
        self._answers[key], self._read[watch.event] = (
            _Remembered(watch, etag, unchanged, page),
            (began, watch),
        )

    def in_front_of(self, site: WSGIApplication) -> WSGIApplication:
        def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
            if answer := self.recall(environ):
                start_response(f"{answer.status} {HTTPStatus(answer.status).phrase}", answer.headers)
                return [answer.body]
            began, response = time.monotonic(), site(environ, start_response)
            self._remember(environ, began, response)
            return response

        return application


def _key(environ: Mapping[str, Any]) -> object:
    """Equal for polls that get the same answer. None for any other request, and for whoever is logged in."""
    if environ["REQUEST_METHOD"] != "GET" or "HTTP_IF_NONE_MATCH" not in environ:
        return None
    cookies = parse_cookie(environ.get("HTTP_COOKIE", ""))
    if settings.SESSION_COOKIE_NAME in cookies or "messages" in cookies:
        return None
    return *map(environ.get, ALIKE_IN), cookies.get(settings.LANGUAGE_COOKIE_NAME)


polls = Polls()
