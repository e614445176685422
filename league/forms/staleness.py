"""A form from a page that has been open a while must not put back what has been changed since."""

from functools import cached_property
from typing import Any

from django import forms
from django.utils.choices import flatten_choices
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
    choices: Any = flatten_choices(getattr(field.field, "choices", ()))
    labels = {str(value): str(label) for value, label in choices}
    return listed([labels.get(each, each) for each in texts]) if texts else _("nothing")


class NoticesStaleness(forms.Form):
    """A page that edits stored values passes them as `initial`, and draws `as_shown` inside the form.

    If they have changed by the time that it is sent, nothing is saved. The form comes back with today's
    values and with what was typed, and names each difference. So it does for an edit that comes too late,
    to a field that has since been locked or has gone.
    """

    merges_changes = True
    """If not, the form or its action compares with `shown` by itself."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._closed = dict[str, tuple[forms.BoundField, str]]()
        self._asked_later = set[str]()

    def lock(self, *names: str, because: str) -> None:
        """Show these fields, but take no change to them. An older page that sends one is told why."""
        for name in names:
            self.fields[name].disabled = True
            self._closed[name] = forms.BoundField(self, self.fields[name], name), because

    def leave_out(self, *names: str, because: str) -> None:
        """As `lock`, for fields that the page no longer shows."""
        self.lock(*names, because=because)
        for name in names:
            del self.fields[name]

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
        values = {name: each for name, each in self.stored_values().items() if name not in self._asked_later}
        return Shown.of(**values).hidden_input(self.add_prefix(SHOWN))

    def is_deliberate(self, name: str) -> bool:
        """Whether the field's value was chosen, even if it is the one that the page showed."""
        return False

    def full_clean(self) -> None:
        changes = self._catch_up() if self.merges_changes and self.says_what_was_shown else []
        too_late = self._too_late() if self.merges_changes and self.is_bound else []
        before = set(self.fields)
        super().full_clean()
        self._asked_later |= self.fields.keys() - before
        if too_late:
            advice = _(
                "Nothing is saved yet. The rest of what you typed is still here: save again to keep it."
            )
            self.add_error(None, forms.ValidationError([*too_late, advice]))
        if changes:
            advice = _(
                "Nothing is saved yet, for this has changed since you opened it. Check it, and save again."
            )
            self.add_error(None, forms.ValidationError([advice, *changes]))

    def _too_late(self) -> list[str]:
        """In words, each edit to a field that has been locked or has gone since the page was opened."""
        lines = []
        for name in dict.fromkeys([*self._closed, *self.shown.names]):
            if name in self.fields and not self.fields[name].disabled:
                continue
            sent: Any = self.data
            key = self.add_prefix(name)
            typed = as_texts(sent.getlist(key) if hasattr(sent, "getlist") else sent.get(key))
            was = self.shown.texts(name)
            # A browser sends every box that is open to it, but for a tick that was taken away.
            if typed == was or not (key in sent or was == ["on"]):
                continue
            if name not in self._closed:
                lines.append(_("Something that you changed has since gone from this page."))
                continue
            field, reason = self._closed[name]
            if typed != _as_a_browser_sends(field):
                words = _("“{field}” can't be changed to: {value}. {reason}")
                lines.append(words.format(field=field.label, value=_in_words(field, typed), reason=reason))
        return list(dict.fromkeys(lines))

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
