from league.actions.play.scoring import record_hands
from league.actors import UPCARD
from tests.nights import begun, game_at, hidden_fields, loner, made, planned, words

CONSOLE = "/organize/events/club-night/"


def press(browser, button, **fields):
    return browser.post(f"{CONSOLE}{button}/", fields, follow=True)


def test_a_night_on_paper_from_the_first_round_to_the_lock(organizer, club):
    event = planned(club, 8, rounds=2, published=False)
    assert "Round 1 of 2: 0 of 2 tables finished" in words(press(organizer, "start-round", round=1))
    game = f"games/{game_at(event).pk}"
    assert "No game can reach 14–9" in words(press(organizer, game, key="a", score_1=14, score_2=9))
    assert "1 of 2 tables finished" in words(press(organizer, game, key="a", score_1=13, score_2=9))
    asked = press(organizer, "start-round", round=2)
    assert "Table 2 hasn't finished" in words(asked)
    assert "Missing from earlier rounds Round 1, table 2" in words(
        press(organizer, "start-round", **hidden_fields(asked))
    )
    assert "The event is finished" in words(
        press(organizer, "finish", **hidden_fields(press(organizer, "finish")))
    )
    assert "Published: anyone" in words(press(organizer, "publish", published="yes"))
    assert "This event is finished" in words(press(organizer, "add-round", round=3))
    assert "Add a round" in words(press(organizer, "reopen"))


def test_a_hand_is_corrected_from_a_form_that_shows_it_and_the_log_tells_who(organizer, club):
    event = begun(club)
    record_hands(game_at(event), [made(1), loner(1), loner(1), made(2)], by=UPCARD)
    hand = f"games/{game_at(event).pk}/hands/1"
    shown = organizer.get(f"{CONSOLE}{hand}/")
    assert (shown.context["form"]["maker"].value(), shown.context["form"]["outcome"].value()) == (1, "made")
    asked = press(organizer, hand, **hidden_fields(shown), maker=1, outcome="march")
    assert "Hand 4 will be set aside" in words(asked)
    assert "Game over" in words(press(organizer, hand, **hidden_fields(asked)))
    assert "Pat · 9–1 → 10–0" in words(organizer.get(f"{CONSOLE}log/"))
    press(organizer, f"log/{event.log.first().pk}/undo")
    assert game_at(event).scores == [9, 1]
