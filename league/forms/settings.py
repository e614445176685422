"""Form fields for the settings that the event declares."""

from typing import Any

from django import forms
from django.db import models

from league.forms.base import radio_field
from league.forms.numbers import whole_number
from league.models import Event
from league.models.settings import Setting, settings_of


def setting_fields(page: str) -> dict[str, forms.Field]:
    return {
        name: _field(Event._meta.get_field(name), each) for name, each in settings_of(Event, page).items()
    }


def _field(stored: Any, setting: Setting) -> forms.Field:
    words = {"label": setting.label, "help_text": setting.help}
    if stored.choices:
        return radio_field(choices=stored.choices, required=not stored.has_default(), **words)
    if isinstance(stored, models.BooleanField):
        return forms.BooleanField(required=False, **words)
    if not isinstance(stored, models.IntegerField):
        return forms.CharField(required=False, max_length=stored.max_length, **words)
    limits: dict[str, Any] = {"min_value": setting.least, "max_value": setting.most}
    if setting.page == "event":
        return whole_number(**words, **limits)
    return forms.IntegerField(required=False, **words, **limits)
