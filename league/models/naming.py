"""Every text column says, on its field, whether a person's name can stand in it. Erasure reads that."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from django.db import models

from league.models.settings import Field


class Text(Enum):
    NAME = auto()
    """People's names as typed, with & between them. The row is then about those people."""
    DETAILS = auto()
    """About the people whose row it is, and emptied with them. In anyone else's row it is a remark."""
    REMARK = auto()
    """Words about people, where even a name of one word means a person."""
    WORDS = auto()
    """Any other words. Here May can be a month, so it takes a full name to mean a person."""
    TITLE = auto()
    """Words by which things are told apart or matched: what was alike stays so, and what differed too."""
    LABEL = auto()
    """A team's title, which may be just someone's name."""
    KEY = auto()
    """The `name_key` of the row's `name`."""
    ADDRESS = auto()
    """A slug, or something that quotes one."""
    LOGGED = auto()
    """Other rows' values before and after, each of which is what its own column says."""
    QUOTED = auto()
    """Pieces of a file, in which a name can't be made out. It is emptied whoever is erased."""


@dataclass(frozen=True)
class Naming:
    """`text` is None where no name can stand. For JSON it may be by key, at any depth.

    Each of `of` is a lookup that leads to a player, a partnership or an entry that the row is about. There
    even a part of a name means that person. With `row_goes`, a row that is about them, or names them, is
    deleted. That is not for rows that are in the log.
    """

    text: Text | Mapping[str, Text] | None
    of: tuple[str, ...] = ()
    row_goes: bool = False


def holds(text: Text | Mapping[str, Text], field: Field, *of: str, row_goes: bool = False) -> Field:
    """None of this is part of the database, so it needs no migration."""
    vars(field)["naming"] = Naming(text, of, row_goes)
    return field


def no_name(field: Field) -> Field:
    """For choices, tokens, digests, ids and numbers."""
    vars(field)["naming"] = Naming(None)
    return field


def naming_of(field: "models.Field[Any, Any]") -> Naming | None:
    return vars(field).get("naming")


def named_columns(model: type[models.Model]) -> dict[str, Naming]:
    """Those in which a name can stand."""
    declared = {field.name: naming_of(field) for field in model._meta.fields}
    return {name: each for name, each in declared.items() if each and each.text}
