"""Take out what an import brought, but for what people have changed since."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from functools import partial

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from games.ranking.seasons import Scheme
from games.rules.wording import listed
from league.actions.changing import changing_club, lock_events
from league.actions.leagues.seasons import put_in_season
from league.actions.log.pacing import in_turns
from league.actions.steps.chores import delete_event
from league.actions.steps.strays import STILL_IN
from league.actions.transfer.filled_teams import empty_teams, teams_to_empty
from league.actions.transfer.updated_nights import prizes_that_would_move, put_night_back
from league.actions.undo import undo
from league.actors import UPCARD, Actor
from league.models import (
    Entry,
    Event,
    Game,
    Import,
    ImportedNight,
    Job,
    LogEntry,
    Partnership,
    Player,
    Round,
    Season,
    Seat,
    Verb,
)
from league.models.base import LIVE, batches
from league.models.waiting import HeldName, Single
from league.reports.transfer.stored_nights import last_changes_to_results

MOST_NAMED, ROWS_A_STEP, GAMES_A_STEP = 12, 1000, 100
# What an import itself logs, and what changes no result.
NO_CHANGE = {*LogEntry.LASTING, Verb.FINISHED, Verb.REOPENED, Verb.PUBLISHED, Verb.UNPUBLISHED, Verb.UNDID}
NO_CHANGE -= {Verb.UPDATED_FROM_A_FILE}


def undo_import(done: Import, *, by: Actor, changed_too: bool = False) -> None:
    """With `changed_too`, events that have been changed since go as well."""
    done.refresh_from_db()
    if not _can_be_undone(done, changed_too):
        return
    question = _("Undo the import of {name}?").format(name=done.file_name)
    by.must_confirm(question, _consequences(done, changed_too), _("Undo the import"), most=None)
    with changing_club(done.club):
        if done.state != Import.State.UNDONE and (slug := done.choices.get("event")):
            steps = LogEntry.objects.filter(event__slug=slug, event__club=done.club, at__gte=done.at)
            for step in steps.filter(verb=Verb.IMPORTED_CHART, undone=False).reverse()[:1]:
                undo(step, by=by)
    take_out(done, events=_going(done, changed_too), by=by)
    Import.objects.filter(pk=done.pk).update(state=Import.State.UNDONE, content=b"", explained=[])


def _can_be_undone(done: Import, changed_too: bool) -> bool:
    if done.state == Import.State.RUNNING:
        jobs = done.club.jobs.filter(kind=Job.Kind.IMPORT, basis=str(done.pk), state__in=Job.UNFINISHED)
        return not jobs.exists() and done.choices != Import.BY_A_COMMAND
    return done.state == Import.State.DONE or (done.state == Import.State.UNDONE and changed_too)


def _changed(done: Import) -> QuerySet[Event]:
    steps = LogEntry.objects.filter(event__in=done.events.all(), undone=False).exclude(verb__in=NO_CHANGE)
    return done.events.filter(pk__in=steps.values("event"))


def _going(done: Import, changed_too: bool) -> list[Event]:
    return list(done.events.all() if changed_too else done.events.exclude(pk__in=_changed(done)))


def _updates(done: Import) -> dict[LogEntry, bool]:
    """Its changes to nights that the club had, and whether each is still the last, and so can be put back."""
    notes = done.nights.filter(step__undone=False).select_related("step__event").order_by("event__date", "id")
    return _still_last(notes)


def _still_last(notes: QuerySet[ImportedNight]) -> dict[LogEntry, bool]:
    steps = {each.step: each.date for each in notes if each.step}
    last = last_changes_to_results([each.event_id for each in steps])
    return {
        step: step.event.date == date if step.verb == Verb.EDITED else last.get(step.event_id) == step
        for step, date in steps.items()
    }


def _joined(done: Import) -> QuerySet[Event]:
    """The nights that it put in a season, unless a later import has gone on with that season."""
    later = ImportedNight.objects.filter(source__gt=done.pk, source__state=Import.State.DONE)
    in_use = Event.objects.filter(pk__in=later.values("event")).exclude(season=None).values("season")
    joined = done.nights.filter(joined=F("event__season")).values("event")
    return Event.objects.filter(pk__in=joined).exclude(season__in=in_use)


def _latecomers(done: Import) -> QuerySet[Entry]:
    """The entries that it added to nights that the club had, and that go or have gone again."""
    steps = [step for step, is_last in _updates(done).items() if is_last]
    steps += LogEntry.objects.filter(undone=True, pk__in=done.nights.values("step"))
    added = (row for step in steps for row in step.changes if row["before"].get("set_aside"))
    return Entry.objects.filter(pk__in=[row["id"] for row in added if row["model"] == "entry"])


def _stray_pairs(done: Import, going: list[Event]) -> QuerySet[Partnership]:
    """The log of a night that stays names them, so they can't be deleted."""
    late = _latecomers(done)
    others = Entry.objects.filter(Q(partnership=OuterRef("pk")) | Q(partnership__copy_of=OuterRef("pk")))
    others = others.exclude(event__in=going).exclude(pk__in=late)
    return done.partnerships.filter(pk__in=late.values("partnership")).exclude(Exists(others))


def _seasons(done: Import, going: list[Event]) -> list[Season]:
    """Release 1 kept no note of a season's being edited, but its settings tell."""
    staying = Event.objects.filter(season=OuterRef("pk")).exclude(pk__in=[each.pk for each in going])
    staying = staying.exclude(pk__in=_joined(done))
    return [each for each in done.seasons.exclude(Exists(staying)) if each.scheme == Scheme()]


def _partnerships(done: Import, going: list[Event]) -> QuerySet[Partnership]:
    staying = Entry.objects.filter(Q(partnership=OuterRef("pk")) | Q(partnership__copy_of=OuterRef("pk")))
    return done.partnerships.exclude(Exists(staying.exclude(event__in=going)))


def _revived(done: Import) -> list[int]:
    """Strays that it brought back, whom a log may name. They are the oldest of its players."""
    listed = Import.players.through.objects.filter(**{"import": done}).order_by("player_id")
    return list(listed.values_list("player", flat=True)[: done.choices.get("revived", 0)])


def _unused(done: Import, going: list[Event], entries: Q, seats: Q, waits: Q, pairs: Q) -> QuerySet[Player]:
    """Of its players. Only those `entries`, `seats`, `waits` and `pairs` count as a use."""
    theirs = {"player": OuterRef("pk")}
    memberships = Partnership.members.through.objects.filter(pairs, **theirs)
    memberships = memberships.exclude(partnership__in=teams_to_empty(done))
    return (
        Player.objects.filter(
            pk__in=Import.players.through.objects.filter(**{"import": done}).values("player")
        )
        .filter(merged=False, merges=None, erased=False)
        .exclude(Exists(Single.objects.filter(waits, **theirs).exclude(event__in=going)))
        .exclude(Exists(Entry.objects.filter(entries, **theirs).exclude(event__in=going)))
        .exclude(Exists(Seat.objects.filter(seats, **theirs).exclude(entry__event__in=going)))
        .exclude(Exists(memberships.exclude(partnership__in=_partnerships(done, going))))
    )


def _players(done: Import, going: list[Event]) -> QuerySet[Player]:
    asked_about = HeldName.objects.filter(player=OuterRef("pk")).exclude(event__in=going)
    return (
        _unused(done, going, Q(), Q(), Q(), Q()).exclude(Exists(asked_about)).exclude(pk__in=_revived(done))
    )


def _strays(done: Import, going: list[Event]) -> QuerySet[Player]:
    late = _latecomers(done)
    seats = LIVE & ~Q(entry__in=late)
    pairs = Q(partnership__stray=False) & ~Q(partnership__in=_stray_pairs(done, going))
    theirs = Q(entries__in=late) | Q(partnerships__entries__in=late) | Q(pk__in=_revived(done))
    unused = _unused(done, going, STILL_IN & ~Q(pk__in=late), seats, LIVE, pairs)
    return unused.filter(pk__in=Player.objects.filter(theirs, club=done.club).values("pk"))


def _some_of(rows: QuerySet[Player] | QuerySet[Partnership]) -> str:
    names, more = [each.name for each in rows[:MOST_NAMED]], rows.count() - MOST_NAMED
    return listed([*names, _("{number} more").format(number=more)] if more > 0 else names) if names else ""


def _consequences(done: Import, changed_too: bool) -> list[str]:
    going, changed = _going(done, changed_too), set(_changed(done))
    if changed_too:
        changed_one = _("{name} of {date} is deleted, with any change made to it since.")
    else:
        changed_one = _("{name} of {date} has been changed since, so it stays.")
    lines = [
        (changed_one if each in changed else _("{name} of {date} is deleted.")).format(
            name=each.name, date=each.date
        )
        for each in done.events.order_by("date", "id")
    ]
    for step, is_last in _updates(done).items():
        said = {"name": step.event.name, "date": step.event.date}
        if step.verb == Verb.EDITED:
            lines += [_("{name} of {date} gets its earlier date back.").format(**said)] * is_last
        elif is_last:
            lines.append(_("{name} of {date} gets its earlier scores back.").format(**said))
            lines += prizes_that_would_move(
                step.event, partial(put_night_back, LogEntry.objects.get(pk=step.pk))
            )
        else:
            lines.append(
                _("{name} of {date} has been changed again since, so it keeps its scores.").format(**said)
            )
    words = _("{name} of {date} leaves the season, and stays in the club.")
    lines += [words.format(name=each.name, date=each.date) for each in _joined(done).reverse()]
    pairs = _partnerships(done, going) | _stray_pairs(done, going)
    lines += [_("The season {name} is deleted.").format(name=each.name) for each in _seasons(done, going)]
    for words, rows in (
        (_("These partnerships go: {names}."), pairs.filter(stray=False)),
        (_("These teams have no players again: {names}."), teams_to_empty(done)),
        (_("These teams have no home venue again: {names}."), done.housed.all()),
        (_("These players go: {names}."), (_players(done, going) | _strays(done, going)).filter(stray=False)),
        (_("These members lose the contact details that it gave them: {names}."), done.contacts.all()),
    ):
        lines += [words.format(names=names)] if (names := _some_of(rows)) else []
    return lines and [
        *lines,
        _("Any player, partnership or season that has been edited or used since stays."),
    ]


def take_out(
    done: Import,
    turn: Callable[[], AbstractContextManager[None]] | None = None,
    events: list[Event] | None = None,
    by: Actor = UPCARD,
) -> None:
    """By default with all its events. Changed nights are put back. If cut short, it can be run again."""
    going = list(done.events.all()) if events is None else events
    in_turns(_deletions(done, going, by), turn or (lambda: changing_club(done.club)))


def _deletions(done: Import, events: list[Event], by: Actor) -> Iterator[None]:
    for note in done.nights.filter(step__undone=False).reverse():
        lock_events(done.club)
        for step, is_last in _still_last(done.nights.filter(pk=note.pk, step__undone=False)).items():
            if is_last:
                put_night_back(step, by=by)
                yield
    for event in _joined(done):
        put_in_season(event, None, by=by)
    for event in events:
        if Game.of(event).count() > GAMES_A_STEP:
            yield from _empty_out(event)
        ImportedNight.objects.filter(event=event).delete()
        delete_event(event)
        yield
    empty_teams(done)
    none = list[Event]()
    Season.objects.filter(pk__in=[each.pk for each in _seasons(done, none)]).delete()
    for unused in (_partnerships, _players):
        for some in batches(unused(done, none).order_by().values_list("pk", flat=True), ROWS_A_STEP):
            unused(done, none).filter(pk__in=some).delete()
            yield
    _strays(done, none).update(provisional=True, stray=True)
    _stray_pairs(done, none).update(provisional=True, stray=True)
    done.nights.exclude(event__in=done.events.all()).delete()
    done.contacts.update(contact="")
    done.contacts.clear()


def _empty_out(event: Event) -> Iterator[None]:
    """From the last table back, once nobody can see it."""
    Event.objects.filter(pk=event.pk).update(published=False)
    event.log.all().delete()
    for played in Round.objects.filter(stage__event=event).reverse():
        for some in batches(played.matches.reverse().values_list("pk", flat=True), GAMES_A_STEP):
            played.matches.filter(pk__in=some).delete()
            yield
        played.delete()
