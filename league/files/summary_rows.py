"""Tell rows of highs, averages and the like from players, by their labels and their figures."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from statistics import fmean, median
from typing import NamedTuple

from league.files.labels import NOBODY, SUBJECT_OF, Label
from league.who.reading import begins_with_a_first_name
from league.who.words import words_of

MEASURES: dict[str, Callable[[list[float]], float]] = {
    "high": max,
    "low": min,
    "mean": fmean,
    "median": median,
    "sum": sum,
    "count": len,
}
# So many columns don't agree by chance.
CONVINCING = 3
# With more suspects than this, comparing each with the others takes too long.
FEW = 20


class Verdict(Enum):
    PLAYER = auto()
    SUMMARY = auto()
    LIKELY_SUMMARY = auto()
    DOUBT = auto()


class Scored(NamedTuple):
    """A row with `figures`, by column. One that `is_entered` has a place, a round or a date, as players do.

    It `begins_a_block` after a blank row or one without figures.
    """

    number: int
    name: str
    label: Label
    figures: dict[int, float]
    is_entered: bool
    begins_a_block: bool


class Pool:
    """The players whom a row might sum up."""

    def __init__(self, rows: Iterable[Scored]) -> None:
        self.rows, columns = list(rows), defaultdict[int, list[float]](list)
        for row in self.rows:
            for at, figure in row.figures.items():
                columns[at].append(figure)
        self.measures = {
            at: {name: of(each) for name, of in MEASURES.items()} for at, each in columns.items()
        }
        self.figures = {tuple(row.figures.items()) for row in self.rows}

    def share(self, row: Scored, measure: str) -> float:
        """How much of the row is that measure of its column. An average may be rounded."""
        agree = [
            abs(figure - self.measures[at][measure]) < (_precision(figure) if measure == "mean" else 0.001)
            for at, figure in row.figures.items()
            if at in self.measures
        ]
        return fmean(agree) if agree else 0

    def has_twin_of(self, row: Scored) -> bool:
        return tuple(row.figures.items()) in self.figures


def _precision(figure: float) -> float:
    return 0.51 if figure.is_integer() else 0.1


def judge_rows(rows: Sequence[Scored]) -> dict[int, Verdict]:
    """By row number, for those that aren't plainly players."""
    suspects = _at_the_edges(rows)
    players = [row for row in rows if row.number not in suspects]
    everyone, pools = Pool(players), _pools(rows, suspects)
    shares = {
        number: {name: max(pool.share(row, name) for pool in (everyone, *pools[number])) for name in MEASURES}
        for number, row in suspects.items()
    }
    met = {
        number: {name for name in suspects[number].label.subjects or MEASURES if own.get(name) == 1}
        for number, own in shares.items()
    }
    all_met, verdicts = (
        set[str]().union(*(met[number] for number in met if suspects[number].label.is_whole)),
        {},
    )
    sure = [number for number, row in suspects.items() if row.label.is_sure and row.figures]
    first, last = (players[0].number, players[-1].number) if players else (0, 0)
    beyond = (
        max((each for each in sure if each < first), default=0),
        min((each for each in sure if each > last), default=rows[-1].number if rows else 0),
    )
    for number, row in suspects.items():
        is_apart = bool(players) and not beyond[0] <= number <= beyond[1]
        if row.label.is_sure:
            # A team may be called Top Table.
            is_odd = first < number < last or row.label.subjects <= {"high", "low"}
            is_plain = met[number] or not (is_odd and row.figures) or "note" in row.label.subjects
            verdicts[number] = Verdict.SUMMARY if is_plain else Verdict.LIKELY_SUMMARY
        elif not row.name:
            verdicts[number] = Verdict.SUMMARY if met[number] else Verdict.DOUBT
        elif not row.label.is_whole:
            verdicts[number] = _of_other_words(row, bool(met[number]), everyone)
        elif met[number]:
            verdicts[number] = _of_a_match(row, everyone, is_apart or bool(all_met - met[number]))
        else:
            share = max(shares[number].get(name, 0) for name in row.label.subjects)
            is_close = share >= 0.5 and share * len(row.figures) > 1
            is_a_pot = "note" in row.label.subjects and number > last  # Kitty, below everyone else
            is_doubtful = players and (is_apart or is_close or is_a_pot or not _is_a_first_name(row.name))
            verdicts[number] = Verdict.DOUBT if is_doubtful else Verdict.PLAYER
    verdicts |= dict.fromkeys(_under_strange_names(players), Verdict.DOUBT)
    if len(nobodies := [row.number for row in rows if NOBODY.fullmatch(row.name)]) < len(rows):
        verdicts |= dict.fromkeys(nobodies, Verdict.DOUBT)
    return {number: verdict for number, verdict in verdicts.items() if verdict is not Verdict.PLAYER}


def _at_the_edges(rows: Sequence[Scored]) -> dict[int, Scored]:
    """Rows with a sure label or none, and those with a likely one that no players stand on both sides of."""
    found = {}
    for is_down in (True, False):
        is_open = True
        for row in rows if is_down else reversed(rows):
            is_open |= is_down and row.begins_a_block
            is_likely = bool(row.label.subjects or not row.name) and not row.is_entered
            is_open = row.label.is_sure or (is_open and is_likely and not _is_a_person(row))
            if is_open:
                found[row.number] = row
            is_open |= not is_down and row.begins_a_block
    return dict(sorted(found.items()))


def _pools(rows: Sequence[Scored], suspects: dict[int, Scored]) -> dict[int, list[Pool]]:
    """For each suspect: the run of players above it, and that run with the suspects who may be people."""
    pools, run, pool, since = dict[int, list[Pool]](), list[Scored](), None, list[Scored]()
    for row in rows:
        if row.number not in suspects:
            if pool or row.begins_a_block:
                run, pool, since = [], None, []
            run.append(row)
            continue
        pools[row.number] = [pool := pool or Pool(run)]
        if since and len(suspects) <= FEW:
            pools[row.number].append(Pool(run + since))
        if row.name and not row.label.is_sure:
            since.append(row)
    return pools


def _is_a_first_name(name: str) -> bool:
    return words_of(name)[0] in ("max", "min", "maximo", "maxima", "ave", "kitty", "the")


def _is_a_person(row: Scored) -> bool:
    """Hugh High and Bill Mean are, whatever they scored."""
    words = words_of(row.name)
    return (
        bool(words)
        and words[0] not in SUBJECT_OF
        and not row.label.is_whole
        and begins_with_a_first_name(row.name)
    )


def _of_a_match(row: Scored, players: Pool, has_company: bool) -> Verdict:
    """A Max who beat everyone doesn't equal the best of the others. One who only tied with a player does."""
    if has_company or (not _is_a_first_name(row.name) and not players.has_twin_of(row)):
        return Verdict.SUMMARY
    if players.has_twin_of(row):
        return Verdict.DOUBT if _is_a_first_name(row.name) else Verdict.LIKELY_SUMMARY
    return Verdict.SUMMARY if len(row.figures) >= CONVINCING else Verdict.LIKELY_SUMMARY


def _of_other_words(row: Scored, is_met: bool, players: Pool) -> Verdict:
    """For “High Rollers” or “Best of the bunch”. Names are written with capitals, and labels often not."""
    is_like_a_name = all(
        word[:1].isupper() or len(word) < 4 for word in row.name.split()
    ) or _is_a_first_name(row.name)
    if is_met and not players.has_twin_of(row):
        return Verdict.SUMMARY if len(row.figures) >= CONVINCING and not is_like_a_name else Verdict.DOUBT
    return Verdict.PLAYER if is_like_a_name else Verdict.DOUBT


def _under_strange_names(players: list[Scored]) -> list[int]:
    """The first and last rows whose figures alone give them away."""
    found, left = list[int](), list(players)
    for end in (-1, 0):
        while len(left) > CONVINCING and len(found) < len(MEASURES) and not left[end].is_entered:
            row, pool = left[end], Pool(left[:-1] if end else left[1:])
            measures = MEASURES if len(row.figures) >= CONVINCING else ["sum"] * (len(left) > CONVINCING + 1)
            is_met = any(pool.share(row, name) == 1 for name in measures) and not pool.has_twin_of(row)
            if not is_met or begins_with_a_first_name(row.name):
                break
            found.append(left.pop(end).number)
    return found
