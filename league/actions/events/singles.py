"""Those who come alone to a night for pairs."""

from collections.abc import Sequence

from games.refusal import Refusal
from league.actions.changing import changing, changing_club
from league.actions.club.players import add_players
from league.actions.events.door import let_in
from league.actions.events.held_names import naming
from league.actions.log.changes import Change
from league.actions.steps.twins import entry_with
from league.actors import Actor
from league.models import Entry, Event, HeldName, Single, Verb
from league.reports.who.choices import Choice
from league.reports.who.roster import singles_waiting, sizes_for


def come_alone(
    event: Event, who: Choice, *, by: Actor, waits: bool = False, held: HeldName | None = None
) -> Entry | None:
    """They play with whoever has waited longest, unless nobody does or they choose to wait."""
    with naming(event, who, by, Verb.CAME_ALONE, held) as change:
        stage = event.stages.current()
        if stage.entry_size == 1:
            raise Refusal("entry_size", "Here each player is ranked alone now. Check them in again.")
        [player] = add_players(event.club, who.players, provisional=True)
        if entry := entry_with(stage, player):
            raise Refusal(
                "in_twice", "{name} is already here, in {entry}.", name=player.name, entry=entry.name
            )
        waiting = singles_waiting(stage)
        others = [each for each in waiting if each.player.person != player][: stage.entry_size - 1]
        own = next((each for each in waiting if each.player.person == player), None)
        change.about = {"player": player.pk}
        if own:
            return None
        own = change.add(Single(event=event, player=player))
        return None if waits or len(others) < stage.entry_size - 1 else _partner(change, [*others, own])


def pair_up(event: Event, chosen: Sequence[int], *, by: Actor) -> Entry:
    with changing_club(event.club), changing(event, by, Verb.ENTERED) as change:
        stage = event.stages.current()
        singles = [each for each in singles_waiting(stage) if each.pk in chosen]
        if len(singles) < len(chosen) or len(singles) not in sizes_for(stage.entry_size):
            raise Refusal("members", "Tick {size} of those who are waiting.", size=stage.entry_size)
        return _partner(change, singles)


def _partner(change: Change, singles: Sequence[Single]) -> Entry:
    change.verb, change.about, names = Verb.ENTERED, {}, tuple(map(str, singles))
    return let_in(change, Choice(" & ".join(names), names), None)


def stop_waiting(single: Single, *, by: Actor) -> None:
    with changing(single.event, by, Verb.LEFT_ALONE) as change:
        if single not in singles_waiting(single.event.stages.current()):
            raise Refusal("not_waiting", "{name} isn't waiting any more.", name=str(single))
        change.set(single, set_aside=True)
        change.about = {"player": single.player_id}
