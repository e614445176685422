"""One table's row in the grid of paper scores."""

from typing import Any

from django import forms

from games.rules.game import out_together
from league.actors import NeedsConfirming
from league.forms.finals import FinalForm, final_initial
from league.reports.play.games import Sheet

KEEP = "keep"


class GridRowForm(FinalForm):
    """At first a row is numbers alone. One that is held back comes again with its question.

    `agreed` holds the tokens of the questions that are answered, and `answer` that of the latest, or `KEEP`.
    `counts` says that the row was given boxes for all of its loners and euchres.
    """

    agreed = forms.CharField(required=False)
    answer = forms.CharField(required=False)
    counts = forms.CharField(required=False)
    asking: NeedsConfirming | None = None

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
        return [*found, *map(str, self.non_field_errors())]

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
