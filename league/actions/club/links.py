"""Replace at once every link with which a club's games can be scored."""

from collections.abc import Iterator

from django.db import transaction
from django.db.models import Q, QuerySet

from league.actions.changing import changing
from league.actions.log.changes import row_key
from league.actions.log.pacing import in_turns
from league.actions.steps.chores import ask_for_backup
from league.actors import Actor
from league.models import Club, Event, Fixture, Table, Team, Verb
from league.models.base import batches, new_code, new_token

LINKS_A_STEP = 200


def events_with_links(club: Club) -> QuerySet[Event]:
    fixtures = Fixture.objects.values("match__round__stage__event")
    teams = Team.objects.exclude(token=None).values("entry__event")
    return club.events.filter(Q(pk__in=Table.objects.values("event")) | Q(pk__in=fixtures) | Q(pk__in=teams))


def has_links_in_use(club: Club) -> bool:
    return events_with_links(club).filter(finished=False).exists()


def replace_all_links(club: Club, *, by: Actor) -> None:
    """A finished event's too, for it can be reopened. The old are not logged, so no undo revives them."""

    def replacements() -> Iterator[None]:
        for event in events_with_links(club).order_by("finished", "-date"):
            fixtures = Fixture.objects.filter(match__round__stage__event=event).order_by()
            for some in batches(fixtures.values_list("pk", flat=True), LINKS_A_STEP):
                Fixture.objects.bulk_update([Fixture(pk=pk, token=new_token()) for pk in some], ["token"])
                yield
            with changing(event, by, Verb.REPLACED_LINKS, even_if_finished=True) as change:
                tables = [
                    Table(pk=each.pk, token=new_token(), code=new_code()) for each in event.tables.all()
                ]
                Table.objects.bulk_update(tables, ["token", "code"], LINKS_A_STEP)
                for team in Team.objects.filter(entry__event=event).exclude(token=None):
                    Team.objects.filter(pk=team.pk).update(token=new_token())
                change.writes.add(f"{row_key(event)}:links")
            yield
        ask_for_backup(club)

    in_turns(replacements(), transaction.atomic)
