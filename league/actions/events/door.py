"""Signing up, checking in and paying."""

from games.refusal import Refusal
from games.rules.score_cards import WrittenCard
from games.seating import MOST_PLAYERS
from league.actions.events.roster import Entrant, add_to_roster, entrants_named, sizes_for
from league.actions.log.changes import UPCARD, Actor, changing, changing_club
from league.actions.play.score_cards import type_card
from league.models import Entry, Event, Player, SignUp, Verb
from league.names import checked_name, members_named, name_key
from league.reports.events.card_holders import Holder


def _players_in(event: Event, typed: str) -> list[str]:
    sizes = sizes_for(event.current_stage().entry_size)
    names = [checked_name(name) for name in ([typed] if sizes == (1,) else members_named(typed))]
    if len(names) not in sizes:
        raise Refusal(
            "members", "Give all {size} players, like “Ann Lee & Bo Diaz”.", field="name", size=sizes[0]
        )
    return names


def sign_up(event: Event, typed: str) -> SignUp:
    """The name joins the club only when its owner checks in."""
    with changing(event, UPCARD, Verb.SIGNED_UP) as change:
        if not event.sign_up_open:
            raise Refusal("sign_up_closed", "Sign-up is closed. Ask the organizer.")
        name = " & ".join(_players_in(event, typed))
        listed = list(event.sign_ups.filter(set_aside=False).values_list("name", flat=True))
        if name_key(name) in map(name_key, listed):
            raise Refusal(
                "signed_up",
                "{name} is already on the list. If that is someone else, add an initial.",
                field="name",
                name=name,
            )
        if len(listed) >= MOST_PLAYERS:
            raise Refusal("list_full", "The waiting list is full. Ask the organizer.")
        return change.add(SignUp(event=event, name=name))


def cancel_sign_up(signed: SignUp, *, by: Actor) -> None:
    with changing(signed.event, by, Verb.CANCELLED) as change:
        signed.refresh_from_db(fields=["set_aside"])
        change.set(signed, set_aside=True)


def check_in(
    event: Event,
    who: Entrant | str,
    *,
    by: Actor,
    signed: SignUp | None = None,
    confirmed: bool | str = True,
) -> Entry:
    """A member or, by name, a walk-in who joins the club on the spot. Their sign-up is ticked off."""
    with changing_club(event.club), changing(event, by, Verb.ENTERED) as change:
        if isinstance(who, str):
            [who] = entrants_named(event.club, [("", _players_in(event, who))])
        if add_to_roster(change, event, [who], confirmed):
            change.verb = Verb.CHECKED_IN
        change.about["at_the_door"] = True
        who = Player.objects.get(pk=who.pk).person if isinstance(who, Player) else who
        entry = next(each for each in event.current_stage().field() if each.entrant == who)
        for each in event.sign_ups.filter(set_aside=False):
            if each == signed or name_key(each.name) == name_key(entry.name):
                change.set(each, entry_id=entry.pk)
                change.relies_on(entry, "set_aside")
    return entry


def set_paid(entry: Entry, paid: bool, *, by: Actor) -> None:
    with changing(entry.event, by, Verb.PAID if paid else Verb.UNPAID, even_if_finished=True) as change:
        entry.refresh_from_db(fields=["paid"])
        change.set(entry, paid=paid)
        change.about = {"entries": [entry.pk]}


def take_card(
    event: Event,
    holder: Holder,
    card: WrittenCard,
    *,
    by: Actor,
    confirmed: bool | str = False,
    shown: str = "",
) -> tuple[Entry, bool]:
    """Whoever isn't entered joins on the spot. Gives the entry, and whether it is new."""
    with changing_club(event.club):
        entered = event.live_entries().count()
        entry = holder if isinstance(holder, Entry) else check_in(event, holder, by=by)
        type_card(entry, card, by=by, confirmed=confirmed, shown=shown)
        return entry, event.live_entries().count() > entered
