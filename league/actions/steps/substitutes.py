"""Put one person in another's seat."""

from django.utils.translation import gettext as _

from games.refusal import Refusal
from games.rules import Final
from league.actions.log.changes import Change
from league.actions.steps.results import store_result, write_final
from league.actions.steps.seats import place_in, trade_places
from league.files.charts import chart_to_json
from league.models import Entry, Game, Player, Round, Seat, Stage
from league.models.base import LIVE
from league.modes import mode_of
from league.reports.play.games import LAST_HAND, scoreline
from league.reports.play.planning import StageProgress
from league.reports.play.vacancies import games_change_hands
from league.reports.who.comings import SUBSTITUTING, came_as_a_substitute, was_expected


def take_seat(
    change: Change,
    game: Game,
    number: int,
    player: Player,
    from_hand: int,
    *,
    instead_of: Player | None = None,
) -> None:
    """Where partners change, a whole game becomes the substitute's. Any other result stays with its entry.

    It asks first, unless the page has shown that they play an open game `instead_of` someone who leaves.
    """
    if from_hand < 1 or (game.hand_count and from_hand > game.hand_count + 1):
        raise Refusal(
            "from_hand", "Pick a hand from 1 to {next}.", field="from_hand", next=game.hand_count + 1
        )
    seat = game.seats_at(from_hand)[number - 1]
    is_theirs = from_hand == 1 and games_change_hands(game.stage) and seat.entry.player != player
    if (seat.player == player and not is_theirs) or _is_in_another_seat(player, game, seat, from_hand):
        raise Refusal(
            "playing", "{name} is playing already. Pick someone who is free.", field="name", name=player.name
        )
    following = [each for each in game.live_seats() if each.number == number and each.from_hand > from_hand]
    if following and (following[0].player in (player, instead_of or player)):
        change.set(following[0], set_aside=True)
    if seat.from_hand == from_hand:
        change.set(seat, player_id=player.pk)
    else:
        change.add(Seat(game=game, number=number, from_hand=from_hand, entry=seat.entry, player=player))
    if is_theirs:
        _hand_over(change, game, seat, player, is_shown=instead_of is not None)
    store_result(change, game)


def _is_in_another_seat(player: Player, game: Game, seat: Seat, from_hand: int) -> bool:
    beside = [*game.seats_at(from_hand), *(each for each in game.live_seats() if each.from_hand > from_hand)]
    others = mode_of(game.stage).games_in_play().filter(seats__player=player).exclude(pk=game.pk)
    if game.stage.format.in_step:
        others = others.filter(match__round=game.match.round)
    return any(each.player == player and each.number != seat.number for each in beside) or (
        not game.finished
        and any(each.player == player for other in others for each in other.seats_at(LAST_HAND))
    )


def _hand_over(change: Change, game: Game, seat: Seat, player: Player, is_shown: bool) -> None:
    """The substitute takes the place in the round too, and whoever had it is away for that round."""
    stage, played, replaced = Stage.objects.get(pk=game.stage.pk), game.match.round, seat.entry
    had_a_plan = StageProgress.of(stage).plan_is_good
    entry = stage.event.entries.filter(LIVE, player=player).first()
    sat_out = played.places.filter(LIVE, entry=entry).first()
    if sat_out and sat_out.match:
        raise Refusal(
            "has_a_game",
            "{name} has a game in round {number} already. Pick someone who is free.",
            field="name",
            name=player.name,
            number=played.number,
        )
    reopens = game.withdrawn and game.rules.variant.side_of(seat.number) in game.absent
    sits_out_again = not replaced.left and _was_to_sit_out(played, replaced)
    lines = [
        _("{name} gets this game's result, and {other} sits out round {number} after all.")
        if sits_out_again
        else _("{name} gets this game's result, and {other} is away for round {number}.")
    ]
    if sat_out:
        lines.append(_("{name} no longer sits out, and gets no points for that."))
    if not entry:
        lines.append(_("{name} isn't in this event, and joins it for this game only."))
    if game.finished and not game.withdrawn:
        lines.append(_("The result is already in: {score}."))
    if not (is_shown and entry and (game.withdrawn or not game.finished)):
        words = {
            "name": player.name,
            "other": replaced.name,
            "number": played.number,
            "score": scoreline(game),
        }
        change.by.must_confirm(
            _("Give this game to {name}?").format(name=player.name),
            [line.format(**words) for line in lines],
            _("Give them the game"),
        )
    entry = entry or _enter_for_one_game(change, stage, player)
    change.relies_on(entry)
    given_up = played.places.get(LIVE, entry=replaced)
    trade_places(change, given_up, place_in(change, played, entry.pk))
    change.set(given_up, set_aside=not sits_out_again)
    if replaced.left and not replaced.places.filter(LIVE).exists() and came_as_a_substitute(replaced):
        change.set(replaced, set_aside=True, called_off=not was_expected(replaced))
    change.set_all((each, {"entry_id": entry.pk}) for each in game.live_seats() if each.number == seat.number)
    if reopens:
        _lift_forfeit(change, game, seat.number)
    _follow_in_the_plan(change, stage, played.number - stage.rounds_before - 1, had_a_plan)


def _was_to_sit_out(played: Round, entry: Entry) -> bool:
    """They were drawn to, and have a seat only because they were put in as a substitute."""
    own = {place.pk for place in played.places.filter(entry=entry)}
    steps = entry.event.log.filter(verb__in=SUBSTITUTING, undone=False).reverse()
    noted = (row for step in steps for row in step.changes if row["model"] == "place" and row["id"] in own)
    first = next(noted, None)
    return first is not None and first["before"].get("match_id", 0) is None


def _enter_for_one_game(change: Change, stage: Stage, player: Player) -> Entry:
    """They are ranked as one who has left, so no round to come seats them."""
    entry = stage.event.entries.filter(player=player).order_by("called_off").first() or change.add(
        Entry(event=stage.event, player=player, first_stage=stage.number, left=True, called_off=True)
    )
    change.set(entry, set_aside=False, called_off=False, left=True, first_stage=stage.number)
    return entry


def _lift_forfeit(change: Change, game: Game, number: int) -> None:
    """The side is whole again, unless someone else on it has left too."""
    variant, stored = game.rules.variant, game.final_score()
    side = variant.side_of(number)
    partners = (
        each for each in game.seats_at(1) if each.number != number and variant.side_of(each.number) == side
    )
    if not stored or any(each.entry.left for each in partners):
        return
    if absent := set(game.absent) - {side}:
        write_final(
            change, game, Final.forfeit(absent, variant.sides, game.event.forfeit_score, withdrawn=True)
        )
    else:
        change.set(stored, set_aside=True)


def _follow_in_the_plan(change: Change, stage: Stage, at: int, was_good: bool) -> None:
    """Nobody's seat in a round to come moves, unless results decide it."""
    now = StageProgress.of(stage)
    chart = tuple(
        now.situation.history[at] if index == at else each for index, each in enumerate(stage.chart)
    )
    holds = was_good and not now.follows_results
    change.set(stage, plan=chart_to_json(chart), plan_basis=now.fingerprint if holds else "")
