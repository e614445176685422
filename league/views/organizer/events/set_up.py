"""Create and set up an event."""

from functools import partial

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.formats import FORMATS, Options, Situation
from games.refusal import Refusal
from league.actions.events.repeats import repeat_event
from league.actions.events.roster import enter_squads, sizes_for
from league.actions.events.set_up import create_event, delete_unplayed_event, edit_event
from league.actions.events.teams import enter_pasted
from league.actions.leagues.seasons import put_in_season
from league.actions.log.changes import NeedsConfirming
from league.forms.events import EventForm, event_initial, new_event_initial
from league.forms.leagues.squads import SquadsForm
from league.forms.people import NamesForm
from league.forms.stages import stage_initial
from league.forms.staleness import SHOWN
from league.models import Club, Event, Game
from league.reports.club.roster import displaced_players
from league.reports.events.estimate import estimate, head_count
from league.views.organizer.access import for_club, for_event, organizer
from league.views.organizer.saved_rules import keep_rules, only_picks_rules, typed_with_picked_rules
from league.views.pages import Context, ask_first, attempt, confirmed


def form_initial(request: HttpRequest, club: Club) -> Context:
    saved = club.rule_sets.filter(name=request.GET.get("rules", "").replace("\0", "")).first()
    asked: Context = {"season": request.GET["season"]} if "season" in request.GET else {}
    if "league" in request.GET:
        asked |= stage_initial("league", None, list(FORMATS["league"].rank_by), Options(cycles=2))
        asked |= {"name": _("League"), "season": None, "is_new": True}
    return new_event_initial(club, saved.rules if saved else None) | asked


@for_club
def new_event(request: HttpRequest, club: Club) -> HttpResponse:
    form = EventForm(typed_with_picked_rules(request, club), initial=form_initial(request, club), club=club)
    chosen = FORMATS[form.cleaned_data["format_key"]] if form.is_valid() else None
    size = chosen.entry_size(form.rules.variant, form.stage_choices()["options"]) if chosen else 1
    of_squads = request.POST.get("format_key") in [key for key, each in FORMATS.items() if each.takes_squads]
    names = (partial(SquadsForm, offered=()) if of_squads else NamesForm)(
        request.POST if request.POST.get("names", "").strip() and not only_picks_rules(request) else None,
        initial={"names": request.POST.get("names", "")},
        sizes=sizes_for(size),
        for_an_event=True,
    )
    if chosen and not only_picks_rules(request) and (names.is_valid() or not names.is_bound):
        with form.showing_refusals(), transaction.atomic():
            keep_rules(club, form)
            event = create_event(club, form.event_settings(), by=organizer(request))
            put_in_season(event, form.cleaned_data.get("season"), by=organizer(request))
            if isinstance(names, SquadsForm):
                enter_squads(event, names.squads, by=organizer(request))
            elif names.listed:
                enter_pasted(event, names.pasted, by=organizer(request))
            way = event.current_stage().way
            return redirect(
                way.set_up_route if names.is_bound or not way.seats_people else "roster", event.slug
            )
    return render(
        request,
        "organizer/events/new_event.html",
        {
            "club": club,
            "tab": "events",
            "form": form,
            "names": names,
            "rule_sets": club.rule_sets.all(),
            "htmx": True,
        },
    )


@for_club
@require_POST
def estimate_event(request: HttpRequest, club: Club) -> HttpResponse:
    """What the event form, as filled in so far, would need. Stores nothing."""
    typed = request.POST.copy()
    typed.pop(SHOWN, None)  # There are no stored values here to hold it against.
    form, words = EventForm(typed), []
    if form.is_valid() and (players := form.cleaned_data["expected"]):
        settings = form.event_settings()
        chosen, variant = FORMATS[settings.format_key], settings.rules.variant
        entries = tuple(range(1, players // chosen.entry_size(variant, settings.options) + 1))
        situation = Situation(variant, entries, rounds=settings.rounds, options=settings.options)
        try:
            words = [
                head_count(chosen, situation),
                estimate([(chosen, situation)], settings.rules),
                *chosen.warnings(situation),
            ]
        except Refusal as refusal:
            words = [str(refusal)]
    return render(request, "organizer/events/estimate.html", {"words": words})


@for_event
def event_settings(request: HttpRequest, event: Event) -> HttpResponse:
    begun = {
        "has_games": Game.of(event).exists(),
        "stage_has_begun": bool(event.current_stage().current_round()),
    }
    typed = typed_with_picked_rules(request, event.club)
    form = EventForm(typed, initial=event_initial(event), club=event.club, **begun)
    if form.is_valid() and not only_picks_rules(request):
        try:
            with form.showing_refusals(), transaction.atomic():
                keep_rules(event.club, form)
                if "season" in form.changed_data:
                    put_in_season(event, form.cleaned_data["season"], by=organizer(request))
                rescore = form.cleaned_data.get("rescore", False)
                edit_event(
                    event,
                    form.event_settings(),
                    by=organizer(request),
                    rescore=rescore,
                    confirmed=confirmed(request),
                )
                messages.success(request, _("The settings are saved."))
                needs_partners = displaced_players(event) and not event.live_entries().exists()
                return redirect("roster" if needs_partners else "console", event.slug)
        except NeedsConfirming as asking:
            return ask_first(request, asking, request.path)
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
        lambda: delete_unplayed_event(event, by=organizer(request), confirmed=confirmed(request)),
        reverse("event_settings", args=[event.slug]),
        done=_("{name} is deleted.").format(name=event.name),
        then=reverse("club", args=[event.club.slug]),
    )


@for_event
@require_POST
def same_again(request: HttpRequest, event: Event) -> HttpResponse:
    with_players = "players" in request.POST
    try:
        again = repeat_event(
            event, by=organizer(request), with_players=with_players, confirmed=confirmed(request)
        )
    except NeedsConfirming as asking:
        return ask_first(request, asking, reverse("console", args=[event.slug]))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("console", event.slug)
    messages.success(
        request, _("{name} is set up for {date}.").format(name=again.name, date=date_format(again.date))
    )
    if event.club.events.filter(name=again.name, date=again.date).count() > 1:
        words = _("Another event has that name and date. To tell them apart, rename one under Settings.")
        messages.warning(request, words)
    return redirect("roster" if with_players else "door", again.slug)
