from typing import Any

from django.core.management.base import CommandParser

from games.pairing.fixtures import fixture_list
from games.refusal import Refusal
from league.management.base import UpcardCommand, add_json_option
from league.reports.leagues.fixture_lists import cannot_hold

MOST_TEAMS = 200


class Command(UpcardCommand):
    help = "Print a fixture list, home side first. Stores nothing."
    uses_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--teams", type=int, required=True, metavar="N")
        parser.add_argument("--double", action="store_true", help="at home and away")
        parser.add_argument(
            "--share", action="append", default=[], metavar="A,B", help="teams that share a venue"
        )
        add_json_option(parser)

    def run(self, **options: Any) -> None:
        if not 2 <= options["teams"] <= MOST_TEAMS:
            raise Refusal("teams", "--teams must be from 2 to {most}.", most=MOST_TEAMS)
        names = {team: str(team) for team in range(1, options["teams"] + 1)}
        shared = [_sharing(typed, names) for typed in options["share"]]
        rounds = fixture_list([list(names)], 1 + options["double"], shared)
        warnings = cannot_hold(rounds, shared, names)
        self.warn(warnings)
        if options["json"]:
            self.print_json({"rounds": rounds, "warnings": warnings})
            return
        for number, pairs in enumerate(rounds, 1):
            self.stdout.write(f"Round {number}: " + ", ".join(f"{home} v {away}" for home, away in pairs))


def _sharing(typed: str, names: dict[int, str]) -> list[int]:
    teams = set(typed.replace(",", " ").split())
    if len(teams) < 2 or not teams <= set(names.values()):
        raise Refusal(
            "share",
            "--share {typed} needs two or more teams from 1 to {last}, like 1,2.",
            typed=typed,
            last=len(names),
        )
    return sorted(map(int, teams))
