"""A subscriber's calendar, which takes an update only with a higher SEQUENCE (RFC 5545, 3.8.7.4)."""

import io
from datetime import timedelta
from random import Random

import icalendar
import pytest

from games.refusal import Refusal
from games.rules import Final
from league.actions.club.players import edit_player
from league.actions.leagues.fixture_lists import draw_fixtures
from league.actions.leagues.fixtures import forfeit_match, move_match
from league.actions.play.scoring import enter_final
from league.actions.transfer.going_back import go_back
from league.actions.transfer.restoring import restore
from league.actions.undo import undo
from league.actors import UPCARD
from league.models import Club, Event, Fixture, Game
from league.reports.transfer.backups import write_backup
from tests.consent import AGREED
from tests.nights import DATE, pairs, planned
from tests.queues import Clock

SHOWN = ("summary", "status", "dtstart", "location", "description")


class Subscriber:
    def __init__(self, client, event):
        self.fetch, self.kept = lambda: client.get(f"/events/{event.slug}/fixtures.ics").content, {}

    def is_up_to_date(self):
        feed = {str(each["uid"]): each for each in icalendar.Calendar.from_ical(self.fetch()).walk("VEVENT")}
        for uid, each in feed.items():
            if uid not in self.kept or each["sequence"] > self.kept[uid]["sequence"]:
                self.kept[uid] = each
        return all(self.kept[uid].get(name) == each.get(name) for uid, each in feed.items() for name in SHOWN)


@pytest.fixture
def league(club):
    event = planned(club, pairs(2), format_key="league", rounds=None)
    draw_fixtures(event, by=UPCARD)
    return event


def test_a_match_is_on_again_once_its_forfeit_is_undone(client, league):
    subscriber = Subscriber(client, league)
    forfeit_match(Fixture.objects.get(), [1], by=UPCARD)
    assert subscriber.is_up_to_date()
    undo(league.log.first(), by=UPCARD)
    assert subscriber.is_up_to_date()
    assert [each["status"] for each in subscriber.kept.values()] == ["CONFIRMED"]


@pytest.mark.parametrize("seed", range(5))
def test_a_subscriber_keeps_up_with_any_changes(client, club, league, seed):
    chance, subscriber, fixture = Random(seed), Subscriber(client, league), Fixture.objects.get()
    changes = [
        lambda: forfeit_match(fixture, [chance.choice([1, 2])], by=UPCARD),
        lambda: move_match(fixture, DATE + timedelta(chance.randrange(9)), "19:00", "", by=UPCARD),
        lambda: edit_player(club.players.first(), name=f"A{chance.random()}", retired=False),
        lambda: undo(league.log.filter(undone=False, pk__gt=drawn).first() or league.log.last(), by=UPCARD),
        *[
            lambda: enter_final(
                chance.choice(Game.of(league)), Final(chance.choice([(10, 4), (4, 10)])), by=UPCARD
            )
        ]
        * 3,
    ]
    drawn = league.log.first().pk
    for _ in range(25):
        try:
            chance.choice(changes)()
        except Refusal:
            continue
        assert subscriber.is_up_to_date()


def sequences(client, event):
    """Of the event, and of its one match."""
    feeds = (client.get(f"/events/{event.slug}/{name}.ics").content for name in ("event", "fixtures"))
    return [int(icalendar.Calendar.from_ical(feed).walk("VEVENT")[0]["sequence"]) for feed in feeds]


def backup_of(club):
    write_backup(file := io.BytesIO(), club)
    return file


def move_about():
    for days in (1, 2, 3):
        move_match(Fixture.objects.get(), DATE + timedelta(days), "19:00", "", by=UPCARD)


@pytest.mark.parametrize("years", [-30, 0, 100])
def test_sequences_rise_with_going_back_and_fit_32_bits_whatever_the_clock(
    client, club, league, monkeypatch, years
):
    Clock(monkeypatch).wait(years * 365 * 86400)
    first = backup_of(club)
    for _time in range(2):
        move_about()
        before, latest = sequences(client, league), backup_of(club)
        for backup in (first, latest):
            go_back(club, backup, by=AGREED)
            after = sequences(client, league)
            assert [old < new < 2**31 for old, new in zip(before, after, strict=True)] == [True, True]
            before = after


def test_sequences_rise_on_a_new_site_that_knows_only_the_backup(client, club, league):
    backup = backup_of(club)
    move_about()
    before = sequences(client, league)
    Club.objects.all().delete()
    restore(backup)
    assert [old < new for old, new in zip(before, sequences(client, league), strict=True)] == [True, True]


def test_sequences_that_an_earlier_release_gave_out_stand(client, league):
    Event.objects.update(revision=5000)
    Fixture.objects.update(sequence=70)
    assert sequences(client, league) == [5000, 70]
