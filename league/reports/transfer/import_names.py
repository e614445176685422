"""Match a file's names with the club's, and note those that are in doubt."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from itertools import chain

from django.utils.translation import gettext as _

from games.refusal import Refusal
from games.seating import MOST_PLAYERS
from league.files.likeness import near_matches
from league.files.problems import Problems
from league.models import Club
from league.names import alphabetical, name_key, partnership_key
from league.reports.transfer.import_preview import Doubt, Preview
from league.reports.who.roster import players_by_key


def member_names(club: Club) -> dict[str, str]:
    return {key: player.name for key, player in players_by_key(club).items()}


def match_names(
    found: Preview,
    members: dict[str, str],
    typed: dict[str, tuple[str, int]],
    may_be_one: Callable[[str, str], bool],
) -> dict[str, str]:
    """`typed` has each key's name and row. Gives each key's name as it will be stored.

    `may_be_one` is asked about two keys that are both in the file.
    """
    key_of = {name: key for key, name in members.items()} | {name: key for key, (name, _row) in typed.items()}
    new = [name for key, (name, _row) in typed.items() if key not in members]
    close = near_matches(
        new,
        members.values(),
        lambda name, other: key_of[other] not in typed or may_be_one(key_of[name], key_of[other]),
    )
    found.doubts += [Doubt(typed[key_of[name]][1], name, other) for name, other in close.items()]
    same = found.reading.same
    meant = {key: members.get(key) or same.get(name_key(name), name) for key, (name, _row) in typed.items()}
    stored = set(map(name_key, members.values())) | members.keys()
    found.new_names = list(
        {name_key(name): name for name in meant.values() if name_key(name) not in stored}.values()
    )
    return meant


def match_people(found: Preview, club: Club) -> None:
    typed: dict[str, tuple[str, int]] = {}
    for each in found.people:
        for at, name in enumerate(each.names):
            if name_key(name) in typed and len(each.names) == 1:
                found.doubts.append(doubt := Doubt(each.row, name, name))
                each.names[at] = name = found.reading.same.get(doubt.key, name)
            typed.setdefault(name_key(name), (name, each.row))
    meant = match_names(
        found, member_names(club), typed, lambda one, other: alphabetical(one) == alphabetical(other)
    )
    found.people = [
        replace(each, names=[meant[name_key(name)] for name in each.names]) for each in found.people
    ]


def match_nights(found: Preview, club: Club) -> None:
    """Two who are in the same round are two people, however alike their names."""
    typed, rounds = dict[str, tuple[str, int]](), defaultdict[str, set[tuple[int, int]]](set)
    for at, night in enumerate(found.nights):
        if len(night.names) > MOST_PLAYERS:
            raise Refusal(
                "too_many", "An event takes up to {most:,} players. Split it in two.", most=MOST_PLAYERS
            )
        for key, name in night.names.items():
            typed.setdefault(key, (name, night.first_rows[key]))
        for key in night.cards:
            rounds[key].add((at, 1))
        for number, played in enumerate(night.rounds, 1):
            for key in chain(played.sit_outs, *(keys for keys, _result in played.tables)):
                rounds[key].add((at, number))
    members = member_names(club)
    if found.nights[0].of_partnerships and found.reading.rules.variant.has_partners:
        members = {
            partnership_key(each.name): each.name
            for each in club.partnerships.current().prefetch_related("members")
        }
    meant = match_names(found, members, typed, lambda one, other: rounds[one].isdisjoint(rounds[other]))
    seen: dict[str, set[tuple[int, int]]] = defaultdict(set)
    for key, name in meant.items():
        if both := seen[name_key(name)] & rounds[key]:
            words = _("Row {row}: {name} would be in round {number} twice. Keep the two names apart.")
            raise Problems([words.format(row=typed[key][1], name=name, number=min(both)[1])])
        seen[name_key(name)] |= rounds[key]
    for night in found.nights:
        night.names = {key: meant[key] for key in night.names}


def match_squads(found: Preview, club: Club) -> None:
    typed = {name_key(name): (name, each.row) for each in reversed(found.squads) for name in each.names}
    meant = match_names(found, member_names(club), typed, lambda one, other: False)
    known, team_of = (
        set(map(name_key, club.partnerships.current().values_list("title", flat=True))),
        dict[str, str](),
    )
    for each in found.squads:
        each.names = [meant[name_key(name)] for name in each.names]
        if name_key(each.title) in known:
            words = _("Row {row}: the club has {name}, which stays as it is. Change it on its own page.")
            found.warnings.append(words.format(row=each.row, name=each.title))
        for name in each.names:
            if (other := team_of.setdefault(name, each.title)) != each.title:
                words = _("Row {row}: {name} is in {other} too. For two people, add an initial.")
                found.warnings.append(words.format(row=each.row, name=name, other=other))
    found.squads = [each for each in found.squads if name_key(each.title) not in known]
    signed = {name for each in found.squads for name in each.names}
    found.new_names = [name for name in found.new_names if name in signed]


def match_teams(found: Preview, club: Club) -> None:
    """Two that play in the same round are two teams, however alike their names."""
    typed, rounds = dict[str, tuple[str, int]](), defaultdict[str, set[int]](set)
    for row in found.matches:
        for name in row.sides:
            typed.setdefault(name_key(name), (name, row.number))
            rounds[name_key(name)].add(row.round)
    known = {
        name_key(title): title
        for title in club.partnerships.current().exclude(title="").values_list("title", flat=True)
    }
    meant = match_names(found, known, typed, lambda one, other: rounds[one].isdisjoint(rounds[other]))
    found.matches = [
        replace(row, sides=tuple(meant[name_key(name)] for name in row.sides)) for row in found.matches
    ]
    seen = set()
    for row in found.matches:
        for name in row.sides:
            if (row.round, name_key(name)) in seen:
                words = _("Row {row}: {name} would be in round {number} twice. Keep the two names apart.")
                raise Problems([words.format(row=row.number, name=name, number=row.round)])
            seen.add((row.round, name_key(name)))
