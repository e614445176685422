"""An event's results, read once and turned into what the ranking takes."""

import copy
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet

from games.ranking import Played, Record, Side, Unplayed
from games.ranking.matches import BareScore
from games.ranking.records import add_card
from games.rules import Rules
from games.rules.leftovers import counted
from league.models import Adjustment, Award, Event, Game, Match, Place, Role, ScoreCard, Seat, Stage
from league.names import alphabetical

SeatRow = tuple[int, int, int | None]
"""A seat's number, entry and player."""


@dataclass(frozen=True)
class Finished:
    id: int
    round: int
    played: Played
    known_calls: int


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
        self.bare_scores = self._bare_scores()
        self.adjustments = list(Adjustment.objects.filter(entry__event=event, set_aside=False))

    def _bare_scores(self) -> list[tuple[int, BareScore]]:
        """Each with its round."""
        if not any(stage.format.is_dated for stage in self.stages):
            return []
        sides = defaultdict(list)
        for _number, entry, match, _award in self.places:
            sides[match].append(entry)
        matches = Match.objects.filter(
            round__stage__in=self.stages, round__set_aside=False, set_aside=False, score__isnull=False
        )
        return [
            (number, BareScore(tuple(sides[pk]), tuple(score or ()), is_points))
            for pk, number, score, is_points in matches.values_list(
                "pk", "round__number", "score", "score_is_points"
            )
        ]

    @property
    def rounds(self) -> set[int]:
        """Those with a result."""
        return {game.round for game in self.games} | {number for number, _score in self.bare_scores}

    def with_games_read_again(self, event: Event, ids: Collection[int]) -> "EventResults":
        """For when nothing but those games' results has changed."""
        event_results = copy.copy(self)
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
                "match__length",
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
                self._played(dict(game), seats[game["id"]]),
                game["known_calls"],
            )
            for game in games
        ]

    def _played(self, game: dict[str, Any], seats: list[SeatRow]) -> Played:
        """A partnership adds up its loners and shares its euchres.

        A substitute for a player keeps their own.
        """
        own = Rules.from_json(game["own_rules"]) if game["own_rules"] and not game["absent"] else self.rules
        count, sides = len(game["scores"]), []
        for side, points in enumerate(game["scores"]):
            absent = side + 1 in game["absent"]
            entries = dict.fromkeys(entry for number, entry, _ in seats if (number - 1) % count == side)
            sides.append(
                Side(
                    () if absent and game["withdrawn"] else tuple(entries),
                    counted(points, own, self.rules),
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
            if entry and given:
                by_seat[entry, number] += given
                euchres[entry] = max(euchres[entry], by_seat[entry, number])
        return Played(
            tuple(sides),
            game["winner"],
            loners,
            euchres,
            game["match_id"],
            game["match__length"],
            own.lone_bonus,
        )

    def add_cards(self, records: dict[int, Record], stages: Collection[Stage]) -> set[int]:
        """Gives the entries whose loners the cards tell. With seating, that is all that they add."""
        by_id, with_loners = {stage.pk: stage for stage in stages}, set()
        for row in self.cards:
            if (stage := by_id.get(row.stage_id)) and (record := records.get(row.entry_id)):
                if self.is_on_cards:
                    add_card(record, row.card, stage.length)
                if row.loners is not None:
                    record.loners = max(record.loners, row.loners)
                    with_loners.add(row.entry_id)
        return with_loners

    def stage_of(self, number: int) -> Stage:
        return [stage for stage in self.stages if stage.rounds_before < number][-1]

    def unplayed(self, stage: Stage, rounds: set[int], field: set[int]) -> Iterator[Unplayed]:
        """Sit-outs and missed rounds, in those `rounds` of the stage."""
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


def _award(kind: str, points: int) -> int | None:
    return {Award.AVERAGE: None, Award.FIXED: points, Award.NOTHING: 0}[Award(kind)]
