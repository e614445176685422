import datetime
import itertools
import random
import re

import pytest

from games.formats.schedule import Schedule
from games.pairing.fixtures import fixture_list, late_fixtures


@pytest.mark.parametrize("teams", range(2, 12))
def test_each_team_is_at_home_once_to_every_other_and_never_plays_twice_in_a_round(teams):
    rounds = fixture_list([range(1, teams + 1)], 2, shared=())
    assert sorted(pair for each in rounds for pair in each) == list(
        itertools.permutations(range(1, teams + 1), 2)
    )
    assert all(len({*itertools.chain(*each)}) == 2 * len(each) for each in rounds)


def test_a_late_team_meets_everyone_in_rounds_still_to_come():
    before = fixture_list([[1, 2, 3]], 2, shared=())
    added = late_fixtures([[1, 2, 3, 4]], 2, before, 2, shared=(), moved_in=None, left=())
    assert sorted(pair for _index, pair in added) == [(1, 4), (2, 4), (3, 4), (4, 1), (4, 2), (4, 3)]
    assert min(index for index, _pair in added) == 2
    assert all(set(pair).isdisjoint(itertools.chain(*before[index])) for index, pair in added if index < 6)


def test_a_skipped_date_puts_the_rest_back():
    day = datetime.date
    dates = Schedule(weeks=2, skips=(day(2026, 12, 24),)).dates(day(2026, 12, 10), 3)
    assert dates == [day(2026, 12, 10), day(2027, 1, 7), day(2027, 1, 21)]


def sides_in_order(rounds, team):
    return "".join("HA"[pair.index(team)] for each in rounds for pair in each if team in pair)


def homes_at_once(rounds, venue):
    return max(sum(home in venue for home, _away in each) for each in rounds)


@pytest.mark.parametrize("cycles", [1, 2])
@pytest.mark.parametrize("teams", range(2, 21))
def test_nobody_is_at_home_or_away_three_times_running(teams, cycles):
    rounds = fixture_list([range(teams)], cycles, shared=())
    for sides in (sides_in_order(rounds, team) for team in range(teams)):
        assert not re.search("HHH|AAA", sides)
        assert abs(sides.count("H") - sides.count("A")) <= 1


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("sizes", "venues"),
    [([8], 2), ([8], 4), ([7], 3), ([4, 4], 2), ([8, 7], 4), ([10, 8], 3), ([12] * 5, 15)],
)
def test_teams_that_share_a_venue_are_never_both_at_home(sizes, venues, seed):
    teams = iter(range(sum(sizes)))
    divisions = [list(itertools.islice(teams, size)) for size in sizes]
    sharing = random.Random(seed).sample(range(sum(sizes)), 2 * venues)
    shared = [sharing[at::venues] for at in range(venues)]
    rounds = fixture_list(divisions, 2, shared)
    assert {homes_at_once(rounds, venue) for venue in shared} == {1}
    assert sorted(itertools.chain(*rounds)) == sorted(
        pair for each in divisions for pair in itertools.permutations(each, 2)
    )
    assert all(len({*itertools.chain(*each)}) == 2 * len(each) for each in rounds)
    assert not any(re.search("HHH|AAA", sides_in_order(rounds, team)) for team in range(sum(sizes)))


def test_divisions_of_every_size_keep_their_venues_apart():
    teams = iter(range(60))
    divisions = [list(itertools.islice(teams, size)) for size in (14, 13, 12, 11, 10)]
    sharing = random.Random(0).sample(range(60), 30)
    rounds = fixture_list(divisions, 2, shared := [sharing[at::15] for at in range(15)])
    assert {homes_at_once(rounds, venue) for venue in shared} == {1}
    assert (len(rounds), sum(map(len, rounds))) == (26, 182 + 156 + 132 + 110 + 90)


def test_a_late_team_keeps_off_a_date_that_a_match_was_moved_to_and_off_a_pub_that_is_taken():
    before = [[(1, 2)], [(3, 1)], [(2, 3)]]
    added = late_fixtures([[1, 2, 3, 4]], 1, before, 0, shared=[[2, 4]], moved_in={0: [(3, 1)]}, left=())
    assert all(index > 0 for index, _pair in added)
    rounds = [
        [*(before[at] if at < 3 else ()), *(pair for index, pair in added if index == at)] for at in range(6)
    ]
    assert homes_at_once(rounds, [2, 4]) == 1
