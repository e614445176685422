"""A sheet whose weeks are renumbered or dated anew, or that still has a night that was deleted."""

import datetime

import pytest
from django.core.management import CommandError

from games.ranking.prizes import Prizes
from games.refusal import Refusal
from league.actions.changing import changing
from league.actions.steps.chores import delete_event
from league.actions.transfer import imports
from league.actions.transfer.undoing_imports import undo_import
from league.actors import UPCARD, NeedsConfirming
from league.files.problems import Ambiguous
from league.models import ImportedNight, Verb
from tests.consent import AGREED
from tests.growing import SCORES, WEEK_1, by_date, dates, grow, sheet, start, table, totals, undo
from tests.nights import planned
from tests.sheets import Importer

TWO = dict(list(SCORES.items())[:2])


def weeks(*numbers, scores=SCORES):
    """A sheet of those columns, numbered from 1."""
    return sheet(len(numbers), {name: [own[at - 1] for at in numbers] for name, own in scores.items()})


def days(*numbers):
    return list(map(by_date, numbers))


@pytest.mark.parametrize("scores", [SCORES, TWO])
@pytest.mark.parametrize(("way", "expected"), [("move", days(1, 2, 3, 4)), ("keep", days(1, 2, 2, 3))])
def test_a_week_that_is_put_in_doubles_nothing(club, scores, way, expected):
    start(club, weeks(1, 3, 4, scores=scores))
    with pytest.raises(Ambiguous, match="2026-10-13 would be on 2026-10-20"):
        grow(club, sheet(4, scores))
    done = grow(club, sheet(4, scores), answers={"dates": way})
    assert (table(club), dates(club)) == (totals(4, scores), expected)
    undo(done)
    assert dates(club) == days(1, 2, 3)


def test_a_week_that_is_put_first_comes_before_the_others(club):
    start(club, weeks(2, 3, 4))
    grow(club, sheet(4))
    assert (table(club), dates(club)) == (totals(4), days(0, 1, 2, 3))


def test_small_scores_are_no_reason_to_double_a_sheet(club):
    start(club, "Name,Week 1\nAnn Lee,1\nBo Diaz,3")
    with pytest.raises(Ambiguous, match="Is it one of this file's nights"):
        grow(club, "Name,Week 1,Week 2\nAnn Lee,2,6\nBo Diaz,3,1", season="")


def test_a_renumbered_week_is_not_taken_for_one_that_is_half_like_it(club):
    scores = {"Ann": (1, 4, 2, 1), "Bo": (4, 4, 2, 2), "Cy": (4, 5, 3, 5), "Di": (1, 3, 4, 4)}
    start(club, weeks(2, 3, 4, scores=scores))
    grow(club, sheet(4, scores))
    assert table(club) == totals(4, scores)


@pytest.mark.parametrize("first", ["", "2026-09-29,1,Ann & Bo,Cy & Di,10,{}\n"])
def test_a_corrected_date_doubles_nothing_though_no_other_night_is_the_same(club, first):
    games = f"date,round,side_a,side_b,score_a,score_b\n{first}" + "2026-10-0{day},1,Ann & Cy,Bo & Di,10,3\n"
    grow(club, games.format(7, day=6))
    grow(club, games.format(8, day=7) + "2026-10-13,1,Ann & Di,Bo & Cy,10,1", update=True)
    assert table(club)["Ann"] == (30 if first else 20)


def test_an_event_that_was_only_set_up_is_said_to_have_no_scores(club):
    event = planned(club)
    with pytest.raises(Refusal, match="with no scores"):
        grow(club, sheet(1), name=event.name, date=event.date)


def test_a_week_that_is_taken_out_is_said_to_stay(club):
    start(club, sheet(3))
    done = grow(club, weeks(1, 3, 4))
    assert (table(club), dates(club)) == (totals(4), days(1, 2, 3, 4))
    assert "“Tuesday” of 2026-10-13 is no longer in the file" in done.warnings[0]


def test_a_command_corrects_week_1_only_when_told_to(club, upcard, file):
    first = start(club, sheet(2))
    command = ["import_results", file(sheet(2)), "--event=Tuesday", f"--date={by_date(0)}"]
    with pytest.raises(CommandError, match="add --answer dates=move"):
        upcard(*command)
    assert "Moved a night to 2026-09-29" in upcard(*command, "--answer=dates=move")
    later = grow(club, sheet(3), date=by_date(2))
    assert (table(club), dates(club)) == (totals(3), days(0, 1, 2))
    for done in (later, club.imports.all()[1], first):
        undo(done)
    assert not club.events.exists()


def test_the_site_asks_about_another_week_1_and_forgets_the_answer(organizer, club):
    start(club, sheet(2))
    importer = Importer(organizer, sheet(3))
    assert "Its date by this file: Sept. 29, 2026" in importer.finish(date=by_date(0))
    assert "now have the file's dates" in importer.finish(**{"answer dates": "move"})
    assert "Answer each of these first" in Importer(organizer, sheet(4)).finish(date=by_date(3))
    assert dates(club) == days(0, 1, 2)
    importer.undo()
    assert dates(club) == days(1, 2)


@pytest.mark.parametrize(("way", "expected"), [("no", days(1, 3)), ("yes", days(1, 2, 3))])
def test_a_deleted_night_comes_back_only_if_it_is_wanted(club, way, expected):
    start(club, sheet(2))
    delete_event(club.events.first())
    with pytest.raises(Ambiguous, match="2026-10-13 was imported before, and then deleted") as asked:
        grow(club, sheet(3))
    grow(club, sheet(3), answers={asked.value.key: way})
    assert dates(club) == expected


def test_a_deleted_week_stays_out_when_the_others_move(club):
    start(club, sheet(2))
    delete_event(club.events.first())
    grow(club, sheet(3), date=by_date(-3), answers={"deleted-2": "no", "dates": "move"})
    grow(club, sheet(4), answers={"deleted-2": "no"})
    assert dates(club) == days(-3, -1, 0)


def test_a_small_sheet_that_0_2_misdated_is_asked_about_and_can_be_moved(club):
    grow(club, sheet(2, TWO, ["", "2005-11-01", "2012-11-02"].__getitem__))
    ImportedNight.objects.all().delete()
    with pytest.raises(Ambiguous, match="Is it one of this file's nights") as asked:
        grow(club, sheet(3, TWO, by_date))
    grow(club, sheet(3, TWO, by_date), answers={asked.value.key: "same", "dates": "move"})
    assert (table(club), dates(club)) == (totals(3, TWO), days(1, 2, 3))


def test_a_command_and_an_undo_say_who_gains_a_prize(club, upcard, file):
    start(club, sheet(2))
    with changing(club.events.first(), AGREED, Verb.EDITED, even_if_finished=True) as change:
        change.set(change.event, prizes=Prizes(added=1000, places=(100,)).to_json())
    command = ["import_results", file(sheet(2, SCORES | {"Bo Diaz": (7, 12)})), "--event=Tuesday"]
    with pytest.raises(CommandError, match="goes to Bo Diaz instead of Ann Lee"):
        upcard(*command)
    assert "goes to Bo Diaz instead of Ann Lee" in upcard(*command, "--update")
    with pytest.raises(NeedsConfirming, match="goes to Ann Lee instead of Bo Diaz"):
        undo_import(club.imports.first(), by=UPCARD)
    assert table(club)["Bo Diaz"] == 19


def test_a_file_that_was_never_imported_is_forgotten_after_a_week(organizer, club):
    old = Importer(organizer, sheet(1))
    club.imports.update(at=club.imports.get().at - datetime.timedelta(8))
    new = imports.begin_import(club, "new.csv", b"Ann", by=UPCARD)
    assert list(club.imports.all()) == [new]
    assert "Upload it again" in old.finish(date=WEEK_1)
