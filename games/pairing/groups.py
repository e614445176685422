"""Groups of equal strength."""

from collections.abc import Sequence


def snake(seeded: Sequence[int], count: int) -> list[tuple[int, ...]]:
    """Deal the seeds out and back: 1, 2, 3, 3, 2, 1."""
    groups: list[list[int]] = [[] for _ in range(count)]
    for index, entry in enumerate(seeded):
        lap, at = divmod(index, count)
        groups[-1 - at if lap % 2 else at].append(entry)
    return [tuple(group) for group in groups]


def group_letter(index: int) -> str:
    """The first group or division, at 0, is A."""
    return chr(ord("A") + index)


def group_title(heading: str, name: str) -> str:
    """“Division A” or “Division 2”, but “Premier”."""
    return f"{heading} {name}" if len(name) <= 2 else name
