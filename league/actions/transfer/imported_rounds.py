"""Store the rounds of an imported night, with their results, in bulk."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from games import seating
from games.rules import Final, Hand
from league.actions.changing import changing
from league.actions.steps.inserting import insert_all
from league.actions.steps.members import seat_in_order
from league.actions.steps.results import worked_out
from league.actions.steps.seats import Seating
from league.actors import Actor
from league.files.nights import NightRound, Result
from league.models import Award, FinalScore, Game, RecordedHand, Round, Seat, Stage, Verb
from league.names import name_key
from league.reports.who.roster import players_by_key

GAMES_A_STEP = 200


def rounds_in_steps(
    stage: Stage, rounds: Sequence[NightRound], entry_of: Mapping[str, int], by: Actor
) -> Iterator[None]:
    """Only the rounds are logged. A sit-out keeps the points on its card."""
    event, started = stage.event, [Round(stage=stage, number=at) for at in range(1, len(rounds) + 1)]
    with changing(event, by, Verb.IMPORTED_GAMES) as change:
        change.add_all(started)
    rows, results = Seating(stage), list[tuple[Game, Result]]()
    usual = event.sit_out_points if event.sit_out == Award.FIXED else None
    for stored, played in zip(started, rounds, strict=True):
        tables = tuple(tuple(entry_of[key] for key in keys) for keys, _result in played.tables)
        awards = {entry_of[key]: points for key, points in played.sit_outs.items() if points != usual}
        games = rows.add(
            stored, seating.Round(tables, tuple(entry_of[key] for key in played.sit_outs)), awards
        )
        for game, (_keys, result) in zip(games, played.tables, strict=True):
            vars(game).update(worked_out(game, result))
            results.append((game, result))
        if len(results) >= GAMES_A_STEP or stored is started[-1]:
            rows.store()
            _store(results)
            results.clear()
            yield
    for stored, played in zip(started, rounds, strict=True):
        if played.seated:
            _seat_as_written(stored, played, entry_of)
            yield


def _store(results: Sequence[tuple[Game, Result]]) -> None:
    finals, hands, record = list[dict[str, object]](), list[dict[str, object]](), cache(Hand.to_json)
    for game, result in results:
        if isinstance(result, Final):
            finals.append({"game_id": game.pk, "record": result.to_json()})
        else:
            hands += [
                {"game_id": game.pk, "number": at, "record": record(hand)}
                for at, hand in enumerate(result, 1)
            ]
    insert_all(FinalScore, finals)
    insert_all(RecordedHand, hands)


def _seat_as_written(started: Round, played: NightRound, entry_of: Mapping[str, int]) -> None:
    names = (name_key(name) for each in played.seated.values() for name in each)
    players = players_by_key(started.stage.event.club, names)
    for key, order in played.seated.items():
        seats = Seat.objects.filter(game__match__round=started, entry=entry_of[key])
        seat_in_order(seats, [players[name_key(name)] for name in order])
