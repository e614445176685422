"""Names that a sheet still has and the club doesn't: an erased person's, or a pair's earlier title.

They are known by their digests, so that no erased name is kept.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.utils.translation import gettext as _

from league.files.nights import Night
from league.files.problems import Ambiguous
from league.files.readings import Reading
from league.models import Club, Import, Player
from league.names import name_key
from league.reports.club.name_digests import name_digest, names_in
from league.reports.transfer.import_preview import Preview
from league.reports.transfer.night_results import Who, who_is
from league.who.pairs import players_named
from league.who.reading import title_and_members


@dataclass(frozen=True)
class LostName:
    """In night number `at` of a file, `typed` stood for whoever is now called `name`."""

    at: int
    typed: str
    name: str
    who: Who
    row: int

    @property
    def warning(self) -> str:
        words = _("Row {row}: these scores go to {name}, as they did before.")
        return words.format(row=self.row, name=self.name)


Lost = frozenset[LostName]


def _by_digest(club: Club) -> dict[str, tuple[str, Who]]:
    found = dict[str, tuple[str, Who]]()
    erasures = dict(club.erasures.exclude(digests=[]).values_list("uid", "digests"))
    for record in Player.objects.filter(club=club, erased=True, uid__in=list(erasures)):
        name = record.person.name
        found |= dict.fromkeys(erasures[record.uid], (name, who_is(name, [name])))
    imports = club.imports.filter(state=Import.State.DONE).exclude(explained=[]).reverse()
    for said in (each for some in imports.values_list("explained", flat=True) for each in some):
        if player := Player.objects.filter(pk=said.get("player", 0)).first():
            found[said["digest"]] = (player.name, who_is(player.name, [player.name]))
        elif pair := club.partnerships.current().filter(pk=said.get("partnership", 0)).first():
            found[said["digest"]] = (pair.name, who_is(pair.name, [each.name for each in pair.players]))
    return found


def lost_names_in(club: Club, nights: Sequence[Night]) -> Lost:
    """All that may be such, though some may be a namesake's."""
    known, digest_of = _by_digest(club), cache(name_digest)
    return frozenset(
        LostName(at, typed, *known[digest_of(typed)], night.first_rows[key])
        for at, night in enumerate(nights if known else ())
        for key, name in night.names.items()
        for typed in (name, *players_named(name))
        if digest_of(typed) in known
    )


def put_in_their_place(nights: Sequence[Night], lost: Lost) -> None:
    for at, night in enumerate(nights):
        if meant := {name_key(each.typed): each.name for each in lost if each.at == at}:
            night.names = {key: _as_meant(name, meant) for key, name in night.names.items()}
            for played in night.rounds:
                played.written = {key: _as_meant(name, meant) for key, name in played.written.items()}


def _as_meant(side: str, meant: dict[str, str]) -> str:
    names = players_named(side)
    if name_key(side) in meant or meant.keys().isdisjoint(map(name_key, names)):
        return meant.get(name_key(side), side)
    title, members = title_and_members(side)[0], " & ".join(meant.get(name_key(each), each) for each in names)
    return f"{title}: {members}" if title else members


def borne_out(club: Club, lost: Lost, found: Preview, *, asks: bool) -> Lost:
    """Those whom a stored night of this file has. A namesake who has joined since gets the other nights."""
    nights = found.compared
    stored = {
        each for each in lost if (night := nights[each.at].stored) and each.who <= night.results.totals.keys()
    }
    taken = {*club.players.values_list("key", flat=True)} if lost else set()
    taken |= {name_key(each) for each in club.partnerships.current().values_list("title", flat=True) if lost}
    shown = {name_key(each.typed) for each in stored} - taken
    erased = set(Player.objects.filter(club=club, erased=True).values_list("name", flat=True) if lost else ())
    for each in sorted(lost, key=lambda each: (each.row, each.typed)) if asks else ():
        is_in_doubt = each.name in erased and name_key(each.typed) not in taken | shown
        if is_in_doubt and _is_said_to_be_erased(found.reading, each.typed, each.name):
            shown.add(name_key(each.typed))
    return frozenset(each for each in lost if each in stored or name_key(each.typed) in shown)


def _is_said_to_be_erased(reading: Reading, typed: str, stand_in: str) -> bool:
    words = _("Someone called {name} was erased from this club. Is this the same person?")
    ways = {
        "same": _("Yes: keep the name out, and give the scores to {name}").format(name=stand_in),
        "new": _("No, or they are back: add the name"),
    }
    question = Ambiguous(words.format(name=typed), f"erased-{name_digest(typed)[:6]}", ways)
    return reading.answer_to(question) == "same"


def without_erased_names(club: Club, export: dict[str, Any], found: Preview) -> dict[str, Any]:
    """An export may be older than an erasure. The stand-in takes that name's place in all its texts."""
    known, names = _by_digest(club), [each["name"] for each in export["players"]]
    meant = {
        name: lost[0]
        for name in (names if known else ())
        if (lost := known.get(name_digest(name)))
        and not club.players.filter(key=name_key(name)).exists()
        and (found.original or _is_said_to_be_erased(found.reading, name, lost[0]))
    }
    if not meant:
        return export
    # A longer name that holds an erased one is someone else's.
    any_name = re.compile(
        rf"(?<!\w)(?:{'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})(?!\w)"
    )

    def reworded(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: reworded(each) for key, each in value.items()}
        if isinstance(value, str):
            return any_name.sub(lambda name: meant.get(name[0], name[0]), value)
        return list(map(reworded, value)) if isinstance(value, list) else value

    return dict(reworded(export))


def without_lost_names(club: Club, warnings: Sequence[str], more: Sequence[str]) -> list[str]:
    """Those that may be stored. `more` are digests that the club is yet to know."""
    digests = {*_by_digest(club), *more} if warnings else set()
    return [each for each in warnings if not (digests and names_in([each], digests))]
