"""A whole match on one form."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from games.rules import Scores
from games.rules.hand import MOST_POINTS
from league.actions.leagues.match_cards import CardEdits, Edit
from league.forms.base import Form
from league.forms.numbers import score_box
from league.forms.staleness import SendsOnlyEdits
from league.models import Entry
from league.names import LONGEST_NAME, tidy
from league.reports.leagues.match_cards import CardRow, MatchCard, Position


def _name(position: Position) -> str:
    return "name_{}_{}_{}".format(*position)


class MatchCardForm(SendsOnlyEdits, Form):
    """`edits` is the result. `sides` are those whose line-up may be typed, and `closed` games can't be."""

    edits: CardEdits

    def __init__(
        self, typed: Any, card: MatchCard, sides: tuple[int, ...], closed: set[int], takes_bare: bool
    ) -> None:
        super().__init__(typed)
        self.card, line, least = card, card.line, card.line.event.rules.least_points
        self.positions = [at for at in card.line_ups if at[0] in sides]
        for at in self.positions:
            label = _("Pair {pair}, player {number}") if card.pairs > 1 else _("Player {number}")
            self.fields[_name(at)] = forms.CharField(
                label=label.format(pair=at[1] + 1, number=at[2] + 1),
                required=False,
                max_length=LONGEST_NAME,
                widget=forms.TextInput(
                    {"list": f"squad-{at[0]}", "autocomplete": "off", "spellcheck": "false"}
                ),
            )
            self.initial[_name(at)] = getattr(card.line_ups[at], "name", "")
        for row in card.rows:
            for side, label in enumerate(row.labels):
                name = f"game_{row.number}_{side}"
                self.fields[name] = score_box(label, least, MOST_POINTS, disabled=row.number in closed)
                self.initial[name] = row.scores[side] if row.scores else ""
        for side, entry in enumerate(line.entries if takes_bare else ()):
            self.fields[f"bare_{side}"] = score_box(entry.name, least, 9999)
            self.initial[f"bare_{side}"] = line.bare[side] if line.bare else ""

    @property
    def line_ups(self) -> list[tuple[Entry, list[forms.BoundField], list[str]]]:
        """Each side, with its boxes or else its pairs as they are named."""
        card = self.card
        return [
            (entry, [self[_name(at)] for at in self.positions if at[0] == side], card.pairs_of(side))
            for side, entry in enumerate(card.line.entries if card.line_ups else ())
        ]

    @property
    def games(self) -> list[tuple[CardRow, list[forms.BoundField]]]:
        return [(row, [self[f"game_{row.number}_{side}"] for side in (0, 1)]) for row in self.card.rows]

    @property
    def bare(self) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name.startswith("bare_")]

    @property
    def opens_bare(self) -> bool:
        return any(box.errors or box.value() not in (None, "") for box in self.bare)

    def clean(self) -> dict[str, Any]:
        names = {
            at: Edit(self.shown.text(name), tidy(self.cleaned_data[name]))
            for at in self.positions
            if (name := _name(at)) in self.data and name in self.cleaned_data
        }
        games = {row.number: self._scores(f"game_{row.number}") for row in self.card.rows}
        self.edits = CardEdits(
            {at: edit for at, edit in names.items() if edit.shown != edit.typed},
            {number: edit for number, edit in games.items() if edit},
            self._scores("bare"),
        )
        return self.cleaned_data

    def _scores(self, stem: str) -> Edit[Scores | None] | None:
        """None where they are as they were."""
        names = [f"{stem}_{side}" for side in (0, 1)]
        if not all(name in self.data and name in self.cleaned_data for name in names):
            return None
        texts = [str(self.data[name]).strip() for name in names]
        if any(texts) and not all(texts):
            self.add_error(names[texts.index("")], _("Give both scores, or neither."))
            return None
        was, typed = _numbers([self.shown.text(name) for name in names]), _numbers(texts)
        return None if was == typed else Edit(was, typed)


def _numbers(texts: list[str]) -> Scores | None:
    try:
        return tuple(forms.IntegerField().clean(text) for text in texts)
    except forms.ValidationError:
        return None
