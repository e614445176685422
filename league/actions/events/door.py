"""Checking in."""

from games.refusal import Refusal
from games.rules.score_cards import WrittenCard
from league.actions.changing import changing, changing_club
from league.actions.events.roster import Entrant, add_to_roster, entrants_named, sizes_for
from league.actions.log.changes import Change
from league.actions.play.score_cards import type_card
from league.actors import Actor
from league.models import Entry, Event, Player, SignUp, Verb
from league.names import checked_name, name_key, partnership_key
from league.reports.events.card_holders import Holder
from league.shown import Shown
from league.who.reading import members_named


def players_in(event: Event, typed: str) -> list[str]:
    sizes = sizes_for(event.stages.current().entry_size)
    names = [checked_name(name) for name in ([typed] if sizes == (1,) else members_named(typed))]
    if len(names) not in sizes:
        raise Refusal(
            "members", "Give all {size} players, like “Ann Lee & Bo Diaz”.", field="name", size=sizes[0]
        )
    return names


def check_in(event: Event, who: Entrant | str, *, by: Actor, signed: SignUp | None = None) -> Entry:
    """A member or, by name, a walk-in who joins the club on the spot. Their sign-up is ticked off."""
    with changing_club(event.club), changing(event, by, Verb.ENTERED) as change:
        if isinstance(who, str):
            [who] = entrants_named(event.club, [("", players_in(event, who))])
        if was_in := bool(add_to_roster(change, event, [who])):
            change.verb = Verb.CHECKED_IN
        change.about["at_the_door"] = True
        who = Player.objects.get(pk=who.pk).person if isinstance(who, Player) else who
        entry = next(each for each in event.stages.current().field() if each.entrant == who)
        for each in event.sign_ups.filter(set_aside=False):
            if each == signed or partnership_key(each.name) == partnership_key(entry.name):
                if each.label and not (was_in and (entry.label or each.entry_id == entry.pk)):
                    change.set(entry, label=_as_spelt_before(event, each.label))
                _bring_the_fee(change, each.entry, entry)
                change.set(each, entry_id=entry.pk)
                change.relies_on(entry, "set_aside")
    return entry


def _bring_the_fee(change: Change, kept: Entry | None, entry: Entry) -> None:
    """They paid ahead under the name that they typed, and turn out to be a member with another."""
    if kept is None or kept == entry:
        return
    kept.refresh_from_db(fields=["set_aside", "paid", "paid_cents"])
    if kept.set_aside and kept.paid and not entry.paid:
        change.set(entry, paid=True, paid_cents=kept.paid_cents)
        change.set(kept, paid=False, paid_cents=None)


def _as_spelt_before(event: Event, label: str) -> str:
    """Each member types the team's name for themself."""
    labels = event.entries.filter(set_aside=False).values_list("label", flat=True)
    return next((each for each in labels if name_key(each) == name_key(label)), label)


def take_card(
    event: Event, holder: Holder, card: WrittenCard, *, by: Actor, shown: Shown
) -> tuple[Entry, bool]:
    """Whoever isn't entered joins on the spot. Gives the entry, and whether it is new."""
    with changing_club(event.club):
        entered = event.live_entries().count()
        entry = holder if isinstance(holder, Entry) else check_in(event, holder, by=by)
        type_card(entry, card, by=by, shown=shown)
        return entry, event.live_entries().count() > entered
