"""The match card, as the organizer, a captain and a match's own link all have it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from league.actions.leagues.match_cards import confirm_match_card, save_match_card
from league.actors import Actor, NeedsConfirming
from league.forms.leagues.match_cards import MatchCardForm
from league.reports.leagues.fixtures import FixtureLine
from league.reports.leagues.match_cards import CardRights, MatchCard, awaited_side, is_agreed, result_digest
from league.views.pages import Context, ask_first, attempt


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
        shown = request.POST["agree"]
        done = _("You have confirmed the card.")
        return attempt(
            request, lambda: confirm_match_card(line.fixture, shown, by=by), request.path, done=done
        )
    card = MatchCard(line)
    rights = CardRights(card, by)
    # A card that was settled while it was being typed is refused in words, and not passed over.
    typed = request.POST if request.method == "POST" else None
    form = MatchCardForm(
        typed,
        card,
        () if rights.is_over and not typed else sides,
        set() if typed else rights.closed_games,
        card.takes_a_bare_score and not (rights.is_settled and not typed),
    )
    if form.is_valid():
        try:
            with form.showing_refusals():
                save_match_card(line.fixture, form.edits, by=by)
                messages.success(request, _("The card is saved."))
                return redirect(f"{request.path}?saved")
        except NeedsConfirming as asking:
            return ask_first(request, asking, request.path)
    context |= {
        "event": line.event,
        "line": line,
        "card": card,
        "form": form,
        "digest": result_digest(line) * rights.may_agree,
        "is_agreed": is_agreed(line),
        "awaited": awaited_side(line),
        "is_over": rights.is_over,
    }
    return render(request, template, context)
