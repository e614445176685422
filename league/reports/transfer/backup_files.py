"""Read a backup."""

import json
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, cast

from django.db.models import Model

from games.refusal import Refusal
from league.files.backups import MANIFEST
from league.files.older_formats import upgraded
from league.models import Club, Entry, Erasure, Event, Player, RetiredSlug, Round, Stage
from league.reports.transfer.backups import checksum, part_name
from league.reports.transfer.occasions import Occasion
from league.reports.transfer.stored_rows import refuse_if_newer, table_name

TOKENS_COMPARED = 500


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

    def rows(self, model: type[Model]) -> Iterator[dict[str, Any]]:
        """In today's format. There are none of a table that the backup is too old for."""
        columns, rows = self.part(model) if self.has(model) else ([], iter(()))
        return (upgraded(table_name(model), dict(zip(columns, row, strict=True))) for row in rows)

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

    def goes_by_the_name_of(self, club: Club) -> bool:
        """By its address, or by one that an erasure took from it."""
        retired = club.retired_slugs.filter(digest=RetiredSlug.digest_of(self.listing["slug"]))
        return self.listing["slug"] == club.slug or retired.exists()

    def is_of(self, club: Club) -> bool:
        """And not of a club on another site, though that may have the same name."""
        if self.listing.get("uid") == club.uid or club in self.clubs_with_its_entries:
            return True
        both_played = (
            self.listing["rows"][table_name(Entry)] and Entry.objects.filter(event__club=club).exists()
        )
        return self.goes_by_the_name_of(club) and not both_played

    @cached_property
    def erased(self) -> set[str]:
        """The uids of all that had been erased when it was made, or has been cleaned out of it."""
        players = (each for each in self.rows(Player) if each.get("erased"))
        return {each["uid"] for each in (*self.rows(Erasure), *players)}

    @property
    def occasion(self) -> Occasion:
        """Formats 1 and 2 don't say, so there it is the round that started last."""
        if "occasion" in self.listing:
            return cast(Occasion, self.listing["occasion"])
        if not (rounds := [each for each in self.rows(Round) if not each["set_aside"]]):
            return {}
        events = {each["id"]: each for each in self.rows(Event)}
        event = events[dict(self.values(Stage, "id", "event_id"))[rounds[-1]["stage_id"]]]
        number = rounds[-1]["number"]
        return {"event": event["name"], "date": event["date"], "finished": event["finished"], "round": number}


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
        found = [each for each in real if each.is_of(club)]
        found = found or [each for each in real if each.goes_by_the_name_of(club)] or real
        if len(found) != 1:
            raise Refusal("other_clubs", "This backup doesn't hold {name}. Pick another.", name=club.name)
        others = Club.objects.filter(uid=found[0].listing.get("uid", ""))
        if {*found[0].clubs_with_its_entries, *others} - {club}:
            raise Refusal("other_club", "This backup is of another club on this site. Pick one of your own.")
        return found[0]
