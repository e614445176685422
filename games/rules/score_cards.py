"""A score card, and what the rules can tell of it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from games.rules.reachable import can_end, can_occur
from games.rules.ruleset import Rules
from games.rules.scoring import possible_hands
from games.rules.wording import listed
from games.words import _

MOST_GAMES, MOST_POINTS = 60, 9999
# Beyond this many sides, only partners' scores are compared: pairing off opponents would hold up the page.
MOST_SIDES_PAIRED = 200


@dataclass(frozen=True)
class WrittenCard:
    """A game is None where it was sat out or left empty. `written` is the total that stands on the card."""

    games: tuple[int | None, ...] = ()
    written: int | None = None
    loners: int | None = None

    @property
    def scores(self) -> list[int]:
        return [points for points in self.games if points is not None]

    @property
    def total(self) -> int:
        """Upcard's own sum, wherever there are games to add."""
        return sum(self.scores) if self.scores else self.written or 0

    @property
    def is_blank(self) -> bool:
        return not self.scores and self.written is None


def most_in_a_game(rules: Rules) -> int:
    best = max(max(points) for _hand, points in possible_hands(rules))
    return min(filter(None, [rules.deals and rules.deals * best, rules.target and rules.target - 1 + best]))


@lru_cache(4096)
def can_face(one: int, other: int, rules: Rules, by_time: bool = False) -> bool:
    return (can_occur if by_time else can_end)((one, other), rules)


def can_score(points: int, rules: Rules, by_time: bool = False) -> bool:
    """Level leaders may play on past the usual end. With three sides, that is all that is checked."""
    most = most_in_a_game(rules)
    if rules.variant.sides > 2:
        return 0 <= points <= 2 * most
    return 0 <= points <= 2 * most and any(
        can_face(points, other, rules, by_time) for other in range(most + 1)
    )


def doubts(card: WrittenCard, rules: Rules, games: int | None, *, by_time: bool = False) -> list[str]:
    """`games` is how many were played, if that is known."""
    found = [
        _("Game {number}: these rules can't give {points} points.").format(number=number, points=points)
        for number, points in enumerate(card.games, 1)
        if points is not None and not can_score(points, rules, by_time)
    ]
    if card.scores and card.written not in (None, card.total):
        words = _("The card says {written}, but its games add up to {total}, which counts.")
        found.append(words.format(written=card.written, total=card.total))
    if games and len(card.games) > games:
        found.append(
            _("It has {count} games, and {games} were played.").format(count=len(card.games), games=games)
        )
    if games and not card.scores and card.total > games * most_in_a_game(rules):
        found.append(_("{games} games can't give {points} points.").format(games=games, points=card.total))
    if (card.loners or 0) * rules.lone_march > max(card.total, 0):
        found.append(_("Its loners are worth more than its total."))
    return found


def unpaired(scores: Sequence[int], rules: Rules, cards_a_side: int, *, by_time: bool = False) -> str:
    """Why one game's scores, from every card, can't have come from tables. Empty if they can."""
    counts, sides = Counter(scores), rules.variant.sides
    if len(scores) % (cards_a_side * sides):
        return _("{count} cards have a score, which doesn't fill whole tables.").format(count=len(scores))
    if odd := sorted(points for points, count in counts.items() if count % cards_a_side):
        return _("Partners score alike, but there is an odd card with {points}.").format(points=listed(odd))
    by_side = [points for points, count in counts.items() for _side in range(count // cards_a_side)]
    if sides > 2 or len(by_side) > MOST_SIDES_PAIRED:
        return ""
    import rustworkx

    graph = rustworkx.PyGraph[int, None]()
    graph.add_nodes_from(by_side)
    meeting = combinations(range(len(by_side)), 2)
    graph.add_edges_from_no_data(
        [(a, b) for a, b in meeting if can_face(by_side[a], by_side[b], rules, by_time)]
    )
    paired = {side for pair in rustworkx.max_weight_matching(graph, max_cardinality=True) for side in pair}
    left = sorted({points for at, points in enumerate(by_side) if at not in paired})
    return _("No opponents are left for the sides with {points}.").format(points=listed(left)) if left else ""
