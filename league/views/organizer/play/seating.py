"""Wishes, swaps and printed cards."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from league.actions.play.planning import accept_plan
from league.actions.play.seating import can_swap, set_cards_printed, set_wishes, swap
from league.forms.seating import SwapForm, WishesForm
from league.models import Event
from league.modes import mode_of
from league.names import alphabetical
from league.reports.play.absences import away_by_round
from league.reports.play.planning import StageProgress
from league.reports.play.swaps import Swap
from league.views.organizer.access import event_button, for_event, organizer, typed_in
from league.views.organizer.events.people import people_page
from league.views.pages import attempt, posted_number


@for_event
def seating(request: HttpRequest, event: Event) -> HttpResponse:
    stage_progress = StageProgress.of(event.stages.current())
    stage, first = stage_progress.stage, stage_progress.next_number
    if "seating" not in mode_of(stage).pages:
        return redirect("console", event.slug)
    here = sorted(
        (entry for entry in stage.field() if not entry.left), key=lambda entry: alphabetical(entry.name)
    )
    names, swapping = {entry.pk: entry.name for entry in here}, "swap" in request.POST
    swappable = range(first - bool(stage_progress.played), first + len(stage_progress.upcoming))
    swap_form = SwapForm(
        request.POST if swapping else None,
        names=names,
        rounds=swappable,
        initial={"round": first if stage_progress.upcoming else first - 1},
    )
    wishes_form = WishesForm(
        None if swapping else typed_in(request),
        wishes=stage.wishes,
        names=names,
        tables=len(names) * stage.entry_size // event.rules.variant.seats,
        rounds=range(first, stage_progress.last_number + 1),
    )
    if swap_form.is_valid():
        with swap_form.showing_refusals():
            return _swap(request, stage_progress, swap_form.cleaned_data, names)
    if wishes_form.is_valid():
        with wishes_form.showing_refusals():
            set_wishes(event, wishes_form.wishes(), by=organizer(request))
            return redirect("console", event.slug)
    away = [(number, entries) for number, entries in away_by_round(stage).items() if number in swappable]
    context = {
        "can_swap": can_swap(stage_progress),
        "away": away,
        "swap_form": swap_form,
        "form": wishes_form,
    }
    return people_page(request, event, "seating", context)


def _swap(
    request: HttpRequest, stage_progress: StageProgress, typed: dict[str, int], names: dict[int, str]
) -> HttpResponse:
    number, one, other = typed["round"], typed["one"], typed["other"]
    at = number - stage_progress.stage.rounds_before - 1
    event, returning = stage_progress.stage.event, Swap(stage_progress, at, one, other).returning
    plans_again = swap(event, number, one, other, by=organizer(request))
    words = (
        _("{one} plays in round {round}, and {other} sits out.")
        if returning
        else _("{one} and {other} trade places in round {round}.")
    )
    one, other = (other, one) if returning == other else (one, other)
    done = words.format(one=names[one], other=names[other], round=number)
    if plans_again:
        done += " " + _("The rounds to come are planned again to suit.")
    if at >= stage_progress.played and not stage_progress.follows_results:
        done += " " + _("From now on, a new plan changes as little as possible.")
    messages.success(request, done)
    return redirect("console", event.slug)


@for_event
@require_POST
def cards_printed(request: HttpRequest, event: Event) -> HttpResponse:
    printed = request.POST.get("printed") == "yes"
    back = reverse("console" if request.POST.get("console") else "seating", args=[event.slug])
    return attempt(request, lambda: set_cards_printed(event, printed, by=organizer(request)), back)


@event_button("console")
def accept(request: HttpRequest, event: Event) -> None:
    accept_plan(event, posted_number(request, "job"), by=organizer(request))
