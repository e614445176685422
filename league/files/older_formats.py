"""Bring a row of an older backup or export up to today's format. Migrations do the same for a database."""

from typing import Any

Row = dict[str, Any]

# Up to format 2, these table numbers stood for links that are no table's.
ROLE_OF_TABLE = {9999: "match link", 9998: "player", 9997: "home captain", 9996: "away captain"}


def older_uid(club: int, player: int) -> str:
    """Of a player from before there were any. Another site's player may have the same."""
    return f"{club}.{player}"


def is_an_older_uid(uid: str) -> bool:
    return "." in uid


def upgraded(table: str, row: Row) -> Row:
    if table == "player" and "uid" not in row:
        return row | {"uid": older_uid(row["club_id"], row["id"])}
    if table == "logentry" and "role" not in row:
        if row["table"] in ROLE_OF_TABLE:
            return row | {"role": ROLE_OF_TABLE[row["table"]], "table": None}
        return row | {"role": "table" if row["table"] else "organizer" if row["user_id"] else "upcard"}
    return row
