"""An event's pot and who wins it, in words."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from decimal import Decimal

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games.ranking.prizes import PLACE, Contender, Prizes, Win, award
from games.rules.wording import counted, listed
from league.models import Event
from league.reports.standings.entry_totals import EntryTotal, entry_totals, loners_by_player

TITLES = {
    "loners": gettext_noop("Most loners"),
    "high_game": gettext_noop("High game"),
    "last_place": gettext_noop("Last place"),
}
FIRST_PLACES = (gettext_noop("First place"), gettext_noop("Second place"), gettext_noop("Third place"))


@dataclass(frozen=True)
class Payout:
    win: Win
    title: str
    name: str
    note: str
    amount: str


@dataclass(frozen=True)
class PrizeList:
    """`on_offer` is each prize's title and percentage. `notes` are the conditions, and what came of them."""

    prizes: Prizes
    paid: int
    unpaid: int
    on_offer: list[tuple[str, int]]
    payouts: list[Payout]
    notes: list[str]

    @property
    def pot(self) -> int:
        return self.prizes.pot(self.paid)

    @property
    def shown_pot(self) -> str:
        return money(self.pot, self.prizes.currency)

    @property
    def sources(self) -> str:
        prizes, sentences = self.prizes, []
        if prizes.fee:
            words = ngettext("{number} fee of {fee} is paid.", "{number} fees of {fee} are paid.", self.paid)
            sentences.append(words.format(number=self.paid, fee=money(prizes.fee, prizes.currency)))
        if prizes.added:
            sentences.append(_("The club adds {amount}.").format(amount=money(prizes.added, prizes.currency)))
        return " ".join(sentences)


def money(cents: int, currency: str) -> str:
    figure = number_format(Decimal(cents).scaleb(-2), 2, force_grouping=True)
    if currency[-1:].isalpha():
        return f"{figure}\u00a0{currency}"
    return f"{currency}{figure}"


def prize_list(event: Event, *, with_winners: bool = True) -> PrizeList | None:
    """As things stand. None if the event has no prizes."""
    if not event.prizes:
        return None
    prizes = Prizes.from_json(event.prizes)
    entries = list(event.entries.filter(set_aside=False).values_list("paid", "first_stage"))
    paid = sum(has_paid for has_paid, _stage in entries)
    found = entry_totals(event) if with_winners and not event.is_hidden else []
    names = {each.entry.pk: each.entry.name for each in found}
    wins = award(prizes, prizes.pot(paid), _contenders(event, found))
    return PrizeList(
        prizes,
        paid,
        entries.count((False, 1)),
        [(_title(kind, place), percent) for place, (kind, percent) in enumerate(prizes.shares, 1)],
        [
            Payout(
                win,
                _title(win.kind, win.place),
                names[win.winner.entry],
                _note(win),
                money(win.cents, prizes.currency),
            )
            for win in wins
        ],
        _notes(prizes, wins),
    )


def _contenders(event: Event, found: list[EntryTotal]) -> list[Contender]:
    """Where players entered singly, their feats are their own, those in a later stage's partnership too."""
    games, best_games = Counter[int](), defaultdict[int, list[int]](list)
    for each in found:
        for who in each.people:
            games[who] += each.attended
            best_games[who] += [] if each.best_played is None else [each.best_played]
    singly = any(each.entry.player_id for each in found)
    loners = loners_by_player(event) if singly else Counter()
    contenders = []
    for each in found:
        entry, feats = each.entry, (0, None) if singly else (each.record.loners, each.best_played)
        if entry.player_id:
            feats = loners[entry.player_id], max(best_games[entry.player_id], default=None)
        played = min(games[who] for who in each.people)
        contenders.append(Contender(entry.pk, frozenset(each.people), played, each.place, *feats, entry.left))
    return contenders


def _title(kind: str, place: int) -> str:
    if kind != PLACE:
        return _(TITLES[kind])
    return (
        _(FIRST_PLACES[place - 1]) if place <= len(FIRST_PLACES) else _("Place {number}").format(number=place)
    )


def _note(win: Win) -> str:
    feats = {
        "loners": counted(win.winner.loners, "loner"),
        "high_game": counted(win.winner.high_game or 0, "point"),
    }
    phrases = [feats[win.kind]] if win.kind in feats else []
    if win.kind == PLACE and win.place != win.winner.place:
        phrases.append(_("place {number} in the standings").format(number=win.winner.place))
    if win.level > 1:
        phrases.append(_("shared by {number}").format(number=win.level))
    return ", ".join(phrases)


def _notes(prizes: Prizes, wins: list[Win]) -> list[str]:
    sentences = [_("Those who are level share.")]
    if prizes.one_each:
        sentences.append(_("Nobody wins more than one prize: they keep the largest, and the others pass on."))
    if prizes.least_games > 1:
        sentences.append(
            _("It takes {number} games played to win a prize.").format(number=prizes.least_games)
        )
    won = Counter(win.kind for win in wins)
    unwon = [
        _title(kind, place)
        for place, (kind, _percent) in enumerate(prizes.shares, 1)
        if won[kind] < (place if kind == PLACE else 1)
    ]
    if wins and unwon:
        words = _("Not won, and so spread over the other prizes: {prizes}.")
        sentences.append(words.format(prizes=listed([title.lower() for title in unwon])))
    return sentences
