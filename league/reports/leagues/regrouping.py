"""What becomes of moved dates, times and venues when a league's groups are drawn again."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.pairing.home_and_away import Pair
from games.rules.wording import listed
from league.models import Fixture, Stage
from league.reports.leagues.fixture_lists import listed_matches, usual_bookings
from league.reports.play.rounds import entry_names


class Regrouping:
    """Each new group takes over the booking of the old one that it is most like.

    `groups` are the new ones by the index of their round, from `first` on.
    """

    def __init__(self, stage: Stage, groups: Mapping[int, Sequence[Pair]], first: int) -> None:
        self.stage, self.matches, self.usual = stage, listed_matches(stage), usual_bookings(stage)
        self.heirs, self.lost = dict[tuple[int, Pair], Fixture](), list[Fixture]()
        weeks = defaultdict[int, list[Fixture]](list)
        for fixture in Fixture.in_stage(stage).filter(match__round__number__gt=stage.rounds_before + first):
            weeks[fixture.match.round.number - stage.rounds_before - 1].append(fixture)
        for index, old in weeks.items():
            if any(map(self._moves, old)):
                self._hand_on(index, old, groups.get(index, ()))

    def _moves(self, fixture: Fixture) -> dict[str, Any]:
        """Its fields that differ from the schedule."""
        usual = self.usual[fixture.match_id]._asdict() | {"moved_from": None}
        return {name: own for name, value in usual.items() if (own := getattr(fixture, name)) != value}

    def _hand_on(self, index: int, old: list[Fixture], groups: Sequence[Pair]) -> None:
        """A week that was moved as a whole stays so, however many groups it has now."""
        if groups and all(self._moves(each) == self._moves(old[0]) for each in old):
            self.heirs |= {(index, group): old[0] for group in groups}
            return
        left = set(old)
        ways = [(each, group) for each in old for group in groups]
        ways.sort(key=lambda way: (not self._moves(way[0]), -len({*self._group(way[0])} & {*way[1]})))
        for fixture, group in ways:
            if fixture in left and (index, group) not in self.heirs:
                self.heirs[index, group] = fixture
                left.remove(fixture)
        self.lost += [each for each in old if each in left and self._moves(each)]

    def _group(self, fixture: Fixture) -> Pair:
        return self.matches[fixture.match_id].pair

    def moves_of(self, index: int, group: Pair) -> dict[str, Any]:
        """The fields that a new group's fixture takes over."""
        return self._moves(old) if (old := self.heirs.get((index, group))) else {}

    def lines(self) -> Iterator[str]:
        names = entry_names(self.stage.event)
        kept = _("Round {number}: {names} take over the moved match: {booking}.")
        lost = _("Round {number} has no group left for the moved match of {names}: {booking}.")
        for words, fixture, group in (
            *((kept, each, group) for (_index, group), each in self.heirs.items() if self._moves(each)),
            *((lost, each, self._group(each)) for each in self.lost),
        ):
            when = [date_format(fixture.date), fixture.time] if fixture.date else [_("no date yet")]
            yield words.format(
                number=fixture.match.round.number,
                names=listed([names[entry] for entry in group]),
                booking=", ".join(filter(None, [*when, fixture.venue])),
            )
