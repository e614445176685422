"""Whatever the phones did, the ticks that are proposed give the hands that were played."""

from datetime import UTC, datetime, timedelta
from random import Random

from games.rules import Hand, Outcome, preset
from games.rules.merging import Tap, as_played, merged

RULES, START = preset("four"), datetime(2026, 1, 20, 19, tzinfo=UTC)
X, Y, Z, W = (Hand(seat, alone=False, outcome=Outcome.MADE) for seat in (1, 2, 3, 4))


def taps(phone, hands, first, gap=120, seen=None):
    """From `first` seconds on. Given the hands that the phone had `seen`, these waited on it."""
    until = seen[-1].at if seen else None
    return [
        Tap(
            f"{phone} {first} {at}",
            hand,
            phone,
            START + timedelta(seconds=first + gap * at),
            seen is not None,
            until,
        )
        for at, hand in enumerate(hands)
    ]


def proposed(saved, held):
    lines = merged(saved, held, RULES)
    assert sorted(line.tap.key for line in lines) == sorted(tap.key for tap in (*saved, *held))
    assert [line.tap for line in lines if not line.is_held] == saved
    assert [line.tap.at for line in lines] == sorted(line.tap.at for line in lines)
    return [tap.hand for tap in as_played(lines, {line.tap.key for line in lines if line.likely_counts})]


def test_hands_that_were_entered_again_count_once_however_late_and_however_fast():
    for seed in range(500):
        chance = Random(seed)
        played = chance.choices([X, Y, Z, W][: chance.randint(1, 4)], k=chance.randint(1, 14))
        lost = chance.randrange(len(played))
        agreed, held = taps("A", played[:lost], 0), []
        # Each of these phones goes offline at the same hand, and stops at some later one.
        for phone in "AC"[: chance.randint(1, 2)]:
            until = chance.randint(lost + 1, len(played))
            held += taps(phone, played[lost:until], 120 * lost + chance.randrange(9), seen=agreed)
        caught_up = chance.choice([len(played), lost + max(sum(t.phone == p for t in held) for p in "AC")])
        again = taps(
            "B",
            played[lost:caught_up],
            120 * lost + chance.choice([3, 60, 200, 9000]),
            chance.choice([5, 120]),
        )
        assert proposed(agreed + again, held) == played[:caught_up], seed


def test_a_like_hand_further_on_in_the_game_is_a_hand_of_its_own():
    assert proposed(taps("B", [Y, Z, X], 120), taps("A", [X], 0, seen=[])) == [X, Y, Z, X]


def test_hands_that_were_entered_again_in_another_order_or_after_a_new_one_count_once():
    held = taps("A", [X, Y], 0, seen=[])
    assert proposed(taps("B", [Y, X, Z], 600), held) == [Y, X, Z]
    assert proposed(taps("B", [W, X, Y, Z], 600), held) == [W, X, Y, Z]


def test_a_like_hand_that_the_phone_had_seen_is_not_its_double():
    agreed = taps("B", [X], 0)
    assert proposed(agreed + taps("B", [Y], 240), taps("A", [X], 120, seen=agreed)) == [X, X, Y]


def test_a_hand_that_was_not_entered_again_keeps_its_place_among_those_that_were():
    held = taps("A", [X, Y, Z], 0, seen=[])
    assert proposed(taps("B", [X, Z, W], 600), held) == [X, Y, Z, W]
    assert proposed(taps("B", [Y, Z, W], 600), held) == [X, Y, Z, W]


def test_a_hand_that_was_entered_again_wrongly_leaves_the_next_a_double():
    assert proposed(taps("B", [W, Y], 600), taps("A", [X, Y], 0, seen=[])) == [X, W, Y]


def test_a_double_that_is_ticked_after_all_counts_where_it_was_tapped():
    lines = merged(taps("B", [X], 600), taps("A", [X, Y], 0, seen=[]), RULES)
    assert [tap.hand for tap in as_played(lines, {line.tap.key for line in lines})] == [X, Y, X]
