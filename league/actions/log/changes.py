"""The frame round every change: lock, log, raise the revision."""

from __future__ import annotations

import datetime
import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.contrib.auth.models import User
from django.db import models, transaction
from django.dispatch import Signal
from django.utils.translation import gettext as _

from games.refusal import Refusal
from league.models import Club, Event, Game, LogEntry, Verb
from league.models.base import Kept, batches
from league.models.verbs import Scope

Row = TypeVar("Row", bound=Kept)

MOST_CONSEQUENCES_SHOWN = 20

seating_changed = Signal()
"""Sent with `event` and `change` before a change is logged, so that what follows from it is part of it."""

event_changed = Signal()
"""Sent with `event` and `change` inside the change's transaction, for all but a hand in mid-game.

What spans events (seasons, ratings, backups) listens, so that an event's actions need not know of it.
"""


@dataclass(frozen=True)
class Actor:
    """An organizer, the phones of a table or, with neither, Upcard itself."""

    user: User | None = None
    table: int | None = None


UPCARD = Actor()


class NeedsConfirming(Refusal):
    """The change has consequences that must be seen first. Repeat it with `confirmed=token`.

    `offer` is the label of a tick box that goes with the question.
    """

    offer = ""

    def __init__(self, question: str, consequences: Sequence[str], button: str) -> None:
        super().__init__("confirm", " ".join([question, *consequences]))
        self.question = question
        self.consequences = consequences
        self.button = button
        self.token = hashlib.sha256(str(self).encode()).hexdigest()[:16]


def require_confirmation(
    confirmed: bool | str,
    question: str,
    consequences: Sequence[str],
    button: str,
    *,
    most: int | None = MOST_CONSEQUENCES_SHOWN,
    offer: str = "",
) -> None:
    """A token agrees only to the consequences that were shown with it. True agrees to any.

    One change may ask several questions, so `confirmed` may hold several tokens.
    """
    shown = list(consequences[:most])
    if len(consequences) > len(shown):
        shown.append(_("… and {number} more.").format(number=len(consequences) - len(shown)))
    asking = NeedsConfirming(question, shown, button)
    asking.offer = offer
    if consequences and confirmed is not True and asking.token not in str(confirmed):
        raise asking


def row_key(row: models.Model) -> str:
    return f"{row._meta.model_name}:{row.pk}"


def _storable(value: object) -> object:
    return value.isoformat() if isinstance(value, datetime.date | datetime.time) else value


@dataclass
class Change:
    """Rows changed through this are logged with their values before and after, and so can be undone."""

    verb: Verb
    confirmed: bool | str = False
    game: Game | None = None
    about: dict[str, Any] = field(default_factory=dict)
    rows: list[dict[str, Any]] = field(default_factory=list)
    writes: set[str] = field(default_factory=set)
    reads: set[str] = field(default_factory=set)
    scope: Scope = Scope.PAGES
    """Worked out as the change ends."""

    @property
    def is_mid_game(self) -> bool:
        """It only scores a game that goes on, so no standings or seats can have moved."""
        return (
            Scope.HAND in self.verb.affects
            and self.game is not None
            and not self.game.finished
            and f"{row_key(self.game)}:finished" not in self.writes
        )

    def _scope_in(self, event: Event, by: Actor) -> Scope:
        """The verb says what it can affect, and what was written says how much of that it did."""
        scope = Scope.HAND if self.is_mid_game else self.verb.affects
        if Scope.HAND in scope and not self.is_mid_game:
            scope = Scope.SCORE
        own_result = (f"game:{self.game and self.game.pk}:", "recordedhand:", "finalscore:")
        if not all(key.startswith(own_result) for key in self.writes):
            scope |= Scope.PAGES
        if not by.table:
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
        """As `set` for each, with one query for each new value."""
        groups: dict[tuple[type[models.Model], str, str], tuple[object, list[int]]] = {}
        for row, values in wanted:
            for name, value in self._apply(row, values).items():
                groups.setdefault((type(row), name, repr(value)), (value, []))[1].append(row.pk)
        for (model, name, _written), (value, ids) in groups.items():
            for some in batches(ids):
                model._base_manager.filter(pk__in=some).update(**{name: value})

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


@contextmanager
def changing(
    event: Event, by: Actor, verb: Verb, confirmed: bool | str = False, *, even_if_finished: bool = False
) -> Iterator[Change]:
    """Changes to one event take turns. Rows read before this began may be stale: read them again."""
    with transaction.atomic():
        try:
            locked = Event.objects.select_for_update(no_key=True, of=["self"])
            event.refresh_from_db(from_queryset=locked.select_related("club").order_by())
        except Event.DoesNotExist:
            raise Refusal("gone", "This event has been deleted.") from None
        if not even_if_finished:
            refuse_if_finished(event)
        change = Change(verb, confirmed)
        yield change
        if change.writes:
            _conclude(change, event, by)


def _conclude(change: Change, event: Event, by: Actor) -> None:
    if Scope.SEATING in change.verb.affects:
        seating_changed.send(Event, event=event, change=change)
    change.scope = change._scope_in(event, by)
    LogEntry.objects.create(
        event=event,
        user=by.user,
        table=by.table,
        verb=str(change.verb),
        scope=int(change.scope),
        game=change.game,
        about=change.about,
        changes=change.rows,
        writes=sorted(change.writes),
        reads=sorted(change.reads),
    )
    beyond_a_hand = Scope.HAND not in change.scope
    raised = ("revision", "results_revision") if beyond_a_hand else ("revision",)
    Event.objects.filter(pk=event.pk).update(**{name: models.F(name) + 1 for name in raised})
    if beyond_a_hand:
        event_changed.send(Event, event=event, change=change)


def refuse_if_finished(event: Event) -> None:
    if event.finished:
        raise Refusal(
            "finished", "This event is finished, so nothing can change. The organizer can reopen it."
        )


@contextmanager
def changing_club(club: Club) -> Iterator[None]:
    """Where a change needs both locks, it takes this one before the event's."""
    with transaction.atomic():
        club.refresh_from_db(from_queryset=Club.objects.select_for_update(no_key=True))
        yield
        Club.objects.filter(pk=club.pk).update(revision=models.F("revision") + 1)


def lock_events(club: Club) -> None:
    """Within `changing_club`: wait for the changes under way in its events, and hold off any other."""
    list(club.events.select_for_update(no_key=True).order_by("pk").values_list("pk"))
