"""What the server answers to the browser's outbox, and to a form that is sent again."""

import time

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client, RequestFactory
from django.urls import reverse

from games.rules import Final
from games.rules.score_cards import WrittenCard
from league.actions.play.finishing import finish
from league.actions.play.score_cards import type_card
from league.actions.play.scoring import enter_final
from league.actors import UPCARD, NeedsConfirming
from league.models import Club, Fixture, HeldName, Submission
from league.reports.leagues.disputes import disputes
from league.views.organizer.once import key_of
from league.views.outbox import typist_mark
from tests.leagues import lines, team_league
from tests.match_cards import as_filled_in, boxes, card_address, send
from tests.nights import begun, game_at, hidden_fields, planned, words

GRID = "/organize/events/club-night/grid/"


@pytest.fixture
def game(club):
    return game_at(begun(club))


def row(game, *scores):
    return {"game": game.pk} | {f"{game.pk}-score_{side}": each for side, each in enumerate(scores, 1)}


def queued(browser, typed, typist):
    return browser.post(GRID, typed, headers={"X-Queued": "1-2-3-4", "X-Typist": typist})


def test_a_form_is_taken_only_from_the_log_in_that_typed_it(organizer, club, game):
    pat, sam = User.objects.get(), User.objects.create_user("Sam")
    club.organizers.add(sam)
    (other := Client()).force_login(sam)
    tries = [(Client(), typist_mark(pat)), (Client(), ""), (other, typist_mark(pat))]
    assert [queued(browser, row(game, 10, 4), mark).status_code for browser, mark in tries] == [401] * 3
    assert not game_at(game.event).finished
    assert queued(organizer, row(game, 10, 4), typist_mark(pat)).status_code == 204
    assert game_at(game.event).scores == [10, 4]


def test_a_row_that_raises_a_question_is_stored_all_the_same(organizer, game):
    assert queued(organizer, row(game, 7, 1), typist_mark(User.objects.get())).status_code == 202
    assert "At 7–1 the game isn't over" in words(organizer.get(GRID))


@pytest.mark.parametrize("is_queued", [False, True])
def test_a_form_whose_server_was_killed_waits_for_nothing(organizer, game, monkeypatch, is_queued):
    monkeypatch.setattr("league.views.organizer.once.key_of", lambda request: "left")
    monkeypatch.setattr(time, "sleep", lambda seconds: pytest.fail("It waited."))
    Submission.objects.create(key="left")
    typed = row(game, 10, 4) | {"csrfmiddlewaretoken": "x"}
    if is_queued:
        queued(organizer, typed, "")
    else:
        question = organizer.post(GRID, typed)
        assert "never answered" in words(question)
        assert "never answered" in words(organizer.post(GRID, typed))
        assert not game_at(game.event).finished
        monkeypatch.undo()
        organizer.post(GRID, hidden_fields(question))
    assert game_at(game.event).scores == [10, 4]


def test_a_corrected_file_of_the_same_name_and_size_is_another_form():
    def sent(content):
        request = RequestFactory().post("/", {"file": SimpleUploadedFile("night.csv", content)})
        request.user = User(pk=1)
        return key_of(request), request.FILES["file"].read()

    first, same, corrected = sent(b"Ann,57"), sent(b"Ann,57"), sent(b"Ann,75")
    assert first == same
    assert (first[0] == corrected[0], corrected[1]) == (False, b"Ann,75")


def test_finishing_lists_a_score_that_is_held(organizer, game):
    enter_final(game, Final((10, 4)), by=UPCARD)
    queued(organizer, row(game, 4, 10), "")
    with pytest.raises(NeedsConfirming) as asked:
        finish(game.event, by=UPCARD)
    assert "4–10 from the paper is held" in asked.value.consequences[0]


def test_a_card_that_waited_on_a_phone_is_held_if_the_organizer_typed_one_meanwhile(client, club):
    event = planned(club, ["Ann Lee", "Bo Diaz"], format_key="cards")
    ann = event.entries.get(player__name="Ann Lee")
    Club.objects.update(short_names=True)
    client.get(address := reverse("own_card", args=[event.tables.first().token, ann.pk]))
    type_card(ann, WrittenCard((), 30), by=UPCARD)
    for typed in ({"box_1": 9}, {"box_1": 9, "box_3": 11}):
        assert client.post(address, typed, headers={"X-Queued": "yes"}).status_code == 204
    assert [(each.name, each.card["games"]) for each in HeldName.cards_in(event)] == [("Ann Lee", "9 - 11")]
    assert ann.cards.get().card.total == 30


def test_boxes_that_have_gone_since_a_card_was_typed_still_count(organizer, client, club):
    event = planned(club, ["Ann Lee", "Bo Diaz"], format_key="cards", rounds=2)
    ann, bo = event.entries.order_by("player__name")
    typed = {"who": "Ann Lee", "written": 30, "euchred": 2}
    organizer.post(reverse("score_cards", args=[event.slug]), typed, headers={"X-Queued": "yes"})
    client.get(address := reverse("own_card", args=[event.tables.first().token, bo.pk]))
    client.post(address, {"box_1": 9, "box_2": 4, "box_3": 11}, headers={"X-Queued": "yes"})
    assert (ann.cards.get().card.euchred, bo.cards.get().card.total) == (2, 24)


def test_a_matchs_pad_stays_on_the_game_whose_hand_it_sent(client, club):
    line = lines(team_league(club))[0]
    second = line.games[1]
    hand = {"game": second.pk, "key": "k", "number": 1, "maker": 1, "outcome": "made"}
    answer = client.post(f"{line.fixture.get_absolute_url()}?as=quick", hand, headers={"X-Queued": "yes"})
    assert (answer.status_code, answer["Location"].endswith(f"&game={second.pk}")) == (204, True)


def test_a_captains_card_that_waited_and_differs_is_stored_as_their_version(club):
    line = lines(team_league(club))[0]
    Fixture.objects.update(date=club.today())
    home, away = (card_address(line, side) for side in (0, 1))
    waited = as_filled_in(Client().get(home)) | boxes([(10, 4)] * 5 + [(4, 10)] * 4)
    send(away, **boxes([(10, 4)] * 4 + [(4, 10)] * 5))
    answers = [
        Client().post(home, waited, headers={"X-Queued": "yes"} | more).status_code
        for more in ({}, {"X-Unattended": "yes"})
    ]
    assert (answers, len(disputes(line.event))) == ([422, 204], 1)
