"""What a typed name can mean at an event."""

from dataclasses import dataclass, field
from typing import Self

from games.refusal import Refusal
from league.models import Entry, Partnership, Player, SignUp
from league.public_names import showing
from league.who.resolver import Near

Entrant = Player | Partnership


@dataclass(frozen=True)
class Choice:
    """Someone to enter: a `team` that the club has, or else `players` by name, who may be new to it.

    `explains` has each slip that choosing this explains, with the name of the player who was meant.
    """

    name: str
    players: tuple[str, ...]
    team: Partnership | None = None
    entry: Entry | None = None
    near: Near = Near.MEMBER
    is_alone: bool = False
    """One player, at a night for pairs."""
    is_a_guess: bool = False
    explains: tuple[tuple[str, str], ...] = ()

    @classmethod
    def of(cls, entrant: Entrant, entry: Entry | None = None, near: Near = Near.MEMBER) -> Self:
        if isinstance(entrant, Player):
            return cls(entrant.name, (entrant.name,), None, entry, near)
        with showing(None):  # Typed names are matched with whole ones, whoever is looking.
            return cls(entrant.name, tuple(each.name for each in entrant.players), entrant, entry, near)

    @property
    def is_done(self) -> bool:
        return self.near == Near.DONE


@dataclass(frozen=True)
class Whom:
    """`new` is the name taken as it stands. Where it can't be, the `trouble` says why."""

    typed: str
    offered: list[Choice] = field(default_factory=list)
    sure: Choice | None = None
    new: Choice | None = None
    signed: SignUp | None = None
    trouble: Refusal | None = None

    @property
    def meant(self) -> Choice | None:
        """What Enter takes. None is a question, as is one word in small letters that fits nobody."""
        are_letters = (self.typed.islower() and self.typed.isalpha()) or not any(map(str.isalpha, self.typed))
        return self.sure or (None if self.offered or are_letters else self.new)

    @property
    def as_typed(self) -> Choice | None:
        """For where nobody can be asked: someone new, or else whoever has that very name."""
        return self.sure or self.new or next((each for each in self.offered if not self.trouble), None)

    def called(self, name: str) -> Choice | None:
        return next((each for each in (*self.offered, self.new) if each and each.name == name), None)
