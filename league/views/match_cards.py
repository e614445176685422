"""The match card, as the organizer, a captain and a match's own link all have it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from league.actions.leagues.match_cards import confirm_match_card, save_match_card, take_version
from league.actors import Actor, NeedsConfirming
from league.forms.leagues.match_cards import MatchCardForm
from league.reports.leagues.disputes import dispute_over
from league.reports.leagues.fixtures import FixtureLine, fixture_line
from league.reports.leagues.match_cards import CardRights, MatchCard, awaited_side, is_agreed
from league.views.pages import Context, ask_first, attempt, shown


def card_page(
    request: HttpRequest,
    line: FixtureLine,
    by: Actor,
    sides: tuple[int, ...],
    template: str,
    context: Context,
) -> HttpResponse:
    """`sides` are those whose line-up this visitor names."""
    if "agree" in request.POST:
        digest, done = request.POST["agree"], _("You have confirmed the card.")
        return attempt(
            request, lambda: confirm_match_card(line.fixture, digest, by=by), request.path, done=done
        )
    if "version" in request.POST:
        side, digest = int(request.POST["version"] == "1"), shown(request).text("dispute")
        done = _("The dispute is settled.")
        return attempt(
            request, lambda: take_version(line.fixture, side, digest, by=by), request.path, done=done
        )
    rights = CardRights(card := MatchCard(line), by)
    form = MatchCardForm(request.POST if request.method == "POST" else None, rights, sides)
    if form.is_valid():
        try:
            with form.showing_refusals():
                save_match_card(line.fixture, form.edits, by=by, unattended="X-Unattended" in request.headers)
                _tell(request, MatchCard(fixture_line(line.fixture)))
                return redirect(f"{request.path}?saved")
        except NeedsConfirming as asking:
            return ask_first(request, asking, request.path)
    dispute = dispute_over(card)
    may_rule = [] if rights.is_over else [side for side in (0, 1) if by.is_in_charge or by.side == 1 - side]
    context |= {
        "event": line.event,
        "line": line,
        "card": card,
        "form": form,
        "digest": card.digest * (rights.may_agree and not dispute),
        "is_agreed": is_agreed(line),
        "awaited": None if dispute else awaited_side(line),
        "is_closed": rights.is_closed,
        "dispute": dispute,
        "may_rule": [(side, line.entries[side]) for side in may_rule],
    }
    return render(request, template, context)


def _tell(request: HttpRequest, card: MatchCard) -> None:
    """Where there is more to do, the page says what."""
    if not (card.needs_a_decider or dispute_over(card)):
        messages.success(request, _("The card is saved."))
