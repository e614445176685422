"""Finding the row that an address names. Every poll begins with one of these."""

from league.models import Entry, Event, Game, Stage, Table
from league.models.prepared import Prepared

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
# Enough to check access and make an ETag. Each column read lets another thread in, which slows a poll.
AT_A_GLANCE = (
    *("slug", "published", "revision", "results_revision"),
    *("club__edition", "club__revision", "club__short_names"),
)

EVENT_BY_SLUG = Prepared(lambda slug: Event.objects.select_related("club").filter(slug=slug).order_by(), "?")
GLANCE_BY_SLUG = Prepared(lambda slug: EVENT_BY_SLUG.query(slug).only(*AT_A_GLANCE), "?")
TABLE_BY_TOKEN = Prepared(lambda token: Table.objects.select_related("event__club").filter(token=token), "?")
ENTRY_BY_TOKEN = Prepared(
    lambda token: Entry.objects.select_related("event__club").filter(token=token, set_aside=False), "?"
)
GAME_BY_ID = Prepared(
    lambda pk: (
        Game.objects.select_related("match__round__stage__event__club").defer(*LONG).filter(pk=pk).order_by()
    ),
    101,
)


GAMES_WITH_STAGES = Game.objects.select_related("match__round__stage").defer(*LONG).order_by()
GAME_WITH_STAGE = Prepared(lambda pk: GAMES_WITH_STAGES.filter(pk=pk), 101)
_STAGE_IN_PLAY: Prepared[Stage] = Prepared(
    lambda pk: Event(pk=pk).stages.live().defer(*LONG_IN_A_STAGE).reverse()[:1], 101
)


def stage_in_play(event: Event) -> Stage:
    """The event's current stage, without its plans and settings."""
    [stage] = _STAGE_IN_PLAY(event.pk)
    stage.event = event
    return stage


def game_at_table(table: Table, game_id: int) -> Game | None:
    """One that was taken back too, so that the table can be told so."""
    game = GAME_WITH_STAGE.first(game_id)
    if game is None or (game.stage.event_id, game.match.table) != (table.event_id, table.number):
        return None
    game.stage.event = table.event
    return game
