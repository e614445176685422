from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from games.refusal import Refusal
from league.files.folders import replacing
from league.management.base import UpcardCommand, add_club_option
from league.reports.club.clubs import find_event, named_club
from league.tabular.exports import EXPORTS, export, exports_that_import


class Command(UpcardCommand):
    help = "Write a whole event to a .json, .csv or .xlsx file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("event", help="its name or slug")
        parser.add_argument("--output", type=Path, required=True, metavar="FILE")
        add_club_option(parser)

    def run(self, **options: Any) -> None:
        path = options["output"]
        if (kind := path.suffix.lower()[1:]) not in EXPORTS:
            raise Refusal("output", "--output {path} must end in .json, .csv or .xlsx.", path=path)
        event = find_event(options["event"], named_club(options["club"]))
        with replacing(path) as file:
            file.write(export(event, kind))
        self.stdout.write(f"Wrote {event.name} to {path}.")
        if kind != "json" and kind not in exports_that_import(event):
            self.warn([f"This .{kind} is only for reading. To import the event again, export it as .json."])
