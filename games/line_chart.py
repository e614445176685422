"""Where the parts of a line chart go.

Places are percentages of the plot, so that it fits any screen while its words keep their size. They are
given as text, which no language's decimal comma can get into.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count, groupby
from math import ceil, floor

LOOKS = 6
MOST_TICKS = 5
MOST_DOTS = 20
LONGEST_TAG = 8
TAG_HEIGHT = 8.0
CHARACTERS_ACROSS = 22


@dataclass(frozen=True)
class Series:
    """One value for each step; None leaves a gap. A `faint` line is unnamed background.

    `tag` stands at the line's end, by default the start of the name. `note` follows the name in the key.
    """

    name: str
    values: Sequence[float | None]
    faint: bool = False
    tag: str = ""
    note: str = ""


@dataclass(frozen=True)
class Stroke:
    line: Series
    look: int
    path: str
    dots: list[tuple[str, str]]
    tag: str
    tag_at: str


@dataclass(frozen=True)
class LineChart:
    """Ticks are a place and its words. `rows` are the named lines' values by step, for a table."""

    across: list[tuple[str, str]]
    up: list[tuple[str, str]]
    background: str
    strokes: list[Stroke]
    rows: list[tuple[str, list[float | None]]]
    unit: str


def line_chart(
    steps: Sequence[object],
    lines: Sequence[Series],
    *,
    ranks: bool = False,
    reach: Sequence[float] = (),
    unit: str = "",
) -> LineChart | None:
    """None if there is nothing to draw. `ranks` puts 1 at the top. The scale takes in `reach` too."""
    values = [value for line in lines for value in line.values if value is not None]
    if len(steps) < 2 or not values:
        return None
    values += reach
    ticks = _rank_ticks(max(values)) if ranks else _round_ticks(min(values), max(values))
    top, bottom = (ticks[0], ticks[-1]) if ranks else (ticks[-1], ticks[0])

    def down(value: float) -> float:
        return 100 * (float(value) - top) / (bottom - top)

    across = [_place(100 * at / (len(steps) - 1)) for at in range(len(steps))]
    named = [line for line in lines if not line.faint and any(each is not None for each in line.values)]
    ends = _apart([down([each for each in line.values if each is not None][-1]) for line in named])
    strokes = []
    for at, (line, end) in enumerate(zip(named, ends, strict=True)):
        runs = _runs(line, across, down)
        dots = [dot for run in runs if len(run) == 1 or len(steps) <= MOST_DOTS for dot in run]
        strokes.append(Stroke(line, at % LOOKS + 1, _path(runs), dots, _tag(line), _place(end)))
    labels = [str(step) for step in steps]
    every = ceil(len(labels) / max(2, CHARACTERS_ACROSS // (max(map(len, labels)) + 1)))
    return LineChart(
        [(across[at], labels[at]) for at in range(0, len(labels), every)],
        [(_place(down(tick)), f"{tick}{unit}") for tick in ticks],
        _path([run for line in lines if line.faint for run in _runs(line, across, down)]),
        strokes,
        [(label, [line.values[at] for line in named]) for at, label in enumerate(labels)],
        unit,
    )


def _place(percent: float) -> str:
    return f"{round(percent, 2) + 0.0:g}"


def _round_ticks(low: float, high: float) -> list[int]:
    """Whole numbers, 1, 2 or 5 times a power of ten apart."""
    gaps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    gap = next(gap for gap in gaps if ceil(high / gap) - floor(low / gap) <= MOST_TICKS)
    first = floor(low / gap)
    return [gap * at for at in range(first, max(ceil(high / gap), first + 1) + 1)]


def _rank_ticks(last: float) -> list[int]:
    ticks, end = _round_ticks(0, last), max(2, ceil(last))
    return [1, *(tick for tick in ticks if 1 < tick <= end - ticks[1] / 2), end]


def _runs(line: Series, across: list[str], down: Callable[[float], float]) -> list[list[tuple[str, str]]]:
    """The stretches between gaps."""
    stretches = groupby(zip(across, line.values, strict=True), key=lambda point: point[1] is not None)
    return [
        [(x, _place(down(value or 0))) for x, value in run] for has_values, run in stretches if has_values
    ]


def _path(runs: list[list[tuple[str, str]]]) -> str:
    return "".join("M" + " ".join(f"{x},{y}" for x, y in run) for run in runs if len(run) > 1)


def _tag(line: Series) -> str:
    tag = line.tag or line.name.partition(" ")[0]
    return tag if len(tag) <= LONGEST_TAG else tag[: LONGEST_TAG - 1] + "…"


def _apart(wanted: list[float]) -> list[float]:
    """Move tags that would overlap down, and then back up from the foot of the plot."""
    order, places = sorted(range(len(wanted)), key=wanted.__getitem__), list(wanted)
    above, below = -TAG_HEIGHT, 100 + TAG_HEIGHT
    for at in order:
        above = places[at] = max(places[at], above + TAG_HEIGHT)
    for at in reversed(order):
        below = places[at] = min(places[at], below - TAG_HEIGHT)
    return places
