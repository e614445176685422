"""Read a backup, and say what going back to it would lose."""

import json
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from django.db.models import Model
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.refusal import Refusal
from games.rules.wording import listed
from league.files.backups import MANIFEST
from league.models import Club, Entry, Event, LogEntry, Player, Season, Verb
from league.reports.transfer.backups import checksum, part_name
from league.reports.transfer.stored_rows import refuse_if_newer, table_name
from league.runtime.backup_folder import AUTOMATIC, before_restore, oldest_first

MOST_NAMED, TOKENS_COMPARED = 12, 500


@dataclass(frozen=True)
class SavedClub:
    """One club in a backup. `listing` is its part of the manifest."""

    archive: zipfile.ZipFile
    number: int
    listing: dict[str, Any]

    def has(self, model: type[Model]) -> bool:
        return table_name(model) in self.listing["rows"]

    def part(self, model: type[Model]) -> tuple[list[str], Iterator[list[Any]]]:
        lines = map(json.loads, self.archive.open(part_name(self.number, model)))
        return next(lines, []), lines

    def values(self, model: type[Model], *wanted: str) -> Iterator[tuple[Any, ...]]:
        columns, rows = self.part(model)
        places = [columns.index(name) for name in wanted]
        return (tuple(row[at] for at in places) for row in rows)

    @cached_property
    def clubs_with_its_entries(self) -> list[Club]:
        tokens = [
            token for (token,), _at in zip(self.values(Entry, "token"), range(TOKENS_COMPARED), strict=False)
        ]
        return list(Club.objects.filter(pk__in=Entry.objects.filter(token__in=tokens).values("event__club")))


class BackupFile:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive, self.manifest = archive, json.loads(archive.read(MANIFEST))
        refuse_if_newer(self.manifest["format"])
        self.clubs = [SavedClub(archive, at, each) for at, each in enumerate(self.manifest["clubs"], 1)]

    @property
    def made(self) -> datetime:
        return datetime.fromisoformat(self.manifest["made"])

    @property
    def is_as_written(self) -> bool:
        return bool(self.manifest.get("checksum") == checksum(self.archive))

    def in_place_of(self, club: Club) -> SavedClub:
        """This club's own backup or, failing that, the file's only club."""
        real = [each for each in self.clubs if not each.listing["is_demo"]]
        found = [each for each in real if club in each.clubs_with_its_entries]
        found = found or [each for each in real if each.listing["slug"] == club.slug] or real
        if len(found) != 1:
            raise Refusal("other_clubs", "This backup doesn't hold {name}. Pick another.", name=club.name)
        if set(found[0].clubs_with_its_entries) - {club}:
            raise Refusal("other_club", "This backup is of another club on this site. Pick one of your own.")
        return found[0]


def listed_backups(club: Club) -> list[tuple[str, datetime, bool]]:
    """Those on this machine that hold the club, the latest first.

    Each is its file's name, when it was made, and whether that was just before a restore.
    """
    found = []
    for path in reversed(oldest_first(AUTOMATIC, before_restore(club.slug))):
        with suppress(OSError, LookupError, ValueError, zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
            backup = BackupFile(archive)
            if any(each.listing["slug"] == club.slug for each in backup.clubs):
                found.append((path.name, backup.made, not path.match(AUTOMATIC)))
    return found


def what_is_lost(club: Club, saved: SavedClub) -> list[str]:
    slugs = dict(saved.values(Event, "id", "slug"))
    steps = {
        (slugs[event], datetime.fromisoformat(at)) for event, at in saved.values(LogEntry, "event_id", "at")
    }
    now = (
        LogEntry.objects.filter(event__club=club).exclude(verb=Verb.PLANNED).values_list("event__slug", "at")
    )
    later, kept, lines = (
        Counter(step[0] for step in now.iterator() if step not in steps),
        set(slugs.values()),
        [],
    )
    for event in club.events.all():
        named = {"name": event.name, "date": event.date, "number": later[event.slug]}
        if event.slug not in kept:
            lines.append(_("{name} of {date} is deleted.").format(**named))
        elif later[event.slug]:
            words = ngettext(
                "{name} of {date} loses {number} step from its log, such as a hand or a score.",
                "{name} of {date} loses {number} steps from its log, such as hands and scores.",
                later[event.slug],
            )
            lines.append(words.format(**named))
    seasons, players = ({key for (key,) in saved.values(model, "key")} for model in (Season, Player))
    lines += [
        _("The season {name} is deleted.").format(name=each.name)
        for each in club.seasons.all()
        if each.key not in seasons
    ]
    newer = [each for each in club.players.all() if each.key not in players]
    if names := [each.name for each in newer if not each.erased]:
        more = [_("{number} more").format(number=len(names) - MOST_NAMED)] * (len(names) > MOST_NAMED)
        words = _("These players go, or get their earlier names back: {names}.")
        lines.append(words.format(names=listed([*names[:MOST_NAMED], *more])))
    if any(each.erased for each in newer):
        lines.append(_("Someone who has been erased since comes back. Erase them again afterwards."))
    return lines
