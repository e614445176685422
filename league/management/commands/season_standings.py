from typing import Any

from django.core.management.base import CommandParser

from league.management.base import UpcardCommand, add_club_option, add_json_option
from league.reports.club.clubs import named_club
from league.reports.leagues.season_words import how_it_counts
from league.reports.leagues.seasons import SeasonTable, find_season, season_table

COLUMNS = ("total", "nights", "dropped", "points", "played", "wins", "draws", "losses", "loners")


class Command(UpcardCommand):
    help = "Print a season's table, from all its finished events, published or not."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("season", help="its name")
        parser.add_argument("--best", type=int, metavar="N", help="count only each player's best N nights")
        add_club_option(parser)
        add_json_option(parser)

    def run(self, **options: Any) -> None:
        season = find_season(options["season"], named_club(options["club"]))
        table = season_table(season, published_only=False, best=options["best"])
        self.warn(
            [f"{each.name} of {each.date} isn't finished, so it doesn't count." for each in table.unfinished]
        )
        if options["json"]:
            self.print_json(table.to_json())
        else:
            self.print_table(table)

    def print_table(self, table: SeasonTable) -> None:
        rows = [row.to_json() for row in table.rows]
        width = max([4, *(len(row["name"]) for row in rows)])
        self.stdout.write(f"{table.season.name}. {' '.join(how_it_counts(table))}")
        self.stdout.write(f"Rank  {'Name':{width}}" + "".join(f"{key.capitalize():>9}" for key in COLUMNS))
        for row in rows:
            figures = "".join(f"{'-' if row[key] is None else row[key]:>9}" for key in COLUMNS)
            note = "" if row["qualified"] else "  not qualified"
            self.stdout.write(f"{row['rank']:>4}  {row['name']:{width}}{figures}{note}")
