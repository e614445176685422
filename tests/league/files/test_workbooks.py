"""Every kind of sheet reads the same however it is saved, as text or as a workbook."""

from datetime import date, datetime, time

import pytest

from games.refusal import Refusal
from league.files.grids import read_grids
from league.files.kinds import KINDS
from league.files.leagues.matches import read_matches
from league.files.leagues.squads import read_squads, typed_squads
from league.files.own_charts import read_own_chart
from league.files.pastes import pasted_lines
from league.files.problems import Problems
from league.files.readings import Reading
from league.files.results import read_nights
from league.files.rosters import read_roster
from league.files.sheets import lay_out
from tests.workbooks import (
    FORMATS,
    UNCALCULATED,
    WORKBOOKS,
    Error,
    Merged,
    Morning,
    as_csv,
    as_ods,
    as_xlsx,
    with_replaced,
)

FIRST, SECOND = date(2026, 11, 5), date(2026, 11, 12)


def laid_out(content, *kinds):
    return lay_out(read_grids(content, []), kinds or list(KINDS.values()))


def people(layout):
    return [(each.title, *each.names, each.contact) for each in read_roster(layout, [])]


def teams(layout):
    return [(each.title, each.home, *each.names) for each in read_squads(layout, [])]


def matches(layout):
    return [
        (each.date, each.time, each.venue, *each.sides, each.score)
        for each in read_matches(layout, Reading(), [])
    ]


def totals(layout):
    return {
        night.date: {night.names[key]: card.total for key, card in night.cards.items()}
        for night in read_nights(layout, Reading(), [])
    }


def scores(layout):
    [night] = read_nights(layout, Reading(), [])
    return [[result.scores for _seated, result in played.tables] for played in night.rounds]


def tricks(layout):
    [night] = read_nights(layout, Reading(), [])
    return [[hand.makers_tricks for hand in played.tables[0][1]] for played in night.rounds]


def chart(layout):
    return [each.tables for each in read_own_chart(layout.rows([]), list("ABCDEFGH"), 4, 1)]


SHEETS = {
    "roster": (
        [["Name", "Phone"], ["Seán Lee", 4915112345678], ["Bo Diaz", None]],
        people,
        [("", "Seán Lee", "4915112345678"), ("", "Bo Diaz", "")],
    ),
    "partnerships": (
        [["Team", "Player 1", "Player 2"], [180, "Ann Lee", "Bo Diaz"]],
        people,
        [("180", "Ann Lee", "Bo Diaz", "")],
    ),
    "teams": (
        [["Team", "Home", "Name"], [Merged("Anchor", 2), Merged("Quay", 2), "Ann"], [None, None, "Bo"]],
        teams,
        [("Anchor", "Quay", "Ann", "Bo")],
    ),
    "matches": (
        [
            ["Date", "Time", "Home", "Away", "Home score", "Away score"],
            [FIRST, time(7, 30), "Anchor", "Bell", 5, 4],
            [SECOND, time(20), "Bell", "Anchor", None, None],
        ],
        matches,
        [(FIRST, "19:30", "", "Anchor", "Bell", (5, 4)), (SECOND, "20:00", "", "Bell", "Anchor", None)],
    ),
    "totals": (
        [
            [Merged("Winter night", 2, 3)],
            [],
            ["Name", "Game 1", "Game 2", "Total", "Average"],
            ["Ann", 9, 7.5, 16.5, 8.25],
            ["Bo", 0, None, 0, Error("#DIV/0!")],
            ["Total", 9, Error(), Error()],
        ],
        totals,
        {None: {"Ann": 16.5, "Bo": 0}},
    ),
    "season": (
        [["Name", FIRST, datetime(2026, 11, 12, 19, 30)], ["Ann", 52.5, 40], ["Bo", None, 0]],
        totals,
        {FIRST: {"Ann": 52.5}, SECOND: {"Ann": 40, "Bo": 0}},
    ),
    "games": (
        [
            ["Round", "Side A", "Side B", "Score A", "Score B"],
            [Merged(1, 2), "A & B", "C & D", 10, 0],
            [None, "E & F", "G & H", 7, 11],
            [2, "A & C", "B & D", 10, 9],
        ],
        scores,
        [[(10, 0), (7, 11)], [(10, 9)]],
    ),
    "cards": (
        [
            ["Name", "Partner", "Opponent 1", "Opponent 2", "Round", "Total"],
            ["Ann", "Cy", "Bo", "Di", 1, 10],
            ["Cy", "Ann", "Bo", "Di", 1, 10],
            ["Bo", "Di", "Ann", "Cy", 1, 7],
            ["Di", "Bo", "Ann", "Cy", 1, 7],
        ],
        scores,
        [[(10, 7)]],
    ),
    "hands": (
        [["Game", "Maker", "Alone", "Tricks"], [1, 1, True, 5], [1, 1, True, 5], [1, 3, False, 5]],
        tricks,
        [[5, 5, 5]],
    ),
    "chart": (
        [["Round", "Table", "Seat 1", "Seat 2", "Seat 3", "Seat 4"], [1, 1, 1, 2, 3, 4], [1, 2, 8, 7, 6, 5]],
        chart,
        [((1, 2, 3, 4), (8, 7, 6, 5))],
    ),
}


@pytest.mark.parametrize("save", FORMATS)
@pytest.mark.parametrize("kind", SHEETS)
def test_every_kind_of_sheet_reads_the_same_however_it_is_saved(kind, save):
    lines, read, meant = SHEETS[kind]
    said = [KINDS[kind]] if kind == "matches" else []
    assert read(laid_out(save(lines), *said)) == meant


@pytest.mark.parametrize("save", FORMATS)
@pytest.mark.parametrize(
    ("lines", "cell"),
    [
        ([["Name", "Game 1", "Game 2"], ["Ann", 5, Error()]], "C2 shows the error #REF!"),
        ([["Name", "Email"], [Error("#N/A"), "a@example.org"], ["Bo"]], "A2 shows the error #N/A"),
        ([["Ann Lee"], [Error("#N/A")], ["Bo Diaz"]], "A2 shows the error #N/A"),
        ([["Name", FIRST, Error()], ["Ann", 5, 6]], "C1 shows the error #REF!"),
    ],
)
def test_an_error_in_a_column_that_is_used_is_refused_by_its_cell(save, lines, cell):
    with pytest.raises(Problems, match=f"Cell {cell}. Correct its formula"):
        laid_out(save(lines)).rows([])


@pytest.mark.parametrize("error", ["#N/A", "#N/D", "#¡VALOR!", "#¿NOMBRE?", "#¡DIV/0!", "Err:502", "#####"])
def test_an_error_is_no_name_and_no_absence(error):
    for lines in ([["Name", "Total"], [error, 5]], [["Name", "Week 1", "Week 2"], ["Ann", 5, error]]):
        with pytest.raises(Problems, match="shows the error"):
            laid_out(as_csv(lines)).rows([])
    with pytest.raises(Refusal, match="is a spreadsheet's error"):
        pasted_lines(f"Ann Lee\n{error}")
    with pytest.raises(Refusal, match="is a spreadsheet's error"):
        typed_squads(f"Anchor: Ann, {error}", [])


def test_a_name_with_a_hash_is_no_error():
    lines = [["Team", "Total"], ["#1", 5], ["#Winning!", 4]]
    assert totals(laid_out(as_csv(lines))) == {None: {"#1": 5, "#Winning!": 4}}


@pytest.mark.parametrize("save", WORKBOOKS)
def test_an_uncalculated_formula_is_refused_only_in_a_column_that_is_used(save):
    with pytest.raises(Problems, match="Cell C2 has a formula with no stored value"):
        totals(laid_out(save([["Name", "Game 1", "Game 2"], ["Ann", 5, UNCALCULATED]])))
    lines = [["Name", "Game 1", "Average"], ["Ann", 5, UNCALCULATED]]
    assert totals(laid_out(save(lines))) == {None: {"Ann": 5}}


def test_a_formula_that_gives_empty_text_is_an_empty_cell_and_a_stand_in_zero_is_refused():
    lines = [["Name", "Game 1", "Game 2"], ["Ann", 5, UNCALCULATED]]
    for content in (
        with_replaced(as_xlsx(lines), b'<c r="C2">', b'<c r="C2" t="str">'),
        with_replaced(as_ods(lines), b'9+7"/>', b'9+7"><text:p/></table:table-cell>'),
    ):
        assert totals(laid_out(content)) == {None: {"Ann": 5}}
    with pytest.raises(Problems, match="Cell C2 has a formula with no stored value"):
        totals(laid_out(with_replaced(as_xlsx(lines), b"</f>", b"</f><v>0</v>")))


@pytest.mark.parametrize("save", [as_csv, as_xlsx, as_ods])
def test_a_time_that_shows_am_is_in_the_morning(save):
    lines = [["Date", "Time", "Home", "Away"], [FIRST, Morning(time(9, 30)), "Anchor", "Bell"]]
    assert matches(laid_out(save(lines)))[0][1] == "09:30"


@pytest.mark.parametrize("save", WORKBOOKS)
def test_a_date_keeps_its_time(save):
    cells = [datetime(2026, 11, 5, 19, 30), datetime(2026, 11, 5, 7, 30), datetime(2026, 11, 5), FIRST]
    [grid] = read_grids(save([cells]), [])
    assert grid.lines == [(1, ["2026-11-05 19:30", "2026-11-05 7:30", "2026-11-05", "2026-11-05"])]


@pytest.mark.parametrize("save", WORKBOOKS)
def test_a_merged_cell_holds_for_its_own_rows(save):
    lines = [
        [Merged("Date", 2), Merged("Time", 2), Merged("Venue", 2), Merged("Home", 2), Merged("Away", 2)],
        [None],
        [Merged(FIRST, 3), Merged(time(7, 30), 2), Merged("Quay", 2), "A", "B"],
        [None, None, None, "C", "D"],
        [None, None, None, "E", "F"],
    ]
    assert [each[:4] for each in matches(laid_out(save(lines)))] == [
        (FIRST, "19:30", "Quay", "A"),
        (FIRST, "19:30", "Quay", "C"),
        (FIRST, "", "", "E"),
    ]


@pytest.mark.parametrize("save", WORKBOOKS)
def test_a_merged_name_holds_for_its_rounds_and_a_merged_score_counts_once(save):
    lines = [["Name", "Round", "Points"], [Merged("Ann", 3), 1, Merged(9, 2)], [None, 2], [None, 3, 4]]
    assert totals(laid_out(save(lines))) == {None: {"Ann": 13}}
