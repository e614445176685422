"""The club's players and partnerships."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from functools import cache
from itertools import count, islice

from django.db.models import Q

from games.refusal import Refusal
from league.actions.changing import changing_club, lock_events
from league.actions.club.spellings import remember
from league.actions.steps.calendars import of_player, revise_fixtures
from league.actions.steps.members import give_members
from league.models import Club, Partnership, Player
from league.models.base import batches
from league.models.imports import keep_when_import_is_undone
from league.names import LONGEST_NAME, checked_name, name_key, tidy
from league.reports.club.unlinked_pairs import obstacle_to, without_members
from league.reports.who.lists import member_names
from league.reports.who.roster import players_by_key
from league.who.pairs import Judge, are_named_by, pair_key
from league.who.reading import members_named
from league.who.words import plain


def add_players(
    club: Club,
    names: Sequence[str],
    *,
    bring_back: bool = True,
    provisional: bool = False,
    details: Mapping[str, Mapping[str, object]] | None = None,
) -> list[Player]:
    """The player for each name. A name that the club knows is that player, brought back if retired.

    It takes each name as it stands, so ask the resolver first.
    `details` has new players' other fields, by key.
    """
    with changing_club(club):
        names = [checked_name(typed, "names") for typed in names]
        by_key, new = players_by_key(club, map(name_key, names)), dict[str, Player]()
        for name in names:
            if (key := name_key(name)) not in by_key and key not in new:
                new[key] = Player(
                    club=club, name=name, key=key, provisional=provisional, **(details or {}).get(key, {})
                )
        Player.objects.bulk_create(new.values())
        _take_up(by_key, names, provisional)
        by_key |= new
        players = [by_key[name_key(name)] for name in names]
        if bring_back:
            club.players.filter(
                pk__in=[each.pk for each in players if each.retired and not each.erased]
            ).update(retired=False)
    return players


def _take_up(found: Mapping[str, Player], names: Sequence[str], provisional: bool) -> None:
    """A stray comes back, spelt as it is now. Whoever is put on the club's own list stays on it."""
    for name in names:
        if (player := found.get(name_key(name))) and player.stray:
            player.name, player.stray = name, False
            player.save(update_fields=["name", "stray"])
    for some in () if provisional else batches(each.pk for each in found.values() if each.provisional):
        Player.objects.filter(pk__in=some).update(provisional=False)


def _number_apart(stray: Player) -> None:
    """It gives up its name, and may yet be put back."""
    names = (f"{stray.name[: LONGEST_NAME - 6]} ({number})" for number in count(2))
    name = next(each for each in names if not players_by_key(stray.club, [name_key(each)]))
    Player.objects.filter(pk=stray.pk).update(name=name, key=name_key(name))


def edit_player(player: Player, *, name: str, retired: bool, contact: str | None = None) -> None:
    """A retired player keeps their results, and is no longer offered for new events."""
    with changing_club(player.club):
        name = checked_name(name)
        player.refresh_from_db()
        if player.erased:
            raise Refusal("erased", "This person was erased, so their record can't be changed.")
        before = (player.name, player.retired, player.contact)
        other = Player.objects.filter(club=player.club, key=name_key(name)).exclude(pk=player.pk).first()
        if other and other.stray:
            _number_apart(other)
        elif other and other.person == player:
            Player.objects.filter(pk=player.pk).update(key="")
            Player.objects.filter(pk=other.pk).update(name=player.name, key=player.key)
        elif other:
            raise Refusal(
                "name_taken",
                "The club already has a player called {name}. "
                "Add an initial or a nickname to tell them apart.",
                field="name",
                name=name,
            )
        player.name, player.key, player.retired = name, name_key(name), retired
        player.contact = player.contact if contact is None else tidy(contact)
        player.provisional &= (player.retired, player.contact) == before[1:]
        player.save()
        if before != (player.name, player.retired, player.contact):
            keep_when_import_is_undone(player, "players", *["contacts"] * (before[2] != player.contact))
        if before[0] != name:
            _drop_titles_that_name(player, before[0])
            revise_fixtures(of_player(player))
            remember(player, before[0], was_their_name=True)


def _drop_titles_that_name(player: Player, earlier: str) -> None:
    """A title that only spells out a pair's members would keep the earlier name."""
    for pair in player.partnerships.filter(is_squad=False).exclude(title=""):
        if are_named_by(pair.title, (earlier if each == player else each.name for each in pair.players)):
            Partnership.objects.filter(pk=pair.pk).update(title="")


def partnerships_of(
    club: Club,
    listed: Sequence[tuple[str, Sequence[Player]]],
    *,
    bring_back: bool = True,
    provisional: bool = False,
    spared: Container[Partnership] = (),
) -> list[Partnership]:
    """Each is a title and its members. Either may be empty.

    The same members under the same title, or under none, are the partnership that the club knows.
    So is one that it has only as a title made of their names, which is linked to them unless it is `spared`.
    """
    with changing_club(club):
        by_members, by_name = (
            defaultdict[frozenset[Player], list[Partnership]](list),
            dict[str, Partnership](),
        )

        def noted(partnership: Partnership) -> Partnership:
            by_members[frozenset(partnership.players)] += [] if partnership.is_squad else [partnership]
            names = " & ".join(each.name for each in partnership.players)
            by_name.setdefault(pair_key(partnership.title or names), partnership)
            return partnership

        for each in _possibly_meant(club, listed):
            noted(each)
        found, unlinked = [], cache(lambda: titles_by_names(club))
        for title, members in listed:
            same = (
                each
                for each in by_members[frozenset(members)]
                if name_key(title) in ("", name_key(each.title))
            )
            named = by_name.get(pair_key(title)) if title else None
            existing = next(same, None) if members else named
            if not existing and named and named.title:
                raise _title_taken(title)
            if (
                len(set(members)) == len(members) > 1
                and not (existing or title)
                and (stored := unlinked().get(plain("&".join(each.name for each in members))))
                and stored not in spared
            ):
                existing = noted(linked_if_possible(stored, members))
            found.append(existing or noted(_new_partnership(club, title, members, provisional)))
        if not provisional:
            club.partnerships.filter(pk__in=[each.pk for each in found if each.provisional]).update(
                provisional=False
            )
        if bring_back:
            club.partnerships.filter(pk__in=[each.pk for each in found if each.retired]).update(retired=False)
    return found


def titles_by_names(club: Club) -> dict[str, Partnership]:
    return {plain("&".join(members_named(each.title))): each for each in without_members(club)}


def _titles_in_doubt(club: Club, listed: Sequence[tuple[str, Sequence[str]]]) -> dict[int, Partnership]:
    """By place in the list, the stored titles that its names spell, but that aren't surely people."""
    stored = titles_by_names(club) if listed else {}
    spelt = {
        at: pair
        for at, (title, names) in enumerate(listed)
        if not title and (pair := stored.get(plain("&".join(names))))
    }
    judge = Judge(member_names(club).values() if spelt else ())
    return {
        at: pair
        for at, pair in spelt.items()
        if not ((read := judge.people(pair.title)) and read.is_beyond_doubt)
    }


def linked_if_possible(pair: Partnership, members: Sequence[Player]) -> Partnership:
    """It stays a title if someone would be in two entries of one event. Run it within `changing_club`."""
    lock_events(pair.club)
    return pair if obstacle_to(pair, [each.name for each in members]) else give_members(pair, members)[0]


def _possibly_meant(club: Club, listed: Sequence[tuple[str, Sequence[Player]]]) -> list[Partnership]:
    """Those with one of these members, or whose name may be one of these titles."""
    titles = {pair_key(title) for title, _members in listed if title}
    named = players_by_key(club, (part for title in titles for part in title.split(" & ")))
    players = {*named.values(), *(member for _title, members in listed for member in members)}
    titled = club.partnerships.exclude(title="").values_list("id", "title") if titles else ()
    ids = {pk for pk, title in titled if pair_key(title) in titles}
    for some in batches(players):
        ids.update(club.partnerships.filter(members__in=some).values_list("id", flat=True))
    found = club.partnerships.current().prefetch_related("members").in_bulk(ids).values()
    return sorted(sorted(found, key=lambda each: each.pk), key=lambda each: each.title, reverse=True)


def _new_partnership(club: Club, title: str, members: Sequence[Player], provisional: bool) -> Partnership:
    if len(members) not in (0, 2, 3, 4) or len(set(members)) < len(members):
        raise Refusal(
            "members",
            "A partnership is two to four different players. Check {names}.",
            field="names",
            names=" & ".join(member.name for member in members),
        )
    title = checked_name(title, "title") if tidy(title) or not members else ""
    partnership = club.partnerships.create(
        title=title, line_up=[member.pk for member in members], provisional=provisional
    )
    partnership.members.set(members)
    return partnership


def add_partnerships(
    club: Club,
    listed: Sequence[tuple[str, Sequence[str]]],
    *,
    bring_back: bool = True,
    provisional: bool = False,
) -> list[Partnership]:
    """Each is a title and its members' names. New names become players, but for a doubtful title's."""
    with changing_club(club):
        in_doubt = _titles_in_doubt(club, listed)
        titles = {at: (pair.title, ()) for at, pair in in_doubt.items() if not pair.is_squad}
        listed = [titles.get(at, each) for at, each in enumerate(listed)]
        players = iter(
            add_players(
                club,
                [name for _title, names in listed for name in names],
                bring_back=bring_back,
                provisional=provisional,
            )
        )
        with_players = [(title, list(islice(players, len(names)))) for title, names in listed]
        return (
            partnerships_of(
                club, with_players, bring_back=bring_back, provisional=provisional, spared=in_doubt.values()
            )
            if listed
            else []
        )


def _title_taken(title: str) -> Refusal:
    return Refusal(
        "title_taken", "Another partnership is called {title}. Pick another name.", field="title", title=title
    )


def edit_partnership(partnership: Partnership, *, title: str, retired: bool) -> None:
    with changing_club(partnership.club):
        partnership.refresh_from_db()
        title = checked_name(title, "title") if tidy(title) or not partnership.line_up else ""
        others = partnership.club.partnerships.current().exclude(pk=partnership.team_id).exclude(title="")
        if title and any(name_key(other.title) == name_key(title) for other in others):
            raise _title_taken(title)
        if (partnership.title, partnership.retired) != (title, retired):
            keep_when_import_is_undone(partnership, "partnerships")
        if partnership.title != title:
            revise_fixtures(Q(match__places__entry__partnership=partnership))
        partnership.title, partnership.retired = title, retired
        partnership.save()
