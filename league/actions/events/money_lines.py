"""Donations, costs and the like, on the treasurer's sheet."""

from league.actions.changing import changing
from league.actors import Actor
from league.models import MoneyLine, Verb


def add_line(line: MoneyLine, *, by: Actor) -> None:
    with changing(line.event, by, Verb.ADDED_MONEY, even_if_finished=True) as change:
        change.add(line)


def remove_line(line: MoneyLine, *, by: Actor) -> None:
    with changing(line.event, by, Verb.REMOVED_MONEY, even_if_finished=True) as change:
        line.refresh_from_db(fields=["set_aside"])
        change.set(line, set_aside=True)
