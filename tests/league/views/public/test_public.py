import re

import pytest

from games.rules import Final
from league.actions.club.players import edit_player
from league.actions.events.set_up import publish
from league.actions.play.rounds import start_round
from league.actions.play.scoring import enter_final, record_hands
from league.actors import UPCARD
from tests.nights import begun, game_at, loner, open_games, pairs, planned, play_round, seated, words

STANDINGS, API = "/events/club-night/", "/api/v1/events/club-night/standings"


def names_in(response):
    return re.findall(r'<td class="name[^"]*"><span>([^<]+)', response.text)


def test_the_api_gives_the_standings_in_the_agreed_shape(client, club):
    game = game_at(begun(club))
    record_hands(game, [loner(1), loner(2), loner(1), loner(1)], by=UPCARD)
    answer = client.get(API).json()
    assert answer["event"] == "club-night"
    assert [row["rank"] for row in answer["rows"]] == [1, 1, 3, 3]
    name = seated(game)[0]
    figures = {
        "played": 1,
        "wins": 1,
        "draws": 0,
        "losses": 0,
        "points": 12,
        "against": 4,
        "loners": 3,
        "sit_outs": 0,
    }
    assert {"rank": 1, "name": name, **figures} in answer["rows"]
    assert "/api/v1/events/{slug}/standings" in client.get("/api/v1/openapi.json").json()["paths"]


@pytest.mark.parametrize("address", [STANDINGS, API])
def test_unchanged_standings_are_a_304_until_a_result_or_a_name_changes(client, club, address):
    event = begun(club)
    for change in (
        lambda: enter_final(game_at(event), Final((10, 4)), by=UPCARD),
        lambda: edit_player(club.players.get(name="Ann"), name="Anne", retired=False),
    ):
        seen = {"If-None-Match": client.get(address)["ETag"]}
        assert client.get(address, headers=seen).status_code == 304
        change()
        assert client.get(address, headers=seen).status_code == 200


@pytest.mark.parametrize("address", [STANDINGS, API, f"{STANDINGS}rounds/", f"{STANDINGS}rules/"])
def test_an_unpublished_event_is_a_404_to_outsiders_even_with_its_etag(client, organizer, club, address):
    event = begun(club)
    publish(event, False, by=UPCARD)
    seen = organizer.get(address)
    assert seen.status_code == 200
    assert client.get(address, headers={"If-None-Match": seen["ETag"]}).status_code == 404
    assert "Club night" not in words(client.get("/"))


def test_the_standings_say_who_leads_and_sort_by_any_column(client, club):
    game = game_at(begun(club))
    enter_final(game, Final((4, 10)), by=UPCARD)
    losers, winners = sorted(seated(game)[::2]), sorted(seated(game)[1::2])
    assert f"{winners[0]} and {winners[1]} share the lead on 10 points" in words(client.get(STANDINGS))
    assert names_in(client.get(STANDINGS)) == winners + losers
    assert names_in(client.get(STANDINGS, {"sort": "against"})) == losers + winners
    assert names_in(client.get(STANDINGS, {"sort": "-name"})) == ["Di", "Cy", "Bo", "Ann"]
    assert client.get(STANDINGS, {"sort": "nonsense", "page": "x"}).status_code == 200


def test_the_public_sees_rounds_hands_and_rules_but_no_tables_link(client, club):
    event = begun(club, 5)
    record_hands(game_at(event), [loner(1)] * 3, by=UPCARD)
    pages = [
        client.get(STANDINGS + tail)
        for tail in ("rounds/1/", "rounds/2/", f"games/{game_at(event).pk}/", "rules/")
    ]
    for page, expected in zip(
        pages, ("Sitting out:", "Planned", "went alone and took all 5", "4 to the defenders"), strict=True
    ):
        assert expected in words(page)
        assert event.tables.get().token not in page.text


def test_the_standings_take_as_many_queries_for_a_big_night_as_for_a_small_one(
    client, club, django_assert_max_num_queries
):
    event = planned(club, 16)
    for number in (1, 2, 3):
        play_round(event, number)
    with django_assert_max_num_queries(16):
        assert len(names_in(client.get(STANDINGS))) == 16


def test_markup_in_a_name_stays_text_on_every_page(organizer, club):
    event = begun(club, ["<b>Ann</b>", '"><i>Bo', "{Cy}", "Di ♥<u>"])
    game = game_at(event)
    record_hands(game, [loner(seat) for seat in (1, 2, 3, 4, 1)], by=UPCARD)
    console = "/organize/events/club-night/"
    pages = [
        STANDINGS,
        f"{STANDINGS}rounds/",
        f"{STANDINGS}games/{game.pk}/",
        event.tables.get().get_absolute_url(),
    ]
    pages += [console + tail for tail in ("", "roster/", "log/", f"games/{game.pk}/hands/1/")]
    for address in pages:
        page = organizer.get(address)
        assert "<b>Ann</b>" in words(page)
        assert not re.search("<b>Ann|<i>Bo|<u>", page.text)


def test_health_is_200_while_the_database_answers(client, db):
    assert client.get("/healthz").status_code == 200


def test_standings_after_a_round_show_who_rose_and_a_broken_tie_says_why(client, club):
    event = planned(club, pairs(4), format_key="round-robin")
    for number, results in enumerate(([("A1", 9), ("A2", 0)], [("A3", 8), ("A4", 7)]), 1):
        start_round(event, number, by=UPCARD)
        for name, losers in results:
            game = next(game for game in open_games(event) if name in seated(game))
            enter_final(
                game, Final((10, losers) if seated(game).index(name) == 0 else (losers, 10)), by=UPCARD
            )
    first, now = client.get(STANDINGS, {"after": 1}), client.get(STANDINGS)
    assert [name[:2] for name in names_in(first)] == ["A2", "A1", "A4", "A3"]
    assert "Level on 1 game won; ahead of A1 &amp; B1 on point difference, +10 to +1." in first.text
    assert [name[:2] for name in names_in(now)] == ["A2", "A4", "A1", "A3"]
    assert re.findall(r'aria-label="((?:up|down) \d)"', now.text) == ["up 1", "down 1"]


def test_loners_that_nobody_recorded_are_not_shown_as_none_made(client, club):
    event = begun(club, 8)
    record_hands(game_at(event), [loner(1)] * 3, by=UPCARD)
    enter_final(game_at(event, 2), Final((10, 4)), by=UPCARD)
    assert len(re.findall(r">–</td>", client.get(STANDINGS).text)) == 4
