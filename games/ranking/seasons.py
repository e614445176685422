"""From each player's nights to a season's table."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import lcm

from games.ranking.countings import COUNTINGS, UNTOLD, Counting, NightResult, Ratio
from games.ranking.measures import MEASURES, Measure, Records
from games.ranking.reasons import reasons
from games.ranking.records import Meeting, Record, highest
from games.ranking.standings import rank
from games.refusal import Refusal
from games.rules.points import exact
from games.words import gettext_noop

Meetings = Callable[[set[int]], Iterable[tuple[int, Meeting]]]
"""Each opponent that these players met, on any night. Few tables need it, so it is asked for late."""


@dataclass(frozen=True)
class Scheme:
    """How a season counts. `turning_up` is added for every night played, dropped or not."""

    counts_by: str = "points"
    place_points: tuple[int, ...] = ()
    best: int | None = None
    least_nights: int = 0
    turning_up: Fraction = Fraction(0)
    tie_breaks: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.counts_by not in COUNTINGS:
            keys = ", ".join(COUNTINGS)
            raise Refusal("counts_by", "A season counts by one of: {known}.", field="counts_by", known=keys)
        if not set(self.tie_breaks) <= TIE_BREAKS.keys():
            keys = ", ".join(TIE_BREAKS)
            raise Refusal("tie_breaks", "A season breaks ties by any of: {known}.", known=keys)
        if self.best is not None and self.best < 1:
            raise Refusal("best", "At least one night must count. Give 1 or more.", field="best")
        if self.counts_by == "places" and not any(self.place_points):
            raise Refusal(
                "place_points",
                "Give the points for first place, second and so on, like 10, 8, 6, 5.",
                field="place_points",
            )

    @property
    def counting(self) -> Counting:
        return COUNTINGS[self.counts_by]

    @property
    def measures(self) -> list[Measure]:
        """The total, then the tie-breaks."""
        counting, mixed = self.counting, self.turning_up and self.counting.unit != "point"
        noun, heading = (
            (gettext_noop("the season's total"), gettext_noop("Total"))
            if mixed
            else (counting.english_noun, counting.english_heading)
        )
        total = Measure("total", noun, heading, _total, unit="" if mixed else counting.unit)
        return [total, *(TIE_BREAKS[key] for key in dict.fromkeys(self.tie_breaks))]

    def supported_by(self, lines: Sequence[NightResult]) -> "Scheme":
        """Without what none of these nights tell. Such a total gives way to points, or else to games won."""

        def is_told(key: str) -> bool:
            return any(COUNTINGS[key].worth(line, self.place_points) != UNTOLD for line in lines)

        counts_by = next(filter(is_told, (self.counts_by, "points", "wins")), self.counts_by)
        everything = [_record(0, list(lines), Scheme())] if lines and self.tie_breaks else []
        kept = (
            key
            for key in self.tie_breaks
            if (key != counts_by or counts_by == self.counts_by)
            and all(map(TIE_BREAKS[key].is_told, everything))
        )
        return replace(self, counts_by=counts_by, tie_breaks=tuple(kept))


@dataclass
class SeasonRecord(Record):
    """The figures of a `Record` are those of the nights that count. `worths` has every night played."""

    total: Fraction = Fraction(0)
    points: Fraction = Fraction(0)
    nights_won: int = 0
    worths: Mapping[int, Ratio] = field(default_factory=dict)
    dropped: frozenset[int] = frozenset()
    only_cards: bool = False

    @property
    def awarded(self) -> Fraction:
        return self.points - self.scored

    @property
    def nights(self) -> int:
        return len(self.worths)

    def worth(self, night: int) -> Fraction | None:
        """None for a night not played, or one that doesn't tell."""
        ratio = self.worths.get(night, UNTOLD)
        return None if ratio == UNTOLD else Fraction(*ratio)


def _of_a_season(record: Record) -> SeasonRecord:
    assert isinstance(record, SeasonRecord)
    return record


def _total(record: Record, field: Records) -> Fraction:
    return _of_a_season(record).total


TIE_BREAKS = MEASURES | {
    "nights": Measure(
        "nights",
        gettext_noop("nights played"),
        gettext_noop("Nights"),
        lambda record, field: _of_a_season(record).nights,
    ),
    "nights-won": Measure(
        "nights-won",
        gettext_noop("nights won"),
        gettext_noop("Nights won"),
        lambda record, field: _of_a_season(record).nights_won,
    ),
}


@dataclass(frozen=True)
class Placing:
    """`short` is the number of nights still needed to qualify."""

    rank: int
    shared: bool
    record: SeasonRecord
    short: int
    why: str


def rank_season(
    lines: Iterable[NightResult], scheme: Scheme, names: Mapping[int, str], meetings: Meetings
) -> list[Placing]:
    """Those who have qualified come first. Players who stay level are listed in the order of `names`."""
    nights: dict[int, list[NightResult]] = defaultdict(list)
    for line in lines:
        nights[line.who].append(line)
    records = {who: _record(who, nights[who], scheme) for who in names if who in nights}
    if {"head-to-head", "opponents-wins"}.intersection(scheme.tie_breaks):
        _add_meetings(records, meetings)
    placings: list[Placing] = []
    for qualified in (True, False):
        tier = {
            who: each for who, each in records.items() if (each.nights >= scheme.least_nights) == qualified
        }
        ranked, ahead = rank(tier, scheme.measures, records), len(placings)
        why = reasons(ranked, names)
        for each in ranked:
            record = tier[each.record.entry]
            short = max(0, scheme.least_nights - record.nights)
            placings.append(Placing(ahead + each.rank, each.shared, record, short, why.get(record.entry, "")))
    return placings


def _record(who: int, lines: list[NightResult], scheme: Scheme) -> SeasonRecord:
    """Of two nights worth the same, the later is dropped first."""
    lines.sort()
    counting, counted = scheme.counting, lines
    worths = {line.night: counting.worth(line, scheme.place_points) for line in lines}
    dropped: frozenset[int] = frozenset()
    if scheme.best and len(lines) > scheme.best:
        size = dict(zip(worths, over_one_denominator(list(worths.values()))[0], strict=True))
        best_first = sorted(worths, key=lambda night: (size[night], worths[night] != UNTOLD), reverse=True)
        dropped = frozenset(best_first[scheme.best :])
        counted = [line for line in lines if line.night not in dropped]
    ratios = [worths[line.night] for line in counted]
    cards = [line for line in counted if line.card_games is not None]
    columns = dict(zip(NightResult._fields, zip(*counted, strict=True), strict=True))
    return SeasonRecord(
        who,
        lot=lines[0].lot,
        high_game=highest(line.high_game for line in counted if line.high_game or _has_a_game(line)),
        total=(_pooled if counting.pooled else _added)(ratios) + scheme.turning_up * len(lines),
        points=_added(list(zip(columns["numerator"], columns["denominator"], strict=True))),
        nights_won=columns["place"].count(1),
        worths=worths,
        dropped=dropped,
        scored=exact(sum(columns["scored"])),
        against=sum(columns["against"]),
        wins=sum(columns["wins"]),
        draws=sum(columns["draws"]),
        losses=sum(columns["losses"]),
        bye_wins=sum(columns["bye_wins"]),
        sit_outs=sum(columns["sit_outs"]),
        loners=sum(columns["loners"]),
        euchres=sum(columns["euchres"]),
        card_games=sum(line.card_games or 0 for line in cards),
        on_cards=exact(sum(line.scored for line in cards)),
        unscored_games=sum(columns["unscored_games"]),
        uncounted=exact(sum(columns["uncounted"])),
        given=sum(columns["given"]),
        conceded=sum(columns["conceded"]),
        knows_loners=any(columns["loners"]),
        knows_euchres=any(columns["euchres"]),
        only_cards=len(cards) == len(counted),
    )


def _has_a_game(line: NightResult) -> bool:
    """Whose score is known. A card's total tells none."""
    return line.scored_games > (line.card_games or 0)


def over_one_denominator(ratios: Sequence[Ratio]) -> tuple[list[Fraction | int], int]:
    common = lcm(*{under or 1 for _, under in ratios})
    return [over * (common // (under or 1)) for over, under in ratios], common


def _added(ratios: Sequence[Ratio]) -> Fraction:
    numerators, common = over_one_denominator(ratios)
    return Fraction(sum(numerators), common)


def _pooled(ratios: Sequence[Ratio]) -> Fraction:
    return Fraction(sum(over for over, _ in ratios), sum(under for _, under in ratios) or 1)


def _add_meetings(records: Mapping[int, SeasonRecord], meetings: Meetings) -> None:
    level: dict[Fraction, set[int]] = defaultdict(set)
    for who, record in records.items():
        level[record.total].add(who)
    for who, meeting in meetings({who for group in level.values() if len(group) > 1 for who in group}):
        if meeting.opponent in records:
            records[who].meetings.append(meeting)
