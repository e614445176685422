"""A knockout stage: its bracket, with the matches played in it."""

from collections import defaultdict
from dataclasses import dataclass

from games.formats import Options
from games.pairing.brackets import FINAL, NOBODY, Result, Slot, Tie, resolve, series_winner
from league.models import Game, Match, Place, Stage
from league.reports.standings.match_results import result_of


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
        games[game.match].append(game)
    if chosen.takes_squads:
        bare = Match.in_stage(stage).filter(score__isnull=False)
        games.update({match: [] for match in bare.select_related("round")})
    slots, series = chosen.slots(len(seeded), stage.options), {}
    lengths = {slot.key: best_of(slot, stage.options) for slot in slots}
    for match, played in games.items():
        if after is not None and match.round.number > after:
            continue
        sides = tuple(entries[match.pk])
        series[match.slot] = Series(
            match, sides, played, *decided(match, sides, played, stage, lengths.get(match.slot, 1))
        )
    results = {slot: Result(each.entries, each.winner) for slot, each in series.items()}
    return Bracket(resolve(slots, seeded, results), series)


def best_of(slot: Slot, options: Options) -> int:
    return (slot.named == FINAL and options.final_best_of) or options.best_of


def decided(
    match: Match, sides: tuple[int, ...], games: list[Game], stage: Stage, length: int
) -> tuple[int | None, int]:
    """The winner if there is one, and how many games it takes so far. A series is the best of `length`."""
    if stage.format.takes_squads:
        return _on_the_card(match, sides, games, stage)
    winners = [
        (sides[game.winner - 1] if game.winner else NOBODY) if game.finished else None for game in games
    ]
    return series_winner(winners, length)


def _on_the_card(
    match: Match, sides: tuple[int, ...], games: list[Game], stage: Stage
) -> tuple[int | None, int]:
    """As `series_winner`, for a match whose games are all played. One more settles it if it is level."""
    result, needed = result_of(match, games[: match.length], stage), 0 if match.score else match.length
    if result.is_drawn:
        result, needed = result_of(match, games, stage), needed + 1
    if result.halves is None or result.is_drawn:
        return None, needed
    return NOBODY if result.winner is None else sides[result.winner], needed
