"""Every text in a club that mentions a person, and how it reads without them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Model, Q, QuerySet
from django.utils.text import slugify

from league.models import (
    Adjustment,
    Club,
    Entry,
    Event,
    FinalScore,
    Fixture,
    LogEntry,
    Player,
    SignUp,
    Stage,
    Team,
    Verb,
)
from league.names import name_key

MARK = "…"
INVITATION = ("place", "description", "contact", "how_to_pay", "question")
EMAIL = re.compile(r"[\w.+'-]+@[\w-]+(?:\.[\w-]+)+")
PHONE = re.compile(r"(?<![\d-])(?!\d{4}-\d\d-\d\d\b)\d(?:[ ().-]{0,2}\d){6,}")


def records_of(player: Player) -> list[Player]:
    """With those that were merged into it."""
    return [player, *(each for merge in player.merges.all() for each in records_of(merge.gone))]


def _spelt(name: str) -> str:
    return r"\s+".join(map(re.escape, name.split()))


def _contacts(typed: Iterable[str]) -> Iterator[str]:
    """A contact cell may hold anything, such as “-” or “ask Bo”. Only addresses and numbers count."""
    for text in typed:
        yield from map(re.escape, EMAIL.findall(text))
        for number in PHONE.findall(EMAIL.sub("", text)):
            yield r"[+(]?" + r"[ ().-]{0,2}".join(filter(str.isdecimal, number))


def _pattern(forms: Iterable[str]) -> re.Pattern[str]:
    """Whole words, in any case. With no forms it matches nothing."""
    either = "|".join(sorted(forms, key=len, reverse=True)) or "(?!)"
    return re.compile(rf"(?<!\w)(?:{either})(?!\w)", re.IGNORECASE)


@dataclass
class Mentions:
    """`rows` hold their new values, unsaved, in the fields named. `texts` has each old text's new one.

    `in_addresses` are the events whose slugs give the person away.
    """

    rows: dict[Model, tuple[Model, set[str]]] = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)
    in_addresses: list[Event] = field(default_factory=list)

    def look_in(self, rows: QuerySet[Any], pattern: re.Pattern[str], name: str) -> None:
        for read in rows:
            row, names = self.rows.get(read, (read, set()))
            if (value := self._without(pattern, getattr(row, name))) != getattr(row, name):
                setattr(row, name, value)
                self.rows[row] = row, names | {name}

    def clear(self, rows: QuerySet[Any], *fields: str) -> None:
        for read in rows:
            row, names = self.rows.get(read, (read, set()))
            if filled := {name for name in fields if getattr(row, name)}:
                vars(row).update(dict.fromkeys(filled, ""))
                self.rows[row] = row, names | filled

    def _without(self, pattern: re.Pattern[str], value: Any, key: str = "name") -> Any:
        """Within JSON, only what someone typed is touched."""
        if isinstance(value, list):
            return [self._without(pattern, each, key) for each in value]
        if isinstance(value, dict):
            return {inner: self._without(pattern, each, inner) for inner, each in value.items()}
        if isinstance(value, str) and key in ("name", "reason", "venue", "label", *INVITATION):
            for form in (value, unicodedata.normalize("NFC", value)):
                if pattern.search(form):
                    self.texts[value] = pattern.sub(MARK, form)
                    return self.texts[value]
        return value


def mentions(player: Player) -> Mentions:
    """A whole name goes from every text, and a part of it from those that concern the person.

    A name of one word, such as May, is left in the titles of other things, teams and pubs among them.
    """
    club, records, found = player.club, records_of(player), Mentions()
    names, contacts = [each.name for each in records], list(_contacts(each.contact for each in records))
    long_names = [name for name in names if len(re.findall(r"\w+", name)) > 1]
    whole = _pattern([*(_spelt(name) for name in names if re.search(r"\w", name)), *contacts])
    sure = _pattern([*map(_spelt, long_names), *contacts])
    words = [part for name in names for part in re.findall(r"[^\W\d]{2,}", name)]
    parts = _pattern([*map(_spelt, [*names, *words]), *contacts])

    theirs = list(
        Entry.objects.filter(Q(player=player) | Q(partnership__members=player, partnership__is_squad=False))
    )
    finals = FinalScore.objects.filter(game__match__round__stage__event__club=club).exclude(record__reason="")
    fixtures = Fixture.objects.filter(match__round__stage__event__club=club).exclude(venue="").order_by()
    logs, keys = LogEntry.objects.filter(event__club=club), set(map(name_key, names))
    signed = [
        pk
        for pk, name, entry in SignUp.objects.filter(event__club=club).values_list("pk", "name", "entry")
        if keys.intersection(map(name_key, name.split("&"))) or entry in {each.pk for each in theirs}
    ]
    look_in, labelling = found.look_in, (Verb.LABELLED, Verb.ENTERED, Verb.CHECKED_IN)
    look_in(SignUp.objects.filter(pk__in=signed), parts, "name")
    found.clear(SignUp.objects.filter(pk__in=signed), "contact", "answer")
    for name in ("label", "contact", "answer"):
        look_in(SignUp.objects.filter(event__club=club).exclude(**{name: ""}), whole, name)
    for name in INVITATION:
        look_in(club.events.exclude(**{name: ""}), sure, name)
    look_in(player.partnerships.filter(is_squad=False), parts, "title")
    look_in(Adjustment.objects.filter(entry__partnership__members=player), parts, "reason")
    look_in(Adjustment.objects.filter(entry__in=theirs), parts, "reason")
    look_in(finals.filter(game__seats__player=player), parts, "record")
    look_in(Team.objects.filter(entry__in=theirs), parts, "venue")
    look_in(fixtures.filter(match__places__entry__in=theirs), parts, "venue")
    look_in(Adjustment.objects.filter(entry__event__club=club), whole, "reason")
    look_in(finals, whole, "record")
    look_in(Entry.objects.filter(event__entries__in=theirs).exclude(label="").distinct(), whole, "label")
    look_in(
        logs.filter(verb__in=(*labelling, *LogEntry.UNDOING), event__entries__in=theirs).distinct(),
        whole,
        "changes",
    )
    look_in(club.partnerships.filter(is_squad=False).exclude(title=""), whole, "title")
    look_in(club.partnerships.filter(is_squad=True), sure, "title")
    look_in(Team.objects.filter(entry__event__club=club), sure, "venue")
    look_in(club.partnerships.exclude(home=""), sure, "home")
    look_in(fixtures, sure, "venue")
    look_in(Stage.objects.filter(event__club=club).exclude(stored_schedule={}), sure, "stored_schedule")
    look_in(Stage.objects.filter(event__club=club).exclude(bookings={}), sure, "bookings")
    look_in(Club.objects.filter(pk=club.pk), sure, "about")
    for titled in (club.rule_sets, club.seasons, club.events):
        look_in(titled.all(), sure, "name")
    about_places = logs.filter(verb__in=(Verb.SCHEDULED, Verb.MOVED_MATCH, Verb.UNDID, Verb.REDID))
    about_places |= logs.filter(changes__icontains="bookings")
    look_in(about_places.filter(event__entries__in=theirs).distinct(), parts, "changes")
    look_in(about_places | logs.filter(verb__in=(Verb.EDITED, Verb.INVITED)), sure, "changes")
    look_in(club.imports.defer("content"), parts, "file_name")

    in_a_slug = _pattern([*filter(None, map(slugify, long_names)), *contacts])
    # A long name is cut short in a slug, perhaps in the middle of the person's.
    cut = [
        _stem(old) for old, new in found.texts.items() if len(slugify(old)) > 50 and _stem(old) != _stem(new)
    ]
    found.in_addresses = [
        event for event in club.events.all() if in_a_slug.search(event.slug) or event.slug.startswith((*cut,))
    ]
    return found


def _stem(name: str) -> str:
    return slugify(name)[:50].strip("-")
