"""Nights that are told by titles, by headings with more in them, and by sheets' names."""

import datetime
import zoneinfo

import pytest
from django.utils import timezone

from league.files.grids import read_grids
from league.files.kinds import PARTNERSHIPS, ROSTER
from league.files.problems import Problems
from league.files.rosters import read_roster
from league.files.sheets import lay_out
from league.models import Event
from tests.calendars import it_is
from tests.league.files.test_season_sheets import anns, asked, nights, totals
from tests.nights import rows, words
from tests.sheets import Importer, workbook

BOTH = {"2026-11-05": 50, "2026-11-12": 40}


@pytest.fixture
def december(monkeypatch):
    it_is(monkeypatch, "2026-12-10")


def listed(text, kind):
    return read_roster(lay_out(read_grids(text.encode(), []), [kind]), [])


@pytest.mark.parametrize(
    "content",
    [
        "Name,46331.8125,46338.8125\nAnn,50,40",
        "Name,Nov 5 Legion,Nov 12 @ Bob's,Total\nAnn,50,40,90",
        "Name,1 (11/5),2 (11/12)\nAnn,50,40",
        "Name,Nov 5 G1,Nov 5 G2,Nov 12 G1,Nov 12 G2\nAnn,20,30,40,DNP",
        ",Nov 5,,Nov 12,\nName,Game 1,Game 2,Game 1,Game 2\nAnn,20,30,15,25",
        ",Nov 5,,Nov 12,\nName,1,2,1,2\nAnn,20,30,15,25",
        "Name,Week 1,Week 2\n,11-5,11-12\nAnn,50,40",
        "Nov 5\nName,Total\nAnn,50\n\nNov 12\nName,Total\nAnn,40",
        "Día,Nombre,Puntos\n5 nov,Ann,50\n12 nov,Ann,40",
        "Euchre 2026-27\nName,Nov 5,Nov 12\nAnn,50,40",
        workbook(**{"11-5": totals(50), "11-12": totals(40)}),
    ],
    ids=range(11),
)
def test_two_nights_go_in_with_no_question(december, content):
    assert anns(content) == BOTH


@pytest.mark.parametrize(
    "content",
    [
        "Name,Week 1 Pts,Week 1 Loners,Week 2 Pts,Week 2 Loners\nAnn,50,1,40,2",
        "Name,Wk1 G1,Wk1 G2,Wk1 Total,Wk2 G1,Wk2 G2,Total\nAnn,20,30,50,15,25,90",
        "Nombre,1ª Jornada,2ª Jornada\nAnn,50,40",
        "Week,1,2\nAnn,50,40\nBo,3,4",
        "Night,Name,Points\n1,Ann,50\n2,Ann,40",
        workbook(First=totals(50), Second=totals(40), Standings=totals(90)),
    ],
    ids=range(6),
)
def test_two_weeks_count_from_the_given_date(december, content):
    assert anns(content, date=datetime.date(2026, 11, 5), sheet="*") == BOTH


def test_short_dates_need_not_fall_on_one_weekday_but_ranges_of_games_are_none(december):
    assert anns("Name,11-5,11-18\nAnn,50,40") == {"2026-11-05": 50, "2026-11-18": 40}
    assert anns("Name,1-4,5-8,Total\nAnn,50,40,90") == {"None": 90}


@pytest.mark.parametrize(
    ("title", "date"),
    [("Date:,11/19/2026", "2026-11-19"), ("Euchre night Nov 5", "2026-11-05"), ("Updated Nov 5", "None")],
)
def test_a_title_may_date_the_night(december, title, date):
    assert anns(f"{title}\nName,Total\nAnn,50") == {date: 50}


def test_a_title_of_another_year_is_asked_about(december):
    ways = ["2024-11-05..2025-01-07", "2025-11-05..2026-01-07"]
    assert asked("League 2024-25\nName,Nov 5,Jan 7\nAnn,50,40") == ("years", ways)


def test_days_that_a_spreadsheet_took_for_months_are_asked_about(december):
    headings = ["Name", datetime.date(2026, 5, 11), datetime.date(2026, 12, 11), "19/11/2026"]
    ways = ["2026-11-05..2026-11-19", "2026-05-11..2026-12-11"]
    assert asked(workbook(Season=[headings, ["Ann", 50, 40, 30]])) == ("years", ways)


def test_scores_under_a_second_row_of_dates_are_not_given_to_the_first(december):
    with pytest.raises(Problems, match="Row 3: other nights begin here, with “Oct 1”"):
        nights("Name,Sep 3,Sep 10\nAnn,50,40\nName,Oct 1,Oct 8\nBo,30,20")


@pytest.mark.parametrize("label", ["# Played", "No. playing", "How many", "Money in", "Subs paid"])
def test_head_counts_and_money_are_no_players(december, label):
    first, _second = nights(f"Name,Nov 5,Nov 12\nAnn,50,40\nBo,30,20\n{label},2,2")
    assert list(first.cards) == ["ann", "bo"]


def test_numbered_columns_with_a_nights_worth_of_points_are_asked_about(organizer):
    importer = Importer(organizer, "Name,1,2\nAnn,50,40\nBo,45,61")
    assert "games or weeks?" in words(importer.page)
    importer.send(**{"answer numbers": "weeks"})
    importer.finish(name="Winter")
    assert [rows(event)["Ann"]["points"] for event in Event.objects.order_by("date")] == [50, 40]


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_the_last_week_is_today_by_the_clubs_clock(zone):
    with timezone.override(zone):
        [night] = nights("Name,Week 1\nAnn,50")
    assert night.date == datetime.datetime.now(zoneinfo.ZoneInfo(zone)).date()


def test_a_ruled_line_is_nobody():
    assert [each.title for each in listed("Team\nAces\n-\nKings", PARTNERSHIPS)] == ["Aces", "Kings"]
    assert [each.names for each in listed("Name\nAnn\n-----\nBo", ROSTER)] == [["Ann"], ["Bo"]]


def test_a_phone_number_loses_a_spreadsheets_decimal():
    found = listed("Name,Phone\nAnn,5551234567.0\nBo,555.123.4560", ROSTER)
    assert [each.contact for each in found] == ["5551234567", "555.123.4560"]


def test_nights_in_rows_under_players_names_are_no_roster():
    with pytest.raises(Problems, match="Row 1: the players run across the top"):
        listed("Date,Ann Lee,Bo Diaz\nNov 5,50,40", ROSTER)
