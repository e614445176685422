"""Every text in a club that mentions a person, and how it reads without them."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial
from itertools import count
from typing import Any
from urllib.parse import unquote

from django.db.models import Model, QuerySet
from django.utils.text import slugify

from league.models import HeldName, Player, Spelling
from league.models.naming import Naming, Text
from league.models.spellings import HOLDING
from league.names import name_key
from league.reports.club.name_search import Names, NameSearch, Reach, contacts_in, each_of
from league.reports.club.named_rows import NamedRow, entries_given, named_rows, rows_about
from league.reports.who.members import club_resolver
from league.who.resolver import Resolver

LONGEST_STEM = 50
# In a row that is about the person, and in any other.
REACH = {
    Text.NAME: (Reach.PART, Reach.FULL_NAME),
    Text.DETAILS: (Reach.PART, Reach.ANY_NAME),
    Text.REMARK: (Reach.PART, Reach.ANY_NAME),
    Text.WORDS: (Reach.PART, Reach.FULL_NAME),
    Text.TITLE: (Reach.PART, Reach.FULL_NAME),
    Text.LABEL: (Reach.OWNER, Reach.FULL_NAME),
}


def slug_stem(name: str) -> str:
    return slugify(name)[:LONGEST_STEM].strip("-")


def _with_merged(player: Player) -> list[Player]:
    return [player, *(each for merge in player.merges.all() for each in _with_merged(merge.gone))]


def _records_of(player: Player, members: Resolver) -> list[Player]:
    """With those that were merged into it, and the strays that were typed for them."""
    club, records = player.club, _with_merged(player)
    spelt = set(club.spellings.filter(HOLDING, player__in=records).values_list("key", flat=True))
    meant = {
        each: members.surely(each.name) for each in Player.objects.filter(club=club, stray=True, erased=False)
    }
    strays = {each.pk: each for each, name in meant.items() if name in ("", player.name)}
    theirs = {each.pk: each for each in records}
    theirs |= {pk: each for pk, each in strays.items() if meant[each] or name_key(each.name) in spelt}
    for old, new in entries_given(club):
        if old in strays and new in theirs:
            theirs[old] = strays[old]
    return list(theirs.values())


def _names_in(row: NamedRow) -> list[str]:
    return [row.values[column] for column in row.holding(Text.NAME)]


class Person:
    """Who is to be erased: their `records`, their `names`, and which of the club's `rows` are theirs.

    It has read all that it needs of the rows once it is made, so they can then be reworded.
    """

    def __init__(self, player: Player, rows: list[NamedRow]) -> None:
        members = club_resolver(player.club)
        typed = {each for row in rows for names in _names_in(row) for each in each_of(names)}
        answers = [each for each in map(members.written, typed) if player.name in each.offered]
        self.records = _records_of(player, members)
        self._about = cache(partial(rows_about, self.records))
        self._in_doubt = {each.typed for each in answers if each.is_a_question}
        own, slips = (
            self._own_names(player, rows),
            [each.typed for each in answers if each.sure == player.name],
        )
        self.names = Names(own, slips, self._others_names(player))
        by_key = {name_key(name): name for name in own}
        self.other_names = [name for key, name in by_key.items() if key in self.names.keys - {player.key}]
        self._rows = self._rows_of_theirs(player, rows)

    def _own_names(self, player: Player, rows: list[NamedRow]) -> list[str]:
        """A whole name that was checked in as them is one of theirs, though no spelling notes it."""
        earlier = player.club.spellings.filter(player__in=self.records, was_their_name=True)
        checked_in = [
            typed
            for row in rows
            for column in row.holding(Text.NAME)
            if row.model is not Spelling
            and row.pk in self._about(row.model, row.columns[column].of, in_pairs=False)
            if " " in (typed := row.values[column]) and "&" not in typed
        ]
        return [
            *(each.name for each in self.records if each == player or not each.stray),
            *(each.name for each in earlier),
            *checked_in,
        ]

    def _others_names(self, player: Player) -> list[str]:
        players = Player.objects.filter(club=player.club, stray=False)
        spellings = player.club.spellings.filter(HOLDING, player__stray=False).exclude(
            player__in=self.records
        )
        own = [each.key for each in self.records]
        return [each.name for rows in (players, spellings) for each in rows.exclude(key__in=own)]

    def _rows_of_theirs(self, player: Player, rows: list[NamedRow]) -> set[tuple[type[Model], int]]:
        """By their name too, unless the row is known to be a namesake's."""
        namesakes = [
            each for each in player.club.players.exclude(pk=player.pk) if self.names.is_part_of(each.name)
        ]
        of_namesakes = cache(partial(rows_about, namesakes))
        return {
            (row.model, row.pk)
            for row in rows
            for column in row.holding(Text.NAME)
            if row.pk in self._about(row.model, of := row.columns[column].of)
            or (self.names.is_among(row.values[column]) and row.pk not in of_namesakes(row.model, of))
        }

    def owns(self, row: NamedRow) -> bool:
        return (row.model, row.pk) in self._rows

    def is_subject_of(self, row: NamedRow, naming: Naming) -> bool:
        return self.owns(row) or row.pk in self._about(row.model, naming.of)

    def may_be_among(self, names: str) -> bool:
        """The resolver would ask."""
        return bool(each_of(names) & self._in_doubt)


def _contacts(person: Person, rows: list[NamedRow]) -> tuple[set[str], set[str]]:
    """Theirs, and those that other people gave as their own. What a pair gave may be the partner's."""
    theirs = [
        row.values[column]
        for row in rows
        if person.owns(row) and not any("&" in names for names in _names_in(row))
        for column in row.holding(Text.DETAILS)
    ]
    others = [
        row.values["contact"]
        for row in rows
        if "contact" in row.holding(Text.DETAILS)
        and not (person.owns(row) or any(map(person.may_be_among, _names_in(row))))
    ]
    return set(contacts_in(theirs)), set(contacts_in(others))


class Mentions:
    """Nothing is saved. The `rows` that have `changed` hold their new values, and those in `gone` are to go.

    `texts` are each old text and its new one, and `doubtful` those that stay though they may mean the person.
    `in_addresses` are the events and the club whose slugs give them away. Their own records are left alone.
    """

    def __init__(self, player: Player) -> None:
        self.rows = named_rows(player.club)
        self.person = Person(player, self.rows)
        self.search = NameSearch(self.person.names, *_contacts(self.person, self.rows))
        self.texts: dict[tuple[str, str], None] = {}
        self.doubtful: dict[str, None] = {}
        self.gone: list[NamedRow] = []
        self.in_addresses: list[Any] = []
        self._without = cache(self.search.without)
        self._titles = self._new_titles()
        for row in self.rows:
            if not (row.model is Player and self.person.owns(row)):
                self._take_out_of(row)
        self._look_in_addresses()

    def changed(self, model: type[Model]) -> list[int]:
        return [row.pk for row in self.rows if row.changed and row.model is model]

    def questions(self) -> QuerySet[HeldName]:
        """Those about a name that goes, which could be asked now or after an undo."""
        return HeldName.objects.filter(pk__in=self.changed(HeldName), player=None)

    def may_mean_them(self, text: str) -> bool:
        return self.search.may_be_in(text) or self.person.may_be_among(text)

    def _new_titles(self) -> dict[tuple[Text, str], str]:
        """By kind and key, so that a title changes alike wherever it stands, and into none that is taken."""
        seen = defaultdict[Text, dict[str, tuple[str, bool]]](dict)

        def note(is_about: bool, title: str, text: Text) -> str:
            if text in (Text.TITLE, Text.LABEL):
                first, was_about = seen[text].get(name_key(title), (title, False))
                seen[text][name_key(title)] = first, was_about or is_about
            return title

        for row in self.rows:
            for column, naming in row.columns.items():
                row.reword(column, partial(note, self.person.is_subject_of(row, naming)))
        titles = {}
        for text, by_key in seen.items():
            taken = set(by_key)
            for key, (old, is_about) in by_key.items():
                is_a_name = text is Text.LABEL and self.person.names.is_among(old)
                new = self._without(old, REACH[text][not is_about])
                if (new := self.search.without_their_name(old) if is_a_name else new) != old:
                    titles[text, key] = next(each for each in _numbered(new) if name_key(each) not in taken)
                    taken.add(name_key(titles[text, key]))
        return titles

    def _take_out_of(self, row: NamedRow) -> None:
        if any(each.row_goes and self.person.is_subject_of(row, each) for each in row.columns.values()):
            self.gone.append(row)
            return
        for column, naming in row.columns.items():
            if naming.text is Text.QUOTED:
                row.put(column, type(row.values[column])())
            else:
                row.reword(column, partial(self._reword, row, naming))
        for column in row.holding(Text.KEY) if "name" in row.changed else ():
            # Two strays can be left with the same name.
            row.put(column, name_key(row.values["name"]) + (f" #{row.pk}" if row.model is Player else ""))

    def _reword(self, row: NamedRow, naming: Naming, old: str, text: Text) -> str:
        if text not in REACH:
            return old
        is_about = self.person.is_subject_of(row, naming)
        if text in (Text.TITLE, Text.LABEL):
            new = self._titles.get((text, name_key(old)), old)
        elif text is Text.NAME and is_about:
            new = self.search.without_their_name(old)
        elif text is Text.NAME and self.person.names.is_among(old):
            new = old
        elif text is Text.DETAILS and is_about:
            new = ""
        else:
            new = self._without(old, REACH[text][not is_about])
        if new != old:
            self.texts[old, new] = None
        if not row.within and self.may_mean_them(new):
            self.doubtful[new] = None
        return new

    def _look_in_addresses(self) -> None:
        """A long name is cut short in a slug, perhaps in the middle of the person's."""
        cut = [
            slug_stem(old)
            for old, new in self.texts
            if len(slugify(old)) > LONGEST_STEM and slug_stem(old) != slug_stem(new)
        ]
        for row in self.rows:
            for column in row.holding(Text.ADDRESS):
                address = unquote(row.values[column])
                if self.search.is_in_address(address) or any(stem in address for stem in cut):
                    if row.columns[column].row_goes:
                        self.gone.append(row)
                    else:
                        self.in_addresses.append(row.model._base_manager.get(pk=row.pk))


def _numbered(title: str) -> Iterator[str]:
    return (title if number == 1 else f"{title} {number}" for number in count(1))
