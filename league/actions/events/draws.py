"""Door prizes, a 50/50, a hidden score and a jackpot. A draw can't be undone."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import SystemRandom

from django.utils import timezone
from django.utils.translation import gettext as _

from games.refusal import Refusal
from league.actions.changing import amend_draws, changing, changing_club
from league.actions.log.changes import Change
from league.actions.steps.lucky_scores import rollovers
from league.actors import Actor
from league.models import Draw, Entry, Event, Verb
from league.models.events import Ceremony
from league.reports.events.presence import presence
from league.reports.standings.draws import lucky_totals, lucky_winners
from league.reports.standings.entry_totals import event_totals
from league.shown import Shown

LOT = SystemRandom()


def list_draws(event: Event, draws: list[Draw], *, by: Actor) -> None:
    for draw in draws:
        with changing(event, by, Verb.LISTED_DRAW, even_if_finished=True) as change:
            if (
                draw.kind == Draw.Kind.JACKPOT
                and event.draws.filter(kind=draw.kind, set_aside=False).exists()
            ):
                raise Refusal("jackpot", "This event has a jackpot already. Remove that one first.")
            draw.event = event
            change.add(draw)


@contextmanager
def _changing(draw: Draw, by: Actor, verb: Verb) -> Iterator[Change]:
    """A jackpot reaches into the next event, so the club's lock comes first."""
    event = draw.event
    with changing_club(event.club), changing(event, by, verb, even_if_finished=True) as change:
        draw.refresh_from_db()
        if draw.set_aside:
            raise Refusal("no_draw", "That draw has been removed.")
        yield change


def _refuse_if_made(draw: Draw) -> None:
    if draw.drawn_at:
        raise Refusal(
            "drawn", "That draw has been made, and it stands. For another winner, add another draw."
        )


def drop_draw(draw: Draw, *, by: Actor) -> None:
    with _changing(draw, by, Verb.DROPPED_DRAW) as change:
        _refuse_if_made(draw)
        change.set(draw, set_aside=True)


def make_draw(draw: Draw, *, by: Actor, with_the_unseen: bool = False) -> None:
    """Any but a 50/50. The projector shows it. The organizer may vouch for those whom nothing shows here."""
    with _changing(draw, by, Verb.DREW) as change:
        _refuse_if_made(draw)
        if draw.kind == Draw.Kind.FIFTY_FIFTY:
            raise Refusal("tickets", "A 50/50 needs its ticket money. Fill that in first.")
        if draw.kind == Draw.Kind.DOOR:
            if not (hat := _in_the_hat(change, with_the_unseen)):
                raise Refusal(
                    "empty_hat", "Nobody is here who hasn't won a door prize. Check people in first."
                )
            change.set(draw, winners=[LOT.choice(hat)])
        else:
            _draw_a_score(change, draw)
        _announce(change, draw)
        if draw.kind == Draw.Kind.JACKPOT:
            amend_draws([(each, {"carried": each.carried}) for each in rollovers(draw)], by)


def _announce(change: Change, draw: Draw) -> None:
    change.set(draw, drawn_at=timezone.now())
    change.set(draw.event, ceremony=Ceremony.DRAW.value)


def draw_again(draw: Draw, *, by: Actor, shown: Shown, with_the_unseen: bool = False) -> None:
    """A door prize's winner isn't here. With nobody left in the hat, it goes back to being undrawn."""
    with _changing(draw, by, Verb.REDREW) as change:
        if draw.kind != Draw.Kind.DOOR or not draw.winners or shown.differs("winner", draw.winners):
            raise Refusal("redrawn", "That prize has another winner by now. Look at the page again.")
        words = _("{name} loses this prize, and is in no later draw for one. That can't be undone.")
        lines = [words.format(name=each.name) for each in draw.event.entries.filter(pk__in=draw.winners)]
        by.must_confirm(_("Draw again?"), lines, _("Not here: draw again"))
        change.about = {"entries": draw.winners}
        change.set(draw, not_here=[*draw.not_here, *draw.winners], winners=[])
        if hat := _in_the_hat(change, with_the_unseen):
            change.set(draw, winners=[LOT.choice(hat)])
            _announce(change, draw)
        else:
            change.set(draw, drawn_at=None)


def _in_the_hat(change: Change, with_the_unseen: bool) -> list[int]:
    """Whoever is here, and hasn't been drawn for a door prize yet."""
    event, found = change.event, presence(change.event)
    doors = event.draws.filter(kind=Draw.Kind.DOOR)
    drawn = {entry for draw in doors for entry in (*draw.winners, *draw.not_here)}
    unseen = [each for each in found.unseen if each.pk not in drawn]
    change.by.must_confirm(
        _("Nothing shows that these are here. Draw without them?"),
        [each.name for each in unseen],
        _("Draw now"),
        offer=_("They are here: put them in the hat"),
    )
    return [each.pk for each in (*found.here, *(unseen if with_the_unseen else ())) if each.pk not in drawn]


def _draw_a_score(change: Change, draw: Draw) -> None:
    totals = lucky_totals(event_totals(draw.event))
    if not totals:
        raise Refusal(
            "no_scores", "This draw goes by the scores, and there are none yet. Make it after play."
        )
    if not draw.event.finished:
        lines = [_("Its number can't be drawn again. Who wins it follows the totals until the finish.")]
        change.by.must_confirm(_("The event isn't finished. Draw now?"), lines, _("Draw now"))
    number = LOT.randint(min(totals.values()), max(totals.values())) if draw.target is None else draw.target
    change.set(draw, number=number)
    change.set(draw, winners=lucky_winners(draw, totals))


def settle_fifty_fifty(
    draw: Draw, cents: int, winner: Entry | str, tickets: tuple[int, int] | None, *, by: Actor
) -> None:
    """`winner` is an entry, a guest's name, or empty until they come forward.

    Given the first and last of the `tickets`, Upcard draws one. The rest can be corrected later.
    """
    with _changing(draw, by, Verb.DREW) as change:
        is_new = not draw.drawn_at
        if tickets:
            _refuse_if_made(draw)
            change.set(draw, number=LOT.randint(*tickets))
        winners, guest = ([], winner) if isinstance(winner, str) else ([winner.pk], "")
        change.set(draw, cents=cents, winners=winners, guest=guest)
        if is_new and (tickets or winner):
            _announce(change, draw)
        else:
            change.verb = Verb.AMENDED_DRAW


def copy_draws(event: Event, again: Event, *, by: Actor) -> None:
    """Not yet drawn. A jackpot that nobody won is brought forward."""
    if again.draws.exists():
        return
    copies = [
        Draw(
            kind=each.kind,
            goods=each.goods,
            cents=0 if each.kind == Draw.Kind.FIFTY_FIFTY else each.cents,
            carried=each.rolls_over,
            target=each.target if each.kind == Draw.Kind.JACKPOT else None,
        )
        for each in event.draws.filter(set_aside=False)
    ]
    list_draws(again, copies, by=by)
