"""A form that asks about what was typed in it, with questions that it adds as it is checked."""

import hashlib
from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from league.forms.base import Form, radio_field
from league.names import name_key
from league.who.resolver import Answer, Resolver, explained

SOMEONE_NEW = " new"
"""No name begins with a space."""


def field_about(name: str, kind: str = "ask_who") -> str:
    return f"{kind}_{hashlib.sha256(name_key(name).encode()).hexdigest()[:10]}"


class Asking(Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.slips = list[tuple[str, str]]()
        """Each name that was explained, with the member who was meant."""

    @property
    def questions(self) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name.startswith(("twice_", "ask_"))]

    def ask(self, field: str, question: str, answers: dict[str, str], error: str, help_text: str = "") -> str:
        """Empty until it is answered."""
        answer = str(self.data.get(field)) if self.data.get(field) in answers else ""
        if field not in self.fields:
            # The browser mustn't insist, for another format or another list may leave nothing to ask.
            self.fields[field] = radio_field(question, answers, required=False, help_text=help_text)
            if not answer:
                self.add_error(field, error)
        return answer

    def meant(self, answer: Answer, field: str = "") -> str:
        """The name to store. While its question is open, that is the name as typed."""
        if not answer.is_a_question:
            return answer.name
        answers = {name: name for name in answer.offered}
        if not answer.is_exact:
            answers[SOMEONE_NEW] = _("Someone new")
        question = _("Who is “{name}”?").format(name=answer.typed)
        name = self.ask(
            field or field_about(answer.typed), question, answers, _("Nothing is saved until you choose one.")
        )
        self.slips += explained([answer], [name])
        return name if name in answer.offered else answer.typed

    def all_meant(
        self, members: Resolver, names: Iterable[str], wider: Resolver | None = None
    ) -> dict[str, str]:
        """By name as typed. Whoever is surely on the list is nobody else's slip.

        `wider` knows those who only signed up too, whose own names may be slips.
        """
        sure, wider = {name: members.surely(name) for name in names}, wider or members
        listed = {found or wider.surely(name) for name, found in sure.items()}
        return {name: found or self.meant(wider.written(name, but=listed)) for name, found in sure.items()}
