"""The event's log, and undo."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from league.actions.undo import undo
from league.models import Event, Game, Verb
from league.reports.log.lines import log_lines, sentences
from league.views.organizer.access import for_event, organizer
from league.views.pages import attempt

STEPS_A_PAGE = 50


@for_event
@require_safe
def log_page(request: HttpRequest, event: Event) -> HttpResponse:
    page = Paginator(event.log.select_related("user"), STEPS_A_PAGE).get_page(request.GET.get("page"))
    games = Game.of(event).filter(pk__in=[step.game_id for step in page if step.game_id])
    context = {
        "page": page,
        "lines": log_lines(list(page)),
        "live_games": set(games.values_list("pk", flat=True)),
    }
    return render(request, "organizer/play/log.html", {"event": event, "tab": "log"} | context)


@for_event
@require_POST
def undo_step(request: HttpRequest, event: Event, step_id: int) -> HttpResponse:
    step = get_object_or_404(event.log, pk=step_id)

    def undo_and_tell() -> None:
        putting_back = step.verb == Verb.UNDID
        if undo(step, by=organizer(request)):
            words = _("Put back: {step}") if putting_back else _("Undone: {step}")
            about = event.log.get(pk=step.about["step"]) if putting_back else step
            messages.success(request, words.format(step=sentences([about])[0]))
        elif putting_back:
            messages.info(request, _("Nothing changed, for that had been put back already."))
        else:
            messages.info(request, _("Nothing changed, for that step had been undone already."))

    back = reverse("console" if request.POST.get("console") else "log", args=[event.slug])
    return attempt(request, undo_and_tell, back)
