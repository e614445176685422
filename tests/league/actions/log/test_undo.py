import pytest

from games.refusal import Refusal
from games.rules import Final, preset
from league.actions.club.players import edit_player
from league.actions.play.finishing import finish
from league.actions.play.rounds import start_round
from league.actions.play.scoring import enter_final, record_hands
from league.actions.undo import undo
from league.actors import UPCARD, NeedsConfirming
from league.choices import Settings
from league.models import Game
from league.reports.log.lines import sentences
from league.reports.play.planning import StageProgress
from tests.consent import AGREED, agreeing
from tests.nights import DATE, arrive, begun, game_at, loner, made, planned, play_round, rows, seated
from tests.usual import correct_hand, edit_event


def last(event, verb):
    return event.log.filter(verb=verb).first()


def test_undoing_a_final_score_brings_the_hands_back(club):
    game = game_at(begun(club))
    record_hands(game, [made(1), loner(2)], by=UPCARD)
    enter_final(game, Final((10, 4)), by=AGREED)
    undo(last(game.event, "entered final"), by=UPCARD)
    game.refresh_from_db()
    assert (game.scores, game.finished, len(game.live_hands())) == ([1, 4], False, 2)


def test_undoing_a_hand_takes_later_hands_of_that_game_only_and_shows_them_first(club):
    event = begun(club, 8)
    correct_hand(game_at(event), 1, made(1), by=UPCARD)
    step = last(event, "recorded")
    correct_hand(game_at(event, 2), 1, made(2), by=UPCARD)
    correct_hand(game_at(event), 2, loner(1), by=UPCARD)
    with pytest.raises(NeedsConfirming) as asked:
        undo(step, by=UPCARD)
    assert asked.value.consequences == [
        f"Round 1, table 1, hand 2: {seated(game_at(event))[0]} went alone and took all 5"
    ]
    undo(step, by=agreeing(UPCARD, asked.value.token))
    assert (game_at(event).scores, game_at(event, 2).scores) == ([0, 0], [0, 1])


def test_agreeing_to_an_undo_does_not_cover_hands_that_came_in_since(club):
    event = begun(club)
    correct_hand(game_at(event), 1, made(1), by=UPCARD)
    with pytest.raises(NeedsConfirming) as asked:
        undo(last(event, "started"), by=UPCARD)
    correct_hand(game_at(event), 2, made(1), by=UPCARD)
    with pytest.raises(NeedsConfirming):
        undo(last(event, "started"), by=agreeing(UPCARD, asked.value.token))


def test_an_undone_round_starts_again_with_the_same_seats(club):
    event = planned(club)
    play_round(event, 1)
    before = rows(event)
    play_round(event, 2)
    seats = seated(game_at(event, round=2))
    undo(last(event, "started"), by=AGREED)
    assert rows(event) == before
    start_round(event, 2, by=UPCARD)
    assert (seated(game_at(event, round=2)), Game.objects.count()) == (seats, 3)


def test_an_undo_can_be_taken_back_until_something_else_happens_there(club):
    event = planned(club)
    play_round(event, 1)
    before = rows(event)
    undo(last(event, "started"), by=AGREED)
    undo(last(event, "undid"), by=UPCARD)
    assert rows(event) == before
    undo(last(event, "started"), by=AGREED)
    start_round(event, 1, by=UPCARD)
    with pytest.raises(Refusal, match="Things have changed"):
        undo(last(event, "undid"), by=UPCARD)


def test_undoing_an_arrival_restores_the_earlier_plan(club):
    event = begun(club)
    plan = event.stages.current().plan
    arrive(event, "Zoe")
    undo(last(event, "entered"), by=UPCARD)
    assert (event.stages.current().plan, "Zoe" in rows(event)) == (plan, False)
    assert StageProgress.of(event.stages.current()).upcoming


def test_a_round_started_just_before_a_latecomer_can_be_undone_to_seat_them(club):
    event = begun(club, 7)
    arrive(event, "Zoe")
    undo(last(event, "started"), by=UPCARD)
    arrive(event)
    start_round(event, 1, by=UPCARD)
    assert Game.of(event).count() == 2


def test_settings_and_finishing_can_be_undone(club):
    event = planned(club)
    settings = Settings("Spring night", DATE.replace(month=4), preset("four"), rounds=3)
    edit_event(event, settings.having(published=True), by=UPCARD)
    finish(event, by=AGREED)
    with pytest.raises(Refusal, match="finished"):
        undo(last(event, "edited"), by=UPCARD)
    undo(last(event, "finished"), by=UPCARD)
    undo(last(event, "edited"), by=UPCARD)
    event.refresh_from_db()
    assert (event.name, event.date, event.finished) == ("Club night", DATE, False)


def test_the_log_holds_ids_and_shows_todays_names(club):
    event = begun(club)
    edit_player(club.players.get(name="Ann"), name="Anne", retired=False)
    assert "Entered Anne, Bo, Cy and Di" in sentences(list(event.log.all()))
    assert "Ann" not in str(list(event.log.values()))
