from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from league.files.folders import replacing
from league.management.base import UpcardCommand
from league.reports.club.clubs import named_club
from league.reports.transfer.backups import write_backup


class Command(UpcardCommand):
    help = "Save the whole site, or one club, to one file. Play may go on meanwhile."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--club", help="only the club of this name or slug")

    def run(self, **options: Any) -> None:
        club = named_club(options["club"])
        with replacing(options["file"], private=True) as file:
            clubs = write_backup(file, club)
        saved = clubs[0].name if len(clubs) == 1 else f"{len(clubs)} clubs"
        self.stdout.write(f"Saved {saved} to {options['file']}.")
