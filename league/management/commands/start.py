import webbrowser
from typing import Any

from django.core.management.base import CommandParser

from games.refusal import Refusal
from league.management.serving import ServingCommand, has_a_screen
from league.site.running_site import AlreadyRunning, start


class Command(ServingCommand):
    help = "Run the site on a laptop as it ran last time, or open the one that is running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, metavar="N", help="default: the last one, or at first 8000")
        parser.add_argument("--no-browser", action="store_true", help="don't open a browser")

    def run(self, **options: Any) -> None:
        port, browser = options["port"], not options["no_browser"]
        if not 0 <= (port or 0) <= 65535:
            raise Refusal("port", "There is no port {port}. Try --port 8001.", port=port)
        try:
            site = start(port)
        except AlreadyRunning as running:
            self.stdout.write(str(running))
            if running.first_page != running.address:
                self.stdout.write(f"Its first page is {running.first_page}")
            if browser and has_a_screen():
                webbrowser.open(running.first_page)
        else:
            self.keep_running(site, browser=browser)
