"""Recognize an erased name in a backup, without keeping the name."""

import re
from collections.abc import Collection, Iterable

from django.utils.crypto import salted_hmac

from league.models import Club
from league.models.naming import Text
from league.names import name_key
from league.reports.club.named_rows import named_rows

WORD, MOST_WORDS = re.compile(r"\w+"), 8


def name_digest(name: str) -> str:
    words = " ".join(WORD.findall(name_key(name)))
    return salted_hmac("erased name", words, algorithm="sha256").hexdigest()[:32]


def names_written(club: Club, digests: Collection[str]) -> dict[str, str]:
    """By digest, each of those names as it stands somewhere in the club's texts."""
    texts = dict[str, None]()

    def note(text: str, kind: Text) -> str:
        texts[text.replace("-", " ") if kind is Text.ADDRESS else text] = None
        return text

    for row in named_rows(club) if digests else ():
        for column in row.columns:
            row.reword(column, note)
    return names_in(texts, digests)


def names_in(texts: Iterable[str], digests: Collection[str]) -> dict[str, str]:
    runs = dict[str, None]()
    for text in texts:
        words = list(WORD.finditer(text))
        for at, first in enumerate(words):
            runs |= dict.fromkeys(text[first.start() : last.end()] for last in words[at : at + MOST_WORDS])
    return {digest: run for run in reversed(runs) if (digest := name_digest(run)) in digests}
