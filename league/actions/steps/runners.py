"""What each mode changes to start a stage, and as its results and entries come in."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.refusal import Refusal
from league.actions.log.changes import Change
from league.actions.steps.brackets import book_new_matches, follow_bracket, give_each_game_a_table
from league.actions.steps.leavers import give_up_walkovers, reopen_forfeits
from league.actions.steps.results import forfeit_for_leavers
from league.actions.steps.seats import open_round, seat_round
from league.actors import NO_CONSENT, NeedsConfirming
from league.models import Entry, Game, Match, Round, Stage, Verb
from league.reports.play.hall import in_doubt
from league.reports.play.planning import StageProgress


@dataclass
class Runner:
    change: Change
    stage: Stage

    def start(self, stage_progress: StageProgress) -> Round:
        raise Refusal("not_planned", "The seating isn't settled yet. Look at the page again.")

    def follow_results(self, instead_of_asking: Refusal | None = None) -> bool:
        """Open the games that the results lead to, and say whether results can lead to any.

        Where that voids played games it asks, or else raises the refusal that it is given.
        """
        return False

    def replaceable_games(self) -> QuerySet[Game]:
        """The open games that a newcomer may bring to an end."""
        return Game.objects.none()

    def see_off(self, entry: Entry) -> list[Match]:
        """Take back, and give, the matches that an entry which now leaves had been handed in advance."""
        return []

    def welcome_back(self, entry: Entry) -> None:
        """Restore what an entry lost by leaving."""


class RoundsRunner(Runner):
    def start(self, stage_progress: StageProgress) -> Round:
        change, stage, number = self.change, self.stage, stage_progress.next_number
        if stage_progress.awaits_results:
            raise Refusal(
                "results_missing", "The next round is seated by the results. Enter the missing ones first."
            )
        if not stage_progress.upcoming:
            raise Refusal("not_planned", "The seating isn't settled yet. Look at the page again.")
        waiting = Game.of(stage.event).filter(finished=False, match__round__number=number - 1)
        unfinished = _("Table {number} hasn't finished. You can enter its score later.")
        unconfirmed = _("The result of table {number} is not confirmed.")
        change.by.must_confirm(
            _("Start round {number} before every result is in?").format(number=number),
            [unfinished.format(number=game.match.table) for game in waiting]
            + [unconfirmed.format(number=game.match.table) for game in in_doubt(stage)],
            _("Start round {number}").format(number=number),
        )
        started = seat_round(change, stage, number, stage_progress.upcoming[0])
        change.set(
            stage,
            length=stage_progress.set_length,
            cards_printed=stage.cards_printed or bool(stage.numbered_plan),
        )
        if minutes := stage.event.round_minutes:
            change.set(started, ends_at=started.started_at + timedelta(minutes=minutes))
        forfeit_for_leavers(change, stage)
        return started


class BracketRunner(Runner):
    def start(self, stage_progress: StageProgress) -> Round:
        self.change.verb = Verb.STARTED_BRACKET
        started = open_round(self.change, self.stage, stage_progress.next_number)
        for entry in self.stage.field():
            self.change.relies_on(entry)
        self.follow_results()
        return started

    def follow_results(self, instead_of_asking: Refusal | None = None) -> bool:
        if self.stage.current_round() and not self.stage.event.finished:
            try:
                follow_bracket(
                    self.change.giving(NO_CONSENT) if instead_of_asking else self.change, self.stage
                )
            except NeedsConfirming as asking:
                raise instead_of_asking or asking from None
            self._place_matches()
        return True

    def replaceable_games(self) -> QuerySet[Game]:
        return Game.in_stage(self.stage).filter(finished=False)

    def _place_matches(self) -> None:
        give_each_game_a_table(self.change, self.stage)


class DatedRunner(Runner):
    def see_off(self, entry: Entry) -> list[Match]:
        return give_up_walkovers(self.change, self.stage, entry)

    def welcome_back(self, entry: Entry) -> None:
        reopen_forfeits(self.change, self.stage, entry)


class CupRunner(DatedRunner, BracketRunner):
    def _place_matches(self) -> None:
        book_new_matches(self.change, self.stage)


RUNNERS: dict[str, type[Runner]] = {
    "rounds": RoundsRunner,
    "bracket": BracketRunner,
    "league": DatedRunner,
    "groups": DatedRunner,
    "cup": CupRunner,
    "cards": Runner,
}


def runner(change: Change, stage: Stage) -> Runner:
    return RUNNERS[stage.format.mode](change, stage)
