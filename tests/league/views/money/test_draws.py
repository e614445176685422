"""Draws, and the winners on the projector."""

import json

import pytest

from games.ranking.prizes import Prize, Prizes
from games.refusal import Refusal
from games.rules import Final
from games.rules.score_cards import WrittenCard
from league.actions.events import draws
from league.actions.events.leaving import withdraw
from league.actions.events.prizes import categorize, set_prizes
from league.actions.play.finishing import finish, reopen
from league.actions.play.hall import set_up_hall
from league.actions.play.rounds import start_round
from league.actions.play.score_cards import type_card
from league.actions.play.scoring import enter_final, settle_late_result
from league.actions.transfer.imported_events import check_export, export_in_steps, take_up_export
from league.actions.undo import undo
from league.actors import UPCARD, NeedsConfirming
from league.models import Draw, LateResult, MoneyLine
from league.reports.events.takings import takings
from league.reports.standings.draws import draw_lines
from league.reports.transfer.exports import whole_event
from league.reports.transfer.stored_rows import as_json
from tests.consent import AGREED
from tests.money_pages import HOME, PUBLIC, named, night_of_totals, post, send
from tests.nights import DATE, begun, game_at, planned, play_round, words
from tests.usual import repeat_event

TOTALS = {"Ann": (80, 0), "Bo": (70, 2), "Cy": (60, 0), "Di": (50, 0)}


def listed(event, **values):
    draws.list_draws(event, [draw := Draw(**values)], by=UPCARD)
    return draw


def test_a_door_prize_is_drawn_once_among_those_who_are_here_and_have_none(organizer, client, club):
    event = night_of_totals(club, TOTALS)
    withdraw(named(event)["Di"], by=UPCARD)
    post(organizer, f"{HOME}draws/", {"add": "door", "door-prizes": "Ham\n\n5\nPie\nJam"})
    pages = [words(post(organizer, f"{HOME}draws/{draw.pk}/")) for draw in event.draws.all()]
    lines = draw_lines(event)
    assert sorted(line.who for line in lines) == ["", "Ann", "Bo", "Cy"]
    assert "Nobody is here who hasn't won" in pages[-1]
    assert f"Door prize {lines[2].who} Pie" in words(client.get(f"{PUBLIC}projector/"))
    assert f"Made a draw: Door prize, $5: {lines[1].who}" in words(organizer.get(f"{HOME}log/"))
    for again in ({}, {"remove": "yes"}):
        assert "it stands" in words(post(organizer, f"{HOME}draws/{lines[0].draw.pk}/", again))
    with pytest.raises(Refusal, match="can't be undone"):
        undo(event.log.first(), by=UPCARD)
    assert draw_lines(event)[0].who == lines[0].who


def test_a_draw_leaves_the_projector_when_a_round_starts(client, club):
    event = planned(club)
    draws.make_draw(listed(event, kind="door", goods="Ham"), by=UPCARD)
    assert "Ham" in words(client.get(f"{PUBLIC}projector/"))
    start_round(event, 1, by=UPCARD)
    assert "Ham" not in words(client.get(f"{PUBLIC}projector/"))


def test_the_nearest_totals_share_a_hidden_score_which_is_secret_until_then(organizer, client, club):
    event = night_of_totals(club, TOTALS)
    post(organizer, f"{HOME}draws/", {"add": "hidden", "hidden-prize": "4", "hidden-target": "65"})
    assert "65" not in words(client.get(f"{PUBLIC}prizes/"))
    post(organizer, f"{HOME}draws/{event.draws.get().pk}/")
    assert "Hidden score, $4: Bo and Cy (the number was 65)" in words(client.get(f"{PUBLIC}prizes/"))


@pytest.mark.parametrize(("number", "carried", "who"), [(71, 3500, ""), (70, 0, "Bo")])
@pytest.mark.parametrize("is_set_up_first", [False, True])
def test_a_jackpot_rolls_over_unless_it_is_hit(club, monkeypatch, number, carried, who, is_set_up_first):
    monkeypatch.setattr(draws.LOT, "randint", lambda low, high: number if (low, high) == (50, 80) else 0)
    event = night_of_totals(club, TOTALS)
    jackpot = listed(event, kind="jackpot", cents=1000, carried=2500)
    finish(event, by=UPCARD)
    if is_set_up_first:
        repeat_event(event, by=UPCARD)
    draws.make_draw(jackpot, by=UPCARD)
    again = repeat_event(event, by=UPCARD)
    [rolled] = again.draws.all()
    assert (draw_lines(event)[0].who, rolled.carried, rolled.cents, rolled.drawn_at) == (
        who,
        carried,
        1000,
        None,
    )
    assert (takings(event).total_in, takings(event).total_out) == (2500, 3500)


def correct(event, name, total):
    type_card(named(event)[name], WrittenCard((), total, 0), by=AGREED)


@pytest.mark.parametrize("next_is_drawn", [False, True])
def test_a_jackpot_won_by_a_slip_rolls_over_once_that_is_corrected(club, next_is_drawn):
    event = night_of_totals(club, {"Ann": (75, 0), "Bo": (60, 0), "Cy": (55, 0), "Di": (50, 0)})
    jackpot = listed(event, kind="jackpot", cents=1000, carried=2500, target=70)
    finish(event, by=AGREED)
    draws.make_draw(jackpot, by=UPCARD)
    again = repeat_event(event, by=UPCARD)
    if next_is_drawn:
        correct(again, "Bo", 40)
        draws.make_draw(again.draws.get(), by=AGREED)
    third = repeat_event(again, by=UPCARD)
    assert [each.draws.get().carried for each in (again, third)] == [0, 1000]
    reopen(event, by=AGREED)
    correct(event, "Ann", 57)
    with pytest.raises(NeedsConfirming, match=r"Jackpot: it goes to nobody instead of Ann.*\$45.*\$55"):
        finish(event, by=UPCARD)
    finish(event, by=AGREED)
    assert draw_lines(event)[0].sentence == "Jackpot, $35: nobody reached 70, so it rolls over"
    assert [(each.words, each.cents) for each in takings(event).money_out] == [
        ("Jackpot carried forward", 3500)
    ]
    assert [each.draws.get().carried for each in (again, third)] == [3500, 4500]


def test_a_hidden_score_keeps_its_number_and_follows_a_correction(organizer, client, club, monkeypatch):
    monkeypatch.setattr(draws.LOT, "randint", lambda low, high: 78)
    event = night_of_totals(club, TOTALS)
    draws.make_draw(listed(event, kind="hidden", cents=400), by=AGREED)
    monkeypatch.setattr(draws.LOT, "randint", lambda low, high: 50)
    correct(event, "Ann", 8)
    assert "Hidden score Bo " in words(client.get(f"{PUBLIC}projector/"))
    assert draw_lines(event)[0].sentence == "Hidden score, $4: Bo (the number was 78)"
    finish(event, by=AGREED)
    assert draw_lines(event)[0].sentence == "Hidden score, $4: Bo (the number was 78)"
    log = words(organizer.get(f"{HOME}log/"))
    assert "Made a draw: Hidden score, $4: Ann" in log
    assert "Corrected a draw: Hidden score, $4: Bo" in log


def test_upcard_draws_a_ticket_once_and_its_holder_is_named_afterwards(organizer, club):
    event = planned(club)
    page = f"draws/{listed(event, kind='fifty').pk}/tickets/"
    send(organizer, page, "cents", cents="60", first="101", last="160")
    number = event.draws.get().number
    assert "The ticket has been drawn" in words(send(organizer, page, "cents", first="1", last="2"))
    send(organizer, page, "cents", guest="Mae West")
    assert 101 <= number <= 160
    assert draw_lines(event)[0].sentence == f"50/50 draw, $30: Mae West (ticket {number})"


def test_the_next_event_has_the_prizes_and_categories(club):
    event = night_of_totals(club, TOTALS)
    set_prizes(event, Prizes(listed=(Prize("loners", cents=500),), categories=("Men",)), by=UPCARD)
    categorize(event, {named(event)["Bo"].pk: "Men"}, by=UPCARD)
    again = repeat_event(event, by=UPCARD)
    assert (again.prizes, [each.category for each in again.entries.all()]) == (
        event.prizes,
        ["", "Men", "", ""],
    )


def test_an_export_carries_the_draws_and_the_sheet(club):
    event = night_of_totals(club, TOTALS)
    set_prizes(event, Prizes(listed=(Prize("loners", cents=500),)), by=UPCARD)
    MoneyLine.objects.create(event=event, kind="donation", cents=2000)
    draws.make_draw(listed(event, kind="door", cents=300), by=UPCARD)
    export = json.loads(as_json(whole_event(event)))
    *_, copy = export_in_steps(club, export, "Copy", DATE)
    check_export(copy, export)
    take_up_export(copy, (), UPCARD)
    assert (takings(copy).raised, draw_lines(copy)[0].who) == (1200, draw_lines(event)[0].who)


def test_each_tap_reveals_one_hidden_winner_and_first_place_comes_last(organizer, client, club):
    event = night_of_totals(club, TOTALS)
    set_up_hall(event, {"hide_standings": True}, by=UPCARD)
    set_prizes(event, Prizes(added=1000, places=(60, 40)), by=UPCARD)
    finish(event, by=UPCARD)
    screens = []
    for count in (0, 1, 1, 2):
        send(organizer, "reveal/", "count", count=count)
        screens.append(words(client.get(f"{PUBLIC}projector/")))
    assert [("Bo" in each, "Ann" in each) for each in screens] == [(0, 0), (1, 0), (1, 0), (1, 1)]
    assert "First place Ann $6 80 points" in screens[-1]
    assert "Ann" not in words(client.get(f"{PUBLIC}prizes/"))
    post(organizer, f"{HOME}reveal/end/", {"standings": "yes"})
    assert "Di" in words(client.get(f"{PUBLIC}projector/"))


def test_a_reveal_that_was_left_on_gives_way_when_a_round_starts(organizer, client, club):
    event = begun(club, 8, rounds=2)
    play_round(event, 1)
    send(organizer, "reveal/", "count", count=1)
    assert 'class="ceremony' in client.get(f"{PUBLIC}projector/").text
    start_round(event, 2, by=UPCARD)
    assert 'class="ceremony' not in client.get(f"{PUBLIC}projector/").text
    assert "Begin on the projector" in words(organizer.get(f"{HOME}reveal/"))
    send(organizer, "reveal/", "count", count=1)
    assert 'class="ceremony' in client.get(f"{PUBLIC}projector/").text


def test_a_late_result_asks_before_it_moves_a_jackpot(club):
    event = begun(club, rounds=1)
    enter_final(game_at(event), Final((10, 4)), by=UPCARD)
    finish(event, by=AGREED)
    draws.make_draw(listed(event, kind="jackpot", cents=1000, target=10), by=UPCARD)
    late = LateResult.objects.create(game=game_at(event), record=Final((4, 10)).to_json())
    with pytest.raises(NeedsConfirming, match="Jackpot: it goes to"):
        settle_late_result(late, accept=True, by=UPCARD)
    assert game_at(event).scores == [10, 4]
