"""How a league's players and pairs do, whichever team they play for."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.ranking import MEASURES
from games.rules.wording import listed
from league.models import Event, Game, Player, Seat, Stage
from league.names import alphabetical
from league.reports.play.rounds import entry_names
from league.reports.standings.line_ups import Sitting, line_up
from league.reports.standings.match_results import as_played


@dataclass
class Average:
    name: str
    teams: dict[int, str] = field(default_factory=dict)
    games: int = 0
    halves: int = 0
    points: int = 0

    @property
    def played_for(self) -> str:
        return ", ".join(team for team in self.teams.values() if team != self.name)

    @property
    def won(self) -> str:
        return MEASURES["wins"].shown(Fraction(self.halves, 2))

    @property
    def win_rate(self) -> str:
        return MEASURES["win-rate"].shown(Fraction(self.halves, 2 * self.games))

    @property
    def per_game(self) -> str:
        return MEASURES["points-per-game"].shown(Fraction(self.points, self.games), 1)


class Week(NamedTuple):
    """The most and the fewest points that a pair scored in its match, each with whose they are."""

    round: int
    high: tuple[int, str]
    low: tuple[int, str]


@dataclass(frozen=True)
class Averages:
    players: list[Average]
    pairs: list[Average]
    weeks: list[Week]


class _Turn(NamedTuple):
    """One side's game. A player who wasn't named is None."""

    game: Game
    side: int
    entry: int
    players: tuple[int | None, ...]


def _turns(event: Event, stages: dict[int, Stage]) -> Iterator[_Turn]:
    seated, entries = defaultdict(list), dict[tuple[int, int], int]()
    seats = Seat.objects.filter(game__match__round__stage__in=stages, game__finished=True, set_aside=False)
    for game_id, number, from_hand, player, entry in seats.values_list(
        "game", "number", "from_hand", "player", "entry"
    ):
        seated[game_id].append(Sitting(number, from_hand, player))
        entries[game_id, number] = entry
    games = (
        Game.of(event).filter(match__round__stage__in=stages, finished=True, absent=[]).select_related(None)
    )
    for game in games.defer(None).select_related("match__round"):
        if game.pk in seated:
            players = line_up(seated[game.pk], game.hand_count)
            yield from (
                _Turn(game, side, entries[game.pk, side + 1], tuple(players[side::2])) for side in (0, 1)
            )


def averages(event: Event, team: int | None = None) -> Averages:
    """Of the games played whose players were named. With `team`, only of those played for that entry."""
    stages = {each.pk: each for each in event.stages.live() if each.format.is_dated}
    rules, orders = (
        event.rules,
        {pk: each.terms.order_of_play(each.schedule.games) for pk, each in stages.items()},
    )
    teams, turns = entry_names(event), [each for each in _turns(event, stages) if team in (None, each.entry)]
    names = {each.pk: each.shown_name for each in Player.objects.filter(club=event.club)}
    found = dict[frozenset[int], Average]()
    totals = defaultdict[int, dict[object, Average]](dict)
    for game, side, entry, players in turns:
        played, stage = as_played(game, rules), stages[game.match.round.stage_id]
        points = played.sides[side].points
        known = sorted(filter(None, players), key=lambda pk: alphabetical(names[pk]))
        units = [[pk] for pk in known] + [known] * (len(known) == len(players) > 1)
        for unit in units:
            own = found.setdefault(frozenset(unit), Average(" & ".join(names[pk] for pk in unit)))
            own.teams |= {} if stage.format.partners_change else {entry: teams[entry]}
            own.games, own.points = own.games + 1, own.points + points
            own.halves += played.halves(played.sides[side])
        if stage.format.eliminates:
            continue
        pair = orders[stage.pk][game.number - 1][side]
        name = (
            " & ".join(names[pk] for pk in known)
            if len(known) == len(players)
            else _unnamed(teams[entry], pair, stage)
        )
        scorers: dict[object, str] = (
            {pk: names[pk] for pk in known} if stage.format.partners_change else {(entry, pair): name}
        )
        for key, whose in scorers.items():
            own = totals[game.match.round.number].setdefault(key, Average(whose))
            own.name, own.games, own.points = whose, own.games + 1, own.points + points
    best = sorted(
        found.items(),
        key=lambda each: (-each[1].halves, -each[1].points / each[1].games, alphabetical(each[1].name)),
    )
    return Averages(
        [each for unit, each in best if len(unit) == 1],
        [each for unit, each in best if len(unit) > 1],
        [
            _week(number, list(totals[number].values()))
            for number in sorted(totals, reverse=True)
            if totals[number]
        ],
    )


def _unnamed(team: str, pair: int, stage: Stage) -> str:
    return (
        _("{name}, pair {number}").format(name=team, number=pair + 1) if stage.format.takes_squads else team
    )


def _week(number: int, totals: list[Average]) -> Week:
    """Whoever played fewer games than the others, as after a forfeit, can't have the low."""

    def who_scored(points: int, among: list[Average]) -> tuple[int, str]:
        names = (each.name for each in among if each.points == points)
        return points, listed(sorted(names, key=alphabetical))

    most = max(each.games for each in totals)
    whole = [each for each in totals if each.games == most]
    high, low = max(each.points for each in totals), min(each.points for each in whole)
    return Week(number, who_scored(high, totals), who_scored(low, whole))
