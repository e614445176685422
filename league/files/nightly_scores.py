"""Ask about a season's totals that may not be each night's own: running totals, and noughts for absences."""

from collections import defaultdict
from dataclasses import replace
from itertools import pairwise
from statistics import median

from django.utils.translation import gettext as _

from games.rules.points import rounded
from league.files.nights import Night
from league.files.problems import Ambiguous, Problems, rows_numbered
from league.files.readings import Reading

# Fewer scores than this may all rise by chance.
STEPS_THAT_SHOW_A_RISE = 3
# Where the middle score is this high, nobody who plays all night gets nothing.
A_NIGHTS_POINTS = 20


def with_nightly_scores(nights: list[Night], reading: Reading, warnings: list[str]) -> list[Night]:
    """`nights` are of totals, oldest first. Whoever turns out not to have played one is taken out of it."""
    named = {key: (night.first_rows[key], night.names[key]) for night in nights for key in night.cards}
    if _are_running(nights, reading):
        _take_differences(nights)
    elif not _are_noughts_absences(nights, reading):
        return nights
    for night in nights:
        for key in [key for key, card in night.cards.items() if not card.total]:
            del night.cards[key], night.names[key]
    words = _("{rows}: {name} has no score, and is left out.")
    for key, (row, name) in named.items():
        if not any(key in night.cards for night in nights):
            warnings.append(words.format(rows=rows_numbered([row]), name=name))
    return [night for night in nights if night.cards]


def _are_running(nights: list[Night], reading: Reading) -> bool:
    """They may be if hardly any falls, and they rise unevenly by about a night's points."""
    totals = defaultdict[str, list[float]](list)
    for night in nights:
        for key, card in night.cards.items():
            if card.games:
                return False
            totals[key] += [card.total] if card.total else []
    steps = [later - earlier for own in totals.values() for earlier, later in pairwise(own)]
    rises = [step for step in steps if step > 0]
    if len(rises) < STEPS_THAT_SHOW_A_RISE or 10 * sum(step < 0 for step in steps) > len(rises):
        return False
    if len(set(rises)) == 1 or 2 * median(rises) < median(own[0] for own in totals.values() if own):
        return False
    key = max(totals, key=lambda key: len(set(totals[key])))
    night = next(night for night in nights if key in night.cards)
    question = _("Row {row}: the scores keep rising, as {name} has {scores}. What are they?").format(
        row=night.first_rows[key], name=night.names[key], scores=" · ".join(map(str, totals[key][:4]))
    )
    ways = {"running": _("Running totals: the season so far"), "nightly": _("Each night's own score")}
    return reading.answer_to(Ambiguous(question, "rising", ways)) == "running"


def _take_differences(nights: list[Night]) -> None:
    so_far, problems = defaultdict[str, float](int), []
    words = _("Row {row}: the running total of {name} falls from {earlier} to {later}. Correct it.")
    for night in nights:
        for key, card in night.cards.items():
            earlier, later = so_far[key], card.total or so_far[key]
            if later < earlier:
                row, name = night.first_rows[key], night.names[key]
                problems.append(words.format(row=row, name=name, earlier=earlier, later=later))
            night.cards[key], so_far[key] = replace(card, written=rounded(later - earlier)), later
    if problems:
        raise Problems(problems)


def _are_noughts_absences(nights: list[Night], reading: Reading) -> bool:
    """Not if the sheet has another way to show a missed night. Newcomers' blanks excuse one nought."""
    noughts = [(night, key) for night in nights for key, card in night.cards.items() if not card.total]
    scores = [card.total for night in nights for card in night.cards.values() if card.total]
    has_gaps = any(earlier.cards.keys() - later.cards.keys() for earlier, later in pairwise(nights))
    has_newcomers = len({len(night.cards) for night in nights}) > 1
    if has_gaps or len(noughts) <= has_newcomers or not scores or median(scores) < A_NIGHTS_POINTS:
        return False
    night, key = noughts[0]
    question = _("Row {row}: {name} has 0 for a whole night. What does 0 mean in this sheet?").format(
        row=night.first_rows[key], name=night.names[key]
    )
    ways = {"absent": _("They didn't play"), "played": _("It counts as a night played, with no points")}
    return reading.answer_to(Ambiguous(question, "zeros", ways)) == "absent"
