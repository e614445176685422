"""The table that a games file gives, worked out without storing it."""

from collections.abc import Iterator, Sequence

from games.ranking import MEASURES, Measure, Played, Side, Unplayed, keep_records, rank
from games.rules import Final, Rules
from games.rules.leftovers import counted, rules_for
from league.files.nights import Night
from league.names import name_key


def places_and_points(
    night: Night, rules: Rules, measures: Sequence[Measure]
) -> dict[str, tuple[int, float]]:
    """By each name's key. Points are rounded as in a download."""
    numbers = {key: number for number, key in enumerate(night.names)}
    unplayed = [Unplayed(numbers[each.name], each.points) for each in night.bonuses] + [
        Unplayed(numbers[key], points, sat_out=True, wins=night.is_swiss)
        for played in night.rounds
        for key, points in played.sit_outs.items()
    ]
    records = keep_records(dict.fromkeys(numbers.values(), 0), _played(night, numbers, rules), unplayed)
    names, points_of = list(night.names.values()), MEASURES["points"].compute
    return {
        name_key(names[each.record.entry]): (each.rank, round(float(points_of(each.record, records)), 3))
        for each in rank(records, measures)
    }


def _played(night: Night, numbers: dict[str, int], rules: Rules) -> Iterator[Played]:
    for keys, final in (each for played in night.rounds for each in played.tables):
        assert isinstance(final, Final)
        own = rules if night.of_partnerships else rules_for(len(keys), rules)
        seated, count, is_forfeit = [numbers[key] for key in keys], len(final.scores), bool(final.absent)
        sides = tuple(
            Side(() if absent and final.withdrawn else tuple(seated[side::count]), points, absent)
            for side, score in enumerate(final.scores)
            for points in [counted(score, rules if is_forfeit else own, rules)]
            for absent in [side + 1 in final.absent]
        )
        loners, euchres = (
            {entry: made or 0 for entry, made in zip(seated, by_seat, strict=False)}
            for by_seat in (final.loners, final.euchres)
        )
        yield Played(sides, final.settled(own).winner, loners, euchres, own.lone_bonus, is_forfeit)
