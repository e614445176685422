"""Sheets to print. Pressing Print posts first, so that Upcard knows what is on paper."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.rules import Rules, wording
from league.actions.play.hall import (
    note_cards_printed,
    note_numbered_cards,
    note_signs_printed,
    set_out_signs,
)
from league.forms.publishing.paper import AheadForm, SignsForm
from league.models import Event, Stage
from league.modes import mode_of
from league.reports.play.paper import (
    Card,
    boxes,
    can_number,
    cards,
    changed_cards,
    games_to_come,
    nameless_cards,
    numbered_chart,
    wall_sheets,
)
from league.reports.play.planning import StageProgress
from league.reports.standings import event_words
from league.reports.standings.ranking import standings
from league.tabular.standings import sections
from league.views.organizer.access import for_event, organizer
from league.views.organizer.addresses import phone_address, qr_code
from league.views.pages import Context, attempt


def _sheet(request: HttpRequest, event: Event, name: str, context: Context) -> HttpResponse:
    frame = {"event": event, "tab": "print", "sheet": name, "print_now": request.method == "POST"}
    frame["seated"] = event.stages.current().format.seats_people
    return render(request, f"paper/{name}.html", frame | context)


def _game_on_a_sign(rules: Rules, rounds: list[int]) -> Context:
    """A table that changes its game during the night has a sign for each, which names its `rounds`."""
    return {
        "rules": rules,
        "rounds": rounds,
        "values": wording.point_values(rules),
        "house_rules": [*wording.how_it_ends(rules), *wording.own_ways(rules)],
    }


@for_event
@never_cache
def signs(request: HttpRequest, event: Event) -> HttpResponse:
    phones, only = phone_address(request), request.GET.get("table")
    if request.method == "POST":
        note_signs_printed(event, phones.site, by=organizer(request))
    mode = mode_of(event.stages.current())
    addresses = {
        table: phones.site + mode.link_of(table)
        for table in event.tables.all()[: 1 if "whose_card" in mode.pages else None]
        if only in (None, str(table.number))
    }
    games = games_to_come(StageProgress.of(event.stages.current()))
    context = {
        "signs": [
            {"table": table, "address": address, "code": qr_code(address)}
            | _game_on_a_sign(rules, rounds if len(games.get(table.number, ())) > 1 else [])
            for table, address in addresses.items()
            for rules, rounds in games.get(table.number) or [(event.rules, [])]
        ],
        "phones": phones,
        "outdated": phones.outdates_signs_of(event),
    }
    return _sheet(request, event, "signs", context)


@for_event
def tally_cards(request: HttpRequest, event: Event) -> HttpResponse:
    stage_progress = StageProgress.of(event.stages.current())
    changed, only_changed = changed_cards(stage_progress), "changed" in request.GET
    shown = (
        []
        if stage_progress.needs_plan
        else [card for card in cards(stage_progress) if card.entry in changed or not only_changed]
    )
    if request.method == "POST" and shown:
        note_cards_printed(event, by=organizer(request))
    context = _tallies(stage_progress.stage, shown) | {"changed": len(changed), "only_changed": only_changed}
    return _sheet(request, event, "cards", context)


def _tallies(stage: Stage, shown: list[Card]) -> Context:
    main = stage.event.rules
    played = {main, *(rules for card in shown for rules, _rounds in card.other_games)}
    return {
        "cards": shown,
        "boxes": max(map(boxes, played), key=len),
        "lists_partners": stage.format.takes_cards and stage.entry_size == 1 and main.variant.has_partners,
    }


@for_event
def ahead(request: HttpRequest, event: Event) -> HttpResponse:
    """What is asked for travels in the address. Numbered cards count from when Print is pressed."""
    stage, shown, by = event.stages.current(), list[Card](), organizer(request)
    signs_form = SignsForm(request.POST if "tables" in request.POST else None)
    if signs_form.is_valid():
        tables, there = signs_form.cleaned_data["tables"], reverse("table_links", args=[event.slug])
        return attempt(request, lambda: set_out_signs(event, tables, by=by), request.path, then=there)
    form = AheadForm(request.GET if "count" in request.GET else None)
    if form.is_valid():
        with form.showing_refusals():
            count, numbered = (
                form.cleaned_data["count"],
                form.cleaned_data["numbered"] and can_number(stage),
            )
            chart = numbered_chart(stage, count) if numbered else None
            if chart and request.method == "POST":
                note_numbered_cards(event, chart, by=by)
            shown = nameless_cards(stage, count, chart)
    context = {
        "form": form,
        "signs_form": signs_form,
        "can_number": can_number(stage),
        "print_now": request.method == "POST" and shown,
    }
    return _sheet(request, event, "ahead", _tallies(stage, shown) | context)


@for_event
@require_safe
def wall_chart(request: HttpRequest, event: Event) -> HttpResponse:
    whole = cards(StageProgress.of(event.stages.current()))
    has_partners = any(stop and stop.partners for card in whole for _number, stop in card.rounds)
    return _sheet(request, event, "wall", {"sheets": wall_sheets(whole), "has_partners": has_partners})


@for_event
@require_safe
def final_standings(request: HttpRequest, event: Event) -> HttpResponse:
    report = standings(event)
    context = {
        "standings": report,
        "sections": sections(report),
        "lead": event_words.lead(report),
    }
    return _sheet(request, event, "standings", context)
