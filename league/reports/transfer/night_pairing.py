"""Decide which of the club's nights each night in a file is. Its name alone never decides."""

import datetime
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from league.files.problems import Ambiguous
from league.files.readings import Reading
from league.names import name_key
from league.reports.transfer.import_preview import FileNight
from league.reports.transfer.stored_nights import StoredNight, read_results

# So many different totals are not the same by chance.
TELLING_TOTALS = 4
DAYS_OF_A_SLIP = 6


@dataclass
class Likeness:
    """`strangers` are the file's people who match nobody, each with those whom the resolver offers."""

    night: FileNight
    stored: StoredNight
    strangers: Mapping[str, Sequence[str]]

    @cached_property
    def shared(self) -> dict[str, str]:
        """The file's people who are in the stored night, with who they are there."""
        new, old = self.night.results.totals, self.stored.results.totals
        offered = {
            person: other
            for person in new.keys() & self.strangers.keys()
            for other in self.strangers[person]
            if other in old and other not in new
        }
        return offered | {person: person for person in new.keys() & old.keys()}

    @cached_property
    def agreed(self) -> list[str]:
        new, old = self.night.results, self.stored.results
        return [person for person, theirs in self.shared.items() if new.agrees_on(person, old, theirs)]

    @property
    def has_its_name(self) -> bool:
        return name_key(self.night.name) == name_key(self.stored.event.name)

    @property
    def is_on_its_date(self) -> bool:
        return self.night.date in self.stored.dates

    @property
    def is_its_week(self) -> bool:
        return self.night.night.week is not None and self.night.night.week == self.stored.week

    @property
    def is_in_its_place(self) -> bool:
        if self.night.night.is_dated_by_week and self.stored.week is not None:
            return self.is_its_week
        return self.is_on_its_date

    @property
    def _sizes(self) -> list[int]:
        return sorted(len(each.totals) for each in (self.night.results, self.stored.results))

    @property
    def has_its_players(self) -> bool:
        """Half of them. Beside some that are known, a stranger counts who has a missing player's total."""
        new, old = self.night.results.totals, self.stored.results.totals
        unknown = Counter(new[each][0] for each in new.keys() & self.strangers.keys() - self.shared.keys())
        missing = Counter(old[each][0] for each in old.keys() - self.shared.values())
        return bool(self.shared) and 2 * (len(self.shared) + (unknown & missing).total()) >= self._sizes[0]

    @property
    def has_its_scores(self) -> bool:
        """Most of its totals, or of its games. On its own date, one of the two may have only a part."""
        size = self._sizes[0 if self.is_on_its_date else 1]
        if 2 * len(self.agreed) + (self.has_its_name and self.night.night.is_dated_by_week) > size:
            return True
        new, old = (Counter(t.outcome for t in each.results.tables) for each in (self.night, self.stored))
        return 2 * (new & old).total() > min(new.total(), old.total())

    @property
    def is_beyond_chance(self) -> bool:
        return len({self.night.results.totals[person] for person in self.agreed}) >= TELLING_TOTALS


class Pairing:
    """Sets each night's `stored`, the surest first. A `sheet` is a file that has a place for many nights."""

    def __init__(
        self,
        nights: Sequence[FileNight],
        stored: Sequence[StoredNight],
        reading: Reading,
        strangers: Mapping[str, Sequence[str]],
        *,
        is_a_sheet: bool,
    ) -> None:
        self._nights, self._reading, self._is_a_sheet = nights, reading, is_a_sheet
        self._dates, self._season = {each.date for each in nights}, name_key(reading.season)
        self._open = [Likeness(night, each, strangers) for night in nights for each in stored]
        self._with_hands = any(table.hands for each in nights for table in each.results.tables)
        self._names, self._seasons = set[str](), {self._season} - {""}

    def pair_up(self) -> None:
        near = (each.stored for each in self._open if each.is_on_its_date and each.shared)
        read_results(near, with_hands=self._with_hands)
        self._take(lambda each: each.is_in_its_place and self._may_move(each) and each.has_its_scores)
        self._take(lambda each: self._may_be_elsewhere(each) and self._may_move(each) and each.has_its_scores)
        self._take(lambda each: self._may_be_redated(each) and each.has_its_scores)
        self._take(
            lambda each: each.is_in_its_place and self._belongs(each) and each.has_its_players, asks=True
        )
        read_results(filter(None, (each.stored for each in self._nights)), with_hands=self._with_hands)

    def _take(self, fits: Callable[[Likeness], bool], *, asks: bool = False) -> None:
        taken = set[StoredNight]()
        fitting = sorted(
            filter(fits, self._open), key=lambda each: (-len(each.agreed), not each.has_its_name)
        )
        for each in fitting:
            if each.night.stored or each.stored in taken or (asks and self._is_said_to_be_another(each)):
                continue
            each.night.stored = each.stored
            taken.add(each.stored)
            self._names.add(name_key(each.stored.event.name))
            self._seasons |= {season.key} if (season := each.stored.event.season) else set()
        self._open = [each for each in self._open if not (each.night.stored or each.stored in taken)]

    def _is_in_another_season(self, each: Likeness) -> bool:
        season = each.stored.event.season
        return bool(season and self._season and season.key not in self._seasons)

    def _may_move(self, each: Likeness) -> bool:
        """With a date and a season of its own, it is another night."""
        return each.is_on_its_date or not (self._reading.date and self._is_in_another_season(each))

    def _is_of_this_sheet(self, stored: StoredNight) -> bool:
        season = stored.event.season
        return name_key(stored.event.name) in self._names or bool(season and season.key in self._seasons)

    def _may_be_elsewhere(self, each: Likeness) -> bool:
        """For a night whose date the file doesn't tell, or tells without a year."""
        night, stored = each.night, each.stored
        if night.night.is_dated_by_week:
            return stored.week is None and (stored.is_imported or self._is_of_this_sheet(stored))
        if night.told_date is None:
            return bool(stored.note and stored.note.date is None)
        is_its_day = (night.date.month, night.date.day) == (stored.first_date.month, stored.first_date.day)
        return self._is_a_sheet and (each.is_its_week or (is_its_day and each.is_beyond_chance))

    def _may_be_redated(self, each: Likeness) -> bool:
        """The sheet has others of these nights, and no longer this one's date or week."""
        if not (self._names and self._is_of_this_sheet(each.stored)):
            return False
        is_near = abs(each.night.date - each.stored.first_date) <= datetime.timedelta(DAYS_OF_A_SLIP)
        return (is_near and self._dates.isdisjoint(each.stored.dates)) or each.is_beyond_chance

    def _belongs(self, each: Likeness) -> bool:
        """Whether it is that night even with other scores."""
        if self._is_in_another_season(each):
            return False
        is_named = each.has_its_name and each.is_on_its_date
        return is_named or (
            self._is_a_sheet
            and (each.has_its_name or not each.night.night.title)
            and self._is_of_this_sheet(each.stored)
        )

    def _is_said_to_be_another(self, each: Likeness) -> bool:
        """A club may play twice in a day."""
        event = each.stored.event
        if each.agreed or each.has_its_name or each.is_its_week or name_key(event.name) in self._names:
            return False
        words = _("The club has “{name}” of {date} with these players, but other scores. Is it this night?")
        ways = {"same": _("It is the same night"), "another": _("It is another event on that day")}
        question = Ambiguous(words.format(name=event.name, date=event.date), f"night-{event.pk}", ways)
        return self._reading.answer_to(question) == "another"
