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

PLACES_IN_A_FRAME = 10


def short_embed(embed: str) -> str:
    """The address of an embed's top places. It is the same in a static site."""
    return f"{embed}top-{PLACES_IN_A_FRAME}.html"


def _embed(
    request: HttpRequest, club: Club, of: Event | Season, table: Callable[[], ShortTable | None], number: int
) -> HttpResponseBase:
    """`number` or `?top=` cuts it short, and `?lang=` chooses the language.

    A static site can't read a query, so the code that Upcard gives has the number in its path.
    """
    top, language = request.GET.get("top", str(number or "")), request.GET.get("lang", "")

    def context() -> Context:
        whole = table()
        return {
            "club": club,
            "of": of,
            "table": whole and whole.top(int(top)) if top.isdecimal() and len(top) < 6 else whole,
        }

    with override(language if language in dict(settings.LANGUAGES) else get_language()):
        return shared_page(request, club, club_state(club), "public/embed.html", context)


@require_safe
@xframe_options_exempt
def event_embed(request: HttpRequest, slug: str, number: int = 0) -> HttpResponseBase:
    event = get_object_or_404(Event.objects.public(even_if_hidden=True).select_related("club"), slug=slug)
    return _embed(request, event.club, event, lambda: public_short_table(event), number)


@require_safe
@xframe_options_exempt
def season_embed(request: HttpRequest, slug: str, season_id: int, number: int = 0) -> HttpResponseBase:
    season = get_object_or_404(public_seasons(get_object_or_404(Club, slug=slug)), pk=season_id)
    return _embed(request, season.club, season, lambda: of_season(public_table(season)), number)
