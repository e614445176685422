"""Who goes through to the stage to come."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.formats import FORMATS, Situation
from games.pairing.next_stage import groups_kept_apart
from games.refusal import Refusal
from games.rules.wording import listed
from league.choices import NextStage
from league.models import Event
from league.models.ways import WAYS
from league.reports.standings.ranking import Row, Standings, standings


@dataclass(frozen=True)
class Qualifiers:
    """`rows` are in seeded order. With a `size` above 1 they are players, still to form partnerships."""

    rows: list[Row]
    size: int
    notes: list[str]


def players_per_entry(event: Event, wanted: NextStage) -> int:
    """How many of the current stage's entries make one of the next."""
    stage, variant, chosen = event.current_stage(), event.rules.variant, FORMATS[wanted.format_key]
    chosen.check_variant(variant)
    if stage.way.eliminates:
        raise Refusal("last_stage", "A knockout ends the event, so no stage can follow it.")
    if not (stage.way.seats_people and WAYS[chosen.way].seats_people):
        raise Refusal("cards", "Score cards are an event by themselves. Create another event for that.")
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


def in_order_of_merit(table: Standings) -> list[tuple[int, Row]]:
    """All who could go on, with their ranks. Entries level on everything go by their recorded lots."""
    ranked = [(rank, row) for rank, row in table.by_merit() if not row.left and not row.is_out]
    if not table.stage.way.in_one_sitting and table.has_groups:
        # Divisions are tiers, so a lower one's winner is no match for the top one's runner-up.
        ranked = [(row.rank, row) for _merit, row in ranked if row.group == "A"]
    return sorted(ranked, key=lambda each: (each[0], -each[1].record.lot))


def qualifiers(event: Event, wanted: NextStage) -> Qualifiers:
    table, size = standings(event), players_per_entry(event, wanted)
    ranked = in_order_of_merit(table)
    coming = field_to_come(event, wanted, len(ranked))
    FORMATS[wanted.format_key].check(coming)
    count = len(coming.entries) * size
    rows, notes = [row for _rank, row in ranked[:count]], []
    if count < len(ranked) and ranked[count - 1][0] == ranked[count][0]:
        level = [row.name for rank, row in ranked if rank == ranked[count][0]]
        notes.append(
            _("{names} are level on everything, so the lots drawn on entry decide who goes through.").format(
                names=listed(level)
            )
        )
    if wanted.top is None and count < len(ranked):
        notes.append(
            _("The numbers leave no partner for {names}.").format(
                names=listed([row.name for _rank, row in ranked[count:]])
            )
        )
    if size == 1 and table.has_groups and WAYS[FORMATS[wanted.format_key].way].eliminates:
        by_id = {row.record.entry: row for row in rows}
        rows = [
            by_id[entry]
            for entry in groups_kept_apart(
                list(by_id), {entry: (row.group, row.rank) for entry, row in by_id.items()}
            )
        ]
    return Qualifiers(rows, size, notes)
