"""Which games the grid of paper scores lists, and what each row is called."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from league.models import Event, Game, Stage


class GridRound(NamedTuple):
    number: int
    missing: int


def grid_rounds(event: Event) -> list[GridRound]:
    """Each round that has games, with how many of them have no result."""
    counts = Game.of(event).order_by("match__round__number").values_list("match__round__number")
    return [GridRound(*row) for row in counts.annotate(missing=Count("id", filter=Q(finished=False)))]


def usual_round(stage: Stage, rounds: Sequence[GridRound]) -> int | None:
    """The round whose papers are likeliest to be in hand. None in a knockout, whose rounds overlap."""
    unfinished = [each.number for each in rounds if each.missing]
    if not unfinished:
        return rounds[-1].number if rounds else None
    return stage.format.round_in_hand(unfinished)


def grid_games(event: Event, number: int | None) -> QuerySet[Game]:
    """A round's games or, without one, all that are on."""
    games = Game.of(event).order_by("match__table", "match_id", "number")
    return games.filter(match__round__number=number) if number else games.filter(finished=False)


def captions(games: Sequence[Game], number: int | None) -> list[str]:
    """What tells each game from others at its table, on the page for that round."""
    stages = {game.stage.pk: game.stage for game in games}
    titles = {pk: stage.slot_titles() for pk, stage in stages.items()}
    found = []
    for game in games:
        match = game.match
        title = titles[game.stage.pk].get(match.slot) or ("" if number else str(match.round))
        nth = _("Game {number}").format(number=game.number) if game.number > 1 or match.length > 1 else ""
        found.append(" · ".join(filter(None, [title, nth])))
    return found
