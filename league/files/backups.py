"""Tell a backup from a workbook, which is a zip too, and weigh it before any of it is held in memory."""

import copy
import io
import zipfile
from collections.abc import Iterator
from typing import IO

from games.refusal import Refusal

MANIFEST, LOGINS = "manifest.json", "logins.json"
MEGABYTE = 1024**2
# The limit grows with the file, so that no club outgrows it. `docs/backups.md` has the sizes of real ones.
MOST_TIMES_ITS_SIZE, MOST_MEGABYTES_OF_ANY_FILE, MOST_MEGABYTES_A_ROW = 50, 50, 16


def is_a_backup(content: bytes) -> bool:
    try:
        return {MANIFEST, LOGINS} <= set(zipfile.ZipFile(io.BytesIO(content)).namelist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return False


def open_backup(file: IO[bytes]) -> zipfile.ZipFile:
    """It is refused if it unpacks to too much, or to more than it says. Its parts are then safe to read."""
    most = max(MOST_MEGABYTES_OF_ANY_FILE * MEGABYTE, MOST_TIMES_ITS_SIZE * file.seek(0, io.SEEK_END))
    archive = zipfile.ZipFile(file)
    if (unpacked := sum(part.file_size for part in archive.infolist())) > most:
        raise Refusal(
            "unpacks",
            "This file unpacks to {unpacked:,} MB, and the limit for a backup of its size is {most:,} MB. "
            "Nothing was restored. Try another backup.",
            field="backup",
            unpacked=unpacked // MEGABYTE,
            most=most // MEGABYTE,
        )
    for part in archive.infolist():
        row = 0
        for piece in pieces(archive, part):
            # The manifest and the log-ins are read whole, and the tables by the line.
            first, newline, rest = (
                (piece, b"", b"") if part.filename in (MANIFEST, LOGINS) else piece.partition(b"\n")
            )
            if (row := row + len(first)) > MOST_MEGABYTES_A_ROW * MEGABYTE:
                raise Refusal(
                    "unpacks",
                    "A row in this file is over the limit of {most} MB. Nothing was restored. Try another backup.",
                    field="backup",
                    most=MOST_MEGABYTES_A_ROW,
                )
            row = len(rest.rpartition(b"\n")[2]) if newline else row
    return archive


def pieces(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> Iterator[bytes]:
    """A part, a megabyte at a time. It raises `BadZipFile` if the part is longer than its header says.

    `zipfile` cuts such a part short, but `read` unpacks all of it first. So does any read of bzip2 or LZMA.
    """
    if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile(part.filename)
    longer, size = copy.copy(part), 0
    longer.file_size += 1
    with archive.open(longer) as content:
        while piece := content.read(MEGABYTE):
            if (size := size + len(piece)) > part.file_size:
                raise zipfile.BadZipFile(part.filename)
            yield piece
