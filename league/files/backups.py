"""Tell a backup from a workbook, which is a zip too, and weigh it before any of it is held in memory."""

import copy
import io
import zipfile
from collections.abc import Iterator
from typing import IO

from games.refusal import Refusal

MANIFEST, LOGINS = "manifest.json", "logins.json"
MEGABYTE = 1024**2
# Each limit is so many times the file's size, so that no club outgrows it, and at least so many bytes.
# Real backups unpack to 3 to 7 times their size, and their longest row is at most about as large as the file.
UNPACKED, ONE_ROW = (50, 50 * MEGABYTE), (5, 16 * MEGABYTE)


def is_a_backup(content: bytes) -> bool:
    try:
        return {MANIFEST, LOGINS} <= set(zipfile.ZipFile(io.BytesIO(content)).namelist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return False


def open_backup(file: IO[bytes]) -> zipfile.ZipFile:
    """It is refused if it unpacks to too much, or to more than it says. Its parts are then safe to read."""
    size = file.seek(0, io.SEEK_END)
    most, most_a_row = (max(times * size, least) for times, least in (UNPACKED, ONE_ROW))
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
    if any(row > most_a_row for part in archive.infolist() for row in _row_lengths(archive, part)):
        raise Refusal(
            "unpacks",
            "A row in this file is over {most:,} MB, which is the limit for a backup of its size. "
            "Nothing was restored. Try another backup.",
            field="backup",
            most=most_a_row // MEGABYTE,
        )
    return archive


def _row_lengths(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> Iterator[int]:
    """So far, of the row that each piece begins in. The manifest and the log-ins are read as one row each."""
    length = 0
    for piece in pieces(archive, part):
        end = -1 if part.filename in (MANIFEST, LOGINS) else piece.find(b"\n")
        yield length + (len(piece) if end < 0 else end)
        length = length + len(piece) if end < 0 else len(piece) - piece.rfind(b"\n")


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
