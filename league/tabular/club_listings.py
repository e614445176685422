"""A club's lists, for its organizers to download."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from league.files.listings import Cell, Listing
from league.models import Club, Partnership
from league.names import alphabetical


def players_listing(club: Club) -> Listing:
    players = sorted(club.players.all(), key=lambda player: alphabetical(player.name))
    rows = [(player.name, player.contact, player.retired) for player in players]
    return Listing(_("Players"), [_("Name"), _("Contact"), _("Retired")], rows)


def partnerships_listing(club: Club, *, of_teams: bool = False) -> Listing:
    """Teams have a file of their own, as an import takes a sheet for one kind or the other."""
    own = club.partnerships.current().filter(is_squad=of_teams).prefetch_related("members")
    listed = sorted(own, key=lambda each: alphabetical(each.name))
    who = members_listing(listed)
    rows = [[*row, each.retired] for row, each in zip(who.rows, listed, strict=True)]
    return Listing(who.title, [*who.headings, _("Retired")], rows)


def members_listing(listed: Sequence[Partnership]) -> Listing:
    """A cell for each player, so that any name imports whole. A home marks a list of teams."""
    most = max([2, *(len(each.players) for each in listed)])
    are_teams = any(each.is_squad for each in listed)
    rows: list[list[Cell]] = [
        [
            *([each.name, each.home] if are_teams else [each.title]),
            *(player.name for player in each.players),
            *[""] * (most - len(each.players)),
        ]
        for each in listed
    ]
    first = [_("Team"), _("Home")] if are_teams else [_("Partnership")]
    members = [_("Player {number}").format(number=number) for number in range(1, most + 1)]
    return Listing(_("Partnerships"), [*first, *members], rows)


def events_listing(club: Club) -> Listing:
    rows = [
        (event.date, event.name, event.season.name if event.season else None, event.finished, event.published)
        for event in club.events.select_related("season")
    ]
    return Listing(_("Events"), [_("Date"), _("Event"), _("Season"), _("Finished"), _("Published")], rows)
