"""Teams of any size: a row for each team or for each player, or lines as people type them."""

import re
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from games.refusal import Refusal
from games.rules.house_rules import YES_OR_NO
from league.files.error_cells import refuse_errors_among
from league.files.grids import read_grids
from league.files.kinds import PLAYER_COLUMNS, SQUADS
from league.files.pastes import refuse_if_too_long
from league.files.problems import Problems, noting
from league.files.rows import Row
from league.files.sheets import Layout, lay_out
from league.names import LONGEST_VENUE, alphabetical, checked_name, name_key, tidy
from league.who.reading import BULLET

MOST_IN_A_SQUAD = 100
CAPTAIN = re.compile(r"(?i) ?(?:\((?:c|capt\.?|captain|capit[aá]na?)\)|\*)$")
LINE = re.compile(r"(?P<title>[^:]*?)(?:@(?P<home>[^:]*?))?(?:(?::| [-–—] (?!.*:))(?P<names>.*))?")


@dataclass
class ListedSquad:
    """Where it `has_captain`, that is the first of its `names`."""

    title: str
    names: list[str] = field(default_factory=list)
    home: str = ""
    has_captain: bool = False
    row: int = 0

    def sign_on(self, typed: str, *, is_captain: bool = False) -> None:
        name = checked_name(CAPTAIN.sub("", tidy(typed)), "names")
        others = [each for each in self.names if name_key(each) != name_key(name)]
        if is_captain or CAPTAIN.search(tidy(typed)):
            self.names, self.has_captain = [name, *others], True
        elif others == self.names:
            self.names.append(name)
        refuse_if_too_many_players(self.title, len(self.names))


def refuse_if_too_many_players(title: str, players: int) -> None:
    if players > MOST_IN_A_SQUAD:
        raise Refusal(
            "squad_size",
            "{title} would have more than {most} players, which is the limit for a team. Take some out.",
            field="names",
            title=title,
            most=MOST_IN_A_SQUAD,
        )


def names_in(text: str) -> list[str]:
    return [name for part in re.split(r"[,;&\t\n]| and | y ", text) if (name := tidy(part))]


def typed_squads(text: str, warnings: list[str]) -> list[ListedSquad]:
    """Lines such as “The Swifts @ The Swan: Ann, Bo, Cy”, or cells pasted with their headings."""
    refuse_if_too_long(text)
    if "\t" in text or ("," in text and not re.search(":| [-–—] ", text)):
        layout = lay_out(read_grids(text.encode("utf-8-sig"), warnings), [SQUADS])
        if layout.fits:
            return read_squads(layout, warnings)
        pasted = [
            Row(at, {"title": cells[0].rstrip(":"), "members": "\t".join(cells[1:])})
            for at, cells in layout.grid.lines
        ]
        return _squads(pasted, fill_down=True)
    rows = []
    for number, line in enumerate(text.splitlines(), 1):
        if line.strip() and (parts := LINE.fullmatch(BULLET.sub("", line).strip())):
            cells = {
                "title": tidy(parts["title"]),
                "home": tidy(parts["home"] or ""),
                "members": parts["names"] or "",
            }
            rows.append(Row(number, cells))
    return _squads(rows, fill_down=False)


def read_squads(layout: Layout, warnings: list[str]) -> list[ListedSquad]:
    rows = layout.rows(warnings)
    return _squads(rows, fill_down="player2" not in rows[0].cells and "members" not in rows[0].cells)


def _squads(rows: list[Row], *, fill_down: bool) -> list[ListedSquad]:
    """With a row for each player, the team may be named in its first alone."""
    squads, problems, title = dict[str, ListedSquad](), list[str](), ""
    for row in rows:
        with noting(problems, row.number):
            refuse_errors_among(" ".join(row.cells.values()))
            if not (title := row.text("title") or title * fill_down):
                raise Refusal("no_team", "The team's name is missing. Put it before its players.")
            squad = squads.setdefault(name_key(title), ListedSquad(checked_name(title), row=row.number))
            if len(squad.names) > MOST_IN_A_SQUAD:
                continue  # which an earlier row has been refused for
            squad.home = row.text("home")[:LONGEST_VENUE] or squad.home
            mark = alphabetical(row.text("captain"))
            is_a_mark = mark in (*YES_OR_NO, "c", "captain", "capitan", "*")
            if row.name:
                squad.sign_on(row.name, is_captain=is_a_mark and YES_OR_NO.get(mark, bool(mark)))
            numbered = (row.text(f"player{at}") for at in range(1, PLAYER_COLUMNS + 1))
            for name in (*names_in(row.text("members")), *filter(None, numbered)):
                squad.sign_on(name)
            if mark and not is_a_mark:
                squad.sign_on(row.text("captain"), is_captain=True)
    if problems or not squads:
        raise Problems(problems or [_("Type at least one name.")])
    return list(squads.values())
