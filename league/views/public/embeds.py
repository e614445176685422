"""Standings for a frame on the club's own site. Whoever asks, they show what the public may see."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.translation import get_language, override
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from league.models import Club, Event, Season
from league.reports.caching.freshness import club_state
from league.reports.leagues.seasons import public_seasons, public_table
from league.reports.leagues.short_tables import ShortTable, of_season, public_short_table
from league.views.pages import Context, shared_page


def _embed(
    request: HttpRequest, club: Club, of: Event | Season, table: Callable[[], ShortTable | None]
) -> HttpResponseBase:
    """`?top=` cuts it short, and `?lang=` chooses the language."""
    top, language = request.GET.get("top", ""), request.GET.get("lang", "")

    def context() -> Context:
        whole = table()
        return {
            "of": of,
            "table": whole and whole.top(int(top)) if top.isdecimal() and len(top) < 6 else whole,
        }

    with override(language if language in dict(settings.LANGUAGES) else get_language()):
        return shared_page(request, club, club_state(club), "public/embed.html", context)


@require_safe
@xframe_options_exempt
def event_embed(request: HttpRequest, slug: str) -> HttpResponseBase:
    event = get_object_or_404(Event.objects.public(even_if_hidden=True).select_related("club"), slug=slug)
    return _embed(request, event.club, event, lambda: public_short_table(event))


@require_safe
@xframe_options_exempt
def season_embed(request: HttpRequest, slug: str, season_id: int) -> HttpResponseBase:
    season = get_object_or_404(public_seasons(get_object_or_404(Club, slug=slug)), pk=season_id)
    return _embed(request, season.club, season, lambda: of_season(public_table(season)))
