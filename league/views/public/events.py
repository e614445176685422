"""An event as the public sees it."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django_tables2 import RequestConfig

from games.rules import wording
from league.models import Event, Game
from league.modes import mode_of
from league.names import alphabetical
from league.reports.caching.freshness import event_state, results_state, watch
from league.reports.club.clubs import organizes
from league.reports.events.calendar_file import calendar_file
from league.reports.events.door import sign_ups
from league.reports.events.invitations import is_to_come, particulars
from league.reports.play.fairness import meetings
from league.reports.play.games import sheet
from league.reports.play.races import game_chart, night_chart
from league.reports.play.rounds import progress, rounds_to_browse
from league.reports.standings import event_words
from league.reports.standings.drawing import drawing
from league.reports.standings.live_standings import shown_standings
from league.reports.standings.podium import podiums
from league.tabular.standings import sections
from league.views.downloads import attachment
from league.views.pages import Context, shared_page
from league.views.public.access import event_for, for_public

ROWS_A_PAGE = 300
SHOW_GAMES_IN_PLAY = ("round", "game", "bracket", "fixtures")


def frame(request: HttpRequest, event: Event, tab: str) -> Context:
    stages = list(event.stages.live())
    return {
        "event": event,
        "tab": tab,
        "organizes": organizes(request.user, event),
        "progress": progress(event),
        "current_stage": stages[-1],
        "pages": {page for stage in stages for page in mode_of(stage).pages},
    }


def event_page(
    request: HttpRequest,
    event: Event,
    tab: str,
    context: Callable[[], Context],
    folder: str = "public",
    template: str = "",
) -> HttpResponseBase:
    shows_hands = tab in SHOW_GAMES_IN_PLAY
    state = event_state(event) if shows_hands else results_state(event)
    watch(request, event, lambda _part: state, shows_hands=shows_hands)
    # Someone who stops being an organizer changes the club's revision, and so the ETag too.
    return shared_page(
        request,
        event.club,
        state,
        template or f"{folder}/{tab}.html",
        lambda: frame(request, event, tab) | context(),
    )


@for_public(event_for)
def standings_page(request: HttpRequest, event: Event) -> HttpResponseBase:
    asked = request.GET.get("after", "")

    def context() -> Context:
        if is_to_come(event):
            return _invitation(event)
        if event.is_hidden:
            return {}
        after = int(asked) if asked.isdecimal() and len(asked) < 5 else 0
        report = shown_standings(event, after or None)
        shown = sections(report)
        for _title, table in (each for section in shown for each in section.tables):
            RequestConfig(request, paginate={"per_page": ROWS_A_PAGE}).configure(table)
        return {
            "standings": report,
            "sections": shown,
            "lead": event_words.lead(report),
            "loners": event_words.loners_basis(report),
            "podiums": [] if report.after else podiums(event),
        }

    return event_page(request, event, "standings", context, template="public/event_home.html")


def _invitation(event: Event) -> Context:
    entered = (entry.name for entry in event.stages.current().field() if not entry.left)
    return {
        "page": "public/invitation.html",
        "particulars": (said := particulars(event)),
        "lead": " · ".join(filter(None, (said.when, said.place, said.price))),
        "sign_ups": sign_ups(event),
        "entered": sorted(entered, key=alphabetical),
    }


@for_public(event_for)
def calendar_download(request: HttpRequest, event: Event) -> HttpResponseBase:
    link = settings.SITE_URL and settings.SITE_URL + event.get_absolute_url()
    return attachment(calendar_file(event, link), "ics", event)


@for_public(event_for)
def round_page(request: HttpRequest, event: Event, number: int | None = None) -> HttpResponseBase:
    """Without a number, the page follows the round in play."""
    return event_page(
        request,
        event,
        "round",
        lambda: dict(zip(("numbers", "round"), rounds_to_browse(event, number), strict=True)),
    )


@for_public(event_for)
def game_page(request: HttpRequest, event: Event, game_id: int) -> HttpResponseBase:
    game = get_object_or_404(Game.of(event), pk=game_id)
    return event_page(
        request,
        event,
        "game",
        lambda: {"sheet": (game_sheet := sheet(game)), "chart": game_chart(game_sheet)},
    )


@for_public(event_for)
def race_page(request: HttpRequest, event: Event) -> HttpResponseBase:
    return event_page(request, event, "race", lambda: {"chart": night_chart(event)})


@for_public(event_for)
def bracket_page(request: HttpRequest, event: Event) -> HttpResponseBase:
    return event_page(request, event, "bracket", lambda: {"bracket": drawing(event.stages.current())})


@for_public(event_for)
def fairness_page(request: HttpRequest, event: Event) -> HttpResponseBase:
    return event_page(request, event, "fairness", lambda: {"meetings": meetings(event)})


@for_public(event_for)
def rules_page(request: HttpRequest, event: Event) -> HttpResponseBase:

    def context() -> Context:
        rules = event.rules
        return {
            "values": wording.point_values(rules),
            "ending": wording.how_it_ends(rules),
            "playing": wording.how_it_is_played(rules),
            "running": event_words.running(event),
        }

    return event_page(request, event, "rules", context)
