"""The club's saved rules, in every form that chooses rules."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.rules import PRESETS
from league.actions.club.clubs import save_rule_set
from league.forms.rules import OTHER_GAMES, START_FROM, RulesForm, preset_name, with_rules
from league.models import Club
from league.views.organizer.access import typed_in
from league.views.pages import posted_number


def keep_rules(club: Club, form: RulesForm) -> None:
    if name := form.cleaned_data.get("save_as"):
        save_rule_set(club, name, form.rules)


def only_picks_rules(request: HttpRequest) -> bool:
    """“Start from” sends the form to have it filled in, not saved."""
    return START_FROM in request.POST


def typed_with_picked_rules(request: HttpRequest, club: Club) -> Any:
    """What to bind a form to: all that was typed, with the picked rules in place of the form's own."""
    if not only_picks_rules(request):
        return typed_in(request)
    if (key := request.POST[START_FROM]) in OTHER_GAMES:
        name, rules = preset_name(key), PRESETS[key]
    elif picked := club.rule_sets.filter(pk=posted_number(request, START_FROM)).first():
        name, rules = picked.name, picked.rules
    else:
        messages.error(request, _("The club no longer has those rules. Pick others, or set them by hand."))
        return request.POST
    words = _("The rules of “{name}” are filled in below. Nothing is saved yet.")
    messages.info(request, words.format(name=name))
    return with_rules(request.POST, rules)
