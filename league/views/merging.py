"""The merged list of a game's hands, as a table and an organizer both confirm it."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.refusal import Refusal
from games.rules.merging import MergedHand
from games.rules.scoring import dashed
from league.actions.play.held_hands import merge_hands
from league.actors import Actor, NeedsConfirming
from league.models import Game
from league.reports.play.games import Sheet, scoreline, sheet
from league.reports.play.held_hands import (
    MergedList,
    referred_score,
    score_in_words,
    table_may_merge,
    with_held_hands,
)
from league.views.pages import Context, ask_first, posted_number, shown
from league.views.scoring import phone_mark


@dataclass(frozen=True)
class TickLine:
    key: str
    story: str
    source: str
    doubt: str
    is_ticked: bool


def asked_number(request: HttpRequest, name: str) -> int:
    """A number from the address. 0 names nothing."""
    text = request.GET.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 18 else 0


def held_notices(games: Sequence[Game], address: Callable[[Game], str]) -> list[tuple[Game, str]]:
    """Those of the games that have held hands, each with its list's address if the table may confirm it."""
    waiting = set(
        with_held_hands(Game.objects.filter(pk__in=[game.pk for game in games])).order_by().only("id")
    )
    return [(game, address(game) if table_may_merge(game) else "") for game in games if game in waiting]


def merge_page(request: HttpRequest, game: Game, by: Actor, back: str) -> HttpResponse:
    """With `ticks` in the address, it gives just the list for those, from which the page's script copies."""
    is_a_part = request.method != "POST" and "ticks" in request.GET
    refusal, ticked = None, request.GET.getlist("count") if is_a_part else None
    if request.method == "POST":
        ticked = request.POST.getlist("count")
        try:
            winner = posted_number(request, "winner") or None
            if merge_hands(game, shown(request), ticked, by=by, winner=winner):
                messages.success(request, _("The hands are checked: {score}.").format(score=scoreline(game)))
                return redirect(back)
        except NeedsConfirming as asking:
            return ask_first(request, asking, request.get_full_path())
        except Refusal as refused:
            refusal = refused
            ticked = None if refusal.code == "list_changed" else ticked
    game_sheet = sheet(game)
    merged = MergedList.of(game_sheet.game)
    referred = referred_score(game_sheet.game)
    if not (merged.held and (by.is_in_charge or table_may_merge(game_sheet.game))):
        if is_a_part:
            return HttpResponse(status=204)
        if not merged.held:
            messages.info(request, _("No hands are waiting. They have been checked already."))
        elif referred:
            words = _("Those hands would change who won, so they have gone to the organizer.")
            messages.warning(request, words)
        else:
            messages.warning(request, _("That game is closed, so the organizer checks its hands."))
        return redirect(back)
    context = _as_ticked(
        game_sheet, merged, merged.proposed if ticked is None else ticked, by, phone_mark(request)
    )
    context |= {
        "event": game_sheet.game.event,
        "tab": "console",
        "sheet": game_sheet,
        "refusal": refusal,
        "back": back,
        "is_in_charge": by.is_in_charge,
        "referred": referred and score_in_words(game_sheet.game, referred),
    }
    template = "organizer/play/merge.html" if by.is_in_charge else "player/merge.html"
    template = "parts/play/merged_hands.html" if is_a_part else template
    response = render(request, template, context, status=422 if refusal else 200)
    response["Cache-Control"] = "no-store"
    return response


def _as_ticked(
    game_sheet: Sheet, merged: MergedList, ticked: Collection[str], by: Actor, phone: str
) -> Context:
    outcome, taps = merged.outcome(ticked), merged.taps(ticked)
    too_late = [] if game_sheet.final else [tap.key for tap in taps[len(outcome.kept) :]]
    no_dealer = [
        tap.key for tap, hand in zip(taps, outcome.hands, strict=True) if tap.hand.dealer != hand.dealer
    ]
    mine = "" if by.is_in_charge else phone
    others = list(dict.fromkeys(line.tap.phone for line in merged.lines if line.tap.phone != mine))

    def source(line: MergedHand) -> str:
        if not line.tap.phone:
            who = _("Entered elsewhere")
        elif line.tap.phone == mine:
            who = _("This phone")
        elif mine and len(others) == 1:
            who = _("The other phone")
        else:
            who = _("Phone {number}").format(number=others.index(line.tap.phone) + 1)
        return (_("{phone}, not counted yet") if line.is_held else _("{phone}, saved")).format(phone=who)

    def doubt(line: MergedHand) -> str:
        if line.tap.key in merged.taken_back:
            return _("The table undid this hand on a phone, which could not send that in time.")
        if line.tap.key in too_late:
            return _("The game is over before this hand, so it won't count.")
        if line.is_double:
            return _("Probably a double: another phone has the same hand at this point in the game.")
        if line.counterpart:
            return _(
                "Another phone has a different hand at about the same time. "
                "If it was one hand, tick only the right one."
            )
        return (
            _("Its dealer is out of turn here, and will be left unrecorded.")
            if line.tap.key in no_dealer
            else ""
        )

    agreed = len(merged.agreed)
    return {
        "basis": merged.basis,
        "agreed": agreed,
        "agreed_score": dashed(outcome.states[agreed].scores) if agreed < len(outcome.states) else "",
        "lines": [
            TickLine(
                line.tap.key,
                game_sheet.tell(line.tap.hand),
                source(line),
                doubt(line),
                line.tap.key in ticked,
            )
            for line in merged.lines
        ],
        "score_now": scoreline(game_sheet.game),
        "outcome": outcome,
    }
