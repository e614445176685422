"""Stored rows as plain values: what a backup holds of a club, and an export of an event."""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, cast

from django.db import connection
from django.db.models import Model

from games.refusal import Refusal
from league.models import (
    Adjustment,
    Announced,
    Club,
    Draw,
    Entry,
    Erasure,
    Event,
    FinalScore,
    Game,
    HeldHand,
    HeldName,
    HeldScore,
    Invitation,
    LateResult,
    LogEntry,
    Logo,
    Match,
    MoneyLine,
    Partnership,
    Place,
    Player,
    Receipt,
    RecordedHand,
    RetiredSlug,
    Round,
    RuleSet,
    ScoreCard,
    Season,
    Seat,
    SignUp,
    Single,
    Spelling,
    Stage,
    Table,
)
from league.models.fixtures import Fixture, Team
from league.models.imports import Import, ImportedNight
from league.models.merges import Merge
from league.reports.play.planning import StageProgress

FORMAT = 3
# In place of a plan's fingerprint, which holds ids: the plan is good for the roster as it is.
CURRENT = "current"

STAGE, ROUND = "stage__event", "round__stage__event"
GAME = f"game__match__{ROUND}"

# Each table comes after those that it refers to, and has its path to the event or the club.
RESULTS: dict[type[Model], str] = {
    Event: "pk",
    Entry: "event",
    Team: "entry__event",
    Adjustment: "entry__event",
    MoneyLine: "event",
    Draw: "event",
    Announced: "event",
    Stage: "event",
    ScoreCard: STAGE,
    Round: STAGE,
    Match: ROUND,
    Fixture: f"match__{ROUND}",
    Place: ROUND,
    Game: f"match__{ROUND}",
    Seat: GAME,
    RecordedHand: GAME,
    FinalScore: GAME,
}
RUNNING: dict[type[Model], str] = {
    Table: "event",
    SignUp: "event",
    HeldName: "event",
    Single: "event",
    LateResult: GAME,
    HeldHand: GAME,
    HeldScore: GAME,
    Receipt: GAME,
    LogEntry: "event",
}
PEOPLE: dict[type[Model], str] = {
    Club: "pk",
    Club.organizers.through: "club",
    Club.owners.through: "club",
    Invitation: "club",
    Logo: "club",
    RetiredSlug: "club",
    Erasure: "club",
    RuleSet: "club",
    Player: "club",
    Partnership: "club",
    Partnership.members.through: "partnership__club",
    Season: "club",
}
HISTORY: dict[type[Model], str] = {
    Spelling: "club",
    Merge: "kept__club",
    **{cast(Any, field).remote_field.through: "merge__kept__club" for field in Merge._meta.many_to_many},
    Import: "club",
    ImportedNight: "source__club",
    **{cast(Any, field).remote_field.through: "import__club" for field in Import._meta.many_to_many},
}
OF_A_CLUB = {
    **PEOPLE,
    **{model: "club" if model is Event else f"{path}__club" for model, path in (RESULTS | RUNNING).items()},
    **HISTORY,
}
NEVER_KEPT = {"content", "choices", "edition"}


def refuse_if_newer(version: int) -> None:
    if version > FORMAT:
        raise Refusal(
            "newer", "This file was written by a newer Upcard. Upgrade Upcard, and try again.", field="backup"
        )


def table_name(model: type[Model]) -> str:
    return str(model._meta.model_name)


def columns_of(model: type[Model], without: Collection[str] = ()) -> list[str]:
    names = [field.attname for field in model._meta.concrete_fields]
    return [name for name in names if name not in NEVER_KEPT and name not in without]


def rows_of(
    model: type[Model], path: str, owner: Club | Event, columns: list[str]
) -> Iterator[Sequence[Any]]:
    rows = model._base_manager.filter(**{path: owner.pk}).order_by("pk")
    if model is not Stage:
        return iter(rows.values_list(*columns).iterator(5000))
    return (_stage_row(stage, columns) for stage in cast(Iterable[Stage], rows.select_related("event")))


def _stage_row(stage: Stage, columns: list[str]) -> list[Any]:
    is_good = stage.plan_basis and StageProgress.of(stage).plan_is_good
    stage.plan_basis = CURRENT if is_good else ""
    return [getattr(stage, column) for column in columns]


def as_json(value: object, **options: Any) -> str:
    """Django's own encoder would cut moments to milliseconds."""
    return json.dumps(value, default=str, ensure_ascii=False, **options)


@contextmanager
def snapshot() -> Iterator[None]:
    """All reads within this see the database at one moment, and hold up no writer."""
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        is_sqlite = connection.vendor == "sqlite"
        cursor.execute("BEGIN DEFERRED" if is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
