"""Find the row that an address names, without the long columns that a hand doesn't need."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from league.models import Club, Event, Game, Stage, Table
from league.models.base import one_or_none

# These grow with the event, and scoring a hand needs none of them.
LONG_IN_A_STAGE = (
    "plan",
    "printed_plan",
    "numbered_plan",
    "seeding",
    "wishes",
    "rank_by",
    "stored_options",
    "stored_schedule",
)
LONG = [f"match__round__stage__{name}" for name in LONG_IN_A_STAGE]


GAMES_WITH_STAGES = Game.objects.select_related("match__round__stage").defer(*LONG).order_by()


_opened: ContextVar[Table | None] = ContextVar("opened table", default=None)


def table_with_token(token: str) -> Table | None:
    if (table := _opened.get()) and table.token == token:
        return table
    return one_or_none(Table.objects.select_related("event__club").filter(token=token))


@contextmanager
def club_behind_link(token: str) -> Iterator[Club | None]:
    """Of a table's, a match's or a captain's link. Meanwhile `table_with_token` needs no second query."""
    before = _opened.set(table := table_with_token(token))
    try:
        yield (
            (table and table.event.club)
            or Club.objects.filter(events__stages__rounds__matches__fixture__token=token).first()
            or Club.objects.filter(events__entries__team__token=token).first()
        )
    finally:
        _opened.reset(before)


def stage_in_play(event: Event) -> Stage:
    """The event's current stage, without its plans and settings."""
    return event.stages.defer(*LONG_IN_A_STAGE).current()


def game_at_table(table: Table, game_id: int) -> Game | None:
    """One that was taken back too, so that the table can be told so."""
    game = one_or_none(GAMES_WITH_STAGES.filter(pk=game_id))
    if game is None or (game.stage.event_id, game.match.table) != (table.event_id, table.number):
        return None
    game.stage.event = table.event
    return game
