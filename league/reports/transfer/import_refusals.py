"""Where the preview would ask, a command refuses, and names the option that answers."""

import shlex

from django.utils.translation import gettext as _

from games.refusal import Refusal
from league.files.matching import Doubt
from league.files.problems import MOST_PROBLEMS_SHOWN, Problems
from league.reports.transfer.import_dates import DATES, MOVE
from league.reports.transfer.import_leagues import how_to_catch_up
from league.reports.transfer.import_preview import FileNight, Preview


def refusal_of_a_command(found: Preview) -> Refusal | None:
    if doubts := [each for each in found.open_doubts if each.evidence]:
        return Problems(list(map(_question, doubts)))
    if (left := found.left_as_they_are) and (found.does_nothing or not found.reading.update):
        lines = [line for each in left for line in _differences(each)][: MOST_PROBLEMS_SHOWN - 2]
        return Problems([*lines, _advice(found)])
    if found.does_nothing:
        advice = how_to_move(found) or [_("To import it a second time, add --again.")]
        return Problems([" ".join([nothing_new(found), *advice])])
    return None


def how_to_move(found: Preview) -> list[str]:
    """If the file has other dates for the club's nights, and nothing was said about that."""
    words = _("To move the club's nights to the file's dates, add {option}.")
    is_open = DATES in found.reading.asked and DATES not in found.reading.answers
    return [words.format(option=f"--answer {DATES}={MOVE}")] * is_open


def nothing_new(found: Preview) -> str:
    if event := found.original:
        words = _("This is “{name}” of {date}, which is already here.")
        return f"{words.format(name=event.name, date=event.date)} {how_to_catch_up(found)}".strip()
    if len(found.compared) == 1:
        words = _("This is {night}, which is already here with these players and scores.")
        return words.format(night=found.compared[0].title)
    return _("Every night in this file is already here, with the same players and scores.")


def _question(doubt: Doubt) -> str:
    words = _("Row {row}: who is {name}? {evidence} Add {same} or, for someone else, {other}.")
    *same, other = (f"--same {shlex.quote(f'{doubt.name}={each}')}" for each in (*doubt.others, doubt.name))
    return words.format(
        row=doubt.row, name=doubt.name, evidence=doubt.evidence, same=" | ".join(same), other=other
    )


def _differences(night: FileNight) -> list[str]:
    if not night.changes.can_be_taken:
        words = _("{night} is already here, and differs. Its results can be corrected only on the site:")
    elif night.is_scored_here:
        words = _("{night} was scored or corrected on the site, and differs:")
    else:
        words = _("{night} is already here, and differs:")
    return [
        words.format(night=night.title),
        *(f"  {each}" for each in (*night.changes.differences, *night.prizes)),
    ]


def _advice(found: Preview) -> str:
    if any(each.changes.can_be_taken for each in found.left_as_they_are):
        advice = _("Nothing was imported. To take the file's scores, add --update. Or correct the file.")
    elif found.added:
        advice = _("Nothing was imported. Make the two agree, or add --update to import only the new nights.")
    else:
        advice = _("Nothing was imported.")
    if not found.compared[1:]:
        return advice + " " + _("If this is another event, add --again.")
    is_all_other = all(each.is_changed for each in found.compared if each.stored)
    return (
        advice + (" " + _("If this is another season, give it its own --season and --date.")) * is_all_other
    )
