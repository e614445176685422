"""A game's final score."""

from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.refusal import Refusal
from games.rules import Final
from games.rules.hand import MOST_POINTS
from games.rules.scoring import dashed
from league.forms.hands import ResultForm
from league.forms.numbers import score_box
from league.reports.play.games import Sheet, recorded_feats
from league.shown import SHOWN


def _recorded(sheet: Sheet) -> dict[str, int]:
    """The numbers that are stored, by the name of their box."""
    scores = {f"score_{side.number}": side.points for side in sheet.sides if sheet.game.finished}
    return scores | {f"{feat}_{seat}": count for (feat, seat), count in recorded_feats(sheet.game).items()}


def _line_up(sheet: Sheet) -> str:
    return "-".join(str(seat.entry_id) for seat in sheet.game.seats_at(1))


def final_initial(sheet: Sheet) -> dict[str, Any]:
    """What is recorded of a game's result, to be completed or corrected."""
    return {**_recorded(sheet), "by_time": sheet.game.time_called}


class FinalForm(ResultForm):
    """`final` is the result. The organizer `may_overrule`: a reason makes an impossible score stand.

    `shown` tells a count that the organizer cleared from one that they never saw, which is kept.
    """

    by_time = forms.BooleanField(label=_("Time was called before the game ended"), required=False)
    merges_changes = False
    final: Final
    refused_for = ""

    def __init__(self, *args: Any, may_overrule: bool = False, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.may_overrule = may_overrule
        if may_overrule:
            self.fields["reason"] = forms.CharField(
                label=_("To accept it anyway, say why"), required=False, max_length=200
            )
        for side in self.sheet.sides:
            self.fields[f"score_{side.number}"] = score_box(
                side.name, self.rules.least_points, MOST_POINTS, required=True
            )
        self.feats = ("loners", "euchres") if self.variant.has_partners else ("euchres",)
        labels = {"loners": _("{name}: loners"), "euchres": _("{name}: euchres")}
        for seat, name in self.seats:
            for feat in self.feats:
                self.fields[f"{feat}_{seat}"] = score_box(labels[feat].format(name=name), 0, 99)

    def stored_values(self) -> dict[str, Any]:
        return {**_recorded(self.sheet), "seats": _line_up(self.sheet)}

    def typed(self, name: str) -> str:
        return str(self.data.get(self.add_prefix(name), "")).strip()

    @property
    def score_fields(self) -> list[forms.BoundField]:
        return [self[f"score_{side}"] for side in self.variant.side_numbers]

    @property
    def feat_fields(self) -> list[forms.BoundField]:
        return [self[f"{feat}_{seat}"] for seat, _name in self.seats for feat in self.feats]

    @property
    def has_feats(self) -> bool:
        return any(field.value() not in (None, "") for field in self.feat_fields)

    @property
    def keeps_the_score(self) -> bool:
        typed = [self.typed(field.name) for field in self.score_fields]
        return self.sheet.game.finished and typed == [str(points) for points in self.sheet.game.scores]

    def full_clean(self) -> None:
        if self.is_bound and self.may_overrule:
            names = map(self.add_prefix, (*self.fields, SHOWN))
            self.data = {name: self.data[name] for name in names if name in self.data} | {
                self.add_prefix(name): value for name, value in self.kept().items()
            }
        super().full_clean()

    def kept(self) -> dict[str, Any]:
        """What stands in for boxes that were left empty. If the form comes back, it shows them."""
        kept = final_initial(self.sheet)
        unseen = {
            field.name: kept[field.name]
            for field in self.feat_fields
            if field.name in kept
            and not self.typed(field.name)
            and not (self.shown.text(field.name) and field.html_name in self.data)
        }
        if self.keeps_the_score and self.sheet.final and not self.typed("reason"):
            unseen["reason"] = self.sheet.final.reason
        return unseen

    def refuse(self, refusal: Refusal) -> None:
        self.refused_for = refusal.code
        super().refuse(refusal)

    def clean(self) -> dict[str, Any]:
        typed = self.cleaned_data

        def by_seat(feat: str) -> tuple[int | None, ...]:
            counts = tuple(typed.get(f"{feat}_{seat}") for seat, _name in self.seats)
            return () if set(counts) == {None} else counts

        if not self.errors:
            scores = tuple(typed[field.name] for field in self.score_fields)
            winner = int(typed["winner"]) if typed.get("winner") else None
            self.final = Final(scores, typed["by_time"], winner, by_seat("loners"), by_seat("euchres"))
            with self.showing_refusals():
                if self.may_overrule and self.says_what_was_shown:
                    self.refuse_other_players()
                    self.refuse_unseen_result()
                self._check(typed.get("reason", ""))
        return typed

    def refuse_other_players(self) -> None:
        if self.shown.differs("seats", _line_up(self.sheet)):
            raise Refusal(
                "reseated",
                "The seats have changed since you opened this page. Check the names and save again.",
            )

    def refuse_unseen_result(self) -> None:
        game = self.sheet.game
        seen = [self.shown.text(field.name) for field in self.score_fields]
        if game.finished and not self.keeps_the_score and seen != [str(points) for points in game.scores]:
            raise Refusal(
                "unseen_result",
                "A result of {score} came in after you opened this page. To replace it, save again.",
                score=dashed(game.scores),
            )

    def _check(self, reason: str) -> None:
        try:
            self.final.settled(self.rules)
        except Refusal:
            if not reason:
                raise
            self.final = replace(self.final, reason=reason)
            self.final.settled(self.rules)
