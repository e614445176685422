"""Made-up events in the demo club, played through the same actions as real ones."""

import tomllib
from dataclasses import replace
from functools import cache
from random import Random
from typing import Any

from django.db import transaction

from games.formats import FORMATS, Situation
from games.formats.mixer import USUAL_ROUNDS
from games.ranking.feats import loners_by
from games.refusal import Refusal
from games.robots import play_game
from games.rules import follow
from games.rules.score_cards import WrittenCard
from league.actions.club.clubs import create_club
from league.actions.events.roster import enter_by_name
from league.actions.events.set_up import create_event
from league.actions.jobs.running import run_jobs_here
from league.actions.play.finishing import finish
from league.actions.play.rounds import start_round
from league.actions.play.score_cards import type_card
from league.actions.play.scoring import record_hands
from league.actors import FULL_CONSENT, UPCARD
from league.choices import Settings
from league.models import Club, Event, Game
from league.reports.play.planning import StageProgress
from league.runtime.folders import shipped


@cache
def seeds() -> dict[str, Any]:
    return tomllib.loads((shipped("seeds") / "demo.toml").read_text(encoding="utf-8"))


def made_up_name(index: int) -> str:
    """The two lists' lengths share no factor, so every pairing comes up before any repeats."""
    first, last = seeds()["first_names"], seeds()["last_names"]
    lap = index // (len(first) * len(last))
    return f"{first[index % len(first)]} {last[index % len(last)]}" + (f" {lap + 1}" if lap else "")


def demo_club() -> Club:
    return Club.objects.filter(is_demo=True).first() or create_club(seeds()["club"], is_demo=True)


def rehearse(
    settings: Settings, entries: int, *, seed: int, under_way_in_round: int | None = None, members: int = 0
) -> Event:
    """Play a published event to its end, or until the middle of a round.

    With `members`, the entries are drawn from that many.
    """
    chosen, variant = FORMATS[settings.format_key], settings.rules.variant
    chosen.check(
        Situation(variant, tuple(range(1, entries + 1)), rounds=settings.rounds, options=settings.options)
    )
    size, random = chosen.entry_size(variant, settings.options), Random(seed)
    event = create_event(demo_club(), settings.having(published=True), by=UPCARD, seed=seed % 2**31)
    coming = random.sample(range(members), entries) if members else range(entries)
    listed = [("", [made_up_name(entry * size + member) for member in range(size)]) for entry in coming]
    enter_by_name(event, listed, by=UPCARD)
    if not chosen.seats_people:
        _hand_in_cards(event, settings.rounds or USUAL_ROUNDS, random)
    while not (stage_progress := _planned(event)).all_started:
        with transaction.atomic():
            start_round(event, stage_progress.next_number, by=UPCARD)
            if stage_progress.next_number == under_way_in_round:
                for game in Game.of(event).filter(finished=False):
                    hands = list(play_game(game.rules, random, game.first_dealer))
                    record_hands(
                        game,
                        hands if game.match.table == 1 else hands[: random.randrange(1, len(hands))],
                        by=UPCARD,
                    )
                return event
            while games := list(Game.of(event).filter(finished=False)):
                for game in games:
                    record_hands(game, list(play_game(game.rules, random, game.first_dealer)), by=UPCARD)
    finish(event, by=UPCARD.giving(FULL_CONSENT))
    return event


def _planned(event: Event) -> StageProgress:
    run_jobs_here(event)
    stage_progress = StageProgress.of(event.stages.current())
    if stage_progress.job:
        raise Refusal("not_planned", stage_progress.job.error)
    return stage_progress


@transaction.atomic
def _hand_in_cards(event: Event, games: int, random: Random) -> None:
    """The room seats itself by lot for each game, and those left over sit out."""
    stage, rules = event.stages.current(), event.rules
    entries, size = stage.field(), rules.variant.seats // stage.entry_size
    if len(entries) < size:
        raise Refusal(
            "too_few",
            "This format needs at least {least} players, and has {count}. Add more.",
            least=size,
            count=len(entries),
        )
    scores, loners = {entry: list[int | None]() for entry in entries}, dict.fromkeys(entries, 0)
    for _game in range(games):
        order = sorted(random.sample(entries, len(entries)), key=lambda entry: -scores[entry].count(None))
        for at in range(0, len(order), size):
            table, hands = order[at : at + size], list(play_game(rules, random))
            points = follow(hands, rules).scores
            for place, entry in enumerate(table):
                seats = rules.variant.seat_numbers[place::size] if len(table) == size else ()
                made = sum(loners_by(seat, hands, rules.variant) for seat in seats)
                scores[entry].append(points[place % len(points)] + made * rules.lone_bonus if seats else None)
                loners[entry] += made
    for entry in entries:
        card = WrittenCard(tuple(scores[entry]), None, loners[entry])
        type_card(entry, replace(card, written=card.total), by=UPCARD)
