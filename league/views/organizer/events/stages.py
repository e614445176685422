"""The stage to come: choose it, then see who goes through."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from games.formats import FORMATS
from games.pairing.next_stage import partnerships, picked_so_far
from games.refusal import Refusal
from league.actions.events.stages import choose_next_stage, set_up_next_stage
from league.choices import NextStage
from league.forms.stages import NextStageForm, next_stage_initial
from league.models import Event
from league.reports.play.fingerprints import seeds_fingerprint
from league.reports.standings.next_stage import formats_after, qualifiers
from league.views.organizer.access import for_event, organizer, typed_in
from league.views.pages import attempt, shown


@for_event
def next_stage(request: HttpRequest, event: Event) -> HttpResponse:
    if "drop" in request.POST:
        return attempt(
            request,
            lambda: choose_next_stage(event, None, by=organizer(request)),
            reverse("console", args=[event.slug]),
        )
    stage = event.stages.current()
    formats, divisions = formats_after(stage), stage.schedule.divisions
    if not formats:
        messages.error(request, _("A knockout ends the event, so no stage can follow it."))
        return redirect("console", event.slug)
    of_players = stage.entry_size < event.rules.variant.side_size
    if event.next_stage:
        wanted = NextStage.from_json(event.next_stage)
    else:
        places = [(division, 1, 4 if of_players else 2) for division in range(divisions) if divisions > 1]
        wanted = NextStage(next(each.key for each in formats if each.eliminates), places=places)
    if divisions > 1 and not wanted.places:
        wanted = replace(wanted, places=[(0, 1, wanted.top or len(stage.field()))])
    form = NextStageForm(
        typed_in(request),
        initial=next_stage_initial(wanted),
        of_players=of_players,
        formats=formats,
        divisions=[stage.group_title(at) for at in range(divisions)],
    )
    if form.is_valid():
        with form.showing_refusals():
            choose_next_stage(event, form.wanted(), by=organizer(request))
            return redirect("console", event.slug)
    return render(
        request, "organizer/events/next_stage.html", {"event": event, "tab": "console", "form": form}
    )


@for_event
def set_up_stage(request: HttpRequest, event: Event) -> HttpResponse:
    """Picks so far travel in the address, so that Back takes one back."""
    console = reverse("console", args=[event.slug])
    picks = [int(pick) for pick in request.GET.getlist("pick") if pick.isdecimal() and len(pick) < 18]
    if request.method == "POST":
        by = organizer(request)
        return attempt(
            request, lambda: set_up_next_stage(event, by=by, picks=picks, shown=shown(request)), console
        )
    if event.next_stage is None:
        return redirect(console)
    wanted = NextStage.from_json(event.next_stage)
    try:
        through = qualifiers(event, wanted)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("next_stage", event.slug)
    names = {row.record.entry: row.name for row in through.rows}
    if wanted.pairing == "picked" or through.size == 1:
        sides, free = picked_so_far(list(names), through.size, picks)
    else:
        sides, free = (
            partnerships(list(names), through.size, wanted.pairing, (), event.stages.current().seed),
            [],
        )
    context = {
        "format": FORMATS[wanted.format_key],
        "sides": [" & ".join(names[entry] for entry in side) for side in sides],
        "free": [(entry, names[entry]) for entry in free],
        "picks": picks,
        "notes": through.notes,
        "seeds": seeds_fingerprint(wanted, list(names)),
    }
    return render(request, "organizer/events/set_up_stage.html", {"event": event, "tab": "console"} | context)
