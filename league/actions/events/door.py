"""Checking in."""

from games.refusal import Refusal
from league.actions.changing import changing
from league.actions.events.held_names import naming
from league.actions.events.roster import add_to_roster, entrant_of
from league.actions.log.changes import Change
from league.actions.steps.doubts import hold_doubts
from league.actors import Actor
from league.models import Entry, Event, HeldName, Player, SignUp, Verb
from league.names import name_key, team_label
from league.reports.who.choices import Choice
from league.reports.who.members import club_resolver
from league.reports.who.roster import players_by_key
from league.reports.who.sign_ups import people_in, people_signed


def check_in(
    event: Event, who: Choice, *, by: Actor, signed: SignUp | None = None, held: HeldName | None = None
) -> Entry:
    """A member, or a walk-in who joins the club on the spot. Their sign-up is ticked off."""
    with naming(event, who, by, Verb.ENTERED, held) as change:
        return let_in(change, who, signed)


def let_in(change: Change, who: Choice, signed: SignUp | None) -> Entry:
    """Within `changing_club`, for new names join the club."""
    event = change.event
    members = {
        key for key, each in players_by_key(event.club, map(name_key, who.players)).items() if not each.stray
    }
    entrant = entrant_of(event.club, who)
    was_expected = entrant.entries.filter(event=event, called_off=False).exists()
    was_in = bool(add_to_roster(change, event, [entrant]))
    change.about["at_the_door"] = True
    entrant = Player.objects.get(pk=entrant.pk).person if isinstance(entrant, Player) else entrant
    field = event.stages.current().field()
    entry = next(each for each in field if entrant in (each.entrant, each.club_entrant))
    if not (was_in or was_expected or f"entry:{entry.pk}:called_off" in change.writes):
        entry.called_off = True  # So that an undo doesn't leave them among those still to come.
        change.set(entry, called_off=False)
    tick_off(change, entry, signed, was_in=was_in)
    if was_in and change.verb == Verb.ENTERED:
        change.verb = (
            Verb.CHECKED_IN if any(row["model"] == "signup" for row in change.rows) else Verb.DROPPED_NAME
        )
    newcomers = [each for each in entry.players if each.key not in members]
    if newcomers and not change.by.is_in_charge:
        hold_doubts(change, newcomers, [player.name for each in field for player in each.players])
    return entry


def tick_off(change: Change, entry: Entry, signed: SignUp | None = None, *, was_in: bool) -> None:
    """The `signed`, and any that names these very people."""
    event = change.event
    if not event.sign_ups.exists():
        return
    for each, who in people_signed(event, club_resolver(event.club)).items():
        if each == signed or who == people_in(entry):
            if (label := team_label(each.label)) and not (
                was_in and (entry.label or each.entry_id == entry.pk)
            ):
                change.set(entry, label=_as_spelt_before(event, label))
            if each.entry and each.entry.set_aside and each.entry != entry:
                take_over(change, each.entry, entry)
            change.set(each, entry_id=entry.pk)
            change.relies_on(entry, "set_aside")


def take_over(change: Change, kept: Entry, entry: Entry) -> None:
    """The entry that was `kept` for them is needed no more. Its fee comes along."""
    if kept.paid and not entry.paid:
        change.set(entry, paid=True, paid_cents=kept.paid_cents, fee_share=kept.fee_share)
        change.set(kept, paid=False, paid_cents=None)
    change.set(kept, called_off=True)


def _as_spelt_before(event: Event, label: str) -> str:
    """Each member types the team's name for themself."""
    labels = event.entries.filter(set_aside=False).values_list("label", flat=True)
    return next((each for each in labels if name_key(each) == name_key(label)), label)


def call_off(entry: Entry, *, by: Actor) -> None:
    """Someone who was expected is not coming."""
    with changing(entry.event, by, Verb.CALLED_OFF) as change:
        entry.refresh_from_db(fields=["set_aside", "called_off"])
        if not entry.set_aside:
            raise Refusal(
                "checked_in", "{name} has been checked in since. Look at the list again.", name=entry.name
            )
        change.set(entry, called_off=True)
        change.about = {"entries": [entry.pk]}
