"""Answer a poll from memory, before sessions and the ORM, while its page has not changed.

A live page says what it watches. Its answer is then remembered, and repeated to the same request for as long
as the event's state is known to be the same. That is known for one second after any page has read it from
the database, and no longer once this process changes the club. So whatever becomes of Redis or of another
process, no answer is more than a second old.
"""

import time
from collections.abc import Callable, Hashable, Iterable, Mapping
from http import HTTPStatus
from typing import Any, NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.http import parse_cookie

SECONDS_TRUSTED = 1.0
MOST_BYTES, BYTES_AN_ANSWER = 20_000_000, 2_000
WATCH = "upcard.watch"
"""The key under which a view leaves its `Watch` in the request's environ."""
HEADERS = ("HOST", "X_FORWARDED_PROTO", "ACCEPT_LANGUAGE", "ACCEPT_ENCODING")
ALIKE_IN = ("PATH_INFO", "QUERY_STRING", *(f"HTTP_{name}" for name in HEADERS))


class Kind(NamedTuple):
    """An event's pages of one route, in one language."""

    club: int
    event: int
    shows_hands: bool
    name: Hashable


class Watch(NamedTuple):
    """An event as one page read it. `state_of` any `part` of its kind is what that part's page shows."""

    kind: Kind
    with_hands: object
    without_hands: object
    part: int | None
    state_of: Callable[[Any], object]

    def state_for(self, kind: Kind) -> object:
        return self.with_hands if kind.shows_hands else self.without_hands


class Answer(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes = b""


class _Remembered(NamedTuple):
    kind: Kind
    part: int | None
    state: object
    etag: str
    unchanged: Answer
    page: Answer | None


class Polls:
    """One process's memory. Each step is one operation on a dict, so threads need no lock."""

    def __init__(self) -> None:
        self._answers: dict[object, _Remembered] = {}
        self._by_event: dict[int, tuple[float, Watch]] = {}
        self._by_kind: dict[Kind, Watch] = {}
        self._changed_at: dict[int, float] = {}
        self._bytes = 0

    def note_change(self, club: int) -> None:
        self._changed_at[club] = time.monotonic()

    def recall(self, environ: Mapping[str, Any]) -> Answer | None:
        """None where only the database can tell."""
        if not (kept := self._answers.get(_key(environ))) or not self._is_current(kept):
            return None
        return kept.unchanged if environ["HTTP_IF_NONE_MATCH"].removeprefix("W/") == kept.etag else kept.page

    def _is_current(self, kept: _Remembered) -> bool:
        """After a change, the first page of a kind to be read again tells which others are as they were."""
        kind, latest = kept.kind, self._by_kind.get(kept.kind)
        read_at, now = self._by_event.get(kind.event, (0, None))
        if read_at <= max(time.monotonic() - SECONDS_TRUSTED, self._changed_at.get(kind.club, 0)):
            return False
        if not (latest and now and latest.state_for(kind) == now.state_for(kind)):
            return False
        return latest.state_of(kept.part) == kept.state

    def _remember(self, environ: WSGIEnvironment, began: float, response: Any) -> None:
        watch, key = environ.get(WATCH), _key(environ)
        if not (watch and key and response.status_code in (200, 304)):
            return
        if self._bytes > MOST_BYTES:
            self._answers, self._by_event, self._by_kind, self._bytes = {}, {}, {}, 0
        # A response's cookies are not among its items, so none is ever repeated.
        etag, headers, page = response["ETag"].removeprefix("W/"), list(response.items()), None
        if watch.part is None and response.status_code == 200:
            page = Answer(200, headers, response.content)
            self._bytes += len(page.body)
        elif (before := self._answers.get(key)) and before.etag == etag:
            page = before.page
        unchanged = Answer(304, [each for each in headers if each[0] in ("ETag", "Cache-Control", "Vary")])
        self._bytes += BYTES_AN_ANSWER * (key not in self._answers)
        kind, part = watch.kind, watch.part
        self._answers[key] = _Remembered(kind, part, watch.state_of(part), etag, unchanged, page)
        self._by_kind[kind], self._by_event[kind.event] = watch, (began, watch)

    def in_front_of(self, site: WSGIApplication) -> WSGIApplication:
        def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
            if answer := self.recall(environ):
                start_response(f"{answer.status} {HTTPStatus(answer.status).phrase}", answer.headers)
                return [answer.body]
            began, response = time.monotonic(), site(environ, start_response)
            self._remember(environ, began, response)
            return response

        return application


def is_a_poll(environ: Mapping[str, Any]) -> bool:
    """A person who opens a page again sends its ETag too, but may need a cookie, and must not wait."""
    return (
        environ["REQUEST_METHOD"] == "GET"
        and "HTTP_IF_NONE_MATCH" in environ
        and "HTTP_HX_REQUEST" in environ
    )


def _key(environ: Mapping[str, Any]) -> object:
    """Equal for polls that get the same answer. None for any other request, and for whoever is logged in."""
    if not is_a_poll(environ):
        return None
    cookies = parse_cookie(environ.get("HTTP_COOKIE", ""))
    if settings.SESSION_COOKIE_NAME in cookies or "messages" in cookies:
        return None
    return *map(environ.get, ALIKE_IN), cookies.get(settings.LANGUAGE_COOKIE_NAME)


polls = Polls()
