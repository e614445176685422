"""Whether an entry can be given to someone else."""

from collections.abc import Sequence

from django.db.models import Q

from games.refusal import Refusal
from league.models import Entry, Event, Game, Player, Seat, Stage


def refuse_to_give(stage: Stage, entry: Entry, other: Entry | None, going: Sequence[Player]) -> None:
    """`other` is the entry that they have already. `going` are the players who would lose this one."""
    earlier = stage.event.live_entries().exclude(pk__in=[each.pk for each in stage.field()])
    if played := earlier.filter(Q(player__in=going) | Q(partnership__members__in=going)).first():
        raise Refusal(
            "earlier_stage",
            "{name} played in an earlier stage too. If that name is a slip, merge the two under Players.",
            name=played.name,
        )
    if other is None:
        return
    names = {"old": entry.name, "new": other.name}
    if all(
        any(not row.card.is_blank for row in each.cards.filter(set_aside=False)) for each in (entry, other)
    ):
        raise Refusal("two_people", "{old} and {new} each have a card. Remove the wrong one first.", **names)
    mine, theirs = (
        set(each.places.filter(set_aside=False, round__set_aside=False).values_list("round", flat=True))
        for each in (entry, other)
    )
    is_drawn = (stage.format.eliminates or stage.format.is_dated) and stage.current_round()
    if mine & theirs or is_drawn or other not in stage.field():
        raise Refusal(
            "two_people",
            "{old} and {new} both have a place in a round that has started. "
            "Undo its start, or take out the one who isn't here.",
            **names,
        )


def refuse_two_seats(event: Event, players: Sequence[Player]) -> None:
    """Nobody begins a round in two seats. A match of several games may move them from game to game."""
    seats = Seat.objects.filter(
        game__in=Game.of(event).values("pk"), player__in=players, from_hand=1, set_aside=False
    )
    games, matches = set[tuple[int, int]](), dict[tuple[int, int], int]()
    for player, name, game, match, number in seats.values_list(
        "player", "player__name", "game", "game__match", "game__match__round__number"
    ):
        if (player, game) in games or matches.setdefault((player, number), match) != match:
            raise Refusal(
                "two_seats",
                "{name} has another seat in round {number}. Correct that game first.",
                name=name,
                number=number,
            )
        games.add((player, game))
