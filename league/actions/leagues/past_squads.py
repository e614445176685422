"""A season keeps its squads, names and venues. Run these within `changing_club`.

Seasons share the club's team for as long as it stays the same. Before it changes, each past one gets a copy.
"""

from collections.abc import Sequence

from django.db.models import QuerySet

from games.formats import DATED
from league.models import Entry, LogEntry, Partnership, Player, Verb


def past_entries(entries: QuerySet[Entry]) -> list[Entry]:
    """Those whose event is finished, or has been followed by its next season. The oldest comes first."""
    found = list(entries.select_related("event").order_by("event__date", "id"))
    starts = LogEntry.objects.filter(
        event__club__in={each.event.club_id for each in found}, verb=Verb.CREATED
    )
    followed = {about.get("repeats") for about in starts.values_list("about", flat=True)}
    return [each for each in found if each.event.finished or each.event.slug in followed]


def copy_team(team: Partnership, players: Sequence[Player], home: str) -> Partnership:
    made = team.copies.create(
        club_id=team.club_id,
        title=team.title,
        is_squad=team.is_squad,
        home=home,
        line_up=[each.pk for each in players],
    )
    made.members.set(players)
    return made


def keep_past_seasons(team: Partnership) -> None:
    """Call it before the team's name, players or venue change."""
    in_leagues = team.entries.filter(event__stages__format_key__in=DATED).distinct()
    for entry in past_entries(in_leagues) if not team.copy_of_id else ():
        Entry.objects.filter(pk=entry.pk).update(partnership=copy_team(team, team.players, team.home))


def own_squad(entry: Entry) -> Partnership:
    """Of an entry in a past season: a record that can change without any other season's changing."""
    keep_past_seasons(Partnership.objects.get(entries=entry))
    return Partnership.objects.get(entries=entry)
