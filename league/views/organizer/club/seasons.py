"""A club's seasons."""

from django.contrib import messages
from django.db.models import Count, Max, Min
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from league.actions.events.next_events import seed_play_off
from league.actions.leagues import seasons as actions
from league.forms.leagues.next_events import PlayOffForm
from league.forms.seasons import SeasonForm
from league.models import Club, Season
from league.reports.leagues.seasons import public_table, season_table
from league.reports.leagues.short_tables import of_season
from league.tabular.seasons import season_listing
from league.views.downloads import download
from league.views.organizer.access import for_club, organizer, typed_in
from league.views.organizer.events.sharing import sharing
from league.views.pages import Context, attempt
from league.views.season_tables import card_context, table_context


def _page(request: HttpRequest, club: Club, name: str, context: Context) -> HttpResponse:
    return render(request, f"organizer/club/{name}.html", {"club": club, "tab": "seasons"} | context)


@for_club
@require_safe
def seasons(request: HttpRequest, club: Club) -> HttpResponse:
    listed = club.seasons.annotate(size=Count("events"), start=Min("events__date"), end=Max("events__date"))
    return _page(request, club, "seasons", {"seasons": listed.order_by("-id")})


@for_club
@require_safe
def season_page(request: HttpRequest, club: Club, season_id: int) -> HttpResponse:
    """With the events that the public can't see."""
    season = get_object_or_404(club.seasons, pk=season_id)
    public = season.events.public(even_if_hidden=True)
    context = table_context(season_table(season, published_only=False), request.path) | {
        "is_public": public.exists(),
        "unseen": season.events.filter(finished=True).exclude(pk__in=season.events.public()).count(),
        "latest": season.events.first(),
    }
    embed = reverse("season_embed", args=[club.slug, season.pk])
    context |= sharing(
        request, season.name, of_season(public_table(season)), season.get_absolute_url(), embed
    )
    return _page(request, club, "season", context)


@for_club
@require_safe
def card_page(request: HttpRequest, club: Club, season_id: int, who: str) -> HttpResponse:
    table = season_table(get_object_or_404(club.seasons, pk=season_id), published_only=False)
    return _page(request, club, "season_card", card_context(table, who))


@for_club
@require_safe
def season_file(request: HttpRequest, club: Club, season_id: int, kind: str) -> HttpResponse:
    season = get_object_or_404(club.seasons, pk=season_id)
    return download(season_listing(season_table(season, published_only=False)), kind, season)


@for_club
def edit_season(request: HttpRequest, club: Club, season_id: int | None = None) -> HttpResponse:
    season = Season(club=club) if season_id is None else get_object_or_404(club.seasons, pk=season_id)
    form = SeasonForm(typed_in(request), season)
    if form.is_valid():
        with form.showing_refusals():
            typed = form.cleaned_data
            actions.save_season(season, typed["name"], form.scheme, typed["events"], ranks=typed["ranks"])
            messages.success(request, _("The season is saved."))
            return redirect("organize_season", club.slug, season.pk)
    return _page(request, club, "season_form", {"season": season, "form": form})


@for_club
def play_off(request: HttpRequest, club: Club, season_id: int) -> HttpResponse:
    season = get_object_or_404(club.seasons, pk=season_id)
    form = PlayOffForm(typed_in(request), initial={"name": _("Play-off"), "date": club.today(), "top": 8})
    if form.is_valid():
        with form.showing_refusals():
            event = seed_play_off(season, **form.cleaned_data, by=organizer(request))
            return redirect("console", event.slug)
    return _page(request, club, "play_off", {"season": season, "form": form})


@for_club
@require_POST
def delete_season(request: HttpRequest, club: Club, season_id: int) -> HttpResponse:
    season = get_object_or_404(club.seasons, pk=season_id)
    return attempt(
        request,
        lambda: actions.delete_season(season, by=organizer(request)),
        reverse("edit_season", args=[club.slug, season.pk]),
        done=_("{name} is deleted.").format(name=season.name),
        then=reverse("seasons", args=[club.slug]),
    )
