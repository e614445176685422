"""A setting's words and limits are declared on its field. Forms and the log read them there."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from django.db import models

Field = TypeVar("Field", bound="models.Field[Any, Any]")


@dataclass(frozen=True)
class Setting:
    """The log calls it by its `noun`. The form of its `page`, asks by its `label`.

    The pages are "event", "hall" and "invitation". A number lies between `least` and `most`.
    """

    noun: Any
    page: str = ""
    label: Any = ""
    help: Any = ""
    least: int = 0
    most: int = 999


def setting(field: Field, noun: Any, page: str = "", label: Any = "", **more: Any) -> Field:
    """None of this is part of the database, so rewording a label needs no migration."""
    vars(field)["setting"] = Setting(noun, page, label, **more)
    return field


def settings_of(model: type[models.Model], page: str | None = None) -> dict[str, Setting]:
    declared = {field.name: vars(field).get("setting") for field in model._meta.fields}
    return {name: each for name, each in declared.items() if each and page in (None, each.page)}


def with_defaults(model: type[models.Model], values: Mapping[str, Any]) -> dict[str, Any]:
    """A setting that was left empty takes its default, unless its column can be empty."""
    fields: dict[str, Any] = {field.name: field for field in model._meta.fields}
    return {
        name: fields[name].get_default()
        if value in (None, "") and not (fields[name].null or fields[name].blank)
        else value
        for name, value in values.items()
    }
