"""Boxes for numbers."""

from typing import Any

from django import forms

from games.rules.points import read_points


class PointsField(forms.IntegerField):
    """It takes a fraction too."""

    def to_python(self, value: Any) -> Any:
        points = read_points(str(value).strip())
        return super().to_python(value) if points is None else points


def number_box(*, placeholder: object = "", has_minus: bool = False) -> forms.TextInput:
    """For a number that the stylesheet may hide. Only the server checks it, and shows the mistake.

    A browser won't send a form with a wrong number input, and says nothing if that input is hidden.
    """
    return forms.TextInput(
        {"inputmode": not has_minus and "numeric", "autocomplete": "off", "placeholder": placeholder or False}
    )


def whole_number(*, placeholder: object = "", **options: Any) -> forms.IntegerField:
    widget = number_box(placeholder=placeholder, has_minus=options.get("min_value", 0) < 0)
    return forms.IntegerField(required=False, widget=widget, **options)


def score_box(
    label: Any, least: int, most: int, *, required: bool = False, is_whole: bool = True, **options: Any
) -> forms.IntegerField:
    """An iPhone's pad of digits has no minus, so it comes up only where none is needed."""
    pad = {} if least < 0 else {"inputmode": "numeric"}
    widget = forms.NumberInput(pad if is_whole else {"step": "any"})
    return (forms.IntegerField if is_whole else PointsField)(
        label=label, required=required, min_value=least, max_value=most, widget=widget, **options
    )
