"""The front page, the language switch and the health check."""

from django.conf import settings
from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.db import DatabaseError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_safe

from league.models import Club
from league.reports.club.public import public_clubs

CLUBS_A_PAGE, FEW_CLUBS, EVENTS_SHOWN = 100, 4, 5


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    """Each club with its latest events or, on a site with many clubs, only their names."""
    page = Paginator(public_clubs(), CLUBS_A_PAGE).get_page(request.GET.get("page"))
    few = page.paginator.count <= FEW_CLUBS
    clubs = [
        (
            club,
            club.events.public(even_if_hidden=True).order_by("finished", "-date", "-id")[:EVENTS_SHOWN]
            if few
            else (),
        )
        for club in page
    ]
    return render(
        request, "public/home.html", {"clubs": clubs, "page": page, "is_new": not User.objects.exists()}
    )


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        Club.objects.exists()
    except DatabaseError:
        return HttpResponse("The database does not answer.\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")


@require_safe
def switch_language(request: HttpRequest, code: str) -> HttpResponse:
    """A link, not a form, so that it works on a table's page, which has no CSRF token."""
    if code not in dict(settings.LANGUAGES):
        raise Http404
    back = request.GET.get("next", "")
    response = redirect(back if back.startswith("/") and url_has_allowed_host_and_scheme(back, None) else "/")
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME, code, max_age=settings.LANGUAGE_COOKIE_AGE, samesite="Lax"
    )
    return response
