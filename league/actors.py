"""Who makes a change, and which of its questions they have answered."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from games.refusal import Refusal
from league.models import ActorRole

MOST_CONSEQUENCES_SHOWN = 20
IN_CHARGE = (ActorRole.ORGANIZER, ActorRole.UPCARD)
CAPTAINS = (ActorRole.HOME_CAPTAIN, ActorRole.AWAY_CAPTAIN)


class NeedsConfirming(Refusal):
    """The change has consequences that must be seen first. Repeat it with `token` in the actor's consent.

    `offer` is the label of a tick box that goes with the question. With a `fingerprint` of what would be
    undone, an answer holds only while that stays the same.
    """

    def __init__(
        self, question: str, consequences: Sequence[str], button: str, offer: str, fingerprint: str = ""
    ) -> None:
        super().__init__("confirm", " ".join([question, *consequences]))
        self.question, self.consequences, self.button, self.offer = question, consequences, button, offer
        self.words_token = hashlib.sha256(str(self).encode()).hexdigest()[:16]
        self.token = self.words_token + fingerprint


@dataclass(frozen=True)
class Consent:
    """The `tokens` of answered questions. Each agrees only to the consequences shown with it."""

    tokens: str = ""
    to_anything: bool = False


NO_CONSENT = Consent()
FULL_CONSENT = Consent(to_anything=True)


@dataclass(frozen=True)
class Actor:
    """An organizer has a `user`, and a table's phone a `table` number."""

    role: ActorRole
    user: User | None = None
    table: int | None = None
    consent: Consent = NO_CONSENT

    @property
    def is_in_charge(self) -> bool:
        """True of an organizer and of Upcard itself. Everyone else only holds a link."""
        return self.role in IN_CHARGE

    @property
    def side(self) -> int | None:
        """A captain's side: 0 at home and 1 away."""
        return CAPTAINS.index(self.role) if self.role in CAPTAINS else None

    def giving(self, consent: Consent) -> Self:
        return replace(self, consent=consent)

    def must_confirm(
        self,
        question: str,
        consequences: Sequence[str],
        button: str,
        *,
        most: int | None = MOST_CONSEQUENCES_SHOWN,
        offer: str = "",
        fingerprint: str = "",
    ) -> None:
        """Raise `NeedsConfirming` if there are consequences to which this actor has not agreed."""
        shown = list(consequences[:most])
        if len(consequences) > len(shown):
            shown.append(_("… and {number} more.").format(number=len(consequences) - len(shown)))
        asking = NeedsConfirming(question, shown, button, offer, fingerprint)
        if consequences and not (self.consent.to_anything or asking.token in self.consent.tokens):
            raise asking


UPCARD = Actor(ActorRole.UPCARD)
