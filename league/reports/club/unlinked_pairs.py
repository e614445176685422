"""Pairs that are stored as a title with no members, though it may be people, and what linking them does."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from league.files.matching import Doubt, Typed, by_key
from league.models import Club, Entry, Event, Partnership
from league.names import alphabetical, name_key
from league.reports.club.shared_surnames import names_of_sides
from league.reports.who.lists import match_players, member_names
from league.who.pairs import Judge, People, pair_key


@dataclass(frozen=True)
class Link:
    """`names` are as they will be stored. With an `obstacle`, it can't be made."""

    pair: Partnership
    written: People
    names: list[str]
    obstacle: str = ""


@dataclass(frozen=True)
class Plan:
    links: list[Link]
    doubts: list[Doubt]
    new_names: list[str]


def without_members(club: Club) -> QuerySet[Partnership]:
    return club.partnerships.current().filter(members=None).exclude(title="").order_by("id")


def unlinked_pairs(club: Club) -> dict[Partnership, People]:
    """Those that are surely people come first."""
    stored = sorted(without_members(club), key=lambda each: alphabetical(each.title))
    judge = Judge(member_names(club).values() if stored else ())
    found = [(each, people) for each in stored if (people := judge.people(each.title))]
    return dict(sorted(found, key=lambda each: not each[1].is_sure))


def is_a_free_title(club: Club, title: str) -> bool:
    return pair_key(title) not in map(pair_key, club.partnerships.current().values_list("title", flat=True))


def other_peoples_copies(pair: Partnership) -> list[Partnership]:
    """Of past seasons in which its title named other people, or spelt them otherwise."""
    copies = [
        each for each in pair.copies.filter(members=None) if pair_key(each.title) != pair_key(pair.title)
    ]
    return [
        each
        for each in copies
        if (people := Judge().people(each.title)) and (people.is_sure or people.are_whole)
    ]


def records_of(pair: Partnership) -> list[Partnership]:
    """Itself, and the copies of past seasons that get its members too."""
    others = other_peoples_copies(pair)
    return [pair, *(each for each in pair.copies.filter(members=None) if each not in others)]


def entries_of_pair(pair: Partnership) -> QuerySet[Entry]:
    return Entry.objects.filter(partnership__in=records_of(pair), set_aside=False)


def events_of_pair(pair: Partnership) -> list[Event]:
    return list(Event.objects.filter(pk__in=entries_of_pair(pair).values("event")).order_by("date", "id"))


def linked_already(club: Club, names: Sequence[str]) -> Partnership | None:
    """The club's pair of just these people: one without a title, or else the oldest."""
    keys = set(map(name_key, names))
    pairs = club.partnerships.current().filter(is_squad=False, members__key=name_key(names[0]))
    found = (each for each in pairs.order_by("id") if {member.key for member in each.players} == keys)
    return min(found, key=lambda each: bool(each.title), default=None)


def plan_links(club: Club, same: Mapping[str, str], ids: Collection[int] | None = None) -> Plan:
    """For all, or those with these ids. Two names in one event are two people. `same` has the answers."""
    pairs = unlinked_pairs(club)
    places = {pair: {-pair.pk, *entries_of_pair(pair).values_list("event", flat=True)} for pair in pairs}
    typed = by_key(names_of_sides(club, ((Typed("", 0, places[pair]), each) for pair, each in pairs.items())))
    matching, links, planned = match_players(club, typed, same), list[Link](), dict[int, Sequence[str]]()
    pairs = {pair: each for pair, each in pairs.items() if ids is None or pair.pk in ids}
    for pair, written in pairs.items():
        names = [matching.meant[name_key(name)] for name in written.names]
        links.append(Link(pair, written, names, obstacle_to(pair, names, planned)))
        planned |= {} if links[-1].obstacle else {pair.pk: names}
    keys = {name_key(name) for each in pairs.values() for name in each.names}
    return Plan(
        links,
        [doubt for doubt in matching.doubts if doubt.key in keys],
        [name for name in matching.new_names if any(name in link.names for link in links)],
    )


def obstacle_to(
    pair: Partnership, names: Sequence[str], planned: Mapping[int, Sequence[str]] | None = None
) -> str:
    """`planned` has the members of other pairs that are to be linked, by id."""
    keys, planned = {name_key(name): name for name in names}, planned or {}
    if len(keys) < len(names):
        words = _("In {pair}, someone would be their own partner. Edit its name to tell the two apart.")
        return words.format(pair=pair.title)
    own = defaultdict[int, list[Entry]](list)
    for entry in entries_of_pair(pair):
        own[entry.event_id].append(entry)
    alike = [pk for pk, others in planned.items() if keys.keys() & map(name_key, others)]
    theirs = Q(player__key__in=keys) | Q(partnership__members__key__in=keys)
    theirs |= Q(partnership__in=alike) | Q(partnership__copy_of__in=alike)
    for other in Entry.objects.filter(theirs, event__in=own, set_aside=False).distinct():
        entry, team = own[other.event_id][0], other.partnership.team_id if other.partnership else 0
        members = set(map(name_key, planned.get(team) or [each.name for each in other.players]))
        both = [name for key, name in keys.items() if key in members]
        took_over = (entry.left or other.left) and members != keys.keys()
        if (
            not both
            or took_over
            or other in own[other.event_id]
            or (other.player and other.first_stage != entry.first_stage)
        ):
            continue
        words = _(
            "{name} would be in both {first} and {second} at {event}, on {date}. "
            "If those are two people, edit the pair's name to tell them apart."
        )
        return words.format(
            name=both[0],
            first=pair.title,
            second=other.name,
            event=other.event.name,
            date=other.event.date,
        )
    return ""
