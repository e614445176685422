"""Put entries at tables. These steps are shared by rounds, brackets and imports."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db.models import Count

from games import seating
from games.rules import Rules
from games.rules.leftovers import rules_for
from league.actions.log.changes import Change
from league.actions.steps.inserting import insert_all
from league.models import Entry, Event, Game, Match, Place, Player, Round, Seat, Stage, Table
from league.models.base import LIVE


def set_out_tables(event: Event, count: int) -> None:
    """A table keeps its link for the whole event."""
    Table.objects.bulk_create(
        Table(event=event, number=number) for number in range(event.tables.count() + 1, count + 1)
    )


def open_round(change: Change, stage: Stage, number: int) -> Round:
    rely_on_the_set_up(change, stage)
    return change.add(Round(stage=stage, number=number))


def rely_on_the_set_up(change: Change, stage: Stage) -> None:
    """What a new round rests on."""
    if previous := stage.current_round():
        change.relies_on(previous)
    change.relies_on(stage, "set_aside", "plan", "format_key", "stored_options", "seeding")
    change.relies_on(stage.event, "stored_rules")


class Seating:
    """The rows of new rounds, which are stored together. Until then each of `games` knows its seats."""

    def __init__(self, stage: Stage) -> None:
        self.stage, self.games, self.places = stage, list[Game](), list[dict[str, Any]]()
        self.entries = {entry.pk: entry for entry in stage.event.live_entries()}
        takes_turns = any(entry.partnership_id for entry in self.entries.values())
        self.played = games_of_each_entry(stage.event) if takes_turns else Counter[int]()

    def add(
        self, started: Round, planned: seating.Round, awards: Mapping[int, int | None] = {}
    ) -> list[Game]:
        """`awards` has the points of any sit-out that doesn't get the event's."""
        usual, games = self.stage.event.rules, []
        self.places += [
            {"round_id": started.pk, "entry_id": entry, "award": awards.get(entry)}
            for entry in planned.out
            if not self.entries[entry].left
        ]
        for number, table in enumerate(planned.tables, 1):
            rules = rules_for(len(table), usual) if self.stage.format.partners_change else usual
            own_rules = None if rules == usual else rules.to_json()
            match = Match(round=started, table=number)
            games.append(game := Game(match=match, scores=[0] * rules.variant.sides, own_rules=own_rules))
            vars(game)["known_seats"] = _seats(
                game, [self.entries[each] for each in table], rules, self.played
            )
            self.places += [
                {"round_id": started.pk, "entry_id": entry, "match": match, "position": at}
                for at, entry in enumerate(table, 1)
            ]
        self.games += games
        return games

    def store(self) -> None:
        set_out_tables(self.stage.event, max((game.match.table for game in self.games), default=0))
        Match.objects.bulk_create(game.match for game in self.games)
        Game.objects.bulk_create(self.games)
        insert_all(
            Seat, [vars(seat) | {"game_id": game.pk} for game in self.games for seat in game.live_seats()]
        )
        insert_all(
            Place,
            [each | {"match_id": each["match"].pk} if "match" in each else each for each in self.places],
        )
        self.games, self.places = [], []


def seat_round(change: Change, stage: Stage, number: int, planned: seating.Round) -> Round:
    """Only the round is logged: what is in it comes and goes with it."""
    rows = Seating(stage)
    rows.add(started := open_round(change, stage, number), planned)
    rows.store()
    return started


def place_in(change: Change, played: Round, entry: int) -> Place:
    """Whoever was away, or came after the round was seated, begins by sitting out."""
    return played.places.filter(LIVE, entry=entry).first() or change.add(Place(round=played, entry_id=entry))


def trade_places(change: Change, first: Place, second: Place) -> None:
    was = {"match_id": first.match_id, "position": first.position}
    change.set(first, match_id=second.match_id, position=second.position)
    change.set(second, **was)
    change.relies_on(first.round)


def games_of_each_entry(event: Event, *, but: Game | None = None) -> Counter[int]:
    """Only partnerships are counted, for only their members take turns."""
    games = Game.of(event).exclude(pk=but.pk if but else 0).values("pk")
    seats = Seat.objects.filter(game__in=games, entry__player=None).order_by()
    return Counter(dict(seats.values_list("entry").annotate(games=Count("game", distinct=True))))


def fill_all_seats(games: Iterable[tuple[Game, Sequence[Entry], Rules]], played: Counter[int]) -> None:
    """`played` has each entry's games so far, and is kept up."""
    insert_all(
        Seat, [vars(seat) for game, entries, rules in games for seat in _seats(game, entries, rules, played)]
    )


def _seats(game: Game, entries: Sequence[Entry], rules: Rules, played: Counter[int]) -> list[Seat]:
    seats = [
        Seat(game_id=game.pk, number=number, entry_id=entry.pk, player_id=player and player.pk)
        for number, (entry, player) in enumerate(line_up(game, entries, rules, played), 1)
    ]
    played.update(entry.pk for entry in entries)
    return seats


def fill_seats(game: Game, entries: Sequence[Entry], rules: Rules) -> None:
    fill_all_seats([(game, entries, rules)], games_of_each_entry(entries[0].event, but=game))


def line_up(
    game: Game, entries: Sequence[Entry], rules: Rules, played: Counter[int] | None = None
) -> list[tuple[Entry, Player | None]]:
    """Entries fill the seats in turn, so a partnership's members come to sit across from each other.

    One with more members than seats takes turns, game by game. A squad's seats wait for its line-up.
    """
    laps, playing = rules.variant.seats // len(entries), []
    played = games_of_each_entry(entries[0].event, but=game) if played is None else played
    for entry in entries:
        players = [] if entry.partnership and entry.partnership.is_squad else entry.players
        turn = played[entry.pk] % len(players) if len(players) > laps else 0
        playing.append(players[turn:] + players[:turn])
    return [
        (entry, players[lap] if lap < len(players) else None)
        for lap in range(laps)
        for entry, players in zip(entries, playing, strict=True)
    ]
