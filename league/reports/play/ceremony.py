"""What the projector shows while winners are revealed, or a draw is made."""

import datetime
from dataclasses import dataclass

from games.ranking.prizes import KINDS
from league.audience import organizing_if
from league.models import Draw, Event, Round, Verb
from league.models.events import Ceremony
from league.reports.standings.draws import current_draws, lines_for
from league.reports.standings.honours import Honour, honours, of_a_draw

MOST_EARLIER, LONG_NAMES = 4, 26


@dataclass(frozen=True)
class OnShow:
    """`now` is None until the first winner is revealed. `earlier` has the latest first."""

    now: Honour | None
    earlier: list[Honour]

    @property
    def has_long_names(self) -> bool:
        return bool(self.now and len(self.now.who) > LONG_NAMES)


def running_order(event: Event) -> list[Honour]:
    """All that the scores decide: the side prizes, and then the places from the lowest, with first last."""
    found = (each for each in honours(event) if not each.draw or each.kind in Draw.BY_SCORE)
    return sorted(found, key=_turn)


def _turn(honour: Honour) -> tuple[int, int, bool]:
    kind = KINDS.index(honour.kind) if honour.kind in KINDS else len(KINDS) + bool(honour.draw)
    return -kind, -honour.place, not honour.category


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
        drawn = [each for each in current_draws(event) if each.drawn_at]
        made = sorted(drawn, key=lambda each: (each.drawn_at, each.pk), reverse=True)
        if not (made and made[0].drawn_at) or _play_went_on(event, made[0].drawn_at):
            return None
        # The room sees the projector, whoever is logged in at it.
        with organizing_if(lambda: False):
            shown = [of_a_draw(line) for line in lines_for(event, made)]
    else:
        return None
    return OnShow(shown[0] if shown else None, shown[1 : 1 + MOST_EARLIER])
