"""Paid fees, when an event changes between single players and pairs."""

import pytest
from django.urls import reverse

from games.ranking.prizes import Prizes
from league.actions.events.fees import pay_ahead, set_paid, set_prices
from league.actions.events.prizes import set_prizes
from league.actions.events.set_up import edit_event
from league.actions.undo import undo
from league.actors import UPCARD, NeedsConfirming
from league.reports.events.takings import absent_payers, takings
from tests.consent import AGREED
from tests.money_pages import named
from tests.nights import arrive, planned, settings_for, words


def with_fees(event, price, *payers):
    set_prices(event, {"price": price}, by=AGREED)
    for name in payers:
        set_paid(named(event)[name], True, by=AGREED)
    return event


def play_as(event, format_key):
    edit_event(event, settings_for(event.name, event.date, event.rules, format_key), by=AGREED, rescore=False)


def fees(event):
    return {each.name: each.fee_paid for each in event.live_entries()}


def test_players_fees_stay_on_the_sheet_and_go_to_the_pairs_that_they_form(club):
    event = with_fees(planned(club, 4), 500, "Ann", "Bo", "Cy")
    play_as(event, "round-robin")
    assert takings(event).total_in == 1500
    set_prices(event, {"price": 1000}, by=AGREED)
    arrive(event, "Ann & Bo", "Cy & Di")
    assert fees(event) == {"Ann & Bo": 1000, "Cy & Di": 0}
    assert (takings(event).total_in, [each.name for each in absent_payers(event)]) == (1500, ["Cy"])
    play_as(event, "mixer")
    assert (fees(event), takings(event).total_in) == ({"Ann": 500, "Bo": 500, "Cy": 500, "Di": 0}, 1500)


def test_a_pairs_fee_is_divided_to_the_cent_and_an_undo_gives_it_back(club):
    event = with_fees(planned(club, ["Ann & Bo", "Cy & Di"], format_key="round-robin"), 1001, "Ann & Bo")
    play_as(event, "mixer")
    assert (fees(event), takings(event).total_in) == ({"Ann": 501, "Bo": 500, "Cy": 0, "Di": 0}, 1001)
    undo(event.log.get(verb="edited"), by=AGREED)
    assert (fees(event), takings(event).total_in) == ({"Ann & Bo": 1001, "Cy & Di": 0}, 1001)


def test_the_pot_stays_as_it_was_paid_and_half_a_pair_pays_the_rest(club):
    event = planned(club, 4)
    set_prizes(event, Prizes(fee=500, places=(100,)), by=AGREED)
    with_fees(event, 500, "Ann", "Bo", "Cy")
    play_as(event, "round-robin")
    arrive(event, "Ann & Bo", "Cy & Di")
    with pytest.raises(NeedsConfirming, match=r"Take only \$5\?"):
        set_paid(named(event)["Cy & Di"], True, by=UPCARD)
    set_paid(named(event)["Cy & Di"], True, by=AGREED)
    for format_key in ("round-robin", "mixer"):
        play_as(event, format_key)
        pot = Prizes.from_json(event.prizes).pot(event.fees_for_the_pot())
        assert (pot, takings(event).total_in, list(absent_payers(event))) == (2000, 2000, [])


def test_a_change_of_mind_about_the_format_or_a_tick_moves_no_money(club):
    event = planned(club, 4)
    set_prizes(event, Prizes(fee=500, places=(100,)), by=AGREED)
    with_fees(event, 500, "Ann", "Bo", "Cy")
    for format_key in ("round-robin", "mixer", "round-robin"):
        play_as(event, format_key)
    arrive(event, "Ann & Bo", "Cy & Di")
    for paid in (True, False):
        set_paid(named(event)["Cy & Di"], paid, by=AGREED)
    assert (event.price, event.prizes["fee"], event.fees_for_the_pot()) == (1000, 1000, 1.5)
    assert (takings(event).total_in, [each.name for each in absent_payers(event)]) == (1500, ["Cy"])


def test_a_pair_that_paid_and_is_not_on_the_list_is_not_charged_again(club):
    pairs = ["Ann & Bo", "Cy & Di", "Ed & Flo"]
    event = with_fees(planned(club, pairs, format_key="round-robin"), 1000, "Ed & Flo")
    event.entries.filter(pk=named(event)["Ed & Flo"].pk).update(set_aside=True)
    play_as(event, "mixer")
    arrive(event, "Ed", "Flo")
    assert (event.price, fees(event)["Ed"], fees(event)["Flo"]) == (500, 500, 500)


def test_a_pair_with_a_third_player_puts_one_fee_in_the_pot_whatever_the_format(club):
    event = planned(club, ["Ann & Bo & Cy", "Di & Ed"], format_key="round-robin")
    set_prizes(event, Prizes(fee=1000, places=(100,)), by=AGREED)
    with_fees(event, 1000, "Ann & Bo & Cy", "Di & Ed")
    for format_key in ("mixer", "round-robin"):
        play_as(event, format_key)
        assert Prizes.from_json(event.prizes).pot(event.fees_for_the_pot()) == 2000


def test_someone_who_paid_ahead_shows_as_paid_after_a_change_to_pairs(organizer, club):
    event = with_fees(planned(club, 4), 500)
    pay_ahead(event.sign_ups.create(name="Zoe Park"), by=AGREED)
    play_as(event, "round-robin")
    page = organizer.get(door := reverse("door", args=[event.slug]))
    assert "✓ Paid $5" in words(page)
    assert "waits for a partner" in words(
        organizer.post(door, {"signed": event.sign_ups.get().pk}, follow=True)
    )
    assert [str(each) for each in event.singles.all()] == ["Zoe Park"]
    arrive(event, "Zoe Park & Yan Wu")
    assert "They paid ahead" not in words(organizer.get(door))
