"""How a season's table stood along the way."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from math import ceil

from games.ranking.seasons import Placing, Scheme, SeasonRecord, over_one_denominator

Merit = tuple[bool, float]
"""Whether qualified, and the total. It comes of one division of whole numbers, so equal totals stay equal."""


def checkpoints(nights: int, most: int) -> list[int]:
    """The indexes of up to `most` evenly spaced nights, which end with the last."""
    return list(range(nights - 1, -1, -max(1, ceil(nights / most))))[::-1]


def race(placings: Sequence[Placing], scheme: Scheme, nights: Sequence[int]) -> list[list[int | None]]:
    """Each player's rank after each of those nights, or None before their first.

    The last is the table's own. Before that, level totals share a rank.
    """
    merits = [_merits(each.record, scheme, nights[:-1]) for each in placings]
    fields = [sorted(filter(None, after)) for after in zip(*merits, strict=True)]
    return [
        [
            *(
                len(field) - bisect_right(field, merit) + 1 if merit else None
                for merit, field in zip(own, fields, strict=True)
            ),
            placing.rank,
        ]
        for placing, own in zip(placings, merits, strict=True)
    ]


def _merits(record: SeasonRecord, scheme: Scheme, nights: Sequence[int]) -> list[Merit | None]:
    played, ratios, pooled = list(record.worths), list(record.worths.values()), scheme.counting.pooled
    sizes, common = over_one_denominator(ratios)
    bonus, per = scheme.turning_up.as_integer_ratio()
    merits: list[Merit | None] = []
    for night in nights:
        count = bisect_left(played, night + 1)
        if pooled:
            counted = sorted(range(count), key=sizes.__getitem__, reverse=True)[: scheme.best]
            over, under = sum(ratios[at][0] for at in counted), sum(ratios[at][1] for at in counted) or 1
        else:
            over, under = sum(sorted(sizes[:count], reverse=True)[: scheme.best]), common
        total = float((over * per + bonus * count * under) / (under * per))
        merits.append((count >= scheme.least_nights, total) if count else None)
    return merits
