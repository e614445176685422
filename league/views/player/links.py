"""A link is the only key to the pages behind it, so they need neither a log-in nor a CSRF token."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from league.public_names import showing
from league.runtime.guards import turn_away
from league.runtime.throttles import CHANGES_FROM_A_TABLE

View = Callable[..., HttpResponseBase]


def for_link(view: View) -> View:
    """Changes are limited by link and card, so one table never holds up its hall. Names are in full."""

    @csrf_exempt
    @wraps(view)
    def limited(request: HttpRequest, token: str, **more: Any) -> HttpResponseBase:
        if request.method == "POST" and not CHANGES_FROM_A_TABLE.allows(f"{token}{more.get('entry_id', '')}"):
            return CHANGES_FROM_A_TABLE.refusal(request)
        try:
            with showing(None):
                return view(request, token, **more)
        except Http404:
            advice = _("The organizer may have replaced it. Ask them for the new one.")
            return turn_away(request, 404, "link", _("This link doesn't work"), advice)

    return limited
