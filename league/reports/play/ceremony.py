"""What the projector shows while winners are revealed, or a draw is made."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from league.audience import organizing_if
from league.models import Event, Round
from league.models.events import Ceremony
from league.reports.standings.draws import DrawLine, lines_for
from league.reports.standings.prizes import Payout, winners

MOST_EARLIER = 4


@dataclass(frozen=True)
class Announcement:
    title: str
    names: list[str]
    worth: str = ""
    detail: str = ""


@dataclass(frozen=True)
class OnShow:
    """`now` is None until the first winner is revealed. `earlier` has the latest first."""

    now: Announcement | None
    earlier: list[Announcement]


def running_order(event: Event) -> list[Announcement]:
    """The side prizes, and then the places from the lowest, so that first place comes last."""
    order = sorted(
        winners(event),
        key=lambda level: (level[0].win.place > 0, -level[0].win.place, not level[0].win.category),
    )
    return [_of_a_prize(level) for level in order]


def _of_a_prize(level: list[Payout]) -> Announcement:
    worth = " / ".join(dict.fromkeys(each.worth for each in level))
    if worth and len(level) > 1:
        worth = (_("{prize} to share") if level[0].win.goods else _("{prize} each")).format(prize=worth)
    scores = " / ".join(dict.fromkeys(each.score for each in level))
    return Announcement(level[0].title, [each.name for each in level], worth, scores)


def _of_a_draw(line: DrawLine) -> Announcement:
    return Announcement(line.title, line.names, line.worth, line.detail)


def ceremony(event: Event) -> OnShow | None:
    """A draw gives way when the next round starts."""
    if event.ceremony == Ceremony.WINNERS:
        # The organizer's tap is what makes a hidden winner public.
        with organizing_if(lambda: True):
            shown = running_order(event)[: event.revealed][::-1]
    elif event.ceremony == Ceremony.DRAW:
        made = list(event.draws.filter(set_aside=False).exclude(drawn_at=None).order_by("-drawn_at", "-id"))
        rounds = Round.objects.filter(stage__event=event, set_aside=False)
        if not made or rounds.filter(started_at__gt=made[0].drawn_at).exists():
            return None
        shown = [_of_a_draw(line) for line in lines_for(event, made)]
    else:
        return None
    return OnShow(shown[0] if shown else None, shown[1 : 1 + MOST_EARLIER])
