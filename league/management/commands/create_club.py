from typing import Any

from django.core.management.base import CommandParser

from league.actions.club.organizers import found_club
from league.management.base import UpcardCommand


class Command(UpcardCommand):
    help = "Add a club, and print the one-time link for its first organizer."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")

    def run(self, **options: Any) -> None:
        club, invitation = found_club(options["name"])
        self.stdout.write(f"{club.name} is ready. Other commands know it as --club {club.slug}.")
        self.print_link("Create its first organizer", invitation)
