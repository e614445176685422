"""Bring a row of an older backup or export up to today's format. Migrations do the same for a database."""

from typing import Any

Row = dict[str, Any]

# Up to format 2, these table numbers stood for links that are no table's.
ROLE_OF_TABLE = {9999: "match link", 9998: "player", 9997: "home captain", 9996: "away captain"}


def upgraded(table: str, row: Row) -> Row:
    if table == "logentry" and "role" not in row:
        if row["table"] in ROLE_OF_TABLE:
            return row | {"role": ROLE_OF_TABLE[row["table"]], "table": None}
        return row | {"role": "table" if row["table"] else "organizer" if row["user_id"] else "upcard"}
    return row
