"""What trading two places in one round does to a stage."""

from dataclasses import dataclass, replace
from functools import cached_property

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games import seating
from games.rules.wording import listed
from games.seating.flaws import new_flaws
from games.seating.tables import named, renamed, seated
from league.reports.play.planning import StageProgress
from league.reports.play.rounds import entry_names
from league.reports.play.wishes import broken_wishes

WORDS = {
    "out-running": gettext_noop("{names} would sit out twice running, in rounds {rounds}."),
    "out-again": gettext_noop("{names} would sit out more than their share, in rounds {rounds}."),
    "partners": gettext_noop("{names} would be partners more than once, in rounds {rounds}."),
    "rematch": gettext_noop("{names} would meet more than once, in rounds {rounds}."),
}


def with_swap(chart: seating.Chart, at: int, one: int, other: int) -> seating.Chart:
    """One who isn't in that round joins it as if they had been sitting out."""
    joined = tuple(
        replace(each, out=(*each.out, *({one, other} - named((each,))))) for each in chart[at : at + 1]
    )
    return (*chart[:at], *renamed(joined, {one: other, other: one}), *chart[at + 1 :])


@dataclass(frozen=True)
class Swap:
    """`at` counts the stage's rounds from 0."""

    stage_progress: StageProgress
    at: int
    one: int
    other: int

    @cached_property
    def before(self) -> seating.Chart:
        return (*self.stage_progress.situation.history, *self.stage_progress.upcoming)

    @cached_property
    def after(self) -> seating.Chart:
        return with_swap(self.before, self.at, self.one, self.other)

    @cached_property
    def returning(self) -> int | None:
        """The one who is away for that round, or came too late for it, if the other has a seat to give."""
        this_round, both = self.before[self.at : self.at + 1], {self.one, self.other}
        missing = both.intersection(self.stage_progress.situation.present) - named(this_round)
        has_a_seat = any(both.intersection(seated(each)) for each in this_round)
        return (
            missing.pop()
            if missing and has_a_seat and self.stage_progress.stage.format.partners_change
            else None
        )

    @cached_property
    def spoils_the_plan(self) -> bool:
        """It is in the current round, and the rounds to come are the worse for it."""
        played, here = self.stage_progress.played, self.stage_progress.situation.present
        if not self.at < played < len(self.before):
            return False
        return seating.fairness(self.after, here) > seating.fairness(self.before, here) or any(
            flaw.rounds[-1] > played for flaw in new_flaws(self.before, self.after, here)
        )

    def consequences(self) -> list[str]:
        """Only what planning again won't mend. The rounds after a planned one stay as they are."""
        stage_progress, stage = self.stage_progress, self.stage_progress.stage
        situation, names, chosen = stage_progress.situation, entry_names(stage.event), stage.format
        end = stage_progress.played if self.at < stage_progress.played else len(self.before)
        before, after = self.before[:end], self.after[:end]
        lines = [
            _(WORDS[flaw.kind]).format(
                names=listed([names[entry] for entry in flaw.players]),
                rounds=listed([stage.rounds_before + number for number in flaw.rounds]),
            )
            for flaw in new_flaws(before, after, situation.present)
        ]
        if self.returning:
            resting = self.other if self.returning == self.one else self.one
            words = _("{name} takes the seat, and {other} sits out.")
            lines.insert(0, words.format(name=names[self.returning], other=names[resting]))
        if chosen.forces_a_rematch(replace(situation, history=after)) and not chosen.forces_a_rematch(
            replace(situation, history=before)
        ):
            lines.append(_("A later round would need a rematch."))
        if stage.cards_printed and self.spoils_the_plan:
            lines.append(_("The rounds to come will be planned again, so some printed cards may change."))
        then = replace(stage_progress, situation=replace(situation, history=before[: self.at]))
        was, now = (broken_wishes(then, chart[self.at : self.at + 1], names) for chart in (before, after))
        return lines + [line for line in now if line not in was]
