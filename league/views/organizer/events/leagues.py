"""Around a league's fixtures: captains' links, its own list, and its next season."""

import datetime

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.rules.wording import counted
from league.actions.events.next_events import start_next_season
from league.actions.leagues.fixtures import give_captains_link
from league.actions.leagues.own_lists import take_own_list, take_results
from league.forms.leagues.next_events import NextSeasonForm
from league.forms.leagues.own_lists import OwnListForm
from league.models import Event, Team
from league.names import alphabetical
from league.views.organizer.access import event_button, for_event, organizer, typed_in
from league.views.organizer.addresses import phone_address
from league.views.organizer.events.fixtures import dated_stage_or_404
from league.views.pages import Context


def _page(request: HttpRequest, event: Event, name: str, context: Context) -> HttpResponse:
    return render(request, f"organizer/leagues/{name}.html", {"event": event, "tab": "fixtures"} | context)


@for_event
@require_safe
def captains(request: HttpRequest, event: Event) -> HttpResponse:
    dated_stage_or_404(event)
    phones = phone_address(request)
    teams = Team.objects.filter(entry__event=event).exclude(token=None)
    links = {team.entry_id: phones.site + team.get_absolute_url() for team in teams}
    entries = sorted(
        (each for each in event.live_entries() if each.partnership_id or each.pk in links),
        key=lambda entry: alphabetical(entry.name),
    )
    return _page(
        request,
        event,
        "captains",
        {"phones": phones, "teams": [(each, links.get(each.pk)) for each in entries]},
    )


@event_button("captains")
def captains_link(request: HttpRequest, event: Event, entry_id: int) -> str:
    entry = get_object_or_404(event.live_entries(), pk=entry_id)
    give_captains_link(entry, by=organizer(request))
    return _("{name} has a new link. Any older one no longer works.").format(name=entry.name)


@for_event
def own_list(request: HttpRequest, event: Event) -> HttpResponse:
    """Once the fixtures are drawn it takes only results. The form says which of the two it was shown for."""
    is_drawn = bool(dated_stage_or_404(event).current_round())
    for_results = "results" in request.POST if request.method == "POST" else is_drawn
    form = OwnListForm(typed_in(request), request.FILES or None, near=event.date, for_results=for_results)
    if form.is_valid():
        with form.showing_refusals():
            if not for_results:
                take_own_list(event, form.rows, by=organizer(request))
                words = _("Your list is in: {matches}. You can undo that in the log.")
                messages.success(request, words.format(matches=counted(len(form.rows), "match")))
            elif taken := take_results(
                event, form.rows, form.warnings, length=form.cleaned_data["length"], by=organizer(request)
            ):
                words = _("New results are in: {matches}. You can undo that in the log.")
                messages.success(request, words.format(matches=counted(taken, "match")))
            else:
                messages.info(request, _("The list has no new result."))
            for warning in form.warnings:
                messages.warning(request, warning)
            return redirect("organize_fixtures", event.slug)
    return _page(request, event, "own_list", {"form": form, "for_results": for_results})


@for_event
def next_season(request: HttpRequest, event: Event) -> HttpResponse:
    dated_stage_or_404(event)
    initial = {"name": event.name, "first": event.date + datetime.timedelta(weeks=52), "moving": 1}
    form = NextSeasonForm(typed_in(request), initial=initial)
    if event.stages.live()[0].schedule.divisions == 1:
        del form.fields["moving"]
    if form.is_valid():
        name, first, moving = (form.cleaned_data.get(each, 0) for each in initial)
        with form.showing_refusals():
            again = start_next_season(event, name, first, moving, by=organizer(request))
            return redirect("schedule", again.slug)
    return _page(request, event, "next_season", {"form": form})
