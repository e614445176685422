"""Whatever picture a club has, made into a small PNG that holds nothing but its pixels."""

import io
import warnings
from contextlib import suppress
from typing import IO, TYPE_CHECKING

from games.refusal import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image as Picture

KINDS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")
MOST_MEGABYTES, MOST_PIXELS = 15, 50_000_000
LARGEST = (480, 240)
MOST_BYTES_IN_FULL_COLOUR = 20_000
PALEST_SEEN_ON_WHITE, DARK_GROUND = 215, "#1f2622"


def cleaned_logo(file: IO[bytes]) -> bytes:
    """Upright, without empty margins, and without the camera's notes of where it was taken."""
    from PIL import Image

    picture = _read(file)
    if not (drawn := picture.getchannel("A").getbbox()):
        raise Refusal("blank_logo", "That picture is blank. Choose another.", field="logo")
    picture = picture.crop(drawn)
    picture.thumbnail(LARGEST, Image.Resampling.LANCZOS)
    picture = _on_its_ground(picture)
    png = _as_png(picture)
    return png if len(png) <= MOST_BYTES_IN_FULL_COLOUR else _as_png(picture.quantize(128))


def _read(file: IO[bytes]) -> "Picture":
    from PIL import Image, UnidentifiedImageError

    too_large = Refusal(
        "large_logo",
        "That picture is too large. Choose a smaller copy: up to {megabytes} MB and {megapixels} megapixels.",
        field="logo",
        megabytes=MOST_MEGABYTES,
        megapixels=MOST_PIXELS // 10**6,
    )
    if file.seek(0, io.SEEK_END) > MOST_MEGABYTES * 2**20:
        raise too_large
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=KINDS) as opened:
            if opened.width * opened.height <= MOST_PIXELS:
                opened.draft(None, (2 * max(LARGEST),) * 2)
                opened.load()
                is_deep_grey = opened.mode.startswith("I")
                pixels = (opened.point(lambda level: level / 256) if is_deep_grey else opened).convert("RGBA")
                return _upright(pixels, opened)
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise Refusal(
            "not_a_picture",
            "Upcard can't read that kind of file. Choose a PNG or JPEG picture. A screenshot will do.",
            field="logo",
        ) from None
    except Exception:  # Pillow's readers raise errors of any kind at a file that breaks its format.
        raise Refusal(
            "damaged_logo", "That picture is damaged. Save it again, or choose another.", field="logo"
        ) from None
    raise too_large


def _upright(pixels: "Picture", original: "Picture") -> "Picture":
    """Only the orientation is taken from the camera's notes, so no fault in them costs the picture."""
    from PIL import ExifTags, ImageOps

    pixels.info.clear()
    with suppress(Exception):
        pixels.getexif()[ExifTags.Base.Orientation] = int(original.getexif()[ExifTags.Base.Orientation])
    return ImageOps.exif_transpose(pixels)


def _on_its_ground(picture: "Picture") -> "Picture":
    """White, unless it is a pale drawing that was cut out for a dark page."""
    from PIL import Image

    def on(ground: str) -> "Picture":
        return Image.alpha_composite(Image.new("RGBA", picture.size, ground), picture).convert("RGB")

    on_white = on("white")
    is_seen = any(on_white.convert("L").histogram()[:PALEST_SEEN_ON_WHITE])
    return on_white if is_seen else on(DARK_GROUND)


def _as_png(picture: "Picture") -> bytes:
    picture.info.clear()
    picture.save(file := io.BytesIO(), "PNG", optimize=True)
    return file.getvalue()
