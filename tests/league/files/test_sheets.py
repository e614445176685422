"""A file as people really save it reads like a clean one."""

import datetime
import io
import zipfile

import pytest

from games.cards import Card, Suit
from games.rules import preset
from league.files.dates import read_dates
from league.files.grids import read_grids
from league.files.hands import score_hands
from league.files.kinds import GAMES, HANDS, KINDS, PARTNERSHIPS, ROSTER
from league.files.listings import Listing, as_csv, as_xlsx
from league.files.problems import Ambiguous, Problems
from league.files.rosters import read_roster
from league.files.sheets import lay_out
from tests.sheets import read_night, workbook

RULES = preset("four")
LINES = [
    ["round", "side_a", "side_b", "score_a", "score_b"],
    [1, "Zoë & José", "Bo & Di", 10, 7],
    [2, "Zoë & Bo", "José & Di", 4, 11],
]
CLEAN = "".join(",".join(map(str, line)) + "\n" for line in LINES)
SPANISH = CLEAN.replace("round,side_a,side_b,score_a,score_b", "Ronda,Pareja 1,Pareja 2,Puntos 1,Puntos 2")


@pytest.mark.parametrize(
    "content",
    [
        *(CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-32", "cp1252")),
        *(CLEAN.replace(",", separator).encode() for separator in (";", "\t", "|", " , ")),
        *(CLEAN.replace("\n", end).encode() for end in ("\r", "\r\n", ",,\n,,,,\n", ",extra\n")),
        f"sep=;\n{CLEAN.replace(',', ';')}".encode(),
        f"Winter, 2026\n\n{CLEAN}Total,,,14,18\n".encode(),
        f"{CLEAN},,,14,18\nExported by Pat\n".encode(),
        CLEAN.replace("10,", "10.0,").replace("\n1,", "\nRound 1,").encode(),
        CLEAN.replace("score_a", "Score A (points)").encode(),
        CLEAN.replace("10,", "1E+01,").encode(),
        "Week,Team 1,Score,Team 2,Score\n1,Zoë & José,10,Bo & Di,7\n2,Zoë & Bo,4,José & Di,11".encode(),
        "Round,Home,Away,Score\n1,Zoë & José,Bo & Di,10-7\n2,Zoë & Bo,José & Di,4 – 11".encode(),
        SPANISH.encode(),
        workbook(Notes=[["Bring cake"]], Games=[["Winter"], [], *LINES[:1], [1.0, *LINES[1][1:]], LINES[2]]),
    ],
    ids=lambda content: str(len(content)),
)
def test_a_messy_games_file_reads_like_a_clean_one(content):
    night = read_night(content, RULES)
    assert list(night.names.values()) == ["Zoë", "José", "Bo", "Di"]
    assert [played.tables[0][1].scores for played in night.rounds] == [(10, 7), (4, 11)]


def roster(content):
    warnings = []
    layout = lay_out(
        read_grids(content.encode() if isinstance(content, str) else content, warnings),
        [ROSTER, PARTNERSHIPS],
    )
    return [" & ".join(each.names) for each in read_roster(layout, warnings)], warnings


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\nBo Diaz",
        "Club roster 2026\n\nAnn Lee\nBo Diaz\nTotal: 2",
        "```\nName\nAnn Lee\nBo Diaz\n```",
        "1. Ann Lee\n2. Bo Diaz",
        "Ann Lee 555-0100\nBo Diaz <bo@example.org>\nUpdated 3 March 2026\nDues are $10",
        "Ann,Lee\nBo,Diaz",
        "1\tAnn Lee\tann@example.org\n2\tBo Diaz\tbo@example.org",
        "Last name;First name;Phone\nLee;Ann;555 0100\nDiaz;Bo;",
        "Nombre,Apellidos\nAnn,Lee\nBo,Diaz",
        "Team,Player\nAces,Ann Lee\nAces,Bo Diaz",
    ],
)
def test_a_roster_is_read_with_or_without_headings(text):
    assert roster(text)[0] == ["Ann Lee", "Bo Diaz"]


@pytest.mark.parametrize(
    "name", ["Lee, Ann", "李 明", "Ольга", "محمد", "O'Neil", "=1+1", "-Bo", "'=odd", "NA", "<b>Al</b>"]
)
def test_a_name_comes_back_from_a_download_as_it_went_in(name):
    listing = Listing("Players", ["Name"], [[name], ["Cy Moss"]])
    assert roster(as_csv(listing))[0] == roster(as_xlsx(listing))[0] == [name, "Cy Moss"]


def test_a_guessed_encoding_is_owned_up_to():
    names, [warning] = roster("Name\nInés Muñoz\n".encode("cp1252"))
    assert (names, warning[:47]) == (["Inés Muñoz"], "Row 2: the file was read as Windows-1252, which")


@pytest.mark.parametrize("encoding", ["cp1250", "cp850", "mac_latin2"])
def test_a_wrong_guess_names_the_fix_and_the_fix_works(encoding, club, upcard, file):
    name = "Zoë Côté" if encoding == "cp850" else "Łukasz Żak"
    sheet = file(f"Name\n{name}\n".encode(encoding))
    assert "pick another encoding" in roster(sheet.read_bytes())[1][0]
    read = upcard("import_players", sheet, "--encoding", encoding, "--json")
    assert read == {"players": [{"name": name}], "warnings": []}


@pytest.mark.parametrize("encoding", ["utf-8", "klingon", "base64"])
def test_an_encoding_that_does_not_fit_is_refused(encoding):
    with pytest.raises(Problems, match="can't be read as"):
        read_grids("Zoë".encode("cp1252"), [], encoding)


@pytest.mark.parametrize(
    "text", ["Team,Player 1,Player 2\nAces,Ann,Bo", "Ann & Bo", "Pareja;Jugadores\nAses;Ann y Bo"]
)
def test_partnerships_are_told_from_a_roster(text):
    assert roster(text)[0] == ["Ann & Bo"]


def test_two_sheets_that_both_fit_are_asked_about():
    grids = read_grids(workbook(Spring=LINES, Autumn=LINES[:2]), [])
    with pytest.raises(Ambiguous, match="“Spring” and “Autumn”"):
        lay_out(grids, [GAMES])
    assert len(lay_out(grids, [GAMES], "autumn").rows([])) == 1


def test_a_date_is_never_guessed():
    with pytest.raises(Ambiguous, match="Row 2: “03/04/2026” could be 2026-04-03 or 2026-03-04"):
        read_dates({"03/04/2026": 2}, "")
    assert read_dates({"03/04/2026": 2}, "mdy") == {"03/04/2026": datetime.date(2026, 3, 4)}
    assert read_dates({"03/04/2026": 2, "17/04/26": 3}, "")["03/04/2026"] == datetime.date(2026, 4, 3)
    ways = ("2026-04-03", "3 de abril de 2026", "April 3, 2026", "46115", "20260403")
    assert set(read_dates(dict.fromkeys(ways, 2), "").values()) == {datetime.date(2026, 4, 3)}


@pytest.mark.parametrize(
    ("card", "trump"), [("J de corazones", "Corazones"), ("JC", "P"), ("jack of hearts", "♥")]
)
def test_spanish_suits_are_read_and_c_is_hearts_only_beside_spanish_letters(card, trump):
    lines = f"Repartidor;Carta;Cantó;Triunfo;En solitario;Bazas\n4;{card};1;{trump};sí;5"
    [game] = score_hands(lay_out(read_grids(lines.encode(), []), [HANDS]).rows([]), RULES)
    assert (game.hands[0].upcard, game.state.scores) == (Card.parse("JH"), (4, 0))
    assert game.hands[0].trump == (Suit.SPADES if trump == "P" else Suit.HEARTS)


def zipped(name, content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: b"a" * (20 * 1024 * 1024 + 1), "larger than 20 MB"),
        (lambda: b"Name\n" + b"Ann\n" * 200_001, "more than 200,000 rows"),
        (
            lambda: zipped("xl/worksheets/sheet1.xml", b"<row ><v>1</v></row>" * 200_002),
            "more than 200,000 rows",
        ),
        (lambda: zipped("xl/sharedStrings.xml", bytes(201 * 1024 * 1024)), "unpacks to more than 200 MB"),
        (lambda: workbook(Games=LINES)[:900], "damaged"),
        (lambda: b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "not a text file"),
        (lambda: b'Name\n"Ann\nBo\nCy\n', "Row 2 can't be read"),
        (lambda: b" \n", "empty"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_cause(make, said):
    with pytest.raises(Problems, match=said):
        read_grids(make(), [])


def test_both_spanish_surnames_are_kept():
    assert roster("Nombre,Apellido paterno,Apellido materno\nLuisa,Gil,Paz")[0] == ["Luisa Gil Paz"]


def test_a_round_that_is_written_once_holds_for_the_rows_below():
    night = read_night(
        b"round,side_a,side_b,score_a,score_b\n1,A,B,10,7\n,C,D,10,2\n2,A,C,10,0\n,B,D,10,1",
        RULES,
        partnerships=True,
    )
    assert [len(played.tables) for played in night.rounds] == [2, 2]


def test_couples_share_their_surname_and_scores_beside_a_roster_get_a_warning():
    assert roster("Name\nTom & Sue Miller\nTom & Ann Clark") == (
        ["Tom Miller", "Sue Miller", "Tom Clark", "Ann Clark"],
        [],
    )
    assert "not Game 1 and Total" in roster("Name,Game 1,Total\nAnn,10,10")[1][0]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Date,Home,Away,Result\n2026-11-05,The Anchor,The Bell,", "matches"),
        ("Week,Home,Away\n1,The Anchor,The Bell", "matches"),
        ("Round,Side A,Side B\n1,Ann & Bo,Cy & Di", "chart"),
        ("Date,Time,Home,Away,Result\n2026-11-05,7.30,The Anchor,The Bell,5-4", "matches"),
        ("Date,Home,Away,Result\n2026-11-05,Ann & Bo,Cy & Di,10-4", "games"),
    ],
)
def test_a_fixture_list_with_a_column_for_results_is_no_games_file(text, kind):
    assert lay_out(read_grids(text.encode(), []), list(KINDS.values())).kind.key == kind
