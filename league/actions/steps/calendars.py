"""A calendar takes a change only with a higher sequence number, so that must never fall (RFC 5545)."""

from django.db.models import F, Q
from django.utils import timezone

from league.actions.log.changes import Change
from league.models import Entry, Fixture, Player
from league.models.base import batches

RESULT = {"finished", "scores", "winner", "absent"}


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
