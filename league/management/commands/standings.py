from typing import Any

from django.core.management.base import CommandParser

from league.management.base import UpcardCommand, add_club_option, add_json_option
from league.reports.club.clubs import find_event, named_club
from league.reports.standings.ranking import standings


class Command(UpcardCommand):
    help = "Print an event's standings."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("event", help="its name or slug")
        add_club_option(parser)
        add_json_option(parser)

    def run(self, **options: Any) -> None:
        table = standings(find_event(options["event"], named_club(options["club"])))
        if options["json"]:
            self.print_json(table.to_json())
        else:
            self.print_standings(table)
