"""Who is in an event."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules.wording import listed
from league.actions.club.ratings import seed_by_rating
from league.actions.events import roster as actions
from league.actions.events.teams import enter_pasted, label_entries
from league.forms.leagues.squads import SquadsForm
from league.forms.people import RosterForm
from league.forms.seating import AdjustmentForm
from league.forms.teams import TeamsForm
from league.models import Event
from league.names import alphabetical
from league.reports.events.parts import Part, part_now
from league.reports.who.roster import displaced_players, not_yet_entered, singles_waiting, sizes_for
from league.views.organizer.access import event_button, for_event, organizer, typed_in
from league.views.organizer.events.people import people_page
from league.views.pages import posted_number


def _address(event: Event) -> str:
    return reverse("door", args=[event.slug])


@for_event
def roster(request: HttpRequest, event: Event) -> HttpResponse:
    stage = event.stages.current()
    sizes = sizes_for(stage.entry_size)
    entries, size = stage.field(), stage.entry_size
    unpartnered = (
        [] if size == 1 or stage.current_round() else [each.name for each in displaced_players(event)]
    )
    proposed = [" & ".join(unpartnered[at : at + size]) for at in range(0, len(unpartnered), size)]
    form = (SquadsForm if stage.format.takes_squads else RosterForm)(
        typed_in(request),
        club=event.club,
        stage=stage,
        sizes=sizes,
        for_an_event=True,
        offered=not_yet_entered(stage),
        initial={} if entries else {"names": "\n".join(proposed)},
    )
    if form.is_valid():
        with form.showing_refusals():
            return _enter_listed(request, event, form)
    return people_page(request, event, "roster", {"form": form, "unpartnered": unpartnered})


def _enter_listed(request: HttpRequest, event: Event, form: RosterForm) -> HttpResponse:
    if isinstance(form, SquadsForm):
        actions.enter_squads(event, form.squads, form.ticked, by=organizer(request))
        for warning in form.warnings:
            messages.warning(request, warning)
        return redirect(_address(event))
    if already := enter_pasted(event, form.pasted, form.ticked, by=organizer(request)):
        words = _("Already playing: {names}. For someone else of that name, add an initial.")
        messages.warning(request, words.format(names=listed([each.name for each in already])))
    if form.pasted.alone and singles_waiting(event.stages.current()):
        return redirect(_address(event))
    return redirect("console" if part_now(event) is Part.TONIGHT else "door", event.slug)


@event_button("door")
def come_back(request: HttpRequest, event: Event, entry_id: int) -> str:
    entry = get_object_or_404(event.entries, pk=entry_id)
    actions.enter(event, [entry.entrant], by=organizer(request))
    return _("{name} is back in.").format(name=entry.name)


@event_button("door")
def reseed(request: HttpRequest, event: Event) -> None:
    actions.reseed(event, posted_number(request, "raise") or None, by=organizer(request))


@event_button("door")
def seed_by_ratings(request: HttpRequest, event: Event) -> None:
    seed_by_rating(event, by=organizer(request))


@for_event
def adjust(request: HttpRequest, event: Event, entry_id: int) -> HttpResponse:
    entry = get_object_or_404(event.live_entries(), pk=entry_id)
    form = AdjustmentForm(typed_in(request), initial={"kind": "-1"})
    if form.is_valid():
        with form.showing_refusals():
            points = int(form.cleaned_data["kind"]) * form.cleaned_data["points"]
            actions.adjust(entry, points, form.cleaned_data["reason"], by=organizer(request))
            words = ngettext(
                "{name}: {points:+} point. You can undo that in the log.",
                "{name}: {points:+} points. You can undo that in the log.",
                abs(points),
            )
            messages.success(request, words.format(name=entry.name, points=points))
            return redirect(_address(event))
    stage = event.stages.current()
    in_league = stage.adjusts_match_points
    counts = in_league or "points" in stage.rank_by
    return render(
        request,
        "organizer/events/adjust.html",
        {
            "event": event,
            "tab": "roster",
            "entry": entry,
            "form": form,
            "counts": counts,
            "in_league": in_league,
        },
    )


@for_event
def teams(request: HttpRequest, event: Event) -> HttpResponse:
    entries = sorted(event.stages.current().field(), key=lambda entry: alphabetical(entry.name))
    form = TeamsForm(typed_in(request), entries=entries)
    if form.is_valid():
        with form.showing_refusals():
            label_entries(event, form.wanted(), by=organizer(request))
            messages.success(request, _("The settings are saved."))
            return redirect(_address(event))
    labels = sorted({entry.label for entry in entries} - {""})
    context = {"event": event, "tab": "roster", "form": form, "labels": labels}
    return render(request, "organizer/events/teams.html", context)
