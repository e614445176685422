"""Check people in as they come."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from games.refusal import Refusal
from games.seating.tables import named
from league.actions.events import singles
from league.actions.events.door import call_off, check_in
from league.actions.events.held_names import hold_name
from league.actions.events.sign_ups import cancel_sign_up
from league.actors import NeedsConfirming
from league.amounts import short_money
from league.files.charts import chart_from_json
from league.models import Entry, Event, HeldName, Player, SignUp
from league.models.waiting import LONGEST_TYPED
from league.names import tidy
from league.reports.who.choices import Choice, Whom
from league.reports.who.rooms import Room
from league.reports.who.roster import singles_waiting
from league.views.organizer.access import event_button, for_event, organizer
from league.views.organizer.events.people import people_page
from league.views.pages import ask_first, posted_number


@for_event
def door(request: HttpRequest, event: Event) -> HttpResponse:
    """Enter checks in whoever is surely meant. Any other name waits as a question, and the box is free."""
    room, sent = Room(event.stages.current()), request.POST if request.method == "POST" else request.GET
    typed, error = tidy(sent.get("name", ""))[:LONGEST_TYPED], None
    if request.method == "POST":
        try:
            _take(request, room, typed)
            return redirect("door", event.slug)
        except NeedsConfirming as asking:
            return ask_first(request, asking, request.path)
        except Refusal as refusal:
            error = refusal
    names = room.names_in(typed)
    context = {
        "typed": typed,
        "error": error,
        "several": names if len(names) > 1 else [],
        "whom": room.who(typed),
        "partners": singles_waiting(room.stage)[: room.stage.entry_size - 1],
        "stage": room.stage,
    }
    if "HX-Request" in request.headers:
        return render(request, "organizer/people/matches.html", context)
    return people_page(request, event, "door", context)


def _take(request: HttpRequest, room: Room, typed: str) -> None:
    event = room.event
    if "member" in request.POST:
        let_in(request, event, _listed(room, posted_number(request, "member")))
    elif "signed" not in request.POST:
        for at, name in enumerate(room.names_in(typed)):
            _take_one(request, event, (Room(room.stage) if at else room).who(name))
    elif signed := event.sign_ups.filter(pk=posted_number(request, "signed"), set_aside=False).first():
        _take_one(request, event, room.signed_up(signed))
    else:
        raise Refusal("cancelled", "That sign-up has been cancelled. If they came, type their name.")


def _listed(room: Room, pk: int) -> Choice:
    club = room.event.club
    rows = (
        club.partnerships.filter(stray=False)
        if room.of_teams
        else Player.objects.filter(club=club, stray=False)
    )
    if not (found := rows.filter(pk=pk).first()):
        raise Refusal("gone", "They are no longer on the list. Type their name.")
    return Choice.of(found.person if isinstance(found, Player) else found)


def picked(request: HttpRequest, whom: Whom) -> Choice | None:
    """By the button that was pressed, if it still stands."""
    if {"walk_in", "new"} & request.POST.keys():
        return whom.new or whom.sure
    return whom.called(request.POST.get("pick") or request.POST.get("waits", ""))


def _take_one(request: HttpRequest, event: Event, whom: Whom) -> None:
    is_pressed = bool({"pick", "waits", "walk_in"} & request.POST.keys())
    who = picked(request, whom) if is_pressed else whom.meant
    if who and who.is_done and not (is_pressed or whom.signed):
        messages.info(request, _("{name} is already here.").format(name=who.name))
    elif who:
        let_in(request, event, who, whom.signed)
    elif whom.trouble and not whom.offered:
        raise whom.trouble
    else:
        hold_name(event, whom.typed, by=organizer(request))
        messages.warning(request, _("“{name}” isn't in yet. Say below who that is.").format(name=whom.typed))


def let_in(
    request: HttpRequest,
    event: Event,
    who: Choice,
    signed: SignUp | None = None,
    held: HeldName | None = None,
) -> None:
    by = organizer(request)
    if not who.is_alone:
        messages.success(request, _is_in(check_in(event, who, by=by, signed=signed, held=held)))
    elif entry := singles.come_alone(event, who, by=by, waits="waits" in request.POST, held=held):
        messages.success(request, _is_in(entry))
    else:
        messages.success(request, _("{name} waits for a partner.").format(name=who.name))


def _is_in(entry: Entry) -> str:
    entry.refresh_from_db(fields=["number"])
    printed = len(named(chart_from_json(entry.event.stages.current().numbered_plan)))
    words = _("{name} is in. Hand them card {number}.") if entry.number else _("{name} is in.")
    if printed and (entry.number or 0) > printed:
        words = _("{name} is in, as number {number}. No card has that number: see Tonight.")
    return words.format(name=entry.name, number=entry.number)


@event_button("door")
def pair_up(request: HttpRequest, event: Event) -> str:
    ticked = [int(each) for each in request.POST.getlist("single") if each.isdecimal() and len(each) < 18]
    return _is_in(singles.pair_up(event, ticked, by=organizer(request)))


@event_button("door")
def stop_waiting(request: HttpRequest, event: Event, single_id: int) -> str:
    singles.stop_waiting(single := get_object_or_404(event.singles, pk=single_id), by=organizer(request))
    return _("{player} no longer waits for a partner").format(player=single) + "."


@event_button("door")
def not_coming(request: HttpRequest, event: Event, entry_id: int) -> str:
    call_off(entry := get_object_or_404(event.entries, pk=entry_id), by=organizer(request))
    return _cancelled(entry.name, entry)


@event_button("door")
def cancel(request: HttpRequest, event: Event, sign_up_id: int) -> str:
    signed = get_object_or_404(event.sign_ups, pk=sign_up_id)
    cancel_sign_up(signed, by=organizer(request))
    return _cancelled(signed.name, signed.entry)


def _cancelled(name: str, entry: Entry | None) -> str:
    if entry and entry.set_aside and entry.fee_paid:
        words = _("{name} is not coming, and is due a refund of {amount}.")
        return words.format(name=name, amount=short_money(entry.fee_paid, entry.event.currency))
    return _("{name} is off the list of those to come.").format(name=name)
