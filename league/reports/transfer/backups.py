"""Write a backup: a zip with a manifest, the log-ins, and JSON lines for each table of each club."""

import io
import zipfile
import zlib
from datetime import datetime
from typing import IO, Any

from django.contrib.auth.models import User
from django.db.models import Model, Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from league import __version__
from league.files.backups import LOGINS, MANIFEST
from league.models import Club, Invitation, Job, LogEntry
from league.reports.transfer.occasions import occasion_of
from league.reports.transfer.stored_rows import (
    FORMAT,
    OF_A_CLUB,
    as_json,
    columns_of,
    rows_of,
    snapshot,
    table_name,
)
from league.runtime.second_folder import SecondFolder

LOGIN_COLUMNS = ("id", "username", "password", "is_active", "is_staff", "date_joined", "last_login")
NOT_COPIED = gettext_noop("The last backup didn't reach the second folder. Tell whoever hosts this site.")


def part_name(club: int, model: type[Model]) -> str:
    return f"clubs/{club}/{table_name(model)}.jsonl"


def write_backup(
    file: IO[bytes], club: Club | None = None, *, for_user: User | None = None, made: datetime | None = None
) -> list[Club]:
    """Of one club, or of all. What an organizer downloads holds no key to anything but their own club."""
    with snapshot(), zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        clubs = list(Club.objects.filter(pk=club.pk) if club else Club.objects.order_by("id"))
        listed = [
            {
                "name": each.name,
                "slug": each.slug,
                "uid": each.uid,
                "is_demo": each.is_demo,
                "occasion": occasion_of(each),
                "rows": _write_club(archive, at, each, for_user),
            }
            for at, each in enumerate(clubs, 1)
        ]
        archive.writestr(LOGINS, as_json(_logins(club, for_user)))
        made = made or timezone.now()
        manifest = {"upcard": "backup", "format": FORMAT, "version": __version__, "made": made}
        archive.writestr(
            MANIFEST, as_json(manifest | {"clubs": listed, "checksum": checksum(archive)}, indent=1)
        )
    return clubs


def checksum(archive: zipfile.ZipFile) -> int:
    """Of all but the manifest. A backup that still has its own is as Upcard wrote it."""
    parts = sorted((each.filename, each.CRC) for each in archive.infolist() if each.filename != MANIFEST)
    return zlib.crc32(as_json(parts).encode())


def _write_club(archive: zipfile.ZipFile, number: int, club: Club, for_user: User | None) -> dict[str, int]:
    """Gives the number of rows in each table."""
    counts = {}
    for model, path in OF_A_CLUB.items():
        columns, written = columns_of(model), 0
        rows = () if for_user and model is Invitation else rows_of(model, path, club, columns)
        with io.TextIOWrapper(
            archive.open(part_name(number, model), "w", force_zip64=True), "utf-8", newline="\n"
        ) as part:
            print(as_json(columns), file=part)
            for row in rows:
                print(as_json(row), file=part)
                written += 1
        counts[table_name(model)] = written
    return counts


def _logins(club: Club | None, for_user: User | None) -> list[dict[str, Any]]:
    """Someone who has left the club is only a name in its logs."""
    users = User.objects.order_by("id")
    if club is None:
        return [dict(each) for each in users.values(*LOGIN_COLUMNS)]
    named = Q(pk__in=LogEntry.objects.filter(event__club=club).values("user")) | Q(
        pk__in=club.imports.values("user")
    )
    with_password = club.organizers.all()
    if for_user:
        elsewhere = Club.objects.exclude(pk=club.pk).filter(organizers__isnull=False).values("organizers")
        with_password = with_password.filter(Q(pk=for_user.pk) | ~Q(pk__in=elsewhere))
        if not club.owners.filter(pk=for_user.pk).exists():
            with_password = with_password.filter(pk=for_user.pk)
    kept = set(with_password.values_list("pk", flat=True))
    return [
        dict(each) | ({} if each["id"] in kept else {"password": "!", "is_staff": False})
        for each in users.filter(named | Q(pk__in=club.organizers.all())).values(*LOGIN_COLUMNS)
    ]


def last_ended(club: Club, kind: Job.Kind) -> Job | None:
    return club.jobs.filter(kind=kind, state__in=(Job.State.DONE, Job.State.FAILED)).order_by("id").last()


def backup_trouble(club: Club) -> str:
    """Why the club's automatic backups can't be relied on just now, if they can't."""
    if (job := last_ended(club, Job.Kind.BACKUP)) and job.state == Job.State.FAILED:
        if job.error == NOT_COPIED:
            return job.explanation
        return _("The last automatic backup failed. Check that this computer's disk has room.")
    if (second := SecondFolder.read()).failed:
        words = _("The last backup didn't reach {folder}. Check that it is plugged in and has room.")
        return words.format(folder=second.path)
    if (job := last_ended(club, Job.Kind.CLEANING)) and job.state == Job.State.FAILED:
        return _("Some backups may still hold what was erased. An owner can see which.")
    return ""
