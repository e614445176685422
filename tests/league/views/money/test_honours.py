"""The winners that were announced are those of every page, picture and letter."""

import re

import pytest

from games.ranking.prizes import Prize, Prizes
from games.rules import Final, Hand, preset
from games.rules.score_cards import WrittenCard
from league.actions.club.merges import merge_players
from league.actions.events import draws
from league.actions.events.fees import set_paid, set_prices
from league.actions.events.leaving import withdraw
from league.actions.events.prizes import categorize, set_prizes
from league.actions.play.finishing import finish
from league.actions.play.hall import set_up_hall
from league.actions.play.rounds import start_round
from league.actions.play.score_cards import type_card
from league.actions.play.scoring import enter_final, record_hands
from league.actors import UPCARD, NeedsConfirming
from league.models import Draw
from league.reports.events.fines import fines
from league.reports.events.paragraph import paragraph
from league.reports.events.results_picture import results_to_picture
from league.reports.events.takings import takings
from league.reports.standings.draws import draw_lines
from league.reports.standings.honours import honours
from league.reports.standings.podium import podiums
from league.reports.standings.ranking import standings
from tests.consent import AGREED
from tests.money_pages import HOME, PUBLIC, named, night_of_totals, post
from tests.nights import arrive, begun, game_at, pairs, planned, play_round, replan, seated, sides, words
from tests.page_forms import forms_of
from tests.usual import forfeit

TOTALS = {"Al": (90, 5), "Bo": (80, 0), "Cy": (70, 2), "Di": (60, 0), "Eve": (50, 0)}


def finished(event, prizes, **categories):
    set_prizes(event, prizes, by=UPCARD)
    categorize(event, {named(event)[name].pk: each for name, each in categories.items()}, by=UPCARD)
    finish(event, by=AGREED)
    event.refresh_from_db()
    return [each.sentence for each in honours(event)]


def test_prizes_for_women_and_men_are_shared_as_they_were_announced(organizer, club):
    event = night_of_totals(club, TOTALS)
    prizes = Prizes(listed=(Prize("place", 1, 1000),), categories=("Women", "Men"))
    assert finished(event, prizes, Al="Men", Bo="Men", Cy="Men", Di="Women", Eve="Women") == [
        "First place (Women): Di (60 points, $10)",
        "First place (Men): Al (90 points, $10)",
    ]
    share = organizer.get(f"{HOME}share/").context
    podiums = organizer.get(PUBLIC).text.split('aria-label="The winners')[1:]
    for shown in (
        share["paragraph"],
        share["summary"].split("\n\n")[0],
        " ".join(line.name for line in results_to_picture(event).lines),
        " ".join(each.split("</ol>")[0] for each in podiums),
        words(organizer.get(club.get_absolute_url())),
    ):
        assert set(re.findall(r"\w+", shown)) & TOTALS.keys() == {"Al", "Di"}


def test_a_turkey_outranks_two_dollars_and_the_prize_that_passes_on_says_so(club):
    listed = Prize("place", 1, goods="Turkey"), Prize("loners", cents=200)
    assert finished(night_of_totals(club, TOTALS), Prizes(listed=listed, one_each=True)) == [
        "First place: Al (90 points, Turkey)",
        "The prize for most loners, passed on: Cy (2 loners, $2)",
    ]


def test_nobody_is_given_a_place_that_they_did_not_finish_in(club):
    listed = Prize("place", 1, 500), Prize("loners", cents=900)
    assert finished(night_of_totals(club, TOTALS), Prizes(listed=listed, one_each=True)) == [
        "First place: Al (90 points, keeps the prize for most loners)",
        "Second place: Bo (80 points, $5, the prize for first place, passed on)",
        "Most loners: Al (5 loners, $9)",
    ]


def test_a_fixed_prize_for_loners_is_not_left_on_the_table(club):
    listed = (*(Prize("place", place, 400 - 100 * place) for place in (1, 2, 3)), Prize("loners", cents=100))
    won = finished(night_of_totals(club, TOTALS), Prizes(listed=listed, one_each=True))
    assert sum("loners" in each and "$1" in each for each in won) == 1
    assert sum(winner.cents for each in honours(club.events.get()) for winner in each.winners) == 700


def test_a_prize_that_nobody_takes_is_not_said_to_pass_on(club):
    prizes = Prizes(listed=(Prize("place", 1, 500),), least_games=11)
    assert finished(night_of_totals(club, TOTALS), prizes) == ["First place: Al (90 points)"]


def test_money_is_each_ones_and_a_thing_is_shared(club):
    event = night_of_totals(club, {"Al": (90, 0), "Bo": (90, 0)})
    finished(event, Prizes(listed=(Prize("place", 1, 1000), Prize("place", 2, goods="Ham"))))
    assert honours(event)[0].worth == "$5 each + Ham to share"


def test_with_a_prize_for_first_alone_the_podium_still_has_three(client, club):
    event = night_of_totals(club, TOTALS)
    assert finished(event, Prizes(listed=(Prize("place", 1, goods="Turkey"),))) == [
        "First place: Al (90 points, Turkey)"
    ]
    assert [step.names for step in podiums(event)[0].steps] == [["Al"], ["Bo"], ["Cy"]]
    assert [line.name for line in results_to_picture(event).lines] == ["Al", "Bo", "Cy"]


def test_a_late_fee_that_makes_another_prize_the_best_asks_first(club):
    event = night_of_totals(club, TOTALS)
    finished(event, Prizes(fee=2000, places=(100,), listed=(Prize("loners", cents=600),), one_each=True))
    with pytest.raises(NeedsConfirming, match="first place goes to Al instead of Bo"):
        set_paid(named(event)["Di"], True, by=UPCARD)
    set_paid(named(event)["Di"], True, by=AGREED)
    assert [(each.who, each.worth) for each in honours(event)] == [("Al", "$14"), ("Cy", "$6")]


def test_two_records_that_are_merged_after_the_finish_win_as_one(club):
    event = planned(club, ["Sal", "Rob", "Ted", "Una"], rounds=2)
    play_round(event, 1)
    withdraw(named(event)["Sal"], by=AGREED)
    arrive(event, "Salbie")
    play_round(event, 2)
    finished(event, Prizes(added=1000, places=(20,) * 5))
    merge_players(*(club.players.get(name=name) for name in ("Sal", "Salbie")), by=AGREED)
    assert sorted(name for each in honours(event) for name in each.names) == ["Rob", "Sal", "Ted", "Una"]


def test_a_side_that_stays_away_does_not_keep_its_average_up(club):
    event = planned(club, pairs(2), format_key="swiss", rounds=2, rank_by=("points-per-game",))
    play_round(event, 1, (10, 8))
    replan(event)
    start_round(event, 2, by=AGREED)
    winners, losers = sides(game_at(event))
    forfeit(game := game_at(event, round=2), [sides(game).index(winners) + 1], by=AGREED)
    assert [(row.name, row.record.average) for row in standings(event).rows] == [(losers, 8), (winners, 5)]


def door_prize(event):
    draws.list_draws(event, [draw := Draw(kind="door", cents=500)], by=UPCARD)
    return draw


def test_only_those_who_came_are_in_the_hat(club):
    event = night_of_totals(club, {"Al": (90, 0), "Bo": (80, 0)})
    arrive(event, "Never Came")
    finish(event, by=AGREED)
    for _each in range(2):
        draws.make_draw(door_prize(event), by=AGREED)
    assert sorted(line.who for line in draw_lines(event)) == ["Al", "Bo"]


def test_those_whose_cards_are_not_in_are_asked_about_however_many(club):
    arrive(event := night_of_totals(club, {"Al": (90, 0)}), "Bo", "Cy")
    with pytest.raises(NeedsConfirming, match="Draw without them"):
        draws.make_draw(door_prize(event), by=UPCARD)


def test_drawing_again_is_logged_and_costs_once_even_if_it_is_sent_twice(organizer, club):
    event = night_of_totals(club, TOTALS)
    draws.make_draw(door_prize(event), by=UPCARD)
    gone = draw_lines(event)[0].who
    [form] = (each for each in forms_of(organizer.get(f"{HOME}draws/")) if "again" in str(each.buttons))
    post(organizer, form.action, form.values | {"again": "yes"})
    winner = draw_lines(event)[0].who
    post(organizer, form.action, form.values | {"again": "yes"})
    assert gone != winner == draw_lines(event)[0].who
    assert words(organizer.get(f"{HOME}log/")).count(f"Not here: {gone}. Drew again") == 1
    assert takings(event).balance == -500
    finish(event, by=AGREED)
    event.refresh_from_db()
    assert paragraph(event).endswith(f"Door prize, $5: {winner}.")


def owed(event):
    event.refresh_from_db()
    return {each.name: each.cents for each in fines(event).owed}


def test_a_renege_and_euchres_beside_a_final_score_are_fined(club):
    event = begun(club, 8, preset("four", renege=2))
    set_prices(event, {"fine": 25}, by=UPCARD)
    record_hands(first := game_at(event), [Hand(1, renege=2)], by=UPCARD)
    enter_final(second := game_at(event, 2), Final((10, 4), euchres=(2, 0, 2, 0)), by=UPCARD)
    # Side 1 of the second game made two euchres, so side 2 suffered them.
    assert owed(event) == dict.fromkeys(seated(first)[1::2], 25) | dict.fromkeys(seated(second)[1::2], 50)


@pytest.mark.parametrize(("on_the_card", "partners"), [(0, 50), (1, 25)])
def test_a_makers_fines_that_one_partners_card_leaves_are_the_others(club, on_the_card, partners):
    event = begun(club, 4, rounds=1)
    set_prices(event, {"fine": 25, "fined": "maker"}, by=UPCARD)
    enter_final(game := game_at(event), Final((10, 4), euchres=(2, 0, 2, 0)), by=UPCARD)
    one, other = seated(game)[1::2]
    type_card(named(event)[one], WrittenCard((4,), euchred=on_the_card), by=AGREED)
    assert (owed(event)[other], sum(owed(event).values())) == (partners, 50)


def test_cards_that_own_up_to_nothing_wipe_no_recorded_fine(club):
    event = begun(club, 4, rounds=1)
    set_prices(event, {"fine": 25, "fined": "maker"}, by=UPCARD)
    enter_final(game := game_at(event), Final((10, 4), euchres=(2, 0, 2, 0)), by=UPCARD)
    for name in seated(game)[1::2]:
        type_card(named(event)[name], WrittenCard((4,), euchred=0), by=AGREED)
    assert list(owed(event).values()) == [50]


@pytest.mark.parametrize("payer", [0, 1])
def test_cards_that_fit_the_games_are_fined_once(club, payer):
    event = planned(club, 4, rounds=2)
    set_prices(event, {"fine": 25, "fined": "maker"}, by=UPCARD)
    euchred = []
    for number in (1, 2):
        play_round(event, number)
        at = seated(game := game_at(event, round=number)).index("Ann") % 2
        enter_final(game, Final((10, 4), euchres=(at, 1 - at) * 2), by=AGREED)
        euchred.append(next(name for name in seated(game)[at::2] if name != "Ann"))
    for name in named(event):
        card = WrittenCard((4, 4), euchred=int(name in ("Ann", euchred[payer])))
        type_card(named(event)[name], card, by=AGREED)
    assert owed(event) == {"Ann": 25, euchred[payer]: 25}


def test_a_card_counts_its_euchres_and_the_printed_sheet_says_which_do_not(organizer, club):
    event = night_of_totals(club, TOTALS)
    set_prices(event, {"fine": 25}, by=UPCARD)
    type_card(named(event)["Al"], WrittenCard((), 90, 5, euchred=3), by=AGREED)
    assert owed(event) == {"Al": 75}
    assert "4 cards don't count their euchres" in words(organizer.get(f"{HOME}print/money/"))


def test_a_jackpot_drawn_while_the_standings_are_hidden_is_hidden_with_them(organizer, client, club):
    event = night_of_totals(club, TOTALS)
    set_up_hall(event, {"hide_standings": True}, by=UPCARD)
    draws.list_draws(event, [jackpot := Draw(kind="jackpot", cents=2000, target=85)], by=UPCARD)
    draws.make_draw(jackpot, by=AGREED)
    for page in ("", "prizes/", "projector/", "prizes.csv"):
        assert {"Al", "90"}.isdisjoint(words(client.get(PUBLIC + page)).replace(",", " ").split())
    assert "Al" in words(organizer.get(f"{HOME}draws/")).split()
