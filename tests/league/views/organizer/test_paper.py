from games.formats import Options
from league.actions.play.rounds import start_round
from league.actions.play.seating import swap
from league.reports.play.paper import cards
from league.reports.play.planning import StageProgress
from tests.consent import AGREED
from tests.leagues import team_league
from tests.nights import arrive, begun, game_at, planned, rows, seated, words

CONSOLE = "/organize/events/club-night/"


def test_a_tally_card_has_each_rounds_table_and_partner_and_the_euchres_value(organizer, club):
    event = begun(club)
    first, _, partner, _ = seated(game_at(event))
    assert f"{first} Club night · Jan. 20, 2026 · Four-hand · to 10 · 4 for a euchre" in words(
        organizer.get(f"{CONSOLE}print/cards/")
    )
    [card] = [
        card for card in organizer.get(f"{CONSOLE}print/wall/").context["sheets"][0] if card.name == first
    ]
    assert (card.rounds[0][1].table, card.rounds[0][1].partners) == (1, partner)
    assert {stop.partners for _, stop in card.rounds} == set(rows(event)) - {first}


def test_after_a_change_only_the_cards_that_changed_are_printed_and_then_none(organizer, club):
    event = planned(club, 12)
    organizer.post(f"{CONSOLE}print/cards/")
    first, second, _ = event.stages.current().chart[1].tables
    swap(event, 2, first[0], second[0], by=AGREED)
    printed = organizer.post(f"{CONSOLE}print/cards/?changed").context["cards"]
    assert {card.entry for card in printed} == {*first[::2], *second[::2]}
    assert "No card has changed" in words(organizer.get(f"{CONSOLE}print/cards/?changed"))


def test_a_table_whose_game_changes_during_the_night_has_a_sign_for_each(organizer, club):
    event = begun(club, 7, options=Options(leftovers="small"))
    arrive(event, "Zed")
    signs = words(organizer.get(f"{CONSOLE}links/"))
    assert "Table 1 Club night · Four-hand" in signs
    assert "Table 2 Only in round 1 Club night · Three-hand" in signs
    assert "Table 2 Only in rounds 2, 3 Club night · Four-hand" in signs
    start_round(event, 2, by=AGREED)
    assert "Three-hand" not in words(organizer.get(f"{CONSOLE}links/"))


def test_a_leagues_cards_have_the_rounds_of_its_fixtures(club):
    """Four teams in a division meet twice in six rounds."""
    event = team_league(club, 8, cycles=2, divisions=2)
    assert {len(card.rounds) for card in cards(StageProgress.of(event.stages.current()))} == {6}
