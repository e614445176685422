"""Styles that show only what applies to the chosen game and format. No page may hold its own."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.formats import FORMATS
from games.rules import VARIANTS

RULE = (
    ".event-form:has([name={0}] [value={2}]:checked) [data-{1}]:not([data-{1}~={2}]) {{ display: none; }}\n"
)


@require_safe
def form_styles(request: HttpRequest) -> HttpResponse:
    rules = [RULE.format("variant", "games", key) for key in VARIANTS]
    rules += [RULE.format("format_key", "formats", key) for key in FORMATS]
    return HttpResponse(rules, content_type="text/css")
