"""A score card, as the organizer types it and as a player keeps it."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.rules.hand import MOST_POINTS
from games.rules.points import THOUSANDS, read_points
from games.rules.score_cards import MOST_GAMES, WrittenCard
from games.rules.wording import counted
from league.actions.play.score_cards import EUCHRED, LONERS
from league.forms.base import Form
from league.forms.numbers import PointsField, number_box, score_box, whole_number
from league.forms.staleness import SendsOnlyEdits
from league.models import Stage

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
    loners = forms.CharField(label=_("Loners"), required=False, max_length=200, widget=number_box())
    euchred = whole_number(label=_("Times euchred"), min_value=0, max_value=999)

    def __init__(self, typed: Any, card: WrittenCard | None, stage: Stage) -> None:
        """A count that the event doesn't ask for has no box, unless it was `typed` or the `card` has it."""
        event, card, sent = stage.event, card or WrittenCard(), typed or {}
        initial = card.to_json() | {"games": card.games_in_words, "loners": card.loners_in_words}
        super().__init__(typed, initial=initial)
        rules, is_seated = event.rules, stage.format.seats_people
        counts_loners = event.counts_loners or rules.lone_bonus or card.loners is not None or not is_seated
        if not (rules.variant.has_partners and (counts_loners or sent.get("loners"))):
            del self.fields["loners"]
        elif is_seated and rules.lone_bonus:
            self.fields["loners"].help_text = _("The night's, or each game's, like 0 1 0.")
            self.fields["loners"].widget.attrs["inputmode"] = False
        if not (event.fine or sent.get("euchred")) and card.euchred is None:
            del self.fields["euchred"]
        self.number = "[-−–]?[0-9]{1,4}" if rules.goes_below_zero else "[0-9]{1,3}"
        box = number_box(has_minus=rules.least_points < 0)
        if (card.written or 0) % 1:
            box.attrs["inputmode"] = box.attrs["inputmode"] and "decimal"
        is_whole = is_seated or THOUSANDS.fullmatch(str(sent.get("written")).strip())
        self.fields["written"] = (forms.IntegerField if is_whole else PointsField)(
            label=_("Total"), required=False, min_value=rules.least_points, max_value=MOST_POINTS, widget=box
        )
        self.number += "" if is_seated else r"(?:\.[0-9]{1,3}|½)?"

    def clean_games(self) -> tuple[float | None, ...]:
        words = re.sub(r"[,;+]", " ", self.cleaned_data["games"]).split()
        if odd := next((word for word in words if not re.fullmatch(f"{self.number}|[-–xX]", word)), None):
            problem = gettext("“{word}” isn't a score. Put a space between the games, like 9 7 11.")
            raise forms.ValidationError(problem.format(word=odd[:20]))
        if len(words) > MOST_GAMES:
            raise forms.ValidationError(gettext("A card has up to {most} games.").format(most=MOST_GAMES))
        return tuple(map(read_points, words))

    def clean_loners(self) -> tuple[int, ...]:
        words = re.sub("[-–xX]", "0", re.sub(r"[,;+]", " ", self.cleaned_data["loners"])).split()
        if not all(re.fullmatch("0|[1-9][0-9]{0,2}", word) for word in words):
            raise forms.ValidationError(gettext("Type the number of loners, or each game's, like 0 1 0."))
        games = self.cleaned_data.get("games")
        if games is not None and len(words) not in (0, 1, len(games)):
            problem = gettext(
                "That is {count} numbers for {games}. Type one for each game, or only their sum."
            )
            raise forms.ValidationError(problem.format(count=len(words), games=counted(len(games), "game")))
        return tuple(map(int, words))

    def focus(self, first: str) -> None:
        """The keyboard goes to the first mistake, if there is one."""
        name = next((name for name in self.fields if name in self.errors), first)
        self.fields[name].widget.attrs["autofocus"] = True

    @property
    def card(self) -> WrittenCard:
        typed, loners = self.cleaned_data, self.cleaned_data.get("loners", ())
        by_game = loners if len(loners) > 1 else ()
        return WrittenCard(
            typed["games"], typed["written"], sum(loners) if loners else None, by_game, typed.get("euchred")
        )


class OwnCardForm(SendsOnlyEdits, Form):
    def __init__(self, *args: Any, card: WrittenCard, stage: Stage) -> None:
        super().__init__(*args)
        games, rules = stage.length, stage.event.rules
        count = min(
            MOST_GAMES, max(games, len(card.games)) if games else max(USUAL_BOXES, len(card.games) + 3)
        )
        count = max([count, *(each for each in range(1, MOST_GAMES + 1) if self.data.get(f"box_{each}"))])
        stored = dict.fromkeys(range(1, count + 1)) | dict(enumerate(card.games, 1))
        for number, points in stored.items():
            label = _("Game {number}").format(number=number)
            least = max(rules.least_points, -999)
            box = score_box(label, least, 999, initial=points, is_whole=not (points or 0) % 1)
            self.fields[f"box_{number}"] = box
        if rules.variant.has_partners:
            self.fields[f"box_{LONERS}"] = score_box(_("Loners"), 0, 999, initial=card.loners)
        if stage.event.fine or self.data.get(f"box_{EUCHRED}"):
            self.fields[f"box_{EUCHRED}"] = score_box(_("Times euchred"), 0, 999, initial=card.euchred)

    def changed_boxes(self) -> dict[int, int | None]:
        boxes = {int(name.removeprefix("box_")): self.cleaned_data[name] for name in self.fields}
        return {
            number: points for number, points in boxes.items() if self.shown.differs(f"box_{number}", points)
        }

    def as_typed_boxes(self) -> dict[str, str]:
        """The whole card, as an organizer would type it."""
        typed = {int(name.removeprefix("box_")): self.cleaned_data[name] for name in self.fields}
        games = " ".join("-" if each is None else str(each) for number, each in typed.items() if number > 0)
        counts = {"loners": typed.get(LONERS), "euchred": typed.get(EUCHRED)}
        texts = {name: "" if count is None else str(count) for name, count in counts.items()}
        return {"written": "", "games": games.rstrip(" -")} | texts
