"""Seating wishes as JSON: the form in which they are stored and exported."""

from collections.abc import Callable, Mapping
from typing import Any


def renamed_wishes(wishes: Mapping[str, Any], rename: Callable[[int], int]) -> dict[str, list[Any]]:
    """The same wishes, with each entry under another number."""

    def renamed(kind: str, wish: Any) -> Any:
        if kind in ("stay", "skips"):
            entry, table_or_round = wish
            return [rename(entry), table_or_round]
        return [rename(entry) for entry in wish] if kind in ("apart", "couples") else rename(wish)

    return {kind: [renamed(kind, wish) for wish in wished] for kind, wished in wishes.items()}
