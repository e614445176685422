"""Version 1 of the API."""

from django.urls import URLPattern, URLResolver, path, re_path
from django.views.generic import RedirectView
from ninja import NinjaAPI

from league.api import clubs, events, games, scoring, seasons, standings
from league.api.cors import with_cors
from league.api.manual import Manual
from league.api.problems import explain_problems, not_found

ABOUT = """Read what clubs have published, and record hands with a table's token.

Reads need no key, and pages on other sites may make them. Names are as each club shows them to the public.
Send an answer's `ETag` back in `If-None-Match` to get 304 while nothing has changed."""


class Api(NinjaAPI):
    @property
    def urls(self) -> tuple[list[URLResolver | URLPattern], str, str]:
        routes, app, namespace = super().urls
        routes = [
            path("", RedirectView.as_view(pattern_name="api:openapi-view"), name="api-root"),
            *(route for route in routes if getattr(route, "name", "") != "api-root"),
            re_path("", not_found, name="not_found"),
        ]
        for route in routes:
            if isinstance(route, URLPattern):
                route.callback = with_cors(route.callback)
        return routes, app, namespace


api = Api(title="Upcard", version="1", description=ABOUT, urls_namespace="api", docs=Manual())
explain_problems(api)
for topic in (clubs, events, standings, games, seasons, scoring):
    api.add_router("", topic.router)
