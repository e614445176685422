"""A form from a page that has been open a while must not put back what has been changed since."""

from functools import cached_property
from typing import Any

from django import forms
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.rules.wording import listed
from league.shown import SHOWN, Shown, as_texts


def _as_a_browser_sends(field: forms.BoundField) -> list[str]:
    """The field's stored value, if nobody touches it."""
    widget, value = field.field.widget, field.field.prepare_value(field.initial)
    if isinstance(widget, forms.CheckboxInput):
        return ["on"] if value else []
    shown = widget.format_value(value)
    texts = as_texts(shown)
    if isinstance(widget, forms.Select) and not (texts or widget.allow_multiple_selected):
        return as_texts([next(iter(widget.choices), [""])[0]])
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

    merges_changes = True
    """If not, the form or its action compares with `shown` by itself."""

    def stored_values(self) -> dict[str, Any]:
        fields = (field for field in self if not (field.is_hidden or field.field.disabled))
        return {field.name: _as_a_browser_sends(field) for field in fields}

    @cached_property
    def shown(self) -> Shown:
        return Shown.sent_in(self.data, self.add_prefix(SHOWN))

    @property
    def says_what_was_shown(self) -> bool:
        return self.add_prefix(SHOWN) in self.data

    def as_shown(self) -> SafeString:
        return Shown.of(**self.stored_values()).hidden_input(self.add_prefix(SHOWN))

    def is_deliberate(self, name: str) -> bool:
        """Whether the field's value was chosen, even if it is the one that the page showed."""
        return False

    def full_clean(self) -> None:
        changes = self._catch_up() if self.merges_changes and self.says_what_was_shown else []
        super().full_clean()
        if changes:
            advice = _(
                "Nothing is saved yet, for this has changed since you opened it. Check it, and save again."
            )
            self.add_error(None, forms.ValidationError([advice, *changes]))

    def _catch_up(self) -> list[str]:
        sent: Any = self.data
        self.data = merged = sent.copy()
        changes = []
        for name, now in self.stored_values().items():
            field, was = self[name], self.shown.texts(name)
            typed = as_texts(sent.getlist(field.html_name))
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


class SendsOnlyEdits(NoticesStaleness):
    """For a card that several may fill in: only the boxes that differ from `shown` go to its action."""

    merges_changes = False

    def as_shown(self) -> SafeString:
        """A form that comes back with a mistake was still typed over what it first showed."""
        return self.shown.hidden_input() if self.is_bound else super().as_shown()
