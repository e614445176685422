"""A season's lines, added up by partnership or by team."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from django.db.models import QuerySet

from games.ranking.countings import NightResult
from games.ranking.records import Meeting
from league.models import Entry, Event, NightLine, Partnership
from league.names import name_key
from league.reports.standings.night_lines import COUNTS
from league.reports.standings.typed_names import shown_label
from league.reports.who.roster import identity

LABELLED = 10**12
"""A partnership goes by minus its id, and a team label by minus this and the id of its first entry."""


@dataclass
class Sides:
    """A night is named by its event's id."""

    lines: list[NightResult] = field(default_factory=list)
    meetings: list[tuple[int, Meeting]] = field(default_factory=list)
    names: dict[int, str] = field(default_factory=dict)


def season_sides(events: QuerySet[Event], *, by_label: bool) -> Sides:
    """With `by_label`, entries that carry a team's name count for that team. Lone players are left out."""
    found, labels, teams = Sides(), dict[tuple[int, int | None, int | None], int](), dict[str, int]()
    labelled = Entry.objects.filter(event__in=events, set_aside=False).exclude(label="")
    for entry in labelled if by_label else ():
        team = teams.setdefault(name_key(entry.label), -LABELLED - entry.pk)
        labels[entry.event_id, entry.player_id, entry.partnership_id] = team
        if team not in found.names:
            found.names[team] = shown_label(entry.event.club, entry.label)
    nights = defaultdict[int, dict[int, list[NightLine]]](lambda: defaultdict(list))
    stored = list(NightLine.objects.filter(event__in=events).order_by("id"))
    pairs = Partnership.objects.prefetch_related("members").in_bulk({line.partnership_id for line in stored})
    oldest = dict[Hashable, int]()
    counts_as = {pk: oldest.setdefault(identity(pairs[pk]), pk) for pk in sorted(pairs)}
    for line in stored:
        label = labels.get((line.event_id, None, line.partnership_id)) or labels.get(
            (line.event_id, line.player_id, None)
        )
        if side := label or -counts_as.get(line.partnership_id or 0, 0):
            nights[line.event_id][side].append(line)
    for night, sides in nights.items():
        results = [_added_up(side, night, lines) for side, lines in sides.items()]
        found.lines += _placed_by_points(results) if min(sides) < -LABELLED else results
        side_of = {line.who: side for side, lines in sides.items() for line in lines}
        found.meetings += [
            (side, Meeting(side_of[other], halves, (own, theirs)))
            for side, lines in sides.items()
            for other, halves, own, theirs in lines[0].meetings
            if other in side_of
        ]
    found.names |= {-pk: each.name for pk, each in pairs.items()}
    return found


def _added_up(side: int, night: int, lines: Sequence[NightLine]) -> NightResult:
    """Each member of a partnership has a line with its whole result, but with their own loners."""
    entries = list({line.partnership_id or -line.pk: line for line in lines}.values())
    points, first = sum(Fraction(line.numerator, line.denominator) for line in entries), entries[0]
    return NightResult(
        side,
        night,
        first.place,
        first.level,
        points.numerator,
        points.denominator,
        loners=sum(line.loners for line in lines),
        high_game=max(line.high_game for line in lines),
        lot=first.lot,
        card_games=None if first.card_games is None else sum(line.card_games or 0 for line in entries),
        **{name: sum(getattr(line, name) for line in entries) for name in COUNTS},
    )


def _placed_by_points(results: list[NightResult]) -> list[NightResult]:
    points = [Fraction(each.numerator, each.denominator) for each in results]
    level = Counter(points)
    return [
        each._replace(place=1 + sum(other > own for other in points), level=level[own])
        for each, own in zip(results, points, strict=True)
    ]
