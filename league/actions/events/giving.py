"""Give an entry, with all that it has played and paid, to the person who really came."""

from django.db.models import Q
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.refusal import Refusal
from league.actions.changing import changing, changing_club
from league.actions.club.joined_entries import move_entry
from league.actions.club.merges import merge_players
from league.actions.club.spellings import forget, remember_slips
from league.actions.events.door import take_over, tick_off
from league.actions.events.held_names import drop_name, naming
from league.actions.events.roster import entrant_of, fits
from league.actions.log.changes import Change
from league.actions.steps.twins import check_nobody_is_in_twice
from league.actors import Actor
from league.amounts import short_money
from league.files.wishes import renamed_wishes
from league.models import Entry, HeldName, Player, Seat, Spelling, Stage, Verb
from league.names import name_key
from league.reports.who.choices import Choice, Entrant
from league.reports.who.comings import copies_of, is_a_slip_for, paid_ahead, was_expected
from league.reports.who.giving import refuse_to_give, refuse_two_seats
from league.reports.who.roster import players_by_key
from league.who.resolver import Resolver, explained
from league.who.words import plain


def give_entry(entry: Entry, who: Choice, *, by: Actor, held: HeldName | None = None) -> Entry:
    event = entry.event
    with changing_club(event.club):
        before = entry.players
        with naming(event, who, by, Verb.GAVE_ENTRY, held) as change:
            given = hand_over(change, entry, who, asks=held is None)
        comers = [name for name in who.players if name not in {each.name for each in before}]
        gone = Player.objects.filter(pk__in=[each.pk for each in before], stray=True)
        remember_slips(event, explained([Resolver(comers).spoken(each.name) for each in gone], comers))
    return given


def hand_over(change: Change, entry: Entry, who: Choice, *, asks: bool = False) -> Entry:
    """Within `naming`."""
    event, was = change.event, entry.entrant
    stage = event.stages.current()
    entry.refresh_from_db()
    if entry not in stage.field() or entry.entrant != was or stage.format.takes_squads:
        raise Refusal("changed", "That entry has changed since you opened the page. Look at the list again.")
    if (entrant := entrant_of(event.club, who)) == was:
        raise Refusal("same", "It is {name}'s already. Type the other person's name.", name=entry.name)
    if not fits(entrant, stage.entry_size):
        raise Refusal("members", "Give all {size} players, like “Ann Lee & Bo Diaz”.", size=stage.entry_size)
    old, new = entry.players, [entrant] if isinstance(entrant, Player) else entrant.players
    theirs = list(entrant.entries.filter(event=event).order_by("set_aside", "called_off"))
    other = next((each for each in theirs if not each.set_aside), None)
    refuse_to_give(stage, entry, other, [each for each in old if each not in new])
    is_a_slip = is_a_slip_for(entry, who.players)
    copies = list(copies_of(entry)) if is_a_slip else []
    if not is_a_slip:
        _leave_behind(change, stage, entry, who)
    if asks or copies:
        _ask(change, entry, entrant, copies)
    _reseat(change, entry, old, new)
    if other:
        change.set_all((row, {"set_aside": True}) for row in other.cards.all() if row.card.is_blank)
        move_entry(change, entry, other)
        change.set(entry, called_off=True)
        change.set(entry := other, left=False)
    else:
        _put_in_their_place(change, stage, entry, entrant, theirs)
    check_nobody_is_in_twice(stage)
    refuse_two_seats(event, [each for each in new if each not in old])
    tick_off(change, entry, was_in=True)
    change.set_all((each, {"set_aside": True}) for each in event.singles.filter(player__in=new))
    for spelling in Spelling.objects.filter(player__in=set(old) - set(new), step__event=event):
        forget(spelling)
    change.about = {"entries": [entry.pk]}
    for copy in copies:
        _follow(copy, entrant, change.by)
    return entry


def _follow(copy: Entry, entrant: Entrant, by: Actor) -> None:
    """Next week's place goes to them too, unless they have one."""
    with changing(copy.event, by, Verb.GAVE_ENTRY) as change:
        if _has_a_place(entrant, copy):
            change.set(copy, set_aside=True, called_off=True)
        else:
            change.set(copy, **_as_a_column(entrant))
        change.about = {"entries": [copy.pk]}


def _has_a_place(entrant: Entrant, copy: Entry) -> bool:
    others = copy.event.entries.filter(called_off=False).exclude(pk=copy.pk)
    if isinstance(entrant, Player):
        return others.filter(player=entrant).exists()
    return others.filter(
        Q(partnership=entrant) | Q(partnership__members__in=entrant.players, set_aside=False)
    ).exists()


def _as_a_column(entrant: Entrant) -> dict[str, int]:
    return {"player_id" if isinstance(entrant, Player) else "partnership_id": entrant.pk}


def _leave_behind(change: Change, stage: Stage, entry: Entry, who: Choice) -> None:
    """What was theirs before someone was taken for them: their sign-up, team, wishes and a fee paid ahead."""
    kept = entry.entrant.entries.create(event=entry.event, set_aside=True, called_off=True)
    may_come = was_expected(entry) and not any(each.name in who.players for each in entry.players)
    change.set(kept, called_off=not may_come, label=entry.label, category=entry.category)
    signed = list(entry.signup_set.all())
    own = [each for each in signed if plain(each.name) != plain(" & ".join(who.players))]
    if paid_ahead(entry) and own == signed:
        change.set(kept, paid=True, paid_cents=entry.paid_cents, fee_share=entry.fee_share)
        change.set(entry, paid=False, paid_cents=None)
    change.set(entry, label="", category="")
    change.set_all((each, {"entry_id": kept.pk}) for each in own)
    wishes = renamed_wishes(stage.wishes, lambda pk: kept.pk if pk == entry.pk else pk)
    change.set(stage, wishes=wishes | {kind: each for kind, each in stage.wishes.items() if kind == "skips"})


def _ask(change: Change, entry: Entry, entrant: Entrant, copies: list[Entry]) -> None:
    names = {"old": entry.name, "new": entrant.name}
    words = _("{new} gets all that {old} has in this event: seats, scores and card. You can undo that.")
    lines = [words.format(**names)]
    if cents := entry.fee_paid:
        lines.append(
            _("The fee of {amount} goes with it.").format(amount=short_money(cents, entry.event.currency))
        )
    for copy in copies:
        words = (
            _("{old} comes off the list of {event}, on {date}. Undo that in its own log.")
            if _has_a_place(entrant, copy)
            else _("{new} also takes the place of {old} in {event}, on {date}. Undo that in its own log.")
        )
        lines.append(words.format(event=copy.event.name, date=date_format(copy.event.date), **names))
    change.by.must_confirm(_("Is {old} really {new}?").format(**names), lines, _("Give it to them"))


def _reseat(change: Change, entry: Entry, old: list[Player], new: list[Player]) -> None:
    """A partner who is in both keeps their seat, and so does any substitute."""
    comers = iter(each for each in new if each not in old)
    instead = {each.pk: next(comers, None) for each in old if each not in new}
    change.set_all(
        (seat, {"player_id": (player := instead[seat.player_id or 0]) and player.pk})
        for seat in Seat.objects.filter(entry=entry, player__in=list(instead))
    )


def _put_in_their_place(
    change: Change, stage: Stage, entry: Entry, entrant: Entrant, kept: list[Entry]
) -> None:
    """It keeps its number, its link and its seats in the plan."""
    change.set(entry, **_as_a_column(entrant))
    entry.refresh_from_db()
    gone = {each.pk for each in kept}
    change.set(stage, wishes=renamed_wishes(stage.wishes, lambda pk: entry.pk if pk in gone else pk))
    for each in kept:
        change.set(entry, label=each.label or entry.label, category=each.category or entry.category)
        take_over(change, each, entry)


def say_who_it_is(held: HeldName, who: Choice, *, by: Actor) -> None:
    """The record that a phone or a captain made is that member's."""
    event, made = held.event, held.player
    assert made
    with changing_club(event.club):
        entries = [each for each in event.stages.current().field() if made in each.players]
        if entries and not event.stages.current().format.is_dated:
            names = tuple(who.name if each == made else each.name for each in entries[0].players)
            give_entry(entries[0], Choice(" & ".join(names), names), by=by, held=held)
        else:
            drop_name(held, by=by)
            merge_players(players_by_key(event.club, [name_key(who.name)])[name_key(who.name)], made, by=by)
