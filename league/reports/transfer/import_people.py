"""Decide which sides of a file are people. Those in doubt are noted, to be asked about."""

import re
from collections import Counter
from collections.abc import Collection, Container, Iterable, Mapping

from django.utils.translation import gettext as _

from league.files.kinds import PARTNERSHIPS
from league.files.matching import Typed
from league.files.nights import Night
from league.files.sheets import Layout
from league.names import name_key
from league.reports.transfer.import_preview import DoubtfulSide, Preview
from league.who.pairs import Judge, People, pair_key

OVER_PEOPLE = re.compile(r"(?i)\b(?:pair|pareja|partner|player|jugador)")


def is_of_pairs(night: Night, members: Container[str], judge: Judge) -> bool:
    """Of a sheet of totals that doesn't say: whether most of its names are several people's."""

    def is_a_pair(name: str) -> bool:
        people = judge.people(name)
        is_parted = people and (not people.is_loose or (people.is_sure and "," not in name))
        return name_key(name) not in members and ("&" in name or bool(is_parted))

    return 2 * sum(map(is_a_pair, night.names.values())) > len(night.names)


def without_namesakes(
    found: Preview,
    people: Mapping[str, People],
    events: Iterable[Mapping[str, Typed]],
    members: Container[str],
) -> dict[str, People]:
    """One word that stands twice in an event, and is no member's name, may well be two people."""
    left = dict(people)
    words = _(
        "Row {row}: {pair} stays a name without players, because {name} is there twice. "
        "To tell them apart, add surnames."
    )
    for event in events:
        names = [(key, name) for key in event if key in people for name in people[key].names]
        times = Counter(name_key(name) for _key, name in names)
        for key, name in names:
            is_bare = " " not in name and name_key(name) not in members
            if is_bare and times[name_key(name)] > 1 and key in left:
                del left[key]
                found.warnings.append(words.format(row=event[key].row, pair=event[key].name, name=name))
    return left


def settle_doubts(
    found: Preview, sides: Mapping[str, Typed], people: Mapping[str, People], stored: Container[str]
) -> dict[str, People]:
    """The organizer's answer holds. Without one, a `stored` title is never taken for people on a guess."""
    layout, taken = found.layout, dict[str, People]()
    assert layout
    is_likely = _gives_good_reason(layout, len(sides), people.values())
    for key, each in people.items():
        side, own_key = sides[key], pair_key(sides[key].name)
        if not ((each.is_beyond_doubt if own_key in stored else each.is_sure) or _has_a_column_each(layout)):
            guess = is_likely and each.are_whole and not (each.is_loose or own_key in stored)
            answer = found.reading.are_people.get(own_key, guess)
            found.doubtful_sides.append(
                DoubtfulSide(own_key, side.row, side.name, each.names, own_key in stored, answer)
            )
            if not answer:
                continue
        taken[key] = each
    return taken


def _has_a_column_each(layout: Layout) -> bool:
    has_players = any(column.startswith(("player", "member_")) for column in layout.columns)
    return has_players and layout.kind is not PARTNERSHIPS and not {"title", "name"} & set(layout.columns)


def _gives_good_reason(layout: Layout, sides: int, people: Collection[People]) -> bool:
    """It has as many sure pairs as titles, or a heading such as Pair and nothing like “Bread and Butter”."""
    sure = sum(each.is_sure for each in people)
    bare = sum(not (each.is_sure or each.are_whole) for each in people)
    headings = (heading for heading, column in zip(layout.headings, layout.columns, strict=False) if column)
    return sure >= max(1, sides - len(people) + bare) or (not bare and any(map(OVER_PEOPLE.search, headings)))
