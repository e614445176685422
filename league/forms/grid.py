"""One table's row in the grid of paper scores."""

import re
from typing import Any, Self

from django import forms
from django.utils.translation import gettext as _

from games.rules.game import out_together
from games.rules.reachable import highest_score, is_run_together
from games.rules.scoring import dashed
from league.actors import NeedsConfirming
from league.forms.finals import FinalForm, final_initial
from league.models import HeldScore
from league.reports.play.games import Sheet
from league.shown import SHOWN

KEEP, ANSWERS, LONGEST_HELD = "keep", ("agreed", "answer"), 400


class GridRowForm(FinalForm):
    """At first a row is numbers alone. One that is held back comes again with its question.

    `agreed` holds the tokens of the questions that are answered, and `answer` that of the latest, or `KEEP`.
    `counts` says that the row was given boxes for all of its loners and euchres.
    """

    agreed = forms.CharField(required=False)
    answer = forms.CharField(required=False)
    counts = forms.CharField(required=False)
    asking: NeedsConfirming | None = None
    slipped = False

    def __init__(self, typed: Any, *, sheet: Sheet) -> None:
        super().__init__(
            typed,
            sheet=sheet,
            may_overrule=True,
            prefix=str(sheet.game.pk),
            initial=final_initial(sheet),
            use_required_attribute=False,
        )
        del self.fields["key"]
        counted = (sheet.game.event.counts_loners or self.rules.lone_bonus) and self.variant.has_partners
        by_side = sorted(self.seats, key=lambda seat: self.variant.side_of(seat[0]))
        self.loners = [(name, self[f"loners_{seat}"]) for seat, name in by_side if counted]
        self.boxes = [*self.score_fields, *(box for _name, box in self.loners)]

    @classmethod
    def of_held(cls, held: HeldScore, sheet: Sheet) -> Self:
        row = cls({f"{held.game_id}-{name}": text for name, text in held.typed.items()}, sheet=sheet)
        row.slipped = held.slipped
        return row

    @property
    def as_typed(self) -> dict[str, str]:
        """What is kept of a row that is held. Ask this before the form is cleaned."""
        typed = {name: self.typed(name).replace("\0", "")[:LONGEST_HELD] for name in (*self.fields, SHOWN)}
        boxes = {box.name for box in self.boxes}
        return {name: text for name, text in typed.items() if name in boxes or (text and name not in ANSWERS)}

    def has_the_numbers_of(self, held: HeldScore | None) -> bool:
        return held is not None and all(
            held.typed.get(box.name, "") == self.typed(box.name) for box in self.boxes
        )

    @property
    def highest_score(self) -> int | None:
        return highest_score(self.rules)

    @property
    def is_out_of_step(self) -> bool:
        """A key missed or pressed twice here would have put each later number in the wrong box."""
        typed = [self.typed(box.name) for box in self.score_fields]
        counts = [self.typed(box.name) for _name, box in self.loners]
        if self._with_a_leading_zero or (self.refused_for == "feats" and any(text[1:] for text in counts)):
            return True
        is_impossible = self.refused_for == "unreachable" or any(box.errors for box in self.score_fields)
        return not all(typed) or (is_impossible and is_run_together(typed, self.rules))

    @property
    def _with_a_leading_zero(self) -> list[forms.BoundField]:
        return [box for box in self.boxes if re.fullmatch(r"0\d+", self.typed(box.name))]

    def clean(self) -> dict[str, Any]:
        for box in self._with_a_leading_zero:
            words = _("“{text}” may be two numbers. If it is one, leave out the first 0.")
            self.add_error(box.name, words.format(text=self.typed(box.name)))
        return super().clean()

    @property
    def was_typed_in(self) -> bool:
        """Ask this before the form is cleaned, which fills its empty boxes."""
        if self.typed("answer") == KEEP or not any(self.typed(box.name) for box in self.boxes):
            return False
        return bool(self.typed("held")) or any(
            self.shown.differs(box.name, self.typed(box.name)) for box in self.boxes
        )

    @property
    def other_feats(self) -> list[forms.BoundField]:
        """Counts that the row has no box for. They get one once they stand in the way of its score."""
        others = [field for field in self.feat_fields if field not in self.boxes]
        return others if self.refused_for == "feats" or self.typed("counts") else []

    @property
    def confirmed(self) -> str:
        return f"{self.typed('agreed')} {self.typed('answer')}".strip()

    @property
    def problems(self) -> list[str]:
        """All that is wrong, but for what is shown beside a field in the row's question."""
        found = [f"{box.label}: {error}" for box in self.boxes for error in box.errors]
        found += map(str, self.non_field_errors())
        game = self.sheet.game
        if game.finished and not (found or self.asking or self.keeps_the_score):
            return [_("This differs from the {score} that is saved.").format(score=dashed(game.scores))]
        return found

    @property
    def may_be_timed(self) -> bool:
        return self.refused_for == "unreachable" or bool(self["by_time"].value())

    @property
    def may_be_overruled(self) -> bool:
        return self.refused_for in ("unreachable", "feats") or bool(self["reason"].value())

    def kept(self) -> dict[str, Any]:
        """A row has no boxes for how a game ended, so that stands for as long as its score does."""
        kept, game = super().kept(), self.sheet.game
        if self.keeps_the_score:
            kept["by_time"] = game.time_called
            if out_together(tuple(game.scores), self.rules):
                kept["winner"] = self.typed("winner") or game.winner
        return kept

    def refuse_unseen_result(self) -> None:
        """Saving a row asks before it replaces any result, seen or not."""
