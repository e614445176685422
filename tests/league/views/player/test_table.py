import re

import pytest

from games.rules import Hand, preset
from league.actions.play.finishing import finish
from league.actions.play.rounds import start_round
from league.actions.play.scoring import record_hands
from league.actors import UPCARD
from tests.consent import AGREED
from tests.nights import begun, game_at, hidden_fields, loner, made, planned, play_round, seated, words


def link(event, table=1):
    return event.tables.get(number=table).get_absolute_url()


def save(client, address, **taps):
    return client.post(address, hidden_fields(client.get(address)) | taps, follow=True)


def ticked(response):
    return dict(re.findall(r'type="radio" name="(\w+)" value="([^"]+)"[^>]* checked', response.text))


def test_an_ordinary_hand_is_who_called_and_what_happened_and_nothing_is_invented(client, club):
    event = begun(club)
    names = seated(game_at(event))
    assert f"Hand 1 {names[0]} deals" in words(client.get(link(event)))
    page = words(save(client, link(event), maker=2, outcome="march"))
    assert f"{names[1]} called and took all 5" in page
    assert f"Hand 2 {names[1]} deals" in page
    assert game_at(event).live_hands()[0].record == {"maker": 2, "alone": False, "outcome": "march"}


def test_an_impossible_hand_is_refused_in_the_players_words_and_what_was_entered_stays(client, club):
    event = begun(club)
    taps = {"maker": "3", "bid_round": "2", "trump": "H", "tricks": "3"}
    page = save(client, link(event) + "?as=full", dealer=1, upcard="9H", **taps)
    assert "Hearts was turned down, so it can't be trump. Pick another suit." in words(page)
    assert ticked(page) == taps
    assert '<option value="9H" selected>' in page.text
    assert game_at(event).hand_count == 0


def test_a_dealer_out_of_turn_is_told_whose_deal_it_is_by_name(client, club):
    event = begun(club)
    record_hands(game_at(event), [Hand(1, tricks=3, dealer=2)], by=UPCARD)
    page = save(client, link(event) + "?as=full", dealer=1, maker=1, tricks=3)
    assert f"It is {seated(game_at(event))[2]}'s deal" in words(page)


@pytest.mark.parametrize(("taps", "error"), [({}, "Pick who called"), ({"maker": 1}, "Pick what happened")])
def test_a_missing_tap_is_named(client, club, taps, error):
    assert error in words(save(client, link(begun(club)), **taps))


@pytest.mark.parametrize(
    ("rules", "depth", "taps", "scores"),
    [
        ("four", "quick", {"maker": "pass", "outcome": "made"}, [0, 0]),
        ("four", "quick", {"maker": 1, "alone": "on", "renege": 2}, [4, 0]),
        ("four", "tally", {"tally": "0 2"}, [0, 2]),
        ("four", "final", {"score_1": 6, "score_2": 10, "loners_2": 1}, [6, 10]),
        ("four", "final", {"score_1": 6, "score_2": 6, "by_time": "on"}, [6, 6]),
        ("two", "quick", {"maker": 2, "tricks": 8}, [4, 8]),
        ("three-tricks", "quick", {"maker": 1, "tricks_1": 3, "tricks_3": 2}, [3, 0, 2]),
        ("three-tricks", "quick", {"maker": 2, "tricks_2": 1}, [5, 0, 5]),
        ("three-tricks", "tally", {"tally": "1 1 3"}, [1, 1, 3]),
    ],
)
def test_each_depth_of_recording_scores(client, club, rules, depth, taps, scores):
    event = begun(club, rules=preset(rules))
    assert "is saved" in words(save(client, f"{link(event)}?as={depth}", **taps))
    assert game_at(event).scores == scores


def test_a_three_hand_table_that_goes_out_level_is_asked_who_won(client, club):
    event = begun(club, 3, preset("three", target=2))
    assert "went out level" in words(save(client, link(event), maker=1, outcome="euchred"))
    save(client, link(event), maker=1, outcome="euchred", winner=3)
    assert (game_at(event).scores, game_at(event).winner) == ([0, 2, 2], 3)


def test_where_full_detail_is_required_no_other_form_is_offered(client, club):
    page = words(client.get(link(begun(club, full_detail=True)) + "?as=final"))
    assert "Up-card" in page
    assert "Final score" not in page


def test_the_second_phone_sees_both_hands_and_chooses(client, club):
    event = begun(club)
    names, stale = seated(game_at(event)), hidden_fields(client.get(link(event)))
    save(client, link(event), maker=1, outcome="made")
    clash = client.post(link(event), stale | {"maker": 2, "outcome": "march"})
    assert f"{names[0]} called and made it" in words(clash)
    assert f"{names[1]} called and took all 5" in words(clash)
    client.post(link(event), hidden_fields(clash) | {"replacing": game_at(event).live_hands()[0].pk})
    assert game_at(event).scores == [0, 2]


def test_a_hand_sent_after_an_undo_on_another_phone_is_kept_and_renumbered(client, club):
    event = begun(club)
    save(client, link(event), maker=1, outcome="made")
    stale = hidden_fields(client.get(link(event)))
    client.post(link(event) + "undo/", stale)
    page = client.post(link(event), stale | {"maker": 2, "outcome": "made"})
    assert (hidden_fields(page)["number"], ticked(page)) == ("1", {"maker": "2", "outcome": "made"})


def test_a_page_left_open_into_the_next_round_goes_to_the_organizer(client, organizer, club):
    event = begun(club)
    stale = hidden_fields(client.get(link(event)))
    play_round(event, 1)
    start_round(event, 2, by=UPCARD)
    page = client.post(link(event), stale | {"maker": 1, "outcome": "made"}, follow=True)
    assert "has gone to the organizer" in words(page)
    assert game_at(event, round=2).hand_count == 0
    assert "Sent after round 1, table 1 was closed" in words(organizer.get(f"/organize/events/{event.slug}/"))


def test_the_game_ends_by_itself_shows_where_to_go_and_its_last_hand_can_be_undone(client, club):
    event = begun(club)
    record_hands(game_at(event), [loner(1), loner(1), made(1)], by=UPCARD)
    page = save(client, link(event), maker=1, outcome="made")
    assert "Game over" in words(page)
    assert "Where to next" in words(page)
    assert "data-over hidden" in page.text
    undone = client.post(link(event) + "undo/", hidden_fields(page), follow=True)
    assert ("Save the hand" in words(undone), "data-over" in undone.text) == (True, False)


def test_the_table_can_say_who_dealt_first(client, club):
    event = begun(club)
    page = client.post(link(event) + "dealer/", {"game": game_at(event).pk, "seat": 3}, follow=True)
    assert f"Hand 1 {seated(game_at(event))[2]} deals" in words(page)


def test_a_link_used_after_the_event_is_refused_with_the_reason(client, club):
    event = begun(club)
    stale = hidden_fields(client.get(link(event)))
    finish(event, by=AGREED)
    assert "This event is finished" in words(client.get(link(event)))
    assert "This event is finished" in words(
        client.post(link(event), stale | {"maker": 1, "outcome": "made"})
    )


def test_a_link_scores_only_its_own_table(client, club):
    event = begun(club, 8)
    assert save(client, link(event), game=game_at(event, 2).pk, maker=1, outcome="made").status_code == 404
    assert client.get("/t/guess/").status_code == 404


def test_before_round_one_the_page_says_to_wait(client, club):
    assert "Play hasn't started" in words(client.get(link(planned(club))))


def test_a_table_still_playing_when_the_next_round_starts_can_finish_its_game(client, club):
    event = begun(club)
    stale = hidden_fields(client.get(link(event)))
    start_round(event, 2, by=AGREED)
    page = words(client.post(link(event), stale | {"maker": 1, "outcome": "made"}, follow=True))
    assert "Table 1 · Round 1" in page
    assert "The hand of round 1 is saved" in page
    assert "The game of round 1 here isn't finished" in words(client.get(link(event)))


def test_a_table_can_undo_its_own_final_score_but_not_the_organizers(client, club):
    event = begun(club)
    page = save(client, link(event) + "?as=final", score_1=4, score_2=10)
    client.post(link(event) + "undo/", hidden_fields(page))
    assert not game_at(event).finished
    play_round(event, 1)
    assert "nothing was undone" in words(client.post(link(event) + "undo/", hidden_fields(page), follow=True))
    fresh = {"game": game_at(event).pk, "as_shown": f"result={game_at(event).result_key}"}
    assert "Ask the organizer" in words(client.post(link(event) + "undo/", fresh, follow=True))
    assert game_at(event).finished
