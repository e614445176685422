"""Long writes go in bulk or in turns, and come out the same."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.formats.schedule import Schedule
from league.actions.jobs.running import clear_up_after_commands, run_job
from league.actions.leagues import fixture_lists as draws
from league.actions.leagues.fixture_lists import draw_fixtures
from league.actions.leagues.schedules import set_schedule
from league.actions.log import pacing
from league.actions.transfer.imports import begin_import, confirm_import
from league.actions.undo import undo
from league.actors import UPCARD
from league.files.readings import Reading
from league.models import Fixture, Game, Import, Job, Round
from league.reports.leagues.fixtures import league_lines
from league.reports.transfer.imports import preview
from league.runtime.folders import file_lock
from tests.nights import DATE, arrive, pairs, planned, words


@pytest.fixture(autouse=True)
def _a_turn_for_every_step(monkeypatch):
    monkeypatch.setattr(pacing, "SECONDS_A_TURN", 0)


def league_of(club, teams):
    return planned(club, pairs(teams), format_key="league", rounds=None)


def test_a_draws_queries_grow_with_its_rounds_and_not_with_its_games(club):
    counts = []
    for games in (1, 1, 5):
        event = league_of(club, 6)
        set_schedule(event, DATE, Schedule(games=games), {}, by=UPCARD)
        with CaptureQueriesContext(connection) as asked:
            draw_fixtures(event, by=UPCARD)
        counts.append((len(asked), Game.of(event).count()))
    assert counts[1:] == [(counts[1][0], 15), (counts[1][0], 75)]


def test_nothing_of_a_draw_shows_until_all_of_it_does_and_an_entry_meanwhile_is_drawn_too(club, monkeypatch):
    event, seen = league_of(club, 4), []

    def meanwhile(_step):
        seen.append(Game.of(event).count())
        if len(seen) == 2:
            arrive(event, "Yan & Zoe")

    monkeypatch.setattr(draws, "in_turns", lambda work, turn: pacing.in_turns(work, turn, meanwhile))
    draw_fixtures(event, by=UPCARD)
    assert (set(seen), len(league_lines(event.stages.current())), Round.objects.count()) == ({0}, 10, 5)
    undo(event.log.first(), by=UPCARD)
    assert Fixture.live().count() == 0


def test_a_long_league_is_paged_and_opens_at_the_next_matches(club, client, organizer):
    event = league_of(club, 20)
    draw_fixtures(event, by=UPCARD)
    Game.objects.filter(match__round__number__lte=16).update(finished=True)
    for browser, address in ((client, "/events/club-night/"), (organizer, "/organize/events/club-night/")):
        pages = [browser.get(f"{address}fixtures/{query}") for query in ("", "?page=1")]
        assert [page.text.count('class="table-card') for page in pages] == [190 - 150, 150]
        assert "Page 2 of 2" in words(pages[0])


def test_a_worker_whose_import_was_taken_over_stops_and_takes_nothing_out(club, monkeypatch):
    content = "\n".join(["Name", *(f"Player {number}" for number in range(4500))]).encode()
    draft = begin_import(club, "roster.csv", content, by=UPCARD)
    confirm_import(draft, preview(club, content, Reading()))
    job = Job.objects.get(kind=Job.Kind.IMPORT)

    def taken_over(running):
        def report(_share):
            monkeypatch.undo()
            Job.objects.filter(pk=job.pk).update(state=Job.State.WAITING)
            run_job(job.pk)

        return report

    monkeypatch.setattr("league.actions.jobs.running._reporter", taken_over)
    run_job(job.pk)
    assert (club.players.count(), Import.objects.get().state) == (4500, "done")


def test_what_a_command_is_still_importing_is_left_alone(club):
    club.imports.create(state=Import.State.RUNNING, choices=Import.BY_A_COMMAND)
    with file_lock("import"):
        clear_up_after_commands()
        assert club.imports.exists()
    clear_up_after_commands()
    assert not club.imports.exists()
