import datetime

import pytest

from games.refusal import Refusal
from league.files.byes import is_a_bye
from league.files.leagues.matches import matches_in_file
from league.files.leagues.times import time_in
from league.files.readings import Reading


def read(text, warnings=None, **said):
    return matches_in_file(text.encode(), Reading(**said), [] if warnings is None else warnings)


def test_a_free_week_is_known_however_it_is_written():
    written = "Bye,Bye 1,BYE2,(Bye),*bye*,BYE WEEK,No game,No match,Free,Free week,Off,Week off,—,-,N/A"
    spanish = "Descansa,DESCANSO,Libre,Jornada libre,Sin partido,No juega"
    assert [each for each in f"{written},{spanish}".split(",") if not is_a_bye(each)] == []


def test_a_team_whose_name_holds_such_a_word_is_a_team():
    teams = [
        "Free Press",
        "The Goodbyes",
        "Bye Bye Birdies",
        "Off Suit",
        "No Trump",
        "Lucha Libre",
        "Byers",
        "",
    ]
    assert list(filter(is_a_bye, teams)) == []


def test_free_weeks_are_left_out_and_told_and_still_date_the_rows_below():
    listed = "Date,Home,Away\n2099-01-07,Crown,(Bye)\n,Anchor,Free Press\n"
    listed += "2099-01-14,No game,\n2099-01-21,Crown,TBC"
    [match] = read(listed, warnings := [])
    assert (match.sides, match.date) == (("Anchor", "Free Press"), datetime.date(2099, 1, 7))
    assert warnings == ["Rows 2, 4 and 5: left out as a free week, with no opponent."]


def test_times_as_people_and_workbooks_write_them():
    written = {
        "19:30": "7.3|7.30|7,3|19.3|7:30|7:30 pm|7.30 p. m.|19:30:00|19h30|19:30 h|1930|1899-12-31 19:30:00",
        "19:00": "7|7pm|19|19h",
        "19:45": "7.45",
        "19:05": "7.05",
        "09:30": "09:30|9:30 am",
        "12:00": "12|12 pm",
    }
    for time, ways in written.items():
        assert {way: time_in(way) for way in ways.split("|")} == dict.fromkeys(ways.split("|"), time)


@pytest.mark.parametrize("text", ["7.6", "25", "7:3", "late"])
def test_what_is_no_time_is_refused(text):
    with pytest.raises(Refusal, match="is not a time"):
        time_in(text)


@pytest.mark.parametrize(
    ("cell", "time"),
    [
        ("2026-11-05 19:30", "19:30"),
        ("2026-11-05T19:30:00", "19:30"),
        ("Nov 5, 7:30 pm", "19:30"),
        ("Thu Nov 5 at 8pm", "20:00"),
        ("5 de noviembre a las 20:15", "20:15"),
        ("2026-11-05 00:00:00", ""),
        ("Nov 5, 7:30 - 9:30", "19:30"),
        ("Nov 5 noon", "12:00"),
        ("Nov 5", ""),
    ],
)
def test_a_date_with_a_time_gives_the_match_both(cell, time):
    [match] = read(f'Date,Home,Away\n"{cell}",Anchor,Bell', date=datetime.date(2026, 10, 1))
    assert (match.date, match.time) == (datetime.date(2026, 11, 5), time)


def test_a_time_written_once_holds_below_but_an_odd_one_does_not():
    listed = "Week,Time,Home,Away\n1,{},Anchor,Bell\n1,{},Crown,Drum\n1,,Eagle,Fox"
    assert [row.time for row in read(listed.format("7.30", ""))] == ["19:30"] * 3
    assert [row.time for row in read(listed.format("", "8"))] == ["", "20:00", ""]


def test_a_list_with_no_years_runs_on_over_new_year():
    listed = "Date,Home,Away\nDec 17,Anchor,Bell\nJan 7,Bell,Anchor"
    dated = [row.date for row in read(listed, date=datetime.date(2026, 12, 1))]
    assert dated == [datetime.date(2026, 12, 17), datetime.date(2027, 1, 7)]
    first, second = (row.date for row in read(listed))
    assert (second - first).days == 21
    assert abs((first - datetime.date.today()).days) < 366


def test_a_list_too_long_for_any_league_is_refused_before_its_names_are_read():
    with pytest.raises(Refusal, match="Row 10002: a league has at most 10,000 games"):
        read("Home,Away\n" + "Anchor,Bell\n" * 10_001)


def test_a_row_with_one_team_or_none_is_no_match_unless_it_has_a_score():
    listed = "Week,Home,Away,Result\nWeek 1,,,\n,Anchor,Spare,5-4\n,Crown,,Bye\nWeek 3,Anchor,Idle,\n"
    listed += ",Spare,Crown,\nWeek 4,Christmas break,,\nWeek 5,Crown,Bye - no game,\n"
    rows = read(listed, warnings := [])
    assert [(row.week, *row.sides) for row in rows] == [(1, "Anchor", "Spare"), (3, "Spare", "Crown")]
    assert warnings == ["Rows 4, 5, 7 and 8: left out as a free week, with no opponent."]
    with pytest.raises(Refusal, match="Row 2: A team is missing"):
        read("Home,Away,Result\nAnchor,,5-4")
    with pytest.raises(Refusal, match="Row 3: a division's name needs a column"):
        read("Home,Away\nAnchor,Bell\nDivision 2,\nCrown,Drum")


@pytest.mark.parametrize(
    ("dates", "days"),
    [
        ("7,7,14,", [7, 7, 14, None]),
        (",7,14,14", [None, 7, 14, 14]),
        ("7,,14,", [7, 7, 14, 14]),
        ("7,TBC,14,", [7, None, 14, 14]),
    ],
)
def test_an_empty_date_is_the_one_above_unless_the_list_dates_every_match(dates, days):
    cells = [f"2099-01-{int(each):02}" if each.isdecimal() else each for each in dates.split(",")]
    listed = "Date,Time,Home,Away\n{},TBC,Anchor,Bell\n{},,Crown,Drum\n{},,Anchor,Crown\n{},,Bell,Drum"
    rows = read(listed.format(*cells), warnings := [])
    assert [None if row.is_postponed else row.date.day for row in rows] == days
    assert ([row.round for row in rows], len(warnings)) == ([1, 1, 2, 2], days.count(None))


def test_noon_and_a_span_of_time_give_the_start():
    written = {
        "19:30": "7:30-9:30|7.30 – 10|7:30pm to 10pm|7:30-10 pm|de 19:30 a 22:00|7 30|7.30pm start|Thu 7:30",
        "12:00": "noon|12 noon|Mediodía|noon-3|12-2pm",
        "22:00": "10-11pm",
        "10:00": "10-1pm|10 to noon",
        "09:00": "9-11am",
    }
    for time, ways in written.items():
        assert {way: time_in(way) for way in ways.split("|")} == dict.fromkeys(ways.split("|"), time)


def test_an_x_is_no_opponent_unless_the_teams_go_by_letters():
    assert [row.sides for row in read("Home,Away\nAnchor,x\nXX,Bell\nBell,Crown")] == [("Bell", "Crown")]
    assert [row.sides for row in read("Home,Away\nW,X")] == [("W", "X")]


def test_a_walkover_keeps_its_score_and_without_one_is_left_to_the_organizer():
    listed = "Home,Away,Result\nAnchor,Bell,9-0 (w/o)\nCrown,Drum,W/O\nEagle,Fox,Cancelled"
    rows = read(listed, warnings := [])
    assert [row.score for row in rows] == [(9, 0), None, None]
    assert [each[:17] for each in warnings] == ["Row 3: a walkover"]
    assert read("Home,Away,Home score,Away score\nAnchor,Bell,w/o,0")[0].score is None
