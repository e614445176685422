"""The prizes and fines that formats 1 and 2 announced for a finished event, and never stored.

They are worked out once, when such an event is first opened. Nothing else counts in this way.
"""

import copy
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from fractions import Fraction

from games.ranking import Measure, Record, Unplayed
from games.ranking.awards import CLAIMS, Award, Contender
from games.ranking.feats import fined_seats
from games.ranking.prizes import BY_LOT, BY_SCORE, KINDS, PLACE, Prize, Prizes
from league.models import Event, Game, Match, Stage
from league.models.events import Fined
from league.models.shapes import StoredAward, StoredFines
from league.reports.events.fines import as_stored
from league.reports.play.games import sheets
from league.reports.standings.awards import contenders, with_figures
from league.reports.standings.entry_totals import EventTotals
from league.reports.standings.event_results import EventResults, Finished
from league.reports.standings.honours import prize_takers


class _OlderResults(EventResults):
    """A forfeit counted as any game, a struck game as none, and a knockout match with all its points."""

    def __init__(self, event: Event) -> None:
        super().__init__(event)
        self.games = [
            replace(
                game,
                entries=tuple(entry for side in game.played.sides for entry in side.entries),
                played=replace(game.played, is_given=False),
            )
            for game in self.games
        ]
        uncapped = copy.copy(event)
        uncapped.stored_rules = replace(event.rules, cap_at_target=False).to_json()
        for stage in self.stages:
            stage.event = uncapped

    def is_match_struck(self, match: Match, entries: Collection[int]) -> bool:
        return False

    def in_place_of(self, struck: Finished) -> list[Unplayed]:
        return []

    def measures(self, stage: Stage, records: Collection[Record]) -> list[Measure]:
        return stage.measures


def announced_awards(today: EventTotals, awards: list[StoredAward]) -> list[StoredAward]:
    """`awards` are today's, which serve wherever the same people take the same prizes."""
    event = today.event
    if not event.prizes:
        return awards
    prizes, totals = Prizes.from_json(event.prizes), EventTotals(_OlderResults(event))
    high_games = {each.entry: each.high_game for each in contenders(today, prizes)}
    field = [replace(each, high_game=high_games.get(each.entry)) for each in contenders(totals, prizes)]
    pot = max(0, prizes.pot(event.paid_entries().count()) - sum(each.cents for each in prizes.offered))
    won = sorted(
        _awards(prizes, pot, field),
        key=lambda each: prizes.position(each.kind, each.prizes[0], each.category),
    )
    old = [each for each in with_figures(won, field, totals.table) if each["prizes"]]
    if prize_takers(old) == prize_takers(awards):
        return awards
    replaced = KINDS if any(each["kind"] == PLACE for each in old) else KINDS[1:]
    return [*old, *(each for each in awards if each["kind"] not in replaced)]


def _awards(prizes: Prizes, pot: int, contenders: list[Contender]) -> Iterator[Award]:
    """What paid most went first, goods were worth nothing, and those who were left moved up the places."""
    field = [each for each in contenders if each.games >= max(1, prizes.least_games)]
    if prizes.ties == BY_SCORE:
        field = [replace(each, place=each.place_on_score or each.place) for each in field]
    waiting: dict[tuple[str, str], list[Prize]] = {}
    for prize in prizes.offered:
        waiting.setdefault((prize.kind, prize.category), []).append(prize)
    placed: dict[str, set[int]] = {category: set() for _kind, category in waiting}

    def worth(due: tuple[int, list[Contender], list[Prize]]) -> tuple[Fraction, Fraction]:
        percent = Fraction(sum(each.percent for each in due[2]), len(due[1]))
        return Fraction(sum(each.cents for each in due[2]), len(due[1])) + pot * percent / 100, percent

    while due := [
        each for key, left in waiting.items() if (each := _next(left, field, placed[key[1]], prizes.ties))
    ]:
        place, winners, filled = max(due, key=worth)
        key = kind, category = filled[0].kind, filled[0].category
        yield Award(
            kind, place, category, tuple(each.entry for each in winners), tuple(each.place for each in filled)
        )
        waiting[key] = [each for each in waiting[key] if each not in filled]
        placed[category].update(each.entry for each in winners if kind == PLACE)
        if prizes.one_each:
            people = {person for each in winners for person in each.people}
            field = [each for each in field if people.isdisjoint(each.people)]


def _next(
    left: list[Prize], field: list[Contender], placed: set[int], ties: str
) -> tuple[int, list[Contender], list[Prize]] | None:
    if not left:
        return None
    kind, field = left[0].kind, [each for each in field if left[0].category in ("", each.category)]
    ahead = set(placed) if kind == PLACE else set()
    while level := _best([each for each in field if each.entry not in ahead], kind, ties):
        if filled := [each for each in left if each.place <= len(ahead) + len(level)]:
            return min(len(ahead) + 1, filled[0].place), level, filled
        ahead.update(each.entry for each in level)
    return None


def _best(field: list[Contender], kind: str, ties: str) -> list[Contender]:
    claims = [made for made in map(CLAIMS[kind], field) if made is not None]
    best = max(claims) if any(claims) else None
    level = [each for each in field if best is not None and CLAIMS[kind](each) == best]
    by_lot = sorted(level, key=lambda each: (each.place is None, each.place, each.lot))
    return by_lot[:1] if ties == BY_LOT else level


def announced_fines(event: Event, today: StoredFines) -> StoredFines:
    """Only the euchres among recorded hands were fined."""
    counts, uncounted = Counter[tuple[int, ...]](), 0
    for sheet in sheets(Game.of(event)) if event.fine else ():
        game = sheet.game
        uncounted += game.finished and not game.absent and not game.known_calls
        for row in (row for row in sheet.rows if not row.hand.renege):
            seats = fined_seats(row.hand, sheet.rules.variant, partners_too=event.fined == Fined.SIDE)
            counts.update((seat.entry_id,) for seat in game.seats_at(row.number) if seat.number in seats)
    old = as_stored(counts, uncounted)
    return today if old["owed"] == today["owed"] else old
