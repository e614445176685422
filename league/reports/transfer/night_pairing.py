"""Decide which of the club's nights each night in a file is. Its name alone never decides."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from math import comb, exp, log

from django.utils.translation import gettext as _

from league.files.problems import Ambiguous
from league.files.readings import Reading
from league.names import name_key
from league.reports.transfer.import_preview import FileNight
from league.reports.transfer.stored_nights import StoredNight, read_results

# So many different totals are not the same by chance.
TELLING_TOTALS = 4
DAYS_OF_A_SLIP = 6
WEEK = datetime.timedelta(weeks=1)
# Chances that other nights would agree as well. Between the two, the organizer is asked.
SURE, DOUBTFUL = 0.01, 0.25
OTHER_NIGHTS = "other-nights"


@dataclass(eq=False)
class Likeness:
    """`strangers` are the file's people who match nobody, each with those whom the resolver offers."""

    night: FileNight
    stored: StoredNight
    strangers: Mapping[str, Sequence[str]]
    file: Sequence[FileNight] = ()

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
    def shift(self) -> datetime.timedelta:
        return self.stored.first_date - self.night.date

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

    @cached_property
    def has_its_scores(self) -> bool:
        """Most of its totals, or of its games. On its own date, one of the two may have only a part."""
        size = self._sizes[0 if self.is_on_its_date else 1]
        if 2 * len(self.agreed) + (self.has_its_name and self.night.night.is_dated_by_week) > size:
            return self.is_exact or not self._is_another_week_exact
        new, old = (Counter(t.outcome for t in each.results.tables) for each in (self.night, self.stored))
        return 2 * (new & old).total() > min(new.total(), old.total())

    @property
    def is_exact(self) -> bool:
        return len(self.agreed) == len(self.night.results.totals)

    @property
    def _is_another_week_exact(self) -> bool:
        weeks = (each for each in self.file if each.night.is_dated_by_week)
        return any(Likeness(each, self.stored, self.strangers).is_exact for each in weeks)

    @property
    def is_beyond_chance(self) -> bool:
        different = {self.night.results.totals[person] for person in self.agreed}
        return len(different) >= TELLING_TOTALS and chance_of([self]) < SURE / 10


def chance_of(alike: Sequence[Likeness]) -> float:
    """At most how likely it is that other nights would agree on as many totals. Small scores often do."""
    compared, agreed = sum(len(each.shared) for each in alike), sum(len(each.agreed) for each in alike)
    pairs, equal, highest = 0, 0, 1.0
    for each in alike:
        new = [each.night.results.totals[person][0] for person in each.shared]
        old = Counter(each.stored.results.totals[person][0] for person in each.shared.values())
        pairs += len(new) * (len(new) - 1)
        equal += sum(old[total] for total in new) - len(each.agreed)
        highest = max([highest, *new])
    of_one = max(equal / (pairs or 1), 1 / (highest + 1))
    return exp(min(0, log(comb(compared, agreed)) + agreed * log(of_one)))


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
        self._open = [Likeness(night, each, strangers, nights) for night in nights for each in stored]
        self._with_hands = any(table.hands for each in nights for table in each.results.tables)
        self._names, self._seasons = set[str](), {self._season} - {""}
        self._shifts = set[datetime.timedelta]()
        self._ends = {each.season: each.event.date for each in stored}

    def pair_up(self) -> None:
        near = (each.stored for each in self._open if each.is_on_its_date and each.shared)
        read_results(near, with_hands=self._with_hands)
        self._take(lambda each: each.is_in_its_place and each.is_on_its_date and each.has_its_scores)
        self._take_the_likeliest_shift()
        self._take_the_renumbered()
        self._take(lambda each: self._may_be_redated(each) and each.has_its_scores)
        self._take(lambda each: self._is_misdated(each) and each.has_its_scores and each.is_beyond_chance)
        self._take_the_misdated_that_are_small()
        self._take_those_with_other_scores()
        # Those may be the first to show which sheet this is.
        self._take(lambda each: self._may_be_redated(each) and each.has_its_scores)
        read_results(filter(None, (each.stored for each in self._nights)), with_hands=self._with_hands)

    def _take(self, fits: Callable[[Likeness], bool], *, asks: bool = False) -> None:
        taken = set[StoredNight]()
        for each in sorted(filter(fits, self._open), key=lambda each: self._rank([each])):
            if each.night.stored or each.stored in taken or (asks and self._is_said_to_be_another(each)):
                continue
            each.night.stored = each.stored
            taken.add(each.stored)
            self._names.add(name_key(each.stored.event.name))
            self._seasons |= {each.stored.season} - {""}
            self._shifts.add(each.shift)
        self._open = [each for each in self._open if not (each.night.stored or each.stored in taken)]

    def _rank(self, alike: Sequence[Likeness]) -> tuple[int, bool, bool]:
        first = alike[0]
        return (
            -sum(len(each.agreed) for each in alike),
            first.stored.season != self._season,
            not first.has_its_name,
        )

    def _take_the_likeliest_shift(self) -> None:
        """Where the file's dates are a guess, its nights are all out by the same, and are judged together."""
        by_shift = defaultdict[tuple[datetime.timedelta, str], list[Likeness]](list)
        for each in filter(self._may_be_elsewhere, self._open):
            by_shift[each.shift, each.stored.season].append(each)
        likely = (alike for alike in by_shift.values() if any(each.has_its_scores for each in alike))
        for alike in sorted(likely, key=self._rank):
            is_open = not any(each.night.stored for each in alike if each.has_its_scores)
            if is_open and self._is_that_sheet(alike, len(by_shift)):
                self._take(partial(_is_among, alike))

    def _is_that_sheet(self, alike: Sequence[Likeness], tried: int) -> bool:
        first = next(each for each in alike if each.has_its_scores)
        if first.shift in self._shifts or (first.is_its_week and self._is_in_its_season(first)):
            return True
        is_exact = all(each.is_exact for each in alike)
        chance = chance_of([first] if first.is_beyond_chance else alike)
        is_close = all(4 * len(each.agreed) >= 3 * len(each.shared) - 2 for each in alike)
        if chance * tried < (SURE if is_close else SURE / 10):
            return True
        is_familiar = first.has_its_name and first.is_its_week and self._has_its_week_1(first)
        is_in_doubt = is_exact or is_familiar or chance * tried < DOUBTFUL
        if self._names or self._is_in_another_season(first) or not is_in_doubt:
            return False
        return self._is_said_to_be_that_sheet(first)

    def _take_the_renumbered(self) -> None:
        """A week that is put in or taken out renumbers all the later ones, so they are judged together."""
        by_step = defaultdict[tuple[int, str], list[Likeness]](list)
        for each in self._open:
            week, was = each.night.night.week, each.stored.week
            is_ours = self._is_of_this_sheet(each) if self._names else not self._is_in_another_season(each)
            if each.night.night.is_dated_by_week and week and was and week != was and is_ours:
                by_step[week - was, each.stored.season].append(each)
        likely = (alike for alike in by_step.values() if all(each.has_its_scores for each in alike))
        for alike in sorted(likely, key=self._rank):
            first, chance = alike[0], chance_of(alike) * len(by_step)
            is_open = not any(each.night.stored for each in alike)
            is_likely = is_open and chance < DOUBTFUL and all(each.is_exact for each in alike)
            if chance < SURE / 10 or (
                is_likely and (self._is_of_this_sheet(first) or self._is_said_to_be_that_sheet(first))
            ):
                self._take(partial(_is_among, alike))

    def _take_the_misdated_that_are_small(self) -> None:
        """A few totals tell little, unless the file has those of most of the nights of one name."""
        by_name = defaultdict[tuple[str, str], list[Likeness]](list)
        for each in filter(self._is_misdated, self._open):
            by_name[each.stored.event.name, each.stored.season].append(each)
        for alike in by_name.values():
            exact = [
                each for each in alike if each.is_exact and each.has_its_scores and not each.night.stored
            ]
            is_most = 2 * len({each.stored for each in exact}) > len({each.stored for each in alike})
            if is_most and self._is_said_to_be_that_sheet(exact[0]):
                self._take(partial(_is_among, exact))

    def _take_those_with_other_scores(self) -> None:
        def fits(each: Likeness) -> bool:
            return each.is_in_its_place and self._belongs(each) and each.has_its_players

        weeks = (each for each in self._open if each.night.night.is_dated_by_week and fits(each))
        first = None if self._names else min(weeks, key=lambda each: self._rank([each]), default=None)
        if first and not (first.has_its_name and self._has_its_week_1(first)):
            if self._is_said_to_be_that_sheet(first):
                self._take(lambda each: each is first)
                self._take(fits)
        else:
            self._take(fits, asks=True)

    def _has_its_week_1(self, each: Likeness) -> bool:
        return self._reading.date in (
            None,
            each.stored.first_date - ((each.night.night.week or 1) - 1) * WEEK,
        )

    def _is_in_its_season(self, each: Likeness) -> bool:
        return each.stored.season in self._seasons

    def _is_in_another_season(self, each: Likeness) -> bool:
        return bool(each.stored.season and self._season and not self._is_in_its_season(each))

    def _is_of_this_sheet(self, each: Likeness) -> bool:
        """Every season has a week 1, and a season may have two sheets."""
        is_named = name_key(each.stored.event.name) in self._names
        if not each.night.night.is_dated_by_week:
            return is_named or self._is_in_its_season(each)
        if self._is_in_its_season(each):
            return is_named or not self._names or each.shift in self._shifts
        return is_named and each.shift in self._shifts

    def _may_be_elsewhere(self, each: Likeness) -> bool:
        """For a night whose date the file doesn't tell, or tells without a year."""
        night, stored, date = each.night, each.stored, self._reading.date
        if date and self._is_in_another_season(each) and date > self._ends[stored.season] + WEEK:
            return False
        if night.night.is_dated_by_week:
            return each.is_its_week or stored.week is None
        if night.told_date is None:
            return bool(stored.note and stored.note.date is None)
        is_its_day = (night.date.month, night.date.day) == (stored.first_date.month, stored.first_date.day)
        return self._is_a_sheet and (each.is_its_week or is_its_day)

    def _may_be_redated(self, each: Likeness) -> bool:
        """The sheet has others of these nights, and no longer this one's date or week."""
        if not self._is_of_this_sheet(each):
            return False
        if not self._names and (
            each.night.night.is_dated_by_week or not (self._is_a_sheet and each.is_exact)
        ):
            return False
        if each.night.night.is_dated_by_week and each.stored.week is None:
            return True
        is_near = abs(each.shift) <= datetime.timedelta(DAYS_OF_A_SLIP)
        return (is_near and self._dates.isdisjoint(each.stored.dates)) or each.is_beyond_chance

    def _is_misdated(self, each: Likeness) -> bool:
        """Releases up to 0.2.0 noted nothing, and could read a heading as any date."""
        is_unnoted = each.stored.is_imported and not each.stored.note
        return self._is_a_sheet and is_unnoted and not self._is_in_another_season(each)

    def _belongs(self, each: Likeness) -> bool:
        """Whether it is that night even with other scores."""
        if self._is_in_another_season(each):
            return False
        is_named = each.has_its_name and each.is_on_its_date
        return is_named or (
            self._is_a_sheet
            and (each.has_its_name or not each.night.night.title)
            and self._is_of_this_sheet(each)
        )

    def _is_said_to_be_that_sheet(self, each: Likeness) -> bool:
        event = each.stored.event
        words = _("The club has “{name}” of {date} with these players. Is it one of this file's nights?")
        ways = {"same": _("Yes, it is in this file"), OTHER_NIGHTS: _("No, this file has other nights")}
        question = Ambiguous(words.format(name=event.name, date=event.date), f"nights-{event.pk}", ways)
        return self._reading.answer_to(question) == "same"

    def _is_said_to_be_another(self, each: Likeness) -> bool:
        """A club may play twice in a day."""
        event = each.stored.event
        if each.agreed or each.has_its_name or each.is_its_week or name_key(event.name) in self._names:
            return False
        words = _("The club has “{name}” of {date} with these players, but other scores. Is it this night?")
        ways = {"same": _("It is the same night"), "another": _("It is another event on that day")}
        question = Ambiguous(words.format(name=event.name, date=event.date), f"night-{event.pk}", ways)
        return self._reading.answer_to(question) == "another"


def _is_among(alike: Sequence[Likeness], each: Likeness) -> bool:
    return each in alike and each.has_its_scores
