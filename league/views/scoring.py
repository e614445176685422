"""The scoring form, as a table and an organizer both use it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.refusal import Refusal
from games.rules import Rules
from league.actions.play.arrivals import Sent
from league.actions.play.recalling import Undone, recall, undo_or_hold, undo_tables_final
from league.actions.play.scoring import enter_final, remove_hand
from league.actions.play.sending import Clash, send_final, send_hand
from league.actors import Actor, NeedsConfirming
from league.forms.finals import FinalForm, final_initial
from league.forms.hands import FullForm, HandForm, PointsForm, QuickForm, ResultForm, TallyForm
from league.models import Game
from league.models.base import new_token
from league.modes import mode_of
from league.reports.play.games import Sheet, sheet
from league.reports.play.held_hands import held_in, table_may_merge
from league.views.outbox import queued_as
from league.views.pages import Context, ask_first, attempt, posted, posted_number, shown, with_messages

HAND_FORMS: dict[str, type[HandForm]] = {"quick": QuickForm, "full": FullForm, "tally": TallyForm}
DEPTHS = {
    "quick": gettext_lazy("Quick"),
    "full": gettext_lazy("Full detail"),
    "tally": gettext_lazy("Points only"),
    "final": gettext_lazy("Final score"),
}
PHONE_COOKIE = "phone"


def depths_for(rules: Rules, wanted: Iterable[str]) -> tuple[str, ...]:
    """Upcard can only add up a game that it doesn't know. And bare points don't tell whose loner it was."""
    if not rules.checked:
        return tuple(depth for depth in wanted if depth in ("tally", "final")) or ("tally", "final")
    return tuple(depth for depth in wanted if depth != "tally" or not rules.lone_bonus)


def hand_form(depth: str, rules: Rules) -> type[HandForm]:
    return PointsForm if depth == "tally" and rules.goes_below_zero else HAND_FORMS[depth]


def mark_phone(request: HttpRequest, response: HttpResponseBase) -> None:
    """A random mark, which tells one phone at a table from another. It outlasts the browser."""
    if PHONE_COOKIE not in request.COOKIES:
        response.set_cookie(PHONE_COOKIE, new_token(), timedelta(days=365), httponly=True, samesite="Lax")


def phone_mark(request: HttpRequest) -> str:
    return request.COOKIES.get(PHONE_COOKIE, "")[:32]


@dataclass
class Scoring:
    """`depths` are the ways of recording on offer. The first is the default, and `?as=` picks another."""

    request: HttpRequest
    game: Game
    by: Actor
    depths: tuple[str, ...]
    template: str
    # Where the table confirms a game's merged hands. An organizer's hands are never held.
    merge_address: str = ""

    def __post_init__(self) -> None:
        self.depths = depths_for(self.game.rules, self.depths)

    @property
    def form_class(self) -> type[ResultForm]:
        return FinalForm if self.depth == "final" else hand_form(self.depth, self.game.rules)

    @property
    def depth(self) -> str:
        asked = self.request.GET.get("as", "")
        return asked if asked in self.depths else self.depths[0]

    def context(self, form: ResultForm | None = None) -> Context:
        game_sheet = form.sheet if form else sheet(self.game, is_fresh=self.request.method != "POST")
        return {
            "event": self.game.event,
            "sheet": game_sheet,
            "form": form or self.form_class(sheet=game_sheet, initial=self._initial(game_sheet)),
            "depth": self.depth,
            "depths": [(key, name) for key, name in DEPTHS.items() if key in self.depths],
        }

    def _initial(self, game_sheet: Sheet) -> dict[str, Any]:
        hand = {
            "number": game_sheet.next_number,
            "dealer": game_sheet.dealer,
            "seen": game_sheet.rows[-1].pk if game_sheet.rows else 0,
        }
        return {"key": new_token()} | hand | final_initial(game_sheet)

    def take(self, more: Context, then: str = "") -> HttpResponse:
        """Take the posted result. If it is refused, the form comes back as it was filled in."""
        request, here = self.request, self.request.get_full_path()
        data = request.POST.copy()
        game_sheet, powers = sheet(self.game, is_fresh=True), dict[str, Any]()
        if self.depth == "final" and self.by.is_in_charge:
            powers = {"may_overrule": True, "initial": final_initial(game_sheet)}
        form = self.form_class(data, sheet=game_sheet, **powers)
        try:
            if form.is_valid():
                return redirect(self._send(form) or then or here)
        except NeedsConfirming as asking:
            return ask_first(request, asking, here)
        except Clash as clash:
            choice = {"theirs": form.sheet.tell(clash.theirs.hand), "mine": form.sheet.tell(clash.mine)}
            choice |= {"back": here}
            return render(
                request,
                "player/clash.html",
                choice | {"clash": clash, "posted": posted(request, "after", "replacing")},
            )
        except Refusal as refusal:
            if refusal.code in ("finished", "void") and self._ago(form) is not None:
                # Nothing typed on the phone could mend this, so its queue must not wait for that.
                messages.error(request, str(refusal))
                return redirect(then or here)
            if refusal.code == "hand_number":
                data["number"] = str(refusal.params["next"])
            form.refuse(refusal)
        return render(request, self.template, self.context(form) | more, status=422)

    def _ago(self, form: ResultForm) -> int | None:
        """None from a page without scripts, whose sender is there to answer a question."""
        ago: int | None = form.cleaned_data["ago"]
        is_queued = queued_as(self.request) and form.cleaned_data.get("seen") is not None
        return 0 if ago is None and is_queued else ago

    def _send(self, form: ResultForm) -> str:
        """Returns the address of any question that is left for the table."""
        request, typed = self.request, form.cleaned_data
        phone, ago = phone_mark(request), self._ago(form)
        if isinstance(form, HandForm):
            sent = send_hand(
                self.game,
                typed["number"],
                form.hand,
                key=typed["key"],
                by=self.by,
                phone=phone,
                after=typed["after"] or 0,
                replacing=typed["replacing"] or 0,
                seen=typed["seen"],
                ago=ago,
                more=typed["more"] or 0,
            )
            is_held = sent is Sent.HELD or (ago and any(row.phone == phone for row in held_in(self.game)))
            if is_held and table_may_merge(self.game):
                return self.merge_address
        else:
            assert isinstance(form, FinalForm)
            sent = Sent.SAVED
            if not self.by.is_in_charge:
                sent = send_final(self.game, form.final, key=typed["key"], by=self.by, ago=ago)
            else:
                enter_final(self.game, form.final, by=self.by)
        played = self.game.match.round
        is_current = mode_of(self.game.stage).is_current(self.game)
        words = (_hand_message if isinstance(form, HandForm) else _final_message)(sent, is_current)
        tell = messages.warning if sent in (Sent.LATE, Sent.HELD) else messages.success
        tell(request, words.format(round=played.number))
        return ""


def take_back(request: HttpRequest, game: Game, by: Actor, back: str) -> HttpResponse:
    """The players undo the hand that they name, or else their final score.

    A phone that never heard back about one knows it only by the key that it was sent with.
    """
    hand = posted_number(request, "hand")
    held = _("That is not undone yet, for play has gone on. It waits to be checked.")
    if not hand and (key := request.POST.get("key")):
        try:
            if (undone := recall(game, key, by=by)) is Undone.NOW:
                messages.success(request, _("What you undid had already been sent. It no longer counts."))
            elif undone is Undone.HELD:
                messages.warning(request, held)
        except Refusal as refusal:
            words = _("What you undid had already been sent, and is not undone. {cause}")
            messages.warning(request, words.format(cause=refusal))
        return redirect(back)
    row = game.hands.filter(pk=hand).first()

    def action() -> bool:
        if row and queued_as(request):
            if (undone := undo_or_hold(game, row, by=by)) is Undone.HELD:
                raise Refusal("held", held)
            return undone is Undone.NOW
        if hand:
            return remove_hand(game, hand, by=by)
        return undo_tables_final(game, by=by, shown=shown(request))

    done = _("Hand {number} is undone.").format(number=row.number) if row else _("The final score is undone.")
    idle = _("That had already been undone or changed, so nothing was undone now. Check the score.")
    return attempt(request, with_messages(request, action, done, idle), back)


def _hand_message(sent: Sent, is_current: bool) -> str:
    if sent in (Sent.LATE, Sent.HELD):
        return _("The game of round {round} was already closed. The hand has gone to the organizer.")
    if sent is Sent.SAVED:
        return _("The hand is saved.") if is_current else _("The hand of round {round} is saved.")
    if is_current:
        return _("The hand was already saved. It counts once.")
    return _("The hand of round {round} was already saved. It counts once.")


def _final_message(sent: Sent, is_current: bool) -> str:
    if sent is Sent.LATE:
        return _("The game of round {round} was already closed. The final score has gone to the organizer.")
    if sent is Sent.SAVED:
        return (
            _("The final score is saved.") if is_current else _("The final score of round {round} is saved.")
        )
    if is_current:
        return _("The final score was already saved. It counts once.")
    return _("The final score of round {round} was already saved. It counts once.")
