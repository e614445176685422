from datetime import timedelta

import pytest
from django.utils import timezone

from games.formats.mixer import Mixer
from league.actions.events.roster import enter_by_name
from league.actions.jobs.running import run_job
from league.actors import UPCARD
from league.models import Job
from league.reports.play.planning import StageProgress
from tests.nights import NAMES, planned, words


def add(event, *names):
    enter_by_name(event, [("", [name]) for name in names], by=UPCARD)
    return Job.objects.latest("id")


@pytest.fixture
def event(club):
    return planned(club, 0)


def upcoming(event):
    return StageProgress.of(event.stages.current()).upcoming


def test_a_job_delivered_twice_plans_once(event):
    job = add(event, *NAMES[:8])
    run_job(job.pk)
    run_job(job.pk)
    assert (len(upcoming(event)), event.log.filter(verb="planned").count(), event.tables.count()) == (3, 1, 2)


def test_a_plan_for_a_roster_that_changed_during_the_search_is_thrown_away(event, monkeypatch):
    search = Mixer.plan

    def interrupted(*arguments):
        add(event, "Zoe")
        return search(*arguments)

    job = add(event, *NAMES[:4])
    with monkeypatch.context() as patch:
        patch.setattr(Mixer, "plan", interrupted)
        run_job(job.pk)
    assert upcoming(event) == ()
    run_job(Job.objects.get(state="waiting").pk)
    assert len(upcoming(event)[0].out) == 1


def test_a_job_is_taken_over_only_once_its_worker_has_gone_quiet(event):
    job = add(event, *NAMES[:4])
    Job.objects.update(state="running")
    run_job(job.pk)
    assert upcoming(event) == ()
    Job.objects.update(heard_at=timezone.now() - timedelta(minutes=1))
    run_job(job.pk)
    assert upcoming(event)


def test_a_failed_plan_is_shown_with_a_way_on(event, organizer, monkeypatch):
    job, page = add(event, *NAMES[:4]), f"/organize/events/{event.slug}/"
    assert "<progress" in organizer.get(page).text
    with monkeypatch.context() as patch:
        patch.setattr(Mixer, "plan", lambda *_: 1 / 0)
        run_job(job.pk)
    assert "couldn't be planned" in words(organizer.get(page))
    assert "<progress" in organizer.post(f"{page}plan/", follow=True).text


def test_the_organizer_can_plan_without_a_worker_that_does_not_answer(event, organizer):
    add(event, *NAMES[:4])
    page = f"/organize/events/{event.slug}/"
    Job.objects.update(heard_at=timezone.now() - timedelta(minutes=1))
    assert "isn't answering" in words(organizer.get(page))
    assert "Start round 1" in words(organizer.post(f"{page}plan/", {"here": "yes"}, follow=True))


def test_a_page_drawn_just_as_the_job_ends_shows_no_failure(event, organizer):
    add(event, *NAMES[:4])
    Job.objects.update(state="done")
    assert "<progress" in organizer.get(f"/organize/events/{event.slug}/").text


def test_a_plan_that_was_asked_for_before_the_clock_was_put_back_is_made_at_once(club):
    event = planned(club)
    enter_by_name(event, [("", ["Zed"])], by=UPCARD)
    job = Job.objects.get(state=Job.State.WAITING, stage__event=event)
    Job.objects.update(due_at=job.due_at + timedelta(hours=1))
    run_job(job.pk)
    assert Job.objects.get(pk=job.pk).state == Job.State.DONE
