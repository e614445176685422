"""A table's own door: what is on, and recording its hands. The table's token is the only key."""

from typing import Annotated, Any, Literal

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import Field, Router, Schema, Status
from ninja.security import HttpBearer
from pydantic import BaseModel, ConfigDict

from games.refusal import Refusal
from league.actions.play.arrivals import Sent
from league.actions.play.sending import Clash, send_hand
from league.actors import Actor, Consent, NeedsConfirming
from league.api.events import RulesFacts
from league.api.games import GameFacts, game_facts
from league.api.hands import HandFacts, HandRecord, hand_facts
from league.api.problems import Problem, problem
from league.models import ActorRole, Game, Table
from league.reports.caching.lookups import game_at_table, table_with_token
from league.reports.club.public import public_names
from league.reports.play.at_table import games_at
from league.reports.play.games import sheet
from league.runtime.throttles import CHANGES_FROM_A_TABLE

Id = Annotated[int, Field(ge=1, le=2**53)]

STATUSES = {Sent.SAVED: 201, Sent.ALREADY_THERE: 200, Sent.LATE: 202, Sent.HELD: 202}
# The hand may be sound, but the game or the event is in no state to take it.
CONFLICTS = ("finished", "void", "closed", "has_final", "hand_number", "later_hand")


class TableToken(HttpBearer):
    openapi_description = "A table's token: the last part of its link."

    def authenticate(self, request: HttpRequest, token: str) -> Table | None:
        return table_with_token(token) if token.isascii() and token.isprintable() else None


router = Router(tags=["Scoring"], auth=TableToken())


class GameInPlay(GameFacts):
    rules: RulesFacts
    next_hand: int | None = Field(description="The `number` to send next. Null once the game is over.")
    dealer: int = Field(description="The seat whose deal it is.")
    recorded: list[HandFacts]


class TableFacts(Schema):
    event: str = Field(description="The event's slug.")
    event_name: str
    event_finished: bool
    table: int
    full_detail: bool = Field(description="Each hand needs its dealer, up-card, bidding, trump and tricks.")
    game: GameInPlay | None = Field(description="Null while this table has none.")
    earlier: list[GameInPlay] = Field(description="Earlier games that this table may still settle.")


class SentHand(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    key: str = Field(
        min_length=1,
        max_length=200,
        description="Random and new for each hand, and the same when that hand is sent again.",
    )
    game: Id = Field(description="The game's id, so that a delayed hand never lands in the next game.")
    number: int = Field(ge=1, le=9999, description="The hand's number in the game.")
    hand: HandRecord
    phone: str = Field(
        "",
        pattern="^[A-Za-z0-9_-]{0,32}$",
        description="A lasting random mark of this device, to catch one hand sent by two under two numbers.",
    )
    after: Id | None = Field(None, description="After a clash: the id of `theirs`, which this hand follows.")
    replacing: Id | None = Field(None, description="The id of a stored hand that this one corrects.")
    seen: int | None = Field(
        None,
        ge=0,
        le=2**53,
        description="The id of the last stored hand that this device had seen, or 0 for none. "
        "With `ago`, the hand is placed by time and not by `number`.",
    )
    ago: int | None = Field(None, ge=0, le=2**31, description="Whole seconds since the hand was entered.")
    more: int = Field(0, ge=0, le=9999, description="How many further hands of this game wait on the device.")
    confirmed: str = Field("", max_length=200, description="The `confirm` of each question agreed to.")


class HandAnswer(Schema):
    result: Literal["saved", "already_there", "late", "held"]
    game: GameInPlay = Field(description="As it now stands.")


class Conflict(Problem):
    theirs: HandFacts | None = Field(None, description="With `clash`: the hand that is stored.")
    next_hand: int | None = Field(None, description="With `hand_number`: the number that is due.")
    confirm: str | None = Field(None, description="With `confirm`: send this as `confirmed` to go ahead.")


def _in_play(game: Game) -> dict[str, Any]:
    game_sheet = sheet(game)
    return game_facts(game_sheet.game) | {
        "rules": game_sheet.rules.to_json(),
        "next_hand": None if game_sheet.game.finished else game_sheet.next_number,
        "dealer": game_sheet.dealer,
        "recorded": [hand_facts(line) for line in game_sheet.hands],
    }


def _table(request: Any) -> Table:
    assert isinstance(request.auth, Table)
    return request.auth


@router.get("/table", response={200: TableFacts, 401: Problem})
def get_table(request: HttpRequest, response: HttpResponse) -> object:
    """The game that is on at the token's table."""
    table = _table(request)
    response["Cache-Control"] = "no-store"
    with public_names(table.event.club):
        games = [_in_play(game) for game in games_at(table)]
    return {
        "event": table.event.slug,
        "event_name": table.event.name,
        "event_finished": table.event.finished,
        "table": table.number,
        "full_detail": table.event.full_detail,
        "game": next(iter(games), None),
        "earlier": games[1:],
    }


@router.post(
    "/table/hands",
    response={
        **dict.fromkeys(STATUSES.values(), HandAnswer),
        **dict.fromkeys((400, 401, 404, 413, 422, 429, 503), Problem),
        409: Conflict,
    },
)
def record_hand(request: HttpRequest, sent: SentHand) -> object:
    """Record a hand, once however often it is sent.

    201: saved. 200: it was there already, and counts once. 202: the game was closed, so it waits for the
    organizer. 409: another hand has its number, or the event is finished. 422: the hand is impossible.

    With `seen` and `ago` there is no clash. Where another device went on too, or the event has finished
    since, the answer is 202 and `held`: the table's page or the organizer confirms the merged hands.
    """
    table = _table(request)
    if not CHANGES_FROM_A_TABLE.allows(table.token):
        return CHANGES_FROM_A_TABLE.refusal(request)
    game = game_at_table(table, sent.game)
    if game is None:
        return problem(404, "no_game", _("That game was not played at this table. Check its id."), "game")
    with public_names(table.event.club):
        try:
            result = send_hand(
                game,
                sent.number,
                sent.hand.as_hand(),
                key=sent.key,
                by=Actor(ActorRole.TABLE, table=table.number, consent=Consent(sent.confirmed)),
                phone=sent.phone,
                after=sent.after or 0,
                replacing=sent.replacing or 0,
                seen=sent.seen,
                ago=sent.ago,
                more=sent.more,
            )
        except Refusal as refusal:
            return _refused(game, refusal)
        return Status(STATUSES[result], {"result": result.name.lower(), "game": _in_play(game)})


def _refused(game: Game, refusal: Refusal) -> HttpResponse:
    code, message = refusal.code, str(refusal)
    if isinstance(refusal, Clash):
        stored = (hand_facts(line) for line in sheet(game).hands if line.row == refusal.theirs)
        return problem(409, code, message, "number", theirs=next(stored, None))
    if isinstance(refusal, NeedsConfirming):
        return problem(409, code, message, "confirmed", confirm=refusal.token)
    if code == "hand_number":
        return problem(409, code, message, "number", next_hand=refusal.params["next"])
    if code in CONFLICTS:
        return problem(409, code, message)
    return problem(422, code, message, f"hand.{refusal.field}" if refusal.field else "hand")
