"""How each mode turns an event's results into the records by which one stage is ranked."""

import sys
from functools import cached_property

from games.pairing.brackets import Reach, reaches
from games.ranking import Record, Unplayed, keep_records
from games.ranking.matches import add_league_points, count_matches
from league.models import Adjustment, Stage
from league.reports.standings.brackets import bracket
from league.reports.standings.event_results import EventResults


class Scorer:
    """Scores a stage on its own games, now or as they stood `after` a round."""

    def __init__(self, results: EventResults, stage: Stage, after: int | None) -> None:
        self.results, self.stage, self.after = results, stage, after
        self.entries = {entry.pk: entry for entry in stage.field(results.entries)}
        self.rounds = range(self._first_round(), (after or sys.maxsize - 1) + 1)
        self.begun = {game.round for game in results.games if game.round in self.rounds}
        self.games = [game for game in results.counted.games if game.round in self.rounds]
        self.matches = [match for number, match in results.counted.matches if number in self.rounds]
        self.adjustments = [each for each in results.adjustments if self._counts(each)]
        self.handed_in = set[int]()
        """The entries whose result is a card."""

    @property
    def has_results(self) -> bool:
        return bool(self.games or self.matches or self.handed_in)

    @property
    def has_sit_outs(self) -> bool:
        places = self.results.places
        return any(match is None and number in self.begun for number, _entry, match, _award in places)

    def records(self) -> dict[int, Record]:
        # A sit-out counts from its round's first result, so that nobody leads before a card is played.
        unplayed = [
            *self.results.unplayed(self.stage, self.begun, set(self.entries)),
            *(Unplayed(each.entry_id, each.points) for each in self.adjustments if not each.in_league_points),
        ]
        played = [game.played for game in self.games]
        records = keep_records({entry.pk: entry.lot for entry in self.results.entries}, played, unplayed)
        if self.matches or self.stage.format.has_match_scores:
            count_matches(records, self.matches)
        self.results.add_cards(records, [self.stage] if self.after is None else [])
        self._add_own(records)
        return records

    def listed(self) -> set[int]:
        """The entries that get a row. A look back leaves out those who came later."""
        if not self.after:
            return set(self.entries)
        return {entry for number, entry, _match, _award in self.results.places if number in self.rounds}

    @cached_property
    def reached(self) -> dict[int, Reach]:
        """How far each entry has got in a bracket."""
        return {}

    def _first_round(self) -> int:
        return self.stage.rounds_before + 1

    def _counts(self, adjustment: Adjustment) -> bool:
        return adjustment.round in self.rounds and adjustment.entry_id in self.entries

    def _add_own(self, records: dict[int, Record]) -> None:
        """Add what only this mode ranks by."""


class BracketScorer(Scorer):
    """It ranks by how far each got, so its figures are the whole event's."""

    def listed(self) -> set[int]:
        return set(self.entries)

    @cached_property
    def reached(self) -> dict[int, Reach]:
        return (
            reaches(bracket(self.stage, list(self.entries), self.after).ties) if len(self.entries) > 1 else {}
        )

    def _first_round(self) -> int:
        return 1

    def _counts(self, adjustment: Adjustment) -> bool:
        return super()._counts(adjustment) and not adjustment.in_league_points

    def _add_own(self, records: dict[int, Record]) -> None:
        for entry, reach in self.reached.items():
            records[entry].reached = reach.distance


class LeagueScorer(Scorer):
    def _add_own(self, records: dict[int, Record]) -> None:
        given = [(each.entry_id, each.points) for each in self.adjustments if each.in_league_points]
        add_league_points(records, self.stage.terms, self.matches, given)


class CardsScorer(Scorer):
    """Cards have no rounds to look back to."""

    def __init__(self, results: EventResults, stage: Stage, after: int | None) -> None:
        super().__init__(results, stage, None)
        self.handed_in = {row.entry_id for row in results.result_cards}

    def listed(self) -> set[int]:
        return self.handed_in or set(self.entries)


SCORERS: dict[str, type[Scorer]] = {
    "rounds": Scorer,
    "bracket": BracketScorer,
    "league": LeagueScorer,
    "groups": Scorer,
    "cup": BracketScorer,
    "cards": CardsScorer,
}


def scorer_class(stage: Stage) -> type[Scorer]:
    return SCORERS[stage.format.mode]
