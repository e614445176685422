"""A whole cards file, checked."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from games.refusal import Refusal
from games.rules import Rules
from games.words import _
from league.files.cards.reading import TallyCard, read_cards, rows_of
from league.files.cards.results import result_of
from league.files.cards.tables import cards_by_table, in_seats
from league.files.nights import Night, NightRound, refusal_for
from league.files.problems import Problems
from league.files.rows import Row


def read_cards_night(rows: list[Row], rules: Rules) -> Night:
    cards = read_cards(rows, below_zero=rules.goes_below_zero)
    night, problems = _check(cards, rules)
    if problems:
        [(deals, _count)] = Counter(
            sum(points is not None for points in card.points) for card in cards
        ).most_common(1)
        raise refusal_for(problems, rules, lambda other: not _check(cards, other)[1], deals)
    return night


def _check(cards: list[TallyCard], rules: Rules) -> tuple[Night, list[str]]:
    night, problems = Night(), list[str]()
    by_round = defaultdict(list)
    for card in cards:
        by_round[card.round].append(card)
    counts = Counter(card.key for card in cards)
    kept: list[TallyCard] = []
    for expected, (number, in_round) in enumerate(sorted(by_round.items()), 1):
        if number != expected:
            problems.append(
                _("{rows}: round {number} comes with no round {previous}. Number the rounds from 1.").format(
                    rows=rows_of(in_round[:1]), number=number, previous=number - 1
                )
            )
            break
        played = NightRound(sit_outs={card.key: card.total for card in in_round if card.sat_out})
        earlier = len(kept)
        kept += [card for card in in_round if card.sat_out]
        if twice := list(_cards_twice(in_round)):
            problems += twice
            continue
        for table in cards_by_table([card for card in in_round if not card.sat_out]):
            try:
                seated = in_seats(table, rules.variant, counts, night.warnings)
                played.tables.append(
                    ([card.key for card in seated], result_of(seated, rules, night.warnings))
                )
                kept += seated
            except Problems as placed:
                problems += placed.problems
            except Refusal as refusal:
                problems.append(f"{rows_of(table)}: {refusal}")
        problems += _cards_twice(kept[earlier:])
        if not played.tables and len(played.sit_outs) == len(in_round):
            problems.append(
                _("{rows}: nobody played in round {number}. Add its games, or remove it.").format(
                    rows=rows_of(in_round), number=number
                )
            )
        night.rounds.append(played)
    night.name_from((card.key, card.name, card.row) for card in kept)
    return night, problems


def _cards_twice(in_round: list[TallyCard]) -> Iterator[str]:
    by_key = defaultdict(list)
    for card in in_round:
        by_key[card.key].append(card)
    for same in by_key.values():
        if len(same) > 1:
            yield _(
                "{rows}: {name} has {count} cards in round {round}. "
                "Remove one or, if these are two people, tell them apart."
            ).format(rows=rows_of(same), name=same[0].name, count=len(same), round=same[0].round)
