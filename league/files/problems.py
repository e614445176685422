"""What is wrong with a file, said by row."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import reduce

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.refusal import Refusal
from games.rules.wording import listed

MOST_PROBLEMS_SHOWN = 200


class Problems(Refusal):
    """All that is wrong with a file, at once."""

    def __init__(self, problems: Sequence[str]) -> None:
        self.problems = list(problems[:MOST_PROBLEMS_SHOWN])
        if len(problems) > MOST_PROBLEMS_SHOWN:
            self.problems.append(_("… and {number} more.").format(number=len(problems) - MOST_PROBLEMS_SHOWN))
        super().__init__("file", "\n".join(self.problems), field="file")


class Ambiguous(Problems):
    """The file can be read in several ways. `key` names the choice, and `ways` has each with its words."""

    def __init__(self, question: str, key: str, ways: Mapping[str, str]) -> None:
        super().__init__([question])
        self.key, self.ways = key, dict(ways)


def rows_numbered(numbers: Sequence[int]) -> str:
    return ngettext("Row {numbers}", "Rows {numbers}", len(numbers)).format(numbers=listed(numbers))


def chained(words: Iterable[str]) -> str:
    """With “and” between each two."""
    return reduce(lambda first, last: listed([first, last]), words)


@contextmanager
def noting(problems: list[str], row: int) -> Iterator[None]:
    """Note a refusal with its place in the file, and carry on."""
    try:
        yield
    except Refusal as refusal:
        problems.append(f"{rows_numbered([row])}: {refusal}")
