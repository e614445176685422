"""Keep a knockout's matches in step with its bracket."""

from itertools import count

from django.utils.translation import gettext as _

from games.pairing.brackets import Tie
from games.rules.scoring import dashed
from league.actions.log.changes import Change
from league.actions.steps.results import claim_result, forfeit_for_leavers
from league.actions.steps.seats import fill_seats, set_out_tables
from league.models import Entry, Fixture, Game, Match, Place, Round, Stage
from league.reports.leagues.bookings import booked, booking_of, own_booking
from league.reports.leagues.fixture_lists import usual_bookings
from league.reports.play.games import scoreline
from league.reports.standings.brackets import Bracket, bracket


def follow_bracket(change: Change, stage: Stage) -> None:
    """Open every game whose sides are free, and set aside those that no longer belong.

    Games that have been played are shown before they are voided.
    """
    entries = {entry.pk: entry for entry in stage.field()}
    voided: list[str] = []
    while True:
        now = bracket(stage, list(entries))
        voided += _set_aside_strays(change, stage, now)
        change.by.must_confirm(
            _("This changes who goes through. These games would be void:"), voided, _("Void them and go on")
        )
        _open_games(change, stage, now, entries)
        if not forfeit_for_leavers(change, stage):
            break


def _set_aside_strays(change: Change, stage: Stage, now: Bracket) -> list[str]:
    """Gives the results that go with them, in words."""
    belongs, strays, results = {tie.slot.key: tie.entries for tie in now.ties}, [], []
    for slot, series in list(now.series.items()):
        if belongs.get(slot) == series.entries:
            strays += series.games[series.needed :]
            continue
        strays += series.games
        results += [f"{series.match}: {dashed(series.match.score)}"] if series.match.score else []
        _keep_booking(change, stage, series.match)
        for row in (series.match, *series.match.places.all()):
            change.set(row, set_aside=True)
        del now.series[slot]
    for game in strays:
        change.set(game, set_aside=True)
        claim_result(change, game)
    return results + [f"{game}: {scoreline(game)}" for game in strays if game.begun and not game.withdrawn]


def _keep_booking(change: Change, stage: Stage, match: Match) -> None:
    """A date or venue that it was given passes to whoever comes to play in its slot."""
    if fixture := Fixture.objects.filter(match=match).first():
        own = own_booking(booking_of(fixture), usual_bookings(stage)[match.pk])
        if own != stage.bookings.get(match.slot, {}):
            change.set(stage, bookings=stage.bookings | {match.slot: own})


def _open_games(change: Change, stage: Stage, now: Bracket, entries: dict[int, Entry]) -> None:
    rounds = {each.number - stage.rounds_before: each for each in stage.live_rounds()}
    for number in sorted({tie.slot.round for tie in now.ties} - rounds.keys()):
        rounds[number] = change.add(Round(stage=stage, number=stage.rounds_before + number))
    for tie in now.ties:
        series = now.series.get(tie.slot.key)
        if not tie.is_match or (series and series.needed <= len(series.games)):
            continue
        match = series.match if series else _open_match(change, rounds[tie.slot.round], tie)
        rules, games = stage.event.rules, series.games if series else []
        for number in range(len(games) + 1, (series.needed if series else match.length) + 1):
            dealer = rules.variant.left_of(1, number - 1)
            game = change.add(Game(match=match, number=number, scores=[0, 0], first_dealer=dealer))
            fill_seats(game, [entries[entry] for entry in tie.entries if entry], rules)


def _open_match(change: Change, played: Round, tie: Tie) -> Match:
    stage = played.stage
    change.relies_on(played)
    match = change.add(
        Match(round=played, slot=tie.slot.key, table=0, length=stage.format.match_length(stage.schedule))
    )
    for position, entry in enumerate(filter(None, tie.entries), 1):
        change.add(Place(round=played, entry_id=entry, match=match, position=position))
    return match


def book_new_matches(change: Change, stage: Stage) -> None:
    if unbooked := list(Match.in_stage(stage).filter(fixture=None).order_by("id")):
        change.relies_on(stage, "stored_schedule")
        usual, fixtures = usual_bookings(stage), []
        for match in unbooked:
            own, listed = booked(stage, match.slot, usual[match.pk]), usual[match.pk].date
            fixtures.append(
                Fixture(match=match, moved_from=None if own.date == listed else listed, **own._asdict())
            )
        Fixture.objects.bulk_create(fixtures)


def give_each_game_a_table(change: Change, stage: Stage) -> None:
    """A game that has begun keeps its table. The others take an entry's own, or the lowest that is free."""
    taken, homeless = set(), []
    for game in Game.in_stage(stage).filter(finished=False).order_by("-hand_count", "match_id"):
        if game.match.table and game.match.table not in taken:
            taken.add(game.match.table)
        else:
            homeless.append(game.match)
    stay = dict(stage.wishes.get("stay", ()))
    free = (number for number in count(1) if number not in taken and number not in stay.values())
    for match in homeless:
        own = (
            stay[place.entry_id] for place in (match.places.all() if stay else ()) if place.entry_id in stay
        )
        change.set(match, table=next((number for number in own if number not in taken), 0) or next(free))
        taken.add(match.table)
    set_out_tables(stage.event, max([0, *taken, *(match.table for match in homeless)]))
