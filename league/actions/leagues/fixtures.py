"""What happens to one match of a league, and the links that score them."""

import datetime
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.refusal import Refusal
from games.rules import Final
from games.rules.scoring import dashed
from league.actions.changing import changing
from league.actions.leagues.fixture_lists import dated_stage
from league.actions.leagues.schedules import ask_about_new_clashes
from league.actions.log.changes import Change, row_key
from league.actions.steps.bare_scores import write_bare_score
from league.actions.steps.results import write_finals
from league.actions.steps.runners import runner
from league.actors import Actor
from league.models import Entry, Event, Fixture, Game, Team, Verb
from league.models.base import new_token
from league.names import tidy
from league.reports.leagues.bookings import matches_to_come, own_booking
from league.reports.leagues.fixture_lists import Booking, clashes
from league.reports.leagues.fixtures import FixtureLine, fixture_lines
from league.reports.leagues.match_cards import MatchCard


@contextmanager
def changing_match(fixture: Fixture, by: Actor, verb: Verb) -> Iterator[tuple[Change, FixtureLine]]:
    with changing(fixture.match.round.stage.event, by, verb) as change:
        lines = fixture_lines(Fixture.live().filter(pk=fixture.pk))
        if not lines:
            raise Refusal("void", "The organizer has taken that game back, so it no longer counts.")
        change.about = {"entries": list(lines[0].pair)}
        change.relies_on(fixture.match, "set_aside")
        change.relies_on(fixture.match.round)
        yield change, lines[0]


def move_match(fixture: Fixture, date: datetime.date | None, time: str, venue: str, *, by: Actor) -> None:
    """Without a date, it is postponed until one is agreed."""
    with changing_match(fixture, by, Verb.MOVED_MATCH) as (change, line):
        was, clashing = line.fixture, clashes(line.stage)
        listed = was.moved_from or was.date
        change.set(
            was, moved_from=None if date == listed else listed, date=date, time=time, venue=tidy(venue)
        )
        ask_about_new_clashes(change, set(clashing))


def book_match(event: Event, slot: str, booking: Booking, *, by: Actor) -> None:
    """For a knockout's match whose sides aren't known yet."""
    with changing(event, by, Verb.BOOKED) as change:
        stage = dated_stage(event)
        coming = next((each for each in matches_to_come(stage) if each.slot == slot), None)
        if coming is None:
            raise Refusal("booked", "That match has its sides by now. Move it in the list below.")
        earlier = Fixture.in_stage(stage).filter(match__round__number__lt=coming.round)
        words = _("{match} isn't due until {date}.")
        lines = [
            words.format(match=line.title, date=date_format(line.fixture.date))
            for line in fixture_lines(earlier)
            if booking.date and line.fixture.date and line.fixture.date > booking.date
        ]
        by.must_confirm(_("That is before an earlier round."), lines, _("Save it anyway"))
        own = own_booking(booking._replace(venue=tidy(booking.venue)), coming.usual)
        change.set(stage, bookings=stage.bookings | {slot: own})


def forfeit_match(fixture: Fixture, absent: Collection[int], *, by: Actor) -> None:
    """The `absent` sides lose every game that has no result yet."""
    with changing_match(fixture, by, Verb.FORFEITED_MATCH) as (change, line):
        if not absent or not set(absent) <= {1, 2} or line.others:
            raise Refusal("absent", "Tick the side that forfeits.")
        if line.bare:
            lost = _("The match score of {score} gives way to the forfeit.").format(score=dashed(line.bare))
            by.must_confirm(_("Replace the score with a forfeit?"), [lost], _("Record the forfeit"))
            write_bare_score(change, MatchCard(line), None)
        elif line.is_in:
            raise Refusal("played", "Every game of this match has a result. Correct them one by one.")
        while games := list(Game.of(line.event).filter(match=fixture.match, finished=False)):
            write_finals(
                change, dict.fromkeys(games, Final.forfeit(set(absent), 2, line.event.forfeit_score))
            )
            runner(change, line.stage).follow_results()


def replace_match_link(fixture: Fixture, *, by: Actor) -> None:
    """The old link is not logged, so it can't come back."""
    with changing_match(fixture, by, Verb.REPLACED_MATCH_LINK) as (change, _line):
        Fixture.objects.filter(pk=fixture.pk).update(token=new_token())
        change.writes.add(f"{row_key(fixture)}:token")


def give_captains_link(entry: Entry, *, by: Actor) -> None:
    """Any that they had stops working."""
    with changing(entry.event, by, Verb.GAVE_CAPTAINS_LINKS) as change:
        team = Team.objects.update_or_create(entry=entry, defaults={"token": new_token()})[0]
        change.about = {"entries": [entry.pk]}
        change.writes.add(f"{row_key(team)}:token")
