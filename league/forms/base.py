"""What the forms share."""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.refusal import Refusal
from league.actors import NeedsConfirming
from league.files.dates import FIRST_YEAR, LAST_YEAR
from league.files.problems import Problems
from league.forms.staleness import NoticesStaleness

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Form(NoticesStaleness):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""

    def refuse(self, refusal: Refusal) -> None:
        """Show a refusal beside the field that it names."""
        field = refusal.field if refusal.field in self.fields else None
        if field and field in self.errors:
            return
        for problem in refusal.problems if isinstance(refusal, Problems) else [str(refusal)]:
            self.add_error(field, problem)

    @contextmanager
    def showing_refusals(self) -> Iterator[None]:
        try:
            yield
        except NeedsConfirming:
            raise
        except Refusal as refusal:
            self.refuse(refusal)


def _within_reason(date: datetime.date) -> None:
    if not FIRST_YEAR <= date.year <= LAST_YEAR:
        raise forms.ValidationError(_("Check the year: it must be from 1900 to 2200."))


def date_box() -> forms.DateInput:
    return forms.DateInput({"type": "date"}, format="%Y-%m-%d")


def time_box() -> forms.TimeInput:
    return forms.TimeInput({"type": "time"}, format="%H:%M")


def date_field(label: "StrOrPromise | None" = None, **options: Any) -> forms.DateField:
    return forms.DateField(
        label=label or _("Date"), widget=date_box(), validators=[_within_reason], **options
    )


def radio_field(
    label: "StrOrPromise", choices: Any, *, required: bool = True, help_text: "StrOrPromise" = ""
) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label, choices=choices, required=required, help_text=help_text, widget=forms.RadioSelect
    )
