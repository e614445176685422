"""What Upcard's commands share: options, JSON output, and refusals without a traceback."""

import json
import shlex
from argparse import ArgumentParser
from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from games.refusal import Refusal
from games.rules import PRESETS, Rules, preset
from games.rules.wording import headline
from league.actions.jobs.running import clear_up_after_commands, run_chores_here
from league.actions.transfer.upgrading import prepare_data
from league.files.nights import WrongRules
from league.files.problems import Ambiguous
from league.models import Invitation
from league.reports.standings.columns import columns, titled_tables
from league.reports.standings.event_words import ranking
from league.reports.standings.rows import Standings
from league.runtime.phone_switch import Remembered

OPTIONS_THAT_ANSWER = {"sheet": "--sheet", "date_order": "--date-order", "partners": "--partners"}


class UpcardCommand(BaseCommand):
    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        "--version",
        "--verbosity",
        "--settings",
        "--pythonpath",
        "--traceback",
        "--no-color",
        "--force-color",
    }
    uses_database = True

    def run(self, **options: Any) -> None:
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            if self.uses_database:
                prepare_data()
                clear_up_after_commands()
            self.run(**options)
            if self.uses_database:
                run_chores_here()
        except WrongRules as wrong:
            hint = f"These rules would fit the file: {headline(wrong.rules)} ({wrong.options})."
            raise CommandError(f"{hint}\n{wrong}") from None
        except Ambiguous as asked:
            option = OPTIONS_THAT_ANSWER.get(asked.key)
            ways = " or ".join(
                f"{option} {shlex.quote(way)}" if option else f"--answer {shlex.quote(f'{asked.key}={way}')}"
                for way in asked.ways
            )
            raise CommandError(f"{asked} Add {ways}.") from None
        except DatabaseError as error:
            raise CommandError(f"The database failed, and nothing was changed: {error}") from None
        except Refusal as refusal:
            raise CommandError(refusal) from None

    def print_json(self, value: object) -> None:
        self.stdout.write(json.dumps(value))

    def print_link(self, purpose: str, invitation: Invitation) -> None:
        last = Remembered.read()
        site = settings.SITE_URL or f"http://127.0.0.1:{last.port if last else 8000}"
        self.stdout.write(f"{purpose} with this one-time link: {site}{invitation.get_absolute_url()}")
        if not settings.SITE_URL:
            self.stdout.write("The site must be running. If its address is another, put that in the link.")

    def warn(self, warnings: Sequence[str]) -> None:
        for warning in warnings:
            self.stderr.write(warning, style_func=self.style.WARNING)

    def print_standings(self, standings: Standings) -> None:
        event = standings.event
        self.stdout.write(f"{event.name}, {event.date}. {ranking(standings.stage, standings.measures)}")
        for table, groups in titled_tables(standings):
            shown, width = columns(table), max([4, *(len(row.name) for row in table.rows)])
            for title, rows in groups:
                self.stdout.write(f"\n{title}\n" * bool(title), ending="")
                self.stdout.write(
                    "  ".join([f"Rank  {'Name':{width}}", *(f"{each.heading:>6}" for each in shown)])
                )
                for row in rows:
                    figures = (
                        _plain(each.shown(each.value(row))).rjust(max(6, len(each.heading))) for each in shown
                    )
                    cells = [f"{row.rank:>4}", f"{row.name:{width}}", *figures, row.reach]
                    self.stdout.write("  ".join(cells).rstrip())


def _plain(figure: str) -> str:
    """With a hyphen for a minus or a dash, which any terminal can show."""
    return figure.replace("−", "-").replace("–", "-")


def add_json_option(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON value and nothing else")


def add_club_option(parser: ArgumentParser) -> None:
    parser.add_argument("--club", help="the club's name or slug, where the site has several")


def add_sheet_option(parser: ArgumentParser) -> None:
    parser.add_argument("--sheet", default="", metavar="NAME", help="which sheet of a workbook")
    parser.add_argument("--encoding", default="", metavar="NAME", help="of a text file, such as cp1252")


def add_rules_options(parser: CommandParser) -> None:
    parser.add_argument("--rules", metavar="PRESET", help=f"{', '.join(PRESETS)} (default: four)")
    parser.add_argument(
        "--set", action="append", default=[], metavar="KEY=VALUE", help="a house rule, such as deals=12"
    )


def rules_from(options: dict[str, Any]) -> Rules:
    typed = typed_rules(options)
    return preset(typed.pop("rules", "four"), **typed)


def typed_rules(options: dict[str, Any]) -> dict[str, str]:
    """The house rules that were given and, under "rules", any preset."""
    typed = {"rules": options["rules"].lower()} if options["rules"] else {}
    for setting in options["set"]:
        key, equals, value = setting.partition("=")
        if not equals:
            raise Refusal(
                "set", "--set {setting} needs a value. Write it like --set deals=12.", setting=setting
            )
        typed[key.strip().lower().replace("-", "_")] = value
    return typed
