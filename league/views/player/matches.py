"""A league match's own link, at which its players enter the results."""

from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from games.formats.league import League
from league.actors import Actor
from league.models import ActorRole, Game
from league.models.fixtures import Fixture
from league.reports.leagues.fixtures import FixtureLine, fixture_line
from league.reports.play.at_table import is_tables_own, own_final
from league.views.match_cards import card_page
from league.views.merging import held_notices, merge_page
from league.views.pages import consent
from league.views.player.links import for_link
from league.views.scoring import HAND_FORMS, Scoring, mark_phone, take_back


def _players(request: HttpRequest) -> Actor:
    return Actor(ActorRole.MATCH_LINK, consent=consent(request))


def _line(token: str) -> FixtureLine:
    return fixture_line(get_object_or_404(Fixture.live(), token=token))


def _game(line: FixtureLine, named: str | None) -> Game:
    """By default, the first without a result."""
    games = list(Game.of(line.event).filter(match=line.fixture.match))
    if named is None:
        return next((game for game in games if not game.finished), games[-1])
    if game := next((game for game in games if str(game.pk) == named), None):
        return game
    raise Http404


def _merge_address(line: FixtureLine, game: Game) -> str:
    return f"{line.fixture.get_absolute_url()}merge/?game={game.pk}"


@for_link
@require_http_methods(["GET", "HEAD", "POST"])
def match_page(request: HttpRequest, token: str) -> HttpResponse:
    line = _line(token)
    opens_on_the_card = line.stage.format_key != League.key and request.method != "POST" and not request.GET
    if opens_on_the_card or not line.games:
        return redirect("match_card", token)
    game = _game(line, request.POST.get("game", "") if request.method == "POST" else request.GET.get("game"))
    depths = ("full",) if line.event.full_detail else ("final", *HAND_FORMS)
    page = Scoring(request, game, _players(request), depths, "player/match.html", _merge_address(line, game))
    if request.method == "POST":
        this_game = "" if page.depth == "final" else f"&game={game.pk}"
        return page.take({"line": line}, then=f"{request.path}?as={page.depth}{this_game}")
    is_open = not line.event.finished
    mine = {"may_change": is_open and is_tables_own(game), "may_undo_final": is_open and own_final(game)}
    held = held_notices(list(Game.of(line.event).filter(match=game.match)), partial(_merge_address, line))
    response = render(request, page.template, page.context() | mine | {"line": line, "held": held})
    mark_phone(request, response)
    return response


@for_link
@require_http_methods(["GET", "HEAD", "POST"])
def match_card(request: HttpRequest, token: str) -> HttpResponse:
    """Line-ups are typed in full names, which a club that shortens them keeps from this link."""
    line = _line(token)
    sides = () if line.event.club.short_names else (0, 1)
    return card_page(request, line, _players(request), sides, "player/match_card.html", {})


@for_link
@require_POST
def undo_last(request: HttpRequest, token: str) -> HttpResponse:
    line = _line(token)
    game = _game(line, request.POST.get("game", ""))
    return take_back(request, game, _players(request), f"{line.fixture.get_absolute_url()}?game={game.pk}")


@for_link
@require_http_methods(["GET", "HEAD", "POST"])
def merge(request: HttpRequest, token: str) -> HttpResponse:
    line = _line(token)
    game = _game(line, request.GET.get("game", ""))
    return merge_page(request, game, _players(request), f"{line.fixture.get_absolute_url()}?game={game.pk}")
