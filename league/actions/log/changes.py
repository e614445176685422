"""What one change wrote and relied on, as the log will keep it."""

from __future__ import annotations

import datetime
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from django.db import models

from league.actors import Actor, Consent
from league.models import Event, Game, Verb
from league.models.base import SoftDeleted, batches
from league.models.verbs import Scope
from league.reports.play.later_seats import SeatingBasis

Row = TypeVar("Row", bound=SoftDeleted)

MANY_ROWS = 10


def row_key(row: models.Model) -> str:
    return f"{row._meta.model_name}:{row.pk}"


def _storable(value: object) -> object:
    return value.isoformat() if isinstance(value, datetime.date | datetime.time) else value


@dataclass(frozen=True)
class ResultBefore:
    """A game's result as its change began, and the later seating that rested on results then."""

    finished: bool
    winner: int | None
    scores: list[int]
    seating: SeatingBasis


@dataclass
class Change:
    """Rows changed through this are logged with their values before and after, and so can be undone."""

    event: Event
    by: Actor
    verb: Verb
    game: Game | None = None
    about: dict[str, Any] = field(default_factory=dict)
    rows: list[dict[str, Any]] = field(default_factory=list)
    writes: set[str] = field(default_factory=set)
    reads: set[str] = field(default_factory=set)
    result_before: ResultBefore | None = None
    """Set where the change is to the result of `game`."""

    def giving(self, consent: Consent) -> Change:
        """The same change, for a part of it that is to run with another consent."""
        return replace(self, by=self.by.giving(consent))

    @property
    def is_mid_game(self) -> bool:
        """It only scores a game that goes on, so no standings or seats can have moved."""
        return (
            Scope.HAND in self.verb.affects
            and self.game is not None
            and not self.game.finished
            and f"{row_key(self.game)}:finished" not in self.writes
        )

    def scope(self) -> Scope:
        """What the change touched: as much of what its verb can affect as it really wrote."""
        event = self.event
        scope = Scope.HAND if self.is_mid_game else self.verb.affects
        if Scope.HAND in scope and not self.is_mid_game:
            scope = Scope.SCORE
        own_result = (f"game:{self.game and self.game.pk}:", "recordedhand:", "finalscore:")
        if not all(key.startswith(own_result) for key in self.writes):
            scope |= Scope.PAGES
        if self.by.is_in_charge:
            scope |= Scope.OTHER_TABLES
        if not event.finished:
            scope &= ~Scope.RECORD
        if f"{row_key(event)}:finished" in self.writes:
            scope |= Scope.RECORD
        if any(f"{row_key(event)}:{name}" in self.writes for name in ("published", "hide_standings")):
            scope |= Scope.AUDIENCE
        return scope

    def add(self, row: Row) -> Row:
        row.save()
        self._note(row, {"set_aside": True}, {"set_aside": False})
        return row

    def add_all(self, rows: Sequence[Row]) -> None:
        """Of one model."""
        if rows:
            type(rows[0])._base_manager.bulk_create(rows)
        for row in rows:
            self._note(row, {"set_aside": True}, {"set_aside": False})

    def set_all(self, wanted: Iterable[tuple[models.Model, Mapping[str, object]]]) -> None:
        """As `set` for each, in few queries. A row's fields all change at once, to suit its constraints."""
        alike, unlike = defaultdict(list), defaultdict[Any, list[models.Model]](list)
        for row, values in wanted:
            if changed := self._apply(row, values):
                alike[type(row), repr(changed)].append((row, changed))
        for (model, _values), group in alike.items():
            rows, changed = [row for row, _changed in group], group[0][1]
            # bulk_update is slow for many rows, and would store an empty JSON column as JSON's own null.
            if len(rows) < MANY_ROWS and None not in changed.values():
                unlike[model, tuple(changed)] += rows
                continue
            for some in batches(row.pk for row in rows):
                model._base_manager.filter(pk__in=some).update(**changed)
        for (model, names), rows in unlike.items():
            model._base_manager.bulk_update(rows, names, batch_size=200)

    def set(self, row: models.Model, **values: object) -> None:
        """Name a foreign key by its column, such as `entry_id`."""
        if changed := self._apply(row, values):
            row.save(update_fields=list(changed))

    def _apply(self, row: models.Model, values: Mapping[str, object]) -> dict[str, object]:
        changed = {name: value for name, value in values.items() if getattr(row, name) != value}
        if changed:
            before = {name: _storable(getattr(row, name)) for name in changed}
            self._note(row, before, {name: _storable(value) for name, value in changed.items()})
        for name, value in changed.items():
            setattr(row, name, value)
        return changed

    def relies_on(self, row: models.Model, *fields: str) -> None:
        """Undoing an earlier change to these fields must undo this one too.

        With none named, they are those that say whether the row takes part: see `Footprints`.
        """
        self.reads.update([f"{row_key(row)}:{name}" for name in fields] or [row_key(row)])

    def _note(self, row: models.Model, before: dict[str, Any], after: dict[str, Any]) -> None:
        self.rows.append({"model": row._meta.model_name, "id": row.pk, "before": before, "after": after})
        self.writes.update(f"{row_key(row)}:{name}" for name in after)
        self.relies_on(row, "set_aside")
