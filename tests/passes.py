"""How long a long pass runs. `.ci/full` sets UPCARD_FULL=1, and runs each one whole."""

import os
from pathlib import Path

LONG = (Path(__file__).parent / "long.txt").read_text().splitlines()


def quick_or_full(quick, full):
    """The seeds, sizes or cases that this run takes."""
    return full if os.environ.get("UPCARD_FULL") == "1" else quick


def is_long(test_id):
    """`long.txt` lists the files, tests and cases that only the full run takes."""
    return any(test_id == each or test_id.startswith((f"{each}::", f"{each}[")) for each in LONG)
