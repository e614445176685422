from typing import Any

from django.core.management.base import CommandParser

from league.management.serving import ServingCommand
from league.site.running_site import USUAL_PORT, serve


class Command(ServingCommand):
    help = "Run the site and, without REDIS_URL, its worker."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--demo", action="store_true", help="add a made-up club to look round")
        parser.add_argument("--lan", action="store_true", help="let phones on the same network in")
        parser.add_argument(
            "--port", type=int, default=USUAL_PORT, metavar="N", help="default: 8000; 0 takes any free one"
        )
        parser.add_argument("--no-browser", action="store_true", help="don't open a browser")

    def run(self, **options: Any) -> None:
        site = serve(options["port"], lan=options["lan"], demo=options["demo"])
        self.keep_running(site, browser=not options["no_browser"])
