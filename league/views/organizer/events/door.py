"""Check people in as they come."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from games.refusal import Refusal
from games.seating.tables import named
from league.actions.events.door import check_in
from league.actions.events.sign_ups import cancel_sign_up
from league.actors import NeedsConfirming
from league.files.charts import chart_from_json
from league.models import Event, SignUp
from league.names import name_key, tidy
from league.reports.events.door import Entrant, close_to, matching
from league.views.organizer.access import event_button, for_event, organizer
from league.views.organizer.events.people import not_entered, people_page
from league.views.pages import ask_first, posted_number


@for_event
def door(request: HttpRequest, event: Event) -> HttpResponse:
    """Enter checks in the one member that the letters mean. Anything less certain is asked about."""
    stage, sent = event.stages.current(), request.POST if request.method == "POST" else request.GET
    field = stage.field()
    absent = [*not_entered(stage), *(entry.entrant for entry in field if entry.left)]
    signed = event.sign_ups.filter(pk=posted_number(request, "signed"), set_aside=False).first()
    typed, error = tidy(signed.name if signed and "name" not in sent else sent.get("name", ""))[:300], None
    if signed and name_key(typed) != name_key(signed.name[:300]):
        signed = None  # The question about that sign-up was left, and another name typed.
    found = matching(typed, absent) if typed else []
    entrants = [entry.entrant for entry in field if not entry.left]
    already = matching(typed, entrants) or close_to(typed, entrants) if typed else []
    close = [each for each in close_to(typed, absent) if each not in found] if typed else []
    if signed and not found and [name_key(each.name) for each in already] == [name_key(typed)]:
        who: Entrant | str | None = already[0]
    elif namesakes := _namesakes(request, signed, absent):
        who, close = None, [each for each in namesakes if each not in found]
    else:
        who = _meant(request, typed, [*absent, *entrants], found, signed is not None, bool(already or close))
    if request.method == "POST" and who:
        try:
            entry = check_in(event, who, by=organizer(request), signed=signed)
            entry.refresh_from_db(fields=["number"])
            printed = len(named(chart_from_json(stage.numbered_plan)))
            words = _("{name} is in. Hand them card {number}.") if entry.number else _("{name} is in.")
            if printed and (entry.number or 0) > printed:
                words = _("{name} is in, as number {number}. No card has that number: see Tonight.")
            messages.success(request, words.format(name=entry.name, number=entry.number))
            return redirect("door", event.slug)
        except NeedsConfirming as asking:
            return ask_first(request, asking, request.path)
        except Refusal as refusal:
            error = refusal
    context = {
        "typed": typed,
        "error": error,
        "signed": signed,
        "found": found,
        "close": close,
        "already": already,
        "is_new": all(name_key(each.name) != name_key(typed) for each in (*found, *already)),
    }
    if "HX-Request" in request.headers:
        return render(request, "organizer/people/matches.html", context)
    return people_page(request, event, "door", context)


def _namesakes(request: HttpRequest, signed: SignUp | None, absent: list[Entrant]) -> list[Entrant]:
    """Paying ahead adds the name to the club as it was typed, so its match may be only a slip."""
    if not (signed and signed.entry and signed.entry.paid) or {"member", "walk_in"} & set(request.POST):
        return []
    own = signed.entry.entrant
    if own.entries.exclude(event=signed.event).exists():
        return []
    others = [each for each in absent if each != own]
    return list(dict.fromkeys([*matching(signed.name, others), *close_to(signed.name, others)]))


def _meant(
    request: HttpRequest,
    typed: str,
    everyone: list[Entrant],
    found: list[Entrant],
    is_signed: bool,
    in_doubt: bool,
) -> Entrant | str | None:
    if picked := posted_number(request, "member"):
        return next((each for each in everyone if each.pk == picked), None)
    if "walk_in" in request.POST or not (found or in_doubt):
        return typed
    is_exact = len(found) == 1 and name_key(found[0].name) == name_key(typed)
    return found[0] if is_exact or (len(found) == 1 and not in_doubt and not is_signed) else None


@event_button("door")
def cancel(request: HttpRequest, event: Event, sign_up_id: int) -> None:
    signed = get_object_or_404(event.sign_ups, pk=sign_up_id)
    cancel_sign_up(signed, by=organizer(request))
