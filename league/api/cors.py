"""For every route: reads from other sites, HEAD and OPTIONS, and JSON for a wrong method."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from league.api.problems import problem

View = Callable[..., HttpResponseBase]

# A browser gives a page of another site nothing under “*” if cookies were sent, so it sees what a visitor
# sees. Authorization is not among the allowed headers: a table's token is not for other sites' pages.
ANY_SITE_MAY_READ = {"Access-Control-Allow-Origin": "*", "Access-Control-Expose-Headers": "ETag"}
PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, HEAD",
    "Access-Control-Allow-Headers": "If-None-Match",
    "Access-Control-Max-Age": "86400",
}


def with_cors(view: View) -> View:
    @csrf_exempt
    @wraps(view)
    def answered(request: HttpRequest, **parts: Any) -> HttpResponseBase:
        method = request.method
        if method == "OPTIONS":
            return HttpResponse(status=204, headers=ANY_SITE_MAY_READ | PREFLIGHT)
        request.method = "GET" if method == "HEAD" else method
        response = view(request, **parts)
        request.method = method
        if response.status_code == 405:
            allowed = response["Allow"]
            response = problem(405, "method", _("This address takes only {methods}.").format(methods=allowed))
            response["Allow"] = allowed
        if method in ("GET", "HEAD") and "Authorization" not in request.headers:
            for name, value in ANY_SITE_MAY_READ.items():
                response[name] = value
        return response

    return answered
