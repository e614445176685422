from dataclasses import replace

import pytest
from django.test import Client

from league.actions.play.finishing import finish
from league.actions.play.held_hands import merge_hands
from league.actions.play.scoring import call_time
from league.actors import UPCARD
from league.models import LateResult, LogEntry
from league.reports.play.held_hands import MergedList
from league.runtime.throttles import CHANGES_FROM_A_TABLE
from league.shown import Shown
from tests.consent import AGREED
from tests.nights import begun, game_at

MADE, MARCH = {"maker": 1, "alone": False, "tricks": 3}, {"maker": 2, "alone": False, "outcome": "march"}


@pytest.fixture
def event(club):
    return begun(club, 8)


def phone_at(event, table=1):
    token = event.tables.get(number=table).token
    return Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {token}"})


def send(event, hand, number=1, key="first", table=1, **more):
    body = {"key": key, "game": game_at(event).pk, "number": number, "hand": hand} | more
    return phone_at(event, table).post("/api/v1/table/hands", body, content_type="application/json")


def test_a_table_reads_its_game_and_a_hand_sent_twice_counts_once(event):
    game = phone_at(event).get("/api/v1/table").json()["game"]
    assert (game["id"], game["next_hand"]) == (game_at(event).pk, 1)
    first, again = send(event, MADE), send(event, MADE)
    assert (first.status_code, first.json()["result"]) == (201, "saved")
    assert (again.status_code, again.json()["result"]) == (200, "already_there")
    assert [side["points"] for side in again.json()["game"]["sides"]] == [1, 0]
    assert [step.table for step in LogEntry.objects.filter(verb="recorded")] == [1]


def test_a_clash_shows_the_stored_hand_and_the_sender_may_follow_or_replace_it(event):
    send(event, MADE)
    clash = send(event, MARCH, key="second")
    theirs = clash.json()["theirs"]
    assert (clash.status_code, clash.json()["code"], theirs["points"]) == (409, "clash", [1, 0])
    send(event, MARCH, key="second", after=theirs["id"])
    assert game_at(event).scores == [1, 2]
    send(event, MARCH, key="third", replacing=theirs["id"])
    assert game_at(event).scores == [0, 4]


def test_a_hand_out_of_turn_is_told_the_number_that_is_due(event):
    answer = send(event, MADE, number=3)
    assert (answer.status_code, answer.json()["next_hand"]) == (409, 1)


def test_a_hand_for_a_closed_game_waits_for_the_organizer(event):
    send(event, MADE)
    call_time(game_at(event), by=UPCARD)
    assert send(event, MARCH, number=2, key="second").status_code == 202
    assert (game_at(event).scores, LateResult.objects.count()) == ([1, 0], 1)


@pytest.mark.parametrize(
    ("hand", "field"),
    [
        (MADE | {"maker": 5}, "hand.maker"),
        (MADE | {"tricks": 6}, "hand.tricks"),
        (MADE | {"tricks": 10**30}, "hand.tricks"),
        (MADE | {"trump": "\0"}, "hand.trump"),
        (MADE | {"makr": 1}, "hand.makr"),
    ],
)
def test_an_impossible_hand_is_refused_with_its_field(event, hand, field):
    answer = send(event, hand)
    assert (answer.status_code, answer.json()["field"], game_at(event).hand_count) == (422, field, 0)


@pytest.mark.parametrize("body", ["{", "[" * 100_000, b"\xff\x00"], ids=["cut", "deep", "binary"])
def test_a_body_that_is_not_json_is_refused(event, body):
    answer = phone_at(event).post("/api/v1/table/hands", body, content_type="application/json")
    assert (answer.status_code, answer.json()["code"]) == (400, "unreadable")


def test_only_the_tables_own_token_records_its_game_and_never_from_the_address(client, event):
    assert send(event, MADE, table=2).json()["code"] == "no_game"
    assert client.get(f"/api/v1/table?token={event.tables.first().token}").status_code == 401
    assert client.get("/api/v1/table", headers={"Authorization": "Bearer a\0b"}).status_code == 401
    assert game_at(event).hand_count == 0


def test_a_table_shares_one_limit_between_its_page_and_the_api(client, event, monkeypatch):
    tight = replace(CHANGES_FROM_A_TABLE, most=1, minutes=10**6)
    monkeypatch.setattr("league.api.scoring.CHANGES_FROM_A_TABLE", tight)
    monkeypatch.setattr("league.views.player.links.CHANGES_FROM_A_TABLE", tight)
    client.post(f"{event.tables.get(number=1).get_absolute_url()}call/")
    answer = send(event, MADE)
    assert (answer.status_code, answer.json()["code"], game_at(event).hand_count) == (429, "too_often", 0)
    assert send(event, MADE, table=2, game=game_at(event, 2).pk).status_code == 201


def test_a_hand_that_says_what_its_device_had_seen_is_placed_by_time_or_else_held(event):
    first = send(event, MADE, phone="a", seen=0, ago=600).json()["game"]["recorded"][0]["id"]
    assert send(event, MADE, number=9, key="a2", phone="a", seen=first, ago=0).status_code == 201
    for _again in range(2):
        held = send(event, MARCH, number=2, key="b1", phone="b", seen=first, ago=300)
        assert (held.status_code, held.json()["result"]) == (202, "held")
    shown = MergedList.of(game_at(event))
    merge_hands(game_at(event), Shown.of(hands=shown.basis), shown.proposed, by=AGREED, winner=None)
    assert [row.hand.maker for row in game_at(event).live_hands()] == [1, 2, 1]


def test_only_a_hand_that_gives_its_age_is_taken_after_the_finish(event):
    finish(event, by=AGREED)
    assert send(event, MADE).json()["code"] == "finished"
    assert send(event, MADE, seen=0, ago=60).json()["result"] == "held"
