"""The server's half of the browser's outbox, which sends forms in the background and needs plain answers.

204 says that the form is stored, and names the page to go on to. 422 says that it needs a person, and 401
that whoever typed it is not logged in. A view may answer 202: stored, but with a question.
"""

import hashlib
from collections.abc import Callable

from django.contrib.auth.models import AbstractBaseUser, AnonymousUser
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse


def queued_as(request: HttpRequest) -> str:
    """The id of the outbox's item. Empty for a form that is sent as a page."""
    return request.headers.get("X-Queued", "") if request.method == "POST" else ""


def typist_mark(user: AbstractBaseUser | AnonymousUser) -> str:
    """What ties an organizer's items to them. It is no secret, and proves nothing without their log-in."""
    known_as = f"{user.pk} {user.get_username()}"
    return hashlib.sha256(known_as.encode()).hexdigest()[:16] if user.is_authenticated else ""


def answer_the_outbox(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def answer(request: HttpRequest) -> HttpResponse:
        if not queued_as(request):
            return get_response(request)
        if (typist := request.headers.get("X-Typist")) and typist != typist_mark(request.user):
            return HttpResponse(status=401)
        response = get_response(request)
        if isinstance(response, HttpResponseRedirect):
            response.status_code = 401 if response.url.startswith(reverse("login")) else 204
        elif response.status_code == 200:
            response.status_code = 422
        return response

    return answer
