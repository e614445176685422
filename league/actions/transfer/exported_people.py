"""Find or make the players and partnerships that an export lists. Each is given by its id there."""

from collections.abc import Mapping, Sequence
from typing import Any

from league.actions.club.players import add_players, partnerships_of, titles_by_names
from league.actions.leagues.squads import squads_as_listed
from league.files.leagues.squads import ListedSquad
from league.models import Club, Partnership, Player
from league.names import LONGEST_NAME, LONGEST_VENUE, checked_name, name_key, tidy
from league.reports.club.unlinked_pairs import linked_already
from league.reports.who.roster import players_by_key
from league.who.pairs import players_named
from league.who.words import plain

Listed = Sequence[Mapping[str, Any]]
STRAY = {"provisional": True, "stray": True}


def players_from(club: Club, listed: Listed) -> dict[int, Player]:
    """A stray is there only for an entry that was set aside, so it doesn't join the club."""
    members = [each for each in listed if not each.get("stray")]
    made = add_players(club, [each["name"] for each in members], bring_back=False)
    found = {each["id"]: player for each, player in zip(members, made, strict=True)}
    for each in listed:
        if each.get("stray"):
            key = name_key(name := checked_name(each["name"]))
            known = players_by_key(club, [key]).get(key)
            found[each["id"]] = known or Player.objects.create(club=club, name=name, key=key, **STRAY)
    return found


def partnerships_from(club: Club, listed: Listed, players: Mapping[int, Player]) -> dict[int, Partnership]:
    found, squads = dict[int, Partnership](), dict[int, ListedSquad]()
    pairs = dict[int, tuple[str, list[Player]]]()
    titles = set(map(name_key, club.partnerships.current().values_list("title", flat=True)))
    unlinked = titles_by_names(club)
    for each in listed:
        title, members = each["title"], [players[pk] for pk in each["line_up"]]
        if each.get("stray"):
            found[each["id"]] = _record(club, title, members, is_squad=bool(each.get("is_squad")), **STRAY)
        elif not members and (linked := _linked_since(club, title, titles)):
            found[each["id"]] = linked
        elif each.get("is_squad"):
            names = [member.name for member in members]
            squads[each["id"]] = ListedSquad(title, names, each["home"][:LONGEST_VENUE])
        elif members and not title and (stored := _stored_as_a_title(club, members, unlinked)):
            found[each["id"]] = stored
        elif renamed := _renamed_since(club, title, members, titles):
            found[each["id"]] = _record(club, title, members, copy_of_id=renamed.team_id)
        else:
            pairs[each["id"]] = (title, members)
    made = [
        *squads_as_listed(club, list(squads.values())),
        *partnerships_of(club, list(pairs.values()), bring_back=False),
    ]
    return found | dict(zip([*squads, *pairs], made, strict=True))


def _stored_as_a_title(
    club: Club, members: list[Player], unlinked: Mapping[str, Partnership]
) -> Partnership | None:
    """The club's pair that only names these people. Linking it would outlast an undo of the import."""
    names = [each.name for each in members]
    stored = unlinked.get(plain("&".join(names)))
    return None if stored and linked_already(club, names) else stored


def _linked_since(club: Club, title: str, titles: set[str]) -> Partnership | None:
    """The club's pair of the people in a title that it no longer has."""
    names = players_named(title)
    return linked_already(club, names) if len(names) > 1 and name_key(title) not in titles else None


def _renamed_since(club: Club, title: str, members: list[Player], titles: set[str]) -> Partnership | None:
    """The club's pair of these people, or its past season's copy, where no pair has that title today."""
    if not title or name_key(title) in titles:
        return None
    copies = club.partnerships.filter(title=title, is_squad=False, stray=False)
    same = [each for each in copies if set(each.players) == set(members)]
    return same[0] if same else linked_already(club, [each.name for each in members]) if members else None


def _record(club: Club, title: str, members: list[Player], **more: Any) -> Partnership:
    made = club.partnerships.create(
        title=tidy(title)[:LONGEST_NAME], line_up=[each.pk for each in members], **more
    )
    Partnership.members.through.objects.bulk_create(
        Partnership.members.through(partnership=made, player=each) for each in members
    )
    return made
