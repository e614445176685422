"""A whole event, in the two forms that Upcard can import again."""

from collections import defaultdict
from contextlib import suppress
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from games.refusal import Refusal
from games.rules import Final, Rules
from games.rules.game import sole_leader
from league.files import games
from league.files.listings import Cell, Listing, without_empty_columns
from league.models import Award, Entry, Event, Game, Partnership, Place, Player, Seat
from league.reports.play.games import final_scores, side_entries, with_seats
from league.reports.transfer.outline import outline
from league.reports.transfer.stored_rows import FORMAT, RESULTS, columns_of, rows_of, table_name

# Links are keys to this site, and the rest is about running the night here.
STAYS_HERE = {
    *("club_id", "season_id", "slug", "token", "uid", "phone"),
    *("printed_address", "sign_up_open", "ceremony", "revealed", "revision", "results_revision"),
}


def whole_event(event: Event) -> dict[str, Any]:
    """The outline is for other programs. An import reads `stored`, and checks the outline against it."""
    entries = event.entries.all()
    pairs = Partnership.objects.filter(pk__in=entries.values("partnership")).order_by("id")
    seated = Seat.objects.filter(entry__event=event).values("player")
    players = Player.objects.filter(
        Q(pk__in=entries.values("player")) | Q(pk__in=seated) | Q(partnerships__in=pairs)
    )
    tables = {}
    for model, path in RESULTS.items():
        columns = columns_of(model, STAYS_HERE)
        tables[table_name(model)] = {"columns": columns, "rows": list(rows_of(model, path, event, columns))}
    return {
        **outline(event),
        "name": event.name,
        "date": event.date,
        "rules": event.stored_rules,
        "format": FORMAT,
        "players": [
            {"id": each.pk, "name": each.name} | _if_stray(each) for each in players.distinct().order_by("id")
        ],
        "partnerships": [
            {name: getattr(each, name) for name in ("id", "title", "is_squad", "home")}
            | {"line_up": [player.pk for player in each.players]}
            | _if_stray(each)
            for each in pairs.prefetch_related("members")
        ],
        "stored": tables,
    }


def _if_stray(record: Player | Partnership) -> dict[str, Any]:
    return {"stray": True} if record.stray else {}


def games_file(event: Event) -> Listing:
    """Finished games and sit-outs. Each game of a longer match takes a round of its own."""
    finals = final_scores(event)
    by_member = event.entries.filter(set_aside=False, player__isnull=False).exists()

    def name(entry: Entry) -> str:
        return (
            " & ".join(player.name for player in entry.players) if by_member and entry.players else entry.name
        )

    rounds: dict[tuple[int, int], list[list[Cell]]] = defaultdict(list)
    for game in with_seats(Game.of(event).filter(finished=True)):
        sides: list[Cell] = [" & ".join(map(name, side)) for side in side_entries(game)]
        third: list[Cell] = [*sides[2:], *game.scores[2:]] or [None, None]
        ending = _ending(game, finals.get(game.pk), event.rules)
        rounds[game.match.round.number, game.number].append([*sides[:2], *game.scores[:2], *third, ending])
    fixed = event.sit_out_points if event.sit_out == Award.FIXED else 0
    usual: Cell = games.AVERAGE[0] if event.sit_out == Award.AVERAGE else fixed
    out = Place.objects.filter(round__stage__event=event, round__set_aside=False, set_aside=False, match=None)
    for place in out.select_related("round", "entry__player", "entry__partnership"):
        if rows := rounds.get((place.round.number, 1)):
            rows.append(
                [
                    name(place.entry),
                    "Bye",
                    usual if place.award is None else place.award,
                    None,
                    None,
                    None,
                    "",
                ]
            )
    headings = ["round", "side_a", "side_b", "score_a", "score_b", "side_c", "score_c", "ending"]
    numbered: list[list[Cell]] = [
        [number, *row] for number, key in enumerate(sorted(rounds), 1) for row in rounds[key]
    ]
    return without_empty_columns(_("Games"), headings, numbered, *headings[5:])


def _ending(game: Game, final: Final | None, usual: Rules) -> str:
    """What an import must be told, to take a score that the event's rules alone would refuse."""
    rules = game.rules
    is_leftover, is_level = rules.variant != usual.variant, game.winner and not sole_leader(game.scores)
    notes = {
        games.FORFEIT: game.absent,
        games.TIME: game.time_called,
        games.LEFTOVER: is_leftover,
        games.ACCEPTED: (final and final.reason)
        or not (game.absent or is_leftover or _could_be(game, usual)),
        f"winner {'abc'[(game.winner or 1) - 1]}": is_level,
    }
    return " ".join(word for word, holds in notes.items() if holds)


def _could_be(game: Game, rules: Rules) -> bool:
    with suppress(Refusal):
        return Final(tuple(game.scores), game.time_called, game.winner).settled(rules).finished
    return False
