"""A bracket, laid out in sections and columns to be drawn."""

from dataclasses import dataclass
from itertools import groupby

from django.utils.translation import gettext as _

from games.pairing.brackets import NOBODY, Tie
from league.models import Game, Stage
from league.reports.standings.brackets import Bracket, Series, best_of, bracket
from league.reports.standings.match_results import result_of


@dataclass(frozen=True)
class BoxSide:
    """One side in a box. Without a `seed`, `name` says where the side will come from."""

    name: str
    seed: int | None = None
    score: int | None = None
    won: bool = False


@dataclass(frozen=True)
class Box:
    """`number` is None where a bye means that no match is played."""

    number: int | None
    lines: list[BoxSide]
    games: list[Game]

    @property
    def table(self) -> int | None:
        return next((game.match.table for game in self.games if not game.finished), None)


@dataclass(frozen=True)
class Column:
    """It `joins` the column before if each of its boxes is fed by two there."""

    title: str
    boxes: list[Box]
    joins: bool


@dataclass(frozen=True)
class Section:
    name: str
    columns: list[Column]


def drawing(stage: Stage) -> list[Section]:
    seeded = stage.field()
    if len(seeded) < 2 or not stage.format.slots(len(seeded), stage.options):
        return []
    now = bracket(stage, [entry.pk for entry in seeded])
    seeds = {entry.pk: (seed, entry.name) for seed, entry in enumerate(seeded, 1)}
    numbers = match_numbers(now.ties)
    sections: dict[str, list[Column]] = {}
    for (section, _named), grouped in groupby(now.ties, key=lambda tie: (tie.slot.section, tie.slot.named)):
        ties = list(grouped)
        title, boxes = (ties[0].slot.title, [_box(tie, now, seeds, numbers, stage) for tie in ties])
        columns = sections.setdefault(section, [])
        if any(box.number for box in boxes) or (columns and section != "final"):
            if ties[0].slot.decider and not boxes[0].games:
                title = _("{round}, if needed").format(round=title)
            columns.append(Column(title, boxes, bool(columns) and len(columns[-1].boxes) > len(boxes)))
    order = ("winners", "losers", "final", "third", "consolation")
    return [Section(name, sections[name]) for name in order if sections.get(name)]


def match_numbers(ties: list[Tie]) -> dict[str, int]:
    """By slot, for those in which a match is played."""
    played = sorted((tie for tie in ties if NOBODY not in tie.entries), key=lambda tie: tie.slot.round)
    return {tie.slot.key: number for number, tie in enumerate(played, 1)}


def _box(
    tie: Tie, now: Bracket, seeds: dict[int, tuple[int, str]], numbers: dict[str, int], stage: Stage
) -> Box:
    series, lines = now.series.get(tie.slot.key), []
    games = series.games if series else []
    scores = _scores(series, tie, stage) if series else []
    for side, entry in enumerate(tie.entries):
        if not entry:
            lines.append(BoxSide(_("Bye") if entry == NOBODY else _origin(tie, side, now, numbers)))
            continue
        score = scores[side] if scores else None
        lines.append(BoxSide(seeds[entry][1], seeds[entry][0], score, tie.is_match and tie.winner == entry))
    return Box(numbers.get(tie.slot.key), lines, [] if stage.format.takes_squads else games)


def _scores(series: Series, tie: Tie, stage: Stage) -> list[int]:
    games = series.games
    if not (series.match.score or any(game.begun for game in games)):
        return []
    if stage.format.takes_squads or best_of(tie.slot, stage.options) > 1:
        return [int(each) for each in result_of(series.match, games, stage).score]
    return list(games[0].scores)


def _origin(tie: Tie, side: int, now: Bracket, numbers: dict[str, int]) -> str:
    """“Winner of match 3”, traced back through byes."""
    kind, source = tie.slot.feeds[side]
    if source in numbers:
        words = _("Winner of match {number}") if kind == "winner" else _("Loser of match {number}")
        return words.format(number=numbers[str(source)])
    before = next(each for each in now.ties if each.slot.key == source)
    return _origin(before, before.entries.index(None), now, numbers)
