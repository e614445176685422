"""Sign up."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from league.forms.base import Form
from league.names import LONGEST_NAME


class SignUpForm(Form):
    """It asks for a partner or a team only where the event has them, and the question if there is one."""

    name = forms.CharField(
        label=_("Your name"), max_length=300, widget=forms.TextInput({"autocomplete": "name"})
    )
    partner = forms.CharField(label=_("Your partner's name"), required=False, max_length=300)
    label = forms.CharField(
        label=_("Your team, if you have one"),
        required=False,
        max_length=LONGEST_NAME,
        help_text=_("It is shown in the results."),
    )
    contact = forms.CharField(
        label=_("Phone or email"),
        required=False,
        max_length=200,
        help_text=_("Only the organizers see this."),
    )
    answer = forms.CharField(required=False, max_length=200, help_text=_("Only the organizers see this."))

    def __init__(self, *args: Any, entry_size: int, question: str, has_teams: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["answer"].label = question
        if not question:
            del self.fields["answer"]
        if not has_teams:
            del self.fields["label"]
        if entry_size == 1:
            self.leave_out("partner", because=str(_("Players now sign up one at a time.")))
        elif entry_size > 2:
            self.fields["partner"].label = _("Your partners' names, with & between them")

    @property
    def names(self) -> str:
        return " & ".join(filter(None, (self.cleaned_data["name"], self.cleaned_data.get("partner"))))

    @property
    def details(self) -> dict[str, str]:
        return {name: self.cleaned_data.get(name, "") for name in ("label", "contact", "answer")}
