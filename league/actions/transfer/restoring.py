"""Restore a backup, wholly or not at all."""

import json
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from typing import IO, Any

from django.contrib.auth.models import User
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Model, Q
from django.utils.translation import gettext as _

from games.refusal import Refusal
from league.actions.club.erasure import remember_erased
from league.actions.club.laptop import settle_who_runs_the_laptop
from league.actions.club.organizers import password_link
from league.actions.steps.calendars import revise_restored
from league.actions.steps.chores import ask_for_ratings
from league.actions.transfer.row_loader import DAMAGE, Loader, settle_in
from league.files.backups import LOGINS, open_backup
from league.models import Club, Event, Invitation
from league.models.imports import Import
from league.reports.club.logins import logins_meant
from league.reports.transfer.backup_files import BackupFile, SavedClub
from league.reports.transfer.backups import LOGIN_COLUMNS
from league.reports.transfer.soundness import read_club, read_event
from league.reports.transfer.stored_rows import OF_A_CLUB, table_name

# Any other refusal comes from a row that makes no sense.
SAID_AS_THEY_ARE = (
    *("newer", "invitation_used", "club_exists", "confirm", "unpacks"),
    *("other_club", "other_clubs", "importing", "others_playing", "unwritable", "damaged"),
)


@dataclass
class Restored:
    """`notes` tell what had to differ from the backup. `password_links` are for those whose it lacked."""

    clubs: list[Club] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    password_links: list[Invitation] = field(default_factory=list)


@contextmanager
def reading_backup(file: IO[bytes]) -> Iterator[BackupFile]:
    """Whatever goes wrong with its rows becomes one refusal."""
    try:
        with open_backup(file) as archive:
            yield BackupFile(archive)
    except (
        *DAMAGE,
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        NotImplementedError,
        RuntimeError,
        OSError,
    ) as error:
        if isinstance(error, Refusal) and error.code in SAID_AS_THEY_ARE:
            raise
        raise Refusal(
            "damaged",
            "This file is damaged, or is not a backup of Upcard. Nothing was restored. Try another backup.",
            field="backup",
        ) from None


def restore(file: IO[bytes], *, through: Invitation | None = None) -> Restored:
    """`through` is the site's first one-time link. It is used up if the backup has someone to log in as."""
    with reading_backup(file) as backup, transaction.atomic():
        if through and (User.objects.exists() or not Invitation.still_open().filter(pk=through.pk).exists()):
            raise Refusal("invitation_used", "This link has been used. Log in instead.")
        is_a_new_site = not User.objects.exists()
        restored = _load(backup)
        settle_who_runs_the_laptop()
        organizers = User.objects.filter(clubs__in=restored.clubs).distinct().order_by("id")
        restored.password_links = [
            password_link(each) for each in organizers if not each.has_usable_password()
        ]
        if is_a_new_site and not User.objects.filter(is_staff=True).exists():
            first = organizers.filter(owned_clubs__isnull=False).values("pk")[:1]
            User.objects.filter(pk__in=first).update(is_staff=True)
        return restored


def load_clubs(file: IO[bytes]) -> list[Club]:
    """For a scratch database: the rows alone, with no change to who runs this machine."""
    with reading_backup(file) as backup:
        return _load(backup).clubs


def _load(backup: BackupFile) -> Restored:
    restored, wanted = Restored(), backup.clubs
    if Club.objects.filter(is_demo=True).exists():
        wanted = [each for each in wanted if not each.listing["is_demo"]] or wanted
    for saved in wanted:
        _refuse_if_here(saved)
    # On an empty site every address stays the same, and so does a hand that waits on a phone.
    loader = Loader(keep_ids=not Club.objects.exists())
    loader.ids["user"] = _load_logins(json.loads(backup.archive.read(LOGINS)), restored.notes)
    for saved in wanted:
        before = set(loader.ids["club"].values())
        load_tables(loader, saved, OF_A_CLUB, restored.notes)
        [new] = set(loader.ids["club"].values()) - before
        restored.clubs.append(Club.objects.get(pk=new))
    for statement in (
        connection.ops.sequence_reset_sql(no_style(), list(OF_A_CLUB)) if loader.keep_ids else ()
    ):
        connection.cursor().execute(statement)
    for club in restored.clubs:
        revise_restored(club)
        take_up(club, backup)
    return restored


def load_tables(loader: Loader, saved: SavedClub, models: Iterable[type[Model]], notes: list[str]) -> None:
    for model in filter(saved.has, models):
        columns, rows = saved.part(model)
        if model is Event:
            rows = _with_free_slugs(columns, rows, notes)
        fixed: dict[str, Any] = {"id": None, "user_id": None} if model is Invitation else {}
        if model is Invitation and any(club is None for (club,) in saved.values(model, "club_id")):
            raise ValueError("It would make the site's first organizer.")
        if loader.load(model, columns, rows, **fixed) != saved.listing["rows"][table_name(model)]:
            raise ValueError("Rows are missing.")


def take_up(club: Club, backup: BackupFile) -> None:
    """Make what a backup leaves out. One that has been edited, or is from release 1, is read through."""
    club.imports.filter(state__in=(Import.State.DRAFT, Import.State.RUNNING), events=None).delete()
    club.imports.filter(state=Import.State.RUNNING).update(state=Import.State.DONE)
    is_trusted = backup.is_as_written
    for event in club.events.all():
        if not is_trusted:
            read_event(event)
        settle_in(event)
    if not is_trusted:
        read_club(club)
    remember_erased(club)
    ask_for_ratings(club)


def _refuse_if_here(saved: SavedClub) -> None:
    same = Q(slug=saved.listing["slug"]) | Q(pk__in=[each.pk for each in saved.clubs_with_its_entries])
    same |= Q(uid=saved.listing.get("uid", ""))
    if here := Club.objects.filter(same | Q(is_demo=True) if saved.listing["is_demo"] else same).first():
        raise Refusal(
            "club_exists",
            "{name} already exists here, and this never overwrites a club. "
            "An owner can go back to a backup on the site, under Settings.",
            field="backup",
            name=here.name,
        )


def _load_logins(logins: list[dict[str, Any]], notes: list[str]) -> dict[int, int]:
    """A name that is taken here belongs to the same person only if the password is the same."""
    ids, is_first = {}, not User.objects.exists()
    for login in logins:
        name = login["username"]
        user = User.objects.filter(username=name, password=login["password"]).first()
        if user is None:
            names = (name if number == 1 else f"{name[:140]}-{number}" for number in count(1))
            free = next(each for each in names if _is_free(each, is_first))
            kept = {column: login[column] for column in LOGIN_COLUMNS if column != "id"}
            user = User(**kept | {"username": free, "is_staff": is_first and login["is_staff"]})
            user.clean_fields(exclude=["username"])
            user.save()
            if free != name and user.has_usable_password():
                notes.append(
                    _("Someone here already logs in as {name}, so the backup's is now {free}.").format(
                        name=name, free=free
                    )
                )
        ids[login["id"]] = user.pk
    return ids


def _is_free(login: str, on_an_empty_site: bool) -> bool:
    """There, two of the backup's own that differ only in case both stay as they were."""
    taken = logins_meant(login)
    return login not in taken if on_an_empty_site else not taken


def _with_free_slugs(columns: list[str], rows: Iterator[list[Any]], notes: list[str]) -> Iterator[list[Any]]:
    events, at = list(rows), columns.index("slug")
    taken = set(Event.objects.values_list("slug", flat=True))
    coming = {row[at] for row in events}
    for row in events:
        if row[at] in taken:
            slugs = (f"{row[at][:50]}-{number}" for number in count(2))
            free = next(slug for slug in slugs if slug not in taken and slug not in coming)
            notes.append(
                _("The address {old} is taken here, so that event is now at {new}.").format(
                    old=row[at], new=free
                )
            )
            row[at] = free
            coming.add(free)
        yield row
