"""An event's pot and who wins it, in words."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import groupby

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games.ranking.measures import REACHED
from games.ranking.prizes import BY_LOT, BY_SCORE, BY_STANDINGS, PLACE, Contender, Prize, Prizes, Win, award
from games.rules.wording import counted, listed
from league.amounts import money, short_money
from league.models import Event
from league.names import name_key
from league.reports.standings.entry_totals import EntryTotal, entry_totals, loners_by_player
from league.reports.standings.ranking import standings

TITLES = {
    "loners": gettext_noop("Most loners"),
    "high_game": gettext_noop("High game"),
    "last_place": gettext_noop("Last place"),
}
FIRST_PLACES = (gettext_noop("First place"), gettext_noop("Second place"), gettext_noop("Third place"))
TIE_RULES = {
    BY_STANDINGS: gettext_noop("Those who are level share."),
    BY_SCORE: gettext_noop("Equal scores share, whatever the tie-breaks say."),
    BY_LOT: gettext_noop("A tie goes to the better place in the standings, and then by lot."),
}
PODIUM = Prizes(places=(50, 30, 20))


@dataclass(frozen=True)
class Payout:
    """`worth` is the amount and any goods, for a sentence. `score` is what it was won with."""

    win: Win
    title: str
    name: str
    note: str
    amount: str
    worth: str = ""
    score: str = ""


@dataclass(frozen=True)
class PrizeList:
    """`on_offer` is each prize's title and worth. `notes` are the conditions, and what came of them.

    `uncategorized` entries can win no category's prize.
    """

    prizes: Prizes
    paid: int
    unpaid: int
    on_offer: list[tuple[str, str]]
    payouts: list[Payout]
    notes: list[str]
    currency: str = "$"
    uncategorized: int = 0

    @property
    def pot(self) -> int:
        return self.prizes.pot(self.paid)

    @property
    def shown_pot(self) -> str:
        return money(self.pot, self.currency)

    @property
    def has_worth(self) -> bool:
        return any(each.worth for each in self.payouts)

    @property
    def rewards_loners(self) -> bool:
        return any(each.kind == "loners" for each in self.prizes.offered)

    @property
    def by_prize(self) -> list[list[Payout]]:
        """Those who share a prize are together."""
        return [list(level) for _title, level in groupby(self.payouts, lambda each: each.title)]

    @property
    def sources(self) -> str:
        prizes, sentences = self.prizes, []
        if prizes.fee:
            words = ngettext(
                "{number} fee puts {fee} in the pot.", "{number} fees put {fee} each in the pot.", self.paid
            )
            sentences.append(words.format(number=self.paid, fee=money(prizes.fee, self.currency)))
        if prizes.added:
            sentences.append(_("The club adds {amount}.").format(amount=money(prizes.added, self.currency)))
        return " ".join(sentences)


def prize_list(event: Event, *, with_winners: bool = True) -> PrizeList | None:
    """As things stand. None if the event has no prizes."""
    return _list_for(event, Prizes.from_json(event.prizes), with_winners) if event.prizes else None


def winners(event: Event) -> list[list[Payout]]:
    """Prize by prize or, where there are no prizes, the first three places."""
    return (prize_list(event) or _list_for(event, PODIUM, with_winners=True)).by_prize


def _list_for(event: Event, prizes: Prizes, with_winners: bool) -> PrizeList:
    paid, currency = event.paid_entries().count(), event.currency
    entries = list(event.entries.filter(set_aside=False, first_stage=1).values_list("paid", "category"))
    found = entry_totals(event) if with_winners and not event.is_hidden else []
    totals, pot = {each.entry.pk: each for each in found}, prizes.pot(paid)
    wins = award(prizes, pot, _contenders(event, prizes, found))
    by_points = event.stages.live().count() == 1 and _is_won_on_points(event)
    categories = set(map(name_key, prizes.categories))
    return PrizeList(
        prizes,
        paid,
        sum(not has_paid for has_paid, _category in entries),
        [(_titled(each), _offer(each, prizes, currency)) for each in prizes.offered],
        [_payout(win, totals[win.winner.entry], currency, by_points) for win in wins],
        _notes(prizes, wins, pot, currency),
        currency,
        sum(name_key(category) not in categories for _paid, category in entries) if categories else 0,
    )


def _is_won_on_points(event: Event) -> bool:
    return event.stages.current().measures[0].key == "points"


def _contenders(event: Event, prizes: Prizes, found: list[EntryTotal]) -> list[Contender]:
    """Where players entered singly, their feats are their own, those in a later stage's partnership too."""
    games, best_games = Counter[int](), defaultdict[int, list[int]](list)
    for each in found:
        for who in each.people:
            games[who] += each.attended
            best_games[who] += [] if each.best_played is None else [each.best_played]
    singly = any(each.entry.player_id for each in found)
    loners = loners_by_player(event) if singly else Counter()
    categories = {name_key(each): each for each in prizes.categories}
    on_score = _places_on_score(event, found) if found and prizes.ties == BY_SCORE else {}
    contenders = []
    for each in found:
        entry, feats = each.entry, (0, None) if singly else (each.record.loners, each.best_played)
        if entry.player_id:
            feats = loners[entry.player_id], max(best_games[entry.player_id], default=None)
        played = min(games[who] for who in each.people)
        contenders.append(
            Contender(
                *(entry.pk, frozenset(each.people), played, each.place, *feats, entry.left),
                category=categories.get(name_key(entry.category), ""),
                place_on_score=on_score.get(entry.pk),
                lot=entry.lot,
            )
        )
    return contenders


def _places_on_score(event: Event, found: list[EntryTotal]) -> dict[int, int]:
    """Those level on the first measure take the best of their places. Play-offs and groups have none."""
    table = standings(event)
    if (first := table.stage.measures[0].key) == REACHED.key or table.has_groups or table.stage.number > 1:
        return {}
    scores = {row.record.entry: row.values[first] for row in table.rows if first in row.values}
    best: dict[object, int] = {}
    return {
        each.entry.pk: best.setdefault(scores[each.entry.pk], each.place)
        for each in found
        if each.place and each.entry.pk in scores
    }


def title(kind: str, place: int) -> str:
    if kind != PLACE:
        return _(TITLES[kind])
    return (
        _(FIRST_PLACES[place - 1]) if place <= len(FIRST_PLACES) else _("Place {number}").format(number=place)
    )


def _titled(prize: Prize | Win) -> str:
    words = title(prize.kind, prize.place)
    return f"{words} ({prize.category})" if prize.category else words


def _offer(prize: Prize, prizes: Prizes, currency: str) -> str:
    if prize.percent:
        return f"{prize.percent}%" if prizes.fee or prizes.added else ""
    return prize.goods or short_money(prize.cents, currency)


def _payout(win: Win, total: EntryTotal, currency: str, by_points: bool) -> Payout:
    feats = {
        "loners": counted(win.winner.loners, "loner"),
        "high_game": counted(win.winner.high_game or 0, "point"),
    }
    phrases = [feats[win.kind]] if win.kind in feats else []
    if win.kind == PLACE and not win.category and win.place != win.winner.place:
        phrases.append(_("place {number} in the standings").format(number=win.winner.place))
    if win.level > 1:
        phrases.append(_("shared by {number}").format(number=win.level))
    amount, worth = (
        " + ".join([*([words(win.cents, currency)] if win.cents else []), *win.goods])
        for words in (money, short_money)
    )
    score = feats.get(win.kind, counted(total.points, "point") if by_points else "")
    return Payout(win, _titled(win), total.entry.name, ", ".join(phrases), amount, worth, score)


def _notes(prizes: Prizes, wins: list[Win], pot: int, currency: str) -> list[str]:
    sentences = [_(TIE_RULES[prizes.ties])]
    if prizes.one_each:
        sentences.append(_("Nobody wins more than one prize: they keep the largest, and the others pass on."))
    if prizes.least_games > 1:
        sentences.append(
            _("It takes {number} games played to win a prize.").format(number=prizes.least_games)
        )
    if prizes.shares and any(each.cents for each in prizes.offered):
        sentences.append(_("The shares are of what is left in the pot after the fixed amounts."))
    if prizes.whole:
        sentences.append(_("Each prize is rounded down to a whole amount."))
    if not wins:
        return sentences
    won = {(win.kind, win.place and win.place + at, win.category) for win in wins for at in range(win.level)}
    unwon = [each for each in prizes.offered if each.key not in won]
    for words, some in (
        (_("Not won, and so spread over the other prizes: {prizes}."), [p for p in unwon if p.percent]),
        (_("Not won: {prizes}."), [each for each in unwon if not each.percent]),
    ):
        if some:
            titles = [each[:1].lower() + each[1:] for each in map(_titled, some)]
            sentences.append(words.format(prizes=listed(titles)))
    if pot and (left := pot - sum(win.cents for win in wins)):
        words = (
            _("The club keeps the {amount} left in the pot.")
            if left > 0
            else _("The prizes come to {amount} more than the pot.")
        )
        sentences.append(words.format(amount=money(abs(left), currency)))
    return sentences
