import os
import subprocess
import sys
from pathlib import Path

from django.core.management.base import BaseCommand

from league.runtime.folders import PACKAGE


class Command(BaseCommand):
    help = "Run the tests on every core. Any arguments go to pytest, such as -n 0 for one core."

    def run_from_argv(self, argv: list[str]) -> None:
        checkout = PACKAGE.parent
        if not (checkout / "manage.py").exists():
            sys.exit("The tests come with a checkout of Upcard. Run `python3 manage.py test` there.")
        # The tests must never touch a real site's data, whatever this shell has set.
        apart = ["UPCARD_DATA", "DATABASE_URL", "REDIS_URL", "DJANGO_SETTINGS_MODULE"]
        # They also start Upcard hundreds of times, and without bytecode each start would compile it again.
        apart.append("PYTHONDONTWRITEBYTECODE")
        environment = {name: value for name, value in os.environ.items() if name not in apart}
        if outside := environment.get("UPCARD_OUTSIDE_DATA"):
            environment["UPCARD_OUTSIDE_DATA"] = str(Path(outside).resolve())
        sys.exit(
            subprocess.call(
                [sys.executable, "-m", "pytest", "-n", "auto", *argv[2:]], cwd=checkout, env=environment
            )
        )
