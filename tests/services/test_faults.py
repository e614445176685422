"""An acknowledged hand is never lost or doubled, whatever real processes do."""

import time
from collections import Counter
from contextlib import ExitStack
from random import Random

import pytest

from tests.passes import quick_or_full
from tests.programs import Upcard, wait_for
from tests.services.sites import CONSOLE, Phones, Site

HOSTED = [pytest.mark.needs("initdb"), pytest.mark.needs("redis-server")]
on_both = pytest.mark.parametrize("site", ["laptop", pytest.param("hosted", marks=HOSTED)], indirect=True)
hosted = pytest.mark.parametrize("site", [pytest.param("hosted", marks=HOSTED)], indirect=True)


@pytest.fixture
def site(request, tmp_path, redis):
    with ExitStack() as redis_up:
        if request.param == "hosted":
            redis_up.enter_context(redis.started())
            made = Site(tmp_path, request.getfixturevalue("postgres"), redis)
        else:
            made = Site(tmp_path)
        made.redis_up = redis_up
        try:
            made.start()
            yield made
        finally:
            made.kill()
    logs = " ".join(log.read_text() for log in made.logs)
    assert "database is locked" not in logs
    assert not any(token in logs for token in made.tokens)


def arrives(site, name):
    site.organizer.post(f"{CONSOLE}roster/", names=name)


@on_both
def test_many_phones_send_at_once_while_rounds_advance_and_a_backup_is_made(site, tmp_path):
    site.begin_a_night(quick_or_full(32, 100))
    with Phones(site, site.tokens * 2) as phones:
        for number in (2, 3):
            phones.wait_for_more(quick_or_full(20, 60))
            site.start_round(number)
        before = set(phones.acknowledged)
        assert site.run("backup", tmp_path / "site.zip").returncode == 0
    assert (site.stored_hands(), set(phones.statuses)) == (sorted(phones.acknowledged), {204})

    copy = Upcard(tmp_path / "copy", DATABASE_URL="")
    assert copy.run("restore", tmp_path / "site.zip").returncode == 0
    hands = copy.query("select game_id, number from league_recordedhand")
    assert before <= set(hands)
    assert Counter(game for game, _ in hands) == +Counter(
        dict(copy.query("select id, hand_count from league_game"))
    )


@on_both
def test_the_server_is_killed_again_and_again_mid_write_and_mid_plan(site):
    site.begin_a_night(24)
    random, unfinished, kills = Random(1), 0, 20
    with Phones(site, site.tokens) as phones:
        for number in range(kills):
            phones.wait_for_more(1)
            arrives(site, f"Latecomer {number}")
            time.sleep(random.random() / 5)
            site.kill()
            unfinished += bool(
                site.query(
                    "select id from league_job where kind = 'plan' and state in ('waiting', 'running')"
                )
            )
            site.start()
        site.start_round(2)
        phones.wait_for_more(6)
    assert site.stored_hands() == sorted(phones.acknowledged)
    assert set(phones.statuses) <= {0, 204}
    assert unfinished > 0
    assert f"{(24 + kills) // 4} tables still playing" in site.ask("/events/night/")[1]


@on_both
def test_a_write_that_fails_for_lack_of_space_is_told_and_goes_through_afterwards(site):
    site.begin_a_night(4)
    [token] = site.tokens
    hand = site.next_hand(token)
    with site.disk_full():
        status, page = site.send(token, *hand, "key")
        assert (status, "disk seems to be full" in page, site.stored_hands()) == (503, True, [])
        assert site.ask("/events/night/")[0] == 200
    assert (site.send(token, *hand, "key")[0], site.stored_hands()) == (204, [hand])


@hosted
def test_postgresql_restarts(site, postgres):
    site.begin_a_night(16)
    with Phones(site, site.tokens) as phones:
        phones.wait_for_more(8)
        hand = site.next_hand(site.tokens[0])
        postgres.crash()
        status, page = site.send(site.tokens[0], *hand, "key")
        health = site.ask("/healthz")[0]
        postgres.start()
        assert (status, "database isn&#x27;t answering" in page, health) == (503, True, 503)
        phones.wait_for_more(8)
        arrives(site, "Latecomer")
        site.start_round(2)
    assert site.stored_hands() == sorted(phones.acknowledged)
    assert set(phones.statuses) <= {204, 503}


@hosted
def test_with_redis_stopped_the_night_goes_on_and_an_empty_one_takes_over(site, redis):
    site.begin_a_night(16)
    with Phones(site, site.tokens) as phones:
        site.redis_up.close()
        phones.wait_for_more(8)
        assert site.ask("/events/night/")[0] == 200
        arrives(site, "Latecomer")
        wait_for(
            lambda: all(
                words in site.organizer.console() for words in ("Redis, a part", "Plan it right here")
            )
        )
        site.organizer.post(f"{CONSOLE}plan/", here="yes")
        site.start_round(2)
        arrives(site, "Another")
        site.redis_up.enter_context(redis.started())
        site.start_round(3)
    assert (site.stored_hands(), set(phones.statuses)) == (sorted(phones.acknowledged), {204})


@hosted
def test_a_killed_workers_plan_is_taken_up_by_another_and_a_task_delivered_twice_runs_once(site):
    site.begin_a_night(40, rounds=12)
    arrives(site, "Latecomer")
    [(job,)] = wait_for(
        lambda: site.query("select id from league_job where state = 'running' and kind = 'plan'")
    )
    site.working.close()
    assert site.send(site.tokens[0], *site.next_hand(site.tokens[0]), "key")[0] == 204
    wait_for(lambda: "worker isn't answering" in site.organizer.console())
    for _ in range(2):
        site.start_worker()
    waking = f"for _ in range(4): wake_worker({job}, 'planning')"
    site.python(f"from league.actions.jobs.enqueue import wake_worker\n{waking}")
    site.start_round(2)
    assert site.query(f"select attempts, state from league_job where id = {job}") == [(2, "done")]
