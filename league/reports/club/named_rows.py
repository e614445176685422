"""A club's texts in which a name can stand, as their columns declare them, with the log's copies."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from django.apps import apps
from django.db.models import ForeignKey, JSONField, Model, Q

from league.models import Club, Entry, LogEntry, Partnership, Player, Verb
from league.models.naming import Naming, Text, named_columns

Reword = Callable[[str, Text], str]


@dataclass(eq=False)
class NamedRow:
    """Some of a row's `values`. Those that the log remembers are `within` a column of its entry."""

    model: type[Model]
    pk: int
    values: dict[str, Any]
    within: "tuple[NamedRow, str] | None" = None
    changed: set[str] = field(default_factory=set)

    @property
    def columns(self) -> dict[str, Naming]:
        return {name: each for name, each in _declared()[self.model].items() if self.values.get(name)}

    def holding(self, text: Text) -> list[str]:
        return [name for name, each in self.columns.items() if each.text is text]

    def put(self, column: str, value: Any) -> None:
        if value != self.values[column]:
            self.values[column] = value
            stored, name = self.within or (self, column)
            stored.changed.add(name)

    def reword(self, column: str, reword: Reword) -> None:
        self.put(column, _reworded(self.values[column], self.columns[column].text, reword))


def _reworded(value: Any, text: Text | Mapping[str, Text] | None, reword: Reword) -> Any:
    if text is Text.LOGGED:
        return value
    if isinstance(value, list):
        return [_reworded(each, text, reword) for each in value]
    if isinstance(value, dict):
        by_key = text if isinstance(text, Mapping) else {}
        return {key: _reworded(each, by_key.get(key, text), reword) for key, each in value.items()}
    return reword(value, text) if value and isinstance(value, str) and isinstance(text, Text) else value


@cache
def _declared() -> dict[type[Model], dict[str, Naming]]:
    return {model: named_columns(model) for model in apps.get_app_config("league").get_models()}


def _ways_to_the_club(model: type[Model]) -> list[str]:
    """None for a table of the whole site."""
    if model is Club:
        return ["pk"]
    keys: list[Any] = [each for each in model._meta.fields if isinstance(each, ForeignKey)]
    keys = [each for each in keys if each.related_model in _declared() and each.related_model is not model]
    keys = [each for each in keys if not each.null][:1] or keys
    return [f"{key.name}__{way}" for key in keys for way in _ways_to_the_club(key.related_model)]


def _json_keys(name: str, naming: Naming) -> list[str]:
    return list(naming.text) if isinstance(naming.text, Mapping) else [name]


def _is_filled(model: type[Model], name: str, naming: Naming) -> Q:
    """This spares reading most of a long log."""
    if not isinstance(model._meta.get_field(name), JSONField):
        return ~Q(**{name: ""})
    if naming.text is Text.LOGGED:
        keys = {key for own in _declared().values() for each in own.items() for key in _json_keys(*each)}
    elif isinstance(naming.text, Mapping):
        keys = set(naming.text)
    else:
        return Q(**{f"{name}__isnull": False})
    return Q(**{f"{name}__regex": f'"({"|".join(sorted(keys))})"'})


def named_rows(club: Club) -> list[NamedRow]:
    found = []
    for model, columns in _declared().items():
        ours = Q(*((way, club.pk) for way in _ways_to_the_club(model)), _connector=Q.OR)
        filled = Q(*(_is_filled(model, *each) for each in columns.items()), _connector=Q.OR)
        rows = model._base_manager.filter(ours, filled).order_by("pk").values("pk", *columns)
        found += [NamedRow(model, values.pop("pk"), values) for values in (rows if columns else ())]
    return [*found, *(copy for row in found for copy in _copies_in(row))]


def _copies_in(step: NamedRow) -> Iterator[NamedRow]:
    for column in step.holding(Text.LOGGED):
        for noted in step.values[column]:
            model = apps.get_model("league", noted["model"])
            for when in ("before", "after"):
                yield NamedRow(model, noted["id"], noted[when], (step, column))


def entries_given(club: Club) -> Iterator[tuple[int, int]]:
    """From the latest, the ids of a player whose entry was given away and of the one who got it."""
    steps = LogEntry.objects.filter(
        event__club=club, verb__in=(Verb.GAVE_ENTRY, Verb.GAVE_CARD), undone=False
    )
    rows = Entry.objects.filter(event__in=steps.values("event")).values("pk", "player_id", "partnership_id")
    entries: dict[int, dict[str, Any]] = {each["pk"]: dict(each) for each in rows}
    line_ups = dict(club.partnerships.values_list("pk", "line_up"))

    def players(entry: int) -> list[int]:
        row = entries.get(entry, {})
        return [row["player_id"]] if row.get("player_id") else line_ups.get(row.get("partnership_id", 0), [])

    for about, changes in steps.values_list("about", "changes"):
        new = [player for entry in about.get("entries", ()) for player in players(entry)]
        for noted in (each for each in reversed(changes) if each["model"] == "entry"):
            entries.get(noted["id"], {}).update(noted["before"])
            if noted["after"].get("set_aside") or noted["after"].keys() & {"player_id", "partnership_id"}:
                old = players(noted["id"])
                gone, come = [pk for pk in old if pk not in new], [pk for pk in new if pk not in old]
                yield from zip(gone, come, strict=False)


def rows_about(
    players: Collection[Player], model: type[Model], of: tuple[str, ...], *, in_pairs: bool = True
) -> set[int]:
    """By the lookups that a column gives. A squad is too large to be about any one of its members."""
    pairs = Partnership.objects.filter(members__in=players if in_pairs else [], is_squad=False)
    theirs: dict[type[Model], Any] = {
        Player: [each.pk for each in players],
        Partnership: pairs,
        Entry: Entry.objects.filter(Q(player__in=players) | Q(partnership__in=pairs)),
    }
    found = set[int]()
    for lookup in of:
        end: Any = model
        for name in lookup.split("__") if lookup != "pk" else ():
            end = end._meta.get_field(name).related_model
        found.update(
            model._base_manager.filter(**{f"{lookup}__in": theirs[end]}).values_list("pk", flat=True)
        )
    return found
