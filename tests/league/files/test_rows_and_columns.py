"""No row or column of a sheet is dropped without a word, and none becomes a player or a night by mistake."""

import datetime
import io
import re

import pytest
from django.core.management import CommandError
from openpyxl import load_workbook

from league.files.absences import is_an_absence
from league.files.grids import read_grids
from league.files.kinds import KINDS, RESULTS
from league.files.problems import Ambiguous
from league.files.readings import Reading
from league.files.sheets import lay_out
from league.models import Event, Player
from league.reports.transfer.imports import preview
from tests.nights import rows, words
from tests.sheets import Importer, workbook

COMMAND, SITE = [kind.key for kind in RESULTS], list(KINDS)
WEEKS = "Name,Week 1,Week 2,Week 3\n"
PLAYERS = "Ann Lee,50,40,31\nBo Diaz,41,45,33\nCy Moss,38,42,47\n"
SEASON = {"Ann Lee": [50, 40, 31], "Bo Diaz": [41, 45, 33], "Cy Moss": [38, 42, 47]}
NIGHT = {"Ann Lee": [52], "Bo Diaz": [47], "Cy Young": [61]}
BARE = "Ann Lee,52\nBo Diaz,47\nCy Young,61\n"
SHEET = [["Name", "Total"], ["Ann", 9], ["Bo", 7]]


@pytest.fixture
def look(club):
    def at(content, kinds=SITE, **answers):
        answers = {key.replace("_", "-"): way for key, way in answers.items()}
        reading = Reading(kinds, name="Night", date=datetime.date(2025, 11, 5), answers=answers)
        return preview(club, content.encode() if isinstance(content, str) else content, reading)

    return at


def scores(found):
    """Each player's total on each night that they played."""
    assert found.refusal is None
    totals = {}
    for night in found.nights:
        for key, card in night.cards.items():
            totals.setdefault(night.names[key], []).append(card.total)
    return totals


def places(found):
    return sorted(each.place for each in found.left_out)


def doubted(found):
    return [each.place for each in found.left_out if each.may_hold_results]


def question(found):
    assert isinstance(found.refusal, Ambiguous), found.refusal
    return found.refusal.key


@pytest.mark.parametrize(
    "text",
    [
        BARE,
        "2,Ann Lee,52\n3,Bo Diaz,47\n1,Cy Young,61",
        "Ann,Lee,52\nBo,Diaz,47\nCy,Young,61",
        "52,Ann Lee\n47,Bo Diaz\n61,Cy Young",
        "Ann Lee, 52\nBo Diaz, 47\nCy Young, 61",
        f"Elm Street Euchre,2026\n\n{BARE}Players,3\nAverage,53.3",
        f"Players\n{BARE}Di Park,DNP",
    ],
)
def test_totals_without_headings_keep_their_first_player(look, text):
    assert scores(look(text, COMMAND)) == scores(look(text, numbers="total")) == NIGHT


@pytest.mark.parametrize(
    "text",
    [
        "1st,Cy Young,61\n2nd,Ann Lee,52\n3rd,Bo Diaz,47",
        "Ann Lee,30,22,52\nBo Diaz,20,27,47\nCy Young,30,31,61",
        "Ann Lee,52,30,22\nBo Diaz,47,47,-\nCy Young,61,30,31",
        "1,Ann Lee,1,51,52,2\n2,Bo Diaz,20,27,47,0\n3,Cy Young,30,31,61,1",
    ],
)
def test_places_or_a_sum_show_that_numbers_are_scores(look, text):
    assert scores(look(text)) == NIGHT


def test_numbers_that_could_be_games_or_weeks_are_asked_about(look):
    assert question(look(PLAYERS, COMMAND)) == "numbers"
    assert scores(look(PLAYERS, numbers="weeks")) == SEASON
    assert scores(look(PLAYERS, numbers="games"))["Ann Lee"] == [121]
    assert scores(look(PLAYERS, numbers="last"))["Ann Lee"] == [31]


@pytest.mark.parametrize("text", ["1,Ann & Bo,Cy & Di,10,7", "Aces,10,Bowers,7\nKings,4,Jacks,10"])
def test_games_without_headings_are_no_totals(look, text):
    assert "needs a row of headings" in str(look(text, COMMAND).refusal)


def test_teams_may_be_numbered_and_surnames_may_come_first(look):
    assert scores(look(",Total\nTeam 1,50\nTeam 2,40")) == {"Team 1": [50], "Team 2": [40]}
    assert list(scores(look("Diaz,Bob,52\nYoung,Tom,47", COMMAND, names="surname"))) == [
        "Bob Diaz",
        "Tom Young",
    ]


@pytest.mark.parametrize("headings", ["Name,Week 1,Week 2,Total", "Name,G1,G2,Total"])
def test_a_total_of_nought_beside_absences_is_no_score(look, headings):
    found = look(f"{headings}\nAnn,5,4,9\nBo,DNP,,0")
    assert (list(scores(found)), doubted(found), found.other_warnings) == (["Ann"], ["Row 3"], [])


def test_two_names_in_a_row_may_be_partners(look):
    text = "Ann Lee,Bob Diaz,52\nTom Young,Sue Park,47"
    assert question(look(text, COMMAND)) == "names"
    assert list(scores(look(text, COMMAND, names="pair"))) == ["Ann Lee & Bob Diaz", "Tom Young & Sue Park"]


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee,555-0101\nBo Diaz,555-0102",
        "Ann Lee,72,555-0101\nBo Diaz,68,555-0102",
        "Ann Lee,1951\nBo Diaz,1948",
        "1,Ann Lee\n2,Bo Diaz",
        "Name,Age\nAnn Lee,72\nBo Diaz,68",
        "Who,Age,Notes\nAnn Lee,72\nBo Diaz,68",
        ",Email,Phone\nAnn Lee,a@x.org,555-0101\nBo Diaz,b@x.org,",
        "Division A\nAnn Lee\nDivision B\nBo Diaz\n2 players",
    ],
)
def test_a_roster_is_not_taken_for_totals(look, text):
    assert [each.names for each in look(text).people] == [["Ann Lee"], ["Bo Diaz"]]


@pytest.mark.parametrize(("answer", "events"), [("total", 1), ("roster", 0)])
def test_the_site_asks_once_whether_numbers_are_scores_or_ages(organizer, club, answer, events):
    importer = Importer(organizer, BARE)
    assert "What are the numbers" not in importer.send(**{"answer numbers": answer})
    importer.finish()
    assert (sorted(each.name for each in Player.objects.all()), Event.objects.count()) == (
        list(NIGHT),
        events,
    )


@pytest.mark.parametrize("corner", ["", "Elm Street", "Winter 2025-26", "2025", "Nov 2025", "Date", "Who"])
def test_whatever_stands_over_a_column_of_names_it_is_the_name_column(look, corner):
    assert scores(look(f"{corner},Week 1,Week 2,Week 3\n{PLAYERS}")) == SEASON
    assert scores(look(f"{corner},2025-11-05,2025-11-12,2025-11-19\n{PLAYERS}")) == SEASON
    assert scores(look(f"{corner},G1,G2,G3\n{PLAYERS}"))["Ann Lee"] == [121]
    assert scores(look(f"{corner},Puntos\n{BARE}")) == NIGHT


@pytest.mark.parametrize("rank", ["", "Rank", "#", "Winter 2025"])
def test_names_may_follow_a_column_of_places(look, rank):
    found = look(f"{rank},,Total\n1,Cy Young,61\n2,Ann Lee,52\n3,Bo Diaz,47")
    assert (scores(found), found.warnings) == (NIGHT, [])


def test_a_first_row_that_counts_may_number_the_games_or_be_a_player(look):
    assert list(scores(look(f",1,2,3\n{PLAYERS}", numbers="games"))) == list(SEASON)
    assert question(look(text := f"Elm Street,1,2,3\n{PLAYERS}", numbers="games")) == "row-1"
    assert list(scores(look(text, numbers="games", row_1="no"))) == list(SEASON)


def test_words_for_an_absence():
    said = "DNP,dns,Away,sick,ill,hol,Vacation,no show,A,ABS,N/A,n.a.,–,.,x,baja,no vino,N.P.,Faltó"
    assert [
        word for word in [*said.split(","), "away (Florida)", "didn't play"] if not is_an_absence(word)
    ] == []
    not_said = ["45*", "45 (sub)", "4O", "O", "lO", "ten", "0", "½", "#N/A", "#REF!", "?", "out (12)", "A1"]
    assert list(filter(is_an_absence, not_said)) == []


@pytest.mark.parametrize("cell", ["45*", "45 (sub)", "4O", "lO", "ten", "#REF!"])
@pytest.mark.parametrize("row", ["Di Park,30,{},20", "Di Park,,{},", "Max,{0},{0},{0}"])
def test_a_number_with_a_mark_or_a_slip_is_refused(look, cell, row):
    refusal = look(WEEKS + PLAYERS + row.format(cell), words="absent").refusal
    assert (bool(re.search("(Row |Cell [B-D])5", str(refusal))), isinstance(refusal, Ambiguous)) == (
        True,
        False,
    )


def test_an_unknown_word_is_asked_about(look):
    text = f"{WEEKS}{PLAYERS}Di Park,30,Florida,DNP"
    assert (question(found := look(text)), "“Florida”" in str(found.refusal)) == ("words", True)
    assert scores(look(text, words="absent"))["Di Park"] == [30]
    assert "Row 5: “Florida” under Week 2" in str(look(text, words="mistake").refusal)


@pytest.mark.parametrize(
    "cells", [["cancelled"] * 2, ["SNOW", ""], ["no game", "0"], ["Thanksgiving", ""], ["0", "0"], ["", ""]]
)
def test_a_week_that_was_not_played_makes_no_night(look, cells):
    found = look("{}Ann,50,{},31\nBo,41,{},33".format(WEEKS, *cells))
    assert (scores(found), places(found)) == ({"Ann": [50, 31], "Bo": [41, 33]}, ["Column C"])
    assert found.dates == [datetime.date(2025, 11, 5), datetime.date(2025, 11, 19)]


@pytest.mark.parametrize(
    "row",
    [
        *(
            f"{label},50,45,47"
            for label in ("High score", "Winning score", "Weekly high", "Máximo", "Max", "HIGH", "")
        ),
        *(f"{label},38,40,31" for label in ("Low", "Min", "Puntuación más baja", "")),
        *(f"{label},43,42.3,37" for label in ("Avg", "Mean", "Promedio", "Average (all tables)", "")),
        *(f"{label},3,3,3" for label in ("# players", "#", "Count", "No. of players", "Asistentes", "")),
        *(f"{label},129,127,111" for label in ("TOTAL:", "Total points", "Total on the night", "")),
        *(f"{label},Ann Lee,Bo Diaz,Cy Moss" for label in ("Winner", "Hosted by", "Ganadora", "")),
        *("Median,41,42,33", "Pot,$20,$25,$20", "Pot,20,25,20", "50/50,12,9,14", "Winner,Ann (50),Bo (45),"),
        *("Notes,,Week 2 ran late,", "SUBS", "Division B", "Division B,Week 1,Week 2,Week 3", WEEKS.strip()),
    ],
)
def test_a_row_that_is_nobodys_is_left_out_above_or_below_the_players(look, row):
    for text, place in ((WEEKS + PLAYERS + row, "Row 5"), (f"{WEEKS}{row}\n{PLAYERS}", "Row 2")):
        found = look(text)
        assert (scores(found), len(found.left_out), found.warnings) == (SEASON, 1, [])
        assert places(found) in ([place], ["Row 1"] * ("Week 1" in row))


@pytest.mark.parametrize(
    "name",
    ["Max", "Min", "Máximo", "Hugh High", "Jo Low", "Bill Mean", "Count Basie", "Max Best", "Average Joes"],
)
@pytest.mark.parametrize("figures", ["60,61,62", "20,21,22", "50,30,20"])
def test_people_with_such_names_stay_people(look, name, figures):
    own = {name: [int(each) for each in figures.split(",")]}
    assert scores(look(f"{WEEKS}{PLAYERS}{name},{figures}")) == SEASON | own
    assert scores(look(f"{WEEKS}{name},{figures}\n{PLAYERS}High score,99,99,99")) == SEASON | own
    assert [each.names for each in look(f"Name\nAnn Lee\n{name}").people] == [["Ann Lee"], [name]]


def test_a_player_called_max_is_told_from_the_row_of_that_name(look):
    found = look(f"{WEEKS}{PLAYERS}Max,60,61,62\nMin,38,40,31\nMax,60,61,62\nAvg,47,47,43")
    assert scores(found) == SEASON | {"Max": [60, 61, 62]}


def test_each_division_may_have_its_own_summary(look):
    found = look(f"{WEEKS}{PLAYERS}Max,50,45,47\nDivision B\nDi,9,8,1\nEd,7,9,2\nFlo,1,1,3\nMax,9,9,3")
    assert list(scores(found)) == [*SEASON, "Di", "Ed", "Flo"]


@pytest.mark.parametrize("row", ["Max,50,40,31", "Big cheese,50,45,47", "Low,12,13,14", ",12,13,14"])
def test_a_row_in_doubt_is_asked_about(look, row):
    text = f"{WEEKS}Ann Lee,50,40,31\nBo Diaz,41,39,30\n{row}" if "Max" in row else WEEKS + PLAYERS + row
    key, name = f"row-{text.count(chr(10)) + 1}", row.split(",")[0]
    assert question(look(text)) == key
    assert name not in scores(look(text, **{key: "no"}))
    kept = look(text, **{key: "yes"})
    assert name in scores(kept) if name else "The name is missing" in str(kept.refusal)


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("Avg,Rank,Played,Best 2,High,Behind,Paid", ["40.3,2,3,90,50,6,20", "39.7,3,3,86,45,8,20"]),
        ("Total,Total (best 2),Points (avg)", ["121,90,40", "119,86,40"]),
        ("Total,Nov total", ["121,121", "119,119"]),
        ("Total", ["90", "86", "89"]),
        ("Avg to Nov 19,Paid Nov 5", ["40,5", "40,5"]),
    ],
)
def test_columns_that_are_worked_out_are_no_nights(look, headings, cells):
    lines = zip([WEEKS.strip(), *PLAYERS.splitlines()], [headings, *cells, ""], strict=False)
    found = look("\n".join(map(",".join, lines)))
    assert (scores(found), found.warnings) == (SEASON, [])


def test_a_venue_is_not_taken_for_a_figure(look):
    assert doubted(look("Name,Week 1,Pat's place,Top Hat,High\nAnn,5,4,3,5")) == ["Column C", "Column D"]


def test_a_wrong_total_is_still_refused(look):
    assert "Row 3: The total is 86" in str(
        look("Name,Wk 1,Wk 2,Wk 3,Total\nAnn,5,4,3,12\nBo,41,45,3,86").refusal
    )


@pytest.mark.parametrize(
    "headings",
    [
        "Name,Week 1,Week 2,Week 3\n,Nov 5,Nov 12,Nov 19",
        ",Week 1,Week 2,Week 3\nName,Nov 5,Nov 12,Nov 19",
        "Name,Nov 5,Nov 12,Nov 19\n,Week 1,Week 2,Week 3",
        "Winter\nWeek,1,2,3\nDate,Nov 5,Nov 12,Nov 19",
        "Week,1,2,3\nDate,Nov 5,Nov 12,Nov 19\nName",
    ],
)
def test_weeks_and_their_dates_become_one_heading(headings):
    layout = lay_out(read_grids(f"{headings}\n{PLAYERS}".encode(), []), RESULTS)
    assert layout.headings[1:] == ["Week 1 Nov 5", "Week 2 Nov 12", "Week 3 Nov 19"]
    assert [row.name for row in layout.rows([])] == list(SEASON)


@pytest.mark.parametrize(
    "text",
    [
        ",November,,December\nName,5,12,3\n" + PLAYERS,
        "Name,Week 1,2,3\n" + PLAYERS,
        ",Week 1,Week 2,Week 3\nName,Points,Points,Points\n" + PLAYERS,
        "Name,Week 1,,Week 2,,Week 3,,\n,Loners,Pts,Loners,Pts,Loners,Pts,Total\n"
        "Ann Lee,1,50,0,40,2,31,121\nBo Diaz,0,41,1,45,1,33,119\nCy Moss,0,38,0,42,3,47,127",
    ],
)
def test_other_ways_to_head_a_season(look, text):
    assert scores(look(text)) == SEASON


def test_the_preview_lists_all_that_is_left_out_once_and_a_command_warns_of_what_may_be_results(
    organizer, club, upcard, file
):
    text = (
        "Elm Street\nEd Wu,12\nRank,Name,Total,Bonus,Notes\n1,Ann,9,3,late\nRank,Name,Total,Bonus,Notes\n"
        "2,Bo,7,0,,5\n3,Cy\n,Average,8"
    )
    page = words(Importer(organizer, text).page)
    listed = ["Row 1", "Row 2", "Row 5", "Row 7", "Row 8", *(f"Column {letter}" for letter in "ADEF")]
    assert [place for place in listed if page.count(f"{place} :") + page.count(f"{place}:") != 1] == []
    assert ("3 more are left out" in page, page.count("Bonus · 3 · 0")) == (True, 1)
    warnings = upcard("import_results", file(text), "--event", "Night", "--json")["warnings"]
    assert [each.partition(" is left out")[0] for each in warnings] == [
        "Row 3: column D, “Bonus · 3 · 0”,",
        "Row 3: column F, “5”,",
        "Row 2: “Ed Wu · 12”",
        "Row 7: “3 · Cy”",
    ]


def test_other_kinds_of_sheet_have_the_list_too(look):
    games = "Round,Table,Side A,Side B,Score\n1,1,Max & Bo,Cy & Di,10-7\nHigh,,,,10\nSaved by Pat"
    assert (places(found := look(games)), doubted(found)) == (["Column B", "Row 3", "Row 4"], ["Row 4"])
    assert places(look("Name,Town\nAnn Lee,Elm\nSUBS\nBo Diaz,Oak")) == ["Column B", "Row 3"]


def test_columns_beyond_the_limit_are_owned_up_to(look):
    assert doubted(look(f"Name,Total{',' * 300}Bonus\nAnn,9")) == ["Column KO"]


def test_every_sheet_of_a_workbook_is_accounted_for(look):
    sheets = {"Week 1": SHEET, "Week 2": [*SHEET, ["Avg", 8]], "Week 3": SHEET, "Week 4": [SHEET[0], ["Ann"]]}
    book = load_workbook(io.BytesIO(workbook(**sheets, Playoff=SHEET, Notes=[["Bring cake"]])))
    book["Week 3"].sheet_state = "hidden"
    book.save(content := io.BytesIO())
    found = look(content.getvalue())
    assert places(found) == [
        *(f"Sheet “{name}”" for name in ("Notes", "Playoff", "Week 3", "Week 4")),
        "Week 2, Row 4",
    ]
    assert (doubted(found), len(found.warnings)) == (["Sheet “Playoff”", "Sheet “Week 3”"], 2)


def test_a_row_in_doubt_is_asked_about_for_its_own_sheet(look):
    book = workbook(**{"Week 1": [*SHEET, ["Max", 9]], "Week 2": [*SHEET, ["Max", 9]]})
    assert question(look(book, sheet_1_row_4="yes")) == "sheet-2-row-4"
    assert scores(look(book, sheet_1_row_4="yes", sheet_2_row_4="no"))["Max"] == [9]


def test_a_command_spells_out_how_to_answer(club, upcard, file):
    with pytest.raises(CommandError, match="--answer numbers=games"):
        upcard("import_results", file(PLAYERS), "--event", "Night")
    upcard("import_results", file(PLAYERS), "--event", "Night", "--answer", "numbers=games")
    assert rows(Event.objects.get())["Ann Lee"]["points"] == 121


@pytest.mark.parametrize(
    ("first", "grown", "asked"),
    [
        ("Session A,Session B", "Session A,Session B,Session C", {}),
        ("1,2", "1,2,3", {}),
        ("Legion,Church", "Legion,Church,Library", {"column_D": "yes"}),
    ],
)
def test_what_was_said_of_the_columns_outlasts_a_new_week(organizer, look, first, grown, asked):
    importer = Importer(organizer, f"Who,{first},Kitty\nAnn Lee,50,40,5\nBo Diaz,41,45,5")
    importer.send(kind="totals")
    importer.finish(column_0="name", column_1="week1", column_2="week2", column_3="", date="2025-11-05")
    text = f"Who,{grown},Kitty\nAnn Lee,50,40,31,5\nBo Diaz,41,45,33,5"
    assert isinstance(look(text).refusal, Ambiguous) == bool(asked)
    assert look(text, **asked).layout.columns == ["name", "week1", "week2", "week3", ""]
    beside = look(f"Who,{first},Avg,Kitty\nAnn Lee,50,40,45,5\nBo Diaz,41,45,43,5")
    assert beside.layout.columns == ["name", "week1", "week2", "", ""]
