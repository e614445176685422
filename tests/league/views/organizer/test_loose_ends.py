"""What is unfinished is shown on Tonight, and before finishing, going on, revealing and sharing."""

import pytest

from games.ranking.prizes import Prize, Prizes
from games.rules import Final
from league.actions.events.prizes import categorize, set_prizes
from league.actions.events.set_up import publish
from league.actions.events.stages import choose_next_stage
from league.actions.play.finishing import finish
from league.actions.play.hall import judge_result, set_up_hall
from league.actions.play.scoring import enter_final
from league.actors import UPCARD
from league.choices import NextStage
from league.models import HeldHand, LateResult
from league.reports.events.loose_ends import loose_ends
from league.shown import Shown
from tests.consent import AGREED
from tests.desk import Desk
from tests.nights import EIGHT_HANDS, begun, game_at, made, planned, words

HELD = "A card is held, and doesn't count yet: Dan Lee · 60."


@pytest.fixture
def cards(club, organizer):
    desk = Desk(organizer, planned(club, 0, EIGHT_HANDS, format_key="cards", rounds=8, published=False))
    for name, total in (("Ann Lee", 30), ("Bo Diaz", 20), ("Cy Moss", 15), ("Di Park", 10)):
        desk.card(name, total)
    return desk


def sentences(event):
    event.refresh_from_db()
    return [each.sentence for each in loose_ends(event)]


def dispute(game):
    game.refresh_from_db()
    judge_result(game, Shown.of(result=game.result_key), agrees=False, by=UPCARD)


def test_a_held_card_is_counted_as_waiting_and_finishing_asks_until_it_is_settled(cards):
    page = cards.card("Dan Lee", 60)
    assert ("Cards in: 4 of 5" in words(page), "1 card is held" in words(page)) == (True, True)
    asked = cards.press(page, "Finish the event")
    assert (HELD in words(asked), f'href="{cards.at("score_cards")}"' in asked.text) == (True, True)
    page = cards.press(page, "as someone new")
    assert "The event is finished" in words(cards.press(page, "Finish the event"))
    assert next(iter(cards.points.items())) == ("Dan Lee", 60)


@pytest.mark.parametrize(
    ("route", "sent", "field", "done"),
    [
        ("reveal", {"count": 0}, "ceremony", "winners"),
        ("publish", {"published": "yes"}, "published", True),
        ("show_standings", {}, "hide_standings", False),
        ("clear_projector", {"standings": "yes"}, "hide_standings", False),
    ],
)
def test_showing_the_results_asks_only_while_something_is_unsettled(cards, route, sent, field, done):
    def is_done():
        cards.event.refresh_from_db()
        return getattr(cards.event, field) == done

    set_up_hall(cards.event, {"hide_standings": field == "hide_standings"}, by=UPCARD)
    page = cards.card("Dan Lee", 60)
    assert all(HELD in words(cards.open(each)) for each in ("share", "reveal"))
    assert (HELD in words(cards.browser.post(cards.at(route), sent)), is_done()) == (True, False)
    cards.press(page, "Throw this card away")
    assert (cards.browser.post(cards.at(route), sent).status_code, is_done()) == (302, True)
    assert "Not settled" not in words(cards.open("share"))


def test_only_those_who_could_win_are_named_for_having_no_category(cards):
    listed = tuple(Prize("place", 1, goods="Ham", category=each) for each in ("Women", "Men"))
    set_prizes(cards.event, Prizes(listed=listed, categories=("Women", "Men")), by=UPCARD)
    categorize(cards.event, {cards.entry("Bo Diaz").pk: "Men"}, by=UPCARD)
    before = cards.open("score_cards")
    assert "Ann Lee has no category, and so may miss a prize." in words(before)
    finish(cards.event, by=AGREED)
    assert sentences(cards.event) == ["Ann Lee has no category, and so may miss a prize."]
    categorize(cards.event, {cards.entry("Ann Lee").pk: "Women"}, by=UPCARD)
    assert sentences(cards.event) == []


def test_games_in_play_are_no_news_on_tonight_or_for_publishing_but_are_for_a_picture(club, organizer):
    desk = Desk(organizer, begun(club, 8))
    publish(desk.event, False, by=UPCARD)
    page = desk.open("console")
    assert "Not settled" not in words(page)
    assert "Published: anyone" in words(desk.press(page, "Publish the standings"))
    assert "Round 1, table 2 has no result yet." in words(desk.open("share"))
    finish(desk.event, by=AGREED)
    assert sentences(desk.event) == []


def test_a_dispute_and_what_phones_sent_outlast_the_finish_and_each_leads_to_its_page(club, organizer):
    desk = Desk(organizer, begun(club, 4, rounds=1))
    enter_final(game := game_at(desk.event), Final((10, 4)), by=UPCARD)
    tag = desk.open("console")["ETag"]
    dispute(game)
    LateResult.objects.create(game=game, record={"scores": [4, 10]})
    HeldHand.objects.create(game=game, record=made(1).to_json(), tapped_at=game.match.round.started_at)
    page = desk.open("console")
    assert (page["ETag"] != tag, words(page).count("is disputed")) == (True, 1)
    asked = desk.press(page, "Finish the event")
    assert all(each in words(asked) for each in ("is disputed", "hands from a phone", "came late"))
    desk.press(asked, "Finish the event")
    assert words(desk.open("console")).count("is disputed") == 1
    assert [organizer.get(each.link).status_code for each in loose_ends(desk.event)] == [200] * 3


def test_going_on_to_the_next_stage_asks_about_a_dispute(club, organizer):
    desk = Desk(organizer, begun(club, 4, rounds=1))
    choose_next_stage(desk.event, NextStage("knockout", top=4), by=UPCARD)
    enter_final(game := game_at(desk.event), Final((10, 4)), by=UPCARD)
    dispute(game)
    asked = words(desk.press(desk.open("set_up_stage"), "Go on with these"))
    assert ("is disputed" in asked, "won't be played" in asked) == (True, False)
