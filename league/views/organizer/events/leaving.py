"""Taking someone out of an event, or out of one round."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from league.actions.events.leaving import Cover, withdraw
from league.actions.play.seating import cancel_skip, skip_round
from league.actors import NeedsConfirming
from league.forms.leaving import CoverForm
from league.models import Entry, Event, Game
from league.reports.play.vacancies import Vacancy, tell_substitution, vacancy_of
from league.views.organizer.access import for_event, organizer
from league.views.pages import ask_first, attempt, posted_number


@for_event
@require_POST
def leave(request: HttpRequest, event: Event, entry_id: int) -> HttpResponse:
    """Someone with a seat in an open game isn't taken out until the organizer has said who plays there."""
    entry, door = get_object_or_404(event.entries, pk=entry_id), reverse("door", args=[event.slug])
    vacancy, is_answered = None if event.finished else vacancy_of(entry), "game" in request.POST
    if vacancy and (vacancy.game.pk == posted_number(request, "game") if is_answered else vacancy.is_open):
        return _ask_who_plays(request, entry, vacancy, door)
    at_the_door = "not_here" in request.POST
    words = _("{name} is marked as not here.") if at_the_door else _("{name} is out of the rounds to come.")
    stale = Cover(posted_number(request, "game")) if is_answered else None
    return attempt(
        request,
        lambda: withdraw(entry, stale, by=organizer(request)),
        door,
        done=words.format(name=entry.name),
    )


def _ask_who_plays(request: HttpRequest, entry: Entry, vacancy: Vacancy, door: str) -> HttpResponse:
    event, form = entry.event, CoverForm(request.POST if "game" in request.POST else None, vacancy=vacancy)
    if form.is_valid():
        try:
            with form.showing_refusals():
                withdraw(entry, form.cover, by=organizer(request))
                messages.success(request, _tell(entry, form.cover, vacancy))
                return redirect("console", event.slug)
        except NeedsConfirming as asking:
            return ask_first(request, asking, door)
    members = event.club.players.filter(retired=False)
    context = {"event": event, "tab": "door", "entry": entry, "game": vacancy.game, "form": form}
    return render(request, "organizer/people/take_out.html", context | {"members": members})


def _tell(entry: Entry, cover: Cover, vacancy: Vacancy) -> str:
    seat = Game.objects.get(pk=cover.game).seats_at(cover.from_hand)[vacancy.seat.number - 1]
    said = [_("{name} is out of the rounds to come.").format(name=entry.name)]
    if cover.substitute:
        said.append(tell_substitution(seat))
    elif cover.forfeits:
        said.append(_("The game at table {table} is a forfeit.").format(table=vacancy.game.match.table))
    return " ".join(said)


@for_event
@require_POST
def skip(request: HttpRequest, event: Event, entry_id: int) -> HttpResponse:
    entry, number = get_object_or_404(event.entries, pk=entry_id), posted_number(request, "round")
    then = reverse("console", args=[event.slug])
    if plays := posted_number(request, "plays"):
        return attempt(
            request,
            lambda: cancel_skip(entry, plays, by=organizer(request)),
            reverse("door", args=[event.slug]),
            done=_("{name} is back for round {number}.").format(name=entry.name, number=plays),
            then=then,
        )
    return attempt(
        request,
        lambda: skip_round(entry, number, by=organizer(request)),
        reverse("door", args=[event.slug]),
        done=_("{name} misses round {number}.").format(name=entry.name, number=number),
        then=then,
    )
