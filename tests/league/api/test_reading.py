import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.ranking.seasons import Scheme
from league.actions.leagues.seasons import save_season
from league.actions.play.finishing import finish
from league.actions.play.scoring import record_hands
from league.actors import UPCARD
from league.models import Club, Event, Season
from tests.nights import begun, game_at, loner, made, pairs, planned, play_round, seated

EVENT, CLUB = "/api/v1/events/club-night", "/api/v1/clubs/elm-street"


def items(client, address):
    return client.get(address).json()["items"]


def test_a_night_reads_from_its_club_down_to_its_hands(client, club):
    event = begun(club, 5)
    game = game_at(event)
    record_hands(game, [made(1), loner(2)], by=UPCARD)
    assert [each["slug"] for each in items(client, "/api/v1/clubs")] == ["elm-street"]
    assert [(each["slug"], each["date"]) for each in items(client, f"{CLUB}/events")] == [
        ("club-night", "2026-01-20")
    ]
    assert [each["name"] for each in items(client, f"{CLUB}/players")] == ["Ann", "Bo", "Cy", "Di", "Ed"]
    assert client.get(EVENT).json()["stages"] == [{"number": 1, "format": "mixer", "rank_by": ["points"]}]
    out = sorted({"Ann", "Bo", "Cy", "Di", "Ed"} - set(seated(game)))
    assert items(client, f"{EVENT}/rounds") == [
        {"number": 1, "stage": 1, "games": 1, "finished_games": 0, "out": out}
    ]
    [listed] = items(client, f"{EVENT}/games")
    assert listed == client.get(f"{EVENT}/games/{game.pk}").json()
    assert [(side["points"], len(side["entries"])) for side in listed["sides"]] == [(1, 2), (4, 2)]
    assert [seat["side"] for seat in listed["seats"]] == [1, 2, 1, 2]
    hands = items(client, f"{EVENT}/games/{game.pk}/hands")
    assert [(each["hand"]["maker"], each["points"], each["scores"]) for each in hands] == [
        (1, [1, 0], [1, 0]),
        (2, [0, 4], [1, 4]),
    ]


def test_a_seasons_table_sums_its_finished_nights(client, club):
    events = [planned(club, rounds=1), planned(club, rounds=1)]
    for event in events:
        play_round(event, 1)
        finish(event, by=UPCARD)
    save_season(season := Season(club=club), "Winter", Scheme(), events)
    assert items(client, f"{CLUB}/seasons") == [client.get(f"{CLUB}/seasons/{season.pk}").json()]
    table = client.get(f"{CLUB}/seasons/{season.pk}/standings").json()
    assert table["events"] == ["club-night", "club-night-2"]
    assert sum(row["total"] for row in table["rows"]) == 2 * (10 + 10 + 4 + 4)


def test_following_next_gives_every_item_once_and_keeps_the_filter(client, club):
    event = planned(club, 12)
    play_round(event, 1)
    play_round(event, 2)
    address, seen = f"{EVENT}/games?round=2&limit=2", []
    while address:
        page = client.get(address).json()
        seen += [(game["round"], game["table"]) for game in page["items"]]
        address = page["next"]
    assert (seen, page["count"]) == ([(2, 1), (2, 2), (2, 3)], 3)


@pytest.mark.parametrize("options", [{}, {"format_key": "round-robin"}], ids=["players", "partnerships"])
def test_the_number_of_queries_does_not_grow(client, club, options):
    def counts(event):
        lists = [
            f"/api/v1/events/{event.slug}/{what}" for what in ("entries", "rounds", "games", "standings")
        ]
        counted = []
        for address in ["/api/v1/clubs", f"{CLUB}/events", f"{CLUB}/players", f"{CLUB}/seasons", *lists]:
            with CaptureQueriesContext(connection) as queries:
                assert client.get(address).status_code == 200
            counted.append(len(queries))
        return counted

    small = planned(club, pairs(3) if options else 5, **options)
    play_round(small, 1)
    before = counts(small)
    large = planned(club, pairs(7) if options else 15, **options)
    for number in (1, 2, 3):
        play_round(large, number)
    assert counts(large) == before


def test_an_unchanged_answer_is_304_until_a_hand_is_recorded(client, club):
    game = game_at(begun(club))
    sent = {"If-None-Match": client.get(f"{EVENT}/games")["ETag"]}
    assert client.get(f"{EVENT}/games", headers=sent).status_code == 304
    record_hands(game, [made(1)], by=UPCARD)
    assert client.get(f"{EVENT}/games", headers=sent).status_code == 200


def test_an_unpublished_event_is_not_found_whatever_tag_is_sent(client, club):
    game = game_at(begun(club))
    Event.objects.update(published=False)
    for address in (EVENT, f"{EVENT}/standings", f"{EVENT}/games/{game.pk}/hands", CLUB, f"{CLUB}/players"):
        assert client.get(address, headers={"If-None-Match": "*"}).status_code == 404, address
    assert items(client, "/api/v1/clubs") == []


def test_names_are_as_the_club_shows_them(client, club):
    begun(club, ["Ann Lee", "Bo Diaz", "Cy Young", "Di Prince"])
    Club.objects.update(short_names=True)
    names = {"Ann L.", "Bo D.", "Cy Y.", "Di P."}
    assert {seat["name"] for seat in items(client, f"{EVENT}/games")[0]["seats"]} == names
    assert {row["name"] for row in client.get(f"{EVENT}/standings").json()["rows"]} == names


@pytest.mark.parametrize(
    ("method", "address", "status", "code", "field"),
    [
        ("get", "/api/v1/nothing", 404, "not_found", None),
        ("get", "/api/v1/events/a%00b", 404, "not_found", None),
        ("get", f"{EVENT}/games/{10**30}", 404, "not_found", None),
        ("get", f"{CLUB}/players/{10**30}", 404, "not_found", None),
        ("get", f"{CLUB}/seasons/{10**30}/standings", 404, "not_found", None),
        ("get", f"{EVENT}/games?limit=201", 422, "invalid", "limit"),
        ("get", f"{EVENT}/games?offset={10**30}", 422, "invalid", "offset"),
        ("get", f"{EVENT}/games?round=%00", 422, "invalid", "round"),
        ("post", EVENT, 405, "method", None),
        ("get", "/api/v1/table", 401, "token", None),
    ],
)
def test_every_error_has_one_shape(client, club, method, address, status, code, field):
    begun(club)
    answer = getattr(client, method)(address)
    problem = answer.json()
    assert (answer.status_code, problem.pop("code"), problem.pop("field")) == (status, code, field)
    assert list(problem) == ["message"]


def test_a_page_on_another_site_may_read_but_not_send_a_token(client, club):
    begun(club)
    assert client.get(f"{EVENT}/standings")["Access-Control-Allow-Origin"] == "*"
    assert client.options("/api/v1/table/hands")["Access-Control-Allow-Headers"] == "If-None-Match"


def test_the_manual_lists_every_call_with_nothing_inline_or_from_another_host(client, db):
    page = client.get("/api/v1/", follow=True).text
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    assert "/api/v1/events/{slug}/standings" in paths
    assert [path for path in paths if f" {path}</code>" not in page] == []
    assert [mark for mark in ("//", "<script>", "<style", "style=") if mark in page] == []
