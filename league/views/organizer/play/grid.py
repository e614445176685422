"""A whole round's totals, typed in from paper."""

import copy

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from league.actions.play.paper_scores import enter_from_paper, hold_from_paper, leave_out_held_score
from league.actors import Consent, NeedsConfirming
from league.forms.grid import GridRowForm
from league.models import Event, Game, HeldScore
from league.reports.play.games import Sheet, sheet, sheets
from league.reports.play.grid import captions, grid_games, grid_rounds, held_scores, usual_round
from league.views.organizer.access import for_event, organizer
from league.views.outbox import queued_as


@for_event
@never_cache
def grid(request: HttpRequest, event: Event) -> HttpResponse:
    """Each table is saved by itself. One that can't be is held, and comes back among the others."""
    stage, rounds, asked = event.stages.current(), grid_rounds(event), request.GET.get("round")
    number = next((each.number for each in rounds if str(each.number) == asked), None)
    asking = {}
    if request.method != "POST":
        number = number or usual_round(stage, rounds)
        games = grid_games(event, number)
    else:
        ids = {int(pk) for pk in request.POST.getlist("game") if pk.isdecimal() and len(pk) < 18}
        games = grid_games(event, number, ids)
        if not (asking := _held_back(request, event, games, ids)):
            return redirect("console", event.slug)
    held = {each.game_id: each for each in held_scores(event)}
    rows = [asking.get(each.game.pk) or _row(each, held.get(each.game.pk)) for each in sheets(games.all())]
    sides = max((row.variant.sides for row in rows), default=2)
    context = {
        "rows": rows,
        "lines": zip(rows, captions([row.sheet.game for row in rows], number), strict=True),
        "sides": range(1, sides + 1),
        "has_loners": any(row.loners for row in rows),
        "held": [row for row in rows if row.is_bound],
        "has_slipped": any(row.slipped for row in rows),
        "round": number,
        "rounds": rounds,
        "overlapping": usual_round(stage, rounds) is None,
    }
    context |= {"event": event, "tab": "console"}
    return render(request, "organizer/play/grid.html", context, status=202 if queued_as(request) else 200)


def _row(game_sheet: Sheet, held: HeldScore | None) -> GridRowForm:
    return GridRowForm.of_held(held, game_sheet) if held else GridRowForm(None, sheet=game_sheet)


def _held_back(
    request: HttpRequest, event: Event, games: QuerySet[Game], ids: set[int]
) -> dict[int, GridRowForm]:
    """Save the rows that were typed in, hold the rest, and say how it went."""
    rows = [GridRowForm(request.POST, sheet=each) for each in sheets(games.all())]
    earlier, by = {each.game_id: each for each in held_scores(event)}, organizer(request)
    held, saved, is_out_of_step = {}, 0, False
    for row in rows:
        game = copy.copy(row.sheet.game)
        if not row.was_typed_in:
            if row.typed("held"):
                leave_out_held_score(game, by=by)
            continue
        typed, is_as_before = row.as_typed, row.has_the_numbers_of(earlier.get(game.pk))
        is_unchecked = is_as_before and earlier[game.pk].slipped and "checked" not in request.POST
        row.slipped = is_unchecked or (is_out_of_step and not is_as_before)
        if row.is_valid() and not row.slipped and _saved(request, row):
            saved += 1
            continue
        with row.showing_refusals():
            hold_from_paper(game, typed, slipped=row.slipped, by=by)
        held[game.pk] = row
        is_out_of_step |= row.is_out_of_step and not is_as_before
    if saved:
        words = ngettext("{number} score is saved.", "{number} scores are saved.", saved)
        messages.success(request, words.format(number=saved))
    if gone := ids - {row.sheet.game.pk for row in rows}:
        _tell_of_games_taken_back(request, gone)
    elif not (saved or held):
        messages.info(request, _("No score was changed."))
    return held


def _tell_of_games_taken_back(request: HttpRequest, ids: set[int]) -> None:
    boxes = ([request.POST.get(f"{pk}-score_{side}", "")[:9] for side in (1, 2, 3)] for pk in sorted(ids))
    if typed := ", ".join("–".join(filter(None, scores)) for scores in boxes if any(scores)):
        words = _("Some of those games have been taken back, so these scores have no game: {scores}.")
        messages.warning(request, words.format(scores=typed))


def _saved(request: HttpRequest, row: GridRowForm) -> bool:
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
    return HttpResponse(" ".join(row.problems), content_type="text/plain; charset=utf-8")
