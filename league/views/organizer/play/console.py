"""The page from which an event is run, and its buttons."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from league.actions.events.ceremony import publish_standings
from league.actions.jobs.running import run_jobs_here
from league.actions.play import finishing, rounds
from league.actions.play.planning import plan_again
from league.actions.play.scoring import settle_late_result
from league.models import Event, Job, LateResult
from league.modes import mode_of
from league.reports.events.console import console
from league.reports.play.hall import alerts, clocks
from league.reports.play.held_hands import held_for_organizer
from league.reports.transfer.backups import backup_trouble
from league.runtime.shared_cache import redis_is_down
from league.views.organizer.access import event_button, for_event, organizer
from league.views.organizer.addresses import phone_address
from league.views.pages import Context, attempt, live_page, posted_number, shown


@for_event
@require_safe
def console_page(request: HttpRequest, event: Event) -> HttpResponseBase:
    if (home := mode_of(event.stages.current()).home_route) != "console":
        return redirect(home, event.slug)
    now, phones = clocks(event), phone_address(request)
    outdated, shut_out = phones.outdates_signs_of(event), phones.shuts_out_signs_of(event)
    is_down, trouble = redis_is_down(), backup_trouble(event.club)

    def context() -> Context:
        report = console(event)
        return {
            "tab": "console",
            "console": report,
            "job": report.stage_progress.job,
            "alerts": alerts(event),
            "held": held_for_organizer(event),
            "clocks": now,
            "outdated": outdated,
            "shut_out": shut_out,
            "phones": phones,
            "redis_is_down": is_down,
            "backup_trouble": trouble,
        }

    job = Job.objects.filter(stage__event=event, kind=Job.Kind.PLAN).order_by("id").last()
    planning = job and (job.pk, job.state, job.percent, job.stalled)
    signs = outdated, shut_out, phones.is_let_in
    return live_page(
        request, event, "organizer/play/console.html", context, planning, now, signs, is_down, trouble
    )


@event_button("console")
def start_round(request: HttpRequest, event: Event) -> None:
    number, by = posted_number(request, "round"), organizer(request)
    rounds.start_round(event, number, by=by)


@event_button("console")
def add_round(request: HttpRequest, event: Event) -> None:
    number = posted_number(request, "round")
    if rounds.add_round(event, number, by=organizer(request)):
        messages.success(request, _("Round {number} is added.").format(number=number))
    else:
        messages.warning(
            request, _("No round was added, for the rounds had changed since you opened that page.")
        )


@event_button("console")
def stop_early(request: HttpRequest, event: Event) -> None:
    rounds.stop_early(event, by=organizer(request), shown=shown(request))


@for_event
@require_POST
def finish(request: HttpRequest, event: Event) -> HttpResponse:
    return attempt(
        request,
        lambda: finishing.finish(event, by=organizer(request)),
        reverse("console", args=[event.slug]),
        then=reverse("after", args=[event.slug]),
    )


@event_button("console")
def reopen(request: HttpRequest, event: Event) -> None:
    finishing.reopen(event, by=organizer(request))


@event_button("console")
def publish(request: HttpRequest, event: Event) -> None:
    publish_standings(event, request.POST.get("published") == "yes", by=organizer(request))


@event_button("console")
def plan(request: HttpRequest, event: Event) -> None:
    """Try again and, where the worker doesn't answer, do its job in this request."""
    plan_again(event)
    if request.POST.get("here"):
        run_jobs_here(event)


@event_button("console")
def late_result(request: HttpRequest, event: Event, late_id: int) -> None:
    late = get_object_or_404(LateResult, pk=late_id, game__match__round__stage__event=event)
    accept, by = bool(request.POST.get("accept")), organizer(request)
    settle_late_result(late, accept=accept, by=by)
