"""Cents in words."""

from decimal import Decimal

from django.utils.formats import number_format


def money(cents: int, currency: str) -> str:
    """With its cents, as in a column of figures."""
    return _signed(cents, 2, currency)


def short_money(cents: int, currency: str) -> str:
    """As in a sentence: $412, but $7.50."""
    return _signed(cents, 2 if cents % 100 else 0, currency)


def _signed(cents: int, places: int, currency: str) -> str:
    figure = number_format(Decimal(abs(cents)).scaleb(-2), places, force_grouping=True)
    words = f"{figure}\u00a0{currency}" if currency[-1:].isalpha() else f"{currency}{figure}"
    return f"−{words}" if cents < 0 else words
