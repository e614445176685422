"""Play an event at random through the real actions, and tell the model of each step.

To add an action: write a rule that does it `with self.step():`, and changes the model as the manual says.
"""

import copy
import datetime
from contextlib import contextmanager
from dataclasses import replace

from django.contrib.auth.models import User
from django.db import transaction
from django.test import Client
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from games.formats.schedule import Schedule
from games.ranking.matches import Terms
from games.ranking.prizes import Prize, Prizes
from games.rules import Final, preset
from games.rules.score_cards import WrittenCard
from league.actions.club.clubs import create_club
from league.actions.events.fees import set_paid, set_prices
from league.actions.events.leaving import withdraw
from league.actions.events.prizes import categorize, set_prizes
from league.actions.events.roster import adjust, enter_squads
from league.actions.events.set_up import create_event
from league.actions.events.teams import label_entries
from league.actions.leagues.card_edits import CardEdits, Edit
from league.actions.leagues.fixture_lists import draw_fixtures
from league.actions.leagues.fixtures import forfeit_match
from league.actions.leagues.match_cards import save_match_card
from league.actions.leagues.schedules import set_schedule
from league.actions.play.finishing import finish, reopen
from league.actions.play.rounds import start_round
from league.actions.play.score_cards import type_card
from league.actions.play.scoring import enter_final
from league.actions.play.seating import substitute
from league.actions.undo import undo
from league.choices import Settings
from league.files.leagues.squads import typed_squads
from league.models import Fixture, Game, Place
from league.reports.play.games import side_entries
from league.reports.play.planning import StageProgress
from tests import nights, usual
from tests.consent import AGREED
from tests.one_result import model, surfaces

NAMES = {
    "mixer": ["Ann", "Bob", "Cyd", "Dot", "Edd"],
    "cards": ["Ann", "Bob", "Cyd", "Dot", "Edd", "Flo"],
    "round-robin": ["Ann & Al", "Bob & Bea", "Cyd & Cal", "Dot & Dan"],
    "team-league": ["Anchor", "Bell", "Crown"],
}
RANKINGS = {
    "mixer": [("points",), ("wins", "difference"), ("points", "high-game")],
    "cards": [("points",), ("points", "loners")],
    "round-robin": [("points",), ("wins", "difference")],
    "team-league": [
        ("match-points", "wins", "difference"),
        ("match-points", "difference"),
        ("match-points",),
    ],
}
# Any number up to 8 shares these to the cent.
AMOUNTS, LONERS_PRIZE = (84 * 500, 84 * 300, 84 * 100), 840
picks, sides = st.integers(0, 99), st.sampled_from([(0,), (1,), (0, 1)])
margins = st.tuples(st.booleans(), st.integers(0, 3), st.sampled_from([0, 4, 9]))
"""Whether the first side loses, how far the winner passes the target, and the loser's points."""


def is_open(*kinds):
    return precondition(lambda self: not self.model.finished and self.model.kind in (kinds or NAMES))


def one_of(things, pick):
    return list(things)[pick % len(things)]


class AnyEvent(RuleBasedStateMachine):
    def __init__(self, kind):
        super().__init__()
        self.kind, self.history, self.latest = kind, [], None
        self.savepoint = transaction.savepoint()

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    @initialize(choose=st.randoms(use_true_random=False))
    def set_up(self, choose):
        kind, coin = self.kind, lambda: choose.random() < 0.5
        self.model = model.Model(
            kind, NAMES[kind], choose.choice(RANKINGS[kind]), choose.choice([10, 15]), coin()
        )
        self.model.price, self.model.fine = 500, 25 * coin()
        rules = replace(preset("four-american"), target=self.model.target, cap_at_target=self.model.cap)
        settings = Settings("Event", datetime.date(2099, 3, 4), rules, kind, rank_by=self.model.rank_by)
        settings = replace(settings, rounds=3 if kind == "mixer" else None).having(published=True)
        self.event = create_event(club := create_club("Elm Street"), settings, by=AGREED, seed=1)
        club.organizers.add(user := User.objects.create_user("Pat"))
        self.browser = Client()
        self.browser.force_login(user)
        if kind == "team-league":
            self.draw_league(coin(), int(coin()), choose.choice([None, 3]))
        else:
            nights.arrive(self.event, *NAMES[kind])
        self.entries = {entry.name: entry for entry in self.event.live_entries()}
        set_prices(self.event, {"price": self.model.price, "fine": self.model.fine}, by=AGREED)
        if amounts := AMOUNTS[: choose.randrange(4)]:
            self.offer(amounts, coin(), coin())
        if kind in ("mixer", "round-robin"):
            self.start_next_round()

    def draw_league(self, on_points, game_points, forfeit_for):
        enter_squads(self.event, typed_squads("\n".join(self.model.names), []), by=AGREED)
        terms = Terms(2, on_points=on_points, game=game_points, forfeit=-1, forfeit_for=forfeit_for)
        self.model.on_points, self.model.game_points, self.model.forfeit_for = (
            on_points,
            game_points,
            forfeit_for,
        )
        set_schedule(self.event, self.event.date, Schedule(games=1, terms=terms), {}, by=AGREED)
        draw_fixtures(self.event, by=AGREED)
        self.read_seating()

    def offer(self, amounts, one_each, in_categories):
        listed = [Prize("place", place, cents) for place, cents in enumerate(amounts, 1)]
        self.model.amounts, self.model.one_each = amounts, one_each
        if self.kind == "cards":
            self.model.loners_prize = LONERS_PRIZE
            listed.append(Prize("loners", cents=LONERS_PRIZE))
        categories = ("Men", "Women") if in_categories else ()
        set_prizes(
            self.event, Prizes(listed=tuple(listed), one_each=one_each, categories=categories), by=AGREED
        )
        if categories:
            self.model.categories = {name: categories[at % 2] for at, name in enumerate(self.model.names)}
            wanted = {self.entries[name].pk: each for name, each in self.model.categories.items()}
            categorize(self.event, wanted, by=AGREED)

    def read_seating(self):
        """Who meets whom is Upcard's to say."""
        for game in Game.of(self.event).exclude(pk__in=self.model.games):
            named = tuple(tuple(entry.name for entry in side) for side in side_entries(game))
            self.model.games[game.pk] = model.Game(named, game.match.round.number, game.match_id)
        out = Place.objects.filter(round__stage__event=self.event, match=None, set_aside=False)
        self.model.sit_outs = [(place.round.number, place.entry.name) for place in out]
        self.forfeit_for_leavers()

    def forfeit_for_leavers(self):
        """In a league, a team that leaves gives up what it was to get from one that left before."""
        met = {game.match for game in self.model.games.values() if game.scores and not game.withdrawn}
        for game in self.model.games.values() if self.kind != "mixer" else ():
            absent = tuple(side for side in (0, 1) if game.sides[side][0] in self.model.left)
            is_ahead = self.kind == "team-league" and game.match not in met
            if absent and game.match not in self.model.bare and (not game.scores or is_ahead):
                self.forfeit(game, absent, withdrawn=True)

    def forfeit(self, game, absent, withdrawn=False):
        game.scores = tuple(0 if side in absent else self.model.target for side in (0, 1))
        game.absent, game.withdrawn, game.euchres = absent, withdrawn, ()

    def score(self, game, margin):
        first_loses, over, losers = margin
        game.scores = (self.model.target + over, losers)[:: -1 if first_loses else 1]
        game.absent, game.withdrawn, game.euchres = (), False, ()
        return game.scores

    @contextmanager
    def step(self):
        """What is done within can be undone."""
        before, steps = copy.deepcopy(self.model), list(self.event.log.values_list("pk", flat=True))
        yield
        if logged := self.event.log.exclude(pk__in=steps).last():
            self.history.append((before, logged))

    def start_next_round(self):
        nights.replan(self.event)
        progress = StageProgress.of(self.event.stages.current())
        if progress.upcoming:
            start_round(self.event, progress.next_number, by=AGREED)
            self.history.clear()
            self.read_seating()

    @is_open("mixer", "round-robin")
    @rule(margin=margins)
    def play_the_round_out(self, margin):
        for game in nights.open_games(self.event):
            enter_final(game, Final(self.score(self.model.games[game.pk], margin)), by=AGREED)
        self.history.clear()
        self.start_next_round()

    @is_open("mixer", "round-robin")
    @rule(pick=picks, margin=margins, euchres=st.integers(0, 2))
    def enter_or_correct_a_score(self, pick, margin, euchres):
        pk = one_of(self.model.games, pick)
        with self.step():
            scores = self.score(game := self.model.games[pk], margin)
            game.euchres = tuple(euchres * (points > 3) for points in scores)
            enter_final(Game.of(self.event).get(pk=pk), Final(scores, euchres=game.euchres * 2), by=AGREED)

    @is_open("mixer", "round-robin")
    @rule(pick=picks, absent=sides)
    def forfeit_a_game(self, pick, absent):
        pk = one_of(self.model.games, pick)
        with self.step():
            self.forfeit(self.model.games[pk], absent)
            usual.forfeit(Game.of(self.event).get(pk=pk), [side + 1 for side in absent], by=AGREED)

    @is_open("cards")
    @rule(pick=picks, card=st.tuples(st.sampled_from([40, 50, 60]), st.integers(0, 2), st.integers(0, 3)))
    def type_or_correct_a_card(self, pick, card):
        name = one_of(
            [each for each in self.model.names if each not in self.model.cards] or self.model.names, pick
        )
        with self.step():
            self.model.cards[name] = total, loners, euchred = card
            type_card(self.entries[name], WrittenCard((), total, loners, euchred=euchred), by=AGREED)

    def a_match(self, pick):
        self.latest = one_of(self.model.matches(), pick)
        return Fixture.of(self.event).get(match=self.latest), self.model.matches()[self.latest]

    @is_open("team-league")
    @rule(pick=picks, typed=st.lists(st.one_of(margins, margins, sides), min_size=3, max_size=4))
    def fill_in_a_match_card(self, pick, typed):
        fixture, games = self.a_match(pick)
        if any(game.withdrawn for game in games) or self.latest in self.model.bare:
            return
        with self.step():
            edits = {}
            for number, (game, each) in enumerate(zip(games, typed, strict=False), 1):
                self.score(game, each) if len(each) == 3 else self.forfeit(game, each)
                edits[number] = Edit(None, Final(game.scores, absent=tuple(side + 1 for side in game.absent)))
            save_match_card(fixture, CardEdits(results=edits), by=AGREED)

    @is_open("team-league")
    @rule(pick=picks, won=st.integers(0, 4))
    def give_only_a_matchs_score(self, pick, won):
        fixture, games = self.a_match(pick)
        if self.model.on_points and self.model.game_points:
            return
        with self.step():
            self.model.bare[self.latest] = score = (30 + won, 32) if self.model.on_points else (won, 4 - won)
            for game in games:
                game.scores, game.absent, game.withdrawn = None, (), False
            save_match_card(fixture, CardEdits(results={0: Edit(None, Final(score))}), by=AGREED)

    @is_open("team-league")
    @rule(pick=picks, absent=sides)
    def forfeit_a_match(self, pick, absent):
        fixture, games = self.a_match(pick)
        if not all(game.scores for game in games):
            with self.step():
                self.model.bare.pop(self.latest, None)
                for game in (each for each in games if not each.scores):
                    self.forfeit(game, absent)
                forfeit_match(fixture, [side + 1 for side in absent], by=AGREED)

    @is_open("mixer", "round-robin", "team-league")
    @rule(pick=picks)
    def leave(self, pick):
        name = one_of(self.model.names, pick)
        with self.step():
            games = self.model.games.values()
            if self.kind == "mixer" and name not in self.model.left:
                own = [each for each in self.model.sit_outs if each[1] == name]
                has_sat = any(name in side for game in games for side in game.sides)
                *_earlier, last = games
                if not (has_sat or last.scores) and own == [(last.round, name)]:
                    self.model.sit_outs.remove(own[0])
            self.model.left.add(name)
            self.forfeit_for_leavers()
            withdraw(self.entries[name], by=AGREED)

    @is_open("mixer")
    @precondition(lambda self: self.model.sit_outs)
    @rule(pick=picks, seat=st.integers(0, 3))
    def give_a_game_to_a_sitter_out(self, pick, seat):
        number, name = one_of(self.model.sit_outs, pick)
        [(pk, game)] = [(pk, game) for pk, game in self.model.games.items() if game.round == number]
        with self.step():
            replaced = game.sides[seat % 2][seat // 2]
            game.sides = tuple(
                tuple(name if each == replaced else each for each in side) for side in game.sides
            )
            self.model.sit_outs.remove((number, name))
            substitute(Game.of(self.event).get(pk=pk), seat + 1, name, 1, by=AGREED)

    @is_open("round-robin", "team-league")
    @precondition(lambda self: not self.model.struck)
    @rule(pick=picks)
    def default(self, pick):
        name = one_of(self.model.names, pick)
        with self.step():
            self.model.struck.add(name)
            label_entries(self.event, {self.entries[name].pk: ("", "struck")}, by=AGREED)

    @is_open()
    @rule(pick=picks, points=st.sampled_from([-2, 1]))
    def give_a_bonus_or_a_penalty(self, pick, points):
        name = one_of(self.model.names, pick)
        with self.step():
            self.model.bonuses[name] += points
            adjust(self.entries[name], points, "A reason", by=AGREED)

    @rule(pick=picks)
    def pay(self, pick):
        name = one_of(self.model.names, pick)
        with self.step():
            self.model.paid.add(name)
            set_paid(self.entries[name], True, by=AGREED)

    @is_open()
    @precondition(lambda self: self.history)
    @rule()
    def undo_the_last_step(self):
        self.model, step = self.history.pop()
        assert undo(step, by=AGREED)

    @precondition(lambda self: self.has_results())
    @rule()
    def finish_or_reopen(self):
        (reopen if self.model.finished else finish)(self.event, by=AGREED)
        self.model.finished = not self.model.finished
        self.history.clear()

    def has_results(self):
        return any(row["attended"] for row in self.model.figures().values())

    @invariant()
    def every_surface_agrees_with_the_model(self):
        self.event.refresh_from_db()
        seen = self.model, self.event, self.browser
        if self.kind == "team-league":
            surfaces.check_matches(*seen, self.latest)
        if self.has_results():
            surfaces.check_tables(*seen)
            surfaces.check_money(*seen)
        if self.model.finished:
            surfaces.check_winners(*seen)
