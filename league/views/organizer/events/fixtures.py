"""Run a fixture league."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from league.actions.leagues import fixtures as actions
from league.actions.leagues.fixture_lists import draw_fixtures
from league.actions.leagues.schedules import set_schedule
from league.forms.fixtures import MoveForm, ScheduleForm
from league.models import Event, Game, LateResult, Stage
from league.models.fixtures import Fixture
from league.reports.leagues.bookings import matches_to_come
from league.reports.leagues.disputes import disputes
from league.reports.leagues.fixture_lists import (
    Booking,
    clashes,
    drawn_entries,
    groups_are_outdated,
    idle_divisions,
    missing_fixtures,
)
from league.reports.leagues.fixtures import (
    fixture_line,
    half_signed,
    late_cards,
    league_stage,
    page_of_fixtures,
)
from league.reports.leagues.match_cards import awaited_side
from league.reports.play.games import tell_late_result
from league.reports.play.hall import alerts
from league.reports.play.held_hands import held_for_organizer
from league.reports.play.rounds import progress
from league.reports.standings.drawing import drawing
from league.reports.transfer.backups import backup_trouble
from league.views.match_cards import card_page
from league.views.organizer.access import event_button, for_event, organizer, typed_in
from league.views.organizer.addresses import phone_address, qr_code
from league.views.pages import attempt


def dated_stage_or_404(event: Event) -> Stage:
    if stage := league_stage(event):
        return stage
    raise Http404


def _fixture(event: Event, fixture_id: int) -> Fixture:
    return get_object_or_404(Fixture.of(event), pk=fixture_id)


@for_event
@require_safe
def fixtures_page(request: HttpRequest, event: Event) -> HttpResponse:
    stage = dated_stage_or_404(event)
    is_on = stage == event.stages.current()
    late = LateResult.objects.filter(game__in=Game.of(event), settled=False, set_aside=False)
    disputed = disputes(event)
    context = {
        **page_of_fixtures(stage, request.GET.get("page")),
        "is_on": is_on,
        "backup_trouble": backup_trouble(event.club),
        "stage": stage,
        "entries": sum(not entry.left for entry in stage.field()),
        "missing": len(missing_fixtures(stage, only_to_count=True)) if is_on else 0,
        "outdated_groups": is_on and groups_are_outdated(stage),
        "is_drawn": stage.current_round() is not None,
        "warnings": [*idle_divisions(stage), *clashes(stage)] if is_on and not event.finished else [],
        "late_cards": [] if event.finished else late_cards(event),
        "unconfirmed": [
            (line, side)
            for line in half_signed(event)
            if (side := awaited_side(line)) and line not in disputed
        ],
        "disputed": disputed,
        "to_come": matches_to_come(stage),
        "bracket": drawing(stage),
        "progress": progress(event),
        "alerts": alerts(event),
        "held": held_for_organizer(event),
        "late": [(each, tell_late_result(each)) for each in late],
    }
    return render(request, "organizer/leagues/fixtures.html", {"event": event, "tab": "fixtures"} | context)


@for_event
def schedule_page(request: HttpRequest, event: Event) -> HttpResponse:
    stage = dated_stage_or_404(event)
    form = ScheduleForm(typed_in(request), stage, drawn_entries(stage))
    if form.is_valid():
        first, by = form.cleaned_data["first"], organizer(request)
        with form.showing_refusals():
            set_schedule(event, first, form.schedule, form.teams, by=by)
            messages.success(request, _("The settings are saved."))
            # These change what the form itself offers.
            again = {"first", "weeks", "divisions"}.intersection(form.changed_data)
            return redirect("schedule" if again else "organize_fixtures", event.slug)
    return render(
        request, "organizer/leagues/schedule.html", {"event": event, "tab": "schedule", "form": form}
    )


@event_button("organize_fixtures")
def draw(request: HttpRequest, event: Event) -> None:
    dated_stage_or_404(event)
    draw_fixtures(event, by=organizer(request))


@for_event
def match_page(request: HttpRequest, event: Event, fixture_id: int) -> HttpResponse:
    fixture = _fixture(event, fixture_id)
    initial = {"date": fixture.date, "time": fixture.time, "venue": fixture.venue}
    form = MoveForm(typed_in(request), initial=initial)
    if form.is_valid():
        date, time, venue = (form.cleaned_data[name] for name in initial)
        with form.showing_refusals():
            actions.move_match(fixture, date, f"{time:%H:%M}", venue, by=organizer(request))
            messages.success(request, _("The match is saved."))
            return redirect("organize_fixtures", event.slug)
    phones = phone_address(request)
    link = phones.site + fixture.get_absolute_url()
    context = {
        "phones": phones,
        "line": fixture_line(fixture),
        "form": form,
        "link": link,
        "code": qr_code(link),
    }
    return render(request, "organizer/leagues/match.html", {"event": event, "tab": "fixtures"} | context)


@for_event
def book_match(request: HttpRequest, event: Event, slot: str) -> HttpResponse:
    coming = next((each for each in matches_to_come(dated_stage_or_404(event)) if each.slot == slot), None)
    if coming is None:
        messages.warning(request, _("That match has its sides by now. Move it in the list below."))
        return redirect("organize_fixtures", event.slug)
    form = MoveForm(typed_in(request), initial=coming.booking._asdict())
    if form.is_valid():
        date, time, venue = (form.cleaned_data[name] for name in coming.booking._fields)
        with form.showing_refusals():
            actions.book_match(event, slot, Booking(date, f"{time:%H:%M}", venue), by=organizer(request))
            messages.success(request, _("The match is saved."))
            return redirect("organize_fixtures", event.slug)
    context = {"event": event, "tab": "fixtures", "coming": coming, "form": form}
    return render(request, "organizer/leagues/booking.html", context)


@for_event
def match_card(request: HttpRequest, event: Event, fixture_id: int) -> HttpResponse:
    line = fixture_line(_fixture(event, fixture_id))
    return card_page(
        request, line, organizer(request), (0, 1), "organizer/leagues/match_card.html", {"tab": "fixtures"}
    )


@for_event
@require_POST
def forfeit(request: HttpRequest, event: Event, fixture_id: int) -> HttpResponse:
    fixture, by = _fixture(event, fixture_id), organizer(request)
    absent = [side for side in (1, 2) if str(side) in request.POST.getlist("absent")]
    return attempt(
        request,
        lambda: actions.forfeit_match(fixture, absent, by=by),
        reverse("organize_match", args=[event.slug, fixture.pk]),
    )


@for_event
@require_POST
def replace_link(request: HttpRequest, event: Event, fixture_id: int) -> HttpResponse:
    fixture = _fixture(event, fixture_id)
    return attempt(
        request,
        lambda: actions.replace_match_link(fixture, by=organizer(request)),
        reverse("organize_match", args=[event.slug, fixture.pk]),
        done=_("The old link no longer works. Send the players the new one."),
    )
