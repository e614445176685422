"""A club's teams: who has signed on, who is captain, and where they play."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.refusal import Refusal
from league.actions.changing import changing, changing_club, lock_events
from league.actions.club.players import add_players, edit_partnership
from league.actions.leagues.schedules import bookings_of, move_fixtures
from league.actors import Actor
from league.files.leagues.squads import ListedSquad
from league.models import Club, Entry, Event, Partnership, Player, Verb
from league.models.imports import keep_when_import_is_undone
from league.names import checked_name, name_key, tidy


def add_squads(
    club: Club, listed: Sequence[ListedSquad], *, by: Actor, as_they_are: bool = False
) -> list[Partnership]:
    """A team that the club knows by that name signs on the new players, unless it is taken `as_they_are`."""
    with changing_club(club):
        known = {name_key(each.title): each for each in club.partnerships.exclude(title="")}
        squads, transfers = [], []
        for each in listed:
            title = checked_name(each.title, "names")
            squad = known.get(name_key(title))
            if squad and as_they_are:
                squads.append(squad)
                continue
            if squad is None:
                squad = known[name_key(title)] = club.partnerships.create(
                    title=title, is_squad=True, home=each.home
                )
            elif not squad.is_squad and squad.line_up and each.names:
                raise Refusal(
                    "title_taken",
                    "Another partnership is called {title}. Pick another name.",
                    field="names",
                    title=title,
                )
            if squad.is_squad or not squad.line_up:
                Partnership.objects.filter(pk=squad.pk).update(is_squad=True, retired=False)
                squad.is_squad, players = True, add_players(club, each.names)
                transfers += _set_members(squad, [*players[: each.has_captain], *squad.players, *players])
                _set_home(squad, each.home or squad.home, by)
            squads.append(squad)
        _ask_about(transfers, by)
    return squads


def edit_squad(squad: Partnership, listed: ListedSquad, *, retired: bool, by: Actor) -> None:
    """It then has just these players, its captain first. Games that were played keep whoever played them."""
    with changing_club(squad.club):
        edit_partnership(squad, title=checked_name(listed.title, "title"), retired=retired)
        keep_when_import_is_undone(squad, "partnerships")
        _ask_about(_set_members(squad, add_players(squad.club, listed.names)), by)
        _set_home(squad, listed.home, by)


def _ask_about(transfers: list[str], by: Actor) -> None:
    by.must_confirm(_("Transfer these players?"), transfers, _("Transfer them"))


def _set_members(squad: Partnership, players: list[Player]) -> list[str]:
    """Nobody is in two teams of its events that go on, or else of its last. Gives the transfers, in words."""
    entered = Event.objects.filter(pk__in=squad.entries.filter(set_aside=False).values("event"))
    events = list(entered.filter(finished=False)) or list(entered[:1])
    rivals = Entry.objects.filter(event__in=events, set_aside=False, partnership__is_squad=True).exclude(
        partnership=squad
    )
    lines, words = [], _("{name} leaves {old} for {new}. Their games so far stay as they are.")
    for other in (
        Partnership.objects.filter(members__in=players, entries__in=rivals).distinct().order_by("pk")
    ):
        lines += [
            words.format(name=each.name, old=other.name, new=squad.name)
            for each in other.players
            if each in players
        ]
        _store_members(other, [each for each in other.players if each not in players])
    _store_members(squad, list(dict.fromkeys(players)))
    return lines


def _store_members(squad: Partnership, players: list[Player]) -> None:
    squad.members.set(players)
    squad.line_up = [each.pk for each in players]
    squad.save(update_fields=["line_up"])


def _set_home(squad: Partnership, home: str, by: Actor) -> None:
    """Its home matches to come move with it."""
    if tidy(home) == squad.home:
        return
    lock_events(squad.club)
    entries = squad.entries.filter(set_aside=False, event__finished=False)
    bookings = {entry.event: bookings_of(entry.event) for entry in entries}
    squad.home = tidy(home)
    squad.save(update_fields=["home"])
    for event, before in bookings.items():
        with changing(event, by, Verb.SCHEDULED) as change:
            move_fixtures(change, before)
