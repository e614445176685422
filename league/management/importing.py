"""What the commands that import a file share."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from games.refusal import Refusal
from league.actions.club.clubs import chosen_or_first_club, forget_unused_club
from league.actions.transfer.imports import import_at_once
from league.actors import UPCARD
from league.files.matching import Doubt
from league.files.readings import Reading
from league.files.texts import read_file
from league.management.base import UpcardCommand, add_club_option, add_json_option, add_sheet_option
from league.models import Club
from league.models.imports import Import
from league.names import checked_name, name_key
from league.reports.club.clubs import find_club
from league.reports.transfer.import_preview import Preview
from league.reports.transfer.import_refusals import how_to_move


class ImportCommand(UpcardCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="CSV, TSV, .xlsx, .xls or .ods")
        add_sheet_option(parser)
        parser.add_argument(
            "--same",
            action="append",
            default=[],
            metavar="NAME=MEMBER",
            help="a name in the file is that member's",
        )
        parser.add_argument(
            "--answer",
            action="append",
            default=[],
            metavar="KEY=VALUE",
            help="settles a doubt about the file, as a refusal spells it out",
        )
        add_club_option(parser)
        add_json_option(parser)

    def bring_in(
        self, options: dict[str, Any], reading: Reading, club: Club | None = None
    ) -> tuple[Import, Preview]:
        """A command can't ask, so it keeps alike names apart and says so."""
        if odd := next((each for each in options["same"] if "=" not in each[1:]), None):
            raise Refusal(
                "same", "--same {typed} needs two names. Write it like --same 'Jon Lee=John Lee'.", typed=odd
            )
        pairs = (each.rpartition("=") for each in options["same"])
        reading = replace(
            reading,
            sheet=options["sheet"],
            encoding=options["encoding"],
            answers=dict(each.partition("=")[::2] for each in options["answer"]),
            same={name_key(one): checked_name(other) for one, _is, other in pairs},
        )
        content = read_file(options["file"])
        is_first = not (club or find_club(options["club"]))
        club = club or chosen_or_first_club(options["club"])
        try:
            done, found = import_at_once(club, options["file"].name, content, reading, by=UPCARD)
        except BaseException:
            if is_first:
                forget_unused_club(club)
            raise
        found.warnings += [each.warning for each in found.doubtful_sides if not each.is_taken_for_people]
        found.warnings += map(_warning, found.open_doubts)
        found.warnings += how_to_move(found)
        self.warn(found.warnings)
        return done, found


def _warning(doubt: Doubt) -> str:
    if doubt.is_a_repeat:
        return f"Row {doubt.row}: {doubt.name} is listed twice, and counts once. For two, add an initial."
    return (
        f"Row {doubt.row}: {doubt.name} is close to {' or '.join(doubt.others)}, and was kept apart. "
        "If they are one, merge them on the site."
    )
