"""Make a stored night agree with a file, and put it back. Run these within `changing_club`.

Either is one step in the event's log. Its winners, draws and season follow as for any correction.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import count

from django.db import transaction

from games.refusal import Refusal
from games.rules import Final
from games.rules.leftovers import rules_for
from league.actions.changing import changing, changing_club
from league.actions.club.players import add_partnerships, add_players
from league.actions.log.changes import Change
from league.actions.play.score_cards import TYPED_IN
from league.actions.steps.results import claim_result, write_finals, write_hands
from league.actions.steps.seats import line_up, open_round, set_out_tables
from league.actions.transfer.imported_bonuses import add_bonuses
from league.actions.undo import put_back_values
from league.actors import FULL_CONSENT, Actor
from league.files.nights import Night
from league.models import (
    ActorRole,
    Adjustment,
    Entry,
    Event,
    Game,
    LogEntry,
    Match,
    Place,
    Player,
    ScoreCard,
    Seat,
    Stage,
    Verb,
)
from league.models.base import LIVE
from league.reports.transfer.import_preview import FileNight, Preview
from league.reports.transfer.night_differences import Changes
from league.reports.transfer.night_results import TableResult, Who
from league.reports.transfer.stored_nights import last_changes_to_results

Entries = Mapping[Who, Entry]


def update_night(compared: FileNight, *, by: Actor) -> LogEntry:
    """What it replaces is set aside."""
    stored, changes = compared.stored, compared.changes
    assert stored
    event = stored.event
    with changing(event, by.giving(FULL_CONSENT), Verb.UPDATED_FROM_A_FILE, even_if_finished=True) as change:
        stage, live = event.stages.current(), {each.pk: each for each in event.live_entries()}
        is_as_seen = last_changes_to_results([event.pk]).get(event.pk) == compared.last_change
        if not is_as_seen or live.keys() != {each.pk for each in stored.entries.values()}:
            raise changed_meanwhile()
        entries = {who: live[each.pk] for who, each in stored.entries.items()}
        entries |= _enter_newcomers(change, compared)
        if compared.night.cards:
            _write_cards(change, stage, changes, entries)
        elif changes.differences[len(changes.other_bonuses) :]:
            _write_rounds(change, stage, compared.night, changes, entries)
        _write_bonuses(change, compared, entries)
        for entry in (entries[who] for who in changes.gone_entries):
            # An entry that is set aside keeps a fee only by its amount.
            change.set(entry, set_aside=True, paid_cents=entry.fee_paid if entry.paid else None)
    return event.log.filter(verb=Verb.UPDATED_FROM_A_FILE)[0]


def move_night(compared: FileNight, *, by: Actor) -> LogEntry:
    assert compared.stored
    event = compared.stored.event
    with changing(event, by.giving(FULL_CONSENT), Verb.EDITED, even_if_finished=True) as change:
        change.set(change.event, date=compared.date)
    return event.log.filter(verb=Verb.EDITED)[0]


@dataclass(frozen=True)
class _Listener(Actor):
    """Agrees to everything, and notes what it agreed to."""

    heard: list[str] = field(default_factory=list)

    def must_confirm(
        self, question: str, consequences: Sequence[str], *more: object, **named: object
    ) -> None:
        self.heard.extend(consequences)


def note_prizes(found: Preview) -> None:
    """Fills in the `prizes` of each changed night."""
    for each in () if found.refusal else found.changed:
        if each.stored and each.changes.can_be_taken:
            each.prizes = prizes_that_would_move(each.stored.event, partial(update_night, each))


def prizes_that_would_move(event: Event, action: Callable[..., object]) -> list[str]:
    """In words. It tries the action and takes it back, so nothing is stored."""
    listener = _Listener(ActorRole.UPCARD)
    if event.prizes or event.draws.exists():
        with suppress(Refusal), transaction.atomic():
            with changing_club(event.club):
                action(by=listener)
            transaction.set_rollback(True)
    return listener.heard


def changed_meanwhile() -> Refusal:
    return Refusal("stale", "The club's nights have changed meanwhile. Look at the file's preview again.")


def put_night_back(step: LogEntry, *, by: Actor) -> None:
    with changing(step.event, by.giving(FULL_CONSENT), Verb.UNDID_A_FILE, even_if_finished=True) as change:
        put_back_values(change, step, lambda key: False)
        change.set(step, undone=True)


def _enter_newcomers(change: Change, compared: FileNight) -> dict[Who, Entry]:
    event, night = change.event, compared.night
    assert compared.stored
    keys = {who: key for who, key in compared.results.keys.items() if who not in compared.stored.entries}
    if night.sides:
        sides = [night.sides[key][:2] for key in keys.values()]
        new = [Entry(partnership=each) for each in add_partnerships(event.club, sides, bring_back=False)]
    else:
        names = [night.names[key] for key in keys.values()]
        new = [Entry(player=each) for each in add_players(event.club, names, bring_back=False)]
    for entry in new:
        entry.event = event
    change.add_all(new)
    return dict(zip(keys, new, strict=True))


def _write_bonuses(change: Change, compared: FileNight, entries: Entries) -> None:
    entry_of = {compared.results.keys[who]: entries[who].pk for who in compared.changes.other_bonuses}
    replaced = Adjustment.objects.filter(LIVE, entry__in=entry_of.values())
    change.set_all((row, {"set_aside": True}) for row in replaced)
    add_bonuses(change, [each for each in compared.night.bonuses if each.name in entry_of], entry_of)


def _write_cards(change: Change, stage: Stage, changes: Changes, entries: Entries) -> None:
    replaced = {entries[who].pk for who in (*changes.cards, *changes.gone_entries)}
    change.set_all((row, {"set_aside": True}) for row in stage.cards.filter(LIVE) if row.entry_id in replaced)
    change.add_all(
        [
            ScoreCard(stage=stage, entry=entries[who], phone=TYPED_IN, **card.to_json())
            for who, card in changes.cards.items()
        ]
    )
    games = max((len(card.games) for card in changes.cards.values()), default=0)
    if stage.length and games > stage.length:
        change.set(stage, length=games)


def _write_rounds(change: Change, stage: Stage, night: Night, changes: Changes, entries: Entries) -> None:
    rounds, length = {each.number: each for each in stage.live_rounds()}, len(night.rounds)
    freed = _take_out(change, stage, changes, entries)
    change.set_all((each, {"set_aside": True}) for number, each in rounds.items() if number > length)
    if len(rounds) != length:
        change.set(stage, length=length)
    rounds |= {at: open_round(change, stage, at) for at in range(1, length + 1) if at not in rounds}
    numbers = _table_numbers(stage, changes.new_tables, freed)
    set_out_tables(change.event, max(numbers, default=0))
    matches = [
        Match(round=rounds[each.round], table=at)
        for each, at in zip(changes.new_tables, numbers, strict=True)
    ]
    change.add_all(matches)
    games = _seat(change, night, dict(zip(matches, changes.new_tables, strict=True)), entries)
    write_finals(change, {game: each.result for game, each in games if isinstance(each.result, Final)})
    for game, each in games:
        if each.hands:
            write_hands(change, game, each.hands, changed=len(each.hands), stored=[])
    change.add_all(
        [
            Place(round=rounds[number], entry=entries[who], award=points)
            for (number, who), points in changes.new_sit_outs.items()
        ]
    )


def _take_out(change: Change, stage: Stage, changes: Changes, entries: Entries) -> dict[object, int]:
    """Gives the numbers of the tables that go, by their round and sides."""
    gone = {each.game: each for each in changes.gone_tables}
    games = [each for each in Game.in_stage(stage) if each.pk in gone]
    matches, leavers = {each.match_id for each in games}, {entries[who].pk for who in changes.gone_entries}
    sit_outs = {(number, entries[who].pk) for number, who in changes.gone_sit_outs}
    places = [
        each
        for each in Place.objects.filter(LIVE, round__stage=stage, round__set_aside=False).select_related(
            "round"
        )
        if each.match_id in matches
        or each.entry_id in leavers
        or (each.round.number, each.entry_id) in sit_outs
    ]
    change.set_all((row, {"set_aside": True}) for row in (*games, *places, *(each.match for each in games)))
    for game in games:
        claim_result(change, game)
    return {(gone[each.pk].round, frozenset(gone[each.pk].sides)): each.match.table for each in games}


def _table_numbers(stage: Stage, tables: list[TableResult], freed: Mapping[object, int]) -> list[int]:
    """A corrected game keeps its table's. Any other gets the lowest that is free in its round."""
    numbers = [freed.get((each.round, frozenset(each.sides)), 0) for each in tables]
    taken = set(Match.in_stage(stage).values_list("round__number", "table"))
    taken |= {(each.round, number) for each, number in zip(tables, numbers, strict=True)}
    for at, each in enumerate(tables):
        numbers[at] = numbers[at] or next(number for number in count(1) if (each.round, number) not in taken)
        taken.add((each.round, numbers[at]))
    return numbers


def _seat(
    change: Change, night: Night, tables: Mapping[Match, TableResult], entries: Entries
) -> list[tuple[Game, TableResult]]:
    """Each row is logged, since its round stays when this is undone."""
    usual, games, places, seats = change.event.rules, list[Game](), list[Place](), list[Seat]()
    for match, table in tables.items():
        seated = [entries[who] for who in table.seated]
        rules = usual if night.of_partnerships else rules_for(len(seated), usual)
        own_rules = None if rules == usual else rules.to_json()
        games.append(game := Game(match=match, scores=[0] * rules.variant.sides, own_rules=own_rules))
        places += [
            Place(round=match.round, entry=each, match=match, position=at)
            for at, each in enumerate(seated, 1)
        ]
        seats += [
            Seat(game=game, number=at, entry=entry, player=_as_written(night, table, at, entry) or player)
            for at, (entry, player) in enumerate(line_up(game, seated, rules, Counter()), 1)
        ]
    change.add_all(games)
    change.add_all(places)
    change.add_all(seats)
    return list(zip(games, tables.values(), strict=True))


def _as_written(night: Night, table: TableResult, seat: int, entry: Entry) -> Player | None:
    """A hand names its maker by seat, so partners sit as that round writes them."""
    lap, side = divmod(seat - 1, len(table.keys))
    names = night.rounds[table.round - 1].seated.get(table.keys[side], [])
    return next((each for each in entry.players if [each.name] == names[lap : lap + 1]), None)
