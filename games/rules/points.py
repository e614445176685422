"""Points on a score card, which may have a fraction: a half, or an average for a sit-out."""

import re
from fractions import Fraction

PLACES = 3
VULGAR = {"½": " 1/2", "¼": " 1/4", "¾": " 3/4", "⅓": " 1/3", "⅔": " 2/3", "⁄": "/"}
THOUSANDS = re.compile(r"[1-9](?:,\d{3}|\.(?!333|667)\d{3})")
"""A total such as 1,250, which may be thousands or a fraction. Downloads write thirds as 7.333."""


def rounded(points: float) -> float:
    """To the places that are stored. A whole number comes as an `int`."""
    points = round(points, PLACES)
    return int(points) if points == int(points) else points


def exact(points: Fraction | float) -> Fraction | int:
    """Stored points, or a sum of them, as they are ranked."""
    if not isinstance(points, float):
        return points
    return int(points) if points.is_integer() else Fraction(round(points * 10**PLACES), 10**PLACES)


def read_points(text: str) -> float | None:
    """52, 52.5, 52,5, 52½ or 52 1/2, perhaps with a minus. None for anything else, such as the date 1/2."""
    text = re.sub("^[-−–] ?", "-", text.translate(str.maketrans(VULGAR)) if text != "½" else "0.5")
    if mixed := re.fullmatch(r"(-?)([0-9]{1,4}) +(1/[234]|2/3|3/4)", text):
        return rounded(float((int(mixed[2]) + Fraction(mixed[3])) * (-1 if mixed[1] else 1)))
    if re.fullmatch(r"-?(?:[0-9]{1,4}(?:[.,][0-9]+)?|[0-9]\.[0-9]+[Ee]\+0?[0-3])", text):
        return rounded(float(text.replace(",", ".")))
    return None
