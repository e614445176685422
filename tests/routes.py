"""Every route, and an address for it that names things which exist."""

import re

from django.urls import get_resolver

from league.models import Game, LateResult, Seat
from league.models.fixtures import Fixture, Team
from league.models.merges import Merge


def routes(patterns=None, before="/", space=""):
    """Each with its name."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        if hasattr(each, "url_patterns"):
            yield from routes(
                each.url_patterns,
                before + str(each.pattern),
                f"{each.namespace}:" if each.namespace else space,
            )
        else:
            yield f"{space}{each.name}", before + str(each.pattern)


def pages_of(event):
    """Without the static site, which takes seconds and holds the same public pages again."""
    return {name: address for name, address in addresses(event).items() if name != "download_site"}


def addresses(event, under=None):
    """By route name. With `under`, the ids are still this event's, but the slugs are those of that one."""
    club, named = event.club, under or event

    def first(rows, field="pk"):
        return rows.values_list(field, flat=True).first() or 0

    fixtures = Fixture.objects.filter(match__round__stage__event=event)
    player = first(Seat.objects.filter(entry__event=event), "player")
    values = {
        "game_id": first(Game.of(event).order_by("-hand_count", "pk")),
        "entry_id": first(event.entries),
        "step_id": first(event.log),
        "sign_up_id": first(event.sign_ups),
        "held_id": first(event.held_names),
        "single_id": first(event.singles),
        "draw_id": first(event.draws),
        "late_id": first(LateResult.objects.filter(game__in=Game.of(event))),
        "fixture_id": first(fixtures),
        "player_id": player,
        "who": f"player-{player}",
        "partnership_id": first(club.partnerships),
        "season_id": first(club.seasons),
        "import_id": first(club.imports),
        "rule_set_id": first(club.rule_sets),
        "merge_id": first(Merge.objects.filter(kept__club=club)),
        "invitation_id": first(club.invitations),
        "user_id": first(club.organizers),
        **{"digest": club.logo_digest or "none", "colour": "7a1f2f"},
        **{"number": 1, "kind": "csv", "code": "en", "slot": "none"},
    }
    tokens = {
        "t": event.tables,
        "p": event.entries,
        "signed-up": event.sign_ups,
        "m": fixtures,
        "captain": Team.objects.filter(entry__event=event, entry__places__match__fixture=first(fixtures)),
        "welcome": club.invitations,
    }

    def filled(route):
        of_a_club, rows = "clubs/" in route, tokens.get(route.split("/")[1])
        known = values | {
            "slug": named.club.slug if of_a_club else named.slug,
            "token": 0 if rows is None else first(rows, "token"),
            "table": "nights" if "player_id" in route else "players" if of_a_club else "standings",
        }
        return re.sub(r"<(?:\w+:)?(\w+)>", lambda part: str(known[part[1]]), route)

    return {name: filled(route) for name, route in routes()}
