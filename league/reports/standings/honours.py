"""The one list of an event's honours: places, prizes, divisions and draws. Pages only lay it out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.pairing.groups import group_title
from games.ranking import MEASURES
from games.ranking.awards import Award
from games.ranking.measures import REACHED
from games.ranking.payouts import payouts, prizes_taken
from games.ranking.prizes import KINDS, PLACE, Prize, Prizes
from games.rules.wording import listed
from league.amounts import money, short_money
from league.models import Announced, Entry, Event
from league.models.shapes import StoredAward
from league.reports.standings.awards import DIVISION, GROUP, LEAGUE, TEAM, as_award, work_out_awards
from league.reports.standings.draws import DrawLine, draw_lines
from league.reports.standings.entry_totals import event_totals
from league.reports.standings.typed_names import shown_label

TITLES = {
    "loners": gettext_noop("Most loners"),
    "high_game": gettext_noop("High game"),
    "last_place": gettext_noop("Last place"),
    LEAGUE: gettext_noop("League winner"),
    TEAM: gettext_noop("Top team"),
}
FIRST_PLACES = (gettext_noop("First place"), gettext_noop("Second place"), gettext_noop("Third place"))
TOPS = (PLACE, DIVISION, GROUP, LEAGUE)


@dataclass(frozen=True)
class Winner:
    """`score` is what they won with, in words. `entry` is 0 for a draw's winner."""

    entry: int
    name: str
    score: str = ""
    cents: int = 0


@dataclass(frozen=True)
class Honour:
    """Its `winners` share it. `note` says that its prize was passed on, or why it has none."""

    kind: str
    title: str
    winners: list[Winner]
    place: int = 0
    category: str = ""
    prizes: Sequence[Prize] = ()
    note: str = ""
    currency: str = "$"
    reach: str = ""
    """“Champion” or “Runner-up”, after a knockout."""
    draw: DrawLine | None = None
    is_announced: bool = True
    """Not so a second or third place for which the club has no prize. It is still on the podium."""

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.winners]

    @property
    def who(self) -> str:
        return listed(self.names) if self.winners else ""

    @property
    def goods(self) -> list[str]:
        return [each.goods for each in self.prizes if each.goods]

    def worth_to(self, winner: Winner, *, to_the_cent: bool = False) -> str:
        amount = (money if to_the_cent else short_money)(winner.cents, self.currency)
        goods = " + ".join(self.goods)
        goods = _("{prize} to share").format(prize=goods) if goods and len(self.winners) > 1 else goods
        return " + ".join(filter(None, [amount * bool(winner.cents), goods]))

    @property
    def worth(self) -> str:
        if self.draw:
            return self.draw.worth
        if len(self.winners) < 2:
            return "".join(map(self.worth_to, self.winners))
        amounts = dict.fromkeys(short_money(each.cents, self.currency) for each in self.winners if each.cents)
        parts = (_("{prize} each"), " / ".join(amounts)), (_("{prize} to share"), " + ".join(self.goods))
        return " + ".join(words.format(prize=prize) for words, prize in parts if prize)

    @property
    def score(self) -> str:
        return (
            self.draw.detail if self.draw else " / ".join(dict.fromkeys(each.score for each in self.winners))
        )

    @property
    def sentence(self) -> str:
        if self.draw:
            return self.draw.sentence
        if len({(each.score, each.cents) for each in self.winners}) == 1:
            return f"{self.title}: {_with(self.who, self.score, self.worth, self.note)}"
        names = listed([_with(each.name, each.score, self.worth_to(each)) for each in self.winners])
        return ", ".join(filter(None, [f"{self.title}: {names}", self.note]))


def _with(names: str, *details: str) -> str:
    return f"{names} ({', '.join(filter(None, details))})" if any(details) else names


def honours(event: Event, *, with_the_podium: bool = False) -> list[Honour]:
    """As announced or, before the finish, as things stand. What is hidden from whoever looks is left out."""
    won = [each for each in won_in_play(event) if each.is_announced or with_the_podium]
    return [*won, *(of_a_draw(line) for line in draw_lines(event) if line.is_known)]


def won_in_play(event: Event) -> list[Honour]:
    """The honours without the draws."""
    if event.is_hidden:
        return []
    announced = Announced.objects.filter(event=event).first() if event.finished else None
    stored = announced.awards if announced else work_out_awards(event_totals(event))
    paid = event.fees_for_the_pot() if event.prizes else 0
    return _in_words(event, stored, _entries_in(stored), paid)


def older_counting(event: Event) -> list[str]:
    """A sentence, where the winners may differ from the table."""
    kept = Announced.objects.filter(event=event, recounted_awards__isnull=False)
    words = _("The prizes stay as they were announced, when an older Upcard counted in another way.")
    return [words] if event.finished and event.prizes and kept.exists() else []


def prize_changes(before: list[StoredAward], after: list[StoredAward]) -> list[str]:
    """The prizes that change hands, in words."""
    entries, (was, now) = _entries_in([*before, *after]), map(prize_takers, (before, after))

    def names(some: Sequence[int]) -> str:
        return listed([entries[each].name for each in some]) if some else _("nobody")

    return [
        _("The prize for {what} goes to {new} instead of {old}.").format(
            what=in_a_sentence(titled(*key)), old=names(was.get(key, ())), new=names(now.get(key, ()))
        )
        for key in was | now
        if was.get(key) != now.get(key)
    ]


def prize_takers(awards: list[StoredAward]) -> dict[tuple[str, int, str], list[int]]:
    """By `Prize.key`."""
    return {
        (each["kind"], place, each["category"]): sorted(each["entries"])
        for each in awards
        for place in each["prizes"]
    }


def champions(found: Sequence[Honour]) -> list[Honour]:
    """First place, overall or in each category, and the top of each division."""
    return [each for each in found if each.place == 1 and each.kind in TOPS]


def champions_of(events: Sequence[Event]) -> dict[int, list[Honour]]:
    """By event id, for finished events, in the same few queries however many. They come without prizes."""
    rows = Announced.objects.filter(event__in=events).values_list("event", "awards")
    tops = {
        pk: [each for each in awards if each["place"] == 1 and each["kind"] in TOPS] for pk, awards in rows
    }
    entries = _entries_in([each for own in tops.values() for each in own])
    return {pk: [Honour(**_plainly(each, entries, [])) for each in own] for pk, own in tops.items()}


def of_a_draw(line: DrawLine) -> Honour:
    return Honour(line.draw.kind, line.title, [Winner(0, name) for name in line.names], draw=line)


def _entries_in(stored: Sequence[StoredAward]) -> dict[int, Entry]:
    entries = Entry.objects.select_related("player", "partnership").prefetch_related("partnership__members")
    return entries.in_bulk({entry for each in stored for entry in each["entries"]})


def _in_words(
    event: Event, stored: list[StoredAward], entries: Mapping[int, Entry], paid: Fraction | int
) -> list[Honour]:
    if not event.prizes:
        return [Honour(**_plainly(each, entries, [])) for each in stored]
    prizes, awards = Prizes.from_json(event.prizes), [as_award(each) for each in stored]
    amounts, taken = payouts(prizes, prizes.pot(paid), awards), prizes_taken(prizes, awards)
    offered = {each.key for each in prizes.offered}
    has_places = any(kind == PLACE for kind, _place, _category in offered)
    found = [
        Honour(
            **_plainly(each, entries, cents),
            prizes=own,
            note=_note(award, own, offered, stored),
            is_announced=award.kind != PLACE
            or bool(own)
            or award.place == 1
            or not has_places
            or (PLACE, award.place, award.category) in offered,
            currency=event.currency,
        )
        for each, award, cents, own in zip(stored, awards, amounts, taken, strict=True)
    ]
    return sorted(found, key=lambda each: (each.kind not in KINDS, each.kind != PLACE and not each.category))


def _team_of(entry: Entry) -> str:
    return shown_label(entry.event.club, entry.label)


def _plainly(stored: StoredAward, entries: Mapping[int, Entry], cents: list[int]) -> dict[str, Any]:
    """The fields of its honour that no prize has a part in."""
    kind, measure, figures = stored["kind"], MEASURES.get(stored["measure"]), stored["figures"]
    winners = [
        Winner(
            entry,
            _team_of(entries[entry]) if kind == TEAM else entries[entry].name,
            measure.in_figures(figures[at]) if measure and (figures[at] or kind != "loners") else "",
            cents[at] if cents else 0,
        )
        for at, entry in enumerate(stored["entries"])
    ]
    words = titled(kind, stored["place"], stored["category"])
    if stored["passed_on"] and kind != PLACE:
        words = _("The prize for {what}, passed on").format(what=in_a_sentence(words))
    reach = (_("Champion") if figures == [1] else _("Runner-up")) if stored["measure"] == REACHED.key else ""
    return {
        "kind": kind,
        "title": words,
        "winners": winners,
        "place": stored["place"],
        "category": stored["category"],
        "reach": reach,
    }


def _note(
    award: Award, taken: list[Prize], offered: set[tuple[str, int, str]], stored: list[StoredAward]
) -> str:
    if award.kind != PLACE:
        return ""
    if award.passed_on:
        places = listed([in_a_sentence(title(PLACE, each.place)) for each in taken])
        return _("the prize for {what}, passed on").format(what=places)
    if taken or (key := (PLACE, award.place, award.category)) not in offered:
        return ""
    takers = prize_takers(stored)
    if kept := next((each for each, entries in takers.items() if {*entries} >= {*award.entries}), None):
        return _("keeps the prize for {what}").format(what=in_a_sentence(title(*kept[:2])))
    return _("its prize passes on") if key in takers else ""


def title(kind: str, place: int) -> str:
    if kind != PLACE:
        return _(TITLES[kind])
    return (
        _(FIRST_PLACES[place - 1]) if place <= len(FIRST_PLACES) else _("Place {number}").format(number=place)
    )


def titled(kind: str, place: int, category: str) -> str:
    if kind in (DIVISION, GROUP):
        heading = _("Division") if kind == DIVISION else _("Group")
        return _("Winner of {division}").format(division=group_title(heading, category))
    return f"{title(kind, place)} ({category})" if category else title(kind, place)


def in_a_sentence(words: str) -> str:
    return words[:1].lower() + words[1:]
