"""A whole match on one form."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from games.rules import Final, Scores
from games.rules.hand import MOST_POINTS
from league.actions.leagues.card_edits import CardEdits, Edit, from_box, name_box, score_boxes, slips
from league.forms.asking import Asking, field_about
from league.forms.numbers import score_box
from league.forms.staleness import SendsOnlyEdits
from league.models import Entry
from league.names import LONGEST_NAME, tidy
from league.reports.leagues.disputes import own_results
from league.reports.leagues.match_cards import BARE, CardRights, CardRow, Position
from league.reports.who.line_ups import who_played

TIME = "time"
FORFEITS = {"1": (1,), "2": (2,), "12": (1, 2)}


@dataclass(frozen=True)
class GameBoxes:
    """The `ending` stands beside the scores only where it `is_unusual`."""

    row: CardRow
    scores: list[forms.BoundField]
    ending: forms.BoundField

    @property
    def is_unusual(self) -> bool:
        return bool(self.ending.value() or any(box.errors for box in (self.ending, *self.scores)))


def _ending(final: Final | None) -> str:
    return "" if not final else TIME if final.by_time else "".join(map(str, final.absent))


class MatchCardForm(SendsOnlyEdits, Asking):
    """`edits` is the result. `sides` are those whose line-up this visitor names.

    What is closed to them is disabled. If it was typed over before it closed, that is refused in words.
    """

    edits: CardEdits

    def __init__(self, typed: Any, rights: CardRights, sides: tuple[int, ...]) -> None:
        super().__init__(typed)
        self.rights, self.card, line = rights, rights.card, rights.card.line
        self.positions = [
            at for at in self.card.line_ups if at[0] in sides and (typed or not rights.is_closed)
        ]
        for at in self.positions:
            self._add_name(at)
        least, results = line.event.rules.least_points, own_results(rights)
        for row in self.card.rows:
            is_closed, final = row.number in rights.closed_games, results[row.number]
            for side, name in enumerate(score_boxes(row.number)):
                self.fields[name] = score_box(row.labels[side], least, MOST_POINTS, disabled=is_closed)
                self.initial[name] = final.scores[side] if final else ""
            self._add_ending(row, final, is_closed)
        if self.card.takes_a_bare_score and (typed or not rights.is_closed):
            for side, name in enumerate(score_boxes(BARE)):
                self.fields[name] = score_box(line.entries[side].name, least, 9999, disabled=rights.is_closed)
                self.initial[name] = bare.scores[side] if (bare := results[BARE]) else ""

    def _add_name(self, at: Position) -> None:
        card = self.card
        label = _("Pair {pair}, player {number}") if card.pairs > 1 else _("Player {number}")
        self.fields[name_box(at)] = forms.CharField(
            label=label.format(pair=at[1] + 1, number=at[2] + 1),
            required=False,
            max_length=LONGEST_NAME,
            disabled=self.rights.is_closed,
            help_text=card.replaced_at(at),
            widget=forms.TextInput({"list": f"squad-{at[0]}", "autocomplete": "off", "spellcheck": "false"}),
        )
        self.initial[name_box(at)] = card.names[at]
        first, *later = card.seats[at]
        choices = {"": "–", first: _("The start")} | {number: card.title_of(number) for number in later}
        self.fields[from_box(at)] = forms.TypedChoiceField(
            label=_("From which game?"), choices=choices, coerce=int, required=False
        )

    def _add_ending(self, row: CardRow, final: Final | None, is_closed: bool) -> None:
        choices = {"": _("Played to the end"), TIME: _("Ended by time")}
        choices |= {
            str(side): _("Forfeited by {name}").format(name=name) for side, name in enumerate(row.labels, 1)
        }
        self.fields[f"ending_{row.number}"] = forms.ChoiceField(
            label=_("How game {number} ended").format(number=row.number),
            choices=choices | {"12": _("Forfeited by both")},
            required=False,
            disabled=is_closed,
        )
        self.initial[f"ending_{row.number}"] = _ending(final)

    @property
    def line_ups(self) -> list[tuple[Entry, list[list[forms.BoundField]], list[str]]]:
        """Each side, with the boxes of each place or else its pairs as they are named."""

        def boxes(at: Position) -> list[forms.BoundField]:
            asked = self[from_box(at)]
            who = [
                each
                for each in self.questions
                if each.name == field_about(tidy(self[name_box(at)].value() or ""), f"ask_{name_box(at)}")
            ]
            return [self[name_box(at)], *who, *[asked] * bool(asked.errors or asked.value())]

        card = self.card
        return [
            (entry, [boxes(at) for at in self.positions if at[0] == side], card.pairs_of(side))
            for side, entry in enumerate(card.line.entries if card.line_ups else ())
        ]

    @property
    def games(self) -> list[GameBoxes]:
        return [
            GameBoxes(row, [self[name] for name in score_boxes(row.number)], self[f"ending_{row.number}"])
            for row in self.card.rows
        ]

    @property
    def usual_endings(self) -> list[forms.BoundField]:
        return [each.ending for each in self.games if not (each.is_unusual or each.ending.field.disabled)]

    @property
    def bare(self) -> list[forms.BoundField]:
        return [self[name] for name in score_boxes(BARE) if name in self.fields]

    @property
    def opens_bare(self) -> bool:
        return any(box.errors or box.value() not in (None, "") for box in self.bare)

    def clean(self) -> dict[str, Any]:
        typed = self.cleaned_data
        sent = {at: name_box(at) for at in self.positions if name_box(at) in typed.keys() & self.data.keys()}
        names = {at: Edit(self.shown.text(box), tidy(self.data[box])) for at, box in sent.items()}
        changed = {at: edit.typed for at, edit in names.items() if edit.typed not in ("", edit.shown)}
        for at, answer in who_played(self.card.line.entries, changed, self.rights.by).items():
            names[at] = Edit(
                names[at].shown, self.meant(answer, field_about(answer.typed, f"ask_{name_box(at)}"))
            )
        results = {number: self._result(number) for number in self.card.results}
        self.edits = CardEdits(
            {at: edit for at, edit in names.items() if edit.shown != edit.typed},
            {number: edit for number, edit in results.items() if edit},
            {at: typed[from_box(at)] for at in self.positions if typed.get(from_box(at))},
            self.slips,
        )
        is_whole = not self.errors
        for slip in slips(self.rights, self.edits):
            if is_whole or slip.field not in score_boxes(BARE):
                self.refuse(slip)
        return typed

    def _result(self, number: int) -> Edit[Final | None] | None:
        """None where its boxes weren't sent, or hold a slip."""
        boxes, how = score_boxes(number), f"ending_{number}"
        if not all(name in self.data and name in self.cleaned_data for name in boxes) or how in self.errors:
            return None
        texts = [str(self.data[name]).strip() for name in boxes]
        if any(texts) and not all(texts):
            self.add_error(boxes[texts.index("")], _("Give both scores, or neither."))
            return None
        was, scores = _numbers([self.shown.text(name) for name in boxes]), _numbers(texts)
        ended = self.shown.text(how)
        ending = self.data.get(how, ended)
        shown = Final(was, ended == TIME, absent=FORFEITS.get(ended, ())) if was else None
        if (scores, ending) == (was, ended):
            return Edit(shown, shown)
        if ending in FORFEITS:
            forfeit = Final.forfeit(FORFEITS[ending], 2, self.card.line.event.forfeit_score)
            if scores in (None, was, forfeit.scores):
                return Edit(shown, forfeit)
            self.add_error(how, _("A forfeit has no score to type. Empty its boxes, or change this."))
        elif ending == TIME != ended and not scores:
            self.add_error(boxes[0], _("Give the score at which time was called."))
        else:
            return Edit(shown, Final(scores, ending == TIME) if scores else None)
        return None


def _numbers(texts: list[str]) -> Scores | None:
    try:
        return tuple(forms.IntegerField().clean(text) for text in texts)
    except forms.ValidationError:
        return None
