"""Which nights a file holds, and when each was."""

import datetime

import pytest

from league.files.grids import read_grids
from league.files.kinds import RESULTS
from league.files.problems import Ambiguous, Problems
from league.files.readings import Reading
from league.files.results import read_sheets
from league.files.sheets import lay_out, lay_out_nights
from tests.calendars import it_is
from tests.sheets import workbook

day = datetime.date.fromisoformat
SIDES = "Side A,Side B,Score A,Score B"
GAME = "Ann & Bo,Cy & Di,10,4"


@pytest.fixture(autouse=True)
def _today(monkeypatch):
    it_is(monkeypatch, "2026-12-10")


def nights(content, warnings=None, **said):
    grids = read_grids(content.encode() if isinstance(content, str) else content, [])
    layouts = lay_out_nights(grids, RESULTS, said.get("sheet", "")) or [lay_out(grids, RESULTS)]
    return read_sheets(layouts, Reading(**said), [] if warnings is None else warnings)


def anns(content, warnings=None, **said):
    return {str(night.date): night.cards["ann"].total for night in nights(content, warnings, **said)}


def weeks(content, **said):
    return [(str(night.date), night.week, night.is_dated_by_week) for night in nights(content, **said)]


def asked(content, **said):
    with pytest.raises(Ambiguous) as question:
        nights(content, **said)
    return question.value.key, list(question.value.ways)


def totals(points):
    return [["Name", "Total"], ["Ann", points]]


@pytest.mark.parametrize(
    "content",
    [
        "Name,Nov 5th,Nov 12th,Total\nAnn,50,40,90",
        "Name,12 nov,5 nov\nAnn,40,50",
        "Name,11-5,11-12,Total\nAnn,50,40,90",
        "Name,5.11,12.11\nAnn,50,40",
        "Name,Nov 5,Nov 12,Dec 17,Jan 7\nAnn,50,40,,0",
        "Name,Hcp,Nov 5,Wins,Nov 12,Wins,November,Avg,Rank\nAnn,44,50,3,40,2,90,45,1",
        "Name,Nov 5,Oct total,Nov 12,Notes\nAnn,50,33,40,new",
        "Name,Date,Points\nAnn,Nov 5,50\nBo,,3\nAnn,Nov 12,40",
        "Name,Week,Points\nAnn,Nov 5,50\nAnn,Nov 12,40",
        workbook(**{"Nov 12": totals(40), "Nov 5": totals(50), "Dec 17": totals(None)}),
    ],
    ids=range(10),
)
def test_two_november_nights_need_no_question(content):
    assert anns(content) == {"2026-11-05": 50, "2026-11-12": 40}


def test_a_heading_may_give_both_week_and_date():
    read = weeks("Name,Week 1 (Nov 5),Wk 2 - 11/19,Week 3\nAnn,5,4,3", date=day("2026-11-05"))
    assert read == [("2026-11-05", 1, False), ("2026-11-19", 2, False), ("2026-11-26", 3, True)]


def test_a_week_that_stands_for_two_dates_is_not_kept():
    read = weeks("Name,Week 1 (Oct 1),Week 1 (Nov 5)\nAnn,5,4")
    assert read == [("2026-10-01", None, False), ("2026-11-05", None, False)]


@pytest.mark.parametrize(
    "content",
    [
        "Name,Week 5,Week 7,Week 8,Week 9\nAnn,5,4,,0",
        "Name,Week,Points\nAnn,5,5\nBo,,1\nAnn,Week 7,4\nAnn,8,",
        workbook(
            **{"Week 7": totals(4), "Week 5": totals(5), "Week 8": totals(None), "Week 9": totals(0)[:1]}
        ),
        f"Week,Round,{SIDES}\n5,1,{GAME}\n,2,{GAME}\n7,1,{GAME}",
    ],
    ids=["columns", "rows", "sheets", "games"],
)
def test_weeks_count_from_the_seasons_first_or_the_given_date_or_end_today(content):
    assert weeks(content) == [("2026-11-26", 5, True), ("2026-12-10", 7, True)]
    from_october = [("2026-10-29", 5, True), ("2026-11-12", 7, True)]
    assert weeks(content, date=day("2026-10-01")) == from_october
    warnings = []
    assert weeks(content, warnings=warnings, week_1=day("2026-10-01"), date=day("2026-12-01")) == from_october
    assert any("week 1 was 2026-10-01" in warning for warning in warnings)


def test_a_single_column_keeps_its_date_but_the_given_one_overrules_a_single_nights_cells():
    assert anns("Name,Nov 5\nAnn,5", date=day("2026-11-01")) == {"2026-11-05": 5}
    assert anns("Name,Date,Points\nAnn,soon,5", date=day("2026-11-01")) == {"None": 5}


def test_a_workbook_of_one_sheet_so_far_is_dated_by_its_name():
    assert anns(workbook(**{"Nov 5": totals(5)})) == {"2026-11-05": 5}
    assert weeks(workbook(**{"Week 1": totals(5)})) == [("2026-12-10", 1, True)]


@pytest.mark.parametrize(
    "content",
    [
        "Name,Dec 26,Jan 2,Jan 9\nAnn,1,2,3",
        "Name,1/9,1/2,12/26\nAnn,3,2,1",
        workbook(**{"Jan 9": totals(3), "Jan 2": totals(2), "Dec 26": totals(1)}),
    ],
    ids=["columns", "newest first", "sheets"],
)
def test_a_grown_sheet_lands_on_its_old_dates_years_later(content):
    read = anns(content, season_dates=[day("2023-12-26"), day("2024-01-02")])
    assert read == {"2023-12-26": 1, "2024-01-02": 2, "2024-01-09": 3}


def test_a_new_night_follows_the_season():
    assert anns("Name,Jan 9\nAnn,3", season_dates=[day("2023-12-26")]) == {"2024-01-09": 3}


def test_a_sheet_sorted_by_name_says_nothing_of_order():
    content = "Name,Date,Points\nAnn,Jan 6,1\nAnn,Mar 3,2\nBo,Oct 7,3\nBo,Dec 2,4\nBo,Jan 6,5"
    assert [str(night.date) for night in nights(content)] == [
        "2025-10-07",
        "2025-12-02",
        "2026-01-06",
        "2026-03-03",
    ]


@pytest.mark.parametrize(
    ("content", "said", "ways"),
    [
        ("Name,Mar 4,Oct 8\nAnn,1,2", {}, ["2026-03-04..2026-10-08", "2025-10-08..2026-03-04"]),
        (
            "Name,Tue 5 Nov\nAnn,1",
            {"date": day("2026-11-05")},
            ["2024-11-05..2024-11-05", "2026-11-05..2026-11-05"],
        ),
        (
            "Name,2025-12-23,2025-12-30,2025-01-06\nAnn,1,2,3",
            {},
            ["2025-12-23..2026-01-06", "2025-01-06..2025-12-30"],
        ),
    ],
    ids=["either way round", "weekday against date", "last year's number"],
)
def test_years_in_doubt_are_asked_about(content, said, ways):
    assert asked(content, **said) == ("years", ways)
    for way in ways:
        read = list(anns(content, answers={"years": way}, **said))
        assert f"{read[0]}..{read[-1]}" == way


@pytest.mark.parametrize("heading", ["Nov 31", "Novmber 12", "Nvo 12", "11//12", "12", "Week 2 (Nvo 12)"])
def test_a_slip_among_good_dates_is_refused(heading):
    with pytest.raises(Problems, match="is not a date"):
        nights(f"Name,Nov 5,{heading},Nov 19\nAnn,50,40,30")


@pytest.mark.parametrize(
    ("content", "key", "date"),
    [
        ("Name,Nov 5,Turkey shoot,Nov 19\nAnn,50,40,30", "column-3", "2026-11-12"),
        ("Name,Nov 5,,Nov 19\nAnn,50,40,30", "column-3", "2026-11-12"),
        ("Name,Nov 5,Nov 19,Cup\nAnn,50,30,40", "column-4", "2026-11-26"),
        ("Name,Cup,Nov 19,Nov 5\nAnn,40,30,50", "column-2", "2026-11-26"),
        ("Name,Nov 5,Nov 19\nAnn,50,30,40", "column-4", "2026-11-26"),
    ],
)
def test_scores_with_no_date_are_asked_about(content, key, date):
    dated = {"2026-11-05": 50, "2026-11-19": 30}
    assert asked(content) == (key, ["night", "out"])
    assert anns(content, answers={key: "out"}) == dated
    assert anns(content, answers={key: "night"}) == dated | {date: 40}


def test_a_column_that_the_total_leaves_out_is_warned_of():
    assert len(nights("Name,Nov 5,Raffle,Nov 19,Total\nAnn,50,40,30,80", warnings := [])) == 2
    assert warnings == ["Row 1: column “Raffle” has no date or week, and is left out."]


def test_one_date_twice_is_refused():
    with pytest.raises(Problems, match="“Nov 5” and “5 Nov” would both be 2026-11-05"):
        nights("Name,Nov 5,5 Nov\nAnn,1,2")
    with pytest.raises(Problems, match="Two sheets hold the same date"):
        nights(workbook(**{"Nov 5": totals(1), "5 Nov": totals(2)}))


def test_rows_whose_date_is_written_in_two_ways_are_one_night():
    first, _second = nights("Name,Date,Points\nAnn,Nov 5,1\nBo,5 November,2\nAnn,Nov 12,3")
    assert list(first.cards) == ["ann", "bo"]


def test_a_problem_names_its_sheet():
    sheets = {name: [["Name", "Date", "Total"], ["Ann", name, 1]] for name in ("Nov 5", "Spring")}
    with pytest.raises(Problems, match="Spring: Row 2: “Spring” is not a date"):
        nights(workbook(**sheets), sheet="*")


def test_each_event_is_a_night_and_two_may_share_a_date():
    content = (
        f"Torneo,Date,Round,{SIDES}\nOpen,2026-11-05,1,{GAME}\n,,2,{GAME}\nPlate,,1,{GAME}\n"
        f"OPEN,,3,{GAME}\nCup,2026-10-01,1,{GAME}"
    )
    read = [(night.title, str(night.date), len(night.rounds)) for night in nights(content)]
    assert read == [("Cup", "2026-10-01", 1), ("Open", "2026-11-05", 3), ("Plate", "2026-11-05", 1)]


def test_events_need_no_dates():
    read = nights("Event,Name,Total\nOpen,Ann,5\n,Bo,4\nPlate,Ann,3")
    assert [(night.title, night.date, len(night.cards)) for night in read] == [
        ("Open", None, 2),
        ("Plate", None, 1),
    ]


@pytest.mark.parametrize(
    "content",
    [
        "Event,Name,Total\nOpen,Ann,5\nopen,Bo,4",
        "Event,Spring Open\nDate,Nov 5\nName,Total\nAnn,5\nBo,4",
        "Event\nName,Total\nAnn,5\nBo,4",
        workbook(Event=[*totals(5), ["Bo", 4]]),
    ],
    ids=range(4),
)
def test_one_event_has_no_title(content):
    [night] = nights(content)
    assert (night.title, len(night.cards)) == ("", 2)
