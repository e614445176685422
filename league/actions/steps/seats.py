"""Put entries at tables. These steps are shared by rounds, brackets and imports."""

from collections import Counter
from collections.abc import Iterable, Sequence

from django.db.models import Count

from games import seating
from games.rules import Rules
from games.rules.leftovers import rules_for
from league.actions.log.changes import Change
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


def seat_round(change: Change, stage: Stage, number: int, planned: seating.Round) -> Round:
    """Only the round is logged: what is in it comes and goes with it."""
    event = stage.event
    entries = {entry.pk: entry for entry in event.live_entries()}
    started = open_round(change, stage, number)
    set_out_tables(event, len(planned.tables))
    matches = Match.objects.bulk_create(
        Match(round=started, table=table) for table in range(1, len(planned.tables) + 1)
    )
    places = [Place(round=started, entry_id=entry) for entry in planned.out if not entries[entry].left]
    seated = []
    for match, table in zip(matches, planned.tables, strict=True):
        places += [
            Place(round=started, entry_id=entry, match=match, position=at)
            for at, entry in enumerate(table, 1)
        ]
        rules = rules_for(len(table), event.rules) if stage.format.partners_change else event.rules
        own_rules = None if rules == event.rules else rules.to_json()
        game = Game(match=match, scores=[0] * rules.variant.sides, own_rules=own_rules)
        seated.append((game, [entries[entry] for entry in table], rules))
    Game.objects.bulk_create(game for game, _entries, _rules in seated)
    takes_turns = any(entry.partnership_id for entry in entries.values())
    fill_all_seats(seated, games_of_each_entry(event) if takes_turns else Counter())
    Place.objects.bulk_create(places)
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
    seats = []
    for game, entries, rules in games:
        seats += [
            Seat(game_id=game.pk, number=number, entry_id=entry.pk, player=player)
            for number, (entry, player) in enumerate(line_up(game, entries, rules, played), 1)
        ]
        played.update(entry.pk for entry in entries)
    Seat.objects.bulk_create(seats)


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
