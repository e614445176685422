"""A data folder has one `serve` or `start` at a time. Nothing else takes this lock."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from filelock import Timeout

from games.refusal import Refusal
from league.runtime.folders import data_folder, file_lock

ADDRESS = "serving-at.txt"


@contextmanager
def as_the_only_server() -> Iterator[None]:
    with ExitStack() as held:
        try:
            held.enter_context(file_lock("serve").acquire(blocking=False))
            note_address("")
            held.callback(note_address, "")
        except Timeout:
            raise _already_running() from None
        except OSError:
            pass  # Opening the database says what is wrong with the folder.
        yield


def note_address(address: str) -> None:
    with suppress(OSError):
        (data_folder() / ADDRESS).write_text(address)


def _already_running() -> Refusal:
    note = data_folder() / ADDRESS
    if not (address := note.read_text() if note.exists() else ""):
        return Refusal(
            "starting", "The data folder is in use: another Upcard is starting. Wait for that one."
        )
    return Refusal(
        "running",
        "The data folder is in use: Upcard is already running at {address} Open that, or stop it first.",
        address=address,
    )
