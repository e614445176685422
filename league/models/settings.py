"""A setting's words and limits are declared on its field. Forms and the log read them there."""

from dataclasses import dataclass
from typing import Any, TypeVar

from django.db import models

Field = TypeVar("Field", bound="models.Field[Any, Any]")


@dataclass(frozen=True)
class Setting:
    """The log calls it by its `noun`. The form of its `page`, "event" or "hall", asks by its `label`."""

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
