"""Why one entry is ahead of another that it is level with, in one sentence."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from games.ranking.standings import Standing, Step
from games.rules.scoring import dashed
from games.rules.wording import listed
from games.words import _


def reasons(standings: Sequence[Standing], names: Mapping[int, str]) -> dict[int, str]:
    """For each entry in a broken tie: why it is above the next one down or, at the foot, below the last."""
    found: dict[int, str] = {}
    ranks: dict[int, list[Standing]] = {}
    for standing in standings:
        ranks.setdefault(standing.rank, []).append(standing)
    groups = list(ranks.values())
    for above, below in pairwise(groups):
        split = next(
            at
            for at, (one, other) in enumerate(zip(above[0].steps, below[0].steps, strict=False))
            if one.value != other.value
        )
        # The first measure speaks for itself, unless the table has no column for it.
        deciding = above[0].steps[split].measure
        if split or deciding.among_level or deciding.key == "lot":
            for group, other, ahead in ((above, below[0], True), (below, above[-1], False)):
                for standing in group:
                    found[standing.record.entry] = _sentence(
                        standing, other, split, ahead, names[other.record.entry]
                    )
    return found


def lost_by_lot(name: str) -> str:
    """For an entry that was level with one that took the last place in the next stage."""
    return _("Level on everything with {name}; the lots drawn on entry decided who went through.").format(
        name=name
    )


def _sentence(standing: Standing, other: Standing, split: int, ahead: bool, name: str) -> str:
    # Head-to-head is 0 for all where some haven't met, and is taken again among fewer where it splits them.
    level = [
        step.measure.in_words(step.value)
        for step, following in pairwise(standing.steps[: split + 1])
        if not step.measure.among_level or (step.value and not following.measure.among_level)
    ]
    step = standing.steps[split]
    games = [meeting for meeting in standing.record.meetings if meeting.opponent == other.record.entry]
    figures = _against(step, other.steps[split])
    if step.measure.among_level and step.among == 2 and len(games) == 1 and len(set(games[0].scores)) > 1:
        figures = dashed(tuple(sorted(games[0].scores, reverse=True)))
        words = (
            _("ahead because they beat {name} {figures}")
            if ahead
            else _("behind because they lost to {name} {figures}")
        )
    elif step.measure.among_level:
        words = (
            _("ahead of {name} on games won among the {count} level, {figures}")
            if ahead
            else _("behind {name} on games won among the {count} level, {figures}")
        )
    elif step.measure.key == "lot":
        words = (
            _("ahead of {name} by the drawing of lots")
            if ahead
            else _("behind {name} by the drawing of lots")
        )
    else:
        words = (
            _("ahead of {name} on {measure}, {figures}")
            if ahead
            else _("behind {name} on {measure}, {figures}")
        )
    cause = words.format(name=name, figures=figures, count=step.among, measure=step.measure.noun)
    if level:
        return _("Level on {measures}; {cause}.").format(measures=listed(level), cause=cause)
    return f"{cause[0].upper()}{cause[1:]}."


def _against(mine: Step, theirs: Step) -> str:
    """With as many decimals as it takes to tell the two apart."""
    shown = mine.measure.shown
    digits = next(
        (digits for digits in range(2, 7) if shown(mine.value, digits) != shown(theirs.value, digits)), 7
    )
    return _("{mine} to {theirs}").format(mine=shown(mine.value, digits), theirs=shown(theirs.value, digits))
