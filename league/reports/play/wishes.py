"""Wishes and swaps that a plan doesn't keep, in words."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games.rules.wording import listed
from games.seating import Chart, moved
from league.files.charts import chart_from_json
from league.models import Verb
from league.reports.play.planning import StageProgress

WORDS = {
    "stay": gettext_noop("{names} can't stay at one table in {rounds}."),
    "apart": gettext_noop("{names} are partners in {rounds}, though they were to be kept apart."),
    "couples": gettext_noop("{names} can't be partners in {rounds}."),
    "group": gettext_noop("Some pairs aren't mixed in {rounds}: {names}."),
    "volunteers": gettext_noop("{names} offered to sit out first, but plays in {rounds}."),
}


def unmet_wishes(stage_progress: StageProgress, rounds: Chart, names: dict[int, str]) -> list[str]:
    """Of the `rounds` to come, with the swaps by hand that they undo."""
    return broken_wishes(stage_progress, rounds, names) + _undone_swaps(stage_progress, rounds, names)


def _undone_swaps(stage_progress: StageProgress, rounds: Chart, names: dict[int, str]) -> list[str]:
    """A swap holds while both have the table and partner that the round's latest swap left them."""
    stage, here, played = stage_progress.stage, set(stage_progress.situation.present), stage_progress.played
    steps = stage.event.log.filter(verb=Verb.SWAPPED, undone=False).order_by("id") if rounds else ()
    by_hand, swapped = dict[int, Chart](), dict[tuple[int, frozenset[int]], None]()
    for step in steps:
        at = step.about["round"] - stage.rounds_before - 1
        for row in step.changes if 0 <= at - played < len(rounds) else ():
            if (row["model"], row["id"]) == ("stage", stage.pk) and "plan" in row["after"]:
                by_hand[at] = chart_from_json(row["after"]["plan"])[at : at + 1]
                swapped[at, frozenset(step.about["entries"])] = None
    words = _("The swap of {names} in round {round} doesn't hold in the new seating. Look at their seats.")
    return [
        words.format(names=listed(sorted(names[each] for each in both)), round=stage.rounds_before + at + 1)
        for at, both in swapped
        if both <= here and both & moved(by_hand[at], rounds[at - played :][:1]).keys()
    ]


def broken_wishes(stage_progress: StageProgress, rounds: Chart, names: dict[int, str]) -> list[str]:
    chosen, sentences = stage_progress.stage.format, []
    for each in chosen.unmet(stage_progress.situation, rounds) if rounds else ():
        numbers = [stage_progress.stage.rounds_before + number for number in each.rounds]
        when = ngettext("round {numbers}", "rounds {numbers}", len(numbers)).format(numbers=listed(numbers))
        sentences.append(
            _(WORDS[each.wish]).format(names=listed([names[entry] for entry in each.players]), rounds=when)
        )
    return sentences
