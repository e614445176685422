"""What release 0.2.0 announced stays, although today's counting differs."""

from dataclasses import replace
from pathlib import Path

import pytest
from django.core.management import call_command

from games.ranking.prizes import Prize, Prizes
from games.rules.score_cards import WrittenCard
from league.actions.events.fees import set_prices
from league.actions.events.prizes import set_prizes
from league.actions.play.finishing import finish, reopen
from league.actions.play.score_cards import type_card
from league.actors import UPCARD, NeedsConfirming
from league.models import Event
from league.reports.events.takings import takings
from league.reports.standings.honours import honours
from tests.consent import AGREED
from tests.money_pages import named
from tests.nights import rows, words

HERE = Path(__file__).parent
ANNOUNCED = [("Bo", "Turkey"), ("Al", "$2")]


@pytest.fixture
def events(db):
    call_command("restore", str(HERE / "announced-2.zip"))
    return list(Event.objects.order_by("pk"))


def won(event):
    event.refresh_from_db()
    return [(each.who, each.worth) for each in honours(event) if each.prizes]


def test_a_turkey_stays_with_whoever_took_it_home(client, events):
    event = events[0]
    assert won(event) == ANNOUNCED
    for page in ("", "prizes/"):
        assert "stay as they were announced" in words(client.get(event.get_absolute_url() + page))
    with pytest.raises(NeedsConfirming, match="While it is open"):
        reopen(event, by=UPCARD)
    reopen(event, by=AGREED)
    type_card(named(event)["Bo"], WrittenCard((), 85, 0), by=AGREED)
    finish(event, by=UPCARD)
    assert (won(event), honours(event)[0].score) == (ANNOUNCED, "85 points")


def test_a_correction_that_moves_a_place_asks_and_counts_them_again(events):
    reopen(event := events[0], by=AGREED)
    type_card(named(event)["Bo"], WrittenCard((), 30, 0), by=AGREED)
    with pytest.raises(NeedsConfirming, match="first place goes to Al instead of Bo"):
        finish(event, by=UPCARD)


def test_a_change_that_counts_them_again_shows_who_gains_and_loses(events):
    prizes = Prizes.from_json(events[0].prizes)
    more = replace(prizes, listed=(*prizes.listed, Prize("last_place", cents=100)))
    with pytest.raises(NeedsConfirming, match="first place goes to Al instead of Bo"):
        set_prizes(events[0], more, by=UPCARD)
    assert won(events[0]) == ANNOUNCED
    set_prizes(events[0], more, by=AGREED)
    assert won(events[0]) == [("Al", "Turkey"), ("Cy", "$2"), ("Di", "$1")]


def test_a_renege_that_was_not_fined_is_not_fined_now(events):
    for fine in (25, 0, 25):
        set_prices(events[1], {"fine": fine}, by=UPCARD)
        assert takings(events[1]).balance == 2 * fine


def test_an_export_whose_standings_differ_imports_and_says_how(db, capsys):
    call_command("import_results", str(HERE / "forfeit-2.json"), "--event", "Copy")
    assert "Bell: points from 90 to 0." in "".join(capsys.readouterr())
    assert [(row["wins"], row["match_points"]) for row in rows(Event.objects.get()).values()] == [
        (9, 2),
        (0, 0),
    ]
