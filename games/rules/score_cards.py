"""A score card, and what the rules can tell of it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations, product, starmap, zip_longest
from operator import eq
from typing import Any

from games.refusal import Refusal
from games.rules.final import Final
from games.rules.hand import MOST_POINTS
from games.rules.points import rounded
from games.rules.reachable import can_end, can_occur
from games.rules.ruleset import Rules
from games.rules.scoring import dashed, possible_hands
from games.rules.wording import listed
from games.words import _

MOST_GAMES = 60
# Beyond this many sides, only partners' scores are compared: pairing off opponents would hold up the page.
MOST_SIDES_PAIRED = 200

Readings = Mapping[int, int]
"""Each side's score that one box of a card may mean, with the loners whose bonus is then written into it."""


@dataclass(frozen=True)
class WrittenCard:
    """A game is None where it was sat out or left empty. `written` is the total that stands on the card.

    `loners` are the night's, and `game_loners` those of each game, if the card tells them. `euchred` counts
    the fines that its holder owes. Points may have a fraction only where no tables are seated.
    """

    games: tuple[float | None, ...] = ()
    written: float | None = None
    loners: int | None = None
    game_loners: tuple[int, ...] = ()
    euchred: int | None = None

    @property
    def scores(self) -> list[float]:
        return [points for points in self.games if points is not None]

    @property
    def whole_games(self) -> list[int | None]:
        """A fraction is no table's score, so it stands for a game sat out."""
        return [None if points is None or points % 1 else int(points) for points in self.games]

    @property
    def total(self) -> float:
        """Upcard's own sum, wherever there are games to add."""
        return rounded(sum(self.scores)) if self.scores else self.written or 0

    @property
    def is_blank(self) -> bool:
        return not self.scores and self.written is None

    @property
    def games_in_words(self) -> str:
        return " ".join("–" if points is None else str(points) for points in self.games)

    @property
    def loners_in_words(self) -> str:
        return " ".join(map(str, self.game_loners or [self.loners] * (self.loners is not None)))

    def readings(self, box: int, rules: Rules) -> Readings:
        """A loner that the card counts, and that fits in no other game, is in this one."""
        games = self.whole_games
        if self.game_loners[box:]:
            return {(games[box] or 0) - self.game_loners[box] * rules.lone_bonus: self.game_loners[box]}
        meant = [[] if points is None else without_bonus(points, rules, self.loners) for points in games]
        elsewhere = sum(len(scores[1:]) for at, scores in enumerate(meant) if at != box)
        least = min((self.loners or 0) - elsewhere, len(meant[box]) - 1)
        return {score: loners for loners, score in enumerate(meant[box]) if loners >= least}

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"games": list(self.games), "game_loners": list(self.game_loners)}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "WrittenCard":
        lists = {"games": tuple(stored["games"]), "game_loners": tuple(stored.get("game_loners", ()))}
        return cls(**{**stored, **lists})


def most_in_a_game(rules: Rules) -> int:
    """Won, or lost where that can be."""
    best = max(abs(gain) for _hand, points in possible_hands(rules) for gain in points)
    limits = [rules.deals and rules.deals * best, rules.target and rules.target - 1 + best]
    return min(filter(None, limits), default=MOST_POINTS)


def without_bonus(written: int, rules: Rules, loners: int | None = None) -> list[int]:
    """The side's scores that a card may mean, by the number of loners whose bonus is written into it."""
    most = max(written, 0) // (rules.lone_march + rules.lone_bonus) if rules.lone_bonus else 0
    return [
        written - count * rules.lone_bonus
        for count in range(min(most, most if loners is None else loners) + 1)
    ]


@lru_cache(4096)
def can_face(one: int, other: int, rules: Rules, by_time: bool) -> bool:
    return (can_occur if by_time else can_end)((one, other), rules)


def can_score(points: int, rules: Rules, by_time: bool) -> bool:
    """Level leaders may play on past the usual end. With three sides, that is all that is checked."""
    if not rules.checked:
        return True
    most = most_in_a_game(rules)
    if rules.goes_below_zero:
        return any(can_face(points, other, rules, by_time) for other in range(-most, most + 1))
    if rules.variant.sides > 2:
        return 0 <= points <= 2 * most
    return 0 <= points <= 2 * most and any(
        can_face(points, other, rules, by_time) for other in range(most + 1)
    )


def doubts(card: WrittenCard, rules: Rules, games: int | None, *, by_time: bool) -> list[str]:
    """`games` is how many were played, if that is known."""
    found = [
        _("Game {number}: these rules can't give {points} points.").format(number=number, points=points)
        for number, points in enumerate(card.games, 1)
        if points is not None
        if points % 1
        or not any(can_score(each, rules, by_time) for each in without_bonus(int(points), rules, card.loners))
    ]
    if card.scores and card.written not in (None, card.total):
        words = _("The card says {written}, but its games add up to {total}, which counts.")
        found.append(words.format(written=card.written, total=card.total))
    if games and len(card.games) > games:
        found.append(
            _("It has {count} games, and {games} were played.").format(count=len(card.games), games=games)
        )
    scored = without_bonus(int(card.total), rules, card.loners)[-1]
    if games and not card.scores and abs(scored) > games * most_in_a_game(rules):
        found.append(_("{games} games can't give {points} points.").format(games=games, points=card.total))
    worth = (card.loners or 0) * (rules.lone_march + rules.lone_bonus)
    if worth > max(card.total, 0) and not rules.goes_below_zero:
        found.append(_("Its loners are worth more than its total."))
    return found


def unpaired(
    scores: Sequence[int], rules: Rules, cards_a_side: int, *, by_time: bool, loners: Sequence[int | None]
) -> str:
    """Why one game's scores, from every card, can't have come from tables. Empty if they can.

    `loners` are each card's for the whole night, which limit the bonus that can be in its score.
    """
    if not rules.checked:
        return ""
    counts, sides = Counter(scores), rules.variant.sides
    if len(scores) % (cards_a_side * sides):
        return _("{count} cards have a score, which doesn't fill whole tables.").format(count=len(scores))
    if rules.lone_bonus:
        meant = [without_bonus(points, rules, count) for points, count in zip_longest(scores, loners)]
        odd = _left_over(meant, eq) if cards_a_side == 2 else []
    else:
        meant = [[points] for points, count in counts.items() for _side in range(count // cards_a_side)]
        odd = sorted(points for points, count in counts.items() if count % cards_a_side)
    if odd:
        return _("Partners score alike, but there is an odd card with {points}.").format(points=listed(odd))
    left = _left_over(meant, lambda one, other: can_face(one, other, rules, by_time)) if sides == 2 else []
    return _("No opponents are left for the sides with {points}.").format(points=listed(left)) if left else ""


def _left_over(meant: Sequence[Sequence[int]], go_together: Callable[[int, int], bool]) -> list[int]:
    """The written scores that find no match. Each comes first among those that it may mean."""
    if len(meant) > MOST_SIDES_PAIRED:
        return []
    import rustworkx

    graph = rustworkx.PyGraph[int, None]()
    graph.add_nodes_from(range(len(meant)))
    meeting = combinations(range(len(meant)), 2)
    graph.add_edges_from_no_data(
        [(a, b) for a, b in meeting if any(starmap(go_together, product(meant[a], meant[b])))]
    )
    paired = {at for pair in rustworkx.max_weight_matching(graph, max_cardinality=True) for at in pair}
    return sorted({scores[0] for at, scores in enumerate(meant) if at not in paired})


def side_scores(cards: Iterable[Iterable[int]]) -> list[int]:
    """What partners' cards may agree on, highest first. Empty if they disagree."""
    return sorted(set.intersection(*map(set, cards)), reverse=True)


def final_on_cards(by_side: Sequence[Sequence[Readings]], rules: Rules, *, by_time: bool = False) -> Final:
    """The game on cards that agree, if they can mean only one. A side has one card, or one a player."""
    refusals, possible = [], []
    for scores in sorted(product(*map(side_scores, by_side)), key=sum, reverse=True):
        final = Final(scores, by_time)
        if rules.lone_bonus:
            counts = [[card[score] for card in side] for side, score in zip(by_side, scores, strict=True)]
            loners = [count for lap in zip_longest(*counts, fillvalue=0) for count in lap]
            final = replace(final, loners=(*loners, *[0] * (rules.variant.seats - len(loners))))
        try:
            final.settled(rules)
            possible.append(final)
        except Refusal as refusal:
            refusals.append(refusal)
    if not possible:
        raise refusals[0]
    first, *others = possible
    if others:
        raise Refusal(
            "in_doubt",
            "Without the loners' extra points, it may be {one} or {other}. "
            "On the cards of this table, type the loners of each game, like 0 1 0.",
            one=dashed(first.scores),
            other=dashed(others[0].scores),
        )
    return first
