"""Whatever is done to a night, the standings shown are those that its hands add up to."""

from collections import Counter
from contextlib import suppress

import pytest
from django.test import Client
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from games.refusal import Refusal
from league.actions.club.clubs import create_club
from league.actions.events.leaving import withdraw
from league.actions.events.roster import enter_by_name
from league.actions.play.rounds import start_round
from league.actions.play.scoring import remove_hand
from league.actions.undo import undo
from league.actors import UPCARD, Actor
from league.models import ActorRole, Game
from league.models.base import new_token
from league.reports.play.planning import StageProgress
from league.reports.standings.live_standings import shown_standings, work_out
from tests.consent import AGREED
from tests.nights import begun, euchred, loner, made, replan
from tests.passes import quick_or_full
from tests.usual import correct_hand, send_hand

picks = st.integers(0, 999)
hands = st.builds(lambda kind, seat: kind(seat), st.sampled_from([loner, euchred, made]), st.integers(1, 4))


def added_up(event):
    """From the rule book: 4 for a loner or a euchre, 1 for making it, and the first to 10 wins."""
    points, wins = Counter(), Counter()
    for game in Game.of(event):
        scores = [0, 0]
        for hand in (row.record for row in game.hands.filter(set_aside=False)):
            scores[(hand["maker"] - 1 + (hand["outcome"] == "euchred")) % 2] += (
                1 if hand["outcome"] == "made" else 4
            )
        for seat in game.seats.filter(set_aside=False) if max(scores) >= 10 else ():
            own = scores[(seat.number - 1) % 2]
            points[seat.player.name] += own
            wins[seat.player.name] += own >= 10
    return +points, +wins


class AnyNight(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.event, self.reader, self.arrivals = (
            begun(create_club("Elm"), 8, sit_out="nothing"),
            Client(),
            iter(range(999)),
        )

    def attempt(self, action, *arguments, by=UPCARD, **options):
        with suppress(Refusal):
            action(*arguments, by=by, **options)

    def game(self, pick):
        games = list(Game.of(self.event))
        return games[pick % len(games)] if games else None

    @rule(pick=picks, played=st.lists(hands, min_size=1, max_size=6))
    def hands_come_in(self, pick, played):
        for hand in played if (game := self.game(pick)) else ():
            with suppress(Refusal):
                send_hand(
                    game,
                    game.hand_count + 1,
                    hand,
                    key=new_token(),
                    by=Actor(ActorRole.TABLE, table=game.match.table),
                )
            game = self.game(pick)

    @rule(pick=picks, hand=hands | st.none())
    def a_hand_is_corrected_or_removed(self, pick, hand):
        if (game := self.game(pick)) and (stored := game.live_hands()):
            row = stored[pick // 7 % len(stored)]
            if hand:
                self.attempt(correct_hand, game, row.number, hand, by=AGREED)
            else:
                self.attempt(remove_hand, game, row.pk, by=AGREED)

    @rule(pick=st.integers(0, 5))
    def a_step_is_undone(self, pick):
        steps = list(self.event.log.all()[:6])
        self.attempt(undo, steps[pick % len(steps)], by=AGREED)

    @rule()
    def someone_arrives(self):
        self.attempt(enter_by_name, self.event, [("", [f"Late {next(self.arrivals)}"])])

    @rule(pick=picks)
    def someone_leaves(self, pick):
        if entries := list(self.event.live_entries()):
            self.attempt(withdraw, entries[pick % len(entries)], by=AGREED)

    @rule()
    def the_next_round_starts(self):
        replan(self.event)
        self.attempt(
            start_round, self.event, StageProgress.of(self.event.stages.current()).next_number, by=AGREED
        )

    @invariant()
    def the_standings_shown_are_right(self):
        shown = self.reader.get(f"/api/v1/events/{self.event.slug}/standings").json()["rows"]
        figures = tuple(+Counter({row["name"]: row[key] for row in shown}) for key in ("points", "wins"))
        assert figures == added_up(self.event)
        assert [row["rank"] for row in shown] == [
            1 + sum(other["points"] > row["points"] for other in shown) for row in shown
        ]
        self.event.refresh_from_db()
        assert shown_standings(self.event).rows == work_out(self.event, None, None).table.rows


@pytest.mark.django_db
def test_the_standings_shown_always_equal_those_worked_out_afresh():
    run_state_machine_as_test(
        AnyNight,
        settings=settings(max_examples=quick_or_full(4, 12), stateful_step_count=30, phases=[Phase.generate]),
    )
