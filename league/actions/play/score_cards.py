"""Take score cards, from the organizer's keyboard or from a player's own phone."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from games.refusal import Refusal
from games.rules.score_cards import WrittenCard
from league.actions.changing import changing
from league.actions.log.changes import Change
from league.actors import Actor
from league.models import Entry, ScoreCard, Stage, Verb
from league.modes import mode_of
from league.shown import NOTHING_SHOWN, Shown

LONERS, EUCHRED = 0, -1
TYPED_IN = "organizer"
"""In place of a phone's mark, which is longer."""


def stage_and_card(change: Change, entry: Entry) -> tuple[Stage, ScoreCard | None]:
    stage = entry.event.stages.current()
    entry.refresh_from_db(fields=["set_aside"])
    if not stage.format.takes_cards or entry.set_aside:
        raise Refusal("no_card", "That card is no longer part of this event. Look at the page again.")
    change.about["entries"] = [entry.pk]
    change.relies_on(entry, "set_aside")
    change.relies_on(stage, "format_key", "set_aside")
    return stage, stage.cards.filter(entry=entry, set_aside=False).first()


def stage_key(stage: Stage) -> str:
    """What the cards page shows of its stage."""
    return f"{stage.number} {stage.format_key}"


def check_stage(stage: Stage, shown: Shown) -> None:
    if not stage.format.takes_cards or shown.text("stage") not in ("", stage_key(stage)):
        raise Refusal(
            "other_stage", "It was typed on a page from before the stage or the format changed. Check it."
        )


def _write(
    change: Change, stage: Stage, entry: Entry, row: ScoreCard | None, card: WrittenCard, phone: str
) -> None:
    values = card.to_json() | {"phone": phone, "late": {}}
    change.about["totals"] = [*([row.card.total] if row and not row.card.is_blank else []), card.total]
    if row is None:
        change.add(ScoreCard(stage=stage, entry=entry, **values))
    else:
        change.set(row, **values)


def in_words(card: WrittenCard) -> str:
    words = f"{card.games_in_words} = {card.total}" if card.scores else str(card.total)
    if card.loners is not None:
        words = _("{total}, loners {loners}").format(total=words, loners=card.loners_in_words)
    if card.euchred is not None:
        words = _("{total}, times euchred {number}").format(total=words, number=card.euchred)
    return words


def type_card(entry: Entry, card: WrittenCard, *, by: Actor, shown: Shown = NOTHING_SHOWN) -> None:
    """From then on no phone can change it. It asks before it replaces a card that was not `shown`."""
    with changing(entry.event, by, Verb.SAVED_CARD) as change:
        put_card(change, entry, card, shown)


def put_card(change: Change, entry: Entry, card: WrittenCard, shown: Shown, phone: str = TYPED_IN) -> None:
    stage, row = stage_and_card(change, entry)
    check_stage(stage, shown)
    stage.format.check_card(card)
    if row and not row.card.is_blank and row.card != card and shown.differs("card", in_words(row.card)):
        change.by.must_confirm(
            _("{name} has a card already. Replace it?").format(name=entry.name),
            [_("{old} becomes {new}.").format(old=in_words(row.card), new=in_words(card))],
            _("Replace it"),
        )
    _write(change, stage, entry, row, card, phone)


def keep_own_card(entry: Entry, boxes: Mapping[int, int | None], *, phone: str, by: Actor) -> WrittenCard:
    """The first phone to save a card keeps it.

    `boxes` are by game, with the counts under `LONERS` and `EUCHRED`. Only those that were changed are given,
    so a page that is out of date wipes nothing. What comes after the finish waits for the organizer.
    """
    with changing(entry.event, by, Verb.SAVED_CARD, even_if_finished=True) as change:
        stage, row = stage_and_card(change, entry)
        if "whose_card" not in mode_of(stage).pages:
            raise Refusal("closed", "The cards are closed. Ask the organizer.")
        if row and row.phone == TYPED_IN:
            raise Refusal("taken", "The organizer has this card now. Ask them to change it.")
        if row and row.phone not in ("", phone):
            raise Refusal("taken", "Another phone keeps this card. If it is yours, ask the organizer.")
        old = row.latest if row else WrittenCard()
        by_number = dict(enumerate(old.games, 1)) | {box: boxes[box] for box in boxes if box > 0}
        loners, euchred = boxes.get(LONERS, old.loners), boxes.get(EUCHRED, old.euchred)
        last = max((number for number, points in by_number.items() if points is not None), default=0)
        scores = tuple(by_number.get(number) for number in range(1, last + 1))
        card = WrittenCard(scores, None if scores else old.written, loners, euchred=euchred)
        if entry.event.finished and card != old:
            change.verb = Verb.SENT_LATE_CARD
            change.set(
                row or change.add(ScoreCard(stage=stage, entry=entry, phone=phone)), late=card.to_json()
            )
        elif not entry.event.finished and (row or card != old):
            _write(change, stage, entry, row, card, phone)
        return card


def give_up_card(entry: Entry, *, phone: str, by: Actor) -> None:
    """For a phone that kept someone else's card by mistake."""
    with changing(entry.event, by, Verb.REMOVED_CARD) as change:
        if (row := stage_and_card(change, entry)[1]) and phone and row.phone == phone:
            change.set(row, set_aside=True)


def free_card(entry: Entry, *, by: Actor) -> None:
    """The next phone to save keeps it."""
    with changing(entry.event, by, Verb.FREED_CARD) as change:
        if row := stage_and_card(change, entry)[1]:
            change.set(row, phone="")
