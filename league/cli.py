"""The `upcard` command."""

import gc
import io
import os
import sys

from django.core.management import execute_from_command_line

from league import __version__

USAGE = """Usage: upcard COMMAND [options]

  start             Run the site on a laptop, as it ran last time
  serve             Run the site. Add --demo to look round a made-up club, --lan for phones
  worker            Run a Celery worker against REDIS_URL
  score             Check and score a hands file
  chart             Print a seating chart and its fairness
  chart_book        Search for fairer charts for the book
  simulate          Play a made-up event in the demo club
  import_players    Add a roster, or partnerships
  import_results    Make an event from tally cards, games, hands or an export
  import_chart      Seat a mixer by the club's own chart
  standings         Print an event's standings
  season_standings  Print a season's table
  export            Write an event to a .json, .csv or .xlsx file
  publish           Write the public pages as a static site
  backup, restore   Save the site to one file, and bring it back
  create_club       Add a club, and print the link for its first organizer
  reset_password    Print a link with which an organizer chooses a new password
  test              Run the tests (in a checkout)

Add --help after a command for its options. `upcard help` lists Django's own commands too."""


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "league.site.settings"
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Not every terminal can show every name.
    if sys.argv[1:] in ([], ["-h"], ["--help"]):
        print(USAGE)
        return
    if sys.argv[1:] in (["--version"], ["version"]):
        print(f"Upcard {__version__}")
        return
    if sys.argv[1].startswith("import_"):
        gc.set_threshold(100_000)  # Nearly all that an import makes is kept to its end.
    execute_from_command_line(["upcard", *sys.argv[1:]])
