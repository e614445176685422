"""Every text in a club that mentions a person, and how it reads without them."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial
from itertools import count
from typing import Any
from urllib.parse import unquote

from django.db.models import Model
from django.utils.text import slugify

from league.models import Player
from league.models.naming import Naming, Text
from league.names import name_key
from league.reports.club.name_search import NameSearch, Reach, contacts_in
from league.reports.club.named_rows import NamedRow, named_rows, rows_about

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


def records_of(player: Player) -> list[Player]:
    """With those that were merged into it."""
    return [player, *(each for merge in player.merges.all() for each in records_of(merge.gone))]


def slug_stem(name: str) -> str:
    return slugify(name)[:LONGEST_STEM].strip("-")


class Mentions:
    """Nothing is saved. The `rows` that have `changed` hold their new values, and those in `gone` are to go.

    `texts` are each old text and its new one, and `doubtful` those that stay though they may mean the person.
    `in_addresses` are the events and the club whose slugs give them away. Their own records are left alone.
    """

    def __init__(self, player: Player) -> None:
        self.records, self.rows = records_of(player), named_rows(player.club)
        self._about = cache(partial(rows_about, self.records))
        self.texts: dict[tuple[str, str], None] = {}
        self.doubtful: dict[str, None] = {}
        self.gone: list[NamedRow] = []
        self.in_addresses: list[Any] = []
        names, slips, taken = self._names(player)
        self._theirs = self._rows_of_theirs(player, NameSearch(names, slips, taken))
        self.search = NameSearch(names, slips, taken, *self._contacts(player))
        self.other_names = list(
            {
                key: name for name in names if (key := name_key(name)) in self.search.keys - {player.key}
            }.values()
        )
        self._without = cache(self.search.without)
        self._titles = self._new_titles()
        for row in self.rows:
            if row.model is not Player or (Player, row.pk) not in self._theirs:
                self._take_out_of(row)
        self._look_in_addresses()

    def _names(self, player: Player) -> tuple[list[str], list[str], list[str]]:
        """Theirs, the slips that mean them, and other people's.

        A name that was checked in as them is one of theirs, though an older release kept no note of it.
        """
        club, own = player.club, [each.key for each in self.records]
        spellings = club.spellings.filter(player__in=self.records)
        slips = [each.name for each in spellings if not each.was_their_name]
        names = [each.name for each in self.records] + [
            each.name for each in spellings if each.was_their_name
        ]
        names += [
            typed
            for row in self.rows
            for column in row.holding(Text.NAME)
            if row.pk in self._about(row.model, row.columns[column].of, in_pairs=False)
            if " " in (typed := row.values[column]) and "&" not in typed and typed not in slips
        ]
        others = (Player.objects.filter(club=club), club.spellings.exclude(player__in=self.records))
        return names, slips, [each.name for rows in others for each in rows.exclude(key__in=own)]

    def _rows_of_theirs(self, player: Player, search: NameSearch) -> set[tuple[type[Model], int]]:
        """By their name too, unless the row is known to be a namesake's."""
        namesakes = [
            each for each in player.club.players.exclude(pk=player.pk) if search.may_be_in(each.name)
        ]
        of_namesakes = cache(partial(rows_about, namesakes))
        return {
            (row.model, row.pk)
            for row in self.rows
            for column in row.holding(Text.NAME)
            if row.pk in self._about(row.model, of := row.columns[column].of)
            or (search.is_among(row.values[column]) and row.pk not in of_namesakes(row.model, of))
        }

    def _contacts(self, player: Player) -> tuple[set[str], set[str]]:
        """Theirs, and those on other players' records. What a pair gave may be the partner's."""
        details = [
            row.values[column]
            for row in self.rows
            if (row.model, row.pk) in self._theirs
            and not any("&" in row.values[name] for name in row.holding(Text.NAME))
            for column in row.holding(Text.DETAILS)
        ]
        others = player.club.players.exclude(pk=player.pk).exclude(contact="")
        return set(contacts_in(details)), set(contacts_in(each.contact for each in others))

    def _is_about(self, row: NamedRow, naming: Naming) -> bool:
        return (row.model, row.pk) in self._theirs or row.pk in self._about(row.model, naming.of)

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
                row.reword(column, partial(note, self._is_about(row, naming)))
        titles = {}
        for text, by_key in seen.items():
            taken = set(by_key)
            for key, (old, is_about) in by_key.items():
                is_a_name = text is Text.LABEL and self.search.is_among(old)
                new = self._without(old, REACH[text][not is_about])
                if (new := self.search.without_their_name(old) if is_a_name else new) != old:
                    titles[text, key] = next(each for each in _numbered(new) if name_key(each) not in taken)
                    taken.add(name_key(titles[text, key]))
        return titles

    def _take_out_of(self, row: NamedRow) -> None:
        if any(each.row_goes and self._is_about(row, each) for each in row.columns.values()):
            self.gone.append(row)
            return
        for column, naming in row.columns.items():
            if naming.text is Text.QUOTED:
                row.put(column, type(row.values[column])())
            else:
                row.reword(column, partial(self._reword, row, naming))
        for column in row.holding(Text.KEY) if "name" in row.changed else ():
            row.put(column, name_key(row.values["name"]))

    def _reword(self, row: NamedRow, naming: Naming, old: str, text: Text) -> str:
        if text not in REACH:
            return old
        is_about = self._is_about(row, naming)
        if text in (Text.TITLE, Text.LABEL):
            new = self._titles.get((text, name_key(old)), old)
        elif text is Text.NAME and is_about:
            new = self.search.without_their_name(old)
        elif text is Text.NAME and self.search.is_among(old):
            new = old
        elif text is Text.DETAILS and is_about:
            new = ""
        else:
            new = self._without(old, REACH[text][not is_about])
        if new != old:
            self.texts[old, new] = None
        if not row.within and self.search.may_be_in(new):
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
