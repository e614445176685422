from datetime import timedelta

import pytest
from django.utils import timezone

from games.rules import Final
from league.actions.jobs.running import run_job
from league.actions.play.hall import set_up_hall
from league.actions.play.rounds import start_round
from league.actions.play.scoring import enter_final, record_hands
from league.actions.undo import undo
from league.actors import UPCARD, NeedsConfirming
from league.models import Job, Round
from tests.nights import TABLE_1, begun, game_at, hidden_fields, loner, planned, play_round, seated, words

CONSOLE, PUBLIC = "/organize/events/club-night/", "/events/club-night/"


def night(club, players=4, **settings):
    event = planned(club, players)
    set_up_hall(event, settings, by=UPCARD)
    start_round(event, 1, by=UPCARD)
    return event


def link(event):
    return event.tables.first().get_absolute_url()


def run_out_the_countdown():
    for job in Job.objects.filter(kind="advance"):
        Job.objects.filter(pk=job.pk).update(due_at=timezone.now())
        run_job(job.pk)
        run_job(job.pk)
    return Round.objects.filter(set_aside=False).count()


def test_the_next_round_starts_by_itself_once_and_only_when_it_is_due(club):
    event = night(club, advance_seconds=60)
    play_round(event, 1)
    run_job(Job.objects.get(kind="advance").pk)
    assert Round.objects.count() == 1
    assert run_out_the_countdown() == 2
    undo(event.log.first(), by=UPCARD)
    assert run_out_the_countdown() == 1


def test_a_cancelled_countdown_stays_cancelled_for_that_round(organizer, club):
    event = night(club, advance_seconds=60)
    play_round(event, 1)
    assert "Next round in" in words(organizer.get(CONSOLE))
    organizer.post(f"{CONSOLE}hold/")
    enter_final(game_at(event), Final((10, 5)), by=UPCARD)
    assert run_out_the_countdown() == 1


def test_a_result_that_needs_confirming_holds_the_round_until_it_is(client, organizer, club):
    event = night(club, confirm_results=True, advance_seconds=60)
    record_hands(game_at(event), [loner(1)] * 3, by=TABLE_1)
    assert "is not confirmed yet" in words(organizer.get(CONSOLE))
    with pytest.raises(NeedsConfirming, match="not confirmed"):
        start_round(event, 2, by=UPCARD)
    shown = hidden_fields(client.get(link(event)))
    assert "The score has changed" in words(
        client.post(
            link(event) + "verdict/", shown | {"agrees": "yes", "as_shown": "result=10-0"}, follow=True
        )
    )
    assert run_out_the_countdown() == 1
    client.post(link(event) + "verdict/", shown | {"agrees": "yes"})
    assert run_out_the_countdown() == 2


def test_a_dispute_stops_the_countdown_and_only_the_organizer_settles_it(client, organizer, club):
    event = night(club, advance_seconds=60)
    play_round(event, 1)
    shown = hidden_fields(client.get(link(event)))
    for answer in ("no", "yes"):
        client.post(link(event) + "verdict/", shown | {"agrees": answer})
    assert "table 1 is disputed" in words(organizer.get(CONSOLE))
    assert run_out_the_countdown() == 1
    organizer.post(f"{CONSOLE}games/{game_at(event).pk}/stands/", {"as_shown": "result=10-4"})
    assert run_out_the_countdown() == 2


def test_a_call_shows_on_the_organizers_page_until_it_is_answered(client, organizer, club):
    event = begun(club)
    seen = {"If-None-Match": organizer.get(CONSOLE)["ETag"]}
    client.post(link(event) + "call/", {"calling": "yes"})
    assert "Table 1 is calling you" in words(organizer.get(CONSOLE, headers=seen))
    assert "is calling" not in words(organizer.post(f"{CONSOLE}tables/1/answer/", follow=True))


def test_the_server_keeps_the_round_clock(client, organizer, club):
    event = night(club, round_minutes=20)
    started = Round.objects.get()
    assert started.ends_at - started.started_at == timedelta(minutes=20)
    assert "Time left" in words(client.get(link(event)))
    organizer.post(f"{CONSOLE}clock/", {"minutes": ""})
    assert "Time left" not in words(client.get(f"{PUBLIC}projector/"))


def test_a_short_code_opens_its_table_until_the_link_is_replaced(client, organizer, club):
    table = begun(club).tables.get()
    typed = {"code": f" {table.code[:3].lower()} {table.code[3:]}"}
    assert client.post("/join/", typed).url == table.get_absolute_url()
    organizer.post(
        f"{CONSOLE}tables/1/replace/", hidden_fields(organizer.post(f"{CONSOLE}tables/1/replace/"))
    )
    assert "No table has that code" in words(client.post("/join/", typed))
    assert client.get(table.get_absolute_url()).status_code == 404


def test_a_player_finds_their_name_once_even_in_an_unpublished_event(client, club):
    event = begun(club, published=False)
    ann, partner = event.entries.get(player__name=seated(game_at(event))[0]), seated(game_at(event))[2]
    assert f"/p/{ann.token}/" in client.get(link(event) + "find/").text
    assert f"Now: round 1 Table 1 With {partner}" in words(client.get(f"/p/{ann.token}/"))
    play_round(event, 1)
    page = client.get(link(event) + "find/", follow=True)
    assert ("Next: round 2" in words(page), "Place 1 of 4" in words(page), "Now:" in words(page)) == (
        True,
        False,
        False,
    )
    assert event.tables.get().token not in page.text


def test_hidden_standings_are_nowhere_public_until_they_are_revealed(client, organizer, club):
    event = night(club, hide_standings=True)
    play_round(event, 1)
    organizer.post(f"{CONSOLE}finish/", hidden_fields(organizer.post(f"{CONSOLE}finish/")))
    assert "a secret until the prizes" in words(client.get(PUBLIC))
    assert "a secret until the prizes" in words(organizer.get(f"{PUBLIC}projector/"))
    assert client.get("/api/v1/events/club-night/standings").json()["rows"] == []
    assert "Place" not in words(client.get(f"/p/{event.entries.first().token}/"))
    organizer.post(f"{CONSOLE}show-standings/")
    assert "share first place" in words(client.get(PUBLIC))


@pytest.mark.parametrize(
    ("question", "ruling"),
    [
        (
            "ask=order&trump=H",
            "Hearts: J ♥ J ♦ A ♥ K ♥ Q ♥ 10 ♥ 9 ♥ Clubs: A♣ K♣ Q♣ J♣ 10♣ 9♣ Diamonds: A ♦ K ♦ Q ♦ 10 ♦ 9 ♦",
        ),
        (
            "ask=trick&trump=S&card_1=AS&card_2=JC&card_3=KS",
            "The J♣ wins: it is the highest trump. The J♣ is the left bower",
        ),
        ("ask=trick&trump=H&card_1=9S&card_2=AC", "The 9♠ wins: no trump was played"),
        ("ask=trick&trump=H&card_1=9S&card_2=9S", "There is only one 9♠"),
        ("ask=renege&trump=S&led=9S&played=AC&held=JC", "Yes. They had to follow suit with the J♣."),
        ("ask=renege&trump=S&led=9C&played=AS&held=JC", "No. Holding the J♣"),
        ("ask=score&tricks=2", "Each defending side scores 4."),
        ("ask=score&tricks=5&alone=on", "The side that called scores 4."),
    ],
)
def test_rulings_follow_the_events_rules(client, club, question, ruling):
    assert ruling in words(client.get(f"{link(begun(club))}rulings/?{question}"))
