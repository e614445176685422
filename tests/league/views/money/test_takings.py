"""Whole events, whose sums are worked out here by hand."""

import pytest

from games.ranking.prizes import Prizes
from games.rules import Final
from league.actions.club.merges import merge_players
from league.actions.events.invitations import set_invitation
from league.actions.events.leaving import withdraw
from league.actions.events.prizes import set_prizes
from league.actions.events.teams import label_entries
from league.actions.play.finishing import finish
from league.actions.play.scoring import enter_final, record_hands
from league.actions.undo import undo
from league.actors import UPCARD
from league.forms.money.boxes import cents_in
from league.forms.prizes import prizes_initial
from league.reports.events.fines import fines
from league.reports.events.paragraph import paragraph
from league.reports.events.takings import takings
from league.reports.standings.prizes import prize_list
from tests.consent import AGREED
from tests.money_pages import HOME, PUBLIC, named, night_of_totals, pay, post, send
from tests.nights import begun, euchred, game_at, made, planned, play_round, seated, words

PARTY = {
    **{"Ann": (78, 1), "Bea": (70, 4), "Cat": (70, 0), "Dot": (41, 2)},
    **{"Ed": (81, 3), "Fred": (66, 0), "Gus": (60, 3), "Hal": (44, 1)},
}


def test_a_parish_party_has_prizes_for_women_and_men_and_the_paper_prints_them_all(organizer, client, club):
    event = night_of_totals(club, PARTY)
    entries = named(event)
    worths = {"worth_1": "$12", "worth_2": "10", "worth_3": "", "worth_5": "10", "worth_7": "5"}
    page = send(organizer, "prizes/", "ties", categories="Women, Men", ties="score", **worths)
    assert "8 entries have no category" in words(page)
    women = [entries[name].pk for name in ("Ann", "Bea", "Cat", "Dot")]
    send(organizer, "prizes/categories/", "ticked", ticked="Women", entries=women)
    send(organizer, "prizes/categories/", "rest", rest="Men")
    send(organizer, "money/", "price", price="10")
    for entry in entries.values():
        pay(organizer, entry)
    finish(event, by=UPCARD)
    post(organizer, f"{HOME}draws/", {"add": "door", "door-prizes": "Apple pie"})
    post(organizer, f"{HOME}draws/", {"add": "fifty"})
    pie, tickets = event.draws.all()
    post(organizer, f"{HOME}draws/{pie.pk}/")
    send(organizer, f"draws/{tickets.pk}/tickets/", "cents", cents="45.25", winner=entries["Hal"].pk)
    send(organizer, "money/", "kind", kind="cost", cents="8.40", reason="Lunch")
    # In: 80 + 45.25. Out: 2 × (12 + 10 + 10 + 5) = 74, 22.62 and 8.40, which is 105.02.
    sheet = words(send(organizer, "money/", "kind", kind="counted", cents="20.23"))
    assert all(each in sheet for each in ("Total in $125.25", "Total out $105.02", "Balance $20.23"))
    assert "agrees with the sheet, to the cent" in words(organizer.get(f"{HOME}print/money/"))
    event.refresh_from_db()
    lucky = event.entries.get(pk=event.draws.first().winners[0])
    assert paragraph(event).partition("with 8 players. ")[2] == (
        "First place (Women): Ann (78 points, $12). Second place (Women): Bea and Cat (70 points, $5 each). "
        "Most loners (Women): Bea (4 loners, $10). Last place (Women): Dot (41 points, $5). "
        "First place (Men): Ed (81 points, $12). Second place (Men): Fred (66 points, $10). "
        "Most loners (Men): Ed and Gus (3 loners, $5 each). Last place (Men): Hal (44 points, $5). "
        f"Door prize, Apple pie: {lucky}. 50/50 draw, $22.62: Hal. We raised $20.23."
    )
    public = words(client.get(f"{PUBLIC}prizes/"))
    assert ("50/50 draw, $22.62: Hal" in public, "Lunch" in public) == (True, False)


def test_a_fundraiser_has_two_prices_fines_and_teams(organizer, club):
    event = begun(club, 8, rounds=1)
    entries, first = named(event), game_at(event)
    send(organizer, "money/", "price", price="20", door_price="25", fine="25¢", cause="the relay")
    at_1, at_2 = seated(first), seated(game_at(event, 2))
    label_entries(
        event,
        {each.pk: ("Pink" if name in at_1 else "Blue", "") for name, each in entries.items()},
        by=UPCARD,
    )
    for name, entry in entries.items():
        pay(organizer, entry, "yes" if name in at_1 else "door")
    record_hands(first, [euchred(1), euchred(2), euchred(3), made(1)], by=UPCARD)
    enter_final(game_at(event, 2), Final((10, 4)), by=UPCARD)
    assert "The euchres of 1 game aren't all recorded" in words(organizer.get(f"{HOME}money/"))
    send(organizer, "money/", "kind", kind="fines", cents=".25", times="4", label="Blue")
    send(organizer, "money/", "kind", kind="donation", cents="300", label="Pink")
    send(organizer, "money/", "kind", kind="cost", cents="45.50", reason="Hall")
    # Pink: 80 + 6 fines + 300 = 381.50. Blue: 75 + 4 fines = 76, after a refund. Less the hall: 412.
    page = words(pay(organizer, entries[at_2[0]], "refund"))
    for line in (
        "We raised $412 for the relay.",
        "Fees paid ahead: 4 × $20.00 $80.00",
        "Fees paid at the door: 3 × $25.00 $75.00",
        "Fines, as recorded: 6 × $0.25 $1.50",
        f"Refund to {at_2[0]} $25.00",
        "Total in $482.50",
        "Pink $381.50 $343.56 Blue $76.00 $68.44",
    ):
        assert line in page
    event.refresh_from_db()
    assert paragraph(event).endswith("We raised $412 for the relay. By team: Pink $343.56 and Blue $68.44.")


def test_only_the_maker_may_pay_the_fine(organizer, club):
    event = begun(club)
    send(organizer, "money/", "price", fine="1", fined="maker")
    record_hands(game := game_at(event), [euchred(1), euchred(1), euchred(2), made(3)], by=UPCARD)
    event.refresh_from_db()
    one, two, *_others = seated(game)
    assert {each.name: each.cents for each in fines(event).owed} == {one: 200, two: 100}


def test_fees_of_those_who_left_or_never_came_count_until_they_are_refunded(organizer, club):
    event = planned(club, 6)
    set_prizes(event, Prizes(fee=300, places=(100,)), by=UPCARD)
    send(organizer, "money/", "price", price="5")
    absent, leaver, *_others = event.entries.all()
    pay(organizer, absent)
    withdraw(absent, by=UPCARD)
    play_round(event, 1)
    withdraw(leaver, by=UPCARD)
    assert f"Paid, but left or didn't come {absent} ✓ Paid $5 Refund {leaver}" in words(
        pay(organizer, leaver)
    )
    assert (event.paid_entries().count(), prize_list(event).pot, takings(event).raised) == (2, 600, 400)
    pay(organizer, absent, "refund")
    assert "has no fee to give back" in words(pay(organizer, absent, "refund"))
    assert (event.paid_entries().count(), prize_list(event).pot, takings(event).raised) == (1, 300, 200)
    undo(event.log.first(), by=UPCARD)
    assert (event.paid_entries().count(), takings(event).total_in) == (2, 1000)


def test_a_fee_keeps_its_amount_when_the_price_changes_and_when_records_are_merged(organizer, club):
    event = planned(club, 5)
    send(organizer, "money/", "price", price="5")
    kept, gone, *_others = event.entries.all()
    pay(organizer, gone)
    send(organizer, "money/", "price", price="7")
    merge_players(kept.player, gone.player, by=AGREED)
    event.refresh_from_db()
    assert (event.paid_entries().count(), takings(event).raised) == (1, 500)


def test_what_the_club_adds_is_not_raised(club):
    event = night_of_totals(club, PARTY)
    set_prizes(event, Prizes(added=1050, places=(100,), whole=True), by=UPCARD)
    sheet = takings(event)
    assert (sheet.balance, sheet.headline) == (50, "The event cost the club $10.")


def test_a_night_without_money_has_its_first_three_in_the_paragraph(club):
    assert paragraph(night_of_totals(club, PARTY)).endswith(
        "First place: Ed (81 points). Second place: Ann (78 points). Third place: Bea and Cat (70 points)."
    )


def test_the_paid_button_leads_back_only_to_this_site(organizer, club):
    entry = planned(club).entries.first()
    answer = organizer.post(f"{HOME}door/{entry.pk}/paid/", {"paid": "yes", "next": "//example.org/"})
    assert answer.url == f"{HOME}door/#entry-{entry.pk}"


@pytest.mark.parametrize("typed", ["-5", "12.345", "0", "12.5%", "1e9" * 99])
def test_a_worth_that_is_no_prize_is_refused_and_kept(organizer, club, typed):
    planned(club)
    page = send(organizer, "prizes/", "ties", worth_1=typed)
    assert ("won't do" in words(page), f'value="{typed}"' in page.text) == (True, True)


@pytest.mark.parametrize(
    ("typed", "cents"),
    [("7,5", 750), ("$1,200", 120000), ("1.200,50", 120050), ("25c", 25), ("0.250", None), (".", None)],
)
def test_amounts_are_read_as_people_write_them(typed, cents):
    assert cents_in(typed, "$") == cents


@pytest.mark.parametrize(("price", "currency"), [(None, "£"), (500, "$")])
def test_offered_prizes_bring_their_currency_unless_the_event_has_a_price_in_its_own(club, price, currency):
    set_prizes(planned(club), Prizes(added=1000, places=(100,)), by=UPCARD, currency="£")
    set_invitation(later := planned(club), {"price": price}, by=UPCARD)
    assert prizes_initial(later)["currency"] == currency
