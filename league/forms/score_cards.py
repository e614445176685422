"""A score card, as the organizer types it and as a player keeps it."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.rules import Rules
from games.rules.hand import MOST_POINTS
from games.rules.score_cards import MOST_GAMES, WrittenCard
from league.actions.play.score_cards import LONERS
from league.forms.base import Form
from league.forms.numbers import score_box, whole_number
from league.forms.staleness import SendsOnlyEdits

USUAL_BOXES = 12


class CardForm(Form):
    merges_changes = False

    who = forms.CharField(
        label=_("Name or number"),
        max_length=300,
        required=False,
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false"}),
    )
    written = whole_number()
    games = forms.CharField(
        label=_("Each game"),
        required=False,
        max_length=500,
        help_text=_("Like 9 7 11. Type a dash for a game sat out."),
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    loners = whole_number(label=_("Loners"), min_value=0, max_value=999)

    def __init__(self, *args: Any, rules: Rules, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.number = "[-−–]?[0-9]{1,4}" if rules.goes_below_zero else "[0-9]{1,3}"
        self.fields["written"] = whole_number(
            label=_("Total"), min_value=rules.least_points, max_value=MOST_POINTS
        )

    def clean_games(self) -> tuple[int | None, ...]:
        words = re.sub(r"[,;+]", " ", self.cleaned_data["games"]).split()
        if odd := next((word for word in words if not re.fullmatch(f"{self.number}|[-–xX]", word)), None):
            problem = gettext("“{word}” isn't a score. Put a space between the games, like 9 7 11.")
            raise forms.ValidationError(problem.format(word=odd[:20]))
        if len(words) > MOST_GAMES:
            raise forms.ValidationError(gettext("A card has up to {most} games.").format(most=MOST_GAMES))
        return tuple(int(re.sub("[−–]", "-", word)) if word[-1].isdecimal() else None for word in words)

    def focus(self, first: str) -> None:
        """The keyboard goes to the first mistake, if there is one."""
        name = next((name for name in self.fields if name in self.errors), first)
        self.fields[name].widget.attrs["autofocus"] = True

    @property
    def card(self) -> WrittenCard:
        return WrittenCard(*(self.cleaned_data[name] for name in ("games", "written", "loners")))


class OwnCardForm(SendsOnlyEdits, Form):
    def __init__(self, *args: Any, card: WrittenCard, games: int | None, rules: Rules) -> None:
        super().__init__(*args)
        count = min(
            MOST_GAMES, max(games, len(card.games)) if games else max(USUAL_BOXES, len(card.games) + 3)
        )
        stored = dict.fromkeys(range(1, count + 1)) | dict(enumerate(card.games, 1))
        self.numbers = [*stored, *[LONERS] * rules.variant.has_partners]
        for number in self.numbers:
            label = _("Loners") if number == LONERS else _("Game {number}").format(number=number)
            value = stored.get(number, card.loners)
            least = 0 if number == LONERS else max(rules.least_points, -999)
            self.fields[f"box_{number}"] = score_box(label, least, 999, initial=value)

    def changed_boxes(self) -> dict[int, int | None]:
        boxes = {number: self.cleaned_data[f"box_{number}"] for number in self.numbers}
        return {
            number: points for number, points in boxes.items() if self.shown.differs(f"box_{number}", points)
        }
