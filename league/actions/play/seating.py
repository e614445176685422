"""The organizer's hand in who sits where: wishes, swaps and substitutes."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from games.refusal import Refusal
from games.seating.tables import named
from league.actions.changing import changing, changing_club, changing_game
from league.actions.club.players import add_players
from league.actions.log.changes import Change
from league.actions.steps.results import claim_result
from league.actions.steps.seats import line_up, place_in, trade_places
from league.actions.steps.substitutes import take_seat
from league.actors import Actor
from league.files.charts import chart_to_json
from league.models import Entry, Event, Game, Round, Stage, Verb
from league.reports.play.absences import standing_in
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


def cancel_skip(entry: Entry, number: int, *, by: Actor) -> None:
    with changing(entry.event, by, Verb.WISHED) as change:
        stage = entry.event.stages.current()
        if number < StageProgress.of(stage).next_number:
            raise Refusal(
                "started",
                "Round {number} has started. To seat them in it, swap them in under Seating wishes.",
                number=number,
            )
        change.set(stage, wishes=_without_skip(stage, entry.pk, number))


def _without_skip(stage: Stage, entry: int, number: int) -> dict[str, list[Any]]:
    skips = [skip for skip in stage.wishes.get("skips", ()) if skip != [entry, number]]
    return {kind: wished for kind, wished in {**stage.wishes, "skips": skips}.items() if wished}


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

    Whoever gives their seat to someone who was away sits out. Says whether the rest is planned again.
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
        if one == other or not ({one, other} <= named(chart[at : at + 1]) or trade.returning):
            raise Refusal(
                "swap_who",
                "Pick two different players, one of them with a seat in round {number}.",
                number=number,
            )
        if trade.returning:
            change.relies_on(event.entries.get(pk=trade.returning))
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
        if at >= stage_progress.played and not stage_progress.follows_results:
            change.set(stage, cards_printed=True)  # So that a new plan changes as little as possible.
        change.about = {"round": number, "entries": [one, other]}
        plans_again = trade.spoils_the_plan or stage_progress.needs_plan
        if plans_again:
            change.set(stage, plan_basis="")
        elif trade.returning and at >= stage_progress.played:
            change.set(stage, wishes=_without_skip(stage, trade.returning, number))
            change.set(stage, plan_basis=StageProgress.of(stage).fingerprint)
        return plans_again


def can_swap(stage_progress: StageProgress) -> bool:
    """Not where the format itself says who must meet."""
    return stage_progress.stage.format.partners_change or stage_progress.follows_results


def _swap_seated(change: Change, played: Round, one: int, other: int) -> None:
    first, second = (place_in(change, played, entry) for entry in (one, other))
    games = list(
        Game.in_stage(played.stage).filter(match__in=filter(None, [first.match_id, second.match_id]))
    )
    if begun := next(
        (game for game in games if game.begun or len(game.live_seats()) > game.rules.variant.seats), None
    ):
        raise Refusal(
            "begun", "Table {table} has begun. Open its game to put in a substitute.", table=begun.match.table
        )
    if busy := next((each for each in standing_in(played) if each.entry in (one, other)), None):
        raise Refusal("playing", "{name} is playing already. Pick someone who is free.", name=busy.name)
    trade_places(change, first, second)
    for game in games:
        entries = [place.entry for place in game.match.places.all()]
        for seat, (entry, player) in zip(game.live_seats(), line_up(game, entries, game.rules), strict=True):
            change.set(seat, entry_id=entry.pk, player_id=player and player.pk)
        claim_result(change, game)


def substitute(game: Game, seat_number: int, name: str, from_hand: int, *, by: Actor) -> None:
    with changing_club(game.event.club), changing_game(game, by, Verb.SUBSTITUTED) as change:
        [player] = add_players(game.event.club, [name], provisional=True)
        take_seat(change, game, seat_number, player, from_hand)
        change.about = {"seat": seat_number, "from_hand": from_hand, "player": player.pk}
