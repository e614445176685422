"""A whole round's totals, typed in from paper."""

import copy

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.rules.scoring import dashed
from league.actions.play.paper_scores import enter_from_paper
from league.actors import Consent, NeedsConfirming
from league.forms.grid import GridRowForm
from league.models import Event, Game
from league.reports.play.games import sheet, sheets
from league.reports.play.grid import captions, grid_games, grid_rounds, usual_round
from league.views.organizer.access import for_event, organizer


@for_event
@never_cache
def grid(request: HttpRequest, event: Event) -> HttpResponse:
    """Each table is saved by itself, so one mistake holds up no other. Only the unsaved come back."""
    stage, rounds, asked = event.stages.current(), grid_rounds(event), request.GET.get("round")
    number = next((each.number for each in rounds if str(each.number) == asked), None)
    if request.method != "POST":
        number = number or usual_round(stage, rounds)
        rows = [GridRowForm(None, sheet=each) for each in sheets(grid_games(event, number))]
    elif not (rows := _held_back(request, event)):
        return redirect("console", event.slug)
    sides = max((row.variant.sides for row in rows), default=2)
    context = {
        "rows": rows,
        "lines": zip(rows, captions([row.sheet.game for row in rows], number), strict=True),
        "sides": range(1, sides + 1),
        "has_loners": any(row.loners for row in rows),
        "held": request.method == "POST",
        "round": number,
        "rounds": rounds,
        "overlapping": usual_round(stage, rounds) is None,
    }
    return render(request, "organizer/play/grid.html", {"event": event, "tab": "console"} | context)


def _held_back(request: HttpRequest, event: Event) -> list[GridRowForm]:
    """Save the rows that were typed in, and say how it went."""
    ids = {int(pk) for pk in request.POST.getlist("game") if pk.isdecimal() and len(pk) < 18}
    rows = [GridRowForm(request.POST, sheet=each) for each in sheets(Game.of(event).filter(pk__in=ids))]
    typed = [row for row in rows if row.was_typed_in]
    held = [row for row in typed if not _saved(request, row)]
    if saved := len(typed) - len(held):
        words = ngettext("{number} score is saved.", "{number} scores are saved.", saved)
        messages.success(request, words.format(number=saved))
    if len(rows) < len(ids):
        messages.warning(
            request, _("Some of those games have been taken back, so nothing was saved for them.")
        )
    elif not typed:
        messages.info(request, _("No score was changed."))
    return held


def _saved(request: HttpRequest, row: GridRowForm) -> bool:
    if row.is_valid():
        try:
            with row.showing_refusals():
                # A change that is rolled back leaves its values on the game, which the row may yet show.
                game = copy.copy(row.sheet.game)
                enter_from_paper(game, row.final, by=organizer(request).giving(Consent(row.confirmed)))
                return True
        except NeedsConfirming as asking:
            row.asking = asking
    return False


@for_event
@require_safe
def check_row(request: HttpRequest, event: Event, game_id: int) -> HttpResponse:
    """What is wrong with a row as it is typed, as plain text. Empty if nothing is."""
    row = GridRowForm(request.GET, sheet=sheet(get_object_or_404(Game.of(event), pk=game_id)))
    game, problems = row.sheet.game, row.problems
    if not problems and game.finished and not row.keeps_the_score:
        problems = [_("This differs from the {score} that is saved.").format(score=dashed(game.scores))]
    return HttpResponse(" ".join(problems), content_type="text/plain; charset=utf-8")
