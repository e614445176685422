import pytest
from django.core.management import CommandError

from league.actions.club.clubs import create_club
from league.models import Club, Event, Player
from tests.nights import words

pytestmark = pytest.mark.django_db

CARDS = """Name,Partner,Opponent 1,Opponent 2,Round,Total
Ann,Cy,Bo,Di,1,10
Cy,Ann,Bo,Di,1,10
Bo,Di,Ann,Cy,1,7
Di,Bo,Ann,Cy,1,7
Ed,,Bye,Bye,1,8
Flo,,Bye,Bye,1,5
"""
POINTS = {"Ann": 10, "Cy": 10, "Ed": 8, "Bo": 7, "Di": 7, "Flo": 5}


def test_a_night_is_imported_finished_and_its_standings_are_found_by_name(upcard, file):
    assert upcard("import_results", file(CARDS), "--event", "Spring Night", "--json") == {
        "event": "spring-night",
        "warnings": [],
    }
    assert {
        row["name"]: row["points"] for row in upcard("standings", "spring night", "--json")["rows"]
    } == POINTS
    assert "   1  Ann" in upcard("standings", "spring-night")
    assert (Event.objects.get().finished, Event.objects.get().published) == (True, False)


def test_the_same_name_and_date_again_is_a_duplicate_and_another_is_another_event(upcard, file):
    command = ["import_results", file(CARDS), "--event", "Night", "--date"]
    upcard(*command, "2026-01-20")
    with pytest.raises(CommandError, match="already here"):
        upcard(*command, "2026-01-20")
    upcard(*command, "2026-01-27")
    assert (Event.objects.count(), Player.objects.count()) == (2, 6)
    with pytest.raises(CommandError, match=r"Several events.*night-2"):
        upcard("standings", "Night")


@pytest.mark.parametrize(
    ("cards", "options", "problem"),
    [
        (CARDS.replace("Di,1,10", "Di,1,9", 1), [], "Rows 2 and 3"),
        (CARDS, ["--rank-by", "luck"], "no ranking measure"),
        (CARDS, ["--date", "20/1"], "not a date"),
    ],
)
def test_a_refused_import_stores_nothing(upcard, file, cards, options, problem):
    with pytest.raises(CommandError, match=problem):
        upcard("import_results", file(cards), "--event", "Night", *options)
    assert not Club.objects.exists()


def test_with_several_clubs_one_must_be_picked(upcard, file, club):
    create_club("Oak Hall")
    with pytest.raises(CommandError, match="--club"):
        upcard("import_results", file(CARDS), "--event", "Night")
    upcard("import_results", file(CARDS), "--event", "Night", "--club", "oak hall")
    assert Event.objects.get().club.slug == "oak-hall"


GAMES = (
    "round,side_a,side_b,score_a,score_b\n1,Aces,Oak & Ash,10,9\n2,Oak & Ash,Elms,10,0\n3,Elms,Aces,10,8\n"
)


@pytest.mark.parametrize(
    ("options", "order"),
    [
        ([], ["Oak & Ash", "Aces", "Elms"]),
        (["--rank-by", "wins,opponents-wins"], ["Aces", "Elms", "Oak & Ash"]),
    ],
)
def test_a_games_file_of_partnerships_is_ranked_as_asked(upcard, file, client, options, order):
    upcard("import_results", file(GAMES), "--event", "Cup", "--partnerships", "--publish", *options)
    assert [row["name"] for row in upcard("standings", "cup", "--json")["rows"]] == order
    assert "Aces 10 Oak & Ash 9" in words(client.get("/events/cup/rounds/1/"))
    assert not Player.objects.exists()
