"""A form from a page that has been open a while must not put back what has been changed since."""

import json
from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.rules.wording import listed

SHOWN = "as_shown"
Values = dict[str, list[str]]


def _texts(values: list[Any]) -> list[str]:
    return sorted(str(each).replace("\r\n", "\n") for each in values if each not in (None, ""))


def _as_a_browser_sends(field: forms.BoundField) -> list[str]:
    """The field's stored value, if nobody touches it."""
    widget, value = field.field.widget, field.field.prepare_value(field.initial)
    if isinstance(widget, forms.CheckboxInput):
        return ["on"] if value else []
    shown = widget.format_value(value)
    texts = _texts(shown if isinstance(shown, list) else [shown])
    if isinstance(widget, forms.Select) and not (texts or widget.allow_multiple_selected):
        return _texts([next(iter(widget.choices), [""])[0]])
    return texts


def _in_words(field: forms.BoundField, texts: list[str]) -> str:
    if isinstance(field.field.widget, forms.CheckboxInput):
        return _("yes") if texts else _("no")
    labels = {str(value): str(label) for value, label in getattr(field.field, "choices", ())}
    return listed([labels.get(each, each) for each in texts]) if texts else _("nothing")


class NoticesStaleness(forms.Form):
    """A page that edits stored values passes them as `initial`, and draws `as_shown` inside the form.

    If they have changed by the time that it is sent, nothing is saved. The form comes back with today's
    values and with what was typed, and names each difference.
    """

    def _stored(self) -> Values:
        fields = (field for field in self if not (field.is_hidden or field.field.disabled))
        return {field.name: _as_a_browser_sends(field) for field in fields}

    def as_shown(self) -> SafeString:
        stored = json.dumps({name: texts for name, texts in self._stored().items() if texts})
        return format_html('<input type="hidden" name="{}" value="{}">', self.add_prefix(SHOWN), stored)

    def is_deliberate(self, name: str) -> bool:
        """Whether the field's value was chosen, even if it is the one that the page showed."""
        return False

    def _was_shown(self) -> Values | None:
        try:
            shown = json.loads(self.data[self.add_prefix(SHOWN)])
            return {name: _texts(texts) for name, texts in shown.items()}
        except (KeyError, ValueError, AttributeError, TypeError, RecursionError):
            return None

    def full_clean(self) -> None:
        shown = self._was_shown() if self.is_bound else None
        changes = [] if shown is None else self._catch_up(shown)
        super().full_clean()
        if changes:
            advice = _(
                "Nothing is saved yet, for this has changed since you opened it. Check it, and save again."
            )
            self.add_error(None, forms.ValidationError([advice, *changes]))

    def _catch_up(self, shown: Values) -> list[str]:
        sent: Any = self.data
        self.data = merged = sent.copy()
        changes = []
        for name, now in self._stored().items():
            field, was = self[name], shown.get(name, [])
            typed = _texts(sent.getlist(field.html_name))
            if now in (was, typed):
                continue
            if getattr(field.field.widget, "allow_multiple_selected", False):
                merged.setlist(field.html_name, sorted({*now, *typed} - ({*was} - ({*now} & {*typed}))))
                words = _("“{field}” has changed. Your own ticks are kept.")
            elif typed == was and not self.is_deliberate(name):
                merged.setlist(field.html_name, now)
                words = _("“{field}” is now: {value}.")
            else:
                words = _("“{field}” is now: {value}. Saving again replaces that with yours.")
            changes.append(words.format(field=field.label, value=_in_words(field, now)))
        return changes
