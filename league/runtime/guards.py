"""What every request passes through: headers, a limit on size, and a database that is away."""

import errno
import logging
import re
from collections.abc import Callable

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

logger = logging.getLogger(__name__)

POLICY = "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'"
MEGABYTE = 1024 * 1024
MOST_BYTES, MOST_BYTES_UPLOADED = MEGABYTE, 100 * MEGABYTE
TAKE_UPLOADS = ("/organize/", "/welcome/")


def turn_away(request: HttpRequest, status: int, code: str, title: str, advice: str) -> HttpResponse:
    """The page is made without the request, for reading the visitor's session may be what failed."""
    if request.path.startswith("/api/"):
        return JsonResponse({"code": code, "field": None, "message": f"{title}. {advice}"}, status=status)
    return HttpResponse(
        render_to_string("turned_away.html", {"title": title, "advice": advice}), status=status
    )


def client_address(request: HttpRequest) -> str:
    """Behind our own proxy, the last address in its header is the only one that a visitor can't make up."""
    forwarded = request.headers.get("X-Forwarded-For", "") if settings.SITE_URL else ""
    return forwarded.rpartition(",")[2].strip() or request.META.get("REMOTE_ADDR", "")


class Guards:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self._too_large(request) or self.get_response(request)
        framed_by = "*" if getattr(response, "xframe_options_exempt", False) else "'none'"
        response["Content-Security-Policy"] = f"{POLICY}; frame-ancestors {framed_by}"
        response.setdefault("Cache-Control", "no-store")
        return response

    def _too_large(self, request: HttpRequest) -> HttpResponse | None:
        length = request.META.get("CONTENT_LENGTH") or ""
        most = MOST_BYTES_UPLOADED if request.path.startswith(TAKE_UPLOADS) else MOST_BYTES
        if not length.isdecimal() or float(length) <= most:
            return None
        advice = _("This page takes up to {most} MB. Go back, and send less.").format(most=most // MEGABYTE)
        return turn_away(request, 413, "too_large", _("That is too large"), advice)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OSError) and is_a_full_disk(error):
            return _unavailable(request, _make_room())
        return (
            database_is_away(request, error) if isinstance(error, OperationalError | InterfaceError) else None
        )


def is_a_full_disk(error: OSError) -> bool:
    """`tempfile` has its own way of saying so."""
    return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) or "usable temporary" in str(error)


def _make_room() -> str:
    return _("The computer's disk seems to be full. Make room on it, then reload this page.")


def database_is_away(request: HttpRequest, error: Exception) -> HttpResponse:
    cause = str(error).strip().partition("\n")[0]
    logger.warning("The database failed: %s", cause)
    if re.search("disk|space", cause):
        return _unavailable(request, _make_room())
    return _unavailable(request, _("Its database isn't answering. Wait a moment, then reload this page."))


def _unavailable(request: HttpRequest, advice: str) -> HttpResponse:
    response = turn_away(request, 503, "unavailable", _("Upcard can't save or read just now"), advice)
    response["Retry-After"] = "2"
    return response
