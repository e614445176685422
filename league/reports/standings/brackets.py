"""A knockout stage: its bracket, with the matches played in it."""

from collections import defaultdict
from dataclasses import dataclass

from games.pairing.brackets import NOBODY, Result, Tie, resolve, series_winner
from league.models import Game, Match, Place, Stage


@dataclass(frozen=True)
class Series:
    """A stored match. `needed` is how many games it takes so far, any still to play included."""

    match: Match
    entries: tuple[int, ...]
    games: list[Game]
    winner: int | None
    needed: int


@dataclass(frozen=True)
class Bracket:
    ties: list[Tie]
    series: dict[str, Series]


def bracket(stage: Stage, seeded: list[int], after: int | None = None) -> Bracket:
    """With `after`, as it stood after that round."""
    chosen = stage.format
    entries, games = defaultdict(list), defaultdict(list)
    places = Place.objects.filter(round__stage=stage, round__set_aside=False, set_aside=False)
    for match_id, entry in places.values_list("match_id", "entry_id"):
        entries[match_id].append(entry)
    for game in Game.in_stage(stage):
        if after is None or game.match.round.number <= after:
            games[game.match].append(game)
    series = {}
    for match, played in games.items():
        sides = tuple(entries[match.pk])
        winners = [
            (sides[game.winner - 1] if game.winner else NOBODY) if game.finished else None for game in played
        ]
        series[match.slot] = Series(match, sides, played, *series_winner(winners, stage.options.best_of))
    results = {slot: Result(each.entries, each.winner) for slot, each in series.items()}
    return Bracket(resolve(chosen.slots(len(seeded), stage.options), seeded, results), series)
