"""Who plays in the seat of someone who is taken out."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from league.actions.events.leaving import Cover
from league.forms.asking import Asking
from league.forms.base import radio_field
from league.names import LONGEST_NAME
from league.reports.play.games import side_entries
from league.reports.play.vacancies import Vacancy, free_for, substitute_meant


class CoverForm(Asking):
    game = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, *args: Any, vacancy: Vacancy, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        game, free, owner = vacancy.game, free_for(vacancy.game), vacancy.seat.entry.name
        self.played = game
        self.players = {str(entry.pk): entry.player for entry in free.everyone}
        side = " & ".join(entry.name for entry in side_entries(game)[vacancy.side - 1])
        choices = {
            str(entry.pk): words.format(name=entry.name)
            for entries, words in (
                (free.sitting_out, _("{name}, who is sitting out")),
                (free.late, _("{name}, who has no seat yet")),
                (free.away, _("{name}, who was to be away")),
            )
            for entry in entries
        } | {
            "other": _("Someone else, named below"),
            "played": _("{name} played it, or began it, and keeps the result").format(name=owner),
            "nobody": _("Nobody. It is a forfeit, with no points for {names}").format(names=side),
        }
        self.fields["who"] = radio_field(_("Who plays in that seat?"), choices)
        self.fields["who"].error_messages["invalid_choice"] = _("That player is no longer free. Pick again.")
        self.fields["name"] = forms.CharField(
            label=_("If someone else, who?"),
            max_length=LONGEST_NAME,
            required=False,
            widget=forms.TextInput({"list": "members"}),
        )
        at_hand = [*free.sitting_out, *free.late]
        self.initial.update(game=game.pk, who=str(at_hand[0].pk) if at_hand else None)
        if game.hand_count:
            later = _("From hand {number}: the result stays with {name}")
            hands = {
                game.hand_count + 1: later.format(number=game.hand_count + 1, name=owner),
                1: _("They have played from the start: the result is theirs"),
            }
            # Any hand is taken, since the table may have played on while the page was open.
            self.fields["from_hand"] = forms.IntegerField(
                label=_("From when does the substitute play?"),
                min_value=1,
                required=False,
                widget=forms.RadioSelect(choices=hands.items()),
            )

    def clean(self) -> dict[str, Any]:
        typed = self.cleaned_data
        name = typed.get("name")
        if name and typed.get("who") in self.players:
            typed["who"] = "other"  # A sitter-out is chosen to begin with, so a typed name overrules that.
        who = typed.get("who")
        if name and who not in (None, "other"):
            self.add_error("name", _("Choose “Someone else”, or empty this box."))
        elif who == "other" and not name:
            self.add_error("name", _("Type the substitute's name."))
        elif name:
            typed["name"] = self.meant(substitute_meant(self.played, name))
        if (name or who in self.players) and typed.get("from_hand", 1) is None:
            self.add_error("from_hand", _("Hands are recorded already. Say when the substitute came in."))
        return typed

    @property
    def cover(self) -> Cover:
        typed = self.cleaned_data
        substitute = self.players.get(typed["who"]) or typed["name"] or None
        return Cover(typed["game"], substitute, typed.get("from_hand") or 1, typed["who"] == "nobody")
