"""What each JSON column may hold, and which of its numbers are ids.

A file's values are checked and renumbered by these. Pydantic is loaded only then.
"""

import datetime
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Protocol

from django.db import models
from typing_extensions import TypedDict

from games.rules import Final, Rules


class Renumbering(Protocol):
    def new_id(self, table: str, old: int) -> int: ...

    def logged_row(self, row: dict[str, Any]) -> dict[str, Any]: ...


@dataclass(frozen=True)
class Then:
    """In a shape: pass the value through this function, which is given the `Renumbering` too."""

    function: Callable[[Any, Renumbering], Any]

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        from pydantic_core import core_schema

        return core_schema.with_info_after_validator_function(
            lambda value, info: self.function(value, info.context), handler(source)
        )


@cache
def _adapter(shape: Any) -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(shape)


class ShapedField(models.JSONField):
    """The shape is no part of the database, so migrations see a plain JSON column."""

    def __init__(self, shape: Any = Any, **options: Any) -> None:
        super().__init__(**options)
        self.shape = shape

    def deconstruct(self) -> Any:
        name, _path, arguments, options = super().deconstruct()
        return name, "django.db.models.JSONField", arguments, options

    def renumbered(self, value: Any, ids: Renumbering) -> Any:
        """Raises ValueError for a value of another shape."""
        return _adapter(self.shape).validate_python(value, context=ids)


def _id_of(table: str) -> Then:
    return Then(lambda old, ids: ids.new_id(table, old))


def _checked(is_fit: Callable[[Any], object]) -> Then:
    def check(value: Any, ids: Renumbering) -> Any:
        if not is_fit(value):
            raise ValueError(value)
        return value

    return Then(check)


def check_dataclass(read: Any, *, least: int = -9999, most: int = 9999) -> None:
    """Its fields must have their types, and its whole numbers be in range."""
    numbers = [each for each in vars(read).values() if type(each) is int]
    shape: Any = type(read)
    if _adapter(shape).validate_python(vars(read)) != read or any(n < least or n > most for n in numbers):
        raise ValueError(read)


def read_by(reader: Callable[[Any], Any], **limits: int) -> Any:
    """The JSON of a dataclass."""

    def check(stored: dict[str, Any], ids: Renumbering) -> dict[str, Any]:
        if stored:
            check_dataclass(reader(stored), **limits)
        return stored

    return Annotated[dict[str, Any], Then(check)]


def _are_rules(stored: dict[str, Any]) -> bool:
    rules = Rules.from_json(stored)
    return rules.with_house_rules(rules.house_rules()) == rules


def _renumbered_key(key: str, ids: Renumbering) -> str:
    table, old, *field = key.split(":")
    return ":".join([table, str(ids.new_id(table, int(old))), *field])


EntryId = Annotated[int, _id_of("entry")]
GameId = Annotated[int, _id_of("game")]
PartnershipId = Annotated[int, _id_of("partnership")]
PlayerId = Annotated[int, _id_of("player")]
StepId = Annotated[int, _id_of("logentry")]
Small = Annotated[int, _checked(lambda number: abs(number) < 2**15)]
StoredRules = Annotated[dict[str, Any], _checked(_are_rules)]
RowKey = Annotated[str, Then(_renumbered_key)]
LoggedRow = Annotated[dict[str, Any], Then(lambda row, ids: ids.logged_row(row))]


class PlannedRound(TypedDict):
    tables: list[list[EntryId]]
    out: list[EntryId]


class NumberedRound(TypedDict):
    tables: list[list[Small]]
    out: list[Small]


class SaidOfColumns(TypedDict, total=False):
    mark: str
    kind: str
    columns: list[str]


class Explained(TypedDict, total=False):
    """The name with this `name_digest` means that erased player, or that pair."""

    digest: str
    player: PlayerId
    partnership: PartnershipId


class StoredWishes(TypedDict, total=False):
    stay: list[tuple[EntryId, Small]]
    skips: list[tuple[EntryId, Small]]
    apart: list[tuple[EntryId, EntryId]]
    couples: list[list[EntryId]]
    group: list[EntryId]
    volunteers: list[EntryId]


class StoredBooking(TypedDict, total=False):
    date: Annotated[str, _checked(datetime.date.fromisoformat)] | None
    time: Annotated[str, _checked(datetime.time.fromisoformat)]
    venue: str


class Objection(TypedDict):
    """What the captain of a `side` says of game `number`, or with 0 of a bare score. None is no result."""

    side: Annotated[int, _checked((0, 1).__contains__)]
    number: Small
    final: Annotated[dict[str, Any], _checked(Final.from_json)] | None


class StoredAward(TypedDict):
    """An `Award`, or the top of a division or of the teams. `figures` are each entry's, in `measure`."""

    kind: str
    place: Small
    category: str
    entries: list[EntryId]
    prizes: list[Small]
    passed_on: bool
    measure: str
    figures: list[int | float]


class StoredFine(TypedDict):
    """Several `entries` owe these between them, where nobody noted which of them was the maker."""

    entries: list[EntryId]
    count: Small


class StoredFines(TypedDict):
    owed: list[StoredFine]
    uncounted: Small
    """The games or cards that don't tell."""


class About(TypedDict, total=False):
    """What a step in the log may name."""

    entries: list[EntryId]
    ended: list[GameId]
    player: PlayerId
    step: StepId
    round: int
    hand: int
    last: int
    more: int
    table: int
    seat: int
    from_hand: int
    points: int
    totals: list[int]
    scores: list[int]
    format: str
    repeats: str
    at_the_door: bool
