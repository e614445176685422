"""Change an event's settings, or delete it."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from league.actions.events.set_up import delete_unplayed_event, edit_event
from league.actions.leagues.seasons import put_in_season
from league.forms.events import EventForm, event_initial
from league.models import Event, Game
from league.reports.who.roster import displaced_players
from league.views.organizer.access import for_event, organizer
from league.views.organizer.saved_rules import keep_rules, only_picks_rules, typed_with_picked_rules
from league.views.pages import attempt


@for_event
def event_settings(request: HttpRequest, event: Event) -> HttpResponse:
    begun = {
        "has_games": Game.of(event).exists(),
        "stage_has_begun": bool(event.stages.current().current_round()),
    }
    typed = typed_with_picked_rules(request, event.club)
    form = EventForm(typed, initial=event_initial(event), club=event.club, **begun)
    if form.is_valid() and not only_picks_rules(request):
        with form.showing_refusals(), transaction.atomic():
            keep_rules(event.club, form)
            if "season" in form.changed_data:
                put_in_season(event, form.cleaned_data["season"], by=organizer(request))
            rescore = form.cleaned_data.get("rescore", False)
            edit_event(event, form.event_settings(), by=organizer(request), rescore=rescore)
            messages.success(request, _("The settings are saved."))
            needs_partners = displaced_players(event) and not event.live_entries().exists()
            return redirect("roster" if needs_partners else "console", event.slug)
        event.refresh_from_db()
    rule_sets = [
        each
        for each in event.club.rule_sets.all()
        if not begun["has_games"] or each.rules.variant == event.rules.variant
    ]
    return render(
        request,
        "organizer/events/event_settings.html",
        {"event": event, "tab": "settings", "form": form, "rule_sets": rule_sets, "htmx": True},
    )


@for_event
@require_POST
def delete_event(request: HttpRequest, event: Event) -> HttpResponse:
    return attempt(
        request,
        lambda: delete_unplayed_event(event, by=organizer(request)),
        reverse("event_settings", args=[event.slug]),
        done=_("{name} is deleted.").format(name=event.name),
        then=reverse("club", args=[event.club.slug]),
    )
