"""The pages before and after play. Tonight's is the console."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from league.models import Event
from league.modes import mode_of
from league.reports.events.door import sign_ups
from league.reports.events.estimate import head_count
from league.reports.events.parts import Part, has_begun, part_now
from league.reports.events.takings import takings
from league.reports.play.planning import StageProgress
from league.views.organizer.access import for_event


@for_event
@require_safe
def open_event(request: HttpRequest, event: Event) -> HttpResponse:
    part = part_now(event)
    return redirect(mode_of(event.stages.current()).home_route if part is Part.TONIGHT else part, event.slug)


@for_event
@require_safe
def before(request: HttpRequest, event: Event) -> HttpResponse:
    stage = event.stages.current()
    situation = StageProgress.of(stage).situation
    context = {
        "stage": stage,
        "has_begun": has_begun(event),
        "is_ahead": event.date > event.club.today(),
        "is_announced": event.published and bool(event.starts_at or event.place),
        "entered": len(situation.present),
        "head_count": head_count(stage.format, situation),
        "sign_ups": sign_ups(event),
    }
    return render(request, "organizer/events/before.html", {"event": event, "tab": "before"} | context)


@for_event
@require_safe
def after(request: HttpRequest, event: Event) -> HttpResponse:
    context = {"takings": takings(event)}
    return render(request, "organizer/events/after.html", {"event": event, "tab": "after"} | context)
