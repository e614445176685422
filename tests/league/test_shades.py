"""Whichever colour a club picks, its pages can be read."""

import itertools
import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from league.forms.publishing.club_settings import COLOURS
from league.shades import UPCARDS_COLOUR, contrast, shades

AA = 4.5
GROUNDS = ("paper", "card", "soft", "gold", "rose", "sky", "mint")


def styles(name):
    return Path(finders.find(f"league/{name}")).read_text(encoding="utf-8")


def schemes():
    light, dark, *_printed = re.findall(r":root \{(.*?)\}", styles("upcard.css"), re.DOTALL)
    return [
        {name: "#ffffff" if value == "#fff" else value for name, value in found}
        for found in (re.findall(r"--([\w-]+): (#\w+)", block) for block in (light, dark))
    ]


@pytest.mark.parametrize(("grey", "ratio"), [("#000000", 21), ("#767676", 4.54), ("#777777", 4.48)])
def test_contrast_is_as_wcag_gives_it_on_white(grey, ratio):
    assert contrast(grey, "#ffffff") == pytest.approx(ratio, abs=0.005)


def test_every_colour_can_be_read_on_every_ground_in_both_schemes():
    light, dark = schemes()
    for channels in itertools.product(range(0, 256, 51), range(0, 256, 17), range(0, 256, 51)):
        made = shades(colour := "#" + bytes(channels).hex())
        assert contrast(made.felt, "#ffffff") >= AA, colour
        for scheme in (
            light | {"accent": made.accent, "soft": made.soft},
            dark | {"accent": made.dark_accent, "soft": made.dark_soft},
        ):
            pairs = [("accent", ground) for ground in (*GROUNDS, "on-accent")]
            pairs += [(words, "soft") for words in ("ink", "quiet", "red", "side-1")]
            assert [pair for pair in pairs if contrast(*map(scheme.get, pair)) < AA] == [], colour


@pytest.mark.parametrize("colour", COLOURS)
def test_an_offered_colour_is_used_as_its_swatch_shows_it(colour):
    assert shades(colour).felt == colour
    assert f'[data-value="{colour}"] {{ --swatch: {colour}; }}' in styles("public.css")


def test_a_pale_colour_is_kept_as_the_trim():
    assert shades("#FFD700").trim == "#ffd700"


@pytest.mark.parametrize("text", ["", "red", "#12345", "#123456; }"])
def test_what_is_no_colour_gives_upcards(text):
    assert shades(text) == shades(UPCARDS_COLOUR)
