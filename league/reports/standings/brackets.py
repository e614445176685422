"""A knockout stage: its bracket, with the matches played in it."""

from collections import defaultdict
from dataclasses import dataclass

from games.formats import Options
from games.pairing.brackets import FINAL, NOBODY, Result, Slot, Tie, resolve, series_winner
from games.ranking import Played, Side
from games.ranking.matches import Terms, halves_for, stayed_away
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
        winners = [
            (sides[game.winner - 1] if game.winner else NOBODY) if game.finished else None for game in played
        ]
        series[match.slot] = Series(
            match,
            sides,
            played,
            *(
                _on_the_card(match, sides, played, winners, stage.schedule.terms)
                if chosen.takes_squads
                else series_winner(winners, lengths.get(match.slot, 1))
            ),
        )
    results = {slot: Result(each.entries, each.winner) for slot, each in series.items()}
    return Bracket(resolve(slots, seeded, results), series)


def best_of(slot: Slot, options: Options) -> int:
    return (slot.named == FINAL and options.final_best_of) or options.best_of


def as_played(game: Game) -> Played:
    """Without its entries."""
    sides = tuple(Side((), points, side in game.absent) for side, points in enumerate(game.scores, 1))
    return Played(sides, game.winner)


def _on_the_card(
    match: Match, sides: tuple[int, ...], games: list[Game], winners: list[int | None], terms: Terms
) -> tuple[int | None, int]:
    """As `series_winner`, for a match whose games are all played. One more settles it if it is level."""
    if None in winners[: match.length]:
        return None, match.length
    played = [as_played(game) for game in games[: match.length]]
    halves = halves_for(match.score or terms.score(played), stayed_away(played))
    if halves != [1, 1]:
        return sides[halves.index(2)] if any(halves) else NOBODY, len(played)
    return next(iter(winners[match.length :]), None), match.length + 1
