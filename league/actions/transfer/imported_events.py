"""Make an event from a night's results, or from an export."""

import datetime
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from games.formats import Options
from games.ranking import measures_named
from games.seating import MOST_PLAYERS
from league.actions.changing import changing
from league.actions.club.players import add_partnerships, add_players
from league.actions.club.slugs import free_slug
from league.actions.events.set_up import create_event
from league.actions.log.changes import Change, row_key
from league.actions.play.finishing import finish
from league.actions.play.score_cards import TYPED_IN
from league.actions.steps.results import store_result
from league.actions.steps.seats import set_out_tables
from league.actions.transfer.exported_people import partnerships_from, players_from
from league.actions.transfer.imported_bonuses import store_bonuses
from league.actions.transfer.imported_rounds import rounds_in_steps
from league.actions.transfer.row_loader import DAMAGE, Loader, settle_in
from league.actors import FULL_CONSENT, UPCARD, Actor
from league.choices import Settings
from league.files.exports import not_an_export
from league.files.nights import Night, Side
from league.models import Award, Club, Entry, Event, Game, Match, Partnership, ScoreCard, Verb
from league.models.base import batches
from league.names import checked_name
from league.reports.transfer.export_checks import compare_with_export
from league.reports.transfer.exports import STAYS_HERE
from league.reports.transfer.imports import refuse_duplicates
from league.reports.transfer.soundness import read_event
from league.reports.transfer.stored_rows import RESULTS, columns_of, table_name

GAMES_A_STEP, CARDS_A_STEP = 40, 500


def night_in_steps(club: Club, night: Night, settings: Settings, by: Actor) -> Iterator[Event]:
    """The event arrives finished. Run it within `changing_club`."""
    refuse_duplicates(club, settings.name, [settings.date])
    if night.cards:
        yield from _cards_in_steps(club, night, settings, by)
        return
    awards = Counter(points for each in night.rounds for points in each.sit_outs.values())
    if awards:
        usual = Award.AVERAGE if None in awards else Award.FIXED
        settings = settings.having(
            sit_out=usual.value, sit_out_points=0 if None in awards else awards.most_common(1)[0][0] or 0
        )
    format_key = ("swiss" if night.is_swiss else "round-robin") if night.of_partnerships else "mixer"
    event = create_event(club, replace(settings, format_key=format_key, rounds=len(night.rounds)), by=by)
    entry_of, stage = _enter(event, night), event.stages.current()
    yield event
    yield from (event for _step in rounds_in_steps(stage, night.rounds, entry_of, by))
    store_bonuses(event, night.bonuses, entry_of, by)
    finish(event, by=by.giving(FULL_CONSENT), again=True)
    yield event


def _cards_in_steps(club: Club, night: Night, settings: Settings, by: Actor) -> Iterator[Event]:
    games, options = (
        max(len(card.games) for card in night.cards.values()),
        Options(in_pairs=night.of_partnerships),
    )
    event = create_event(
        club, replace(settings, format_key="cards", rounds=games or None, options=options), by=by
    )
    entry_of, stage = _enter(event, night), event.stages.current()
    for some in batches(night.cards.items(), CARDS_A_STEP):
        yield event
        with changing(event, by, Verb.IMPORTED_CARDS) as change:
            change.add_all(
                [
                    ScoreCard(stage=stage, entry_id=entry_of[key], phone=TYPED_IN, **card.to_json())
                    for key, card in some
                ]
            )
    yield event
    store_bonuses(event, night.bonuses, entry_of, by)
    finish(event, by=by.giving(FULL_CONSENT), again=True)
    yield event


def _pairs(club: Club, sides: Sequence[Side]) -> list[Partnership]:
    return add_partnerships(club, [(side.title, side.names) for side in sides], bring_back=False)


def _enter(event: Event, night: Night) -> dict[str, int]:
    """Gives each key's entry. Two keys may have turned out to be one person."""
    club, names = event.club, list(night.names.values())
    if night.sides:
        found = _pairs(club, [night.sides[key] for key in night.names])
        ids, column = [each.pk for each in found], "partnership_id"
    else:
        ids, column = [each.pk for each in add_players(club, names, bring_back=False)], "player_id"
    entries = {pk: Entry(event=event, **{column: pk}) for pk in ids}
    Entry.objects.bulk_create(entries.values())
    return {key: entries[pk].pk for key, pk in zip(night.names, ids, strict=True)}


@contextmanager
def _trusting_nothing() -> Iterator[None]:
    try:
        yield
    except DAMAGE:
        raise not_an_export() from None


def export_in_steps(club: Club, export: Mapping[str, Any], name: str, date: datetime.date) -> Iterator[Event]:
    """The event arrives as it stood, with new links."""
    refuse_duplicates(club, name := checked_name(name), [date])
    with _trusting_nothing():
        for event in _load(club, export, name, date):
            yield event
        for games in batches(Game.of(event), GAMES_A_STEP):
            for game in games:
                store_result(Change(event, UPCARD, Verb.UNLOGGED), game)
            yield event


def check_export(event: Event, export: Mapping[str, Any]) -> list[str]:
    """Gives what today's counting changes in an older one. It only reads, so it needs no lock."""
    with _trusting_nothing():
        changes = compare_with_export(event, export)
        read_event(event)
    return changes


def take_up_export(event: Event, rank_by: Sequence[str], by: Actor) -> None:
    measures = [each.key for each in measures_named(rank_by)] if rank_by else None
    with _trusting_nothing(), changing(event, by, Verb.CREATED, even_if_finished=True) as change:
        if measures:
            change.set(event.stages.current(), rank_by=measures)
        change.writes.add(f"{row_key(event)}:id")
        settle_in(event, lines_follow=True)


def _load(club: Club, export: Mapping[str, Any], name: str, date: datetime.date) -> Iterator[Event]:
    loader, slug = Loader(), free_slug(Event, name)
    players = players_from(club, export["players"])
    loader.ids["player"] = {old: player.pk for old, player in players.items()}
    pairs = partnerships_from(club, export["partnerships"], players)
    loader.ids["partnership"] |= {old: pair.pk for old, pair in pairs.items()}
    own = {"club": club, "name": name, "slug": slug, "date": date, "published": False}
    for model in RESULTS:
        table = export["stored"].get(table_name(model), {"columns": [], "rows": []})
        if not set(table["columns"]) <= set(columns_of(model, STAYS_HERE)):
            raise not_an_export()
        for rows in batches(table["rows"]):
            loader.load(model, table["columns"], rows, **(own if model is Event else {}))
            if loader.ids["stage"]:
                yield Event.objects.get(slug=slug)
    event = Event.objects.get(slug=slug)
    stage = event.stages.current()
    if not stage.format.is_dated:
        numbers = Match.objects.filter(round__stage=stage).values_list("table", flat=True)
        set_out_tables(
            event,
            min(
                MOST_PLAYERS,
                max([int(stage.has_numbers), *numbers, *(len(each.tables) for each in stage.chart)]),
            ),
        )
    yield event
