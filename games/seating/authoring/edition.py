"""A new edition of the book: every way of finding a chart is tried, and only a fairer one is kept."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from random import Random

from games.refusal import Refusal
from games.seating import book
from games.seating.authoring import base_rounds
from games.seating.authoring.doubling import doubled_chart
from games.seating.authoring.exact_cover import RECIPES, without_repeats
from games.seating.authoring.transversals import FIELDS, transversals
from games.seating.authoring.whist import whist
from games.seating.chart import Chart
from games.seating.draft import draft
from games.seating.figures import Fairness, fairness, first_forced_repeat, meetings
from games.seating.request import Request
from games.seating.search import improve
from games.seating.tables import renamed

_MOST_WHIST_PLAYERS = 33
_STEPS = 250
"""One short search, at an effort of 1."""


def improve_book(
    table_sizes: Iterable[int],
    players: Iterable[int] | None,
    rounds: Iterable[int] | None,
    *,
    effort: int,
    seed: int,
    report: Callable[[str], None] | None,
    folder: Path = book.FOLDER,
) -> int:
    """Search for fairer charts, save them after each head count, and return how many were found.

    `players` and `rounds` default to all that the book covers. `report` gets a line for each find.
    """
    sizes = list(table_sizes)
    counts = sorted(range(3, book.BOOK_PLAYERS + 1) if players is None else players, reverse=True)
    lengths = sorted(range(1, book.BOOK_ROUNDS + 1) if rounds is None else rounds, reverse=True)
    _check(sizes, counts, lengths, effort)
    found = 0
    for size in sizes:
        edition = _Edition(size, book.read(size, folder), effort, Random(seed), report)
        for count in (count for count in counts if count >= size):
            edition.add_designs(count)
            for length in lengths:
                edition.search(count, length)
            book.write(edition.entries, size, folder)
        found += len(edition.improved)
    return found


def _check(sizes: list[int], counts: list[int], lengths: list[int], effort: int) -> None:
    if not set(sizes) <= set(book.TABLE_SIZES):
        raise Refusal(
            "table_size", "The book has tables of 3, 4 and 6. Choose from those.", field="table_size"
        )
    if not all(3 <= count <= book.BOOK_PLAYERS for count in counts):
        raise Refusal(
            "book_players",
            "The book is for 3 to {most} players. Choose from those.",
            field="players",
            most=book.BOOK_PLAYERS,
        )
    if not all(1 <= length <= book.BOOK_ROUNDS for length in lengths):
        raise Refusal(
            "book_rounds",
            "The book is for 1 to {most} rounds. Choose from those.",
            field="rounds",
            most=book.BOOK_ROUNDS,
        )
    if effort < 1:
        raise Refusal("book_effort", "Effort is 1 or more. Choose a higher one.", field="effort")


class _Edition:
    def __init__(
        self, size: int, entries: book.Entries, effort: int, rng: Random, report: Callable[[str], None] | None
    ) -> None:
        self._size, self._steps, self._rng, self._report = size, effort * _STEPS, rng, report
        self.entries: book.Entries = {}
        self._figures: dict[tuple[int, int], Fairness] = {}
        self.improved: set[tuple[int, int]] = set()
        for (players, _), chart in sorted(entries.items()):
            self._keep(players, chart)

    def add_designs(self, players: int) -> None:
        rotation = players - 1 + players % 2
        wants_whist = self._size == 4 and players % 4 < 2 and players <= _MOST_WHIST_PLAYERS
        if wants_whist and not self._is_perfect(players, rotation):
            self._offer(players, whist(players, self._rng))
        recipe = RECIPES.get((players, self._size))
        if recipe and not self._is_perfect(players, recipe.rounds):
            self._offer(players, without_repeats(recipe, self._size, self._steps // 10, self._rng))
        tables, out = divmod(players, self._size)
        if tables in FIELDS and not out:
            self._offer(players, transversals(tables, self._size))
        if (players, self._size) == (32, 4) and not self._is_perfect(32, 10):
            self._offer(players, doubled_chart(self._rng))

    def search(self, players: int, rounds: int) -> None:
        if self._is_perfect(players, rounds):
            return
        request = Request(tuple(range(1, players + 1)), rounds, self._size)
        for start, steps in self._starts(request):
            self._offer(players, improve(request, start, steps, self._rng).rounds)
            if self._is_perfect(players, rounds):
                return

    def _starts(self, request: Request) -> Iterator[tuple[Chart, int]]:
        """Charts to search on from, each with the steps that it is worth."""
        players, rounds, rng = len(request.players), request.rounds, self._rng
        for count, length in (
            (players + 1, rounds),
            (players, rounds + 1),
            (players, rounds - 1),
            (players - 1, rounds),
        ):
            if neighbour := self.entries.get((count, length)):
                # Shuffled so that it is a different player who is dropped each time.
                names = dict(zip(range(1, count + 1), rng.sample(range(1, count + 1), count), strict=True))
                if length > rounds and not players % self._size:
                    neighbour = min((neighbour[:r] + neighbour[r + 1 :] for r in range(length)), key=fairness)
                yield draft(request, renamed(neighbour, names), rng), self._steps // 2
        rotation = players - 1 + players % 2
        if (first := self.entries.get((players, rotation))) and (
            rest := self.entries.get((players, rounds - rotation))
        ):
            yield first + rest, 0
        trials = [
            (base_rounds.search(pattern, self._steps // 2, rng), pattern)
            for pattern in base_rounds.patterns(players, rounds, self._size)
        ]
        trials.sort(key=lambda trial: fairness(trial[0]))
        for chart, pattern in trials[:2]:
            yield chart, 0
            again = base_rounds.search(pattern, 2 * self._steps, rng)
            yield min(chart, again, key=fairness), self._steps // 2
        if held := self.entries.get((players, rounds)):
            yield held, self._steps
        # On a small chart a walk stays near where it first settles, so many short ones beat one long one.
        walks = max(1, 5 * self._steps // (15 * players * rounds))
        for _ in range(walks):
            yield draft(request, (), rng), 5 * self._steps // walks

    def _is_perfect(self, players: int, rounds: int) -> bool:
        figures = self._figures.get((players, rounds))
        return figures is not None and not figures.repeated_partners and not figures.excess

    def _offer(self, players: int, chart: Chart | None) -> None:
        if chart and _is_fair_throughout(chart, players, self._size):
            for rounds in self._keep(players, chart):
                self.improved.add((players, rounds))
                if self._report:
                    figures = self._figures[players, rounds]
                    self._report(
                        f"{players} players, {rounds} rounds, tables of {self._size}: "
                        f"{figures.repeated_partners} repeated partners, excess {figures.excess}"
                    )

    def _keep(self, players: int, chart: Chart) -> list[int]:
        """Keep the chart, and each start of it, where fairer than what is held. Returns those lengths."""
        kept = []
        for rounds in {*range(1, min(len(chart), book.BOOK_ROUNDS) + 1), len(chart)}:
            if not self._is_perfect(players, rounds):
                figures, held = fairness(chart[:rounds]), self._figures.get((players, rounds))
                if held is None or figures < held:
                    self.entries[players, rounds], self._figures[players, rounds] = chart[:rounds], figures
                    kept.append(rounds)
        return kept


def _is_fair_throughout(chart: Chart, players: int, size: int) -> bool:
    """A night may stop after any round: sit-outs go in turn, and at four no partner repeats early."""
    sit_outs = Counter(dict.fromkeys(range(1, players + 1), 0))
    for round_ in chart:
        sit_outs.update(round_.out)
        if max(sit_outs.values()) - min(sit_outs.values()) > 1:
            return False
    forced = first_forced_repeat(players, size)
    return size != 4 or forced is None or max(meetings(chart[: forced - 1])[0].values()) == 1
