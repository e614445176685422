"""A calendar takes a change only with a higher sequence number, so that must never fall (RFC 5545)."""

from datetime import UTC, datetime

from django.db.models import F, Max, Q, QuerySet
from django.utils import timezone

from league.actions.log.changes import Change
from league.models import Club, Entry, Fixture, Player
from league.models.base import batches

RESULT = {"finished", "scores", "winner", "absent"}
EPOCH = datetime(2026, 1, 1, tzinfo=UTC)
# A sequence is a signed 32-bit number. Neither a wrong clock nor an edited backup may use it up.
MOST_SECONDS, HIGHEST_START = 2_000_000_000, 2_100_000_000


def of_player(player: Player) -> Q:
    entries = Entry.objects.filter(Q(player=player) | Q(partnership__members=player))
    return Q(match__places__entry__in=entries)


def revise_fixtures(which: Q, steps: int = 1) -> None:
    fixtures = Fixture.objects.filter(pk__in=Fixture.objects.filter(which).values("pk"))
    fixtures.update(sequence=F("sequence") + steps, revised_at=timezone.now())


def revise_changed_fixtures(change: Change) -> None:
    """The feed adds 1 for a match that is over, so a result that is taken back must add 2."""
    for moved in batches({noted["id"] for noted in change.rows if noted["model"] == "fixture"}):
        revise_fixtures(Q(pk__in=moved))
    for bare in batches(
        {noted["id"] for noted in change.rows if noted["model"] == "match" and "score" in noted["after"]}
    ):
        revise_fixtures(Q(match__in=bare), 2)
    corrected = {
        noted["id"]
        for noted in change.rows
        if noted["model"] == "game" and RESULT & noted["before"].keys() and noted["before"].get("finished", 1)
    }
    for games in batches(corrected):
        revise_fixtures(Q(match__games__in=games), 2)


def highest_sequence(club: Club) -> int:
    """No calendar has had a higher one from the club's events as they are now."""
    of_events = club.events.aggregate(most=Max("revision", default=0))["most"]
    of_fixtures = _fixtures_of(club).aggregate(most=Max("sequence", default=0))["most"]
    return int(max(of_events, of_fixtures + 1))


def revise_restored(club: Club, above: int = 0) -> None:
    """Calendars have seen later versions than a backup's, and would take no earlier one.

    What they saw may be lost, with a disk or a deleted event. So the count goes on from the clock's
    seconds, which have outrun any club's changes.
    """
    now = timezone.now()
    seconds = min(int((now - EPOCH).total_seconds()), MOST_SECONDS)
    start = min(max(highest_sequence(club), above, seconds) + 1, HIGHEST_START)
    club.events.update(revision=start)
    _fixtures_of(club).update(sequence=start, revised_at=now)


def _fixtures_of(club: Club) -> QuerySet[Fixture]:
    return Fixture.objects.filter(match__round__stage__event__club=club)
