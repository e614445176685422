"""The treasurer's sheet: all that came in and went out, in cents."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from django.utils.translation import gettext as _

from games.ranking.payouts import split
from league.amounts import money, short_money
from league.audience import organizing_if
from league.models import Draw, Entry, Event, MoneyLine
from league.names import alphabetical, name_key
from league.reports.events.fines import Fines, fines
from league.reports.standings.draws import DrawLine, draw_lines
from league.reports.standings.prizes import prize_list


@dataclass(frozen=True)
class Item:
    """`typed` is the line that the organizer added, if it is one."""

    words: str
    cents: int
    typed: MoneyLine | None = None


@dataclass(frozen=True)
class TeamShare:
    """What a team's people brought in, and its part of what was raised, in that proportion."""

    name: str
    brought: int
    raised: int


@dataclass(frozen=True)
class Takings:
    """`added` is the club's own money in the pot. It is in the cash box, but nobody raised it."""

    event: Event
    money_in: list[Item]
    money_out: list[Item]
    added: int
    counted: int | None
    fines: Fines
    brought: dict[str, int]

    @property
    def total_in(self) -> int:
        return sum(each.cents for each in self.money_in)

    @property
    def total_out(self) -> int:
        return sum(each.cents for each in self.money_out)

    @property
    def balance(self) -> int:
        return self.total_in - self.total_out

    @property
    def raised(self) -> int:
        return self.balance - self.added

    @property
    def is_empty(self) -> bool:
        return not (self.money_in or self.money_out)

    @property
    def headline(self) -> str:
        if self.raised < 0:
            words = _("The event cost the club {amount}.")
        elif not self.raised:
            words = _("The event broke even.")
        else:
            words = _("We raised {amount} for {cause}.") if self.event.cause else _("We raised {amount}.")
        return words.format(amount=short_money(abs(self.raised), self.event.currency), cause=self.event.cause)

    @property
    def verdict(self) -> str:
        """On the money that was counted."""
        if self.counted is None:
            return ""
        if not (over := self.counted - self.balance):
            return _("The money counted agrees with the sheet, to the cent.")
        words = (
            _("The money counted is {amount} over.")
            if over > 0
            else _("The money counted is {amount} short.")
        )
        return words.format(amount=money(abs(over), self.event.currency))

    @property
    def teams(self) -> list[TeamShare]:
        """The most first. What counts for no team is last, with no name."""
        if not any(self.brought):
            return []
        names = sorted(self.brought, key=lambda name: (not name, -self.brought[name], alphabetical(name)))
        parts = split(max(0, self.raised), [Fraction(self.brought[name]) for name in names])
        return [TeamShare(name, self.brought[name], part) for name, part in zip(names, parts, strict=True)]


def takings(event: Event) -> Takings:
    with organizing_if(lambda: True):
        prizes, draws = prize_list(event), draw_lines(event)
    paid, owed = list(event.paid_entries()), fines(event)
    refunded = list(event.entries.filter(refunded__gt=0).select_related("player", "partnership"))
    lines = list(event.money_lines.filter(set_aside=False))
    received = [each for each in lines if each.kind not in (MoneyLine.Kind.COST, MoneyLine.Kind.COUNTED)]
    added = prizes.prizes.added if prizes else 0
    money_in = [
        *_fees(event, paid),
        Item(_("Fees that were later refunded"), sum(entry.refunded for entry in refunded)),
        Item(_times(_("Fines, as recorded"), owed.count, event.fine, event), owed.count * event.fine),
        *_drawn_in(draws),
        *(_typed(line, event) for line in received),
        Item(_("Added by the club"), added),
    ]
    money_out = [
        *(Item(_("Refund to {name}").format(name=entry.name), entry.refunded) for entry in refunded),
        *(
            Item(
                f"{each.honour.title}: {each.winner.name}"
                + f" ({each.honour.note})" * bool(each.honour.note),
                each.winner.cents,
            )
            for each in (prizes.payouts if prizes else ())
        ),
        *map(_drawn_out, draws),
        *(_typed(line, event) for line in lines if line.kind == MoneyLine.Kind.COST),
    ]
    credits = [
        *((entry.label, entry.fee_paid) for entry in paid),
        *((each.label, each.cents) for each in owed.owed),
        *((line.label, line.total) for line in received),
        *(("", each.draw.cents) for each in draws if each.draw.kind == Draw.Kind.FIFTY_FIFTY),
    ]
    return Takings(
        event,
        [each for each in money_in if each.cents],
        [each for each in money_out if each.cents],
        added,
        next((each.total for each in reversed(lines) if each.kind == MoneyLine.Kind.COUNTED), None),
        owed,
        _by_team(credits),
    )


def _times(words: str, count: int, cents: int, event: Event) -> str:
    return f"{words}: {count} × {money(cents, event.currency)}"


def _fees(event: Event, paid: list[Entry]) -> Iterator[Item]:
    titles = {event.price: _("Fees paid ahead"), event.door_price: _("Fees paid at the door")}
    for cents, count in sorted(Counter(entry.fee_paid for entry in paid).items()):
        words = titles[cents] if event.has_two_prices and cents in titles else _("Fees")
        yield Item(_times(words, count, cents, event), count * cents)


def _typed(line: MoneyLine, event: Event) -> Item:
    words = f"{line} ({line.label})" if line.label else str(line)
    return Item(_times(words, line.times, line.cents, event) if line.times > 1 else words, line.total, line)


def _drawn_in(draws: list[DrawLine]) -> Iterator[Item]:
    for draw in (each.draw for each in draws):
        yield Item(_("Jackpot brought forward"), draw.carried)
        if draw.kind == Draw.Kind.FIFTY_FIFTY:
            yield Item(_("50/50 tickets"), draw.cents)


def _drawn_out(line: DrawLine) -> Item:
    """What isn't drawn yet is put by."""
    if line.draw.rolls_over:
        return Item(_("Jackpot carried forward"), line.draw.rolls_over)
    return Item(f"{line.title}: {line.who}" if line.who else line.title, line.draw.prize)


def _by_team(credits: list[tuple[str, int]]) -> dict[str, int]:
    spelt: dict[str, str] = {}
    brought = Counter[str]()
    for label, cents in credits:
        brought[spelt.setdefault(name_key(label), label)] += cents
    return dict(+brought)


def absent_payers(event: Event) -> list[Entry]:
    """Those who paid, and have left or never came."""
    return [
        each
        for each in event.paid_entries().select_related("player", "partnership")
        if each.left or each.set_aside
    ]
