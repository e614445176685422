"""Make two records of one person one, and part them again."""

from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from games.refusal import Refusal
from league.actions.changing import changing_club, lock_events
from league.actions.club.joined_entries import join_entries, part_entries
from league.actions.jobs.enqueue import ask_for_chore
from league.actions.jobs.running import run_job
from league.actions.steps.calendars import of_player, revise_fixtures
from league.actions.steps.chores import ask_for_ratings
from league.actors import Actor
from league.models import Entry, Event, HandTally, Job, Partnership, Player, Seat
from league.models.base import LIVE
from league.models.imports import keep_when_import_is_undone
from league.models.merges import Merge
from league.models.people import LONGEST_CONTACT
from league.reports.club.merges import refuse_if_two_people


def merge_players(kept: Player, gone: Player, *, by: Actor) -> Merge:
    club = kept.club
    with changing_club(club):
        # A round that is starting now makes seats, which must be there before they are read.
        lock_events(club)
        if kept == gone or club.players.filter(pk__in=[kept.pk, gone.pk], erased=False).count() != 2:
            raise Refusal("merge", "Pick another of the club's players.", field="other")
        for record in (kept, gone):
            record.refresh_from_db(fields=["name", "contact"])
        refuse_if_two_people(kept, gone)
        entered_twice = _entered_twice(kept, gone)
        _ask(kept, gone, [one.event for one, _other in entered_twice], by)
        merge = Merge.objects.create(kept=kept, gone=gone, took_contact=_take_contact(kept, gone))
        merge.entries.set(gone.entries.all())
        shared = set(gone.partnerships.all()) & set(kept.partnerships.all())
        merge.partnerships.set(set(gone.partnerships.all()) - shared)
        for squad in shared:
            _take_the_earlier_place(squad, kept, gone)
        merge.seats.set(gone.seats.all())
        merge.steps.set([join_entries(one.event, one, other, by=by) for one, other in entered_twice])
        _move_entries(merge, gone, kept)
        lines = _move_seats(merge, kept, merge.seats.all())
        Player.objects.filter(pk=gone.pk).update(merged=True)
    run_job(lines.pk)
    return merge


def _take_the_earlier_place(squad: Partnership, kept: Player, gone: Player) -> None:
    """So a captain stays one. The merged record stays in the squad, unseen, until the merge is undone."""
    if squad.line_up.index(gone.pk) < squad.line_up.index(kept.pk):
        squad.line_up.remove(kept.pk)
        squad.line_up.insert(squad.line_up.index(gone.pk) + 1, kept.pk)
        squad.save(update_fields=["line_up"])


def _entered_twice(kept: Player, gone: Player) -> list[tuple[Entry, Entry]]:
    """The first of each is live. The other may only hold a fee that was paid ahead."""
    mine, theirs = (
        {each.event_id: each for each in record.entries.filter(LIVE | Q(paid=True)).order_by("-set_aside")}
        for record in (kept, gone)
    )
    both = ((mine[event], theirs[event]) for event in sorted(mine.keys() & theirs.keys()))
    return [
        (other, one) if one.set_aside else (one, other)
        for one, other in both
        if not (one.set_aside and other.set_aside)
    ]


def _ask(kept: Player, gone: Player, shared: list[Event], by: Actor) -> None:
    names = {"gone": gone.name, "kept": kept.name}
    lines = [_("All the results of {gone} become those of {kept}. You can undo that.").format(**names)]
    if gone.contact and kept.contact and gone.contact != kept.contact:
        lines.append(_("The contact details of both are kept."))
    words = _("Both are in {event}, on {date}. Their rounds are added up, which may change its standings.")
    lines += [words.format(event=event.name, date=event.date) for event in shared]
    by.must_confirm(_("Are {gone} and {kept} one person?").format(**names), lines, _("Merge them"))


def _take_contact(kept: Player, gone: Player) -> bool:
    if not gone.contact or gone.contact in (kept.contact, *kept.contact.split(", ")):
        return False
    kept.contact = ", ".join(filter(None, [kept.contact, gone.contact]))
    if len(kept.contact) > LONGEST_CONTACT:
        raise Refusal("contact", "Together their contact details are too long. Shorten one first.")
    kept.save(update_fields=["contact"])
    keep_when_import_is_undone(kept, "contacts")
    return True


def undo_merge(merge: Merge, *, by: Actor) -> None:
    """What the kept record has joined since then stays with it."""
    with changing_club(merge.kept.club):
        lock_events(merge.kept.club)
        now = Merge.objects.filter(pk=merge.pk).first()
        if now is None:
            return
        kept, gone = now.kept, now.gone
        if kept.erased:
            raise Refusal("merge", "That person has been erased, so the merge is final.")
        joined_since = Merge.objects.filter(kept=kept, pk__gt=now.pk, steps__isnull=False)
        if kept.merged or joined_since.exists():
            raise Refusal("merge", "That player has been merged again since. Undo the later merge first.")
        Player.objects.filter(pk=gone.pk).update(merged=False)
        if now.took_contact:
            left = f", {kept.contact}, ".replace(f", {gone.contact}, ", ", ", 1)[2:-2]
            Player.objects.filter(pk=kept.pk).update(contact=left)
        _move_entries(now, kept, gone)
        for step in now.steps.all():
            part_entries(step, by=by)
        theirs = Q(entry__in=now.entries.all()) | Q(
            entry__partnership__in=now.partnerships.filter(is_squad=False)
        )
        lines = _move_seats(now, gone, kept.seats.filter(theirs | Q(pk__in=now.seats.all())))
        now.delete()
    run_job(lines.pk)


def _move_entries(merge: Merge, old: Player, new: Player) -> None:
    revise_fixtures(of_player(old))
    merge.entries.update(player=new)
    for partnership in merge.partnerships.all():
        if new in partnership.players:
            continue
        Partnership.members.through.objects.filter(partnership=partnership, player=old).update(player=new)
        partnership.line_up = [new.pk if each == old.pk else each for each in partnership.line_up]
        partnership.save(update_fields=["line_up"])


def _move_seats(merge: Merge, new: Player, seats: QuerySet[Seat]) -> Job:
    """Gives the job that makes the seasons' lines again, which takes too long for one transaction."""
    theirs = Q(pk__in=merge.entries.all()) | Q(partnership__in=merge.partnerships.all())
    events = {
        *Entry.objects.filter(theirs).values_list("event", flat=True),
        *seats.values_list("entry__event", flat=True),
    }
    Event.objects.filter(pk__in=events).update(
        revision=F("revision") + 1, results_revision=F("results_revision") + 1
    )
    seats.update(player=new)
    HandTally.objects.filter(event__in=events).delete()
    ask_for_ratings(new.club)
    return ask_for_chore(Job.Kind.LINES, new.club, f"{merge.kept_id} {merge.gone_id}")
