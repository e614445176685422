"""Sheets whose figures, headings or rows may not be what they seem are read rightly, or asked about."""

import pytest

from league.models import Event, Player
from tests.league.files.test_rows_and_columns import (
    COMMAND,
    NIGHT,
    PLAYERS,
    SEASON,
    WEEKS,
    look,  # noqa: F401
    question,
    scores,
)
from tests.nights import rows, words
from tests.sheets import Importer, workbook

# ruff: noqa: F811
RUNNING = "Ann Lee,50,90,121\nBo Diaz,41,86,119\nCy Moss,38,80,127\n"


def dates(found):
    return [str(night.date) for night in found.nights]


@pytest.mark.parametrize(
    "content",
    [
        WEEKS + RUNNING,
        "Name,Wk 3,Wk 2,Wk 1,Total\nAnn Lee,121,90,50,121\nBo Diaz,119,86,41,119\nCy Moss,127,80,38,127",
        workbook(
            **{
                f"Week {week}": [
                    ["Name", "Total"],
                    *([name, sum(own[:week])] for name, own in SEASON.items()),
                ]
                for week in (1, 2, 3)
            }
        ),
    ],
    ids=range(3),
)
def test_running_totals_are_asked_about_and_taken_apart(look, content):
    assert question(look(content)) == "rising"
    assert scores(look(content, rising="running")) == SEASON
    assert scores(look(content, rising="nightly"))["Ann Lee"] == [50, 90, 121]


def test_a_running_total_that_stands_still_is_an_absence_and_one_that_falls_is_refused(look):
    more = "Di Fox,30,30,75.5\nEd Wu,0,0,44\nFlo Ray,40,,81\nGus Orr,40,80,120\n"
    found = scores(look(WEEKS + RUNNING + more, rising="running"))
    assert [found[name] for name in ("Di Fox", "Ed Wu", "Flo Ray")] == [[30, 45.5], [44], [40, 41]]
    refusal = look(f"{WEEKS}{RUNNING}{more}Hal Poe,40,80,12", rising="running").refusal
    assert "Row 9: the running total of Hal Poe falls from 80 to 12" in str(refusal)


def test_noughts_are_asked_about_where_nothing_else_marks_an_absence(look):
    text = f"{WEEKS}{PLAYERS}Di Fox,44,0,39\nEd Wu,0,0,0\n"
    assert question(look(text)) == "zeros"
    assert scores(found := look(text, zeros="absent")) == SEASON | {"Di Fox": [44, 39]}
    assert "Row 6: Ed Wu has no score, and is left out." in found.warnings
    assert scores(look(text, zeros="played"))["Di Fox"] == [44, 0, 39]
    assert scores(look(f"{text}Flo Ray,40,DNP,41"))["Di Fox"] == [44, 0, 39]
    assert scores(look(f"{WEEKS}Ann,3,0,1\nBo,0,2,1"))["Ann"] == [3, 0, 1]


@pytest.mark.parametrize("headings", ["Nov 2025,Dec 2025,Jan 2026", "nov,dic,ene", "11/2025,12/2025,1/2026"])
def test_a_month_is_a_night_on_the_given_date_or_its_first_day(look, headings):
    assert scores(found := look(f"Name,{headings}\n{PLAYERS}")) == SEASON
    assert dates(found) == ["2025-11-05", "2025-12-01", "2026-01-01"]


def test_a_month_and_two_digits_may_be_a_year(look):
    text = f"Name,Aug-25,Sep-25,Oct-25\n{PLAYERS}"
    assert question(look(text)) == "months"
    assert dates(look(text, months="months")) == ["2025-08-01", "2025-09-01", "2025-10-01"]
    assert dates(look(text, months="days")) == ["2025-08-25", "2025-09-25", "2025-10-25"]
    assert dates(look(f"Name,Sep 25,Oct 23,Oct 30\n{PLAYERS}")) == ["2025-09-25", "2025-10-23", "2025-10-30"]


@pytest.mark.parametrize("name", ["Sub", "Sub 2", "Ghost", "DUMMY", "Cut off", "Fantasma", "Kitty", "?"])
def test_a_row_that_may_be_nobody_is_asked_about(look, name):
    text = f"{WEEKS}{PLAYERS}{name},30,35,30"
    assert question(look(text)) == "row-5"
    assert scores(look(text, row_5="no")) == SEASON
    assert scores(look(text, row_5="yes"))[name] == [30, 35, 30]


def test_kitty_among_the_players_is_one_and_a_ghost_of_many_nights_is_one_question(look):
    assert scores(look(f"{WEEKS}Kitty,30,35,30\n{PLAYERS}Di House,1,2,1"))["Kitty"] == [30, 35, 30]
    found = look("Week,Name,Total\n1,Ann,50\n1,Ghost,30\n2,Ann,40\n2,Ghost,30", row_3="no")
    assert scores(found) == {"Ann": [50, 40]}


def test_a_pair_may_be_called_anything_but_a_line_that_names_the_winners_is_no_pair(look):
    found = look("Team,Total\nAnn & Bo,9\nTop Table: Cy & Di,9\nWinners: Ann & Bo,9")
    assert list(scores(found)) == ["Ann & Bo", "Top Table"]


@pytest.mark.parametrize("headings", ["Week One,Week Two,Week Three", "J1,J2,J3", "Fecha 1,Fecha 2,Fecha 3"])
def test_weeks_are_known_in_other_words(look, headings):
    assert scores(found := look(f"Name,{headings}\n{PLAYERS}")) == SEASON
    assert dates(found) == ["2025-11-05", "2025-11-12", "2025-11-19"]


@pytest.mark.parametrize(
    "headings", ["Session 1,Session 2,Session 3", "Legion,Elks,VFW", "First,Second,Third"]
)
def test_other_columns_of_scores_are_asked_about(look, headings):
    text = f"Name,{headings}\n{PLAYERS}"
    assert question(look(text)) == question(look(text, COMMAND)) == "numbers"
    assert scores(look(text, numbers="weeks")) == SEASON
    assert scores(look(text, COMMAND, numbers="games"))["Ann Lee"] == [121]


@pytest.mark.parametrize(
    "text", ["Name,Age,Dues\nAnn,68,20\nBo,71,20", "Name\nTeam 1\nTeam 2", "Ann 1\nBo 2", "Ann\nBo 2\nCy"]
)
def test_a_roster_with_numbers_stays_one(look, text):
    assert (found := look(text)).refusal is None
    assert found.people
    assert not found.nights


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee 52\nBo Diaz 47\nCy Young 61",
        "Tuesday's euchre\n1. Cy Young - 61\n2. Ann Lee - 52\n3. Bo Diaz - 47",
        "Ann Lee: 52 pts\nBo Diaz: 47 pts\nCy Young: 61 pts",
        "Nov 5\nAnn Lee 52\nBo Diaz 47\nCy Young 61",
        "Name Score\nAnn Lee 52\nBo Diaz 47\nCy Young 61",
        "Ann Lee 30 22 52\nBo Diaz 20 27 47\nCy Young 31 30 61",
        "Ann Lee.....52\nBo Diaz.....47\nCy Young....61",
    ],
)
def test_typed_lines_are_names_and_scores(look, text):
    assert scores(look(text, numbers="total")) == NIGHT


@pytest.mark.parametrize(
    ("heading", "values", "titles"),
    [
        ("Session", ("Afternoon", "Evening"), ["Afternoon", "Evening"]),
        ("Year", (2024, 2025), ["2024", "2025"]),
        ("Tournament no.", (1, 2), ["Tournament no. 1", "Tournament no. 2"]),
        ("Where", ("Elks", "Legion"), ["Elks", "Legion"]),
    ],
)
def test_a_column_that_may_tell_events_apart_is_asked_about(look, heading, values, titles):
    text = heading + ",Name,Total\n{0},Ann,5\n{0},Bo,6\n{1},Ann,7\n{1},Di,8".format(*values)
    assert question(look(text)) == "events"
    assert scores(found := look(text, events="event")) == {"Ann": [5, 7], "Bo": [6], "Di": [8]}
    assert [night.title for night in found.nights] == titles


def test_a_column_that_says_no_more_than_the_date_is_not_asked_about(look):
    text = "Session,Date,Name,Total\n1,2025-11-05,Ann,5\n1,,Bo,6\n2,2025-11-12,Ann,4\n2,,Bo,3"
    assert scores(look(text)) == {"Ann": [5, 4], "Bo": [6, 3]}


def test_a_partner_with_no_row_of_their_own_shares_this_one(look):
    assert scores(look("Name,Partner,Total\nAnn,Bo,52\nCy,Di,47")) == {"Ann & Bo": [52], "Cy & Di": [47]}
    assert scores(look("Name,Partner,Total\nAnn,Bo,52\nBo,Ann,52")) == {"Ann": [52], "Bo": [52]}


def test_a_phone_number_that_has_lost_digits_is_not_stored(look):
    found = look("Name,Phone\nAnn,4.91511E+12\nBo,5.551234567E+09")
    assert [each.contact for each in found.people] == ["", "5551234567"]
    assert "“4.91511E+12” has lost digits" in found.warnings[0]


def test_answers_hold_until_the_import(organizer, club):
    importer = Importer(organizer, f"Name,Legion,Elks,VFW\n{RUNNING}")
    assert "games or weeks?" in words(importer.page)
    assert "the scores keep rising" in importer.send(**{"answer numbers": "weeks"})
    importer.send(**{"answer rising": "running"})
    importer.finish()
    assert [rows(each)["Ann Lee"]["points"] for each in Event.objects.order_by("date")] == [50, 40, 31]


@pytest.mark.parametrize("text", ["Ann Lee 68\nBo Diaz 71", "Name,Rating,Years\nAnn Lee,5,8\nBo Diaz,7,3"])
def test_numbers_that_are_no_scores_leave_only_the_names(organizer, club, text):
    importer = Importer(organizer, text)
    importer.send(**{"answer numbers": "roster"})
    importer.finish()
    assert sorted(Player.objects.values_list("name", flat=True)) == ["Ann Lee", "Bo Diaz"]
    assert not Event.objects.exists()


def test_typed_lines_may_stand_under_their_weeks(look):
    found = look("Week 1\nAnn Lee 52\nBo Diaz 47\nWeek 2\nAnn Lee 50\nBo Diaz 41", numbers="total")
    assert scores(found) == {"Ann Lee": [52, 50], "Bo Diaz": [47, 41]}
