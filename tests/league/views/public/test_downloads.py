import csv
import io

import openpyxl
import pytest
from django.test import Client

from league.actions.club.clubs import create_club
from league.actions.events.set_up import publish
from league.actions.play.hall import set_up_hall
from league.actions.play.scoring import record_hands
from league.actors import UPCARD
from league.files.listings import Listing, as_csv, as_xlsx
from league.models import Club, Event
from league.views.organizer.downloads import OF_A_CLUB, OF_AN_EVENT
from league.views.public.downloads import TABLES
from tests.nights import begun, euchred, game_at, loner, planned, play_round, seated

AWKWARD = ["=1+1", "-Bo", "+Cy", "@Di", "'=Ed", "\tFlo", "O'Neil", "'Tis", "#N/A", "Zoë 李"]
FULL = ["Ann Lee", "Bo Marsh", "Cy Ng", "Di Ortiz", "Ed Park"]


def cells(response):
    assert response.status_code == 200
    if "csv" in response["Content-Type"]:
        return list(csv.reader(io.StringIO(response.content.decode("utf-8-sig"))))
    return [list(row) for row in openpyxl.load_workbook(io.BytesIO(response.content)).active.values]


def test_csv_puts_one_apostrophe_before_text_that_would_be_a_formula_and_none_before_a_number():
    written = as_csv(Listing("Names", ["=Name", "Points"], [(name, -2) for name in AWKWARD]))
    assert written.startswith(b"\xef\xbb\xbf'=Name")
    _, *rows = csv.reader(io.StringIO(written.decode("utf-8-sig")))
    assert [name for name, _ in rows] == ["'=1+1", "'-Bo", "'+Cy", "'@Di", "''=Ed", "'\tFlo", *AWKWARD[6:]]
    assert {points for _, points in rows} == {"-2"}


def test_a_workbook_holds_every_name_as_a_plain_string():
    written = as_xlsx(Listing("Who/what?", ["Name"], [[name] for name in [*AWKWARD, "bell\x07"]]))
    column = openpyxl.load_workbook(io.BytesIO(written)).active["A"][1:]
    assert [(cell.value, cell.data_type) for cell in column] == [(name, "s") for name in [*AWKWARD, "bell "]]


def test_the_standings_download_as_they_stand_and_as_they_stood(client, club):
    event = planned(club)
    play_round(event, 1)
    play_round(event, 2)
    heading, *now = cells(client.get("/events/club-night/standings.xlsx"))
    assert heading[:4] == ["Rank", "Name", "Points", "Played"]
    assert [(row[0], row[2]) for row in now] == [(1, 20), (2, 14), (2, 14), (4, 8)]
    assert [row[2] for row in cells(client.get("/events/club-night/rounds/1/standings.csv"))[1:]] == [
        "10",
        "10",
        "4",
        "4",
    ]


def test_hands_name_the_maker_and_give_each_sides_points(client, club):
    game = game_at(begun(club))
    record_hands(game, [loner(2), euchred(4)], by=UPCARD)
    heading, *rows = cells(client.get(f"/events/club-night/games/{game.pk}/hands.xlsx"))
    hands = [dict(zip(heading, row, strict=True)) for row in rows]
    assert [(hand["Maker"], hand["Alone"], hand["Points A"], hand["Points B"]) for hand in hands] == [
        (seated(game)[1], "yes", 0, 4),
        (seated(game)[3], "no", game.rules.euchre, 0),
    ]


def test_seating_and_fairness_cover_the_planned_rounds_too(client, club):
    begun(club, 5, rounds=5)
    seats = cells(client.get("/events/club-night/seating.csv"))[1:]
    assert (
        len(seats),
        sum(row[2] == "Sits out" for row in seats),
        sum(row[-1] == "yes" for row in seats),
    ) == (25, 5, 20)
    met = cells(client.get("/events/club-night/fairness.xlsx"))[1:]
    assert [row[2:] for row in met] == [[1, 2]] * 20


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_the_public_gets_only_what_is_published_under_the_names_that_the_club_shows(
    client, organizer, club, kind
):
    event = begun(club, FULL)
    record_hands(game_at(event), [loner(1)] * 3, by=UPCARD)
    Club.objects.update(short_names=True)
    club.players.update(contact="555-0100")
    for table in TABLES:
        shown = str(cells(client.get(f"/events/club-night/{table}.{kind}")))
        assert not any(secret in shown for secret in [*FULL[:2], *FULL[3:], "555"])
    assert "Ann L." in str(cells(client.get(f"/events/club-night/standings.{kind}")))
    assert "Ann Lee" in str(cells(organizer.get(f"/organize/events/club-night/standings.{kind}")))
    assert client.get(f"/events/club-night/log.{kind}").status_code == 404
    set_up_hall(event, {"hide_standings": True}, by=UPCARD)
    for hidden in ("standings", "adjustments", "rounds/1/standings"):
        assert organizer.get(f"/events/club-night/{hidden}.{kind}").status_code == 200
        assert client.get(f"/events/club-night/{hidden}.{kind}").status_code == 404
    publish(event, False, by=UPCARD)
    assert {client.get(f"/events/club-night/{table}.{kind}").status_code for table in TABLES} == {404}


def test_an_organizers_tables_are_for_that_clubs_organizers_alone(client, organizer, club):
    play_round(planned(club), 1)
    stranger = Client()
    stranger.force_login(create_club("Other").organizers.create(username="Sam"))
    addresses = [f"/organize/events/club-night/{table}" for table in OF_AN_EVENT]
    addresses += [f"/organize/clubs/elm-street/{table}" for table in OF_A_CLUB]
    for address in addresses:
        assert cells(organizer.get(f"{address}.csv"))[0] == cells(organizer.get(f"{address}.xlsx"))[0]
        assert client.get(f"{address}.csv").url.startswith("/login/")
        assert stranger.get(f"{address}.csv").status_code == 404


@pytest.mark.parametrize(
    ("name", "header"),
    [
        ('../a"b;\r\nc', 'attachment; filename="ab-c-games.csv"'),
        ("Año", "attachment; filename*=utf-8''a%C3%B1o-games.csv"),
        ("♥♥", 'attachment; filename="games.csv"'),
    ],
)
def test_a_files_name_is_safe_whatever_the_event_is_called(client, club, name, header):
    planned(club)
    Event.objects.update(name=name)
    assert client.get("/events/club-night/games.csv")["Content-Disposition"] == header
