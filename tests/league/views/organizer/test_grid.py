from html.parser import HTMLParser

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.rules import Final, preset
from league.actions.play.finishing import finish
from league.actions.play.hall import judge_result, set_up_hall
from league.actions.play.rounds import start_round
from league.actions.play.scoring import enter_final, record_hands
from league.actions.play.seating import substitute, swap
from league.actions.undo import undo
from league.actors import UPCARD
from league.models import Game
from league.reports.play.grid import held_scores
from league.shown import Shown
from tests.consent import AGREED
from tests.nights import TABLE_1, begun, euchred, game_at, loner, made, pairs, play_round, rows, seated, words
from tests.usual import forfeit

CONSOLE = "/organize/events/club-night/"
GRID = f"{CONSOLE}grid/"
TEN_NIL = [loner(1), loner(1), euchred(2)]


class Tab(HTMLParser):
    """A page as it was loaded, whose first form is sent as a browser would send it."""

    def __init__(self, browser, page):
        super().__init__()
        self.browser, self.page, self.words = browser, page, words(page)
        self.action, self.held, self.offered, self.forms = "", {}, {}, 0
        self.feed(page.text[page.text.index("<main") :])

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.forms += tag == "form"
        if tag == "form" and self.forms == 1:
            self.action = attrs.get("action", "")
        if tag == "input" and self.forms == 1:
            self.offered.setdefault(attrs["name"], attrs.get("value"))
            if attrs["type"] not in ("radio", "checkbox") or "checked" in attrs:
                empty = "on" if attrs["type"] == "checkbox" else ""
                self.held.setdefault(attrs["name"], []).append(attrs.get("value", empty))

    def send(self, boxes):
        assert set(boxes) <= set(self.offered)
        here = self.page.request["PATH_INFO"]
        address = self.action if self.action.startswith("/") else here + self.action
        return Tab(self.browser, self.browser.post(address, self.held | boxes, follow=True))

    def save(self, *typed):
        """`typed` has a dictionary of boxes for each row of the grid."""
        games = zip(self.held["game"], typed, strict=True)
        return self.send({f"{game}-{name}": value for game, boxes in games for name, value in boxes.items()})

    def agree(self):
        return self.send({name: yes for name, yes in self.offered.items() if name.endswith("-answer")})


def opened(browser, address=GRID):
    return Tab(browser, browser.get(address))


def score(*points, **more):
    return {f"score_{side}": each for side, each in enumerate(points, 1)} | more


@pytest.fixture
def event(club):
    return begun(club)


def test_the_grid_saves_good_rows_skips_empty_ones_and_keeps_an_impossible_one(organizer, club):
    event = begun(club, 12)
    set_up_hall(event, {"counts_loners": True}, by=UPCARD)
    held = opened(organizer).save(score(10, 4, loners_1=2), {}, score(14, 9))
    assert "1 score is saved" in held.words
    assert "No game can reach 14–9" in held.words
    assert held.held[f"{game_at(event, 3).pk}-score_1"] == ["14"]
    assert [game_at(event, table).finished for table in (1, 2, 3)] == [True, False, False]
    assert rows(event)[seated(game_at(event))[0]]["loners"] == 2


@pytest.mark.parametrize("slip", [score(75, 10), score("010", 7), score(6, 104), score(10)])
def test_rows_after_one_that_is_out_of_step_are_held_for_everyone_until_checked(organizer, club, slip):
    event = begun(club, 12)
    opened(organizer).save(score(10, 2), slip, score(4, 10))
    again = opened(organizer)
    assert [again.held[f"{game_at(event, table).pk}-score_1"] for table in (1, 3)] == [["10"], ["4"]]
    unchecked = again.save({}, score(10, 5), {})
    assert [game_at(event, table).scores for table in (1, 2, 3)] == [[10, 2], [10, 5], [0, 0]]
    unchecked.send({"checked": "yes"})
    assert (game_at(event, 3).scores, list(held_scores(event))) == ([4, 10], [])


def test_a_held_row_outlasts_a_stale_tab_and_the_finish_but_not_the_organizers_own_score(organizer, club):
    event = begun(club, 8)
    stale, late = opened(organizer), opened(organizer)
    opened(organizer).save(score(7, 1), {})
    stale.save({}, score(10, 3))
    assert list(map(str, held_scores(event))) == ["7–1"]
    enter_final(game_at(event), Final((7, 10)), by=UPCARD)
    assert list(held_scores(event)) == []
    finish(event, by=AGREED)
    late.save({}, score(3, 10))
    assert (list(map(str, held_scores(event))), game_at(event, 2).scores) == (["3–10"], [10, 3])


def test_a_fresh_grid_has_no_box_but_those_for_numbers(organizer, event):
    boxes = {name.split("-")[1] for name in opened(organizer).offered if "-" in name}
    assert boxes == {"as_shown", "score_1", "score_2"}


def test_an_impossible_score_is_accepted_with_a_reason_that_is_logged_but_not_from_a_table(
    client, organizer, event
):
    impossible = score(14, 9, reason="Played an extra hand")
    client.post(
        event.tables.get().get_absolute_url() + "?as=final",
        impossible | {"key": "a", "game": game_at(event).pk},
    )
    assert not game_at(event).finished
    opened(organizer).save(score(14, 9)).save(impossible)
    assert (game_at(event).scores, game_at(event).winner) == ([14, 9], 1)
    assert "accepted anyway for “Played an extra hand”" in words(organizer.get(f"{CONSOLE}log/"))


def test_a_game_cut_short_is_held_back_until_time_is_said_to_have_been_called(organizer, event):
    held = opened(organizer).save(score(7, 1))
    assert not game_at(event).finished
    held.save({"by_time": "on"})
    assert (game_at(event).scores, game_at(event).time_called) == ([7, 1], True)


@pytest.mark.parametrize("second", ["", "4x", "-4"])
def test_half_a_score_or_a_slip_of_the_finger_is_held_back_as_typed_and_can_be_left_out(
    organizer, event, second
):
    held = opened(organizer).save(score(10, second))
    assert held.held[f"{game_at(event).pk}-score_2"] == [second]
    assert "No score was changed" in held.save(score("", "")).words
    assert not game_at(event).finished


def test_the_grid_asks_once_before_it_replaces_a_phones_hands_and_keeps_their_loner(organizer, event):
    record_hands(game_at(event), [loner(1), made(2)], by=TABLE_1)
    held = opened(organizer).save(score(10, 4))
    assert game_at(event).hand_count == 2
    held.agree()
    assert (game_at(event).scores, game_at(event).loners) == ([10, 4], [1, None, None, None])


@pytest.mark.parametrize("stale", [False, True])
def test_a_disputed_result_stays_until_the_organizer_chooses_the_paper(organizer, event, stale):
    early = opened(organizer)
    enter_final(game_at(event), Final((10, 7)), by=TABLE_1)
    judge_result(game_at(event), Shown.of(result="10-7"), agrees=False, by=TABLE_1)
    held = (early if stale else opened(organizer)).save(score(7, 10))
    _, second, _, fourth = seated(game_at(event))
    assert "The table disputes it" in held.words
    assert f"The win would go to {second} & {fourth}." in held.words
    held.save({}).save({"answer": "keep"})
    assert (game_at(event).scores, game_at(event).verdict) == ([10, 7], "disputed")
    opened(organizer).save(score(7, 10)).agree()
    assert (game_at(event).scores, game_at(event).verdict) == ([7, 10], "")


def test_a_yes_does_not_cover_a_result_that_came_in_after_the_question(organizer, event):
    enter_final(game_at(event), Final((10, 7)), by=TABLE_1)
    held = opened(organizer).save(score(10, 6))
    enter_final(game_at(event), Final((3, 10)), by=UPCARD)
    assert "already has a result" in held.agree().words
    assert game_at(event).scores == [3, 10]


def test_an_untouched_row_of_a_stale_tab_leaves_a_newer_result_alone(organizer, club):
    event = begun(club, 8)
    enter_final(game_at(event), Final((10, 7)), by=TABLE_1)
    early = opened(organizer)
    enter_final(game_at(event), Final((7, 10)), by=UPCARD)
    assert "1 score is saved" in early.save({}, score(10, 2)).words
    assert game_at(event).scores == [7, 10]


def test_paper_that_agrees_with_a_phone_keeps_its_hands_and_asks_nothing(organizer, event):
    early = opened(organizer)
    record_hands(game_at(event), TEN_NIL, by=TABLE_1)
    assert "1 score is saved" in early.save(score(12, 0)).words
    assert game_at(event).hand_count == 3


def test_a_score_for_a_table_whose_seats_have_changed_is_held_back_once(organizer, event):
    early = opened(organizer)
    first, second, *_ = event.stages.current().chart[0].tables[0]
    swap(event, 1, first, second, by=UPCARD)
    held = early.save(score(10, 4))
    assert "The seats have changed" in held.words
    assert not game_at(event).finished
    held.save({})
    assert game_at(event).scores == [10, 4]


def test_scores_for_a_round_that_was_taken_back_are_not_said_to_be_saved(organizer, event):
    early = opened(organizer)
    undo(event.log.first(), by=AGREED)
    answer = early.save(score(10, 4)).words
    assert "these scores have no game: 10–4" in answer
    assert "is saved" not in answer


@pytest.mark.parametrize("counted", [False, True])
@pytest.mark.parametrize("stale", [False, True])
def test_a_correction_in_the_grid_keeps_loners_and_euchres(organizer, event, counted, stale):
    set_up_hall(event, {"counts_loners": counted}, by=UPCARD)
    early = opened(organizer)
    record_hands(game_at(event), TEN_NIL, by=TABLE_1)
    (early if stale else opened(organizer)).save(score(12, 1)).agree()
    game = game_at(event)
    assert (game.scores, game.loners, game.euchres) == ([12, 1], [2, 0, 0, 0], [1, 0, 1, 0])


def test_loners_that_no_longer_fit_the_score_get_boxes_and_change_only_when_agreed(organizer, event):
    enter_final(game_at(event), Final((10, 3), loners=(2, None, None, None)), by=TABLE_1)
    held = opened(organizer).save(score(3, 10))
    assert "worth 8 points" in held.words
    held = held.save({"loners_1": "", "loners_2": 2})
    assert "loners would go from 2 to not counted" in held.words
    held.agree()
    assert (game_at(event).scores, game_at(event).loners) == ([3, 10], [None, 2, None, None])


@pytest.mark.parametrize("final", [Final((7, 5), by_time=True), Final((14, 9), reason="An extra hand")])
def test_adding_a_loner_keeps_how_the_game_ended_but_a_new_score_is_checked_afresh(organizer, event, final):
    set_up_hall(event, {"counts_loners": True}, by=UPCARD)
    enter_final(game_at(event), final, by=UPCARD)
    opened(organizer).save({"loners_1": 1})
    stored = Final.from_json(game_at(event).final_score().record)
    assert (stored.by_time, stored.reason, stored.loners[0]) == (final.by_time, final.reason, 1)
    assert "No game can reach 10–77" in opened(organizer).save(score(10, 77)).words


def test_a_forfeit_is_not_turned_into_a_game_unasked(organizer, event):
    set_up_hall(event, {"counts_loners": True}, by=UPCARD)
    forfeit(game_at(event), [2], by=UPCARD)
    assert "no longer count as a forfeit" in opened(organizer).save({"loners_1": 0}).words
    assert game_at(event).absent == [2]


def test_a_three_hand_table_is_asked_afterwards_who_went_out_first(organizer, club):
    event = begun(club, 3, preset("three"))
    opened(organizer).save(score(5, 5, 1)).save({"winner": 2})
    assert game_at(event).winner == 2


def test_a_correction_that_a_later_round_rests_on_is_saved_after_both_its_questions(organizer, club):
    event = begun(club, pairs(4), format_key="swiss", rounds=2)
    opened(organizer).save(score(10, 4), score(10, 4))
    play_round(event, 2)
    held = opened(organizer, f"{GRID}?round=1").save(score(4, 10), {}).agree()
    assert "Round 2 was seated on the old result" in held.words
    held.agree()
    assert game_at(event).scores == [4, 10]


def test_the_grid_shows_one_round_and_links_to_the_others_with_what_they_miss(organizer, club):
    event = begun(club, 8)
    enter_final(game_at(event), Final((10, 4)), by=UPCARD)
    start_round(event, 2, by=AGREED)
    for address in (GRID, f"{GRID}?round=9", f"{GRID}?round=x"):
        now = opened(organizer, address)
        assert now.held["game"] == [str(game_at(event, table, 2).pk) for table in (1, 2)]
    assert "Round 1 1 missing" in now.words
    assert 'href="?round=1"' in now.page.text
    opened(organizer, f"{GRID}?round=1").save({}, score(2, 10))
    assert game_at(event, 2).scores == [2, 10]


@pytest.mark.parametrize("format_key", ["mixer", "knockout"])
def test_the_grids_queries_do_not_grow_with_the_tables(organizer, club, format_key):
    def queries(tables):
        entries = [f"P{number}" for number in range(4 * tables)]
        event = begun(club, entries if format_key == "mixer" else pairs(2 * tables), format_key=format_key)
        set_up_hall(event, {"counts_loners": True}, by=UPCARD)
        for game in Game.of(event):
            record_hands(game, [made(1)], by=UPCARD)
        opened(organizer, address := f"/organize/events/{event.slug}/grid/").save(*[score(10, 77)] * tables)
        with CaptureQueriesContext(connection) as asked:
            held = opened(organizer, address)
        assert held.words.count("No game can reach 10–77") == tables
        return len(asked)

    assert queries(2) == queries(8)


def game_form(organizer, event):
    return opened(organizer, f"{CONSOLE}games/{game_at(event).pk}/")


def test_the_games_own_form_keeps_the_counts_of_hands_that_it_replaces(organizer, event):
    early = game_form(organizer, event)
    record_hands(game_at(event), [loner(1), euchred(2)], by=TABLE_1)
    early.send(score(10, 4)).send({})
    game = game_at(event)
    assert (game.scores, game.loners, game.euchres) == ([10, 4], [1, None, None, None], [1, None, 1, None])


def test_the_games_own_form_keeps_each_count_with_its_seat_after_a_substitution(organizer, event):
    record_hands(game_at(event), [made(1)], by=TABLE_1)
    substitute(game_at(event), 1, "Zed", 2, by=UPCARD)
    enter_final(game_at(event), Final((10, 4), loners=(1, 1, 0, 0)), by=AGREED)
    game_form(organizer, event).send(score(10, 5))
    assert (game_at(event).scores, game_at(event).loners) == ([10, 5], [None, 1, 1, 0, 0])


def test_a_count_that_the_organizer_clears_is_no_longer_recorded(organizer, event):
    enter_final(game_at(event), Final((10, 4), loners=(1, 1, None, None)), by=UPCARD)
    game_form(organizer, event).send({"loners_2": ""})
    assert game_at(event).loners == [1, None, None, None]


def test_the_games_own_form_tells_of_a_result_that_came_in_while_it_was_open(organizer, event):
    early = game_form(organizer, event)
    enter_final(game_at(event), Final((10, 7), loners=(1, None, None, None)), by=TABLE_1)
    again = early.send(score(7, 10))
    assert "A result of 10–7 came in" in again.words
    assert game_at(event).scores == [10, 7]
    again.send({})
    assert (game_at(event).scores, game_at(event).loners) == ([7, 10], [1, None, None, None])
