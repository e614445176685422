"""Boxes for an amount, and for what a prize is worth."""

import re
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from league.names import LONGEST_NAME, tidy

# Up to 99,999.99, with either mark for the cents. “12.500” may be a slip, so it is not read as thousands.
AMOUNT = re.compile(r"([1-9]\d?[, ]\d{3}|\d{1,2}\.\d{3}(?=,)|\d{0,5})(?:[.,](\d{1,2}))?", re.ASCII)
NOT_AN_AMOUNT = _("Type an amount below 100,000, such as 20 or 0.25.")


def cents_in(typed: str, currency: str) -> int | None:
    bare = typed.strip().removeprefix(currency).removesuffix(currency).strip(" $£€")
    if re.fullmatch(r"\d{1,2} ?[¢cp]", bare, re.ASCII):
        return int(bare[:-1])
    if not bare or not (found := AMOUNT.fullmatch(bare)):
        return None
    return 100 * int(re.sub(r"\D", "", found[1]) or 0) + int((found[2] or "").ljust(2, "0"))


def as_typed(cents: int) -> str:
    return str(Decimal(cents).scaleb(-2)).removesuffix(".00")


class CentsField(forms.Field):
    """Its initial and cleaned values are cents."""

    def __init__(self, label: Any, *, required: bool = False, **options: Any) -> None:
        widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off", "class": "amount"})
        super().__init__(label=label, required=required, widget=widget, **options)

    def prepare_value(self, value: Any) -> Any:
        return as_typed(value) if isinstance(value, int) else value

    def to_python(self, value: Any) -> int | None:
        if not (typed := tidy(value or "")):
            return None
        if (cents := cents_in(typed, "")) is None:
            raise forms.ValidationError(NOT_AN_AMOUNT)
        return cents


def worth(typed: str, currency: str, *, shares: bool = False) -> dict[str, Any]:
    """“12” gives `cents`, “50%” a `percent`, and words give `goods`."""
    typed = tidy(typed)
    if shares and (found := re.fullmatch(r"([1-9]\d{0,2}) ?%", typed, re.ASCII)):
        return {"percent": int(found[1])}
    cents = cents_in(re.sub(r"(?i) ?(dollars?|dólar(es)?|euros?|pounds?)$", "", typed), currency)
    if cents:
        return {"cents": cents}
    if cents is None and any(map(str.isalpha, typed)) and len(typed) <= LONGEST_NAME:
        return {"goods": typed}
    words = (
        _("“{typed}” won't do. Type an amount such as 12, a share such as 50%, or a few words for a thing.")
        if shares
        else _("“{typed}” won't do. Type an amount such as 12, or a few words for a thing.")
    )
    raise forms.ValidationError(words.format(typed=typed[:30]))
