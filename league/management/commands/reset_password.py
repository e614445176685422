from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import CommandParser

from games.refusal import Refusal
from league.actions.club.organizers import password_link
from league.management.base import UpcardCommand
from league.reports.club.logins import logins_meant

MOST_NAMES_LISTED = 20


class Command(UpcardCommand):
    help = "Print a one-time link with which an organizer chooses a new password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", nargs="?", help="the name that they log in with, if the site has several")

    def run(self, **options: Any) -> None:
        everyone = User.objects.order_by("username")
        if not everyone.exists():
            raise Refusal("nobody", "There is no organizer yet. Run serve, and open the link that it prints.")
        name = options["name"]
        found = everyone.filter(username__in=logins_meant(name)) if name else everyone
        if found.count() != 1:
            names = ", ".join(user.get_username() for user in everyone[:MOST_NAMES_LISTED])
            raise Refusal(
                "who", "Add the organizer's name to the command. They include: {names}.", names=names
            )
        self.print_link(f"Choose a new password for {found[0].get_username()}", password_link(found[0]))
