"""An event's draws: who wins those that go by the scores, and all of them in words."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.ranking.lucky_scores import exactly, nearest, reaching
from games.rules.wording import listed
from league.amounts import short_money
from league.models import Draw, Entry, Event
from league.reports.standings.entry_totals import EventTotals, event_totals
from league.reports.standings.typed_names import shown_guest


@dataclass(frozen=True)
class DrawLine:
    """`worth` is what can be won. `detail` is the number that decides it, and what came of that.

    The outcome of one that goes by the scores `is_secret` for as long as the standings are.
    """

    draw: Draw
    worth: str
    names: list[str]
    detail: str
    is_secret: bool = False

    @property
    def is_known(self) -> bool:
        return bool(self.draw.drawn_at) and not self.is_secret

    @property
    def title(self) -> str:
        return str(self.draw)

    @property
    def who(self) -> str:
        return listed(self.names) if self.names else ""

    @property
    def sentence(self) -> str:
        heading = ", ".join(filter(None, (self.title, self.worth)))
        outcome = f"{self.who} ({self.detail})" if self.who and self.detail else self.who or self.detail
        return f"{heading}: {outcome}" if outcome else heading


def lucky_totals(totals: EventTotals) -> dict[int, int]:
    """By entry, the points that a hidden score or a jackpot goes by."""
    return {each.entry.pk: each.points for each in totals.entries if each.entry.first_stage == 1}


def lucky_winners(draw: Draw, totals: Mapping[int, int]) -> list[int]:
    """Of a hidden score or a jackpot whose number is drawn."""
    assert draw.number is not None
    wins = nearest if draw.kind == Draw.Kind.HIDDEN_SCORE else exactly if draw.target is None else reaching
    return wins(totals, draw.number)


def current_draws(event: Event) -> list[Draw]:
    """Until the finish stores their winners, those that go by the scores are counted as things stand."""
    draws = list(event.draws.filter(set_aside=False))
    for draw in () if event.finished else draws:
        if draw.kind in Draw.BY_SCORE and draw.number is not None:
            draw.winners = lucky_winners(draw, lucky_totals(event_totals(event)))
    return draws


def draw_lines(event: Event) -> list[DrawLine]:
    return lines_for(event, current_draws(event))


def lines_for(event: Event, draws: Iterable[Draw]) -> list[DrawLine]:
    draws = list(draws)
    entries = Entry.objects.select_related("player", "partnership").in_bulk(
        {entry for draw in draws for entry in draw.winners}
    )
    lines = []
    for draw in draws:
        worth = draw.goods or (short_money(draw.prize, event.currency) if draw.prize else "")
        if draw.drawn_at and draw.kind in Draw.BY_SCORE and event.is_hidden:
            lines.append(DrawLine(draw, worth, [], _("drawn, and a secret until the prizes"), is_secret=True))
        else:
            guests = [shown_guest(event.club, draw.guest)] if draw.guest.strip() else []
            names = [entries[entry].name for entry in draw.winners] + guests
            lines.append(DrawLine(draw, worth, names, _detail(draw)))
    return lines


def _detail(draw: Draw) -> str:
    if draw.kind == Draw.Kind.FIFTY_FIFTY:
        return "" if draw.number is None else _("ticket {number}").format(number=draw.number)
    if draw.kind == Draw.Kind.JACKPOT and draw.target is not None:
        if draw.drawn_at and not draw.winners:
            return _("nobody reached {number}, so it rolls over").format(number=draw.target)
        return _("for a total of {number} or more").format(number=draw.target)
    if draw.number is None:
        return ""
    if not draw.winners:
        return _("nobody scored {number}, so it rolls over").format(number=draw.number)
    return _("the number was {number}").format(number=draw.number)
