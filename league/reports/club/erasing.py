"""What erasing a person will change, in words."""

import re
from collections.abc import Iterator

from django.db.models import Q
from django.utils.translation import gettext as _

from games.rules.wording import listed
from league.models import Club, Import
from league.reports.club.mentions import Mentions

SENTENCE_BREAK = re.compile(r"(?<=[.!?])\s+|\s*\n\s*")
LONGEST_WHOLE_TEXT, MOST_DOUBTS = 120, 8


def consequences(club: Club, found: Mentions) -> list[str]:
    lines = [_("Their name and contact details go, from the logs too. This can't be undone.")]
    if found.person.other_names:
        lines.append(_("Their other names go too: {names}.").format(names=listed(found.person.other_names)))
    lines += [
        _("Their games stay, under a stand-in name, so nobody else's results change."),
        *dict.fromkeys(line for old, new in found.texts for line in _changes(old, new)),
    ]
    for held in found.questions().filter(set_aside=False):
        words = _("The question about “{name}” is dropped, with any card that waits for its answer.")
        lines.append(words.format(name=held.name))
    for owner in found.in_addresses:
        words = (
            _("The address {address} holds their name. It stops working, and the club gets a new one.")
            if owner == club
            else _("The address {address} holds their name. It stops working, and that event gets a new one.")
        )
        lines.append(words.format(address=owner.get_absolute_url()))
    lines += _doubts(found)
    if club.imports.filter(Q(state=Import.State.DRAFT) | ~Q(warnings=[])).exists():
        lines.append(
            _("Files that wait to be imported are deleted, and so are the warnings of past imports.")
        )
    return [
        *lines,
        *about_backups(club),
        _("Files that you have downloaded, printed or published elsewhere are yours to replace."),
    ]


def about_backups(club: Club) -> list[str]:
    words = _(
        "The club's automatic backups stay, and are cleaned in the same way. Any that can't be is named "
        "under Backups. Going back to a backup brings none of this back."
    )
    return [] if club.is_demo else [words]


def _sentences(text: str) -> list[str]:
    return SENTENCE_BREAK.split(text) if len(text) > LONGEST_WHOLE_TEXT else [text]


def _changes(old: str, new: str) -> Iterator[str]:
    """Of a long text, only the sentences that change."""
    if not new:
        yield _("“{text}”, which was given with their name, is deleted.").format(text=old)
        return
    before, after = _sentences(old), SENTENCE_BREAK.split(new)
    for was, now in zip(before, after, strict=True) if len(before) == len(after) else [(old, new)]:
        if was != now:
            yield _("“{old}” becomes “{new}”.").format(old=was, new=now)


def _doubts(found: Mentions) -> list[str]:
    sentences = (each for text in found.doubtful for each in _sentences(text))
    quoted = [f"“{each}”" for each in dict.fromkeys(filter(found.may_mean_them, sentences))]
    if (more := len(quoted) - MOST_DOUBTS) > 0:
        quoted[MOST_DOUBTS:] = [_("{number} more").format(number=more)]
    words = _("What may mean someone or something else stays: {texts}. If it means them, change it yourself.")
    return [words.format(texts=listed(quoted))] if quoted else []
