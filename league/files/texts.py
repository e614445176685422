"""A file's bytes as text, whatever its encoding."""

import math
import re
from pathlib import Path

from django.utils.translation import gettext as _

from games.refusal import Refusal
from league.files.problems import Problems

MOST_BYTES, MOST_ROWS, MOST_COLUMNS = 20 * 1024 * 1024, 200_000, 300
# With any more, even UTF-16 without its byte order mark, a short Windows-1252 list is sometimes misread.
GUESSED = ["ascii", "utf_8", "utf_16", "utf_32", "cp1252"]
OFFERED = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "cp1252": "Windows-1252",
    "mac_roman": "Mac Roman",
    "cp850": "DOS (850)",
} | {f"cp{page}": f"Windows-{page}" for page in (1250, 1251, 1253, 1254, 1257)}


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise Refusal(
            "unreadable", "{path} can't be read: {cause}. Check the path.", path=path, cause=error.strerror
        ) from None


def refuse_if_too_large(size: int, most: int = MOST_BYTES) -> None:
    if size > most:
        raise Problems([_("The file is larger than {most} MB. Split it up.").format(most=most // 1024**2)])


def refuse_if_too_many_rows(rows: int) -> None:
    if rows > MOST_ROWS + 1:
        raise Problems([_("The file has more than 200,000 rows. Split it up.")])


def decode(content: bytes, warnings: list[str], encoding: str = "") -> str:
    refuse_if_too_large(len(content))
    text = _as(content, encoding) if encoding else _guessed(content, warnings)
    text = text.replace("\ufeff", "").rstrip("\x1a\x00")
    if re.search("[\x00-\x08]", text):
        raise _not_text()
    return text


def _not_text() -> Problems:
    words = _(
        "This is not a text file, or it has an unusual encoding. "
        "Save the sheet as CSV (UTF-8), or pick the encoding, such as Mac Roman or UTF-16."
    )
    return Problems([words])


def _as(content: bytes, encoding: str) -> str:
    try:
        return content.decode(encoding)
    except (LookupError, ValueError):
        words = _(
            "The file can't be read as {encoding}. Pick another encoding, such as UTF-8 or Windows-1252."
        )
        raise Problems([words.format(encoding=OFFERED.get(encoding, encoding))]) from None


def _guessed(content: bytes, warnings: list[str]) -> str:
    from charset_normalizer import from_bytes

    # With so small a sample, the first encoding that fits all the bytes wins, however odd the names look.
    best = from_bytes(content, steps=1, chunk_size=1, threshold=math.inf, cp_isolation=GUESSED).best()
    if best is None:
        raise _not_text()
    if best.encoding == "cp1252":
        lines = enumerate(str(best).splitlines(), 1)
        row, line = next((each for each in lines if not each[1].isascii()), (1, ""))
        words = _(
            "Row {row}: the file was read as {encoding}, which gives “{example}”. "
            "If that looks wrong, pick another encoding, or save the file as CSV (UTF-8)."
        )
        example = next(iter(re.findall(r"\w*[^\x00-\x7f]\w*", line)), "")[:40]
        warnings.append(words.format(row=row, encoding=OFFERED[best.encoding], example=example))
    return str(best)
