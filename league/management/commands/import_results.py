import datetime
from contextlib import suppress
from typing import Any

from django.core.management.base import CommandParser

from games.refusal import Refusal
from games.rules.wording import counted
from league.files.dates import FIRST_YEAR, LAST_YEAR
from league.files.kinds import MATCHES, RESULTS
from league.files.readings import Reading
from league.management.base import add_rules_options, rules_from, typed_rules
from league.management.importing import ImportCommand
from league.names import checked_name


class Command(ImportCommand):
    help = "Make an event from a sheet of cards, totals, games or hands, or an export, all or nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--event", required=True, metavar="NAME")
        add_rules_options(parser)
        parser.add_argument("--rank-by", default="", metavar="A,B", help="ranking measures, in order")
        parser.add_argument(
            "--partnerships", action="store_true", help="each side of a games file is one name"
        )
        parser.add_argument("--matches", action="store_true", help="each row is a match, scored in games won")
        parser.add_argument("--season", default="", metavar="NAME", help="it is created if need be")
        parser.add_argument("--date", metavar="YYYY-MM-DD", help="default: the file's, or else today")
        parser.add_argument(
            "--date-order", choices=("dmy", "mdy"), default="", help="of dates such as 03/04/2026"
        )
        parser.add_argument("--publish", action="store_true", help="let everyone see it")
        parser.add_argument(
            "--update", action="store_true", help="where a night that the club has differs, take the file's"
        )
        parser.add_argument("--again", action="store_true", help="add a night although the club has it")

    def run(self, **options: Any) -> None:
        reading = Reading(
            [MATCHES.key] if options["matches"] else [kind.key for kind in RESULTS],
            date_order=options["date_order"],
            name=checked_name(options["event"]),
            date=_date(options["date"]),
            rules=rules_from(options),
            typed_rules=typed_rules(options),
            rank_by=options["rank_by"].replace(",", " ").lower().split(),
            partnerships=options["partnerships"],
            published=options["publish"],
            season=options["season"],
            update=options["update"],
            overwrite=options["update"],
            again=options["again"],
        )
        done, found = self.bring_in(options, reading)
        events = list(done.events.order_by("date", "id"))
        updated = [
            each.stored.event for each in found.compared if each.stored and (each.is_updated or each.is_moved)
        ]
        if options["json"]:
            slugs = [event.slug for event in events]
            more = {"events": slugs} if len(found.compared) > 1 or len(slugs) != 1 else {}
            more |= {"updated": [event.slug for event in updated]} if updated else {}
            self.print_json({"event": [*events, *updated][0].slug, "warnings": found.warnings, **more})
            return
        for each in found.updated:
            self.stdout.write(
                "\n  ".join([f"Updated {each.title}:", *map(str, each.changes.differences), *each.prizes])
            )
        for each in found.moved:
            self.stdout.write(f"Moved a night to {each.date}.")
        if same := sum(not (each.is_added or each.is_changed) for each in found.compared):
            self.stdout.write(f"Nights that were already here, with the same scores: {same}.")
        for event in events:
            first, stage = event.stages.live()[0], event.stages.current()
            entries = counted(len(first.field()), first.entry_noun)
            rounds = counted(stage.rounds_before + stage.live_rounds().count(), "round")
            played = rounds if stage.format.seats_people else "on score cards"
            # The address is a fixed one, and reversing it would load every view.
            self.stdout.write(f"Imported {event.name}: {entries}, {played}. It is at /events/{event.slug}/")
        if events and not reading.published:
            self.stdout.write("Only organizers can see it until it is published.")


def _date(typed: str | None) -> datetime.date | None:
    if not typed:
        return None
    with suppress(ValueError):
        if FIRST_YEAR <= (date := datetime.date.fromisoformat(typed)).year <= LAST_YEAR:
            return date
    raise Refusal("date", "--date {typed} is not a date. Write it like 2026-01-20.", typed=typed)
