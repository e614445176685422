"""A whole event as JSON."""

from collections import defaultdict
from typing import Any

from league.models import Event, Game, Place
from league.reports.play.games import side_entries, with_seats
from league.reports.play.rounds import entry_names
from league.reports.standings.ranking import standings


def outline(event: Event) -> dict[str, Any]:
    names = entry_names(event)
    rounds: dict[int, dict[str, list[Any]]] = defaultdict(lambda: {"tables": [], "out": []})
    for game in with_seats(Game.of(event)):
        sides = [[entry.name for entry in side] for side in side_entries(game)]
        rounds[game.match.round.number]["tables"].append({"sides": sides, "scores": game.scores})
    places = Place.objects.filter(round__stage__event=event, round__set_aside=False, set_aside=False)
    placed = set(places.values_list("round__number", "entry_id"))
    for number, entry in places.filter(match=None).values_list("round__number", "entry_id"):
        rounds[number]["out"].append(names[entry])
    for stage in event.stages.live():
        if stage.format.eliminates and (first := stage.rounds_before + 1) in rounds:
            rounds[first]["out"] += [entry.name for entry in stage.field() if (first, entry.pk) not in placed]
    return {
        "event": event.slug,
        "rounds": list(rounds.values()),
        "standings": standings(event).to_json()["rows"],
    }
