"""Which games the grid of paper scores lists, and what each row is called."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from league.models import Event, Game, HeldScore, Stage
from league.models.base import LIVE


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


def grid_games(event: Event, number: int | None, ids: Collection[int] | None = None) -> QuerySet[Game]:
    """Those of a page that was sent, or a round's games, or else all that are on or have a score held."""
    games = Game.of(event).order_by("match__table", "match_id", "number")
    if ids is not None:
        return games.filter(pk__in=ids)
    if number:
        return games.filter(match__round__number=number)
    return games.filter(Q(finished=False) | Q(pk__in=held_scores(event).values("game")))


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


def held_scores(event: Event) -> QuerySet[HeldScore]:
    return HeldScore.objects.filter(LIVE, game__in=Game.of(event)).order_by("game")
