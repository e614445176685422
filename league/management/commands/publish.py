from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from django.utils.translation import override

from league.actions.jobs.running import run_chores_here
from league.files.folders import write_folder
from league.management.base import UpcardCommand, add_club_option
from league.models import Club
from league.reports.club.clubs import find_club
from league.views.public.copies import has_public_pages, site_files


class Command(UpcardCommand):
    help = "Write a club's public pages as a static site, which works from any folder."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path)
        parser.add_argument("--language", choices=dict(settings.LANGUAGES), default="en")
        add_club_option(parser)

    def run(self, **options: Any) -> None:
        run_chores_here()
        club = find_club(options["club"]) or Club.objects.filter(is_demo=True).first()
        with override(options["language"]):
            written = write_folder(options["folder"], site_files(club))
        if has_public_pages(club):
            self.stdout.write(f"Wrote {written} files. Upload {options['folder']}, or open its index.html.")
        else:
            self.warn(
                ["Nothing is published, so the site is one empty page. Publish an event, and run this again."]
            )
