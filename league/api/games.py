"""Games and their hands."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from ninja import Field, Query, Router, Schema

from league.api.hands import HandFacts, hand_facts
from league.api.paging import Page, Paging, page_of
from league.api.reading import answers, of_event, published_event
from league.models import Game
from league.reports.play.games import sheet, side_entries, side_lines, with_seats

router = Router(tags=["Games"])


class SideFacts(Schema):
    number: int
    name: str
    entries: list[int] = Field(description="The ids of its entries.")
    points: int
    forfeited: bool


class SeatFacts(Schema):
    number: int = Field(description="Clockwise from 1.")
    side: int
    name: str
    player: int | None = Field(description="Null where a partnership's members are unknown.")
    from_hand: int = Field(description="More than 1 for a substitute who took over.")


class GameFacts(Schema):
    id: int
    round: int
    table: int = Field(description="0 for a walkover.")
    number: int = Field(description="Within its match.")
    variant: str = Field(description="Such as `four`. A table of those left over may play another.")
    sides: list[SideFacts]
    seats: list[SeatFacts]
    finished: bool
    winner: int | None = Field(description="A side's number. Null for a drawn or unfinished game.")
    hands: int = Field(description="How many are recorded. 0 where only the final score is.")


class GamePage(Page):
    items: list[GameFacts]


class HandPage(Page):
    items: list[HandFacts]


class GamesWanted(Paging):
    round: int | None = Field(None, ge=1, le=9999, description="Only this round's.")


def game_facts(game: Game) -> dict[str, Any]:
    """`game` comes `with_seats`."""
    variant = game.rules.variant
    sides = [
        {
            "number": side.number,
            "name": side.name,
            "entries": [entry.pk for entry in entries],
            "points": side.points,
            "forfeited": side.number in game.absent,
        }
        for side, entries in zip(side_lines(game), side_entries(game), strict=True)
    ]
    seats = [
        {
            "number": seat.number,
            "side": variant.side_of(seat.number),
            "name": str(seat),
            "player": seat.player_id,
            "from_hand": seat.from_hand,
        }
        for seat in game.live_seats()
    ]
    return {
        "id": game.pk,
        "round": game.match.round.number,
        "table": game.match.table,
        "number": game.number,
        "variant": variant.key,
        "sides": sides,
        "seats": seats,
        "finished": game.finished,
        "winner": game.winner,
        "hands": game.hand_count,
    }


@router.get("/events/{slug:slug}/games", response=answers(GamePage))
def list_games(request: HttpRequest, response: HttpResponse, slug: str, wanted: Query[GamesWanted]) -> object:
    """An event's games, by round and table."""
    event = published_event(slug)
    games = with_seats(Game.of(event)).order_by("match__round__number", "match__table", "number", "id")
    if wanted.round:
        games = games.filter(match__round__number=wanted.round)
    return of_event(request, response, event, lambda: page_of(request, wanted, games, game_facts))


@router.get("/events/{slug:slug}/games/{int:game_id}", response=answers(GameFacts))
def get_game(request: HttpRequest, response: HttpResponse, slug: str, game_id: int) -> object:
    """One game."""
    event = published_event(slug)
    game = get_object_or_404(with_seats(Game.of(event)), pk=game_id)
    return of_event(request, response, event, lambda: game_facts(game))


@router.get("/events/{slug:slug}/games/{int:game_id}/hands", response=answers(HandPage))
def list_hands(
    request: HttpRequest, response: HttpResponse, slug: str, game_id: int, paging: Query[Paging]
) -> object:
    """A game's hands, in order."""
    event = published_event(slug)
    game = get_object_or_404(Game.of(event), pk=game_id)
    return of_event(request, response, event, lambda: page_of(request, paging, sheet(game).hands, hand_facts))
