from typing import Any

from django.core.management.base import CommandParser

from games.rules.wording import counted
from league.files.kinds import CHART
from league.files.own_charts import PARTNERS
from league.files.readings import Reading
from league.management.importing import ImportCommand
from league.reports.club.clubs import find_event, named_club


class Command(ImportCommand):
    help = "Seat a mixer's rounds to come by the club's own chart."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--event", required=True, help="its name or slug")
        parser.add_argument("--partners", choices=PARTNERS, default="", help="in a chart of bare numbers")

    def run(self, **options: Any) -> None:
        event = find_event(options["event"], named_club(options["club"]))
        _done, found = self.bring_in(
            options, Reading([CHART.key], event=event.slug, partners=options["partners"]), event.club
        )
        if options["json"]:
            self.print_json({"event": event.slug, "warnings": found.warnings})
        else:
            self.stdout.write(f"The chart seats {counted(len(found.chart), 'round')} of {event.name}.")
