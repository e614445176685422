"""A link is the only key to the pages behind it, so they need neither a log-in nor a CSRF token."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from league.reports.caching.lookups import club_behind_link
from league.reports.club.public import public_names
from league.runtime.guards import turn_away
from league.runtime.throttles import CHANGES_FROM_A_TABLE

View = Callable[..., HttpResponseBase]


def for_link(view: View) -> View:
    """Changes are limited by link and card, so one table never holds up its hall.

    Names are as the club shows them to the public, for anyone can scan a sign.
    """

    @csrf_exempt
    @wraps(view)
    def limited(request: HttpRequest, token: str, **more: Any) -> HttpResponseBase:
        if request.method == "POST" and not CHANGES_FROM_A_TABLE.allows(f"{token}{more.get('entry_id', '')}"):
            return CHANGES_FROM_A_TABLE.refusal(request)
        try:
            with club_behind_link(token) as club, public_names(club) if club else nullcontext():
                return view(request, token, **more)
        except Http404:
            advice = _("The organizer may have replaced it. Ask them for the new one.")
            return turn_away(request, 404, "link", _("This link doesn't work"), advice)

    return limited
