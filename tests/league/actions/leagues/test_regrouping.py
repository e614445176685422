"""Fitting a late or leaving player into a league of individuals."""

import datetime

import pytest

from games.formats.schedule import Schedule
from games.rules import preset
from league.actions.events.leaving import withdraw
from league.actions.events.roster import enter_by_name
from league.actions.events.set_up import create_event
from league.actions.leagues.fixture_lists import draw_fixtures
from league.actions.leagues.fixtures import move_match
from league.actions.leagues.schedules import set_schedule
from league.actors import UPCARD, NeedsConfirming
from league.choices import Settings
from league.models import Fixture
from tests.consent import AGREED
from tests.nights import NAMES

FIRST, DAY = datetime.date(2099, 1, 6), datetime.timedelta(days=1)


def enter(event, names):
    enter_by_name(event, [("", [name]) for name in names], by=AGREED)


@pytest.fixture
def event(club):
    event = create_event(club, Settings("League", FIRST, preset("four"), "group-league"), by=UPCARD, seed=1)
    enter(event, NAMES[:8])
    set_schedule(event, FIRST, Schedule("20:00", nights=3, venue="Hall"), {}, by=AGREED)
    draw_fixtures(event, by=AGREED)
    return event


def week(event, number):
    return list(Fixture.of(event).filter(match__round__number=number))


def booked(event, number):
    return sorted((each.date, each.time, each.venue) for each in week(event, number))


def test_moved_dates_and_venues_outlast_fitting_players_in(event):
    move_match(week(event, 1)[1], FIRST + DAY, "19:00", "Barn", by=AGREED)
    for each in week(event, 2):
        move_match(each, FIRST + 9 * DAY, "20:00", "Hall", by=AGREED)
    enter(event, NAMES[8:12])
    with pytest.raises(NeedsConfirming, match=r"Round 1: .* take over the moved match: .*2099, 19:00, Barn"):
        draw_fixtures(event, by=UPCARD)
    draw_fixtures(event, by=AGREED)
    assert booked(event, 1) == [(FIRST, "20:00", "Hall")] * 2 + [(FIRST + DAY, "19:00", "Barn")]
    assert booked(event, 2) == [(FIRST + 9 * DAY, "20:00", "Hall")] * 3
    assert {each.moved_from for each in week(event, 2)} == {FIRST + 7 * DAY}
    assert booked(event, 3) == [(FIRST + 14 * DAY, "20:00", "Hall")] * 3


def test_a_moved_match_with_no_group_left_is_named_first(event):
    for each, venue in zip(week(event, 1), ("Barn", "Mill"), strict=True):
        move_match(each, FIRST, "20:00", venue, by=AGREED)
    withdraw(event.live_entries().first(), by=AGREED)
    with pytest.raises(NeedsConfirming, match="Round 1 has no group left for the moved match of") as asked:
        draw_fixtures(event, by=UPCARD)
    draw_fixtures(event, by=AGREED)
    [kept] = week(event, 1)
    assert {kept.venue, asked.value.consequences[-1].rstrip(".").split()[-1]} == {"Barn", "Mill"}
