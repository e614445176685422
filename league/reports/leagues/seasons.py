"""A season's table, from the stored lines of its finished events."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, NamedTuple

from django.db.models import F, Max, QuerySet
from django.db.models.functions import Coalesce

from games.ranking.countings import UNTOLD, NightResult
from games.ranking.records import Meeting
from games.ranking.seasons import Meetings, Placing, Scheme, rank_season
from games.refusal import Refusal
from league.models import Club, Entry, Event, NightLine, Partnership, Player, Season
from league.models.seasons import Ranks
from league.names import alphabetical, name_key
from league.public_names import shown
from league.reports.caching.freshness import cached, club_state
from league.reports.club.public import public_names
from league.reports.leagues.season_sides import season_sides
from league.reports.standings.rows import NOT_ON_A_CARD, plain_number

WHO = Coalesce("player_id", -F("partnership_id"))


class Night(NamedTuple):
    id: int
    slug: str
    name: str
    date: datetime.date


@dataclass(frozen=True)
class SeasonRow(Placing):
    name: str

    @property
    def player_id(self) -> int | None:
        """None for a partnership or a team."""
        return self.record.entry if self.record.entry > 0 else None

    @property
    def slug(self) -> str:
        """Names the row in an address."""
        return f"player-{self.player_id}" if self.player_id else f"partnership-{-self.record.entry}"

    @property
    def total(self) -> Fraction:
        return self.record.total

    def to_json(self) -> dict[str, Any]:
        """From `played` to `sit_outs`, the figures are those of the nights that count."""
        record = self.record
        figures = {
            "rank": self.rank,
            "name": self.name,
            "played": record.played,
            "wins": record.wins + record.bye_wins,
            "draws": record.draws,
            "losses": record.losses,
            "points": plain_number(record.points),
            "against": record.against,
            "loners": record.loners,
            "sit_outs": record.sit_outs,
            "total": plain_number(record.total),
            "nights": record.nights,
            "dropped": len(record.dropped),
            "qualified": not self.short,
            **({"why": self.why} if self.why else {}),
        }
        unknown = [*NOT_ON_A_CARD, *["played"] * (not record.played)] if record.only_cards else []
        return figures | dict.fromkeys(unknown)


@dataclass(frozen=True)
class SeasonTable:
    """`nights` are the events that count, oldest first. A record names a night by its index there.

    `scheme` is the season's, as far as those nights tell what it counts.
    """

    season: Season
    scheme: Scheme
    nights: list[Night]
    unfinished: list[Night]
    rows: list[SeasonRow]

    @property
    def leaders(self) -> list[SeasonRow]:
        return [row for row in self.rows if row.rank == 1]

    @property
    def untold(self) -> list[Night]:
        """The nights that were played, and don't tell what the season counts."""
        played = {night for row in self.rows for night in row.record.worths}
        told = {night for row in self.rows for night, worth in row.record.worths.items() if worth != UNTOLD}
        return [self.nights[at] for at in sorted(played - told)]

    def to_json(self) -> dict[str, Any]:
        return {
            "season": self.season.name,
            "counts_by": self.scheme.counts_by,
            "best": self.scheme.best,
            "events": [night.slug for night in self.nights],
            "rows": [row.to_json() for row in self.rows],
        }


def season_table(season: Season, published_only: bool = True, best: int | None = None) -> SeasonTable:
    """`published_only` leaves out hidden standings too. `best` overrules the season's own number."""
    scheme = season.scheme if best is None else replace(season.scheme, best=best)
    events = season.events.public() if published_only else season.events.all()
    listed = list(events.order_by("date", "id").values_list("finished", *Night._fields))
    nights = [Night(*rest) for finished, *rest in listed if finished]
    index = {night.id: at for at, night in enumerate(nights)}
    unfinished = [Night(*rest) for finished, *rest in listed if not finished]
    if season.ranks != Ranks.PLAYERS:
        sides = season_sides(events, by_label=season.ranks == Ranks.TEAMS)
        results = [line._replace(night=index[line.night]) for line in sides.lines if line.night in index]
        scheme, names = scheme.supported_by(results), sides.names | _titles_then(events)
        rows = _rows(
            results, scheme, names, lambda level: (each for each in sides.meetings if each[0] in level)
        )
        return SeasonTable(season, scheme, nights, unfinished, rows)
    stored = NightLine.objects.filter(event__in=events).annotate(whose=WHO)
    # An event may finish between two queries, so every line is checked against the nights that were read.
    lines = [
        NightResult._make((row[0], index[row[1]], *row[2:]))
        for row in stored.values_list("whose", "event_id", *NightResult._fields[2:])
        if row[1] in index
    ]

    def meetings(level: set[int]) -> Iterator[tuple[int, Meeting]]:
        for who, event, met in stored.filter(whose__in=level).values_list("whose", "event_id", "meetings"):
            if event in index:
                yield from (
                    (who, Meeting(other, halves, (own, theirs))) for other, halves, own, theirs in met
                )

    scheme, names = scheme.supported_by(lines), _names(season.club_id, {line.who for line in lines})
    rows = _rows(lines, scheme, names | (_titles_then(events) if min(names, default=0) < 0 else {}), meetings)
    return SeasonTable(season, scheme, nights, unfinished, rows)


def _rows(
    lines: list[NightResult], scheme: Scheme, names: dict[int, str], meetings: Meetings
) -> list[SeasonRow]:
    names = dict(sorted(names.items(), key=lambda each: alphabetical(each[1])))
    return [
        SeasonRow(**vars(each), name=names[each.record.entry])
        for each in rank_season(lines, scheme, names, meetings)
    ]


def public_table(season: Season) -> SeasonTable:
    """Made once for each state of the club, and named as the club names people to the public."""
    with public_names(season.club):
        return cached(("season", season.pk), club_state(season.club), lambda: season_table(season))


def _names(club: int, wanted: set[int]) -> dict[int, str]:
    players = Player.objects.filter(club=club).values_list("id", "name")
    unknown = Partnership.objects.prefetch_related("members").in_bulk([-pk for pk in wanted if pk < 0])
    names = {pk: shown(pk, name) for pk, name in players if pk in wanted}
    return names | {-pk: each.name for pk, each in unknown.items()}


def _titles_then(events: QuerySet[Event]) -> dict[int, str]:
    """The name that a team had in the last of these events that it entered, if that may have changed."""
    entries = Entry.objects.filter(event__in=events, set_aside=False, partnership__isnull=False)
    rows = entries.order_by("event__date", "id").values_list("partnership", "partnership__copy_of")
    last = {team or own: own for own, team in rows}
    copies = Partnership.objects.filter(pk__in=[own for team, own in last.items() if own != team])
    return {-each.team_id: each.name for each in copies.prefetch_related("members")}


def public_seasons(club: Club) -> QuerySet[Season]:
    """Those with a published event, the one played last first."""
    return (
        club.seasons.filter(events__in=club.events.public(even_if_hidden=True))
        .annotate(last_night=Max("events__date"))
        .order_by("-last_night", "-id")
    )


def find_season(name: str, club: Club | None) -> Season:
    """A real club's season comes before a made-up one."""
    seasons = list((club.seasons if club else Season.objects).select_related("club"))
    found = [season for season in seasons if season.key == name_key(name)]
    found = [season for season in found if not season.club.is_demo] or found
    if len(found) == 1:
        return found[0]
    if found:
        slugs = ", ".join(season.club.slug for season in found)
        raise Refusal("which_club", "Say which club with --club. There are: {slugs}.", slugs=slugs)
    if not seasons:
        raise Refusal(
            "no_seasons", "There are no seasons yet. Create one on the site, or run import_results --season."
        )
    recent = ", ".join(season.name for season in seasons[:10])
    raise Refusal(
        "no_season", "No season is called “{name}”. The latest are: {recent}.", name=name, recent=recent
    )
