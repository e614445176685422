"""Shades of a club's colour that can be read, whichever colour it is. Contrast is as WCAG 2.2 defines it."""

import colorsys
import re
from dataclasses import dataclass

UPCARDS_COLOUR = "#17503b"
WHITE = "#ffffff"
# Of the grounds in upcard.css that a link can stand on, the hardest in each scheme.
DARKEST_LIGHT_GROUND, LIGHTEST_DARK_GROUND = "#fbe7e4", "#3b3418"
BRASS = "#d9b45b"
FOR_TEXT, FOR_FELT, FOR_A_PALE_COLOURS_FELT = 5, 7, 13
STEP = 0.005
YELLOWS = (0.11, 0.22)


@dataclass(frozen=True)
class Shades:
    """White can be read on `felt`. `trim` is only ever an ornament.

    `accent` can be read on white, on the page and on `soft`. The `dark_` pair is for the dark scheme.
    """

    felt: str
    trim: str
    accent: str
    soft: str
    dark_accent: str
    dark_soft: str


def is_a_colour(text: str) -> bool:
    return re.fullmatch("#[0-9a-f]{6}", text) is not None


def shades(colour: str) -> Shades:
    """Each keeps the colour's hue. Anything but a colour like #1b5e3a gives Upcard's own.

    A pale colour turns muddy when it is only just dark enough, so it trims a much deeper felt. A deep
    yellow is muddy too, so that felt is almost black.
    """
    colour = colour.lower() if is_a_colour(colour.lower()) else UPCARDS_COLOUR
    hue, lightness, saturation = colorsys.rgb_to_hls(*_channels(colour))
    is_pale = contrast(colour, WHITE) < 3
    felts_strength = saturation / 6 if is_pale and YELLOWS[0] < hue < YELLOWS[1] else saturation
    soft, dark_soft = _colour(hue, 0.93, min(saturation, 0.45)), _colour(hue, 0.17, min(saturation, 0.25))

    def moved(start: float, step: float, strength: float, least: float, *grounds: str) -> str:
        while min(contrast(_colour(hue, start, strength), each) for each in grounds) < least:
            start += step
        return _colour(hue, start, strength)

    return Shades(
        felt=moved(lightness, -STEP, felts_strength, FOR_A_PALE_COLOURS_FELT if is_pale else FOR_FELT, WHITE),
        trim=colour if is_pale else BRASS,
        accent=moved(max(lightness, 0.24), -STEP, saturation, FOR_TEXT, soft, DARKEST_LIGHT_GROUND),
        soft=soft,
        dark_accent=moved(0.68, STEP, min(saturation, 0.7), FOR_TEXT, dark_soft, LIGHTEST_DARK_GROUND),
        dark_soft=dark_soft,
    )


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _channels(colour: str) -> list[float]:
    return [byte / 255 for byte in bytes.fromhex(colour[1:])]


def _colour(hue: float, lightness: float, saturation: float) -> str:
    return "#" + bytes(round(255 * each) for each in colorsys.hls_to_rgb(hue, lightness, saturation)).hex()


def _luminance(colour: str) -> float:
    red, green, blue = (
        each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in _channels(colour)
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
