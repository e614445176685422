"""An event's results, read once and turned into what the ranking takes."""

import copy
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Q, QuerySet

from games.ranking import Measure, Played, Record, Side, Unplayed
from games.ranking.matches import Decided, match_result
from games.ranking.measures import measures_named, supported
from games.ranking.records import add_card
from games.rules import Rules
from league.models import Adjustment, Award, Event, Game, Match, Place, Role, ScoreCard, Seat, Stage
from league.names import alphabetical
from league.reports.standings.match_results import bare_score, counted_scores

SeatRow = tuple[int, int, int | None]
"""A seat's number, entry and player."""


@dataclass(frozen=True)
class Finished:
    """`entries` are all who were seated, any that had left among them."""

    id: int
    round: int
    match: int
    entries: tuple[int, ...]
    played: Played
    known_calls: int


@dataclass(frozen=True)
class Counted:
    """The results that count. Each of the `matches` that are over, and of the `struck`, comes with its round.

    The `games` are without a defaulter's, and without those for which a match's bare score stands in.
    `struck` is what a defaulter's opponents get instead.
    """

    games: list[Finished]
    matches: list[tuple[int, Decided]]
    struck: list[tuple[int, Unplayed]]


class EventResults:
    def __init__(self, event: Event) -> None:
        self.event, self.rules = event, event.rules
        self.stages = list(event.stages.live())
        self.entries = list(event.live_entries())
        self.names = dict(
            sorted(((entry.pk, entry.name) for entry in self.entries), key=lambda each: alphabetical(each[1]))
        )
        self._entry_of = {entry.player_id: entry.pk for entry in self.entries if entry.player_id}
        self._singles = set(self._entry_of.values())
        self.games = self._finished(Game.of(event), Q(game__match__round__stage__event=event))
        places = Place.objects.filter(round__stage__event=event, round__set_aside=False, set_aside=False)
        self.places = list(places.values_list("round__number", "entry_id", "match_id", "award"))
        self.cards = list(ScoreCard.objects.filter(stage__in=self.stages, set_aside=False))
        self.is_on_cards = not self.stages[0].format.seats_people
        self.result_cards = [row for row in self.cards if self.is_on_cards and not row.card.is_blank]
        self.unranked = {entry.pk for entry in self.entries if entry.role}
        self.struck = {entry.pk for entry in self.entries if entry.role == Role.STRUCK}
        self.matches = self._matches()
        self.adjustments = list(Adjustment.objects.filter(entry__event=event, set_aside=False))

    def _matches(self) -> list[Match]:
        """Those that are won on the sum of their games."""
        stages = [stage for stage in self.stages if stage.format.has_match_scores]
        live = Match.objects.filter(round__stage__in=stages, round__set_aside=False, set_aside=False)
        return list(live.select_related("round"))

    @property
    def rounds(self) -> set[int]:
        """Those with a result."""
        return {game.round for game in self.games} | {
            each.round.number for each in self.matches if each.score
        }

    @cached_property
    def counted(self) -> Counted:
        sides, by_match = defaultdict(list), defaultdict(list)
        for _number, entry, match, _award in self.places if self.matches else ():
            sides[match].append(entry)
        games, struck = [], []
        for game in self.games:
            if self.is_struck(game.round, game.entries):
                struck += [(game.round, each) for each in self.in_place_of(game)]
            else:
                games.append(game)
                by_match[game.match].append(game.played)
        terms, matches, stood_in_for = {stage.pk: stage.terms for stage in self.stages}, [], set()
        for row in (each for each in self.matches if not self.is_match_struck(each, sides[each.pk])):
            result = match_result(terms[row.round.stage_id], row.length, by_match[row.pk], bare_score(row))
            matches += [(row.round.number, Decided(sides[row.pk], result))] if result.halves else []
            stood_in_for |= {row.pk} if result.bare else set()
        return Counted([game for game in games if game.match not in stood_in_for], matches, struck)

    def is_match_struck(self, match: Match, entries: Collection[int]) -> bool:
        return self.is_struck(match.round.number, entries)

    def is_struck(self, number: int, entries: Collection[int]) -> bool:
        return not (self.struck.isdisjoint(entries) or self.stage_of(number).format.keeps_games_of_defaulters)

    def in_place_of(self, struck: Finished) -> list[Unplayed]:
        """Those who met a defaulter have sat out. In a league, where all meet them, it is a free week."""
        stage = self.stage_of(struck.round)
        points, wins = (
            _award(award_for_struck_games(stage), self.event.sit_out_points),
            stage.format.bye_is_a_win,
        )
        others = [entry for entry in struck.entries if entry not in self.struck and stage.format.in_step]
        return [Unplayed(entry, points, sat_out=True, wins=wins) for entry in others]

    def measures(self, stage: Stage, records: Collection[Record]) -> list[Measure]:
        """The stage's own, as far as its results tell them."""
        usual, field = stage.format.rank_by, {each.entry: each for each in records}
        first, *rest = found = supported(stage.measures, usual, records)
        # Where partners change, few meet everyone, so head-to-head may tell nobody apart.
        if (
            stage.format.partners_change
            and first.among_level
            and not any(first.compute(each, field) for each in records)
        ):
            return list(dict.fromkeys([*measures_named(usual[:1]), first, *rest]))
        return found

    def with_games_read_again(self, event: Event, ids: Collection[int]) -> "EventResults":
        """For when nothing but those games' results has changed."""
        event_results = copy.copy(self)
        vars(event_results).pop("counted", None)
        fresh = self._finished(Game.of(event).filter(pk__in=ids), Q(game__in=ids))
        event_results.games = sorted(
            [game for game in self.games if game.id not in ids] + fresh, key=lambda game: game.id
        )
        return event_results

    def _finished(self, wanted: QuerySet[Game], their_seats: Q) -> list[Finished]:
        games = list(
            wanted.filter(finished=True)
            .order_by("id")
            .values(
                "id",
                "match__round__number",
                "own_rules",
                "scores",
                "winner",
                "absent",
                "withdrawn",
                "loners",
                "euchres",
                "known_calls",
                "match_id",
            )
        )
        seats: dict[int, list[SeatRow]] = defaultdict(list)
        rows = Seat.objects.filter(their_seats, set_aside=False)
        for game_id, number, entry, player in rows.values_list("game_id", "number", "entry_id", "player_id"):
            seats[game_id].append((number, entry, player))
        return [
            Finished(
                game["id"],
                game["match__round__number"],
                game["match_id"],
                tuple(dict.fromkeys(entry for _number, entry, _player in seats[game["id"]])),
                self._played(dict(game), seats[game["id"]]),
                game["known_calls"],
            )
            for game in games
        ]

    def _played(self, game: dict[str, Any], seats: list[SeatRow]) -> Played:
        """A partnership adds up its loners and shares its euchres.

        A substitute for a player keeps their own.
        """
        own = Rules.from_json(game["own_rules"]) if game["own_rules"] else self.rules
        count, sides, is_forfeit = len(game["scores"]), [], bool(game["absent"])
        for side, points in enumerate(counted_scores(game["scores"], own, self.rules, is_forfeit=is_forfeit)):
            absent = side + 1 in game["absent"]
            entries = dict.fromkeys(entry for number, entry, _ in seats if (number - 1) % count == side)
            sides.append(
                Side(
                    () if absent and game["withdrawn"] else tuple(entries),
                    points,
                    absent,
                )
            )
        credited = [
            self._entry_of.get(player or 0) if entry in self._singles else entry for _, entry, player in seats
        ]
        loners, euchres, by_seat = (
            defaultdict[int, int](int),
            defaultdict[int, int](int),
            defaultdict[tuple[int, int], int](int),
        )
        for entry, made in zip(credited, game["loners"], strict=False):
            if entry and made is not None:
                loners[entry] += made
        for entry, (number, _, _), given in zip(credited, seats, game["euchres"], strict=False):
            if entry and given is not None:
                by_seat[entry, number] += given
                euchres[entry] = max(euchres[entry], by_seat[entry, number])
        return Played(
            tuple(sides),
            game["winner"],
            loners,
            euchres,
            own.lone_bonus,
            is_forfeit,
        )

    def add_cards(self, records: dict[int, Record], stages: Collection[Stage]) -> None:
        """With seating, they add only loners."""
        by_id = {stage.pk: stage for stage in stages}
        for row in self.cards:
            if (stage := by_id.get(row.stage_id)) and (record := records.get(row.entry_id)):
                if self.is_on_cards:
                    add_card(record, row.card, stage.length)
                if row.loners is not None:
                    record.loners, record.knows_loners = max(record.loners, row.loners), True

    def stage_of(self, number: int) -> Stage:
        return [stage for stage in self.stages if stage.rounds_before < number][-1]

    def unplayed(self, stage: Stage, rounds: set[int], field: set[int]) -> Iterator[Unplayed]:
        """Sit-outs, struck games and missed rounds, in those `rounds` of the stage."""
        yield from (each for number, each in self.counted.struck if number in rounds)
        event, present, last_seen = self.event, defaultdict(set), dict[int, int]()
        usual = _award(event.sit_out, event.sit_out_points)
        for number, entry, match, award in self.places:
            if match is None and number in rounds:
                yield Unplayed(
                    entry,
                    usual if award is None else award,
                    sat_out=True,
                    wins=self.stage_of(number).format.bye_is_a_win,
                )
        if event.missed == Award.NOTHING or not stage.format.partners_change:
            return
        for number, entry, _match, _points in self.places:
            present[number].add(entry)
            last_seen[entry] = max(number, last_seen.get(entry, 0))
        left = {entry.pk for entry in self.entries if entry.left}
        for number in rounds:
            for entry in field - present[number]:
                if entry not in left or number < last_seen.get(entry, 0):
                    yield Unplayed(entry, _award(event.missed, event.missed_points))


def award_for_struck_games(stage: Stage) -> str:
    """A sit-out's. Where total points rank, nothing would punish whoever met the defaulter."""
    sit_out = stage.event.sit_out
    return Award.AVERAGE if sit_out == Award.NOTHING and stage.rank_by[0] == "points" else sit_out


def _award(kind: str, points: int) -> int | None:
    return {Award.AVERAGE: None, Award.FIXED: points, Award.NOTHING: 0}[Award(kind)]
