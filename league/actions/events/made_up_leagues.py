"""A team league in the demo club, played through the same actions as a real one."""

import datetime
from random import Random

from django.db import transaction

from games.formats.schedule import Schedule
from games.ranking.matches import Terms
from games.robots import play_game
from games.rules import Final, follow
from league.actions.events.rehearsals import demo_club, made_up_name, seeds
from league.actions.events.roster import enter_squads
from league.actions.events.set_up import create_event
from league.actions.leagues.card_edits import CardEdits, Edit
from league.actions.leagues.fixture_lists import draw_fixtures
from league.actions.leagues.match_cards import save_match_card
from league.actions.leagues.schedules import set_schedule
from league.actions.play.finishing import finish
from league.actors import FULL_CONSENT, UPCARD
from league.choices import Settings
from league.files.leagues.squads import ListedSquad
from league.models import Event, Fixture
from league.reports.leagues.fixtures import FixtureLine, fixture_lines
from league.reports.leagues.match_cards import MatchCard


def _squad(number: int, size: int) -> ListedSquad:
    """The first two share a pub. A rehearsal with another size of team has teams of its own."""
    names, pubs = seeds()["teams"]["names"], seeds()["teams"]["pubs"]
    lap, at = divmod(number, len(names))
    title = names[at] + f" {lap + 1}" * bool(lap) + f" ({size} a side)" * (size != seeds()["teams"]["size"])
    home = pubs[max(at - 1, 0)] + f" {lap + 1}" * bool(lap)
    return ListedSquad(title, [made_up_name(40 + number * size + member) for member in range(size)], home)


def rehearse_team_league(
    settings: Settings,
    teams: int,
    size: int,
    *,
    seed: int,
    divisions: int = 1,
    until: datetime.date | None = None,
) -> Event:
    """Every pair meets every opposing pair once. It is played to its end, or up to the day before `until`."""
    by = UPCARD.giving(FULL_CONSENT)
    schedule = Schedule(
        "20:00", games=1, divisions=divisions, terms=Terms(size // settings.rules.variant.side_size)
    )
    with transaction.atomic():
        event = create_event(demo_club(), settings.having(published=True), by=by, seed=seed % 2**31)
        enter_squads(event, [_squad(number, size) for number in range(teams)], by=by)
        placed = {entry.pk: (at * divisions // teams, "") for at, entry in enumerate(event.live_entries())}
        set_schedule(event, settings.date, schedule, placed, by=by)
        draw_fixtures(event, by=by)
    random = Random(seed)
    for line in fixture_lines(Fixture.of(event).filter(date__lt=until or datetime.date.max)):
        save_match_card(line.fixture, made_up_card(line, random), by=by)
    if until is None:
        finish(event, by=by)
    return event


def made_up_card(line: FixtureLine, random: Random) -> CardEdits:
    card, rules = MatchCard(line), line.event.rules
    players, size = [entry.players for entry in line.entries], rules.variant.side_size
    names = {
        (side, pair, member): Edit("", players[side][pair * size + member].name)
        for side, pair, member in card.seats
    }
    return CardEdits(
        names,
        {row.number: Edit(None, Final(follow(play_game(rules, random), rules).scores)) for row in card.rows},
    )
