"""Form fields for the settings that the event declares."""

from typing import Any

from django import forms
from django.db import models

from league.forms.base import Form, date_box, time_box
from league.forms.numbers import number_box
from league.models import Event
from league.models.settings import Setting, settings_of


def setting_fields(page: str) -> dict[str, forms.Field]:
    return {
        name: _field(Event._meta.get_field(name), each) for name, each in settings_of(Event, page).items()
    }


def _field(stored: Any, setting: Setting) -> forms.Field:
    """Django makes it. One that is left empty takes its default when it is saved."""
    options: dict[str, Any] = {"label": setting.label, "help_text": setting.help}
    options["required"] = not (stored.null or stored.blank or stored.has_default())
    options["initial"] = stored.get_default() or None
    if stored.choices:
        options |= {"choices": stored.choices, "widget": forms.RadioSelect}
    elif isinstance(stored, models.IntegerField):
        options |= {"min_value": setting.least, "max_value": setting.most}
        if setting.page == "event":
            options["widget"] = number_box()
    elif isinstance(stored, models.DateField | models.TimeField):
        options["widget"] = date_box() if isinstance(stored, models.DateField) else time_box()
    field: forms.Field = stored.formfield(**options)
    return field


class HasSettings(Form):
    """`laid_out` names the settings that the page's template places itself. It draws `other_settings` too."""

    page: str
    laid_out: tuple[str, ...] = ()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields |= setting_fields(self.page)

    @property
    def other_settings(self) -> list[forms.BoundField]:
        return [self[name] for name in settings_of(Event, self.page) if name not in self.laid_out]
