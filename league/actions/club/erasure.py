"""Erase a person. Their seats and scores stay under a stand-in name, so others' results stand."""

from collections.abc import Mapping
from itertools import chain, count

from django.db import transaction
from django.db.models import F, Q
from django.utils.translation import gettext as _

from games.refusal import Refusal
from league.actions.changing import changing_club, lock_events
from league.actions.club.slugs import free_slug
from league.actions.steps.calendars import of_player, revise_fixtures
from league.actions.steps.chores import ask_for_cleaning
from league.actors import Actor
from league.models import (
    Club,
    Erasure,
    Event,
    Fixture,
    Import,
    Job,
    Partnership,
    Player,
    RetiredSlug,
)
from league.models.naming import Text
from league.names import name_key
from league.reports.club.erasing import consequences
from league.reports.club.mentions import Mentions
from league.reports.club.name_digests import name_digest
from league.reports.club.named_rows import NamedRow, named_rows
from league.runtime.sqlite_files import checkpoint


def erase_player(player: Player, *, by: Actor) -> None:
    """If the club's own address held the name, `player.club` has the new one afterwards."""
    club = player.club
    with changing_club(club):
        lock_events(club)
        player.refresh_from_db()
        if player.erased:
            return
        if club.imports.filter(state=Import.State.RUNNING).exists():
            raise Refusal("importing", "An import is under way. Wait for it, or undo it, and then try again.")
        found = Mentions(player)
        question = _("Erase {name}?").format(name=player.name)
        by.must_confirm(question, consequences(club, found), _("Erase them for good"), most=None)
        digests = sorted(map(name_digest, {player.name, *found.person.other_names}))
        take_out(player, found, {})
        remember_erased(club)
        club.erasures.filter(uid=player.uid).update(digests=digests)
        player.club.refresh_from_db()
        ask_for_cleaning(club)


def take_out(player: Player, found: Mentions, stand_ins: Mapping[str, str]) -> None:
    """Carry out an erasure. `stand_ins` has, by uid, the names that records have been given before."""
    club = player.club
    _save(found.rows)
    for row in found.gone:
        row.model._base_manager.filter(pk=row.pk).delete()
    _drop_questions(player, found)
    _move_to_new_addresses(club, found)
    _forget_imported_files(club)
    _give_stand_in_names(club, found.person.records, stand_ins)
    _revise_calendars(player, found)
    transaction.on_commit(forget_old_pages)


def remember_erased(club: Club) -> None:
    new = Player.objects.filter(club=club, erased=True).exclude(uid__in=club.erasures.values("uid"))
    Erasure.objects.bulk_create(Erasure(club=club, uid=each.uid, stand_in=each.name) for each in new)


def _save(rows: list[NamedRow]) -> None:
    for row in (row for row in rows if row.changed):
        row.model._base_manager.filter(pk=row.pk).update(**{name: row.values[name] for name in row.changed})


def _drop_questions(player: Player, found: Mentions) -> None:
    """Nobody is asked about an erased player. One that was only set aside would be back after an undo."""
    found.questions().update(player=player)


def _revise_calendars(player: Player, found: Mentions) -> None:
    fixtures, teams, events = map(found.changed, (Fixture, Partnership, Event))
    revise_fixtures(of_player(player) | Q(pk__in=fixtures) | Q(match__places__entry__partnership__in=teams))
    reworded = Event.objects.filter(pk__in=events)
    reworded.update(revision=F("revision") + 1, results_revision=F("results_revision") + 1)


def _move_to_new_addresses(club: Club, found: Mentions) -> None:
    moved = {}
    for owner in found.in_addresses:
        old = owner.slug
        owner.refresh_from_db(fields=["name"])
        owner.slug = free_slug(type(owner), owner.name)
        owner.save(update_fields=["slug"])
        club.retired_slugs.get_or_create(digest=RetiredSlug.digest_of(old))
        if isinstance(owner, Event):
            moved[old] = owner.slug
    if moved:
        quoting = [row for row in named_rows(club) if not row.holding(Text.ADDRESS)]
        for row in quoting:
            for column in row.columns:
                row.reword(column, lambda old, text: moved.get(old, old) if text is Text.ADDRESS else old)
        _save(quoting)


def _forget_imported_files(club: Club) -> None:
    club.imports.filter(state=Import.State.DRAFT).delete()
    for pk, state, choices in club.imports.exclude(choices={}).values_list("pk", "state", "choices"):
        for_undo = {"event": choices["event"]} if state == Import.State.DONE and "event" in choices else {}
        club.imports.filter(pk=pk).update(choices=for_undo)
    club.jobs.filter(kind=Job.Kind.IMPORT).update(error="")


def _give_stand_in_names(club: Club, records: list[Player], given_before: Mapping[str, str]) -> None:
    names = (_("Former player {number}").format(number=number) for number in count(1))
    everyone = Player.objects.filter(club=club)
    for record in records:
        wanted = chain(filter(None, [given_before.get(record.uid)]), names)
        record.name = next(name for name in wanted if not everyone.filter(key=name_key(name)).exists())
        record.key, record.contact, record.erased, record.retired = name_key(record.name), "", True, True
        record.save()


def forget_old_pages() -> None:
    """SQLite's journal keeps earlier copies of rows until it is emptied."""
    checkpoint(and_empty=True)
