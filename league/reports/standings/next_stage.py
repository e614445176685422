"""Who goes through to the stage to come."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from django.utils.translation import gettext as _

from games.formats import FORMATS, Format, Situation
from games.pairing.groups import group_letter
from games.pairing.next_stage import groups_kept_apart
from games.refusal import Refusal
from games.rules.wording import listed
from league.choices import NextStage
from league.models import Event, Stage
from league.reports.standings.ranking import standings
from league.reports.standings.rows import Row, Standings


@dataclass(frozen=True)
class Qualifiers:
    """`rows` are in seeded order. With a `size` above 1 they are players, still to form partnerships."""

    rows: list[Row]
    size: int
    notes: list[str]


def formats_after(stage: Stage) -> list[Format]:
    """Squads can only go on as squads. A league's usual play-offs come first."""
    ending = stage.format
    fitting = (
        each
        for each in FORMATS.values()
        if each.mode in ending.next_modes and each.takes_squads == ending.takes_squads
    )
    return sorted(fitting, key=lambda each: each.mode != "cup")


def players_per_entry(event: Event, wanted: NextStage) -> int:
    """How many of the current stage's entries make one of the next."""
    stage, variant, chosen = event.stages.current(), event.rules.variant, FORMATS[wanted.format_key]
    chosen.check_variant(variant)
    if not stage.format.next_modes:
        raise Refusal("last_stage", "A knockout ends the event, so no stage can follow it.")
    stage.format.check_sequence()
    chosen.check_sequence()
    if chosen not in formats_after(stage):
        raise Refusal("follows", "That format can't follow this one. Pick another.", field="format_key")
    if chosen.entry_size(variant) < stage.entry_size:
        raise Refusal(
            "splits", "Partnerships stay together in the next stage. Pick another format.", field="format_key"
        )
    return chosen.entry_size(variant) // stage.entry_size


def field_to_come(event: Event, wanted: NextStage, here: int) -> Situation:
    """A stand-in for the next stage's field, to check and size it by. `here` is the count in this stage."""
    count = min(filter(None, [wanted.top, here // players_per_entry(event, wanted)]), default=0)
    return Situation(
        event.rules.variant, tuple(range(1, count + 1)), rounds=wanted.rounds, options=wanted.options
    )


def in_order_of_merit(table: Standings, places: Sequence[Sequence[int]] = ()) -> list[tuple[int, Row]]:
    """All who could go on, with their ranks. Entries level on everything go by their recorded lots.

    In a group, those behind an entry that has left move up. Without `places`, only a league's first division
    goes on, for divisions are tiers.
    """
    rows = [row for row in table.rows if not row.left and not row.is_out]
    if table.has_divisions and not places:
        rows = [row for row in rows if row.group == "A"]
    elif table.has_groups or places:
        moved_up = []
        for group, grouped in groupby(rows, key=lambda row: row.group):
            own = sorted(grouped, key=lambda row: (row.rank, -row.record.lot))
            ranks = [row.rank for row in own]
            moved_up += [
                replace(row, rank=ranks.index(row.rank) + 1)
                for place, row in enumerate(own, 1)
                if not places
                or any(_is_in(group, division) and first <= place <= last for division, first, last in places)
            ]
        rows = moved_up
    return sorted(replace(table, rows=rows).by_place(), key=lambda each: (each[0], -each[1].record.lot))


def _is_in(group: str, division: int) -> bool:
    return (group or "A") == group_letter(division)


def _notes(table: Standings, wanted: NextStage, through: list[Row]) -> list[str]:
    """Whatever makes the field other than the table would lead one to expect."""
    gone_on, notes = {row.record.entry for row in through}, []
    had_all_stayed = replace(table, rows=[replace(row, left=False) for row in table.rows])
    merited = in_order_of_merit(had_all_stayed, wanted.places)[: len(through)]
    expected = {row.record.entry for _rank, row in merited}
    left = [row.name for row in table.rows if row.left and row.record.entry in expected]
    instead = [row.name for row in through if row.record.entry not in expected]
    if left and instead:
        words = _("Withdrawn: {left}. In their place: {instead}.")
        notes.append(words.format(left=listed(left), instead=listed(instead)))
    if table.has_divisions and not wanted.places:
        words = _("Only {division} goes through. To take places from the others, change the stage.")
        notes.append(words.format(division=table.stage.group_title(0)))
    asked = sum(last - first + 1 for _division, first, last in wanted.places) or wanted.top or 0
    if asked > len(through):
        words = _("You asked for {asked}, but only {number} can go through.")
        notes.append(words.format(asked=asked, number=len(through)))
    for _place, level in groupby(
        (row for row in table.rows if not row.left), key=lambda row: (row.group, row.rank)
    ):
        is_through = {row.name: row.record.entry in gone_on for row in level}
        if wanted.places and len(set(is_through.values())) > 1:
            notes.append(_by_lot(list(is_through)))
    return notes


def _by_lot(names: list[str]) -> str:
    words = _("{names} are level on everything, so the lots drawn on entry decide who goes through.")
    return words.format(names=listed(names))


def qualifiers(event: Event, wanted: NextStage) -> Qualifiers:
    table, size = standings(event), players_per_entry(event, wanted)
    ranked = in_order_of_merit(table, wanted.places)
    coming = field_to_come(event, wanted, len(ranked))
    FORMATS[wanted.format_key].check(coming)
    count = len(coming.entries) * size
    rows = [row for _rank, row in ranked[:count]]
    notes = _notes(table, wanted, rows)
    if count < len(ranked) and ranked[count - 1][0] == ranked[count][0]:
        notes.append(_by_lot([row.name for rank, row in ranked if rank == ranked[count][0]]))
    if wanted.top is None and count < len(ranked):
        notes.append(
            _("The numbers leave no partner for {names}.").format(
                names=listed([row.name for _rank, row in ranked[count:]])
            )
        )
    if size == 1 and table.has_groups and FORMATS[wanted.format_key].eliminates:
        by_id = {row.record.entry: row for row in rows}
        rows = [
            by_id[entry]
            for entry in groups_kept_apart(
                list(by_id), {entry: (row.group, row.rank) for entry, row in by_id.items()}
            )
        ]
    return Qualifiers(rows, size, notes)
