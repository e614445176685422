"""A file's bytes as text, whatever its encoding."""

import re
from pathlib import Path

from django.utils.translation import gettext as _

from games.refusal import Refusal
from league.files.problems import Problems

MOST_BYTES = 20 * 1024 * 1024
UNICODE = ("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be", "ascii")
WESTERN = {"cp1252": "Windows-1252", "mac_roman": "Mac Roman", "cp850": "DOS (850)"}
# These are offered, but never guessed: a short list of names would often be taken for one of them.
OFFERED = (
    {"utf_8": "UTF-8", "utf_16": "UTF-16"}
    | WESTERN
    | {f"cp{page}": f"Windows-{page}" for page in (1250, 1251, 1253, 1254, 1257)}
)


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


def decode(content: bytes, warnings: list[str], encoding: str = "") -> str:
    refuse_if_too_large(len(content))
    text = _as(content, encoding) if encoding else _guessed(content, warnings)
    text = text.replace("\ufeff", "").rstrip("\x1a\x00")
    if re.search("[\x00-\x08]", text):
        raise _not_text()
    return text


def _not_text() -> Problems:
    return Problems([_("This is not a text file. Save the sheet as CSV (UTF-8), and use that file.")])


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

    best = from_bytes(content, cp_isolation=[*UNICODE, *WESTERN], threshold=1).best()
    if best is None:
        raise _not_text()
    if best.encoding in WESTERN:
        lines = enumerate(str(best).splitlines(), 1)
        row, line = next((each for each in lines if not each[1].isascii()), (1, ""))
        words = _(
            "Row {row}: the file was read as {encoding}, which gives “{example}”. "
            "If that looks wrong, pick another encoding, or save the file as CSV (UTF-8)."
        )
        example = next(iter(re.findall(r"\w*[^\x00-\x7f]\w*", line)), "")[:40]
        warnings.append(words.format(row=row, encoding=WESTERN[best.encoding], example=example))
    return str(best)
