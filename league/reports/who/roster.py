"""Who the club knows, and who could still be entered."""

from collections.abc import Hashable, Iterable

from django.db.models import Count

from league.models import Club, Event, Partnership, Player, Single, Stage, Verb
from league.models.base import batches
from league.names import name_key


def players_by_key(club: Club, keys: Iterable[str] | None = None) -> dict[str, Player]:
    """All, or those with these keys. A merged record's name goes on meaning that person."""
    players = Player.objects.filter(club=club).order_by()
    parts = [players] if keys is None else [players.filter(key__in=some) for some in batches(set(keys))]
    return {player.key: player.person for part in parts for player in part}


def sizes_for(entry_size: int) -> tuple[int, ...]:
    """A partnership may have one member more than it seats, and they take turns."""
    return (1,) if entry_size == 1 else (entry_size, entry_size + 1)


def singles_waiting(stage: Stage) -> list[Single]:
    """From the one who has waited longest."""
    rows = list(stage.event.singles.filter(set_aside=False).select_related("player"))
    if not rows or stage.entry_size == 1:
        return []
    playing = {player for entry in stage.field() if not entry.left for player in entry.players}
    return [each for each in rows if each.player.person not in playing and not each.player.erased]


def not_yet_entered(stage: Stage) -> list[Player | Partnership]:
    """The club's active players, or its partnerships of the right size or of unknown members."""
    club, field = stage.event.club, list(stage.field())
    entered = [entry.pk for entry in field]
    if stage.format.takes_squads:
        teams = club.partnerships.current().filter(is_squad=True, retired=False)
        return list(teams.exclude(entries__in=entered).exclude(copies__entries__in=entered))
    if stage.entry_size == 1:
        return list(club.players.filter(retired=False).exclude(entries__in=entered))
    partnerships = (
        club.partnerships.current()
        .annotate(size=Count("members"))
        .filter(retired=False, is_squad=False, size__in=(0, *sizes_for(stage.entry_size)))
    )
    absent = partnerships.exclude(entries__in=entered).exclude(copies__entries__in=entered)
    here = {identity(entry.partnership) for entry in field if entry.partnership}
    once = {identity(each): each for each in absent.order_by("-id").prefetch_related("members")}
    return sorted((each for key, each in once.items() if key not in here), key=lambda each: each.pk)


def identity(pair: Partnership) -> Hashable:
    """Equal for two records of the same members and title, which a merge of players can leave."""
    return (frozenset(pair.line_up), name_key(pair.title)) if pair.line_up and not pair.is_squad else pair.pk


def displaced_players(event: Event) -> list[Player]:
    """Those whom a change of format or game took off the list, and who are in no entry since.

    Taking out a partnership leaves its members in need of partners. Taking out a player is for good.
    """
    steps = event.log.filter(verb__in=(Verb.EDITED, Verb.WITHDREW), undone=False).order_by("id")
    taken_off = [
        (verb, noted["id"])
        for verb, changes in steps.values_list("verb", "changes")
        for noted in changes
        if noted["model"] == "entry" and noted["after"].get("set_aside")
    ]
    if all(verb == Verb.WITHDREW for verb, _pk in taken_off):
        return []
    rows = event.entries.select_related("player", "partnership").prefetch_related("partnership__members")
    entries = rows.in_bulk()
    playing = {player for entry in entries.values() if not entry.set_aside for player in entry.players}
    displaced: dict[Player, None] = {}
    for verb, pk in taken_off:
        if verb == Verb.EDITED:
            displaced |= dict.fromkeys(entries[pk].players)
        elif gone := entries[pk].player:
            displaced.pop(gone, None)
    return [player for player in displaced if player not in playing and not player.retired]
