"""A captain's link, which lasts the season: the team's matches, and the card of each."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_http_methods, require_safe

from league.actors import CAPTAINS, Actor
from league.models import Fixture, Team
from league.reports.leagues.disputes import dispute_over
from league.reports.leagues.fixtures import by_date, fixture_line, fixture_lines
from league.reports.leagues.match_cards import MatchCard, awaited_side
from league.views.match_cards import card_page
from league.views.pages import consent
from league.views.player.links import for_link


def _team(token: str) -> Team:
    return get_object_or_404(
        Team.objects.select_related("entry__event__club"), token=token, entry__set_aside=False
    )


@for_link
@require_safe
def captains_page(request: HttpRequest, token: str) -> HttpResponse:
    entry = (team := _team(token)).entry
    fixtures = Fixture.of(entry.event).filter(match__places__entry=entry)
    lines = [line for _day, own in by_date(fixture_lines(fixtures)) for line in own]
    disputed = [line for line in lines if dispute_over(MatchCard(line))]
    lines = [line for line in lines if line not in disputed]
    to_confirm = [line for line in lines if awaited_side(line) == entry and not entry.event.finished]
    context = {
        "team": team,
        "event": entry.event,
        "disputed": disputed,
        "to_confirm": to_confirm,
        "to_play": [line for line in lines if not line.is_in],
        "played": [line for line in reversed(lines) if line.is_in and line not in to_confirm],
    }
    return render(request, "player/captain.html", context)


@for_link
@require_http_methods(["GET", "HEAD", "POST"])
def captains_card(request: HttpRequest, token: str, fixture_id: int) -> HttpResponse:
    team = _team(token)
    fixtures = Fixture.of(team.entry.event).filter(match__places__entry=team.entry)
    line = fixture_line(get_object_or_404(fixtures, pk=fixture_id))
    side = line.pair.index(team.entry_id)
    captain = Actor(CAPTAINS[side], consent=consent(request))
    return card_page(request, line, captain, (side,), "player/match_card.html", {"team": team})
