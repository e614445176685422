"""Amounts, in an event's currency."""

from django import template

from league.amounts import money, short_money
from league.models import Event

register = template.Library()


@register.filter
def amount(cents: int, event: Event) -> str:
    return short_money(cents, event.currency)


@register.filter
def to_the_cent(cents: int, event: Event) -> str:
    return money(cents, event.currency)
