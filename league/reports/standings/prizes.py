"""An event's pot, what is on offer, and the conditions."""

from dataclasses import dataclass
from fractions import Fraction

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games.ranking.prizes import BY_LOT, BY_SCORE, BY_STANDINGS, KINDS, Prize, Prizes
from games.rules.wording import listed
from league.amounts import money, short_money
from league.models import Event
from league.names import name_key
from league.reports.standings.honours import (
    Honour,
    Winner,
    in_a_sentence,
    older_counting,
    titled,
    won_in_play,
)

TIE_RULES = {
    BY_STANDINGS: gettext_noop("Those who are level share."),
    BY_SCORE: gettext_noop("Equal scores share, whatever the tie-breaks say."),
    BY_LOT: gettext_noop("A tie goes to the better place in the standings, and then by lot."),
}


@dataclass(frozen=True)
class Payout:
    """One winner's line on a list of prizes."""

    honour: Honour
    winner: Winner

    @property
    def amount(self) -> str:
        return self.honour.worth_to(self.winner, to_the_cent=True)

    @property
    def note(self) -> str:
        honour, level = self.honour, len(self.honour.winners)
        feat = self.winner.score if honour.kind in ("loners", "high_game") else ""
        shared = _("shared by {number}").format(number=level) if level > 1 else ""
        return " · ".join(filter(None, [feat, shared, honour.note]))


@dataclass(frozen=True)
class PrizeList:
    """`on_offer` is each prize's title and worth. `notes` are the conditions, and what came of them.

    `uncategorized` entries can win no category's prize.
    """

    prizes: Prizes
    paid: Fraction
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
        return any(each.amount for each in self.payouts)

    @property
    def rewards_loners(self) -> bool:
        return any(each.kind == "loners" for each in self.prizes.offered)

    @property
    def sources(self) -> str:
        prizes, sentences = self.prizes, []
        if prizes.fee:
            words = ngettext(
                "{number} fee puts {fee} in the pot.",
                "{number} fees put {fee} each in the pot.",
                1 if self.paid == 1 else 2,
            )
            sentences.append(
                words.format(number=f"{round(float(self.paid), 2):g}", fee=money(prizes.fee, self.currency))
            )
        if prizes.added:
            sentences.append(_("The club adds {amount}.").format(amount=money(prizes.added, self.currency)))
        return " ".join(sentences)


def prize_list(event: Event, *, with_winners: bool = True) -> PrizeList | None:
    """None if the event has no prizes."""
    if not event.prizes:
        return None
    prizes, paid, currency = Prizes.from_json(event.prizes), event.fees_for_the_pot(), event.currency
    entries = list(event.entries.filter(set_aside=False, first_stage=1).values_list("paid", "category"))
    won = (
        [each for each in won_in_play(event) if each.kind in KINDS and each.is_announced]
        if with_winners
        else []
    )
    categories = set(map(name_key, prizes.categories))
    return PrizeList(
        prizes,
        paid,
        sum(not has_paid for has_paid, _category in entries),
        [(titled(*each.key), _offer(each, prizes, currency)) for each in prizes.offered],
        [Payout(honour, winner) for honour in won for winner in honour.winners],
        [
            *_conditions(prizes),
            *(_left_over(prizes, won, prizes.pot(paid), currency) if won else ()),
            *older_counting(event),
        ],
        currency,
        sum(name_key(category) not in categories for _paid, category in entries) if categories else 0,
    )


def _offer(prize: Prize, prizes: Prizes, currency: str) -> str:
    if prize.percent:
        return f"{prize.percent}%" if prizes.fee or prizes.added else ""
    return prize.goods or short_money(prize.cents, currency)


def _conditions(prizes: Prizes) -> list[str]:
    sentences = [_(TIE_RULES[prizes.ties])]
    if prizes.one_each:
        sentences.append(_("Nobody wins more than one prize: they keep the best, and the others pass on."))
    if prizes.least_games > 1:
        sentences.append(
            _("It takes {number} games played to win a prize.").format(number=prizes.least_games)
        )
    if prizes.shares and any(each.cents for each in prizes.offered):
        sentences.append(_("The shares are of what is left in the pot after the fixed amounts."))
    if prizes.whole:
        sentences.append(_("Each prize is rounded down to a whole amount."))
    return sentences


def _left_over(prizes: Prizes, won: list[Honour], pot: int, currency: str) -> list[str]:
    taken, sentences = {prize for each in won for prize in each.prizes}, []
    unwon = [each for each in prizes.offered if each not in taken]
    for words, some in (
        (_("Not won, and so spread over the other prizes: {prizes}."), [p for p in unwon if p.percent]),
        (_("Not won: {prizes}."), [each for each in unwon if not each.percent]),
    ):
        if some:
            sentences.append(words.format(prizes=listed([in_a_sentence(titled(*each.key)) for each in some])))
    if pot and (left := pot - sum(winner.cents for each in won for winner in each.winners)):
        words = (
            _("The club keeps the {amount} left in the pot.")
            if left > 0
            else _("The prizes come to {amount} more than the pot.")
        )
        sentences.append(words.format(amount=money(abs(left), currency)))
    return sentences
