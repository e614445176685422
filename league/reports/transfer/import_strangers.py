"""Ask who a name is that matches nobody, in a night that the club has with someone whom the file lacks."""

from collections import Counter
from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from league.files.matching import Doubt, Stranger
from league.names import name_key
from league.reports.transfer.import_preview import FileNight, Preview
from league.reports.transfer.night_results import Who, who_is
from league.who.resolver import MOST_OFFERED


def _who(stranger: Stranger, name: str) -> Who:
    return who_is(name, [] if stranger.is_a_title else [name])


def offered_for_strangers(found: Preview) -> dict[str, list[str]]:
    """By person, for those who are new to the club as things stand."""
    offered = {each.key: each.others for each in found.doubts}
    return {
        person: list(map(name_key, offered.get(name_key(each.name), ())))
        for each in found.strangers
        if name_key(each.meant) == name_key(each.name)
        for person in _who(each, each.name)
    }


def ask_about_strangers(found: Preview, nights: Sequence[FileNight]) -> dict[Who, Who]:
    """The questions are the same whatever is answered. Gives whom each open one very likely means."""
    doubts, likely = {each.key: each for each in found.doubts}, dict[Who, Who]()
    stood_for = {person for each in found.strangers for person in _meant(each, nights)}
    asked = list[Doubt]()
    for stranger in found.strangers if any(each.stored for each in nights) else ():
        who, key = _meant(stranger, nights), name_key(stranger.name)
        theirs = [each for each in nights if who <= each.results.totals.keys()]
        beside = set[str]().union(*(each.results.totals for each in theirs)) - stood_for
        names, times, agreed = dict[Who, str](), Counter[Who](), Counter[Who]()
        for night in theirs:
            for other, name, agrees in _missing(night, who, stranger.is_a_title, beside):
                names[other] = name
                times[other] += 1
                agreed[other] += agrees
        if not names:
            continue
        offered = doubts[key].others if key in doubts else ()
        order = sorted(names, key=lambda each: (names[each] not in offered, -agreed[each], names[each]))
        fitting = [each for each in order if names[each] in offered or 2 * agreed[each] >= times[each]]
        others = tuple(dict.fromkeys([*(names[each] for each in fitting or order), *offered]))[:MOST_OFFERED]
        words = (
            _("The club has a night of this file, with the very same scores for {name}, whom the file lacks.")
            if agreed[order[0]] == times[order[0]]
            else _("The club has a night of this file, with scores for {name}, whom the file lacks.")
        )
        asked.append(Doubt(stranger.row, stranger.name, others, words.format(name=names[order[0]])))
        doubts.pop(key, None)
        free = [each for each in fitting if each not in likely.values()]
        if free and key not in found.reading.same:
            likely[who] = free[0]
    if asked:
        found.doubts = [*asked, *doubts.values()]
    return likely


def _meant(stranger: Stranger, nights: Sequence[FileNight]) -> Who:
    """A title that is said to be a pair of the club's stands for its members."""
    entries = (each for night in nights for each in night.results.names.items() if stranger.is_a_title)
    return next((who for who, name in entries if name == stranger.meant), _who(stranger, stranger.meant))


def _missing(
    night: FileNight, who: Who, is_a_title: bool, beside: set[str]
) -> Iterator[tuple[Who, str, bool]]:
    """The stored night's pairs or players whom the file lacks, and whether they have this one's total."""
    if not (stored := night.stored):
        return
    for entry_who, entry in stored.entries.items():
        if is_a_title:
            own = {entry_who: stored.results.names[entry_who]} if entry.partnership_id else {}
            own = {} if entry_who != who and entry_who in night.results.names else own
        else:
            own = {frozenset([each.key]): each.name for each in entry.players if each.key not in beside}
        for other, name in own.items():
            if other <= stored.results.totals.keys() and not other <= beside:
                yield other, name, night.results.agrees_on(min(who), stored.results, min(other))
