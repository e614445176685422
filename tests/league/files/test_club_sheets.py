"""The sheets that clubs already keep."""

import datetime
import io
import zipfile

import pytest
import xlwt
from django.core.management import CommandError, call_command
from django.urls import reverse

from league.forms.events import new_event_initial
from league.models import Event, Player
from tests.nights import game_at, planned, play_round, rows, sides, words
from tests.sheets import Importer, workbook

TWO_GAMES = {"Ann": 14, "Bo": 20, "Cy": 11, "Di": 17}
TOTALS = [["Name", "Total"], ["Ann", 61], ["Bo", 55]]


@pytest.fixture
def read(club, upcard, file):
    """Each event's points, by its date."""

    def bring_in(content, *options):
        upcard("import_results", file(content), "--event", "Night", *options)
        return {
            str(event.date): {name: row["points"] for name, row in rows(event).items()}
            for event in Event.objects.order_by("date")
        }

    return bring_in


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("Puesto;Jugador;Puntos\n1;Ann;61\n2;Bo;55", {"Ann": 61, "Bo": 55}),
        ("First name,Last name,G1,G2,Total\nAnn,Lee,9,-,9\nBo,Diaz,4,6,", {"Ann Lee": 9, "Bo Diaz": 10}),
        ("Name,G1,G2\nAnn,77,3\nBo,5,", {"Ann": 80, "Bo": 5}),
        ("Player,Night total\nAnn,61\nBo,55", {"Ann": 61, "Bo": 55}),
        ("Name,Wins,Losses,Pts For,Pts Against\nAnn,3,1,38,22\nBo,1,3,22,38", {"Ann": 38, "Bo": 22}),
        ("Name,Total\nAnn,61\nBo,55\nPlayers,2", {"Ann": 61, "Bo": 55}),
        ("Nombre,Ronda,Puntos\nAnn,1,9\nBo,1,4\nAnn,2,3", {"Ann": 12, "Bo": 4}),
        ("Player 1,Player 2,Total\nAnn,Bo,50\nCy,Di,44", {"Ann & Bo": 50, "Cy & Di": 44}),
        ("Team,Round 1,Round 2\nAces,9,8\nBowers,4,6", {"Aces": 17, "Bowers": 10}),
        ("North,East,South,West,N-S,E-W\nAnn,Cy,Bo,Di,10,7\nAnn,Bo,Cy,Di,4,10", TWO_GAMES),
        ("Round,Seat 1,Seat 2,Seat 3,Seat 4,Score\n1,Ann,Cy,Bo,Di,10-7\n2,Ann,Bo,Cy,Di,4-10", TWO_GAMES),
        ("Ganadores,Perdedores,Marcador\nAnn y Bo,Cy y Di,10-7\nBo y Di,Ann y Cy,10-4", TWO_GAMES),
        (
            "Side A,Side B,Score\nAnn & Bo,Cy & Di,10-7\nCy & Di,Bo & Ann,7-10",
            {"Ann": 10, "Bo": 10, "Cy": 7, "Di": 7},
        ),
    ],
)
def test_totals_and_games_are_read_under_many_headings(read, text, points):
    assert list(read(text).values()) == [points]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (
            "Name,Game 1,Game 2,Total\nAnn,9,7,16\nBo,4,6,11",
            "Row 3: The total is 11, but the scores add up to 10",
        ),
        ("Name,Total\nAnn,9\nann,7", "Row 3: ann is in row 2 too"),
        (
            workbook(Games=[["Side A", "Side B", "Score"], ["A & B", "C & D", datetime.date(2026, 10, 7)]]),
            "Row 2: the spreadsheet has turned a score into the date",
        ),
        (workbook(Night=[["Name", "Total"], ["Ann", "=9+7"]]), "Cell B2 has a formula with no stored value"),
    ],
    ids=["sum", "twice", "date", "formula"],
)
def test_the_cause_is_named(read, content, cause):
    with pytest.raises(CommandError, match=cause):
        read(content)
    assert not Event.objects.exists()


@pytest.mark.parametrize(
    "content",
    [
        "Name,Week 1,Week 2,Total\nAnn,61,-,61\nBo,55,64,119",
        "Jugador,30 dic,6 ene\nAnn,61,\nBo,55,64",
        "Date,Name,Points\n2025-12-30,Ann,61\n2025-12-30,Bo,55\n2026-01-06,Bo,64",
        workbook(**{"2025-12-30": TOTALS, "2026-01-06": [TOTALS[0], ["Bo", 64]], "Season": TOTALS}),
        workbook(**{"Week 1": TOTALS, "Week 2": [TOTALS[0], ["Bo", 64]]}),
    ],
    ids=["weeks", "days", "rows", "dated sheets", "weekly sheets"],
)
def test_a_season_comes_in_at_once(read, upcard, content):
    nights = read(content, "--season", "Winter", "--date", "2025-12-30")
    assert nights == {"2025-12-30": {"Ann": 61, "Bo": 55}, "2026-01-06": {"Bo": 64}}
    assert "119" in upcard("season_standings", "Winter")


def test_plain_headings_and_sheets_of_games_come_before_what_stands_beside_them(read):
    games = [
        ["Timestamp", "Date", "Side A", "Player 1", "Player 2", "Side B", "Score A", "Score B"],
        ["2026-01-21 09:00", "2026-01-20", "Aces", "Ann", "Bo", "Bowers", 10, 7],
    ]
    nights = read(workbook(Totals=TOTALS, Games=games), "--partnerships")
    assert nights == {"2026-01-20": {"Aces": 10, "Bowers": 7}}


def zipped(parts):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return content.getvalue()


def strict():
    book, old = zipfile.ZipFile(io.BytesIO(workbook(Night=TOTALS))), b"schemas.openxmlformats.org/%s/2006/"
    parts = {name: book.read(name) for name in book.namelist()}
    for space in (b"spreadsheetml", b"officeDocument"):
        parts = {
            name: part.replace(old % space, b"purl.oclc.org/ooxml/%s/" % space)
            for name, part in parts.items()
        }
    return zipped(parts)


def open_document():
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    lines = "".join(
        f"<table:table-row>{''.join(map(cell.format, line))}</table:table-row>" for line in TOTALS
    )
    table = f'<office:spreadsheet><table:table table:name="Night">{lines}</table:table></office:spreadsheet>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest></manifest:manifest>",
            "content.xml": f"<office:body>{table}</office:body>",
        }
    )


def old_excel():
    sheet = (book := xlwt.Workbook()).add_sheet("Night")
    for row, line in enumerate(TOTALS):
        for column, cell in enumerate(line):
            sheet.write(row, column, cell)
    book.save(content := io.BytesIO())
    return content.getvalue()


def with_a_line_break():
    return workbook(Night=[TOTALS[0], ["Ann_x000D_", 61], TOTALS[2]])


@pytest.mark.parametrize("make", [strict, open_document, old_excel, with_a_line_break])
def test_other_workbooks_read_the_same(read, make):
    assert list(read(make()).values()) == [{"Ann": 61, "Bo": 55}]


@pytest.mark.parametrize(
    "text",
    [
        "Marca temporal,Correo,¿Cómo te llamas?\n1/2/2026,a@x.org,Ann Lee\n1/2/2026,b@x.org,Bo Diaz",
        "Order,Guest first name,Guest last name,Email,Total\n1,Ann,Lee,a@x.org,20\n2,Bo,Diaz,b@x.org,25",
        "Name,Guest name\nAnn Lee,Cy\nBo Diaz,",
        "To: Ann Lee <a@x.org>; Bo Diaz <b@x.org>",
        "Regulars:\n* Ann Lee\nSubs\n– Bo Diaz",
    ],
)
def test_rosters_from_forms_tickets_and_mail_give_just_the_people(organizer, text):
    Importer(organizer, text).finish()
    assert sorted(each.name for each in Player.objects.all()) == ["Ann Lee", "Bo Diaz"]


def test_what_was_said_of_the_columns_is_remembered_and_a_night_is_known_by_its_scores(organizer, club, file):
    first = Importer(organizer, "Who,Got\nAnn,61\nBo,55")
    first.send(kind="totals")
    first.finish(column_0="name", column_1="total")
    again = Importer(organizer, "Who,Got\nBo,55\nAnn,61")
    page = again.finish(name="Another")
    assert ("already here with these players and scores" in page, Event.objects.count()) == (True, 1)
    call_command("import_results", file("Who,Got\nAnn,61\nBo,55"), "--event", "Third", "--again")
    assert Event.objects.count() == 2


def test_an_old_seasons_nights_are_published_at_once_and_it_is_not_offered_for_a_new_event(organizer, club):
    importer = Importer(organizer, "Name,2019-10-01,2019-10-08\nAnn,61,50\nBo,55,64")
    assert "Publish all 2 events" in importer.finish(season="2019")
    organizer.post(f"{importer.address}publish/")
    assert (Event.objects.filter(published=True).count(), new_event_initial(club)["season"]) == (2, None)


@pytest.mark.parametrize(("partners", "side"), [("together", "Ann & Bo"), ("across", "Ann & Cy")])
def test_a_chart_of_bare_numbers_asks_who_are_partners(organizer, club, partners, side):
    event, importer = planned(club, 5), Importer(organizer, "1,2,3,4,5\n5,1,2,3,4")
    assert "Say which of a table's are partners" in importer.send(event=event.slug)
    importer.finish(partners=partners)
    play_round(event, 1)
    assert sides(game_at(event))[0] == side
    assert "Round 1 of 2" in words(organizer.get(reverse("console", args=[event.slug])))


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("Name,Hand 1\nAnn,9\nBo,9", "only the names are taken, not Hand 1"),
        ("Ann Lee,61\nBo Diaz,55", "What are the numbers in “Ann Lee · 61”?"),
        ("Ann Lee 61\nBo Diaz 55", "What are the numbers in “Ann Lee · 61”?"),
        ("Name,2026-01-06,2199-01-13\nAnn,9,7\nBo,9,5", "the night of 2199-01-13 is still to come"),
    ],
)
def test_a_doubtful_reading_is_warned_of(organizer, club, text, warning):
    assert warning in words(Importer(organizer, text).page)
