"""However two or three phones drop out and come back, every hand is stored once, in the order played."""

from bisect import bisect
from datetime import timedelta
from itertools import compress
from random import Random

import pytest

from games.rules import Hand, Outcome, preset
from league.models import HeldHand
from league.reports.play.held_hands import MergedList
from tests.nights import begun, game_at
from tests.passes import quick_or_full
from tests.queues import Clock, Phone, boxes, confirm, follow, hands

# Few kinds, so that neighbours are often alike. The values are each side's points by the rules.
POINTS = {
    Hand(1, alone=False, outcome=Outcome.MADE): (1, 0),
    Hand(2, alone=False, outcome=Outcome.MADE): (0, 1),
    Hand(2, alone=False, outcome=Outcome.EUCHRED): (2, 0),
    Hand(4, alone=False, outcome=Outcome.MARCH): (0, 2),
}


def check_the_hands(phone, event, ends, played):
    """The table ticks each hand once. Upcard proposes just that, unless two hands of the list are alike.

    `ends` has when each hand ended, before anyone had tapped it.
    """
    if "Check the hands" in (page := phone.look()).text:
        page = follow(phone.browser, page, "Check the hands")
        # A tap's moment is known only to the second.
        numbers = [
            bisect(ends, line.tap.at + timedelta(seconds=5)) for line in MergedList.of(game_at(event)).lines
        ]
        ticks = [number not in numbers[:at] for at, number in enumerate(numbers)]
        if len({played[number - 1] for number in numbers}) == sum(ticks):
            assert sorted(compress(numbers, (on for _key, on in boxes(page)))) == sorted(set(numbers))
        confirm(phone.browser, page, ticks)
        phone.look()


@pytest.mark.parametrize("seed", range(quick_or_full(3, 60)))
def test_every_hand_is_stored_once_in_the_order_played(club, monkeypatch, seed):
    chance, clock, event = Random(seed), Clock(monkeypatch), begun(club, rules=preset("four-american"))
    phones = [Phone(event, clock) for _ in range(2 + seed % 2)]
    played, ends, scores, offline = [], [], [0, 0], set()

    def connect(phone):
        clock.wait(chance.uniform(0, 2))
        if phone.waiting and chance.random() < 0.2:
            phone.send(forget=False)
            return
        if phone.waiting:
            phone.send()
        if chance.random() < 0.5:
            check_the_hands(phone, event, ends, played)

    while max(scores) < 10:
        clock.wait(chance.uniform(70, 240))
        offline ^= {phone for phone in phones if chance.random() < 0.3}
        for phone in chance.sample(phones, len(phones)):
            if phone not in offline:
                connect(phone)
        played.append(chance.choice(list(POINTS)))
        ends.append(clock.now)
        scores = [sum(POINTS[hand][side] for hand in played) for side in (0, 1)]
        for phone in chance.sample(phones, chance.choice([1, 1, 1, 2, len(phones)])):
            clock.wait(chance.uniform(0, 8))
            phone.tap(played[-1])
            if phone not in offline:
                connect(phone)

    clock.wait()
    for phone in chance.sample(phones, len(phones)):
        if phone.waiting:
            phone.send()
    check_the_hands(phones[0], event, ends, played)
    assert hands(event) == played
    assert (game_at(event).scores, game_at(event).finished, HeldHand.waiting().count()) == (scores, True, 0)
