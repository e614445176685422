import pytest
from django.core.management import CommandError

from league.actions.club.players import add_players
from league.actions.jobs.running import run_chores_here
from league.actions.transfer import imports
from league.models import Event, Game, Player, Season
from league.reports.play.planning import StageProgress
from tests.nights import planned, play_round, rows, seated, words
from tests.sheets import UPLOAD, Importer, as_filled_in

GAMES = "round,side_a,side_b,score_a,score_b\n1,Ann & Bo,Cy & Di,10,7\n"
SEASON = """Date,Round,Side A,Side B,Score A,Score B
03/04/2026,1,Ann & Bo,Cy & Di,10,7
10/04/2026,1,Ann & Cy,Bo & Di,10,2
"""


def test_a_preview_stores_nothing_importing_twice_counts_once_and_undo_takes_it_all_out(organizer, club):
    add_players(club, ["ANN"])
    importer = Importer(organizer, GAMES)
    assert "1 game 3 new names: Bo · Cy · Di" in words(importer.page)
    assert Player.objects.count() == 1
    typed = as_filled_in(importer.page) | {"import": "yes", "season": "Winter"}
    for _ in range(2):
        organizer.post(importer.address, typed)
    assert rows(Event.objects.get())["ANN"]["points"] == 10
    assert "is already here" in words(Importer(organizer, GAMES).page)
    importer.undo()
    assert ([each.name for each in Player.objects.all()], Event.objects.count(), Season.objects.count()) == (
        ["ANN"],
        0,
        0,
    )


def test_columns_that_no_heading_explains_can_be_chosen(organizer, club):
    importer = Importer(organizer, "Round,We,They,Ours,Theirs\n1,Ann & Bo,Cy & Di,10,7")
    assert "needs a row of headings" in importer.send(kind="games")
    importer.send(column_1="side_a", column_2="side_b", column_3="score_b", column_4="score_a")
    importer.finish()
    assert rows(Event.objects.get())["Cy"]["points"] == 10


def test_all_problems_are_listed_at_once_by_row(organizer, club):
    importer = Importer(organizer, GAMES + "2,Ann & Bo,Cy & Di,ten,7\n3,Ann & Bo,Cy,10,7\n")
    assert all(f"Row {row}:" in importer.finish() for row in (3, 4))
    assert not Player.objects.exists()


def test_the_rules_that_fit_are_offered_in_one_click(organizer, club):
    importer = Importer(organizer, GAMES)
    assert "but it fits these" in importer.send(target=15)
    importer.send(better="four ")
    importer.finish()
    assert Event.objects.get().rules.target == 10


@pytest.mark.parametrize(("answer", "names"), [("John Smith", 1), ("Jon Smith", 2)])
def test_a_near_match_is_asked_about(organizer, club, answer, names):
    add_players(club, ["John Smith"])
    importer = Importer(organizer, "Name\nJon Smith")
    assert "Answer each of these first" in importer.finish()
    importer.finish(**{"same jon smith": answer})
    assert Player.objects.count() == names


def test_a_name_twice_in_a_roster_may_be_two_people_and_cells_can_be_pasted(organizer, club):
    address = organizer.post(
        UPLOAD, {"pasted": "Name\tEmail\nAnn Lee\ta@example.org\nAnn Lee\tb@example.org"}
    ).url
    organizer.post(
        address, as_filled_in(organizer.get(address)) | {"import": "yes", "same 3:ann lee": "Ann Lee (3)"}
    )
    assert dict(Player.objects.values_list("name", "contact")) == {
        "Ann Lee": "a@example.org",
        "Ann Lee (3)": "b@example.org",
    }


def test_a_large_file_runs_as_a_job_and_one_that_fails_leaves_nothing(organizer, club, monkeypatch):
    monkeypatch.setattr(imports, "MOST_ROWS_AT_ONCE", 1)
    importer = Importer(organizer, SEASON)
    assert "could be 2026-04-03 or 2026-03-04" in words(importer.page)
    importer.send(date_order="dmy")
    assert "You can leave this page" in importer.finish(published="on")
    with monkeypatch.context() as broken:
        broken.setattr(imports, "publish", lambda *_, **__: 1 / 0)
        run_chores_here()
    assert "The import failed, and nothing was added" in words(organizer.get(importer.address))
    assert (Event.objects.count(), Player.objects.count()) == (0, 0)
    organizer.post(
        importer.address,
        as_filled_in(organizer.get(importer.address)) | {"import": "yes", "date_order": "dmy"},
    )
    run_chores_here()
    assert [str(event.date) for event in Event.objects.all()] == ["2026-04-10", "2026-04-03"]


@pytest.mark.parametrize(
    "chart",
    [
        "Round,Table,Seat 1,Seat 2,Seat 3,Seat 4\n1,1,1,2,3,4\n2,1,Ed,Ann,Cy,Bo",
        "Ronda;Mesa 1;Descansa\n1;1 & 3 v 2 & 4;5\n2;5-3 vs 1-2;4",
    ],
)
def test_a_clubs_own_chart_seats_a_mixer(organizer, club, chart):
    event = planned(club, 5)
    importer = Importer(organizer, chart)
    importer.send(event=event.slug)
    importer.finish()
    for number in (1, 2):
        play_round(event, number)
    assert [seated(game) for game in Game.of(event)] == [["Ann", "Bo", "Cy", "Di"], ["Ed", "Ann", "Cy", "Bo"]]
    assert (rows(event)["Di"]["sit_outs"], StageProgress.of(event.stages.current()).all_started) == (1, True)


def test_a_chart_that_seats_someone_twice_is_refused_by_row(club, upcard, file):
    planned(club, 8)
    with pytest.raises(CommandError, match="Row 3: Di is in round 1 twice"):
        upcard(
            "import_chart", file("round,side_a,side_b\n1,1 & 2,3 & 4\n1,4 & 6,7 & 8"), "--event", "club-night"
        )


def test_the_command_keeps_a_near_match_apart_says_so_and_doubles_nothing(club, upcard, file):
    add_players(club, ["John Smith", "Ann Lee"])
    roster = file("First,Last\nJon,Smith\nANN, lee\n")
    told = upcard("import_players", roster, "--json")
    assert told["players"] == [{"name": "Jon Smith"}, {"name": "Ann Lee"}]
    assert [warning[:40] for warning in told["warnings"]] == ["Row 2: Jon Smith is close to John Smith,"]
    upcard("import_players", roster)
    upcard("import_players", file("Anne Lee"), "--same", "anne lee=Ann Lee")
    assert Player.objects.count() == 3


def test_a_hands_file_becomes_an_event(club, upcard, file):
    upcard("import_results", file("game,maker,alone,tricks\n" + "final,1,yes,5\n" * 3), "--event", "Final")
    assert {name: (row["points"], row["loners"]) for name, row in rows(Event.objects.get()).items()} == {
        "Side A": (12, 3),
        "Side B": (0, 0),
    }


def test_the_same_file_under_another_name_is_imported_only_when_that_is_ticked(organizer, club):
    Importer(organizer, GAMES).finish()
    importer = Importer(organizer, GAMES)
    importer.send(name="Other")
    importer.finish()
    assert Event.objects.count() == 1
    importer.finish(again="on")
    assert Event.objects.count() == 2
