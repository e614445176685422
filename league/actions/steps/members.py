"""Give a pair that was only a title its players. Run these within `changing_club`, with its events locked."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import F, Q, QuerySet

from league.actions.jobs.enqueue import ask_for_chore
from league.actions.steps.calendars import revise_fixtures
from league.actions.steps.chores import ask_for_ratings
from league.actions.steps.night_lines import rebuild_night_lines
from league.models import Entry, Event, HandTally, Job, Partnership, Player, Seat
from league.models.base import batches
from league.models.imports import keep_when_import_is_undone
from league.reports.club.unlinked_pairs import (
    is_a_free_title,
    linked_already,
    other_peoples_copies,
    records_of,
)
from league.who.pairs import Judge, pair_key


def give_members(pair: Partnership, players: Sequence[Player]) -> tuple[Partnership, Job]:
    """Gives the club's one pair of these people, and the job that makes their seasons' lines again."""
    twin, written = linked_already(pair.club, [each.name for each in players]), pair_key(pair.title)
    people = Judge([each.name for each in players]).people(pair.title)
    title = people.title if people and people.title and is_a_free_title(pair.club, people.title) else ""
    for other in other_peoples_copies(pair):
        Partnership.objects.filter(pk=other.pk).update(copy_of=None, retired=True)
        for entry in other.entries.all():
            rebuild_night_lines(entry.event)
    for record in records_of(pair):
        record.title = title if pair_key(record.title) == written else record.title
        record.line_up, record.is_squad = [each.pk for each in players], False
        record.save(update_fields=["title", "line_up", "is_squad"])
        record.members.set(players)
        seat_in_order(Seat.objects.filter(entry__partnership=record), players, only_empty=True)
    kept = _made_one(pair, twin) if twin else pair
    keep_when_import_is_undone(kept, "partnerships")
    entries = Entry.objects.filter(Q(partnership=kept) | Q(partnership__copy_of=kept))
    revise_fixtures(Q(match__places__entry__in=entries))
    Event.objects.filter(pk__in=entries.values("event")).update(
        revision=F("revision") + 1, results_revision=F("results_revision") + 1
    )
    HandTally.objects.filter(event__in=entries.values("event")).delete()
    ask_for_ratings(pair.club)
    return kept, ask_for_chore(Job.Kind.LINES, pair.club, str(players[0].pk))


def _made_one(pair: Partnership, twin: Partnership) -> Partnership:
    """The older record is kept, for a backup lists a team before its copies. The other stays for the log."""
    kept, gone = sorted([pair, twin], key=lambda each: each.pk)
    gone.entries.filter(set_aside=False).update(partnership=kept)
    gone.copies.update(copy_of=kept)
    kept.title, kept.home = twin.title or pair.title, twin.home or pair.home
    kept.retired, kept.provisional = pair.retired and twin.retired, False
    kept.save()
    Partnership.objects.filter(pk=gone.pk).update(title="", provisional=True, stray=True)
    return kept


def seat_in_order(seats: QuerySet[Seat], players: Sequence[Player], *, only_empty: bool = False) -> None:
    """Of one side. Where it has more members than seats, who sat out is unknown, and the seats stay."""
    rows, moved = list(seats), defaultdict[Player, list[int]](list)
    numbers = defaultdict[int, set[int]](set)
    for seat in rows:
        numbers[seat.game_id].add(seat.number)
    for seat in rows:
        if len(own := sorted(numbers[seat.game_id])) == len(players) and not (only_empty and seat.player_id):
            moved[players[own.index(seat.number)]].append(seat.pk)
    for player, ids in moved.items():
        for some in batches(ids):
            Seat.objects.filter(pk__in=some).update(player=player)
