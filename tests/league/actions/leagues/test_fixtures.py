import datetime

import icalendar

from games.formats import Options
from games.formats.schedule import Schedule
from league.actions.club.clubs import edit_club
from league.actions.events.leaving import withdraw
from league.actions.events.stages import choose_next_stage
from league.actions.leagues.fixture_lists import draw_fixtures
from league.actions.leagues.fixtures import forfeit_match, move_match, replace_match_link
from league.actions.leagues.schedules import set_schedule
from league.actions.play.rounds import start_round
from league.actions.undo import undo
from league.actors import UPCARD
from league.choices import NextStage
from league.models import Event, Game
from league.reports.leagues.fixtures import league_lines, league_stage
from tests.consent import AGREED
from tests.nights import arrive, hidden_fields, open_games, pairs, planned, rows, sides, win, words
from tests.sheets import as_filled_in
from tests.usual import set_up_next_stage

FIRST = datetime.date(2027, 3, 3)


def league(club, teams=4, **schedule):
    event = planned(club, pairs(teams), format_key="league", rounds=None, options=Options(cycles=2))
    set_schedule(event, FIRST, Schedule("19:30", venue="Elm Hall", **schedule), {}, by=UPCARD)
    draw_fixtures(event, by=UPCARD)
    return event


def lines(event):
    return league_lines(league_stage(event))


def play(client, line, *scores):
    for home, away in scores:
        address = line.fixture.get_absolute_url()
        answer = client.post(address, hidden_fields(client.get(address)) | {"score_1": home, "score_2": away})
        assert answer.status_code == 302


def test_a_match_is_scored_at_its_link_and_match_points_come_before_games(client, club):
    event = league(club)
    first, second = lines(event)[:2]
    play(client, first, (10, 0), (9, 10), (8, 10))
    play(client, second, (10, 0), (10, 0))
    assert "Won by " + first.away.name + ", 2–1" in words(client.get(first.fixture.get_absolute_url()))
    # The second match isn't over, so its two wins have earned no match points yet.
    assert list(rows(event))[:3] == [first.away.name, second.home.name, first.home.name]
    assert "Matches played: 1 of 12" in words(client.get("/events/club-night/fixtures/"))


def test_a_link_scores_only_its_own_match_and_can_take_a_score_back(client, club):
    first, second = lines(league(club))[:2]
    address = first.fixture.get_absolute_url()
    assert (
        client.post(
            address, {"game": second.games[0].pk, "key": "k", "score_1": 10, "score_2": 0}
        ).status_code
        == 404
    )
    play(client, first, (10, 3))
    client.post(f"{address}undo/", {"game": first.games[0].pk})
    assert not Game.objects.filter(finished=True).exists()
    replace_match_link(first.fixture, by=UPCARD)
    assert client.get(address).status_code == 404


def test_the_calendar_keeps_the_clubs_time_when_the_clocks_change(client, club):
    edit_club(club, name=club.name, about="", short_names=False, time_zone="America/Detroit")
    league(club, skips=(datetime.date(2027, 3, 10),))
    feed = icalendar.Calendar.from_ical(client.get("/events/club-night/fixtures.ics").content)
    starts = sorted({each["dtstart"].dt.astimezone(datetime.UTC).isoformat() for each in feed.walk("VEVENT")})
    # Detroit goes from UTC−5 to UTC−4 on 14 March 2027.
    assert starts[:2] == ["2027-03-04T00:30:00+00:00", "2027-03-17T23:30:00+00:00"]
    assert [str(zone["tzid"]) for zone in feed.walk("VTIMEZONE")] == ["America/Detroit"]


def test_a_postponed_match_keeps_its_place_in_calendars_and_outlasts_new_dates(client, club):
    event = league(club)
    line = lines(event)[0]

    def in_the_calendar():
        feed = icalendar.Calendar.from_ical(
            client.get(f"/events/club-night/fixtures/{line.home.pk}.ics").content
        )
        [found] = (each for each in feed.walk("VEVENT") if each["uid"].startswith(line.fixture.uid))
        return found["dtstart"].dt.day, found["status"], found["sequence"]

    move_match(line.fixture, None, "19:30", "Elm Hall", by=UPCARD)
    assert in_the_calendar() == (3, "CANCELLED", 1)
    undo(event.log.first(), by=UPCARD)
    assert in_the_calendar() == (3, "CONFIRMED", 2)
    move_match(line.fixture, datetime.date(2027, 3, 20), "15:00", "", by=UPCARD)
    set_schedule(event, datetime.date(2027, 3, 4), Schedule("19:30"), {}, by=UPCARD)
    assert [each.fixture.date.day for each in lines(event)[:3]] == [20, 4, 11]


def test_a_forfeit_and_a_withdrawal_settle_the_games_that_are_left(club):
    event = league(club)
    line = lines(event)[0]
    forfeit_match(line.fixture, [2], by=UPCARD)
    assert (rows(event)[line.home.name]["wins"], rows(event)[line.home.name]["points"]) == (3, 0)
    withdraw(line.away, by=AGREED)
    assert all(each.is_in for each in lines(event) if line.away.pk in each.pair)


def test_a_late_team_is_fitted_in_and_drawing_twice_changes_nothing(club):
    event = league(club, 3)
    before = [(line.pair, line.fixture.date) for line in lines(event)]
    arrive(event, "Yu & Zed")
    for _ in range(2):
        draw_fixtures(event, by=UPCARD)
    after = [(line.pair, line.fixture.date) for line in lines(event)]
    assert (len(after), set(before) <= set(after)) == (12, True)


def test_the_organizer_sets_up_divisions_and_play_offs_on_the_site(organizer, client, club):
    address = "/organize/clubs/elm-street/new-event/?recipe=fixtures"
    typed = as_filled_in(organizer.get(address)) | {
        "names": "\n".join(pairs(6)),
        "published": "on",
        "cycles": 1,
    }
    dates = organizer.post(address, typed).url
    organizer.post(dates, as_filled_in(organizer.get(dates)) | {"divisions": 2, "games": 1})
    organizer.post("/organize/events/league/fixtures/draw/")
    event = Event.objects.get()
    assert len(lines(event)) == 6
    for game in open_games(event):
        win(game, min(sides(game)).split()[0])
    assert "Division B" in words(client.get("/events/league/"))
    choose_next_stage(event, NextStage("knockout", top=2), by=UPCARD)
    assert "Set up the play-offs" in words(organizer.get("/organize/events/league/", follow=True))
    set_up_next_stage(event, by=UPCARD)
    start_round(event, 4, by=UPCARD)
    assert [sides(game) for game in open_games(event)] == [["A1 & B1", "A2 & B2"]]
    assert "Drew the fixtures" in words(organizer.get("/organize/events/league/log/"))
