"""A number that the stylesheet may hide."""

from typing import Any

from django import forms


def whole_number(*, placeholder: object = "", **options: Any) -> forms.IntegerField:
    """Only the server checks it, and shows the mistake.

    A browser won't send a form with a wrong number input, and says nothing if that input is hidden.
    """
    attrs = {"inputmode": "numeric", "autocomplete": "off", "placeholder": placeholder or False}
    return forms.IntegerField(required=False, widget=forms.TextInput(attrs), **options)
