"""Enter or correct one game."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.refusal import Refusal
from games.rules.families import Asked, family_of
from league.actions.play import scoring
from league.actions.play.seating import substitute
from league.actors import NeedsConfirming
from league.forms.hands import HandForm, depth_of, hand_initial
from league.forms.seating import SubstituteForm
from league.models import Event, Game
from league.models.base import new_token
from league.models.fixtures import Fixture
from league.modes import mode_of
from league.reports.play.games import sheet
from league.reports.play.held_hands import held_in
from league.reports.play.vacancies import free_for, games_change_hands, tell_substitution
from league.views.merging import merge_page
from league.views.organizer.access import for_event, organizer, typed_in
from league.views.pages import ask_first, attempt, posted_number, shown, with_messages
from league.views.scoring import DEPTHS, HAND_FORMS, Scoring, depths_for, hand_form


def _address(event: Event, game: Game) -> str:
    return reverse("edit_game", args=[event.slug, game.pk])


def _afterwards(event: Event, game: Game) -> str:
    """A page that shows the game's new score. The console has only the round in play."""
    if fixture := Fixture.objects.filter(match=game.match).first():
        return reverse("organize_match", args=[event.slug, fixture.pk])
    stage = event.stages.current()
    is_past = game.stage != stage or not mode_of(stage).is_current(game)
    return _address(event, game) if is_past and game.finished else reverse("console", args=[event.slug])


@for_event
@never_cache
def edit_game(request: HttpRequest, event: Event, game_id: int) -> HttpResponse:
    """The organizer mostly types in final scores from paper, so that form comes first."""
    game = get_object_or_404(Game.of(event), pk=game_id)
    depths = ("final",) if game.finished and request.method != "POST" else ("final", *HAND_FORMS)
    page = Scoring(request, game, organizer(request), depths, "organizer/play/game.html")
    more = {
        "tab": "console",
        "held": [game] if held_in(game) else [],
        "is_series": game.stage.options.best_of > 1,
    }
    if request.method == "POST":
        return page.take(more, then=_afterwards(event, game) if page.depth == "final" else "")
    return render(request, page.template, page.context() | more)


@for_event
@never_cache
def merge(request: HttpRequest, event: Event, game_id: int) -> HttpResponse:
    game = get_object_or_404(Game.of(event), pk=game_id)
    back = reverse("console", args=[event.slug]) if event.finished else _afterwards(event, game)
    return merge_page(request, game, organizer(request), back)


@for_event
def edit_hand(request: HttpRequest, event: Event, game_id: int, number: int) -> HttpResponse:
    return _hand_page(request, event, game_id, number, is_new=False)


@for_event
def insert_hand(request: HttpRequest, event: Event, game_id: int, number: int) -> HttpResponse:
    return _hand_page(request, event, game_id, number, is_new=True)


def _hand_page(
    request: HttpRequest, event: Event, game_id: int, number: int, *, is_new: bool
) -> HttpResponse:
    """Correct hand `number`, or put in a new one before it."""
    game = get_object_or_404(Game.of(event), pk=game_id)
    row = game.hands.filter(number=number, set_aside=False).first()
    if row is None:
        messages.warning(request, _("This game has no hand {number} now.").format(number=number))
        return redirect(_address(event, game))
    asked = request.GET.get("as", "")
    asks_tricks = family_of(game.rules).asks(game.rules.variant) is not Asked.OUTCOME
    depth, offered = depth_of(row.hand, asks_tricks), depths_for(game.rules, HAND_FORMS)
    depth = asked if asked in offered else depth if game.rules.checked else offered[0]
    initial = {"key": new_token(), "number": number, "seen": row.pk}
    initial |= {"dealer": row.hand.dealer} if is_new else hand_initial(row.hand)
    form = hand_form(depth, game.rules)(typed_in(request), sheet=sheet(game, number), initial=initial)
    if form.is_valid():
        try:
            _save_hand(request, game, number, form, is_new=is_new)
            return redirect(_address(event, game))
        except NeedsConfirming as asking:
            return ask_first(request, asking, _address(event, game))
        except Refusal as refusal:
            form.refuse(refusal)
    if form.is_bound:
        # The page now shows the hands as they are, so saving again is meant.
        form.data = {**dict(form.data.items()), "seen": row.pk}
    depths = [(key, DEPTHS[key]) for key in offered]
    context = {
        "sheet": form.sheet,
        "row": row,
        "form": form,
        "depth": depth,
        "depths": depths,
        "is_new": is_new,
    }
    return render(request, "organizer/play/hand.html", {"event": event, "tab": "console"} | context)


def _save_hand(request: HttpRequest, game: Game, number: int, form: HandForm, *, is_new: bool) -> None:
    by, was_over = organizer(request), game.finished
    row_id = form.cleaned_data["seen"] or 0
    if is_new:
        scoring.insert_hand(game, row_id, form.hand, by=by)
        messages.success(request, _("The hand is put in as hand {number}.").format(number=number))
    elif scoring.correct_hand(game, number, form.hand, by=by, row_id=row_id):
        messages.success(request, _("Hand {number} is corrected.").format(number=number))
    else:
        messages.info(
            request, _("Hand {number} already says that, so nothing changed.").format(number=number)
        )
    if was_over and not game.finished:
        messages.warning(request, _("So the game isn't over. Play on, call time, or enter a final score."))


@for_event
@require_POST
def remove_hand(request: HttpRequest, event: Event, game_id: int) -> HttpResponse:
    game, hand = get_object_or_404(Game.of(event), pk=game_id), posted_number(request, "hand")
    action = with_messages(
        request,
        lambda: scoring.remove_hand(game, hand, by=organizer(request)),
        _("The hand is set aside. You can undo that in the log."),
        _("That hand had already been removed or changed, so nothing was removed now."),
    )
    return attempt(request, action, _address(event, game))


@for_event
@require_POST
def call_time(request: HttpRequest, event: Event, game_id: int) -> HttpResponse:
    game = get_object_or_404(Game.of(event), pk=game_id)
    action = with_messages(
        request, lambda: scoring.call_time(game, by=organizer(request)), "", _("That game had already ended.")
    )
    return attempt(request, action, _address(event, game), then=_afterwards(event, game))


@for_event
@require_POST
def forfeit(request: HttpRequest, event: Event, game_id: int) -> HttpResponse:
    game = get_object_or_404(Game.of(event), pk=game_id)
    absent = [side for side in game.rules.variant.side_numbers if str(side) in request.POST.getlist("absent")]
    by, only_this = organizer(request), bool(request.POST.get("only_this_game"))
    return attempt(
        request,
        lambda: scoring.forfeit(game, absent, by=by, only_this_game=only_this, shown=shown(request)),
        _address(event, game),
        then=_afterwards(event, game),
    )


@for_event
def put_in_substitute(request: HttpRequest, event: Event, game_id: int) -> HttpResponse:
    game = get_object_or_404(Game.of(event), pk=game_id)
    game_sheet = sheet(game)
    form = SubstituteForm(typed_in(request), sheet=game_sheet)
    if form.is_valid():
        with form.showing_refusals():
            typed = form.cleaned_data
            number, from_hand = int(typed["seat"]), typed["from_hand"]
            substitute(game, number, typed["name"], from_hand, by=organizer(request))
            messages.success(request, tell_substitution(game.seats_at(from_hand)[number - 1]))
            return redirect(_address(event, game))
    changes_hands = games_change_hands(game.stage)
    context = {
        "sheet": game_sheet,
        "form": form,
        "members": event.club.players.filter(retired=False),
        "changes_hands": changes_hands,
        "free": free_for(game).everyone if changes_hands else [],
    }
    return render(request, "organizer/play/substitute.html", {"event": event, "tab": "console"} | context)
