"""Open a change, and carry out all that follows from it. `_conclude` lists that from first to last."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import models, transaction

from games.refusal import Refusal
from league.actions.log.changes import Change
from league.actions.steps import calendars, chores
from league.actions.steps.announcing import keep_announced
from league.actions.steps.corrections import result_before
from league.actions.steps.follow_up import follow_result, follow_seating
from league.actions.steps.lucky_scores import Amendment, recount_draws
from league.actions.steps.night_lines import rebuild_night_lines
from league.actions.steps.strays import follow_strays
from league.actors import Actor
from league.models import Club, Event, Game, LogEntry, Scope, Verb
from league.reports.caching.lookups import GAMES_WITH_STAGES
from league.runtime.polls import polls


@contextmanager
def changing(event: Event, by: Actor, verb: Verb, *, even_if_finished: bool = False) -> Iterator[Change]:
    """Lock the event and read it again. Other rows that were read before this began may be stale."""
    with transaction.atomic():
        try:
            locked = Event.objects.select_for_update(no_key=True, of=["self"])
            event.refresh_from_db(from_queryset=locked.select_related("club").order_by())
        except Event.DoesNotExist:
            raise Refusal("gone", "This event has been deleted.") from None
        if not even_if_finished:
            refuse_if_finished(event)
        change = Change(event, by, verb)
        yield change
        if change.writes:
            _conclude(change)


def _conclude(change: Change) -> None:
    if change.game and change.result_before:
        follow_result(change, change.game, change.result_before)
    if Scope.SEATING in change.verb.affects:
        follow_seating(change)
    scope = change.scope()
    _log(change, scope)
    follow_strays(change)
    _raise_revision(change.event, scope)
    if Scope.HAND in scope:
        return
    calendars.revise_changed_fixtures(change)
    totals = rebuild_night_lines(change.event) if Scope.RECORD in scope else None
    keep_announced(change, totals)
    if totals and change.event.finished:
        amend_draws(recount_draws(change, totals), change.by)
    chores.ask_for_ratings_if_due(change.event, scope)
    chores.ask_for_backup_if_due(change, scope)


def amend_draws(amendments: list[Amendment], by: Actor) -> None:
    """A later jackpot's event is newer, so the locks are taken in order of id."""
    for draw, values in amendments:
        with changing(draw.event, by, Verb.AMENDED_DRAW, even_if_finished=True) as change:
            draw.refresh_from_db()
            change.set(draw, **values)


def _log(change: Change, scope: Scope) -> None:
    LogEntry.objects.create(
        event=change.event,
        role=change.by.role,
        user=change.by.user,
        table=change.by.table,
        verb=str(change.verb),
        scope=int(scope),
        game=change.game,
        about=change.about,
        changes=change.rows,
        writes=sorted(change.writes),
        reads=sorted(change.reads),
    )


def _raise_revision(event: Event, scope: Scope) -> None:
    raised = ("revision",) if Scope.HAND in scope else ("revision", "results_revision")
    Event.objects.filter(pk=event.pk).update(**{name: models.F(name) + 1 for name in raised})
    transaction.on_commit(lambda: polls.note_change(event.club_id))


@contextmanager
def changing_game(game: Game, by: Actor, verb: Verb, *, even_if_finished: bool = False) -> Iterator[Change]:
    """As `changing`, for a change to one game, which is read again too."""
    event = game.event
    with changing(event, by, verb, even_if_finished=even_if_finished) as change:
        try:
            game.refresh_from_db(from_queryset=GAMES_WITH_STAGES)
            is_void = game.set_aside or game.match.round.set_aside
        except Game.DoesNotExist:
            is_void = True
        if is_void:
            raise Refusal("void", "The organizer has taken that game back, so it no longer counts.")
        game.stage.event = event
        change.game, change.result_before = game, result_before(game, by)
        yield change


def refuse_if_finished(event: Event) -> None:
    if event.finished:
        raise Refusal(
            "finished", "This event is finished, so nothing can change. The organizer can reopen it."
        )


@contextmanager
def changing_club(club: Club) -> Iterator[None]:
    """Where a change needs both locks, it takes this one before the event's."""
    with transaction.atomic():
        club.refresh_from_db(from_queryset=Club.objects.select_for_update(no_key=True))
        yield
        Club.objects.filter(pk=club.pk).update(revision=models.F("revision") + 1)
        transaction.on_commit(lambda: polls.note_change(club.pk))


def lock_events(club: Club) -> None:
    """Within `changing_club`: wait for the changes under way in its events, and hold off any other."""
    list(club.events.select_for_update(no_key=True).order_by("pk").values_list("pk"))
