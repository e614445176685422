"""Wishes that a plan doesn't keep, in words."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games.rules.wording import listed
from games.seating import Chart
from league.reports.play.planning import StageProgress

WORDS = {
    "stay": gettext_noop("{names} can't stay at one table in {rounds}."),
    "apart": gettext_noop("{names} are partners in {rounds}, though they were to be kept apart."),
    "couples": gettext_noop("{names} can't be partners in {rounds}."),
    "group": gettext_noop("Some pairs aren't mixed in {rounds}: {names}."),
    "volunteers": gettext_noop("{names} offered to sit out first, but plays in {rounds}."),
}


def unmet_wishes(stage_progress: StageProgress, rounds: Chart, names: dict[int, str]) -> list[str]:
    chosen, sentences = stage_progress.stage.format, []
    for each in chosen.unmet(stage_progress.situation, rounds) if rounds else ():
        numbers = [stage_progress.stage.rounds_before + number for number in each.rounds]
        when = ngettext("round {numbers}", "rounds {numbers}", len(numbers)).format(numbers=listed(numbers))
        sentences.append(
            _(WORDS[each.wish]).format(names=listed([names[entry] for entry in each.players]), rounds=when)
        )
    return sentences
