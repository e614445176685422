"""Who is looking. A command sees everything. A request sees the least, until its view says more."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.http import HttpRequest, HttpResponse

from league.public_names import UNDECIDED, showing

_is_an_organizer: ContextVar[Callable[[], bool]] = ContextVar("audience", default=lambda: True)


@contextmanager
def organizing_if(is_an_organizer: Callable[[], bool]) -> Iterator[None]:
    """It is asked only when something is hidden."""
    before = _is_an_organizer.set(is_an_organizer)
    try:
        yield
    finally:
        _is_an_organizer.reset(before)


@contextmanager
def as_an_organizer() -> Iterator[None]:
    with organizing_if(lambda: True), showing(None):
        yield


def sees_hidden_standings() -> bool:
    return _is_an_organizer.get()()


def see_the_least(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        with organizing_if(lambda: False), showing(UNDECIDED):
            return get_response(request)

    return middleware
