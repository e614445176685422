"""What a file's columns can be taken for."""

import re

from django.utils.translation import gettext_lazy as _

from league.files.kinds import KINDS

COLUMNS = {
    "round": _("Round"),
    "date": _("Date"),
    "week": _("Week"),
    "event": _("Event"),
    "name": _("Name"),
    "first": _("First name"),
    "last": _("Last name"),
    "last2": _("Second surname"),
    "scores": _("Both scores, as 10-7"),
    "contact": _("Contact"),
    "email": _("Email"),
    "phone": _("Phone"),
    "retired": _("Retired"),
    "title": _("Partnership"),
    "members": _("Members"),
    "total": _("Total"),
    "loners": _("Loners"),
    "partner": _("Partner"),
    "ending": _("How it ended"),
    "table": _("Table"),
    "out": _("Sits out"),
    "game": _("Game"),
    "dealer": _("Dealer"),
    "maker": _("Maker"),
    "defender": _("Lone defender"),
    "renege": _("Renege"),
    "upcard": _("Up-card"),
    "trump": _("Trump"),
    "bid_round": _("Round of bidding"),
    "bid": _("Bid"),
    "alone": _("Alone"),
    "tricks": _("Makers' tricks"),
    "winner": _("Winner"),
    "time": _("Time"),
    "venue": _("Where"),
    "division": _("Division"),
    "home": _("Home venue"),
    "captain": _("Captain"),
    "seat_loners": _("Loners, by seat"),
    "seat_euchres": _("Euchres, by seat"),
    "each_game": _("Each game's score"),
}
NUMBERED = {
    "side_": _("Side {number}"),
    "score_": _("Score {number}"),
    "score": _("Points in hand {number}"),
    "called": _("Call in hand {number}"),
    "player": _("Player {number}"),
    "partner": _("Partner {number}"),
    "opponent": _("Opponent {number}"),
    "table": _("Table {number}"),
    "member_a": _("Side A, player {number}"),
    "member_b": _("Side B, player {number}"),
    "game": _("Game {number}"),
    "week": _("Week {number}"),
    "day": _("Night {number}, dated by its heading"),
}


def column_title(column: str) -> str:
    stem = next((stem for stem in NUMBERED if column.startswith(stem)), "")
    return str(COLUMNS.get(column) or NUMBERED[stem].format(number=column.removeprefix(stem).upper()))


def is_a_column(column: str) -> bool:
    numbered = re.fullmatch(
        r"(?:score|called|partner|opponent|week)[0-9]{1,2}|(?:table|day)[0-9]{1,3}|game(?:[1-5]?[0-9]|60)|opponent",
        column,
    )
    return bool(numbered) or column in COLUMNS or any(column in kind.offered for kind in KINDS.values())
