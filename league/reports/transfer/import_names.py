"""Match a file's names with the club's, and note those that are in doubt."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain

from django.utils.translation import gettext as _

from games.refusal import Refusal
from games.seating import MOST_PLAYERS
from league.files.matching import Doubt, Typed
from league.files.nights import Night, Side
from league.files.problems import Problems
from league.models import Club
from league.names import name_key
from league.reports.transfer.import_people import is_of_pairs
from league.reports.transfer.import_preview import Preview
from league.reports.transfer.import_sides import match_sides
from league.reports.who.lists import match_players, member_names
from league.who.pairs import Judge, are_named_by, pair_key, players_named


def match_names(
    found: Preview, club: Club, typed: Mapping[str, Typed], *, asks_about_twins: bool = False
) -> dict[str, str]:
    """Gives each key's name as it will be stored."""
    return found.note(match_players(club, typed, found.reading.same, asks_about_twins=asks_about_twins))


def match_roster(found: Preview, club: Club) -> None:
    typed: dict[str, Typed] = {}
    for each in found.people:
        if name_key(name := each.names[0]) in typed:
            found.doubts.append(doubt := Doubt(each.row, name, (name,)))
            each.names[0] = name = found.reading.same.get(doubt.key, name)
        typed.setdefault(name_key(name), Typed(name, each.row))
    meant = match_names(found, club, typed, asks_about_twins=True)
    for each in found.people:
        each.names[0] = meant[name_key(each.names[0])]


def match_partnerships(found: Preview, club: Club) -> None:
    """Someone may be in several of them."""
    typed = {str(each.row): Typed(each.title, each.row, {each.row}) for each in found.people}
    given = {
        str(each.row): Side("" if are_named_by(each.title, each.names) else each.title, each.names)
        for each in found.people
        if each.names
    }
    sides = match_sides(found, club, typed, [{key: each} for key, each in typed.items()], given=given)
    found.people = [
        replace(each, title=side.title, names=list(side.names))
        for each in found.people
        for side in [sides[str(each.row)]]
    ]


def _rounds_of(night: Night) -> Iterator[tuple[str, int]]:
    yield from ((key, 1) for key in night.cards)
    for number, played in enumerate(night.rounds, 1):
        for key in chain(played.sit_outs, *(keys for keys, _result in played.tables)):
            yield key, number


def _notice_pairs(found: Preview, club: Club) -> None:
    members = member_names(club)
    judge = Judge(members.values())
    for night in found.nights:
        if night.cards and not night.of_partnerships:
            night.of_partnerships = is_of_pairs(night, members, judge)
    if found.is_every_sheet and len({night.of_partnerships for night in found.nights}) > 1:
        raise Problems([_("Some sheets list pairs and others players. Import one sheet at a time.")])


def match_nights(found: Preview, club: Club) -> None:
    """Two who are in the same round are two people, however alike their names."""
    _notice_pairs(found, club)
    variant = found.reading.rules.variant
    players, pairs = dict[str, Typed](), dict[str, Typed]()
    places = defaultdict[tuple[bool, str], set[Hashable]](set)
    are_pairs = [night.of_partnerships and variant.has_partners for night in found.nights]
    for at, night in enumerate(found.nights):
        if len(night.names) > MOST_PLAYERS:
            raise Refusal(
                "too_many", "An event takes up to {most:,} players. Split it in two.", most=MOST_PLAYERS
            )
        own = {key: (pair_key if are_pairs[at] else name_key)(name) for key, name in night.names.items()}
        for key, number in _rounds_of(night):
            places[are_pairs[at], own[key]].add((at, number))
        for key, name in night.names.items():
            typed = Typed(name, night.first_rows[key], places[are_pairs[at], own[key]])
            (pairs if are_pairs[at] else players).setdefault(own[key], typed)
    meant = match_names(found, club, players) if players else {}
    sizes = (variant.side_size, variant.side_size + 1)
    events = [
        {pair_key(name): Typed(name, night.first_rows[key]) for key, name in night.names.items()}
        for night, of_pairs in zip(found.nights, are_pairs, strict=True)
        if of_pairs
    ]
    sides = match_sides(found, club, pairs, events, sizes=sizes) if pairs else {}
    for night, of_pairs in zip(found.nights, are_pairs, strict=True):
        if of_pairs:
            night.sides = {key: sides[pair_key(name)] for key, name in night.names.items()}
            _order_the_seats(night, pairs)
        night.names = {
            key: night.sides[key].name if of_pairs else meant[name_key(name)]
            for key, name in night.names.items()
        }
        _refuse_if_twice(
            (night.first_rows[key], night.names[key], number) for key, number in _rounds_of(night)
        )


def _order_the_seats(night: Night, pairs: Mapping[str, Typed]) -> None:
    """A hand names its maker by seat, so partners sit as that round writes them."""
    for played in night.rounds:
        for key, written in played.written.items():
            if not (side := night.sides[key]).title:
                first = pairs[pair_key(night.names[key])].name
                meant = dict(zip(map(name_key, players_named(first)), side.names, strict=True))
                played.seated[key] = [meant[name_key(name)] for name in players_named(written)]


def _refuse_if_twice(playing: Iterable[tuple[int, str, int]]) -> None:
    """Each is a row, a name as it is meant, and a round."""
    seen = set()
    for row, name, number in playing:
        if (number, name_key(name)) in seen:
            words = _("Row {row}: {name} would be in round {number} twice. Keep the two names apart.")
            raise Problems([words.format(row=row, name=name, number=number)])
        seen.add((number, name_key(name)))


def match_teams(found: Preview, club: Club) -> None:
    """Two that play in the same round are two teams, however alike their names."""
    typed, rounds = dict[str, Typed](), defaultdict[str, set[Hashable]](set)
    for row in found.matches:
        for name in row.sides:
            rounds[key := pair_key(name)].add(row.round)
            typed.setdefault(key, Typed(name, row.number, rounds[key]))
    size = found.reading.rules.variant.side_size
    sides = match_sides(found, club, typed, [typed], sizes=(size, size + 1) if size > 1 else ())
    found.teams = {side.name: side for side in sides.values()}
    found.matches = [
        replace(row, sides=tuple(sides[pair_key(name)].name for name in row.sides)) for row in found.matches
    ]
    _refuse_if_twice((row.number, name, row.round) for row in found.matches for name in row.sides)
