"""How long a long pass runs. `.ci/full` sets UPCARD_FULL=1, and runs each one whole."""

import os


def quick_or_full(quick, full):
    """The seeds, sizes or cases that this run takes."""
    return full if os.environ.get("UPCARD_FULL") == "1" else quick
