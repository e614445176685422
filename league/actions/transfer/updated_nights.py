"""Make a stored night agree with a file, and put it back. Run these within `changing_club`.

Either is one step in the event's log. Its winners, draws and season follow as for any correction.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import count

from games.refusal import Refusal
from games.rules import Final
from games.rules.leftovers import rules_for
from league.actions.changing import changing
from league.actions.club.players import add_partnerships, add_players
from league.actions.log.changes import Change
from league.actions.play.score_cards import TYPED_IN
from league.actions.steps.results import claim_result, write_finals, write_first_hands
from league.actions.steps.seats import line_up, open_round, set_out_tables
from league.actions.undo import put_back_values
from league.actors import FULL_CONSENT, Actor
from league.files.nights import Night
from league.models import Entry, Game, LogEntry, Match, Place, Player, Round, ScoreCard, Seat, Stage, Verb
from league.models.base import LIVE
from league.reports.transfer.import_preview import FileNight
from league.reports.transfer.night_differences import Changes
from league.reports.transfer.night_results import TableResult, Who

Entries = Mapping[Who, Entry]


def update_night(compared: FileNight, *, by: Actor) -> LogEntry:
    """What it replaces is set aside."""
    stored, changes = compared.stored, compared.changes
    assert stored
    event, revision = stored.event, stored.event.results_revision
    with changing(event, by.giving(FULL_CONSENT), Verb.UPDATED_FROM_A_FILE, even_if_finished=True) as change:
        if event.results_revision != revision:
            raise changed_meanwhile()
        stage, entries = event.stages.current(), stored.entries | _enter_newcomers(change, compared)
        if compared.night.cards:
            _write_cards(change, stage, changes, entries)
        else:
            _write_rounds(change, stage, compared.night, changes, entries)
        for entry in (entries[who] for who in changes.gone_entries):
            # An entry that is set aside keeps a fee only by its amount.
            change.set(entry, set_aside=True, paid_cents=entry.fee_paid if entry.paid else None)
    return event.log.filter(verb=Verb.UPDATED_FROM_A_FILE)[0]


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
    _seat(change, stage, night, [(rounds[each.round], each) for each in changes.new_tables], entries, freed)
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


def _seat(
    change: Change,
    stage: Stage,
    night: Night,
    tables: list[tuple[Round, TableResult]],
    entries: Entries,
    freed: Mapping[object, int],
) -> None:
    """A corrected game keeps its table's number."""
    event, taken = change.event, defaultdict[int, set[int]](set)
    for number, table in Match.in_stage(stage).values_list("round__number", "table"):
        taken[number].add(table)
    kept = [freed.get((each.round, frozenset(each.sides))) for _played, each in tables]
    for (played, _table), own in zip(tables, kept, strict=True):
        taken[played.number].add(own or 0)
    matches = []
    for (played, _table), own in zip(tables, kept, strict=True):
        taken[played.number].add(own := own or next(at for at in count(1) if at not in taken[played.number]))
        matches.append(Match(round=played, table=own))
    change.add_all(matches)
    set_out_tables(event, max((each.table for each in matches), default=0))
    games, places, seats = dict[int, Game](), list[Place](), list[Seat]()
    for at, (match, (played, table)) in enumerate(zip(matches, tables, strict=True)):
        seated = [entries[who] for who in table.seated]
        rules = rules_for(len(seated), event.rules) if stage.format.partners_change else event.rules
        own_rules = None if rules == event.rules else rules.to_json()
        games[at] = Game(match=match, scores=[0] * rules.variant.sides, own_rules=own_rules)
        places += [
            Place(round=played, entry=each, match=match, position=n) for n, each in enumerate(seated, 1)
        ]
        for number, (entry, player) in enumerate(line_up(games[at], seated, rules, Counter()), 1):
            player = _as_written(night, table, number, entry) or player
            seats.append(Seat(game=games[at], number=number, entry=entry, player=player))
    for rows in (list(games.values()), places, seats):
        change.add_all(rows)
    results = [(games[at], table) for at, (_played, table) in enumerate(tables)]
    write_finals(change, {game: each.result for game, each in results if isinstance(each.result, Final)})
    write_first_hands(change, [(game, each.hands) for game, each in results if each.hands])


def _as_written(night: Night, table: TableResult, seat: int, entry: Entry) -> Player | None:
    """A hand names its maker by seat, so partners sit as that round writes them."""
    lap, side = divmod(seat - 1, len(table.keys))
    names = night.rounds[table.round - 1].seated.get(table.keys[side], [])
    return next((each for each in entry.players if [each.name] == names[lap : lap + 1]), None)
