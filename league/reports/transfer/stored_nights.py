"""The club's nights that a file may hold too, read in the same few queries however many there are."""

import datetime
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from math import floor

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.formats import FORMATS
from games.rules import Hand
from league.models import (
    Adjustment,
    Award,
    Club,
    Entry,
    Event,
    Game,
    Import,
    ImportedNight,
    LogEntry,
    NightLine,
    Place,
    Player,
    RecordedHand,
    Round,
    ScoreCard,
    Stage,
    Verb,
)
from league.models.base import LIVE
from league.reports.standings.entry_totals import event_totals
from league.reports.standings.night_lines import night_lines
from league.reports.transfer.night_results import NightResults, TableResult, Who, figures, who_is

LEAGUES = [key for key, each in FORMATS.items() if each.is_dated]
ROWS_OF_RESULTS = ("scorecard:", "adjustment:", "round:", "place:", "seat:")
FIELDS_OF_RESULTS = (":result", ":player_id", ":partnership_id")


@dataclass(eq=False)
class StoredNight:
    """`first_date` is the one that its file gave it, wherever it has been moved since.

    `results` has only totals until `read_results` has filled in the rest, and the fields that follow it.
    """

    event: Event
    first_date: datetime.date
    is_imported: bool
    note: ImportedNight | None = None
    results: NightResults = field(default_factory=NightResults)
    stages: list[Stage] = field(default_factory=list)
    entries: dict[Who, Entry] = field(default_factory=dict)

    @property
    def week(self) -> int | None:
        return self.note.week if self.note else None

    @property
    def season(self) -> str:
        """Its key, if it is in one."""
        return self.event.season.key if self.event.season else ""

    @property
    def dates(self) -> set[datetime.date]:
        return {self.first_date, self.event.date}


def nights_of(events: QuerySet[Event]) -> list[StoredNight]:
    """Oldest first, without their results."""
    made_by = Import.events.through.objects.filter(event=OuterRef("pk"))
    leagues = Stage.objects.filter(LIVE, event=OuterRef("pk"), format_key__in=LEAGUES)
    rows = events.exclude(Exists(leagues)).annotate(is_imported=Exists(made_by)).select_related("season")
    found = {each.pk: StoredNight(each, each.date, each.is_imported) for each in rows.order_by("date", "id")}
    imported = [pk for pk, each in found.items() if each.is_imported]
    edits = LogEntry.objects.filter(event__in=imported, verb=Verb.EDITED, undone=False)
    for event, changes in edits.values_list("event", "changes"):
        for noted in changes:
            if noted["model"] == "event" and "date" in noted["before"]:
                found[event].first_date = datetime.date.fromisoformat(noted["before"]["date"])
    for note in ImportedNight.objects.filter(event__in=list(found)):
        night = found[note.event_id or 0]
        night.note, night.first_date = note, note.date or night.first_date
    return list(found.values())


def week_1_of(nights: Collection[StoredNight]) -> datetime.date | None:
    """The date that their file gave week 1."""
    if numbered := sorted((each.week, each.first_date) for each in nights if each.week is not None):
        return numbered[0][1] - datetime.timedelta(weeks=numbered[0][0] - 1)
    return None


def likely_week_1(nights: Collection[StoredNight]) -> datetime.date | None:
    """Releases up to 0.2.0 noted no weeks. What they imported is taken for weeks if it is on one weekday."""
    dates = [each.first_date for each in nights if each.is_imported and not each.note]
    return min(dates) if len({date.weekday() for date in dates}) == 1 else None


def nights_to_compare(
    club: Club, dates: Collection[datetime.date], season: str, latest: int
) -> list[StoredNight]:
    """Those with results that are or were among these dates, in the season with that key, or the `latest`."""
    span = (min(dates), max(dates))
    imported = Import.events.through.objects.filter(event__club=club).values("event")
    touched = LogEntry.objects.filter(event__in=imported, verb__in=(Verb.EDITED, Verb.REOPENED))
    noted = ImportedNight.objects.filter(date__range=span, event__club=club)
    is_wanted = Q(date__range=span) | Q(season__key=season)
    is_wanted |= Q(pk__in=noted.values("event")) | Q(pk__in=touched.values("event"))
    if latest:
        is_wanted |= Q(pk__in=club.events.filter(finished=True).order_by("-id").values("pk")[:latest])
    found = {each.event.pk: each for each in nights_of(club.events.filter(is_wanted))}
    begun = Round.objects.filter(LIVE, stage__event=OuterRef("pk"))
    carded = ScoreCard.objects.filter(LIVE, stage__event=OuterRef("pk"))
    under_way = list(club.events.filter(Exists(begun) | Exists(carded), pk__in=list(found), finished=False))
    for event, people, points, scored in _totals(list(found), under_way):
        totals = figures(points, scored, round(points, 1), floor(points + 0.5))
        found[event].results.totals |= dict.fromkeys(people, totals)
    return [each for each in found.values() if each.results.totals]


def _totals(events: list[int], under_way: list[Event]) -> Iterator[tuple[int, Who, float, float]]:
    lines = NightLine.objects.filter(event__in=events).values_list(
        "event", "player__key", "partnership__title", "numerator", "denominator", "scored"
    )
    for event, key, title, numerator, denominator, scored in lines:
        yield event, frozenset([key]) if key else who_is(title), numerator / denominator, scored
    for each in under_way:
        own = night_lines(event_totals(each))
        players = Player.objects.in_bulk([line.player_id for line in own if line.player_id])
        for line in own:
            player = players.get(line.player_id or 0)
            who = (
                frozenset([player.key])
                if player
                else who_is(line.partnership.title if line.partnership else "")
            )
            yield each.pk, who, line.numerator / line.denominator, line.scored


def read_results(nights: Iterable[StoredNight], *, with_hands: bool) -> None:
    """Of those whose results haven't been read yet."""
    found = {each.event.pk: each for each in nights if not each.stages}
    if not found:
        return
    ids, who = list(found), dict[int, Who]()
    for stage in Stage.objects.filter(LIVE, event__in=ids).defer("plan", "printed_plan", "numbered_plan"):
        found[stage.event_id].stages.append(stage)
    entries = Entry.objects.filter(LIVE, event__in=ids).select_related("player", "partnership__copy_of")
    for entry in entries.prefetch_related("partnership__members", "partnership__copy_of__members"):
        night, name = found[entry.event_id], str(entry.club_entrant)
        who[entry.pk] = who_is(name, [each.name for each in entry.players])
        night.entries[who[entry.pk]], night.results.names[who[entry.pk]] = entry, name
    cards = ScoreCard.objects.filter(LIVE, stage__event__in=ids, stage__set_aside=False)
    event_of = {stage.pk: pk for pk, each in found.items() for stage in each.stages}
    for row in cards:
        night = found[event_of[row.stage_id]]
        if row.entry_id in who and not (row.card.is_blank or night.stages[0].format.seats_people):
            night.results.cards[who[row.entry_id]] = row.card
    for each in Adjustment.objects.filter(LIVE, entry__event__in=ids, entry__set_aside=False).select_related(
        "entry"
    ):
        found[each.entry.event_id].results.bonuses[who[each.entry_id]] += each.points
    if seated := {pk: each for pk, each in found.items() if each.stages[0].format.seats_people}:
        _read_tables(seated, who, with_hands)


def _read_tables(found: dict[int, StoredNight], who: dict[int, Who], with_hands: bool) -> None:
    at_match, tables = defaultdict[int, list[Who]](list), dict[int, TableResult]()
    places = Place.objects.filter(LIVE, round__stage__event__in=list(found), round__set_aside=False)
    for pk, number, entry, match, award in places.values_list(
        "round__stage__event", "round__number", "entry", "match", "award"
    ):
        if match:
            at_match[match].append(who.get(entry, Who()))
        elif entry in who:
            event = found[pk].event
            usual = {Award.AVERAGE: None, Award.FIXED: event.sit_out_points, Award.NOTHING: 0}
            found[pk].results.sit_outs[number, who[entry]] = (
                usual[Award(event.sit_out)] if award is None else award
            )
    games = Game.objects.filter(
        LIVE, finished=True, match__round__stage__event__in=list(found), match__round__set_aside=False
    )
    for pk, game, number, match, scores, loners, absent in games.values_list(
        "match__round__stage__event", "pk", "match__round__number", "match", "scores", "loners", "absent"
    ):
        tables[game] = TableResult(number, tuple(at_match[match]), tuple(scores), loners, absent, game=game)
        found[pk].results.tables.append(tables[game])
    hands = RecordedHand.objects.filter(LIVE, game__in=games.order_by().values("pk"))
    for game, record in hands.values_list("game", "record") if with_hands else ():
        if game in tables:
            tables[game].hands.append(Hand.from_json(record))


def last_changes_to_results(events: Collection[int]) -> dict[int, LogEntry]:
    """By event, the last step that still holds and that changed a result, or whose it is."""
    steps = LogEntry.objects.filter(event__in=events, undone=False).defer("changes", "reads")
    steps = steps.filter(~Q(verb__in=(*LogEntry.LASTING, Verb.UNDID)) | Q(verb=Verb.UPDATED_FROM_A_FILE))
    return {step.event_id: step for step in steps.reverse() if any(map(_is_of_a_result, step.writes))}


def _is_of_a_result(key: str) -> bool:
    return key.startswith(ROWS_OF_RESULTS) or key.endswith(FIELDS_OF_RESULTS)
