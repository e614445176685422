"""Who, in a progressive, is not at the table that their last result leads to."""

from dataclasses import replace

from django.utils.translation import gettext as _

from league.reports.play.planning import StageProgress, table_results


def displaced(stage_progress: StageProgress, names: dict[int, str]) -> list[str]:
    """In the next round once it is planned, and until then in the current one."""
    stage, chosen, situation = stage_progress.stage, stage_progress.stage.format, stage_progress.situation
    chart = (*situation.history, *stage_progress.upcoming)
    if not (chosen.follows_results and len(chart) > 1):
        return []
    number = stage.rounds_before + len(chart)
    if (
        stage_progress.is_complete
        or stage.event.finished
        or not (results := table_results(stage, number - 1))
    ):
        return []
    moved = chosen.displaced(replace(situation, history=chart[:-1], results=results), chart[-1])
    if not moved:
        return []
    words = _("{name} is at table {table} instead of table {earned}.")
    people = [words.format(name=names[entry], table=at, earned=earned) for entry, at, earned in moved]
    return [
        " ".join(
            [
                _("Round {number}: not everyone is at the table that they earned.").format(number=number),
                *people,
            ]
        )
    ]
