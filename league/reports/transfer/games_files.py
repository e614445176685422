"""An event as a games file, with all that its places and points rest on."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from games.formats import FORMATS
from games.refusal import Refusal
from games.rules import Final, Rules
from games.rules.game import sole_leader
from league.files import endings
from league.files.games import AVERAGE, FEATS
from league.files.listings import Cell, Listing, without_empty_columns
from league.files.readings import Reading
from league.files.stated import Stated
from league.models import Entry, Event, Game
from league.reports.play.games import final_scores, side_entries, with_seats
from league.reports.standings.event_results import EventResults, Finished
from league.reports.standings.ranking import ranked
from league.reports.standings.rows import Standings
from league.reports.transfer.reading_back import bonuses_of, games_give, is_one_table

HEADINGS = ("round", "side_a", "side_b", "score_a", "score_b", "side_c", "score_c", "ending", *FEATS.values())
Line = tuple[int | None, dict[str, Cell]]
"""A game's id, or None for a sit-out, and its cells by heading."""


@dataclass(frozen=True)
class GamesFile:
    """`games` has the id of each row's game, or None for a sit-out."""

    rows: Listing
    games: list[int | None]
    stated: Stated

    @property
    def listing(self) -> Listing:
        return self.stated.added_to(self.rows)


def games_file(event: Event) -> GamesFile:
    """Games that count, and rounds without one. Each game of a longer match takes a round of its own.

    It says that it is only for reading, unless it reads back to the event's own table.
    """
    results = EventResults(event)
    table = ranked(results, None)
    lines = _lines(results, table)
    cells = [[own.get(heading) for heading in HEADINGS] for _game, own in lines]
    rows = without_empty_columns(_("Games"), list(HEADINGS), cells, *HEADINGS[5:])
    of_pairs = not results.stages[0].format.partners_change
    swiss = of_pairs and table.stage.format.bye_is_a_win
    usual = FORMATS["swiss" if swiss else "round-robin" if of_pairs else "mixer"].rank_by
    stated = Stated(
        event.rules if event.rules != Reading.rules or FEATS["loners"] in rows.headings else None,
        () if tuple(table.stage.rank_by) == usual else table.stage.rank_by,
        partnerships=of_pairs,
        swiss=swiss,
        bonuses=bonuses_of(table),
    )
    is_in_rounds = is_one_table(table) and table.stage.format.mode == "rounds" and not table.has_groups
    if not (is_in_rounds and games_give(stated.added_to(rows), table)):
        stated = replace(stated, only_for_reading=True, rank_by=(), swiss=False, bonuses=())
    return GamesFile(rows, [game for game, _cells in lines], stated)


def _lines(results: EventResults, table: Standings) -> list[Line]:
    event, finals = results.event, final_scores(results.event)
    by_member = any(entry.player_id for entry in results.entries)

    def name(entry: Entry) -> str:
        return (
            " & ".join(player.name for player in entry.players) if by_member and entry.players else entry.name
        )

    counting = {each.id: each for each in results.games if not results.is_struck(each.round, each.entries)}
    any_loner = any(any(each.played.loners.values()) for each in counting.values())
    feats = [each for each in FEATS if each in table.stage.rank_by or (each == "loners" and any_loner)]
    rounds, rules = defaultdict[tuple[int, int], list[Line]](list), event.rules
    for game in (each for each in with_seats(Game.of(event).filter(finished=True)) if each.pk in counting):
        cells: dict[str, Cell] = {"ending": ending_of(game, finals.get(game.pk), rules)}
        for letter, side, points in zip("abc", side_entries(game), game.scores, strict=False):
            cells |= {f"side_{letter}": " & ".join(map(name, side)), f"score_{letter}": points}
        cells |= {FEATS[feat]: _by_seat(game, counting[game.pk], feat) for feat in feats}
        rounds[game.match.round.number, game.number].append((game.pk, cells))
    entries = {entry.pk: entry for entry in results.entries if entry.pk not in results.struck}
    for number in [number for number, game_number in rounds if game_number == 1]:
        stage = results.stage_of(number)
        for each in results.unplayed(stage, {number}, {entry.pk for entry in stage.field(results.entries)}):
            if each.entry in entries:
                award = AVERAGE[0] if each.points is None else each.points
                cells = {"side_a": name(entries[each.entry]), "side_b": "Bye", "score_a": award}
                rounds[number, 1].append((None, cells))
    return [
        (game_id, cells | {"round": number})
        for number, key in enumerate(sorted(rounds), 1)
        for game_id, cells in rounds[key]
    ]


def _by_seat(game: Game, counted: Finished, feat: str) -> str:
    """A partnership's count stands at its first seat."""
    left = dict(getattr(counted.played, feat))
    return " ".join(str(left.pop(seat.entry_id, 0)) for seat in game.seats_at(1)) if left else ""


def ending_of(game: Game, final: Final | None, usual: Rules) -> str:
    """What an import must be told, to take a score that the event's rules alone would refuse."""
    is_leftover = game.rules.variant != usual.variant
    is_untold = tuple(game.absent) != endings.absent_by_score(game.scores)
    notes = {
        endings.FORFEIT: game.absent,
        **{f"absent {'abc'[side - 1]}": is_untold for side in game.absent},
        endings.WITHDRAWN: game.withdrawn,
        endings.TIME: game.time_called,
        endings.LEFTOVER: is_leftover,
        endings.ACCEPTED: (final and final.reason)
        or not (game.absent or is_leftover or _could_be(game, usual)),
        f"winner {'abc'[(game.winner or 1) - 1]}": game.winner and not sole_leader(game.scores),
    }
    return " ".join(word for word, holds in notes.items() if holds)


def _could_be(game: Game, rules: Rules) -> bool:
    with suppress(Refusal):
        return Final(tuple(game.scores), game.time_called, game.winner).settled(rules).finished
    return False
