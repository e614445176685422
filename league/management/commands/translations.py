from typing import Any

from django.core.management.base import CommandParser

from games.refusal import Refusal
from league.management.base import UpcardCommand


class Command(UpcardCommand):
    help = "Bring the Spanish catalogs up to date with the source, and compile them. Needs the dev extra."
    uses_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--only", choices=("games", "league", "templates"), help="default: all three")

    def run(self, **options: Any) -> None:
        from league.runtime.catalogs import FOLDERS, catalog_path, update

        folders = [folder for name, folder in FOLDERS.items() if options["only"] in (None, name)]
        missing = [
            f"{catalog_path(folder)}: {count} to go" for folder in folders if (count := len(update(folder)))
        ]
        if missing:
            raise Refusal(
                "untranslated",
                "Translate the empty messages, and run this again.\n{where}",
                where="\n".join(missing),
            )
