"""What the manual says an event's results come to. It imports nothing of Upcard's."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from fractions import Fraction

TITLES = ["First place", "Second place", "Third place"]


@dataclass
class Game:
    """`sides` have names. `absent` sides, from 0, forfeit it, and `withdrawn` says that they had left."""

    sides: tuple
    round: int
    match: int = 0
    scores: tuple | None = None
    absent: tuple = ()
    withdrawn: bool = False
    euchres: tuple = ()


@dataclass
class Model:
    """`kind` is "mixer", "round-robin", "cards" or "team-league". Money is in cents."""

    kind: str
    names: list
    rank_by: tuple
    target: int = 10
    cap: bool = False
    on_points: bool = False
    game_points: int = 0
    forfeit_for: int | None = None
    amounts: tuple = ()
    loners_prize: int = 0
    one_each: bool = False
    categories: dict = field(default_factory=dict)
    price: int = 0
    fine: int = 0
    games: dict = field(default_factory=dict)
    bare: dict = field(default_factory=dict)
    sit_outs: list = field(default_factory=list)
    cards: dict = field(default_factory=dict)
    bonuses: Counter = field(default_factory=Counter)
    left: set = field(default_factory=set)
    struck: set = field(default_factory=set)
    paid: set = field(default_factory=set)
    finished: bool = False

    def counted(self, game):
        return [min(points, self.target) if self.cap else points for points in game.scores]

    def matches(self):
        found = defaultdict(list)
        for game in self.games.values():
            found[game.match].append(game)
        return found if self.kind == "team-league" else {}

    def match(self, pk):
        """Its score, games won, winners and absent sides, and whether its games count. None until over."""
        games = self.matches()[pk]
        if score := self.bare.get(pk):
            return score, (0, 0) if self.on_points else score, _ahead(score), (), False
        if not all(game.scores for game in games):
            return None
        if absent := tuple(side for side in (0, 1) if all(side in game.absent for game in games)):
            usual = 0 if self.on_points else len(games)
            given = usual if self.forfeit_for is None else self.forfeit_for
            score = tuple(0 if side in absent else given for side in (0, 1))
            came = tuple(side for side in (0, 1) if side not in absent)
            return score, (0, 0) if self.on_points else score, came, absent, False
        won = tuple(sum(_winner(game) == side for game in games) for side in (0, 1))
        points = tuple(sum(self.counted(game)[side] for game in games) for side in (0, 1))
        score = points if self.on_points else won
        return score, won, _ahead(score), (), True

    def figures(self):
        """By name: a Counter of all that the tables show."""
        rows, struck_games = {name: Counter() for name in self.names}, Counter()
        for game in (each for each in self.games.values() if each.scores):
            names = [name for side in game.sides for name in side]
            if self.struck.intersection(names):
                struck_games.update(names if self.kind == "round-robin" else ())
            elif self.kind != "team-league" or (self.match(game.match) or [True])[-1]:
                self._add_game(rows, game)
        for pk, games in self.matches().items():
            names = [side[0] for side in games[0].sides]
            if (result := self.match(pk)) and self.struck.isdisjoint(names):
                self._add_match(rows, names, *result)
        begun = {game.round for game in self.games.values() if game.scores}
        sat_out = Counter(name for number, name in self.sit_outs if number in begun)
        for name, row in rows.items():
            averages = (
                sat_out[name] if self.kind == "mixer" else struck_games[name] * (self.rank_by[0] == "points")
            )
            row["points"] += averages * Fraction(row["really scored"], row["really played"] or 1)
            row["match-points" if self.kind == "team-league" else "points"] += self.bonuses[name]
            row["came"] += sat_out[name] + struck_games[name]
            if name in self.cards:
                total, loners, _euchred = self.cards[name]
                row.update({"points": total, "loners": loners, "came": 1, "attended": 1})
        shown = self.cards or self.names
        return {name: rows[name] for name in self.names if name in shown and name not in self.struck}

    def _add_game(self, rows, game):
        scores = self.counted(game)
        for side, names in enumerate(game.sides):
            own, other = scores[side], scores[1 - side]
            for name in () if game.withdrawn and side in game.absent else names:
                row, came = rows[name], side not in game.absent
                row.update({"wins": _winner(game) == side, "points": own, "came": came, "attended": came})
                row["really played"] += not came
                if not game.absent:
                    row.update({"really scored": own, "really played": 1, "difference": own - other})
                    row["high-game"] = max(row["high-game"], own)

    def _add_match(self, rows, names, score, won, ahead, absent, games_count):
        for side, name in enumerate(names):
            worth = (2 if ahead == (side,) else 1 if side in ahead else 0) + self.game_points * won[side]
            rows[name].update({"match-points": -1 if side in absent else worth, "matches": 1})
            if not games_count:
                rows[name].update(
                    {"wins": won[side], "came": side not in absent, "attended": side not in absent}
                )
            if not games_count and self.on_points:
                rows[name].update(
                    {"points": score[side], "difference": 0 if absent else score[side] - score[1 - side]}
                )

    def places(self, names=None):
        rows = self.figures()
        merit = {
            name: [rows[name][key] for key in self.rank_by] for name in (rows if names is None else names)
        }
        return {name: 1 + sum(other > own for other in merit.values()) for name, own in merit.items()}

    def honours(self, with_the_podium=False):
        """By title and name: the cents won."""
        rows, found = self.figures(), {}
        came = [name for name, row in rows.items() if row["came"]]
        for category in sorted(set(self.categories.values())) or [""]:
            field_ = [name for name in came if self.categories.get(name, "") == category]
            places, left, suffix = (
                self.places(field_),
                list(enumerate(self.amounts, 1)),
                f" ({category})" * bool(category),
            )
            for place in sorted(set(places.values())):
                level = [name for name in field_ if places[name] == place]
                takers = [name for name in level if rows[name]["attended"]]
                taken = [each for each in left if each[0] < place + len(level)][: len(takers)]
                left = [each for each in left if each not in taken]
                title = (TITLES[place - 1] if place <= 3 else f"Place {place}") + suffix
                if place <= (3 if with_the_podium and not category else len(self.amounts) or 3):
                    found |= {(title, name): 0 for name in level}
                if taken:
                    found |= {
                        (title, name): Fraction(sum(dict(taken).values()), len(takers)) for name in takers
                    }
            if self.loners_prize:
                found |= self._loners(
                    rows, places, {name for (_, name), cents in found.items() if cents}, suffix
                )
        return found

    def _loners(self, rows, places, winners, suffix):
        most = max((rows[name]["loners"] for name in places), default=0)
        free = [name for name in places if not (self.one_each and name in winners)]
        best = max((rows[name]["loners"] for name in free), default=0)
        level = [name for name in free if rows[name]["loners"] == best]
        if not best:
            level = [name for name in free if places[name] == min(places[each] for each in free)]
        title = f"Most loners{suffix}" if best == most else f"The prize for most loners{suffix}, passed on"
        return {(title, name): Fraction(self.loners_prize, len(level)) for name in level if most}

    def fines(self):
        """Each of two partners pays."""
        in_games = sum(2 * sum(game.euchres) for game in self.games.values())
        return self.fine * (in_games + sum(euchred for _total, _loners, euchred in self.cards.values()))

    def balance(self):
        return self.price * len(self.paid) + self.fines() - sum(self.honours().values())


def _winner(game):
    if game.absent:
        return None if len(game.absent) == 2 else 1 - game.absent[0]
    return int(game.scores[1] > game.scores[0])


def _ahead(score):
    return tuple(side for side in (0, 1) if score[side] == max(score))
