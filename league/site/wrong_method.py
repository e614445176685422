"""A button's address can't be opened as a page, yet logging in or switching language may lead there."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import is_valid_path
from django.utils.translation import gettext as _


def _page_above(path: str) -> str:
    while not is_valid_path(path := path.rstrip("/").rpartition("/")[0] + "/"):
        pass
    return path


class BackToThePage:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if (response.status_code, request.method) != (405, "GET") or request.path.startswith("/api/"):
            return response
        if not (request.path.startswith("/organize/") or "text/html" in request.headers.get("Accept", "")):
            return response
        messages.info(request, _("Nothing was changed. If you had pressed a button, press it again."))
        return redirect(_page_above(request.path))
