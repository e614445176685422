"""Dates as clubs write them, and the years that they leave out."""

import datetime

import pytest

from league.files.dates import looks_like_a_day, read_dates
from league.files.problems import Ambiguous, Problems
from tests.calendars import it_is


@pytest.fixture(autouse=True)
def _today(monkeypatch):
    it_is(monkeypatch, "2026-12-10")


def dates(texts, order="", near="", **options):
    rows = {text: row for row, text in enumerate(texts.split("|"), 2)}
    read = read_dates(rows, order, near=datetime.date.fromisoformat(near) if near else None, **options)
    return " ".join(str(read[text]) for text in rows)


@pytest.mark.parametrize(
    "text",
    [
        *("Week 1 (Nov 5)", "Nov 5 (Week 1)", "Week of Nov 5", "Week 5 Nov", "Semana 2: 5 nov", "Nov 5th"),
        *("5th of November", "Thurs. 5 Nov", "5-Nov", "5-Nov-26", "Nov 5 '26", "Nov 5 pts", "Nov 5 (Legion)"),
        *(
            "jueves, 5 de noviembre de 2026",
            "Nov 5-6, 2026",
            "5 y 6 de noviembre",
            "Nov 5 - Nov 6",
            "Final (5 nov)",
        ),
        *("2026-11-05 19:30", "2026-11-05T19:30:00", "Nov 5 at 7pm", "46331", "46331.8125", "20261105"),
    ],
)
def test_the_fifth_of_november(text):
    assert looks_like_a_day(text)
    assert dates(text) == "2026-11-05"


@pytest.mark.parametrize(
    ("text", "order", "date"),
    [
        ("Wk 3 - 11/19", "", "2026-11-19"),
        ("11/5", "mdy", "2026-11-05"),
        ("5.11.", "dmy", "2026-11-05"),
        ("5-11", "dmy", "2026-11-05"),
        ("2026-11-05", "dmy", "2026-11-05"),
        ("1/12-13/2026", "mdy", "2026-01-12"),
        ("Jan 12-13, 2026", "", "2026-01-12"),
        ("Dec 31 - Jan 1, 2026", "", "2025-12-31"),
        ("martes, 5 de mayo de 2026", "", "2026-05-05"),
        ("mar 5 may", "", "2026-05-05"),
        ("Mar 5", "", "2026-03-05"),
        ("1º de mayo", "", "2026-05-01"),
        ("Tue 5 Nov", "", "2024-11-05"),
        ("Fri 03/04/2026", "", "2026-04-03"),
    ],
)
def test_other_days(text, order, date):
    assert dates(text, order) == date


@pytest.mark.parametrize(
    "text",
    [
        *("Game 1", "1", "12", "Set 2", "Marcador 1", "May", "June", "April Jones", "Mar", "10-7", "5.11"),
        *(
            "Oct total",
            "November",
            "Nov 2026",
            "Week 12",
            "Score (0-10)",
            "Total (Nov 5)",
            "2025/26",
            "12345",
            "",
        ),
    ],
)
def test_what_is_no_day(text):
    assert not looks_like_a_day(text)


@pytest.mark.parametrize(
    "text", ["Nov 31", "Nov 32", "32 Nov 26", "Novmber 12", "13/13", "2026-13-05", "29/2/2026", "5"]
)
def test_a_slip_is_named(text):
    with pytest.raises(Problems, match=f"^Row 3: “{text}” is not a date"):
        dates(f"Nov 5|{text}|Nov 19")


@pytest.mark.parametrize(
    ("texts", "read"),
    [
        ("Dec 30|Jan 6", "2025-12-30 2026-01-06"),
        ("6 Jan|30 Dec|23 Dec", "2026-01-06 2025-12-30 2025-12-23"),
        ("Dec 3|Dec 17", "2025-12-03 2025-12-17"),
        ("Nov 5|Nov 19|Nov 12", "2026-11-05 2026-11-19 2026-11-12"),
        ("Dec 2|Feb 3|Jan 6|Nov 4", "2025-12-02 2026-02-03 2026-01-06 2025-11-04"),
        ("Mar 17|Mar 24|Oct 6|Oct 13", "2026-03-17 2026-03-24 2026-10-06 2026-10-13"),
        ("Oct 13|Oct 6|Mar 24|Mar 17", "2026-10-13 2026-10-06 2026-03-24 2026-03-17"),
        ("Dec 23|Dec 30, 2019|Jan 6", "2019-12-23 2019-12-30 2020-01-06"),
        ("11/5|11/12", "2026-11-05 2026-11-12"),
        ("5/11|12/11", "2026-11-05 2026-11-12"),
        ("3/4/26|10/4/26|1/5/26", "2026-04-03 2026-04-10 2026-05-01"),
    ],
)
def test_a_seasons_dates_are_close_together_and_past(texts, read):
    assert dates(texts) == read


@pytest.mark.parametrize("texts", ["11/5", "1/5|2/5|3/5"])
def test_day_and_month_are_asked_about_where_nothing_settles_them(texts):
    with pytest.raises(Ambiguous) as asked:
        dates(texts)
    assert asked.value.key == "date_order"


def test_the_given_date_settles_year_and_order():
    assert dates("11/5", near="2023-11-05") == "2023-11-05"
    assert dates("Dec 17|Jan 7", near="2021-01-07") == "2020-12-17 2021-01-07"


def test_a_leap_day_is_never_moved():
    assert dates("Feb 22|Feb 29", near="2024-02-22") == "2024-02-22 2024-02-29"
    with pytest.raises(Problems, match="“Feb 29” is not a date"):
        dates("Feb 22|Feb 29")


def test_a_weekday_that_disagrees_with_the_others_is_named():
    with pytest.raises(Problems, match="“Thu 18 Nov” would be 2026-11-18"):
        dates("Thu 5 Nov|Thu 12 Nov|Thu 18 Nov")


def test_fixtures_may_be_to_come():
    assert dates("Jan 7|Jan 14", ahead=True) == "2027-01-07 2027-01-14"
    assert dates("Oct 1|Dec 17|Mar 4", ahead=True) == "2026-10-01 2026-12-17 2027-03-04"
    assert dates("Dec 30|Jan 6", near="2030-12-01", ahead=True) == "2030-12-30 2031-01-06"
    two_divisions = dates("Oct 6|Dec 15|Mar 2|Oct 7|Dec 16|Mar 3", ahead=True)
    assert two_divisions == "2026-10-06 2026-12-15 2027-03-02 2026-10-07 2026-12-16 2027-03-03"
