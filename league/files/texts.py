"""A file's bytes as text, whatever its encoding."""

import codecs
import re
from pathlib import Path

from django.utils.translation import gettext as _

from games.refusal import Refusal
from league.files.problems import Problems

MOST_BYTES = 20 * 1024 * 1024
MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# No Western name has three accents in a row, or a sign or an accented capital after a small letter.
NOT_WESTERN = re.compile(r"\S*(?:[^\x00-\x7f\xa0]{3}|[a-z][À-ÞŠŽŒŸ¡-¿ƒ†‡ˆ‰‚„‹›˜™—][a-z]|\ufffd)\S*")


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


def decode(content: bytes, warnings: list[str]) -> str:
    refuse_if_too_large(len(content))
    encoding = next((name for mark, name in MARKS.items() if content.startswith(mark)), "utf-8")
    even, odd = content[:400:2].count(0), content[1:400:2].count(0)
    if encoding == "utf-8" and max(even, odd) > max(20 * min(even, odd), len(content[:400]) // 8):
        encoding = "utf-16-be" if even > odd else "utf-16-le"
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError:
        text = _older_text(content, warnings) if encoding == "utf-8" else "\x01"
    text = text.replace("\ufeff", "").rstrip("\x1a\x00")
    if re.search("[\x00-\x08]", text):
        raise Problems([_("This is not a text file. Save the sheet as CSV (UTF-8), and use that file.")])
    return text


def _older_text(content: bytes, warnings: list[str]) -> str:
    """Windows-1252, perhaps with lines of UTF-8 among it. Where that reads as nonsense, a guess."""

    def line_of(line: bytes) -> str:
        try:
            return line.decode()
        except UnicodeDecodeError:
            return line.decode("cp1252", "replace")

    text = "".join(map(line_of, content.splitlines(keepends=True)))
    odd = next(
        (
            number
            for number, line in enumerate(text.splitlines(), 1)
            if not line.isascii() and NOT_WESTERN.search(line)
        ),
        0,
    )
    if not odd:
        return text
    from charset_normalizer import from_bytes

    western = (content.decode(name) for name in ("mac_roman", "cp850"))
    text = next((each for each in western if not NOT_WESTERN.search(each)), "") or str(
        from_bytes(content).best() or text
    )
    words = _(
        "Row {row}: the file's encoding had to be guessed. If names look wrong, save it as CSV (UTF-8)."
    )
    warnings.append(words.format(row=odd))
    return text
