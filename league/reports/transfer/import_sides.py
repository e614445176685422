"""Say who each side of a file is: a pair of the club's players, or a team's title."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain

from django.utils.translation import gettext as _

from league.files.matching import Matching, Typed, by_key
from league.files.nights import Side
from league.files.problems import Problems
from league.models import Club, Partnership
from league.names import name_key
from league.reports.club.shared_surnames import names_of_sides
from league.reports.club.unlinked_pairs import linked_already, obstacle_to
from league.reports.transfer.import_people import settle_doubts, without_namesakes
from league.reports.transfer.import_preview import DoubtfulSide, Preview
from league.reports.who.lists import match_players, member_names
from league.who.pairs import Judge, People, pair_key
from league.who.reading import AND
from league.who.resolver import Resolver


def match_sides(
    found: Preview,
    club: Club,
    typed: Mapping[str, Typed],
    events: Sequence[Mapping[str, Typed]],
    *,
    sizes: Collection[int] = (2, 3, 4),
    given: Mapping[str, Side] | None = None,
) -> dict[str, Side]:
    """By key. Each event is its sides as written. The file has `given` the members of some in own columns."""
    stored = list(club.partnerships.current().order_by("id").prefetch_related("members"))
    titled = {pair_key(each.title): each for each in reversed(stored) if each.title}
    given, same = given or {}, found.reading.same
    called = {key: each for key, each in typed.items() if key not in given}
    people = _people(found, club, called, events, titled, sizes)
    written = {**given, **{key: Side(each.title, each.names) for key, each in people.items()}}
    members = chain(
        (typed[key]._replace(name=name) for key, side in given.items() for name in side.names),
        names_of_sides(club, ((typed[key], each) for key, each in people.items())),
    )
    meant = found.note(match_players(club, by_key(members), same))
    sides = {
        key: Side(side.title, [meant[name_key(name)] for name in side.names]) for key, side in written.items()
    }
    sides |= _with_titles_of_their_own({key: sides[key] for key in people}, titled)
    named = {name for side in sides.values() for name in side.names}
    _meet_stored_titles(found, club, typed, written, sides, titled)
    unused = named.difference(*(side.names for side in sides.values()))
    found.new_names = [name for name in found.new_names if name not in unused]
    titles = {pair_key(each.name): each for key, each in called.items() if key not in written}
    names = {key: each.title for key, each in titled.items()}
    teams = Matching(titles, names, Resolver(names.values()), same)
    found.doubts += teams.doubts
    found.warnings += teams.warnings
    found.strangers += [each._replace(is_a_title=True) for each in teams.strangers]
    found.new_titles += teams.new_names
    for key in called.keys() - written.keys():
        known = titled.get(pair_key(title := teams.meant[pair_key(typed[key].name)]))
        sides[key] = Side(
            title, [each.name for each in known.players] if known and not known.is_squad else []
        )
    _warn_of_members_in_titles(found, club, typed, sides)
    sides = _in_one_order(sides, stored)
    _refuse_anyone_in_twice(events, sides)
    return sides


def _people(
    found: Preview,
    club: Club,
    called: Mapping[str, Typed],
    events: Sequence[Mapping[str, Typed]],
    titled: Mapping[str, Partnership],
    sizes: Collection[int],
) -> dict[str, People]:
    """A title whose members the club knows is that pair, whatever it reads as."""
    members = member_names(club)
    judge, linked = Judge(members.values()), {key for key, each in titled.items() if each.line_up}
    people = {
        key: read
        for key, each in called.items()
        if pair_key(each.name) not in linked and (read := judge.people(each.name, sizes))
    }
    return settle_doubts(found, called, without_namesakes(found, people, events, members), titled)


def _with_titles_of_their_own(
    sides: Mapping[str, Side], titled: Mapping[str, Partnership]
) -> dict[str, Side]:
    """“The Aces: Ann & Bo” go by their own names where others are The Aces."""
    holders = {key: {each.name for each in pair.players} for key, pair in titled.items()}
    return {
        key: side._replace(title="")
        for key, side in sides.items()
        if holders.setdefault(pair_key(side.title), set(side.names)) != set(side.names)
    }


def _meet_stored_titles(
    found: Preview,
    club: Club,
    typed: Mapping[str, Typed],
    written: Mapping[str, Side],
    sides: dict[str, Side],
    titled: Mapping[str, Partnership],
) -> None:
    """A pair that the club has as a title alone is linked on a tick, or else used as it is."""
    planned = dict[int, Sequence[str]]()
    unlinked = {key: each for key, each in titled.items() if not each.line_up}
    for key, side in sides.items() if unlinked else ():
        ways = [] if side.title else [pair_key(" & ".join(each.names)) for each in (written[key], side)]
        ways += [pair_key(typed[key].name)] if written[key].title not in ("", typed[key].name) else []
        pair = next((unlinked[way] for way in ways if way in unlinked), None)
        if not pair or pair.pk in planned or linked_already(club, side.names):
            continue
        if obstacle := obstacle_to(pair, side.names, planned):
            sides[key] = Side(pair.title)
            words = _("Row {row}: {pair} stays a name without players. {reason}")
            found.warnings.append(words.format(row=typed[key].row, pair=pair.title, reason=obstacle))
        elif _is_ticked(found, pair, typed[key].row, side):
            planned[pair.pk] = found.links[pair] = side.names
        else:
            sides[key] = Side(pair.title)


def _is_ticked(found: Preview, pair: Partnership, row: int, side: Side) -> bool:
    """Linking changes earlier seasons for good, so the preview asks about each stored title."""
    key = pair_key(pair.title)
    answer = found.reading.are_people.get(key, False)
    if all(each.key != key for each in found.doubtful_sides):
        found.doubtful_sides.append(DoubtfulSide(key, row, pair.title, side.names, True, answer))
    return answer


def _warn_of_members_in_titles(
    found: Preview, club: Club, typed: Mapping[str, Typed], sides: Mapping[str, Side]
) -> None:
    words = _(
        "Row {row}: “{title}” is taken for a team's name, so {name} gets nothing from it "
        "in a season of players. To count it, give both players' names."
    )
    members, asked = member_names(club), {each.key for each in found.doubtful_sides if each.is_stored}
    for key, side in sides.items():
        is_told = side.names or pair_key(side.title) in asked
        parts = () if is_told else (name_key(part) for part in re.split(f"{AND}|-", side.title))
        if name := next((members[part] for part in parts if " " in part and part in members), ""):
            found.warnings.append(words.format(row=typed[key].row, title=side.title, name=name))


def _in_one_order(sides: Mapping[str, Side], stored: list[Partnership]) -> dict[str, Side]:
    """The same people go by one name: that of the club's pair, or else the first in the file."""
    names = dict[frozenset[str], str]()
    for pair in sorted(stored, key=lambda each: bool(each.title)):
        if not pair.is_squad:
            names.setdefault(frozenset(each.name for each in pair.players), pair.name)
    return {
        key: side._replace(name=side.title or names.setdefault(frozenset(side.names), " & ".join(side.names)))
        for key, side in sides.items()
    }


def _refuse_anyone_in_twice(events: Iterable[Mapping[str, Typed]], sides: Mapping[str, Side]) -> None:
    own_partner = _("Row {row}: {name} can't be their own partner. For two people, add an initial.")
    in_two = _(
        "Row {row}: {name} is in both {first} and, in row {other}, {second}. Nobody can be in two pairs "
        "of one event. Correct the name or, for two people, add an initial."
    )
    problems = list[tuple[int, str]]()
    for event in events:
        first_in = dict[str, str]()
        for key, each in sorted(event.items(), key=lambda item: item[1].row):
            keys = list(map(name_key, sides[key].names))
            for name in sides[key].names:
                other = first_in.setdefault(name_key(name), key)
                if keys.count(name_key(name)) > 1:
                    problems.append((each.row, own_partner.format(row=each.row, name=name)))
                elif sides[other].name != sides[key].name:
                    said = {"first": each.name, "second": event[other].name, "other": event[other].row}
                    problems.append((each.row, in_two.format(row=each.row, name=name, **said)))
    if problems:
        raise Problems([problem for _row, problem in sorted(set(problems))])
