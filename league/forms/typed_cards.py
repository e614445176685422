"""A row of the cards page exactly as it was typed, and what keeps it from being saved now."""

import re
from collections.abc import Mapping
from functools import cached_property

from django.utils.translation import gettext as _

from games.refusal import Refusal
from league.actions.play.score_cards import in_words
from league.forms.score_cards import CardForm
from league.models.waiting import BOXES
from league.reports.who.choices import Whom
from league.reports.who.rooms import Room

LONGEST_BOX = 1000


def boxes_in(sent: Mapping[str, object]) -> dict[str, str]:
    """The text of the boxes after the name. PostgreSQL can't store a null character."""
    return {name: str(sent.get(name, ""))[:LONGEST_BOX].replace("\0", "\ufffd") for name in BOXES}


def check_name(whom: Whom, boxes: Mapping[str, str]) -> None:
    """Refuse a name about which there is not even a question to ask."""
    if re.search(r"\D \d+$", whom.typed) and not (whom.offered or boxes["written"] or boxes["games"]):
        raise Refusal(
            "in_the_name", "Press Tab after the name, and type the score in its own box.", field="who"
        )
    if whom.trouble and not whom.offered:
        raise whom.trouble


class TypedCard:
    """Its `form` holds what was typed, with each mistake beside its box."""

    def __init__(self, room: Room, name: str, boxes: Mapping[str, str]) -> None:
        self.stage, self.whom = room.stage, room.who(name)
        self.form = CardForm({**boxes, "who": name}, None, room.stage)
        with self.form.showing_refusals():
            is_readable = self.form.is_valid()
            check_name(self.whom, boxes)
            if is_readable:
                self.stage.format.check_card(self.form.card)

    @property
    def mistakes(self) -> list[str]:
        return [f"{field.label}: {error}" for field in self.form for error in field.errors]

    @cached_property
    def replaces(self) -> str:
        """In words, the other card of whoever is surely meant."""
        entry = self.whom.sure and self.whom.sure.entry
        row = entry and self.stage.cards.filter(entry=entry, set_aside=False).first()
        is_other = row and self.form.is_valid() and not row.card.is_blank and row.card != self.form.card
        return in_words(row.card) if row and is_other else ""

    @property
    def obstacle(self) -> str:
        """Empty if there is none, or only a question about the name."""
        if self.stage.event.finished:
            return _("The event is finished. To count this card, reopen it.")
        if not self.stage.format.takes_cards:
            return _("This event takes no cards now. Enter the scores by table, and throw this card away.")
        if self.whom.sure and self.replaces:
            return _("{name} has a card already: {card}.").format(
                name=self.whom.sure.name, card=self.replaces
            )
        return " ".join(self.mistakes)
