"""The organizer's hand in who sits where: wishes, swaps and substitutes."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from games.refusal import Refusal
from games.seating.tables import named
from league.actions.changing import changing, changing_club, changing_game
from league.actions.club.players import add_players
from league.actions.log.changes import Change
from league.actions.steps.results import claim_result, store_result
from league.actions.steps.seats import line_up
from league.actors import Actor
from league.files.charts import chart_to_json
from league.models import Entry, Event, Game, Round, Seat, Verb
from league.modes import mode_of
from league.reports.play.planning import StageProgress
from league.reports.play.rounds import entry_names
from league.reports.play.swaps import Swap, with_swap


def set_wishes(event: Event, wishes: Mapping[str, list[Any]], *, by: Actor) -> None:
    """Replace the wishes of each kind that is given."""
    with changing(event, by, Verb.WISHED) as change:
        stage = event.stages.current()
        was_possible = not StageProgress.of(stage).obstacle
        change.set(
            stage, wishes={kind: wished for kind, wished in {**stage.wishes, **wishes}.items() if wished}
        )
        if was_possible and (obstacle := StageProgress.of(stage).obstacle):
            raise obstacle


def skip_round(entry: Entry, number: int, *, by: Actor) -> None:
    with changing(entry.event, by, Verb.WISHED):
        stage = entry.event.stages.current()
        stage_progress = StageProgress.of(stage)
        if not (
            stage.format.partners_change
            and stage_progress.next_number <= number <= stage_progress.last_number
        ):
            raise Refusal(
                "not_to_come", "Round {number} can't be skipped: it isn't one to come.", number=number
            )
        skips = stage.wishes.get("skips", [])
        if [entry.pk, number] not in skips:
            set_wishes(entry.event, {"skips": [*skips, [entry.pk, number]]}, by=by)


def set_cards_printed(event: Event, printed: bool, *, by: Actor) -> None:
    """While cards are printed, a new plan changes as little as possible."""
    with changing(event, by, Verb.PRINTED if printed else Verb.UNPRINTED) as change:
        stage = event.stages.current()
        change.set(
            stage,
            cards_printed=printed,
            printed_plan=(stage.printed_plan or stage.plan) if printed else stage.printed_plan,
        )


def swap(event: Event, number: int, one: int, other: int, *, by: Actor) -> bool:
    """Two entries trade places in one round: a planned one, or the current one before their tables score.

    Says whether the rest is planned again.
    """
    with changing(event, by, Verb.SWAPPED) as change:
        stage = event.stages.current()
        stage_progress, at = StageProgress.of(stage), number - stage.rounds_before - 1
        trade = Swap(stage_progress, at, one, other)
        chart = trade.before
        if not can_swap(stage_progress) or not max(0, stage_progress.played - 1) <= at < len(chart):
            raise Refusal(
                "swap_round",
                "Seats can be swapped in the current round, or in one that is planned.",
                field="round",
            )
        if one == other or not {one, other} <= named(chart[at : at + 1]):
            raise Refusal(
                "swap_who", "Pick two different players who are both in round {number}.", number=number
            )
        if at < stage_progress.played:
            _swap_seated(change, stage.live_rounds().get(number=number), one, other)
        names = entry_names(event)
        question = _("Swap {one} and {other} in round {round}?")
        by.must_confirm(
            question.format(one=names[one], other=names[other], round=number),
            trade.consequences(),
            _("Swap them"),
        )
        change.set(stage, plan=chart_to_json(with_swap(stage.chart, at, one, other)))
        change.about = {"round": number, "entries": [one, other]}
        plans_again = trade.spoils_the_plan or stage_progress.needs_plan
        if plans_again:
            change.set(stage, plan_basis="")
        return plans_again


def can_swap(stage_progress: StageProgress) -> bool:
    """Not where the format itself says who must meet."""
    return stage_progress.stage.format.partners_change or stage_progress.follows_results


def _swap_seated(change: Change, played: Round, one: int, other: int) -> None:
    first, second = played.places.filter(entry__in=(one, other))
    games = list(
        Game.in_stage(played.stage).filter(match__in=filter(None, [first.match_id, second.match_id]))
    )
    if begun := next(
        (game for game in games if game.begun or len(game.live_seats()) > game.rules.variant.seats), None
    ):
        raise Refusal(
            "begun", "Table {table} has begun. Open its game to put in a substitute.", table=begun.match.table
        )
    was = {"match_id": first.match_id, "position": first.position}
    change.set(first, match_id=second.match_id, position=second.position)
    change.set(second, **was)
    change.relies_on(played)
    for game in games:
        entries = [place.entry for place in game.match.places.all()]
        for seat, (entry, player) in zip(game.live_seats(), line_up(game, entries, game.rules), strict=True):
            change.set(seat, entry_id=entry.pk, player_id=player and player.pk)
        claim_result(change, game)


def substitute(game: Game, seat_number: int, name: str, from_hand: int, *, by: Actor) -> None:
    """The result stays with the seat's entry. The substitute is credited with their own hands."""
    with changing_club(game.event.club), changing_game(game, by, Verb.SUBSTITUTED) as change:
        [player] = add_players(game.event.club, [name])
        if not 1 <= from_hand <= game.hand_count + 1:
            raise Refusal(
                "from_hand", "Pick a hand from 1 to {next}.", field="from_hand", next=game.hand_count + 1
            )
        seated = game.seats_at(from_hand)
        in_play = mode_of(game.stage).games_in_play()
        elsewhere = [] if game.finished else in_play.filter(seats__player=player).exclude(pk=game.pk)
        if any(seat.player == player for seat in seated) or any(
            seat.player == player for other in elsewhere for seat in other.seats_at(other.hand_count + 1)
        ):
            raise Refusal(
                "playing",
                "{name} is playing already. Pick someone who is free.",
                field="name",
                name=player.name,
            )
        seat = seated[seat_number - 1]
        if seat.from_hand == from_hand:
            change.set(seat, player_id=player.pk)
        else:
            change.add(
                Seat(game=game, number=seat_number, from_hand=from_hand, entry=seat.entry, player=player)
            )
        change.about = {"seat": seat_number, "from_hand": from_hand, "player": player.pk}
        store_result(change, game)
