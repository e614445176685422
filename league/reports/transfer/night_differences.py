"""How a night in a file differs from the stored one, and what would make the stored one agree."""

from collections import Counter
from dataclasses import dataclass, field

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.refusal import Refusal
from games.rules import Final, Rules, follow
from games.rules.leftovers import rules_for
from games.rules.score_cards import WrittenCard
from games.rules.scoring import dashed
from league.files.nights import Night
from league.models import Award
from league.reports.transfer.night_results import NightResults, TableResult, Who
from league.reports.transfer.stored_nights import StoredNight

OTHER_POINTS = gettext_noop("{name} has {old} here, and {new} in the file.")
OTHER_LONERS = gettext_noop("Loners of {name}: {old} here, and {new} in the file.")
ADDED = gettext_noop("{name} is only in the file, with {new}.")
GONE = gettext_noop("{name} has {old} here, and is not in the file.")
OTHER_BONUS = gettext_noop("Bonuses and penalties of {name}: {old} here, and {new} in the file.")
OTHER_SCORE = gettext_noop("Round {round}, {name}: {old} here, and {new} in the file.")
OTHER_HANDS = gettext_noop("Round {round}, {name}: the score is {new} in both, but the details differ.")
ADDED_GAME = gettext_noop("Round {round}, {name}: this game, {new}, is only in the file.")
GONE_GAME = gettext_noop("Round {round}, {name}: this game, {old}, is not in the file.")
OTHER_AWARD = gettext_noop("Round {round}: for sitting out, {name} has {old} here, and {new} in the file.")
ADDED_SIT_OUT = gettext_noop("Round {round}: {name} sits out only in the file.")
GONE_SIT_OUT = gettext_noop("Round {round}: {name} sits out here, but not in the file.")


@dataclass(frozen=True)
class Difference:
    """`names` has an entry's, or those of a table's sides. `old` or `new` is None for an average."""

    words: str
    names: tuple[str, ...]
    old: str | None = ""
    new: str | None = ""
    round: int = 0

    def __str__(self) -> str:
        name, *others = self.names
        for other in others:
            name = _("{one} against {other}").format(one=name, other=other)
        old, new = (_("their average") if each is None else each for each in (self.old, self.new))
        return _(self.words).format(name=name, old=old, new=new, round=self.round)


@dataclass
class Changes:
    """Unless they `can_be_taken`, there are only the `differences`.

    A table that differs is among both the `gone_tables` and the `new_tables`, and likewise a sit-out.
    """

    differences: list[Difference] = field(default_factory=list)
    can_be_taken: bool = True
    cards: dict[Who, WrittenCard] = field(default_factory=dict)
    other_bonuses: list[Who] = field(default_factory=list)
    gone_entries: list[Who] = field(default_factory=list)
    gone_tables: list[TableResult] = field(default_factory=list)
    new_tables: list[TableResult] = field(default_factory=list)
    gone_sit_outs: list[tuple[int, Who]] = field(default_factory=list)
    new_sit_outs: dict[tuple[int, Who], int | None] = field(default_factory=dict)


def changes_to(stored: StoredNight, night: Night, new: NightResults, rules: Rules) -> Changes:
    old, [stage, *later] = stored.results, stored.stages
    is_of_pairs = any(entry.partnership_id for entry in stored.entries.values())
    if later or is_of_pairs != bool(night.sides) or bool(new.cards) == stage.format.seats_people:
        return Changes(_of_totals(stored, new), can_be_taken=False)
    found = _of_cards(old, new) if new.cards else _of_tables(stored, new)
    found.gone_entries = [who for who in old.names if who not in new.names and not who.isdisjoint(old.totals)]
    is_of_tables = bool(found.differences) and not new.cards
    _add_bonuses(found, old, new)
    if not is_of_tables:
        return found
    is_plain = stored.event.finished and not (stage.format.eliminates or stage.format.has_match_scores)
    if is_plain and _fit_the_event(found, stored, night, rules):
        return found
    return Changes(_of_totals(stored, new), can_be_taken=False)


def _add_bonuses(found: Changes, old: NightResults, new: NightResults) -> None:
    """A file that has none says nothing of them."""
    for who, name in new.names.items() if new.bonuses else ():
        if (was := old.bonuses[who]) != (now := new.bonuses[who]):
            found.other_bonuses.append(who)
            found.differences.append(Difference(OTHER_BONUS, (name,), str(was), str(now)))


def _figure(points: float) -> str:
    return f"{round(points, 2):g}"


def _of_totals(stored: StoredNight, new: NightResults) -> list[Difference]:
    """For results of two kinds, such as games and totals. Someone who isn't ranked has no total."""
    old, found = stored.results, []
    unranked = {person for who, entry in stored.entries.items() if entry.role for person in who}
    for who, name in new.names.items():
        for person in [each for each in sorted(who - unranked) if not new.agrees_on(each, old)][:1]:
            was = _figure(old.totals[person][0]) if person in old.totals else ""
            found.append(
                Difference(OTHER_POINTS if was else ADDED, (name,), was, _figure(new.totals[person][0]))
            )
    for who, name in old.names.items():
        for person in sorted(who & old.totals.keys() - new.totals.keys())[:1]:
            found.append(Difference(GONE, (name,), _figure(old.totals[person][0])))
    return found


def _of_cards(old: NightResults, new: NightResults) -> Changes:
    """What the file doesn't tell stays as it is. Its total may have a bonus or a penalty in it."""
    found = Changes()
    for who, card in new.cards.items():
        if (was := old.cards.get(who)) is None:
            found.cards[who] = card
            found.differences.append(Difference(ADDED, (new.names[who],), new=_figure(card.total)))
            continue
        name, has_games = (old.names[who],), bool(was.scores and card.scores)
        is_same_total = was.total == card.total or card.total in old.totals.get(min(who), ())[:1]
        is_same = was.scores == card.scores if has_games else is_same_total
        loners = was.loners if card.loners is None else card.loners
        if not is_same:
            before, after = (
                f"{_figure(each.total)} ({each.games_in_words})" if has_games else _figure(each.total)
                for each in (was, card)
            )
            found.differences.append(Difference(OTHER_POINTS, name, before, after))
        if are_other_loners := (loners or 0) != (was.loners or 0):
            found.differences.append(Difference(OTHER_LONERS, name, str(was.loners or 0), str(loners)))
        if are_other_loners or not is_same:
            points = was if is_same else card
            found.cards[who] = WrittenCard(points.games, points.written, loners, euchred=was.euchred)
    found.differences += [
        Difference(GONE, (old.names[who],), _figure(card.total))
        for who, card in old.cards.items()
        if who not in new.cards
    ]
    return found


def _of_tables(stored: StoredNight, new: NightResults) -> Changes:
    old, found = stored.results, Changes()
    names = new.names | old.names
    left = {(each.round, frozenset(each.sides)): each for each in old.tables}
    for table in new.tables:
        was = left.pop((table.round, frozenset(table.sides)), None)
        if was and was.outcome == table.outcome and _has_same_details(was, table):
            continue
        found.new_tables.append(table)
        found.gone_tables += [was] if was else []
        before = dashed([dict(was.outcome)[side] for side in table.sides]) if was else ""
        words = OTHER_HANDS if before == dashed(table.scores) else OTHER_SCORE if was else ADDED_GAME
        found.differences.append(
            Difference(words, _sides_of(table, names), before, dashed(table.scores), table.round)
        )
    if left and not found.gone_tables and _outcomes(old) == _outcomes(new):
        # The same games in other rounds, as where a file doesn't number them.
        return Changes()
    for table in left.values():
        found.gone_tables.append(table)
        found.differences.append(
            Difference(GONE_GAME, _sides_of(table, names), dashed(table.scores), round=table.round)
        )
    _add_sit_outs(found, stored, new, names)
    found.differences.sort(key=lambda each: each.round)
    return found


def _outcomes(results: NightResults) -> Counter[object]:
    return Counter(each.outcome for each in results.tables)


def _sides_of(table: TableResult, names: dict[Who, str]) -> tuple[str, ...]:
    count = len(table.scores)
    return tuple(" & ".join(names.get(who, "?") for who in table.seated[at::count]) for at in range(count))


def _has_same_details(old: TableResult, new: TableResult) -> bool:
    """As far as both tell them. A hand names seats, so only those of tables seated alike are compared."""
    if new.loners and old.loners_by_entry != new.loners_by_entry:
        return False
    if new.absent and {old.sides[at - 1] for at in old.absent} != {new.sides[at - 1] for at in new.absent}:
        return False
    if not (old.hands and new.hands):
        return True
    mine, theirs = ([hand.to_json() for hand in each.hands if not hand.passed] for each in (old, new))
    return len(mine) == len(theirs) and (
        old.seated != new.seated
        or all(
            one.get(key, value) == value
            for one, other in zip(mine, theirs, strict=True)
            for key, value in other.items()
        )
    )


def _add_sit_outs(found: Changes, stored: StoredNight, new: NightResults, names: dict[Who, str]) -> None:
    """Whoever types up a night that was scored in Upcard may leave out its sit-outs, or work out averages."""
    old = stored.results.sit_outs
    for (number, who), points in new.sit_outs.items():
        was = old.get((number, who))
        if (number, who) in old and (was == points or (was is None and not stored.is_imported)):
            continue
        found.new_sit_outs[number, who] = points
        found.gone_sit_outs += [(number, who)] * ((number, who) in old)
        before, after = (None if each is None else _figure(each) for each in (was, points))
        words = OTHER_AWARD if (number, who) in old else ADDED_SIT_OUT
        found.differences.append(Difference(words, (names[who],), before, after, number))
    seated = {(table.round, who) for table in found.new_tables for who in table.seated}
    for number, who in (each for each in old if each not in new.sit_outs):
        if new.sit_outs or stored.is_imported or (number, who) in seated:
            found.gone_sit_outs.append((number, who))
            found.differences.append(Difference(GONE_SIT_OUT, (names[who],), round=number))


def _fit_the_event(found: Changes, stored: StoredNight, night: Night, rules: Rules) -> bool:
    """Its rules may not be those under which the file was read, and only it can give an average."""
    own = stored.event.rules
    if own.variant != rules.variant or (
        None in found.new_sit_outs.values() and stored.event.sit_out != Award.AVERAGE
    ):
        return False
    for table in found.new_tables:
        at_table = own if night.of_partnerships else rules_for(len(table.keys), own)
        try:
            state = (
                table.result.settled(at_table)
                if isinstance(table.result, Final)
                else follow(table.hands, at_table)
            )
        except Refusal:
            return False
        if not state.finished or state.scores != table.scores:
            return False
    return True
