"""Put a backup in place of what one club has now. No other club changes, and no log-in."""

import json
from collections import defaultdict
from datetime import timedelta
from typing import IO, Any, cast

from django.contrib.auth.models import User
from django.db import connection
from django.db.models import Max, Q
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.refusal import Refusal
from league.actions.changing import changing_club, lock_events
from league.actions.club.backups import back_up_before_restoring
from league.actions.club.erasing_again import erase_again, not_erased
from league.actions.steps.calendars import highest_sequence, revise_restored
from league.actions.steps.chores import ask_for_backup, ask_for_cleaning
from league.actions.transfer.restoring import Restored, load_tables, reading_backup, take_up
from league.actions.transfer.row_loader import Loader
from league.actions.transfer.staying_private import Privacy
from league.actors import IN_CHARGE, Actor
from league.files.backups import LOGINS
from league.models import Club, Erasure, Import, Invitation, LogEntry, Logo, Player, RetiredSlug
from league.models.base import batches, new_token
from league.names import checked_name
from league.reports.transfer.backup_files import BackupFile, SavedClub
from league.reports.transfer.fingerprint import fingerprint
from league.reports.transfer.going_back import OWN_SETTINGS, Comparison
from league.reports.transfer.stored_rows import OF_A_CLUB, table_name
from league.runtime.backup_folder import RESTORES_KEPT, before_restore, keep_latest, writing_backups

STAY = (Club, Club.organizers.through, Club.owners.through, Invitation, RetiredSlug, Erasure)
REPLACED = [model for model in OF_A_CLUB if model not in STAY]
# About as many as can be replaced in a second and a half.
MOST_ROWS_WHILE_OTHERS_PLAY = 4000
LATELY = timedelta(minutes=20)


def go_back(club: Club, file: IO[bytes], *, by: Actor, publish_returning: bool = False) -> Restored:
    """What the club has now is saved first, and can be gone back to in turn.

    No event becomes public, except with `publish_returning` the events that the club doesn't have now.
    """
    if club.is_demo:
        raise Refusal("demo", "The demo club can't be restored. Use your own club's settings.")
    with reading_backup(file) as backup:
        saved, restored = backup.in_place_of(club), Restored([club])
        _ask(comparison := Comparison(club, saved), backup, by)
        with writing_backups(), changing_club(club):
            lock_events(club)
            _refuse_if_in_the_way(club, saved)
            # Something may have been saved while this waited for the locks.
            _ask(comparison, backup, by)
            back_up_before_restoring(club)
            privacy, erasures, twins = (
                Privacy(comparison),
                comparison.erasures_since(),
                comparison.false_twins(),
            )
            others = not_erased(club)
            loader = _replace(club, saved, restored.notes)
            for uid in twins:
                Player.objects.filter(club=club, uid=uid).update(uid=new_token())
            take_up(club, backup)
            erase_again(club, erasures, others)
            privacy.put_back(loader.ids["event"], by=by, publish_returning=publish_returning)
            ask_for_cleaning(club)
            ask_for_backup(club)
            keep_latest(RESTORES_KEPT, before_restore(club.uid), f"before-restore.{club.slug}.*.zip")
    return restored


def _ask(comparison: Comparison, backup: BackupFile, by: Actor) -> None:
    club, saved = comparison.club, comparison.saved
    made = date_format(timezone.localtime(backup.made, club.zone), "DATETIME_FORMAT")
    question = _("Replace all that {club} has now with the backup of {name}, made on {moment}?")
    lines = [
        _("A backup of the club as it is now is made first, and you can go back to that."),
        _("Names, contact details and settings become those of the backup. Organizers and passwords stay."),
        _("No event that is private now becomes public."),
        _(
            "Tables, matches and captains keep the links that they have now. "
            "Any that come back get new ones, which you must print or send again."
        ),
        *comparison.lines(),
    ]
    named = {"club": club.name, "name": saved.listing["name"], "moment": made}
    were_public = any(each["published"] or each.get("sign_up_open") for each in comparison.returning())
    offer = _("Make the events that come back as public as they were") if were_public else ""
    by.must_confirm(
        question.format(**named),
        lines,
        _("Restore the backup"),
        most=None,
        offer=offer,
        fingerprint=fingerprint(club),
    )


def _refuse_if_in_the_way(club: Club, saved: SavedClub) -> None:
    if club.imports.filter(state=Import.State.RUNNING).exists():
        raise Refusal("importing", "An import is under way. Wait for it, or undo it, and then try again.")
    rows = sum(saved.listing["rows"].values()) + LogEntry.objects.filter(event__club=club).count()
    others = LogEntry.objects.filter(event__finished=False).exclude(
        Q(event__club=club) | Q(role__in=IN_CHARGE)
    )
    if connection.vendor == "sqlite" and rows > MOST_ROWS_WHILE_OTHERS_PLAY:
        last_sent = others.values_list("at", flat=True).first()
        if last_sent and abs(timezone.now() - last_sent) < LATELY:
            raise Refusal(
                "others_playing",
                "Another club on this site is playing, and this would hold up its phones. Try again later.",
            )


def _replace(club: Club, saved: SavedClub, notes: list[str]) -> Loader:
    """Rows keep their ids where they can, so links to players, games and seasons go on working."""
    highest = {table_name(each): each._base_manager.aggregate(id=Max("pk"))["id"] or 0 for each in REPLACED}
    loader, given_out = Loader(highest=highest), highest_sequence(club)
    loader.ids["user"] = _same_people(club, json.loads(saved.archive.read(LOGINS)))
    for rows in (club.imports, club.events, club.seasons, club.partnerships, club.rule_sets):
        rows.all().delete()
    Logo.objects.filter(club=club).delete()
    for some in batches(Player.objects.filter(club=club).values_list("pk", flat=True)):
        Player.objects.filter(pk__in=some).delete()
    columns, [row] = saved.part(Club)
    was = dict(zip(columns, row, strict=True))
    loader.ids["club"] = {was["id"]: club.pk}
    for name in OWN_SETTINGS:
        # An older backup lacks the newer settings.
        field = cast(Any, club._meta.get_field(name))
        setattr(club, name, field.clean(was.get(name, field.get_default()), club))
    club.name, club.edition = checked_name(club.name), new_token()
    club.short_names |= bool(was.get("short_names"))
    club.save(update_fields=[*OWN_SETTINGS, "short_names", "edition"])
    load_tables(loader, saved, REPLACED, notes)
    revise_restored(club, above=given_out)
    return loader


def _same_people(club: Club, logins: list[dict[str, Any]]) -> dict[int, Any]:
    """The log goes on naming those whom this club knows by the same name."""
    in_the_log = LogEntry.objects.filter(event__club=club).values("user")
    by_name = dict(User.objects.filter(Q(clubs=club) | Q(pk__in=in_the_log)).values_list("username", "pk"))
    return defaultdict(lambda: None, {each["id"]: by_name.get(each["username"]) for each in logins})
