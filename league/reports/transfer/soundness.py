"""Read rows that came from a file as their pages will. What is unsound fails here, not in a hall."""

import datetime
from collections import Counter

from league.choices import NextStage
from league.models import Club, Event, Fixture, Game, Match, Place, Stage
from league.models.base import batches
from league.models.shapes import check_dataclass
from league.reports.club.ratings import contests
from league.reports.events.console import console
from league.reports.events.takings import takings
from league.reports.leagues.bookings import matches_to_come
from league.reports.leagues.calendars import calendar
from league.reports.leagues.disputes import disputes
from league.reports.leagues.fixture_lists import missing_fixtures
from league.reports.leagues.fixtures import league_lines
from league.reports.leagues.season_words import how_it_counts
from league.reports.leagues.seasons import season_table
from league.reports.log.lines import log_lines
from league.reports.play.ceremony import ceremony
from league.reports.play.fairness import meetings
from league.reports.play.games import sheets
from league.reports.play.held_hands import MergedList, with_held_hands
from league.reports.play.paper import cards
from league.reports.play.planning import StageProgress
from league.reports.play.rounds import entry_names, game_note, progress, started_round
from league.reports.play.score_cards import card_list
from league.reports.standings import event_words
from league.reports.standings.drawing import drawing
from league.reports.standings.honours import honours
from league.reports.standings.prizes import prize_list
from league.reports.standings.ranking import round_by_round, standings


def _must(holds: object) -> None:
    if not holds:
        raise ValueError("The rows don't fit together.")


def read_club(club: Club) -> None:
    """Its events are read one by one."""
    _must(club.zone)
    for player in club.players.all():
        _must(player.name.strip())
    _must(all(each.person for each in club.players.model.objects.filter(club=club, merged=True)))
    for season in club.seasons.all():
        how_it_counts(season_table(season, published_only=False))


def read_event(event: Event) -> None:
    stages, names = list(event.stages.live()), entry_names(event)
    _must(stages[0].rounds_before == 0 and event.rules)
    if event.next_stage is not None:
        check_dataclass(wanted := NextStage.from_json(event.next_stage))
        check_dataclass(wanted.options)
        wanted.of_the_stage()
    for stage in stages:
        _read_stage(stage, names)
    for game in with_held_hands(Game.of(event)):
        (waiting := MergedList.of(game)).outcome(waiting.proposed)
    event_words.lead(table := standings(event))
    event_words.notes(table)
    for read in (
        round_by_round,
        meetings,
        honours,
        prize_list,
        takings,
        ceremony,
        progress,
        event_words.running,
    ):
        read(event)
    list(contests(event))
    if not stages[-1].format.is_dated:
        console(event)
        cards(StageProgress.of(stages[-1]))
    for steps in batches(event.log.all(), 500):
        _must(all(line.who and line.scores is not None for line in log_lines(steps)))


def _read_stage(stage: Stage, names: dict[int, str]) -> None:
    numbers = [each.number - stage.rounds_before for each in stage.live_rounds()]
    _must(numbers == list(range(1, len(numbers) + 1)) or (stage.slots() and min(numbers) > 0))
    _must(all(line.row.card.total >= 0 for line in card_list(stage).lines))
    titles, games = stage.slot_titles(), sheets(Game.in_stage(stage))
    for each in games:
        game, variant = each.game, each.rules.variant
        _must([seat.number for seat in game.seats_at(1)] == list(variant.seat_numbers))
        _must(len(game.scores) == variant.sides and game.winner in (None, *variant.side_numbers))
        _must(game.first_dealer in variant.seat_numbers and not game.match.set_aside)
        _must(all(seat.entry_id in names and seat.number <= variant.seats for seat in game.live_seats()))
        _must([line.row.number for line in each.hands] == list(range(1, len(each.rows) + 1)))
        _must(bool(game.match.slot) == bool(titles))
        _ = game_note(game, titles), str(game), each.feats, each.substitutions
    matches = Match.in_stage(stage)
    seated = Counter(Place.objects.filter(match__in=matches, set_aside=False).values_list("match", flat=True))
    bare = dict(matches.filter(score__isnull=False).values_list("pk", "score"))
    _must(all(len(score or ()) == seated[pk] == 2 for pk, score in bare.items()))
    _must(
        {each.game.match_id for each in games} ^ bare.keys()
        == set(matches.values_list("pk", flat=True))
        == seated.keys()
    )
    _must(all(count > 1 for count in seated.values()))
    for played in stage.live_rounds():
        started_round(played, names)
    drawing(stage)
    _must(Fixture.in_stage(stage).count() == len(seated) * (is_dated := stage.format.is_dated))
    if is_dated:
        calendar(stage.event.name, stage.event.club, league_lines(stage))
        _must(stage.schedule.dates(stage.event.date, 1) and datetime.time.fromisoformat(stage.schedule.time))
        check_dataclass(stage.schedule.terms)
        missing_fixtures(stage, only_to_count=True)
        matches_to_come(stage)
        disputes(stage.event)
