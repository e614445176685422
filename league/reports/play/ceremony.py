"""What the projector shows while winners are revealed, or a draw is made."""

import datetime
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.ranking.prizes import KINDS
from games.rules.wording import listed
from league.audience import organizing_if
from league.models import Event, Round, Verb
from league.models.events import Ceremony
from league.reports.standings.draws import DrawLine, lines_for
from league.reports.standings.prizes import Payout, winners

MOST_EARLIER, LONG_NAMES = 4, 26


@dataclass(frozen=True)
class Announcement:
    title: str
    names: list[str]
    worth: str = ""
    detail: str = ""

    @property
    def who(self) -> str:
        return listed(self.names) if self.names else ""

    @property
    def is_long(self) -> bool:
        return len(self.who) > LONG_NAMES


@dataclass(frozen=True)
class OnShow:
    """`now` is None until the first winner is revealed. `earlier` has the latest first."""

    now: Announcement | None
    earlier: list[Announcement]


def running_order(event: Event) -> list[Announcement]:
    """The side prizes, and then the places from the lowest, so that first place comes last."""
    return [_of_a_prize(level) for level in sorted(winners(event), key=_turn)]


def _turn(level: list[Payout]) -> tuple[int, int, bool]:
    win = level[0].win
    return -KINDS.index(win.kind), -win.place, not win.category


def _of_a_prize(level: list[Payout]) -> Announcement:
    worth = " / ".join(dict.fromkeys(each.worth for each in level))
    if worth and len(level) > 1:
        worth = (_("{prize} to share") if level[0].win.goods else _("{prize} each")).format(prize=worth)
    scores = " / ".join(dict.fromkeys(each.score for each in level))
    return Announcement(level[0].title, [each.name for each in level], worth, scores)


def _of_a_draw(line: DrawLine) -> Announcement:
    return Announcement(line.title, line.names, line.worth, line.detail)


def _play_went_on(event: Event, since: datetime.datetime) -> bool:
    return Round.objects.filter(stage__event=event, set_aside=False, started_at__gt=since).exists()


def is_revealing(event: Event) -> bool:
    if event.ceremony != Ceremony.WINNERS:
        return False
    tap = event.log.filter(verb=Verb.PROJECTED).first()
    return not (tap and _play_went_on(event, tap.at))


def ceremony(event: Event) -> OnShow | None:
    """Either kind gives way when the next round starts."""
    if is_revealing(event):
        # The organizer's tap is what makes a hidden winner public.
        with organizing_if(lambda: True):
            shown = running_order(event)[: event.revealed][::-1]
    elif event.ceremony == Ceremony.DRAW:
        made = list(event.draws.filter(set_aside=False).exclude(drawn_at=None).order_by("-drawn_at", "-id"))
        if not (made and made[0].drawn_at) or _play_went_on(event, made[0].drawn_at):
            return None
        shown = [_of_a_draw(line) for line in lines_for(event, made)]
    else:
        return None
    return OnShow(shown[0] if shown else None, shown[1 : 1 + MOST_EARLIER])
