"""Repeat a club's erasures on rows that have come from a backup."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress

from django.db import transaction

from games.refusal import Refusal
from league.actions.club.erasure import take_out
from league.actions.club.merges import undo_merge
from league.actors import FULL_CONSENT, UPCARD
from league.models import Club, Erasure, Merge, Player, SignUp
from league.models.base import batches
from league.names import LONGEST_NAME, name_key
from league.reports.club.mentions import Mentions
from league.reports.club.name_digests import names_written


def not_erased(club: Club) -> set[str]:
    """The uids of the people whom the club knows now, and who must not be taken for an erased one."""
    return set(Player.objects.filter(club=club, erased=False, stray=False).values_list("uid", flat=True))


def erase_again(club: Club, erasures: Sequence[Erasure], others: Collection[str]) -> None:
    """`others` is what `not_erased` said before the backup's rows came."""
    for tokens in batches(each.uid for each in erasures if not each.stand_in):
        SignUp.objects.filter(event__club=club, token__in=tokens).update(contact="", answer="")
    stand_ins = {each.uid: each.stand_in for each in erasures if each.stand_in}
    _part_wrong_merges(club, stand_ins, others)
    written = names_written(club, {digest for each in erasures for digest in each.digests})
    for erasure in sorted((each for each in erasures if each.stand_in), key=lambda each: not each.digests):
        names = [written[each][:LONGEST_NAME] for each in erasure.digests if each in written]
        for record in _records(club, erasure, names, others):
            _erase(Player.objects.get(pk=record.pk).person, stand_ins)
    club.refresh_from_db()


def _erase(player: Player, stand_ins: Mapping[str, str]) -> None:
    """A stray is a member meanwhile, for a stray's name may be any slip and is not searched for."""
    if not player.erased:
        record, was_stray, player.stray = Player.objects.filter(pk=player.pk), player.stray, False
        record.update(stray=False)
        take_out(player, Mentions(player), stand_ins)
        record.update(stray=was_stray)


def _part_wrong_merges(club: Club, erased: Collection[str], others: Collection[str]) -> None:
    """One that has been undone since would take the other person's name along."""
    for merge in Merge.objects.filter(kept__club=club).select_related("kept", "gone"):
        pair = (merge.kept.uid, merge.gone.uid)
        if any(uid in erased for uid in pair) and any(uid in others for uid in pair):
            with suppress(Refusal), transaction.atomic():
                undo_merge(merge, by=UPCARD.giving(FULL_CONSENT))


def _records(club: Club, erasure: Erasure, names: list[str], others: Collection[str]) -> list[Player]:
    """Theirs in the backup, which are told any names that they got only later.

    Someone who had no record yet, but had signed up or was thanked, gets a hidden one to be erased by.
    """
    everyone = Player.objects.filter(club=club)
    namesakes = list(everyone.filter(key__in=map(name_key, names)))
    found = [*everyone.filter(uid=erasure.uid), *(each for each in namesakes if each.uid not in others)]
    free = [name for name in names if name_key(name) not in {each.key for each in namesakes}]
    if free and not found:
        name, hidden = free.pop(), {"provisional": True, "stray": True}
        found = [everyone.create(club=club, uid=erasure.uid, name=name, key=name_key(name), **hidden)]
    for name in free if found and not found[0].erased else ():
        told = {"player": found[0], "name": name, "was_their_name": True}
        club.spellings.get_or_create(key=name_key(name), defaults=told)
    return found
