import datetime

import pytest
from django.urls import reverse

from games.rules import preset
from league.actions.events.set_up import create_event
from league.actions.play.finishing import finish
from league.actions.play.seating import set_wishes
from league.actors import UPCARD, NeedsConfirming
from league.choices import Settings
from league.models import Event
from league.reports.play.planning import StageProgress
from tests.nights import NAMES, arrive, hidden_fields, planned, play_round, replan, rows, words
from tests.usual import check_in, repeat_event

AGAIN, TICKED = "/organize/events/club-night/again/", {"players": "yes"}
EIGHT = NAMES[:8]


def ids(event):
    return {entry.name: entry.pk for entry in event.entries.all()}


def page(name, event, *more):
    return reverse(name, args=[event.slug, *more])


@pytest.fixture
def night(club):
    """Ann stays at table 2, and Bo never partners Cy."""
    event = planned(club, 8)
    event.date = club.today()
    event.save()
    known = ids(event)
    set_wishes(event, {"stay": [[known["Ann"], 2]], "apart": [[known["Bo"], known["Cy"]]]}, by=UPCARD)
    return event


def wishes_by_name(event):
    names, wishes = {pk: name for name, pk in ids(event).items()}, event.stages.current().wishes
    return (
        [(names[entry], table) for entry, table in wishes["stay"]],
        [(names[one], names[other]) for one, other in wishes["apart"]],
    )


def test_another_event_of_that_name_and_date_is_left_alone(organizer, night):
    next_week = night.date + datetime.timedelta(weeks=1)
    other = create_event(night.club, Settings("Club night", next_week, preset("two")), by=UPCARD)
    assert "Another event has that name and date" in words(organizer.post(AGAIN, TICKED, follow=True))
    again = Event.objects.first()
    assert (again != other, again.rules, sorted(rows(again)), rows(other)) == (True, night.rules, EIGHT, {})


def test_asking_again_with_the_tick_enters_the_players_in_the_same_event(organizer, night):
    organizer.post(AGAIN)
    organizer.post(AGAIN, TICKED)
    again, _night = Event.objects.all()
    assert sorted(rows(again)) == EIGHT


def test_asking_again_without_the_tick_shows_first_who_comes_off_the_list(organizer, night):
    again = repeat_event(night, by=UPCARD)
    asked = organizer.post(AGAIN)
    assert ("Mark as not here yet: Ann, Bo" in words(asked), len(rows(again))) == (True, 8)
    assert "Not here yet: 8" in words(organizer.post(AGAIN, hidden_fields(asked), follow=True))
    assert (rows(again), Event.objects.count()) == ({}, 2)


def test_asking_again_changes_nothing_in_a_night_that_has_begun(organizer, night):
    again = repeat_event(night, by=UPCARD)
    play_round(again, 1)
    assert "is set up already, and has begun" in words(organizer.post(AGAIN, follow=True))
    assert len(rows(again)) == 8


def test_without_the_tick_the_players_are_expected_and_their_wishes_hold_once_they_check_in(organizer, night):
    assert "Not here yet: 8. Ann Check in More Not coming Bo Check in" in words(
        organizer.post(AGAIN, follow=True)
    )
    again = Event.objects.first()
    assert rows(again) == {}
    for player in night.club.players.all():
        organizer.post(page("door", again), {"member": player.pk})
    replan(again)
    assert "Not here yet" not in words(organizer.get(page("door", again)))
    assert wishes_by_name(again) == ([("Ann", 2)], [("Bo", "Cy")])
    upcoming = StageProgress.of(again.stages.current()).upcoming
    assert [ids(again)["Ann"] in each.tables[1] for each in upcoming] == [True] * 3


def test_the_door_marks_someone_as_not_here_until_play_begins(organizer, night):
    again = repeat_event(night, by=UPCARD)
    shown = words(organizer.post(page("leave", again, ids(again)["Ann"]), {"not_here": "yes"}, follow=True))
    assert all(said in shown for said in ("7 here", "Not here yet: 1.", "Ann Check in"))
    assert shown.count("Mark absent") == 7
    play_round(again, 1)
    assert "Mark absent" not in words(organizer.get(page("door", again)))


def test_the_wishes_of_those_who_miss_a_week_outlast_it_and_a_change_of_other_wishes(organizer, night):
    second = repeat_event(night, by=UPCARD, with_players=False)
    arrive(second, "Cy", "Di", "Ed", "Flo")
    organizer.post(page("seating", second), {"volunteers": ids(second)["Di"]})
    assert second.stages.current().wishes["volunteers"] == [ids(second)["Di"]]
    play_round(second, 1)
    third = repeat_event(second, by=UPCARD)
    assert sorted(rows(third)) == ["Cy", "Di", "Ed", "Flo"]
    assert wishes_by_name(third) == ([("Ann", 2)], [("Bo", "Cy")])


@pytest.mark.parametrize(("at_the_door", "is_ticked"), [(1, True), (4, False)])
def test_the_tick_is_left_out_for_a_club_that_checks_most_people_in(organizer, club, at_the_door, is_ticked):
    event = planned(club, NAMES[at_the_door:4], rounds=1)
    for name in NAMES[:at_the_door]:
        check_in(event, name, by=UPCARD)
    play_round(event, 1)
    finish(event, by=UPCARD)
    shown = organizer.get(page("after", event)).text
    assert 'name="players"' in shown
    assert ('name="players" value="yes" checked' in shown) == is_ticked


def test_asking_again_leaves_the_event_as_it_stands_until_a_change_is_agreed(night):
    again = repeat_event(night, by=UPCARD)
    with pytest.raises(NeedsConfirming, match="set up already"):
        repeat_event(night, by=UPCARD, with_players=False)
    assert (repeat_event(night, by=UPCARD), sorted(rows(again))) == (again, EIGHT)


@pytest.mark.parametrize("who", [("Ann", "Bo", "Di", "Ed"), ("Cy", "Di", "Ed", "Flo")])
def test_wishes_that_a_thin_night_cannot_keep_do_not_hold_up_its_start(night, who):
    again = repeat_event(night, by=UPCARD, with_players=False)
    arrive(again, *who)
    play_round(again, 1)
    assert sorted(rows(again)) == list(who)
