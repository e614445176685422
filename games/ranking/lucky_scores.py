"""Who wins on a number that was drawn, or set beforehand. `totals` are points, by entry."""

from collections.abc import Mapping


def nearest(totals: Mapping[int, int], number: int) -> list[int]:
    least = min((abs(total - number) for total in totals.values()), default=0)
    return [entry for entry, total in totals.items() if abs(total - number) == least]


def exactly(totals: Mapping[int, int], number: int) -> list[int]:
    return [entry for entry, total in totals.items() if total == number]


def reaching(totals: Mapping[int, int], number: int) -> list[int]:
    return [entry for entry, total in totals.items() if total >= number]
