"""The match card, as the organizer, a captain and a match's own link all have it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from league.actions.leagues.match_cards import CAPTAINS, confirm_match_card, save_match_card
from league.actions.log.changes import Actor, NeedsConfirming
from league.forms.leagues.match_cards import MatchCardForm
from league.reports.leagues.fixtures import FixtureLine
from league.reports.leagues.match_cards import MatchCard, awaited_side, is_agreed, result_digest
from league.views.pages import Context, ask_first, attempt, confirmed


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
    card, event, agreed = MatchCard(line), line.event, is_agreed(line)
    is_over = event.finished or bool(by.table and line.stage != event.current_stage())
    is_settled = is_over or bool(by.table and agreed)
    closed = {row.number for row in card.rows} if is_settled else card.closed_games if by.table else set()
    # A card that was settled while it was being typed is refused in words, and not passed over.
    typed = request.POST if request.method == "POST" else None
    form = MatchCardForm(
        typed,
        card,
        () if is_over and not typed else sides,
        set() if typed else closed,
        card.takes_a_bare_score and not (is_settled and not typed),
    )
    if form.is_valid():
        try:
            with form.showing_refusals():
                save_match_card(line.fixture, form.edits, by=by, confirmed=confirmed(request))
                messages.success(request, _("The card is saved."))
                return redirect(f"{request.path}?saved")
        except NeedsConfirming as asking:
            return ask_first(request, asking, request.path)
    signatures = (line.fixture.signed_home, line.fixture.signed_away)
    digest, awaited = result_digest(line), awaited_side(line)
    is_unsigned = by.table in CAPTAINS and signatures[CAPTAINS.index(by.table)] != digest
    may_agree = (
        line.is_in and not agreed and not event.finished and (is_unsigned or bool(not by.table and awaited))
    )
    context |= {
        "event": event,
        "line": line,
        "card": card,
        "form": form,
        "digest": digest * may_agree,
        "is_agreed": agreed,
        "awaited": awaited,
        "is_over": is_over,
    }
    return render(request, template, context)
