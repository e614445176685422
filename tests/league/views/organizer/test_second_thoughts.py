"""A table or an organizer takes something back, or puts in what was missed."""

import pytest

from games.formats import Options
from games.rules import Final
from league.actions.play.hall import set_up_hall
from league.actions.play.scoring import enter_final, insert_hand, record_hands
from league.actions.undo import undo
from league.actors import UPCARD
from league.models import Game
from league.reports.play.hall import countdown
from tests.nights import TABLE_1, begun, euchred, game_at, loner, made, open_games, pairs, words
from tests.page_forms import forms_of
from tests.queues import follow, hands
from tests.usual import correct_hand, send_final


@pytest.fixture
def event(club):
    return begun(club)


@pytest.fixture
def table(event, client):
    """Presses a button on table 1's page."""

    def press(ending, **typed):
        address = f"{event.tables.get(number=1).get_absolute_url()}{ending}/"
        return words(client.post(address, {"game": game_at(event).pk} | typed, follow=True))

    return press


def game_page(organizer, event):
    return organizer.get(f"/organize/events/{event.slug}/games/{game_at(event).pk}/")


def save(organizer, page, **typed):
    form = next(form for form in forms_of(page) if "key" in form.values)
    return organizer.post(form.action, form.values | typed, follow=True)


def test_a_withdrawn_dispute_lets_the_night_go_on(event, table):
    set_up_hall(event, {"advance_seconds": 60}, by=UPCARD)
    send_final(game_at(event), Final((10, 4)), key="final", by=TABLE_1)
    assert "We no longer dispute it" in table("verdict", as_shown="result=10-4", agrees="no")
    assert not countdown(event)
    assert "The dispute is withdrawn" in table("verdict", withdraw="yes")
    event.refresh_from_db()
    assert countdown(event)
    assert "no longer disputed" in table("verdict", withdraw="yes")


@pytest.mark.parametrize("withdrawn", [False, True])
def test_a_table_can_undo_its_final_score_after_a_dispute(event, table, withdrawn):
    send_final(game_at(event), Final((10, 4)), key="final", by=TABLE_1)
    table("verdict", as_shown="result=10-4", agrees="no")
    if withdrawn:
        table("verdict", withdraw="yes")
    assert "The final score is undone" in table("undo")
    assert (game_at(event).begun, game_at(event).verdict) == (False, "")


def test_a_stale_undo_says_that_nothing_was_undone(event, table):
    record_hands(game_at(event), [made(1), made(2), made(3)], by=UPCARD)
    third = game_at(event).live_hands()[-1].pk
    correct_hand(game_at(event), 3, euchred(3), by=UPCARD)
    answer = table("undo", hand=third)
    assert ("nothing was undone" in answer, "Hand 3 is undone" in answer) == (True, False)
    assert "nothing was undone" in table("undo")
    assert hands(event) == [made(1), made(2), euchred(3)]


@pytest.mark.parametrize("number", [1, 2])
def test_the_organizer_puts_in_a_missed_hand_once_and_can_undo_it(event, organizer, number):
    played = [made(1), made(1)]
    record_hands(game_at(event), played, by=UPCARD)
    page = organizer.get(f"{game_page(organizer, event).wsgi_request.path}hands/{number}/")
    page = follow(organizer, page, "Put in a missed hand before this one")
    for _again in range(2):
        save(organizer, page, maker=2, outcome="euchred")
    assert hands(event) == [*played[: number - 1], euchred(2), *played[number - 1 :]]
    undo(event.log.first(), by=UPCARD)
    assert hands(event) == played


def test_a_missed_hand_can_go_into_a_game_that_is_over(event):
    record_hands(game_at(event), [loner(1)] * 3, by=UPCARD)
    insert_hand(game_at(event), game_at(event).live_hands()[-1].pk, loner(2), by=UPCARD)
    assert (game_at(event).scores, game_at(event).winner) == ([12, 4], 1)


def test_a_stale_correction_says_what_has_changed_and_the_next_save_stands(event, organizer):
    record_hands(game_at(event), [made(1)], by=UPCARD)
    page = organizer.get(f"{game_page(organizer, event).wsgi_request.path}hands/1/")
    correct_hand(game_at(event), 1, made(2), by=UPCARD)
    page = save(organizer, page, outcome="euchred")
    assert ("has changed since you opened it" in words(page), hands(event)) == (True, [made(2)])
    save(organizer, page)
    assert hands(event) == [euchred(2)]


@pytest.mark.parametrize(
    ("best_of", "won_first", "typed", "winners"),
    [
        (3, False, {}, [2, 2]),
        (3, True, {}, [1, 2, 2]),
        (5, False, {}, [2, 2, 2]),
        (3, False, {"only_this_game": "yes"}, [2, None]),
        (3, False, {"absent": [1, 2]}, [None]),
    ],
)
def test_a_no_show_forfeits_the_whole_of_a_series(club, organizer, best_of, won_first, typed, winners):
    event = begun(club, pairs(2), format_key="knockout", rounds=None, options=Options(best_of=best_of))
    if won_first:
        enter_final(game_at(event), Final((10, 4)), by=UPCARD)
    address = f"/organize/events/{event.slug}/games/{open_games(event)[0].pk}/forfeit/"
    organizer.post(address, {"absent": 1} | typed)
    assert [game.winner for game in Game.of(event)] == winners
    undo(event.log.get(verb="forfeited"), by=UPCARD)
    assert [game.finished for game in Game.of(event)] == [True] * won_first + [False]


def test_a_final_score_from_a_stale_page_names_the_result_that_came_in_and_the_next_save_stands(
    event, organizer
):
    page = game_page(organizer, event)
    send_final(game_at(event), Final((10, 4)), key="final", by=TABLE_1)
    page = save(organizer, page, score_1=3, score_2=10)
    assert ("10–4 came in after you opened" in words(page), game_at(event).scores) == (True, [10, 4])
    save(organizer, page)
    assert game_at(event).scores == [3, 10]
