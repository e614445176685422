"""Who is not where a round's chart has them: those who are away for it, and those who stand in."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Exists, F, OuterRef

from league.models import Entry, Game, Place, Round, Seat, Stage
from league.models.base import LIVE
from league.names import alphabetical
from league.reports.play.games import stand_ins, with_seats


def away_by_round(stage: Stage) -> dict[int, list[Entry]]:
    """Those who skip a round, and those whose game in it went to a substitute. In alphabetical order."""
    if not (stage.format.partners_change and stage.format.in_step):
        return {}
    places = Place.objects.filter(round__stage=stage, round__set_aside=False)
    is_back = Exists(Place.objects.filter(LIVE, round=OuterRef("round"), entry=OuterRef("entry")))
    away = set(places.filter(~is_back, set_aside=True).values_list("entry", "round__number"))
    if skips := {(entry, number) for entry, number in stage.wishes.get("skips", ())}:
        theirs = places.filter(LIVE, entry__in={entry for entry, _number in skips})
        away |= skips - set(theirs.values_list("entry", "round__number"))
    if not away:
        return {}
    entries = stage.event.live_entries().filter(left=False).in_bulk({entry for entry, _number in away})
    found = defaultdict(list)
    for entry, number in away:
        if entry in entries:
            found[number].append(entries[entry])
    return {
        number: sorted(found[number], key=lambda each: alphabetical(each.name)) for number in sorted(found)
    }


def names_away(stage: Stage, number: int) -> list[str]:
    return [entry.name for entry in away_by_round(stage).get(number, ())]


@dataclass(frozen=True)
class StandIn:
    """Someone who plays at `table` for the entry `owner`. `entry` is their own, if they are in the event."""

    name: str
    entry: int | None
    owner: int
    table: int
    from_hand: int


def standing_in(played: Round) -> list[StandIn]:
    """Only while that round is the one in play."""
    stage = played.stage
    if stage.event.finished or not stage.format.in_step:
        return []
    others = Seat.objects.filter(LIVE, game__match__round=played, entry__player__isnull=False)
    others = others.exclude(player=F("entry__player"))
    games = list(with_seats(Game.of(stage.event).filter(pk__in=others.values("game"))))
    if not games or played != stage.event.stages.current().current_round():
        return []
    entry_of = dict(stage.event.entries.filter(LIVE).values_list("player", "pk"))
    return [
        StandIn(str(seat), entry_of.get(seat.player_id or 0), seat.entry_id, game.match.table, seat.from_hand)
        for game in sorted(games, key=lambda game: not game.finished)
        for seat in stand_ins(game)
    ]
