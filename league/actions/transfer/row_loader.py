"""Store rows from a backup or an export. They get new ids, so every mention of an id is rewritten."""

import operator
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from functools import cache
from typing import Any

from django.core.exceptions import MultipleObjectsReturned, ObjectDoesNotExist, ValidationError
from django.core.validators import validate_slug
from django.db import DataError, IntegrityError
from django.db.models import Model
from django.urls import NoReverseMatch

from league.actions.steps.plans import ask_for_plan
from league.actions.transfer.upgrading import take_up_finished
from league.files.dates import FIRST_YEAR, LAST_YEAR
from league.files.older_formats import upgraded
from league.models import Announced, Event, Verb
from league.models.shapes import ShapedField
from league.reports.play.planning import StageProgress
from league.reports.transfer.stored_rows import CURRENT, RESULTS, RUNNING, table_name

BATCH = 2000
# What can go wrong with rows that were damaged, or edited by hand.
DAMAGE = (
    ValueError,
    TypeError,
    LookupError,
    AttributeError,
    ArithmeticError,
    AssertionError,
    RecursionError,
    StopIteration,
    NoReverseMatch,
    MultipleObjectsReturned,
    ValidationError,
    ObjectDoesNotExist,
    IntegrityError,
    DataError,
)
NAMING_STEPS = (Verb.UNDID, Verb.REDID, Verb.PARTED_ENTRIES)
STATES = ("before", "after")
LOGGED = {table_name(model): model for model in (*RESULTS, *RUNNING)}
ANY_ID = 2**53


class Loader:
    """`ids` has, by table, each old id's new one. A row can refer only to what is in there.

    With `keep_ids`, rows keep theirs for as long as those are free, and not above their table's `highest`.
    """

    def __init__(self, *, keep_ids: bool = False, highest: Mapping[str, int] | None = None) -> None:
        self.keep_ids = keep_ids
        self.highest = defaultdict[str, int](lambda: ANY_ID if keep_ids else 0, highest or {})
        self.ids: dict[str, dict[int, int]] = defaultdict(dict)

    def load(
        self, model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Any]], **fixed: Any
    ) -> int:
        """`fixed` values replace the file's. A column that the file lacks takes its default."""
        batch, loaded = list[tuple[int, Model]](), 0
        fields, table = _fields(model), table_name(model)
        for row in rows:
            given = upgraded(table, dict(zip(columns, row, strict=True)))
            # An undo names earlier steps, and a copy its team, which must have their new ids by then.
            if len(batch) >= BATCH or given.get("verb") in NAMING_STEPS or given.get("copy_of_id"):
                self._store(model, batch, "id" not in fixed)
            values = {
                name: self._read(fields[name], value)
                for name, value in given.items()
                if name != "id" and name not in fixed
            }
            batch.append((operator.index(given["id"]), model(**values | fixed)))
            loaded += 1
        self._store(model, batch, "id" not in fixed)
        return loaded

    def _store(self, model: type[Model], batch: list[tuple[int, Model]], may_keep_ids: bool) -> None:
        table, olds = table_name(model), [old for old, _row in batch]
        if len({*olds} - self.ids[table].keys()) < len(olds):
            raise ValueError("An id comes twice.")
        if may_keep_ids and self.highest[table]:
            in_range = [old for old in olds if 0 < old <= self.highest[table]]
            free = set(in_range).difference(
                model._base_manager.filter(pk__in=in_range).values_list("pk", flat=True)
            )
            for old, row in batch:
                if old not in free:
                    # Rows are ordered by id, so once one has a new id, all after it must too.
                    self.highest[table] = 0
                    break
                row.pk = old
        model._base_manager.bulk_create([row for _old, row in batch])
        self.ids[table].update((old, row.pk) for old, row in batch)
        batch.clear()

    def _read(self, field: Any, value: Any) -> Any:
        if (value is None and field.null) or value == field.default == "":
            return value
        if field.related_model:
            return self.ids[table_name(field.related_model)][value]
        if isinstance(field, ShapedField):
            return field.renumbered(value, self)
        value = field.clean(value, None)
        if field.name in ("token", "code"):
            validate_slug(value)
        if value is None or (isinstance(value, date) and not _is_within_reason(value)):
            raise ValueError(field.name)
        return value

    def new_id(self, table: str, old: int) -> int:
        """0 for a row that is no more."""
        return self.ids[table].get(old, 0)

    def logged_row(self, row: dict[str, Any]) -> dict[str, Any]:
        """An undo will store these values, so they are checked as a row's are."""
        fields = _fields(LOGGED[row["model"]])

        def read(column: str, value: Any) -> Any:
            field = fields[column]
            if field.primary_key or column in ("slug", "club_id"):
                raise ValueError(column)
            checked = self._read(field, value)
            return checked if field.related_model or isinstance(field, ShapedField) else value

        before, after = ({name: read(name, each) for name, each in row[when].items()} for when in STATES)
        if before.keys() != after.keys():
            raise ValueError(row)
        return {
            "model": row["model"],
            "id": self.ids[row["model"]][row["id"]],
            "before": before,
            "after": after,
        }


@cache
def _fields(model: type[Model]) -> dict[str, Any]:
    return {field.attname: field for field in model._meta.concrete_fields}


def _is_within_reason(day: date) -> bool:
    """A league may run on for years after the last first date that a form takes."""
    has_no_zone = isinstance(day, datetime) and day.tzinfo is None
    return FIRST_YEAR <= day.year <= LAST_YEAR + 100 and not has_no_zone


def settle_in(event: Event, *, lines_follow: bool = False) -> None:
    """Make what a file leaves out: the season's lines, and any plan or countdown that was on its way.

    Where `lines_follow`, the change under way makes the lines.
    """
    for stage in event.stages.filter(plan_basis=CURRENT):
        stage.plan_basis = StageProgress.of(stage).fingerprint
        stage.save(update_fields=["plan_basis"])
    if not event.finished:
        ask_for_plan(event)
    elif not (lines_follow and Announced.objects.filter(event=event).exists()):
        take_up_finished(event)
