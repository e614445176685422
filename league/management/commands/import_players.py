from typing import Any

from django.core.management.base import CommandParser

from games.rules.wording import counted, listed
from league.files.kinds import PARTNERSHIPS, ROSTER, SQUADS
from league.files.readings import Reading
from league.management.importing import ImportCommand
from league.names import name_key


class Command(ImportCommand):
    help = "Add a roster, or a list of partnerships or teams, to the club."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--partnerships", action="store_true", help="each row is a partnership")
        parser.add_argument("--teams", action="store_true", help="it lists teams of any size")

    def run(self, **options: Any) -> None:
        kinds = [PARTNERSHIPS.key] if options["partnerships"] else [SQUADS.key, ROSTER.key, PARTNERSHIPS.key]
        kinds = [SQUADS.key] if options["teams"] else kinds
        done, found = self.bring_in(options, Reading(kinds))
        names: dict[str, str] = {}
        lists = [each.names for each in found.people] + [each.names for each in found.squads]
        for name in (name for each in lists for name in each):
            names.setdefault(name_key(name), name)
        if options["json"]:
            self.print_json(
                {"players": [{"name": name} for name in names.values()], "warnings": found.warnings}
            )
            return
        added = [counted(done.players.count(), "player")]
        added += (
            [counted(made, "team" if found.squads else "partnership")]
            if (made := done.partnerships.count())
            else []
        )
        self.stdout.write(f"Added {listed(added)} to {done.club.name}, from {len(lists)} listed.")
