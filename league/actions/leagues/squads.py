"""A club's teams: who has signed on, who is captain, and where they play."""

from collections.abc import Sequence

from django.db.models import Q
from django.utils.translation import gettext as _

from games.refusal import Refusal
from league.actions.changing import changing, changing_club, lock_events, refuse_if_finished
from league.actions.club.players import add_players, edit_partnership
from league.actions.leagues.past_squads import copy_team, keep_past_seasons, own_squad, past_entries
from league.actions.leagues.schedules import bookings_of, move_fixtures
from league.actors import UPCARD, Actor
from league.files.leagues.squads import ListedSquad, refuse_if_too_many_players
from league.models import Club, Entry, Partnership, Player, Verb
from league.models.imports import keep_when_import_is_undone
from league.names import checked_name, name_key, tidy


def add_squads(
    club: Club, listed: Sequence[ListedSquad], *, by: Actor, as_they_are: bool = False
) -> list[Partnership]:
    """A team that the club knows by that name signs on the new players, unless it is taken `as_they_are`."""
    with changing_club(club):
        known = {name_key(each.title): each for each in club.partnerships.current().exclude(title="")}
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
                players = [*players[: each.has_captain], *squad.players, *players]
                # An export may be from before there was a limit, and comes whole.
                if each.names and not as_they_are:
                    refuse_if_too_many_players(title, len(set(players)))
                transfers += _set_members(squad, players)
                _set_home(squad, each.home or squad.home, by)
            squads.append(squad)
        _ask_about(transfers, by)
    return squads


def squads_as_listed(club: Club, listed: Sequence[ListedSquad]) -> list[Partnership]:
    """For a season that is imported whole. Where the club's team differs today, it gets a copy."""
    found = []
    for each, team in zip(listed, add_squads(club, listed, by=UPCARD, as_they_are=True), strict=True):
        players = add_players(club, each.names, bring_back=False)
        is_the_same = (team.players, team.home) == (players, each.home) or not team.is_squad
        found.append(team if is_the_same else copy_team(team, players, each.home))
    return found


def edit_team(team: Partnership, *, title: str, retired: bool) -> None:
    """Of a pair or a squad. The past seasons of its leagues keep the name that it had."""
    with changing_club(team.club):
        team.refresh_from_db()
        if tidy(title) != team.title:
            keep_past_seasons(team)
        edit_partnership(team, title=title, retired=retired and not team.copy_of_id)


def edit_squad(
    squad: Partnership, listed: ListedSquad, *, retired: bool, by: Actor, entry: Entry | None = None
) -> None:
    """It then has just these players, its captain first. Games that were played keep whoever played them.

    Past seasons stay as they were. Given its `entry` in one of those, only that season changes.
    """
    with changing_club(squad.club):
        entry = entry or (squad.entries.first() if squad.copy_of_id else None)
        if entry and (squad.copy_of_id or past_entries(Entry.objects.filter(pk=entry.pk))):
            refuse_if_finished(entry.event)
            squad = own_squad(entry)
        refuse_if_too_many_players(listed.title, len(listed.names))
        edit_team(squad, title=checked_name(listed.title, "title"), retired=retired)
        keep_when_import_is_undone(squad, "partnerships")
        _ask_about(_set_members(squad, add_players(squad.club, listed.names)), by)
        _set_home(squad, listed.home, by)


def _ask_about(transfers: list[str], by: Actor) -> None:
    by.must_confirm(_("Transfer these players?"), transfers, _("Transfer them"))


def _rivals(squad: Partnership, players: list[Player]) -> list[Partnership]:
    """Those that have any of these players: in its events that go on, or else in its last."""
    own = Entry.objects.filter(Q(partnership=squad) | Q(partnership__copy_of=squad), set_aside=False)
    past = past_entries(own)
    events = [each.event_id for each in own if each not in past] or [each.event_id for each in past[-1:]]
    others = Entry.objects.filter(event__in=events, set_aside=False, partnership__is_squad=True)
    others = others.exclude(pk__in=own)
    if squad.copy_of_id:
        return [own_squad(each) for each in others.filter(partnership__members__in=players).distinct()]
    teams = Partnership.objects.current().filter(Q(entries__in=others) | Q(copies__entries__in=others))
    return list(teams.filter(members__in=players).distinct().order_by("pk"))


def _set_members(squad: Partnership, players: list[Player]) -> list[str]:
    """Nobody is in two teams of one season. Gives the transfers, in words."""
    lines, words = [], _("{name} leaves {old} for {new}. Their games so far stay as they are.")
    for other in _rivals(squad, players):
        lines += [
            words.format(name=each.name, old=other.name, new=squad.name)
            for each in other.players
            if each in players
        ]
        _store_members(other, [each for each in other.players if each not in players])
    _store_members(squad, list(dict.fromkeys(players)))
    return lines


def _store_members(squad: Partnership, players: list[Player]) -> None:
    if players == squad.players:
        return
    keep_past_seasons(squad)
    keep_when_import_is_undone(squad, "filled")
    put_members(squad, players)


def put_members(squad: Partnership, players: list[Player]) -> None:
    """In every season that shares it."""
    squad.members.set(players)
    squad.line_up = [each.pk for each in players]
    squad.save(update_fields=["line_up"])


def _set_home(squad: Partnership, home: str, by: Actor) -> None:
    if tidy(home) != squad.home:
        keep_past_seasons(squad)
        keep_when_import_is_undone(squad, "housed")
        move_home(squad, home, by)


def move_home(squad: Partnership, home: str, by: Actor) -> None:
    """In every season that shares it. Its home matches to come move with it."""
    lock_events(squad.club)
    entries = squad.entries.filter(set_aside=False, event__finished=False)
    bookings = {entry.event: bookings_of(entry.event) for entry in entries}
    squad.home = tidy(home)
    squad.save(update_fields=["home"])
    for event, before in bookings.items():
        with changing(event, by, Verb.SCHEDULED) as change:
            move_fixtures(change, before)
