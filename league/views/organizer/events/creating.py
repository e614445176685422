"""Start an event: from a recipe, or like an earlier one."""

from functools import partial
from urllib.parse import urlencode

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.formats import FORMATS, Situation
from games.recipes import RECIPES, Recipe
from games.refusal import Refusal
from games.rules import VARIANTS
from league.actions.events.repeats import copy_the_rest, repeat_event
from league.actions.events.roster import enter_squads
from league.actions.events.set_up import create_event
from league.actions.events.teams import enter_pasted
from league.actions.leagues.seasons import put_in_season
from league.actions.play.hall import set_up_hall
from league.actors import FULL_CONSENT, NeedsConfirming
from league.forms.events import EventForm, last_time_initial, new_event_initial, recipe_initial
from league.forms.leagues.squads import SquadsForm
from league.forms.people import NamesForm
from league.models import Club, Event, Import
from league.modes import mode_of
from league.reports.events.estimate import estimate, head_count
from league.reports.who.roster import sizes_for
from league.shown import SHOWN
from league.views.organizer.access import for_club, for_event, organizer
from league.views.organizer.saved_rules import keep_rules, only_picks_rules, typed_with_picked_rules
from league.views.pages import Context, ask_first


def _recipe(request: HttpRequest) -> Recipe | None:
    return RECIPES.get(request.GET.get("recipe", ""))


def _model(request: HttpRequest, club: Club) -> Event | None:
    """The event that the new one is to be like."""
    return club.events.filter(slug=request.GET.get("like", "").replace("\0", "")).first()


def form_initial(request: HttpRequest, club: Club) -> Context:
    saved = club.rule_sets.filter(name=request.GET.get("rules", "").replace("\0", "")).first()
    asked: Context = {"season": request.GET["season"]} if "season" in request.GET else {}
    if model := _model(request, club):
        return last_time_initial(model) | asked
    if recipe := _recipe(request):
        return recipe_initial(club, recipe) | asked
    return new_event_initial(club, saved.rules if saved else None) | asked


@for_club
@require_safe
def recipes_page(request: HttpRequest, club: Club) -> HttpResponse:
    cards = [({"recipe": each.key}, _(each.name), _(each.sentence)) for each in RECIPES.values()]
    imported = Import.events.through.objects.values("event")
    if last := club.events.exclude(pk__in=imported).order_by("-id").first():
        words = _("The rules, prices and prizes of {name}, {date}.")
        sentence = words.format(name=last.name, date=date_format(last.date))
        cards.insert(0, ({"like": last.slug}, _("Like last time"), sentence))
    season = {"season": request.GET["season"]} if "season" in request.GET else {}
    recipes = [(urlencode(query | season), name, sentence) for query, name, sentence in cards]
    return render(request, "organizer/events/recipes.html", {"club": club, "recipes": recipes})


@for_club
def new_event(request: HttpRequest, club: Club) -> HttpResponse:
    recipe, model = _recipe(request), _model(request, club)
    form = EventForm(typed_with_picked_rules(request, club), initial=form_initial(request, club), club=club)
    chosen = FORMATS[form.cleaned_data["format_key"]] if form.is_valid() else None
    shown = FORMATS.get(str(form["format_key"].value()), FORMATS["mixer"])
    size = (
        chosen.entry_size(form.rules.variant, form.stage_choices()["options"])
        if chosen
        else shown.entry_size(VARIANTS.get(str(form["variant"].value()), VARIANTS["four"]))
    )
    of_squads = shown.takes_squads
    names = (partial(SquadsForm, offered=()) if of_squads else NamesForm)(
        request.POST if request.POST.get("names", "").strip() and not only_picks_rules(request) else None,
        initial={"names": request.POST.get("names", "")},
        club=club,
        sizes=sizes_for(size),
        for_an_event=True,
    )
    if chosen and not only_picks_rules(request) and (names.is_valid() or not names.is_bound):
        with form.showing_refusals(), transaction.atomic():
            keep_rules(club, form)
            event = create_event(club, form.event_settings(), by=organizer(request))
            put_in_season(event, form.cleaned_data.get("season"), by=organizer(request))
            if model:
                copy_the_rest(model, event, organizer(request))
            elif recipe and recipe.hall:
                set_up_hall(event, recipe.hall, by=organizer(request))
            if isinstance(names, SquadsForm):
                # The list says who is in which team from now on, so a transfer needs no question.
                enter_squads(event, names.squads, by=organizer(request).giving(FULL_CONSENT))
            elif names.is_bound:
                enter_pasted(event, names.pasted, by=organizer(request))
            return redirect(mode_of(event.stages.current()).first_route(names.is_bound), event.slug)
    return render(
        request,
        "organizer/events/new_event.html",
        {
            "club": club,
            "title": _("Like last time") if model else _(recipe.name) if recipe else _("New event"),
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
    return render(request, "organizer/event_form/estimate.html", {"words": words})


@for_event
@require_POST
def same_again(request: HttpRequest, event: Event) -> HttpResponse:
    with_players = "players" in request.POST
    try:
        again = repeat_event(event, by=organizer(request), with_players=with_players)
    except NeedsConfirming as asking:
        return ask_first(request, asking, reverse("after", args=[event.slug]))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("after", event.slug)
    messages.success(
        request, _("{name} is set up for {date}.").format(name=again.name, date=date_format(again.date))
    )
    if event.club.events.filter(name=again.name, date=again.date).count() > 1:
        words = _("Another event has that name and date. To tell them apart, rename one under Settings.")
        messages.warning(request, words)
    return redirect("door", again.slug)
