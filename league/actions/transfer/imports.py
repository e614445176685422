"""Carry out an import, all or nothing."""

import datetime
import hashlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import replace

from django.db import connection, transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _
from filelock import Timeout

from games import seating
from games.formats.format import Progress
from games.refusal import Refusal
from games.seating.tables import named
from league.actions.changing import changing, changing_club
from league.actions.club.players import add_partnerships, add_players, linked_if_possible
from league.actions.club.spellings import remember
from league.actions.events.set_up import publish
from league.actions.jobs.enqueue import ask_for_chore
from league.actions.jobs.running import NoLongerWanted, still_running
from league.actions.leagues.seasons import put_in_season, season_called
from league.actions.leagues.squads import add_squads
from league.actions.log.pacing import in_turns
from league.actions.play.planning import adopt_plan
from league.actions.transfer.filled_teams import fill_teams
from league.actions.transfer.imported_events import (
    check_export,
    export_in_steps,
    night_in_steps,
    take_up_export,
)
from league.actions.transfer.imported_leagues import league_in_steps
from league.actions.transfer.undoing_imports import take_out
from league.actions.transfer.updated_nights import changed_meanwhile, move_night, note_prizes, update_night
from league.actors import UPCARD, Actor
from league.choices import Settings
from league.files.backups import is_a_backup
from league.files.readings import Reading
from league.files.rosters import Listed
from league.files.texts import MOST_BYTES, refuse_if_too_large
from league.models import ActorRole, Club, Event, Job, Player, Season, Verb
from league.models.base import batches
from league.models.imports import Import
from league.names import name_key, tidy
from league.reports.club.name_digests import name_digest
from league.reports.club.unlinked_pairs import without_members
from league.reports.play.planning import StageProgress
from league.reports.transfer.import_dates import DATES, moves_nights
from league.reports.transfer.import_preview import Preview
from league.reports.transfer.import_refusals import refusal_of_a_command
from league.reports.transfer.imports import preview
from league.reports.transfer.lost_names import without_lost_names
from league.reports.who.roster import players_by_key
from league.runtime.folders import file_lock
from league.runtime.guards import MOST_BYTES_UPLOADED
from league.who.pairs import pair_key

MOST_DRAFTS, DRAFTS_LAST = 5, datetime.timedelta(days=7)
COMMANDS_LOCK = "import"
MADE = ("players", "partnerships", "seasons", "events")
MOST_ROWS_AT_ONCE, MOST_BYTES_OF_AN_EXPORT_AT_ONCE = 600, 150_000
PEOPLE_A_STEP, PARTNERSHIPS_A_STEP, SQUADS_A_STEP = 2000, 200, 50


def begin_import(club: Club, file_name: str, content: bytes, *, by: Actor) -> Import:
    """Keep the file while the organizer looks at its preview."""
    refuse_if_too_large(len(content), MOST_BYTES_UPLOADED if is_a_backup(content) else MOST_BYTES)
    Import.objects.filter(state=Import.State.DRAFT, at__lt=timezone.now() - DRAFTS_LAST).delete()
    with changing_club(club):
        for old in club.imports.filter(state=Import.State.DRAFT)[MOST_DRAFTS - 1 :]:
            old.delete()
        digest = hashlib.sha256(content).hexdigest()
        return club.imports.create(
            file_name=tidy(file_name)[-200:], content=content, digest=digest, user=by.user
        )


def import_at_once(
    club: Club, file_name: str, content: bytes, reading: Reading, *, by: Actor
) -> tuple[Import, Preview]:
    """For a command. Where tables may be scoring on SQLite, a large file goes in turns.

    If the command is killed meanwhile, the next one, or the sweep, takes out what it had stored.
    """
    found = preview(club, content, reading)
    note_prizes(found)
    if refusal := found.refusal or refusal_of_a_command(found):
        raise refusal
    if connection.vendor != "sqlite" or not _is_large(found, content):
        with transaction.atomic():
            _carry_out(draft := begin_import(club, file_name, content, by=by), found)
        return draft, found
    with file_lock(COMMANDS_LOCK):
        _take_out_commands_imports()
        draft = begin_import(club, file_name, content, by=by)
        Import.objects.filter(pk=draft.pk).update(state=Import.State.RUNNING, choices=Import.BY_A_COMMAND)
        try:
            _carry_out(draft, found)
        finally:
            _take_out_commands_imports()
    return draft, found


def take_out_abandoned() -> None:
    """A command that is still importing holds the lock."""
    with suppress(Timeout), file_lock(COMMANDS_LOCK).acquire(blocking=False):
        _take_out_commands_imports()


def _take_out_commands_imports() -> None:
    for left in Import.objects.filter(state=Import.State.RUNNING, choices=Import.BY_A_COMMAND):
        take_out(left)
        left.delete()


def _is_large(found: Preview, content: bytes) -> bool:
    if found.layout:
        changes = sum(len(each.changes.differences) for each in found.updated)
        rows = (len(found.layout.grid.lines), found.games, found.cards + changes, 9 * len(found.matches))
        return max(rows) > MOST_ROWS_AT_ONCE
    return len(content) > MOST_BYTES_OF_AN_EXPORT_AT_ONCE


def confirm_import(draft: Import, found: Preview) -> None:
    """A large file is left to a job. Asking twice imports once."""
    with changing_club(draft.club):
        running = Import.objects.filter(pk=draft.pk, state=Import.State.DRAFT)
        if not running.update(state=Import.State.RUNNING, choices=found.reading.to_json()):
            return
        if _is_large(found, bytes(draft.content)):
            ask_for_chore(Job.Kind.IMPORT, draft.club, str(draft.pk))
        else:
            _carry_out(draft, found)


def run_import(job: Job, progress: Progress) -> None:
    """It is stored in turns, so that tables can score meanwhile. Nothing is public until all is stored.

    If it fails, or a worker died in the middle of it, what it had stored is taken out again.
    """
    draft = Import.objects.filter(pk=int(job.basis), state=Import.State.RUNNING).first()
    if draft is None:
        return

    @contextmanager
    def while_it_is_ours() -> Iterator[None]:
        with changing_club(draft.club):
            if not still_running(job).update(heard_at=timezone.now()):
                raise NoLongerWanted
            yield

    take_out(draft, while_it_is_ours)
    try:
        found = preview(draft.club, bytes(draft.content), Reading.from_json(draft.choices))
        _carry_out(draft, found, progress, while_it_is_ours)
    except NoLongerWanted:
        raise
    except Exception:
        take_out(draft, while_it_is_ours)
        Import.objects.filter(pk=draft.pk).update(state=Import.State.DRAFT)
        raise


def _carry_out(
    draft: Import,
    found: Preview,
    progress: Progress = lambda share: None,
    turn: Callable[[], AbstractContextManager[None]] | None = None,
) -> None:
    if found.refusal:
        raise found.refusal
    if found.has_unseen_changes or found.does_nothing or any(each.evidence for each in found.open_doubts):
        raise changed_meanwhile()
    club = draft.club
    strays = list(Player.objects.filter(club=club, stray=True).values_list("pk", flat=True))

    @contextmanager
    def noting_newcomers() -> Iterator[None]:
        with turn() if turn else changing_club(club):
            newcomers = club.events.filter(pk__gt=found.newest_event, date__in=found.dates)
            if newcomers.exclude(pk__in=draft.events.all()).exists():
                raise changed_meanwhile()
            newest = {name: _newest(club, name) for name in MADE}
            yield
            for name, last in newest.items():
                made = getattr(club, name).model.objects.filter(pk__gt=last, club=club).order_by()
                for some in batches(made.values_list("pk", flat=True)):
                    getattr(draft, name).add(*some)

    in_turns(_storing(draft, found), noting_newcomers, progress)
    if found.export:
        found.warnings += check_export(draft.events.get(), found.export)
    in_turns(_finishing(draft, found, strays), noting_newcomers)


def _newest(club: Club, name: str) -> int:
    return int(getattr(club, name).model.objects.aggregate(last=Max("pk"))["last"] or 0)


def _storing(draft: Import, found: Preview) -> Iterator[float]:
    """Each gives the share that is done."""
    club, reading, by = draft.club, found.reading, _importer(draft)
    for pair, names in found.links.items():
        for stored in without_members(club).filter(pk=pair.pk):
            linked_if_possible(stored, add_players(club, names, bring_back=False))
        yield 0
    for each in found.moved:
        step = move_night(each, by=by)
        draft.nights.create(event=step.event, date=each.date, week=each.night.week, step=step)
        yield 0
    for done, each in enumerate(found.added):
        settings = Settings(each.name, each.date, reading.rules, rank_by=reading.rank_by)
        for at, event in enumerate(night_in_steps(club, each.night, settings, by)):
            if not at:
                draft.nights.create(event=event, date=each.told_date, week=each.night.week)
            yield done / len(found.nights)
    if found.matches:
        settings = Settings(reading.name, found.dates[0], reading.rules, rank_by=reading.rank_by)
        yield from (
            0.5 for _step in league_in_steps(club, found.matches, found.teams, found.stated, settings, by)
        )
    for squads in batches(found.squads, SQUADS_A_STEP):
        add_squads(club, squads, by=by, as_they_are=True)
        yield 0.5
    for squads in batches(found.filled, SQUADS_A_STEP):
        fill_teams(draft, squads, by)
        yield 0.5
    size = PEOPLE_A_STEP if found.people and len(found.people[0].names) == 1 else PARTNERSHIPS_A_STEP
    for done, people in enumerate(batches(found.people, size)):
        _add_people(draft, people)
        yield done * size / len(found.people)
    if found.export:
        yield from (0.5 for _step in export_in_steps(club, found.export, reading.name, found.dates[0]))


def _finishing(draft: Import, found: Preview, strays: list[int]) -> Iterator[None]:
    """`strays` are the players who were such before it began."""
    club, reading, by = draft.club, found.reading, _importer(draft)
    if found.export:
        take_up_export(draft.events.get(), reading.rank_by, by)
    if found.chart:
        adopt_own_chart(club.events.get(slug=reading.event), found.chart, by=by)
    season = (
        season_called(club, reading.season) if reading.season and (found.dates or found.compared) else None
    )
    yield from _following_the_file(draft, found, season)
    yield from _remembering(draft, found)
    for event in draft.events.all():
        put_in_season(event, season, by=by)
        publish(event, reading.published, by=by)
        yield
    words = _("{night} differs from the file, and was left as it is.")
    found.warnings += [words.format(night=each.title) for each in found.left_as_they_are]
    draft.state, draft.content = Import.State.DONE, b""
    draft.warnings = without_lost_names(
        club, found.warnings[:1000], [each["digest"] for each in draft.explained]
    )
    draft.choices = {"event": reading.event} if found.chart else {}
    lasting = replace(reading, answers={key: way for key, way in reading.answers.items() if key != DATES})
    said = {name: value for name in Import.OFFERED_AGAIN if (value := getattr(lasting, name))}
    draft.choices |= said if found.compared else {}
    if revived := [each for some in batches(strays) for each in club.players.filter(pk__in=some)]:
        draft.players.add(*revived)
        draft.choices["revived"] = len(revived)
    if found.layout and found.are_columns_chosen and found.layout.mark:
        draft.layout = {
            "mark": found.layout.mark,
            "kind": found.layout.kind.key,
            "columns": found.layout.columns,
        }
    draft.save()


def _following_the_file(draft: Import, found: Preview, season: Season | None) -> Iterator[None]:
    """For the nights that the club had. One that was in no season joins the file's."""
    by = _importer(draft)
    for each in found.deleted if found.moved else ():
        draft.nights.create(date=each.date, week=each.night.week)
    for each in found.compared:
        if each.is_added or not (stored := each.stored):
            continue
        step = update_night(each, by=by) if each.is_updated else None
        if joined := None if stored.event.season else season:
            put_in_season(stored.event, joined, by=by)
        date = None if each.night.is_dated_by_week and not moves_nights(found.reading) else each.told_date
        date = date or (stored.note.date if stored.note else stored.first_date)
        week = each.night.week or stored.week
        if step or joined or not stored.note or (date, week) != (stored.note.date, stored.week):
            draft.nights.create(event=stored.event, date=date, week=week, step=step, joined=joined)
            yield


def _remembering(draft: Import, found: Preview) -> Iterator[None]:
    """Who each name was said to be. It is a spelling, unless they are erased or a pair."""
    club, first = draft.club, draft.events.order_by("id").first()
    steps = (each.step for each in draft.nights.exclude(step=None))
    step = first.log.earliest("id") if first else next(steps, None)
    players, draft.explained = players_by_key(club, map(name_key, found.explained.values())), []
    for typed, name in found.explained.items() if step else ():
        if (player := players.get(name_key(name))) and player.erased:
            draft.explained.append({"digest": name_digest(typed), "player": player.pk})
        elif player:
            remember(player, typed, step=step)
            yield
    titles = {
        each.name: each.meant for each in found.strangers if each.is_a_title and each.name != each.meant
    }
    pairs = club.partnerships.current().prefetch_related("members") if titles else ()
    ids = {pair_key(each.name): each.pk for each in pairs}
    for typed, name in titles.items():
        if pair_key(typed) not in ids and (pk := ids.get(pair_key(name))):
            draft.explained.append({"digest": name_digest(typed), "partnership": pk})


def publish_import(done: Import, *, by: Actor) -> None:
    def steps() -> Iterator[None]:
        for event in done.events.filter(published=False):
            publish(event, True, by=by)
            yield

    in_turns(steps(), lambda: changing_club(done.club))


def _add_people(draft: Import, people: list[Listed]) -> None:
    """A member keeps their own spelling, and any contact details that they have."""
    club = draft.club
    if len(people[0].names) != 1:
        newest = _newest(club, "partnerships")
        found = add_partnerships(club, [(each.title, each.names) for each in people], bring_back=False)
        retired = [made.pk for each, made in zip(people, found, strict=True) if each.retired]
        club.partnerships.filter(pk__gt=newest, pk__in=retired).update(retired=True)
        return
    details = {
        name_key(each.names[0]): {"contact": each.contact, "retired": each.retired}
        for each in reversed(people)
    }
    players, given = (
        add_players(club, [each.names[0] for each in people], bring_back=False, details=details),
        [],
    )
    for each, player in zip(people, players, strict=True):
        if each.contact and not (player.contact or player.erased):
            player.contact = each.contact
            given.append(player)
    Player.objects.bulk_update(given, ["contact"], 200)
    draft.contacts.add(*given)


def adopt_own_chart(event: Event, rest: seating.Chart, *, by: Actor) -> None:
    """The rounds to come. If people come or go later, as few of its seats as possible change."""
    with changing(event, by, Verb.IMPORTED_CHART) as change:
        stage = event.stages.current()
        before = StageProgress.of(stage)
        if named(rest) != set(before.situation.present):
            raise Refusal("roster", "The players have changed meanwhile. Import the chart again.")
        chart = (*before.situation.history, *rest)
        change.set(stage, length=len(chart), cards_printed=True)
        adopt_plan(change, StageProgress.of(stage), chart)


def _importer(draft: Import) -> Actor:
    return Actor(ActorRole.ORGANIZER, draft.user) if draft.user else UPCARD
