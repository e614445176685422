"""A table's page, and its buttons."""

from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from league.actions.play.hall import call_organizer, judge_result, withdraw_dispute
from league.actions.play.scoring import choose_first_dealer
from league.actors import Actor
from league.models import ActorRole, Game, Table
from league.modes import mode_of
from league.reports.caching.freshness import State, watch
from league.reports.caching.lookups import game_at_table, table_with_token
from league.reports.play.at_table import games_at, is_tables_own, next_seats, own_final, table_states
from league.reports.play.games import scoreline
from league.reports.play.hall import clocks
from league.reports.play.rounds import game_note
from league.views.merging import asked_number, held_notices, merge_page
from league.views.pages import Context, attempt, consent, live_page, posted_number, shown, with_messages
from league.views.player.links import for_link
from league.views.player.seats import find_my_name, remembered
from league.views.rulings import rulings_page
from league.views.scoring import DEPTHS, Scoring, mark_phone, take_back

TEMPLATE = "player/table.html"


def _table(token: str) -> Table:
    if table := table_with_token(token):
        return table
    raise Http404


def _players(request: HttpRequest, table: Table) -> Actor:
    return Actor(ActorRole.TABLE, table=table.number, consent=consent(request))


def _named_game(request: HttpRequest, table: Table) -> Game:
    """Every form names its game, so that one from an earlier round never lands in the game there now."""
    if game := game_at_table(table, posted_number(request, "game")):
        return game
    raise Http404


def _address(request: HttpRequest, table: Table, game: Game | None = None) -> str:
    """It keeps the chosen depth. Naming a game keeps the page on it while it is this table's to settle."""
    query = {
        "as": request.GET.get("as") if request.GET.get("as") in DEPTHS else None,
        "game": game and game.pk,
    }
    return f"{table.get_absolute_url()}?{urlencode({name: value for name, value in query.items() if value})}"


def _merge_address(request: HttpRequest, table: Table, game: Game) -> str:
    return _address(request, table, game).replace("?", "merge/?", 1)


def _scoring(request: HttpRequest, table: Table, game: Game) -> Scoring:
    depths = ("full",) if table.event.full_detail else tuple(DEPTHS)
    return Scoring(
        request, game, _players(request, table), depths, TEMPLATE, _merge_address(request, table, game)
    )


@for_link
@require_http_methods(["GET", "HEAD", "POST"])
def table_page(request: HttpRequest, token: str) -> HttpResponseBase:
    table = _table(token)
    if request.method == "POST":
        game = _named_game(request, table)
        return _scoring(request, table, game).take({"table": table}, then=_address(request, table, game))

    def context() -> Context:
        games = games_at(table)
        if not games:
            stage = table.event.stages.current()
            return {
                "table": table,
                "begun": stage.current_round(),
                "on_cards": "whose_card" in mode_of(stage).pages,
            }
        game = next((each for each in games if str(each.pk) == request.GET.get("game")), games[0])
        return _scoring(request, table, game).context() | {
            "table": table,
            "note": game_note(game, game.stage.slot_titles()),
            "may_change": is_tables_own(game) and not table.event.finished,
            "may_undo_final": own_final(game) and not table.event.finished,
            "held": held_notices(games, lambda each: _merge_address(request, table, each)),
            "next_seats": next_seats(game),
            "others": [
                (each, scoreline(each), each == games[0], _address(request, table, each))
                for each in games
                if each != game
            ],
        }

    now, seating_of = clocks(table.event), table_states(table.event)

    def state_of(number: int) -> State:
        return seating_of(number), now

    if not now.next_starts:
        watch(request, table.event, state_of, table.number, shows_hands=True)
    response = live_page(
        request,
        table.event,
        TEMPLATE,
        lambda: context() | {"clocks": now, "me": remembered(request, table.event)},
        state=state_of(table.number),
    )
    mark_phone(request, response)
    return response


@for_link
@require_POST
def undo_last(request: HttpRequest, token: str) -> HttpResponse:
    table = _table(token)
    game = _named_game(request, table)
    return take_back(request, game, _players(request, table), _address(request, table, game))


@for_link
@require_http_methods(["GET", "HEAD", "POST"])
def merge(request: HttpRequest, token: str) -> HttpResponse:
    table = _table(token)
    game = game_at_table(table, asked_number(request, "game"))
    if game is None:
        raise Http404
    return merge_page(request, game, _players(request, table), _address(request, table, game))


@for_link
@require_POST
def first_dealer(request: HttpRequest, token: str) -> HttpResponse:
    table = _table(token)
    game, by = _named_game(request, table), _players(request, table)
    return attempt(
        request,
        lambda: choose_first_dealer(game, posted_number(request, "seat"), by=by),
        _address(request, table, game),
    )


@for_link
@require_POST
def verdict(request: HttpRequest, token: str) -> HttpResponse:
    table = _table(token)
    game, by = _named_game(request, table), _players(request, table)
    if request.POST.get("withdraw"):
        done, idle = _("The dispute is withdrawn."), _("The result is no longer disputed.")
        action = with_messages(request, lambda: withdraw_dispute(game, by=by), done, idle)
        return attempt(request, action, _address(request, table, game))
    agrees = request.POST.get("agrees") == "yes"
    return attempt(
        request,
        lambda: judge_result(game, shown(request), agrees=agrees, by=by),
        _address(request, table, game),
    )


@for_link
@require_POST
def call(request: HttpRequest, token: str) -> HttpResponse:
    table = _table(token)
    calling = request.POST.get("calling") == "yes"
    return attempt(
        request, lambda: call_organizer(table, calling, by=_players(request, table)), _address(request, table)
    )


@require_safe
def find(request: HttpRequest, token: str) -> HttpResponse:
    return find_my_name(request, _table(token).event)


@require_safe
def rulings(request: HttpRequest, token: str) -> HttpResponse:
    table = _table(token)
    rules = next((game.rules for game in games_at(table)), table.event.rules)
    return rulings_page(request, rules, "player/rulings.html", {"table": table, "rules": rules})
