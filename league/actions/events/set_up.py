"""Create an event, change its settings, publish it or delete it."""

from dataclasses import fields, replace

from django.db.models import Q
from django.utils.translation import gettext as _

from games.formats import FORMATS, Options
from games.refusal import Refusal
from games.rules.leftovers import check_leftover_tables
from games.seating.moves import read_moves
from league.actions.changing import changing, changing_club
from league.actions.club.slugs import free_slug
from league.actions.events.resizing import refit_roster
from league.actions.events.rule_changes import change_rules, places, show_what_changes
from league.actions.leagues.schedules import bookings_of, move_fixtures
from league.actions.log.changes import Change, row_key
from league.actions.steps.chores import delete_event
from league.actions.steps.seats import set_out_tables
from league.actors import Actor
from league.choices import Settings
from league.models import Club, Event, Game, Stage, Verb
from league.reports.play.planning import StageProgress

FIXED_ONCE_BEGUN = tuple(each.name for each in fields(Options) if each.metadata["is_fixed"])


def _check(settings: Settings) -> None:
    chosen, variant = FORMATS[settings.format_key], settings.rules.variant
    chosen.check_variant(variant)
    if "leftovers" in chosen.options and settings.options.leftovers != "sit-out":
        check_leftover_tables(settings.rules)
    if "moves" in chosen.options:
        read_moves(settings.options.moves, variant.seats)


def create_event(club: Club, settings: Settings, *, by: Actor, seed: int | None = None) -> Event:
    _check(settings)
    with changing_club(club):
        event = club.events.create(slug=free_slug(Event, settings.name), **settings.of_the_event())
        with changing(event, by, Verb.CREATED) as change:
            event.stages.create(**settings.of_the_stage(), **({} if seed is None else {"seed": seed}))
            set_out_tables(event, int(event.stages.current().has_numbers))
            change.writes.add(f"{row_key(event)}:id")
    return event


def edit_event(event: Event, settings: Settings, *, by: Actor, rescore: bool) -> None:
    """The stage settings are those of the current stage.

    With `rescore`, new rules reach back to played games.
    """
    with changing(event, by, Verb.EDITED) as change:
        stage, bookings = event.stages.current(), bookings_of(event)
        _check(settings)
        begun = Game.of(event).exists()
        if begun and settings.rules.variant != event.rules.variant:
            raise Refusal("under_way", "Play has begun, so the game is fixed. Undo round 1 to change it.")
        before, entry_size = places(event) if begun or stage.cards.exists() else {}, stage.entry_size
        _edit_stage(change, stage, settings)
        new_rules = begun and replace(settings.rules, rules_text=event.rules.rules_text) != event.rules
        lines = change_rules(change, event, settings.rules, rescore=rescore) if new_rules else []
        if bookings and stage.number == 1 and settings.date != event.date:
            lines.append(_("The matches still to play move with the first date."))
        change.set(event, **settings.of_the_event())
        if event.stages.current().entry_size != entry_size:
            refit_roster(change, event, entry_size)
        show_what_changes(change, event, before, lines)
        move_fixtures(change, bookings)


def _edit_stage(change: Change, stage: Stage, settings: Settings) -> None:
    values, started = settings.of_the_stage(), StageProgress.of(stage).played
    resized = (
        FORMATS[settings.format_key].entry_size(settings.rules.variant, settings.options) != stage.entry_size
    )
    fixed = any(
        values["stored_options"].get(name) != stage.stored_options.get(name) for name in FIXED_ONCE_BEGUN
    )
    if (started and (fixed or settings.format_key != stage.format_key)) or (resized and stage.number > 1):
        raise Refusal("under_way", "The format can't change in that way now. Undo this stage's start first.")
    if (resized or settings.format_key != stage.format_key) and stage.cards.filter(set_aside=False).exists():
        raise Refusal("under_way", "Cards are in, so the format can't change. Remove them first.")
    least = started if stage.format.has_a_length else 0
    if settings.rounds and settings.rounds < least:
        raise Refusal(
            "rounds",
            "{started} rounds have started. Keep at least {started}.",
            field="rounds",
            started=started,
        )
    if started and values["length"] is None and StageProgress.of(stage).follows_results:
        values["length"] = stage.length
    if settings.format_key != stage.format_key or settings.rules.variant != stage.event.rules.variant:
        change.set(stage, plan=[], plan_basis="", printed_plan=[], numbered_plan=[])
    change.set(stage, **values)
    if least and StageProgress.of(stage).last_number < stage.rounds_before + least:
        change.set(stage, length=started)


def publish(event: Event, published: bool, *, by: Actor) -> None:
    with changing(
        event, by, Verb.PUBLISHED if published else Verb.UNPUBLISHED, even_if_finished=True
    ) as change:
        change.set(event, published=published)


def delete_unplayed_event(event: Event, *, by: Actor) -> None:
    """For an event made by mistake. One that ever had a round is kept."""
    with changing_club(event.club), changing(event, by, Verb.UNLOGGED, even_if_finished=True):
        if event.stages.filter(Q(rounds__isnull=False) | Q(cards__set_aside=False)).exists():
            raise Refusal(
                "played", "This event has had a round or a card, so it is kept. Unpublish it to hide it."
            )
        by.must_confirm(
            _("Delete {name}?").format(name=event.name),
            [_("This can't be undone. The club keeps its players.")],
            _("Delete it"),
        )
        delete_event(event)
