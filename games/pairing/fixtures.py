"""A league's fixture list: who is at home to whom, in which round."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations

from games.pairing.home_and_away import Pair, matches_in_turn


def fixture_list(
    divisions: Sequence[Sequence[int]], cycles: int, shared: Sequence[Collection[int]]
) -> list[list[Pair]]:
    """Round by round. Divisions start together, so a small one ends sooner.

    Each of `shared` is the teams of one venue.
    """
    matches = matches_in_turn(divisions, cycles, shared)
    rounds: list[list[Pair]] = [[] for _index in {index for index, _pair in matches}]
    for index, pair in matches:
        rounds[index].append(pair)
    return rounds


def late_fixtures(
    divisions: Sequence[Sequence[int]],
    cycles: int,
    listed: Sequence[Sequence[Pair]],
    first_open: int,
    *,
    shared: Sequence[Collection[int]],
    moved_in: Mapping[int, Sequence[Pair]] | None,
    left: Collection[int],
) -> list[tuple[int, Pair]]:
    """The matches that the list lacks, each with the index of its round. No listed match moves.

    Each takes the first round from `first_open` in which both sides and the venue are free, past the list's
    end if need be. `moved_in` has, by index, the matches that were postponed to a round's date. Two that
    have both `left` don't meet.
    """
    owed = _owed(divisions, cycles, [pair for each in listed for pair in each])
    owed, index = [pair for pair in owed if not set(pair) <= set(left)], first_open
    venue_of = {team: at for at, teams in enumerate(shared) for team in teams}
    fitted: list[tuple[int, Pair]] = []
    while owed:
        there = [*(listed[index] if index < len(listed) else ()), *(moved_in or {}).get(index, ())]
        busy, taken = {entry for pair in there for entry in pair}, {venue_of.get(pair[0]) for pair in there}
        waiting = []
        for pair in owed:
            if busy.isdisjoint(pair) and venue_of.get(pair[0], -1) not in taken:
                fitted.append((index, pair))
                busy.update(pair)
                taken.add(venue_of.get(pair[0]))
            else:
                waiting.append(pair)
        owed, index = waiting, index + 1
    return fitted


def _owed(divisions: Sequence[Sequence[int]], cycles: int, listed: list[Pair]) -> list[Pair]:
    """First meetings, with homes chosen to even out each side's count, and then the return matches."""
    met = Counter(map(frozenset, listed))
    pairs = [pair for division in divisions for pair in combinations(division, 2)]
    strangers = [pair for pair in pairs if not met[frozenset(pair)]]
    extra_homes = Counter(pair[0] for pair in listed)
    extra_homes.subtract(pair[1] for pair in listed)
    to_go = Counter(entry for pair in strangers for entry in pair)
    firsts: list[Pair] = []
    for pair in strangers:
        # The side with fewer matches to come has fewer chances to get even, so its need comes first.
        pressed, other = sorted(pair, key=to_go.__getitem__)
        is_away = (extra_homes[pressed] or -extra_homes[other]) > 0
        home, away = (other, pressed) if is_away else (pressed, other)
        extra_homes.update({home: 1, away: -1})
        to_go.subtract(pair)
        firsts.append((home, away))
    wanted = set(map(frozenset, pairs))
    once = [pair for pair in listed if met[frozenset(pair)] == 1 and frozenset(pair) in wanted]
    return firsts + [pair[::-1] for pair in (*once, *firsts) if cycles > 1]
