"""The winners, or the top of the standings, as a picture, for a chat or a social page."""

import io
import textwrap
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from league.shades import WHITE, Shades

FONT = Path(__file__).with_name("DejaVuSerifCondensed-Bold.ttf")
WIDTH, MARGIN, HEAD, ROW, FOOT, LOGO = 1080, 60, 290, 92, 150, 170
CAPTION, LETTERS_IN_A_CAPTION, SMALLEST_TYPE = 44, 54, 24
PAPER, CARD, INK, QUIET, LINE, RED = "#f7f4ec", "#fffefb", "#1f2622", "#58625c", "#ddd7c8", "#b3261e"


class Line(NamedTuple):
    place: str
    name: str
    figure: str
    is_first: bool
    caption: str = ""

    @property
    def above(self) -> int:
        """The height of its caption, which may take up to three lines."""
        return CAPTION + 28 * min(2, len(self.caption) // LETTERS_IN_A_CAPTION) if self.caption else 0


@dataclass(frozen=True)
class Results:
    """`state` says how far play has got, and `heading` what the figures are. `logo` is a PNG file."""

    club: str
    title: str
    date: str
    state: str
    heading: str
    lines: Sequence[Line]
    foot: str
    shades: Shades
    logo: bytes = b""


def fitted(text: str, width: int, height: int, size: int) -> tuple[list[str], ImageFont.FreeTypeFont]:
    """The lines, in the largest type up to `size` at which they fit. Only the smallest is ever cut short."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    while True:
        font, most = ImageFont.truetype(FONT, size), max(1, int(height / (1.15 * size)))
        letters = len(text) or 1
        while (widest := max(map(font.getlength, textwrap.wrap(text, letters)), default=0)) > width:
            letters = min(letters - 1, int(1.1 * letters * width / widest))
        lines = textwrap.wrap(text, letters)
        if len(lines) <= most and " ".join(lines).replace("- ", "-") == text.replace("- ", "-"):
            return lines, font
        if size <= SMALLEST_TYPE:
            return (lines if len(lines) <= most else [*lines[: most - 1], lines[most - 1][:-2] + "…"]), font
        size -= 2


def _write(
    pen: ImageDraw.ImageDraw, text: str, box: tuple[int, int, int, int], size: int, ink: str, align: str = "l"
) -> None:
    """`box` is left, top, width and height. `align` is l, m or r."""
    left, top, width, height = box
    lines, font = fitted(text, width, height, size)
    across = left + {"l": 0, "m": width / 2, "r": width}[align]
    for at, line in enumerate(lines):
        down = top + height / 2 + (at - (len(lines) - 1) / 2) * 1.15 * font.size
        pen.text((across, down), line, ink, font, anchor=f"{align}m")


def _head(picture: Image.Image, results: Results) -> None:
    pen, left = ImageDraw.Draw(picture), MARGIN
    pen.rectangle((0, 0, WIDTH, HEAD), results.shades.felt)
    pen.rectangle((0, HEAD, WIDTH, HEAD + 8), results.shades.trim)
    # A logo that can't be read is left out.
    with suppress(OSError, Image.DecompressionBombError):
        logo = Image.open(io.BytesIO(results.logo), formats=["PNG"]).convert("RGBA")
        scale, top = (LOGO - 24) / max(logo.size), (HEAD - LOGO) // 2
        logo = logo.resize((max(1, int(logo.width * scale)), max(1, int(logo.height * scale))))
        pen.rounded_rectangle((left, top, left + LOGO, top + LOGO), 18, WHITE)
        picture.paste(logo, (left + (LOGO - logo.width) // 2, top + (LOGO - logo.height) // 2), logo)
        left += LOGO + 36
    width = WIDTH - MARGIN - left
    _write(pen, results.club, (left, 22, width, 58), 34, WHITE)
    _write(pen, results.title, (left, 82, width, 132), 72, WHITE)
    _write(pen, results.date, (left, 216, width, 50), 32, WHITE)


def _row(pen: ImageDraw.ImageDraw, line: Line, top: int, shades: Shades, figures: int) -> None:
    right, above = WIDTH - MARGIN, line.above
    height, width = ROW - 12 + above, right - MARGIN - 160 - figures
    ground, edge = (shades.soft, shades.accent) if line.is_first else (CARD, LINE)
    pen.rounded_rectangle((MARGIN, top, right, top + height), 14, ground, edge, 2)
    _write(pen, line.place, (MARGIN + 10, top, 96, height), 44, shades.accent, "m")
    _write(pen, line.caption, (MARGIN + 120, top + 4, width + figures, above), 26, QUIET)
    _write(
        pen,
        line.name,
        (MARGIN + 120, top + above + (0 if above else 4), width, ROW - 20),
        38 if above else 44,
        INK,
    )
    size = 34 if line.caption and len(line.figure) > 5 else 44
    _write(pen, line.figure, (right - 24 - figures, top + above, figures, ROW - 12), size, shades.accent, "r")


def as_png(results: Results) -> bytes:
    first_row, inside = HEAD + 84, WIDTH - 2 * MARGIN
    tops = list(accumulate((ROW + line.above for line in results.lines), initial=first_row))
    height = tops[-1] + FOOT
    picture = Image.new("RGB", (WIDTH, height), PAPER)
    _head(picture, results)
    pen = ImageDraw.Draw(picture)
    _write(pen, results.state, (MARGIN, HEAD + 18, inside - 300, 60), 28, QUIET)
    _write(pen, results.heading, (WIDTH - MARGIN - 284, HEAD + 18, 260, 60), 28, QUIET, "r")
    figures = 280 if any(len(line.figure) > 5 for line in results.lines) else 140
    for line, top in zip(results.lines, tops, strict=False):
        _row(pen, line, top, results.shades, figures)
    _write(pen, results.foot, (MARGIN, height - FOOT, inside, 84), 28, QUIET, "m")
    for at, suit in enumerate("♠♥♣♦"):
        _write(pen, suit, (WIDTH // 2 - 120 + 60 * at, height - 70, 60, 52), 40, RED if at % 2 else INK, "m")
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()
