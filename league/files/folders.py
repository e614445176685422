"""Write files so that a failure leaves what was there, and keep a published folder in step."""

import glob
import io
import os
import time
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from games.refusal import Refusal

LISTING = ".upcard-files"


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[IO[bytes]]:
    """The file appears whole, or not at all."""
    draft = path.parent / f".{path.name}.{os.getpid()}.part"
    try:
        for killed in path.parent.glob(f".{glob.escape(path.name)}.*.part"):
            killed.unlink(missing_ok=True)
        draft.touch(0o600 if private else 0o666)
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise unwritable(path, error) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def unwritable(path: Path, error: OSError) -> Refusal:
    return Refusal(
        "unwritable", "{path} can't be written: {cause}. Pick another place.", path=path, cause=error.strerror
    )


def zipped(files: Iterable[tuple[str, bytes]]) -> bytes:
    """With its listing, so that `write_folder` can bring the unpacked folder up to date."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, each in files:
            archive.writestr(_readable(name), each, zipfile.ZIP_DEFLATED)
        archive.writestr(_readable(LISTING), "".join(f"{name}\n" for name in sorted(archive.namelist())))
    return content.getvalue()


def _readable(name: str) -> zipfile.ZipInfo:
    """A web server that unpacks it must be allowed to read it."""
    member = zipfile.ZipInfo(name, time.localtime()[:6])
    member.external_attr = 0o100644 << 16
    return member


def write_folder(folder: Path, files: Iterable[tuple[str, bytes]]) -> int:
    """What an earlier run wrote and this one doesn't is removed. Nobody else's file is touched."""
    listing, written = folder / LISTING, set[str]()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        ours = set(listing.read_text(encoding="utf-8").split()) if listing.exists() else set()
        if (folder / "index.html").exists() and "index.html" not in ours:
            raise Refusal("taken", "{folder} holds another site. Pick an empty folder.", folder=folder)
        with listing.open("a", encoding="utf-8") as noted:
            for name, content in files:
                print(name, file=noted, flush=True)
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(content)
                written.add(name)
        for name in ours - written:
            if (stale := (folder / name).resolve()).is_relative_to(folder.resolve()):
                stale.unlink(missing_ok=True)
                with suppress(OSError):
                    os.removedirs(stale.parent)
        listing.write_text("".join(f"{name}\n" for name in sorted(written)), encoding="utf-8")
    except OSError as error:
        raise unwritable(folder, error) from None
    return len(written)
