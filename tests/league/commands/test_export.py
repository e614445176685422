import json

import pytest
from django.core.management import CommandError
from openpyxl import load_workbook

from games.formats import Options
from games.rules import Final
from league.actions.club.clubs import create_club
from league.actions.play.rounds import start_round
from league.actions.play.scoring import enter_final
from league.actors import UPCARD
from league.models import Event
from tests.busy_club import PLAYERS, finished_night, league_under_way, night_under_way
from tests.consent import AGREED
from tests.nights import begun, game_at, open_games, seated


def standings_of(upcard, name):
    return upcard("standings", name, "--json")["rows"]


@pytest.mark.parametrize("played", [finished_night, night_under_way, league_under_way])
def test_the_json_imports_to_the_same_standings_in_another_club(club, upcard, tmp_path, played):
    event = played(club)
    upcard("export", event.slug, "--output", tmp_path / "night.json")
    create_club("Other")
    upcard("import_results", tmp_path / "night.json", "--event", "Copy", "--club", "other")
    assert standings_of(upcard, "copy") == standings_of(upcard, event.slug)
    assert not any(entry.token in (tmp_path / "night.json").read_text() for entry in event.entries.all())


def test_an_imported_night_goes_on_where_it_stood(club, upcard, tmp_path):
    event = night_under_way(club)
    upcard("export", event.slug, "--output", tmp_path / "night.json")
    upcard("import_results", tmp_path / "night.json", "--event", "Copy", "--again")
    copy = Event.objects.get(slug="copy")
    for each in (event, copy):
        start_round(each, 3, by=AGREED)
    assert (seated(game_at(copy, 2, 3)), copy.tables.count()) == (seated(game_at(event, 2, 3)), 2)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda told: told | {"format": 99}, "newer Upcard"),
        (lambda told: told | {"standings": told["standings"][1:]}, "changed since"),
        (lambda told: told | {"players": told["players"][1:]}, "changed since"),
        (lambda told: told | {"stored": {"event": 5}}, "changed since"),
    ],
)
def test_a_newer_or_altered_export_is_refused_whole(club, upcard, tmp_path, file, change, said):
    upcard("export", finished_night(club).slug, "--output", tmp_path / "night.json")
    with pytest.raises(CommandError, match=said):
        upcard(
            "import_results",
            file(json.dumps(change(json.loads((tmp_path / "night.json").read_text())))),
            "--event",
            "Copy",
            "--again",
        )
    assert Event.objects.count() == 1


@pytest.mark.parametrize("leftovers", ["sit-out", "small"])
def test_the_csv_imports_as_a_games_file_with_odd_names_and_odd_endings(club, upcard, tmp_path, leftovers):
    event = begun(club, [*PLAYERS, "Jo"], options=Options(leftovers=leftovers))
    for game, final in zip(
        open_games(event),
        [Final((6, 5), by_time=True), Final((1, 0), reason="Fire alarm"), Final((10, 4), reason="Odd")],
        strict=False,
    ):
        enter_final(game, final, by=UPCARD)
    upcard("export", event.slug, "--output", tmp_path / "night.csv")
    upcard("import_results", tmp_path / "night.csv", "--event", "Copy")
    assert standings_of(upcard, "copy") == standings_of(upcard, event.slug)
    assert (tmp_path / "night.csv").read_bytes().startswith(b"\xef\xbb\xbf")


def test_the_workbook_has_three_sheets_and_no_formula(club, upcard, tmp_path):
    upcard("export", finished_night(club).slug, "--output", tmp_path / "night.xlsx")
    book = load_workbook(tmp_path / "night.xlsx")
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert book.sheetnames == ["Standings", "Games", "Hands"]
    assert {cell.data_type for cell in cells if "=1+1" in str(cell.value)} == {"s"}


def test_the_outline_that_simulate_prints_imports_as_games(club, upcard, file):
    played = upcard("simulate", "--format", "mixer", "--entries", 5, "--rounds", 2, "--json")
    upcard("import_results", file(json.dumps(played)), "--event", "Copy")
    assert [row["points"] for row in standings_of(upcard, "copy")] == [
        row["points"] for row in played["standings"]
    ]
