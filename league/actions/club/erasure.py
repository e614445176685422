"""Erase a person. Their seats and scores stay under a stand-in name, so others' results stand."""

from itertools import count

from django.db import transaction
from django.db.models import F, Q
from django.utils.translation import gettext as _

from games.refusal import Refusal
from league.actions.changing import changing_club, lock_events
from league.actions.club.backups import forget_backups_before_restores, replace_automatic_backups
from league.actions.club.slugs import free_slug
from league.actions.steps.calendars import of_player, revise_fixtures
from league.actors import Actor
from league.models import Club, Event, Fixture, Import, Job, LogEntry, Player, RetiredSlug, Season, Submission
from league.names import name_key
from league.reports.club.mentions import Mentions, mentions, records_of
from league.runtime.sqlite_files import checkpoint


def erase_player(player: Player, *, by: Actor) -> None:
    club = player.club
    with changing_club(club):
        lock_events(club)
        player.refresh_from_db()
        if player.erased:
            return
        if club.imports.filter(state=Import.State.RUNNING).exists():
            raise Refusal("importing", "An import is under way. Wait for it, or undo it, and then try again.")
        found = mentions(player)
        question = _("Erase {name}?").format(name=player.name)
        by.must_confirm(question, _consequences(club, found), _("Erase them for good"), most=None)
        _rewrite(found)
        for event in found.in_addresses:
            _move_to_a_new_address(event)
        _forget_imported_files(club)
        club.spellings.filter(player__in=records_of(player)).delete()
        _give_stand_in_names(player)
        revise_fixtures(of_player(player))
        replace_automatic_backups()
        transaction.on_commit(lambda: forget_backups_before_restores(club))
        transaction.on_commit(forget_old_pages)


def _consequences(club: Club, found: Mentions) -> list[str]:
    lines = [
        _("Their name and contact details go everywhere, the logs included. This can't be undone."),
        _("Their games stay, under a stand-in name, so nobody else's results change."),
        _("This computer's automatic backups are replaced by a new one."),
        _("Files that you have downloaded, printed or published elsewhere are yours to replace."),
    ]
    lines += [_("“{old}” becomes “{new}”.").format(old=old, new=new) for old, new in found.texts.items()]
    words = _("The address {address} holds their name. It stops working, and that event gets a new one.")
    lines += [words.format(address=event.get_absolute_url()) for event in found.in_addresses]
    if club.imports.filter(Q(state=Import.State.DRAFT) | ~Q(warnings=[])).exists():
        lines.append(
            _("Files that wait to be imported are deleted, and so are the warnings of past imports.")
        )
    return lines


def _rewrite(found: Mentions) -> None:
    for row, fields in found.rows.values():
        row.save(update_fields=fields)
        if isinstance(row, Season):
            is_taken = row.club.seasons.filter(key=name_key(row.name)).exists()
            Season.objects.filter(pk=row.pk).update(key=name_key(row.name) + f" {row.pk}" * is_taken)
    revise_fixtures(Q(pk__in=[row.pk for row in found.rows if isinstance(row, Fixture)]))
    reworded = Event.objects.filter(pk__in=[row.pk for row in found.rows if isinstance(row, Event)])
    reworded.update(revision=F("revision") + 1, results_revision=F("results_revision") + 1)


def _move_to_a_new_address(event: Event) -> None:
    old = event.slug
    event.refresh_from_db(fields=["name"])
    event.club.retired_slugs.create(digest=RetiredSlug.digest_of(old))
    event.slug = free_slug(Event, event.name)
    event.save(update_fields=["slug"])
    LogEntry.objects.filter(event__club=event.club, about__repeats=old).update(about={"repeats": event.slug})
    event.club.imports.filter(choices__event=old).update(choices={"event": event.slug})
    Submission.objects.filter(location__contains=f"/{old}/").delete()


def _forget_imported_files(club: Club) -> None:
    club.imports.filter(state=Import.State.DRAFT).delete()
    club.imports.update(warnings=[])
    club.imports.exclude(choices__has_key="event", state=Import.State.DONE).update(choices={})
    club.jobs.filter(kind=Job.Kind.IMPORT).update(error="")


def _give_stand_in_names(player: Player) -> None:
    names = (_("Former player {number}").format(number=number) for number in count(1))
    everyone = Player.objects.filter(club=player.club)
    for record in records_of(player):
        record.name = next(name for name in names if not everyone.filter(key=name_key(name)).exists())
        record.key, record.contact, record.erased, record.retired = name_key(record.name), "", True, True
        record.save()


def forget_old_pages() -> None:
    """SQLite's journal keeps earlier copies of rows until it is emptied."""
    checkpoint(and_empty=True)
