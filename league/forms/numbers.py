"""Boxes for numbers."""

from typing import Any

from django import forms


def whole_number(*, placeholder: object = "", **options: Any) -> forms.IntegerField:
    """For one that the stylesheet may hide. Only the server checks it, and shows the mistake.

    A browser won't send a form with a wrong number input, and says nothing if that input is hidden.
    """
    attrs = {
        "inputmode": options.get("min_value", 0) >= 0 and "numeric",
        "autocomplete": "off",
        "placeholder": placeholder or False,
    }
    return forms.IntegerField(required=False, widget=forms.TextInput(attrs), **options)


def score_box(
    label: Any, least: int, most: int, *, required: bool = False, **options: Any
) -> forms.IntegerField:
    """An iPhone's pad of digits has no minus, so it comes up only where none is needed."""
    widget = forms.NumberInput({} if least < 0 else {"inputmode": "numeric"})
    return forms.IntegerField(
        label=label, required=required, min_value=least, max_value=most, widget=widget, **options
    )
