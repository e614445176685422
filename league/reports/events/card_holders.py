"""Whose card a few typed letters mean."""

from dataclasses import dataclass

from league.models import Entry, Partnership, Player, Stage
from league.names import name_key
from league.reports.club.roster import not_yet_entered
from league.reports.events.door import close_to, matching
from league.reports.play.score_cards import entries_meant

MOST_OFFERED = 8
Holder = Entry | Player | Partnership | str
"""Whose a card is: an entry's, a member's who isn't entered yet, or a newcomer's, by name."""


@dataclass(frozen=True)
class Whose:
    """What a few typed letters can mean. Enter takes the `certain` one, and otherwise the page asks."""

    typed: str
    offered: dict[str, Entry | Player | Partnership]
    certain: Holder | None
    may_be_new: bool
    is_a_number: bool = False


def whose_card(stage: Stage, typed: str) -> Whose:
    """Letters that fit only someone whose card is in are not certain: they may be a newcomer's name."""
    if not typed:
        return Whose("", {}, None, False)
    entries = stage.field()
    is_a_number, is_open = typed.lstrip("# ").isdecimal(), not stage.format.seats_people
    meant = entries_meant(typed, entries)
    size = stage.entry_size
    absent = list(not_yet_entered(stage, (size, size + (size > 1)))) if is_open and not is_a_number else []
    members = matching(typed, absent)
    named: list[Entry | Player | Partnership] = [*meant, *members]
    exact = [each for each in named if name_key(each.name) == name_key(typed)]
    entry_of = {entry.entrant: entry for entry in entries}
    close = [] if named or is_a_number else close_to(typed, [*entry_of, *absent])
    found = exact or named or [entry_of.get(each, each) for each in close]
    has_card = set(stage.cards.filter(set_aside=False).values_list("entry", flat=True))
    waiting = [entry for entry in meant if entry.pk not in has_card]
    may_be_new = is_open and not (exact or is_a_number)
    certain: Holder | None = None
    if exact or is_a_number:
        certain = found[0] if len(found) == 1 else None
    elif len(meant) == len(waiting) == 1:
        certain = waiting[0]
    elif not meant and len(members) == 1:
        certain = members[0]
    elif may_be_new and not found:
        certain = typed
    offered = {f"{each._meta.model_name}-{each.pk}": each for each in found[:MOST_OFFERED]}
    return Whose(typed, offered, certain, may_be_new, is_a_number)
