"""Leagues for tests to start from. The teams are made up."""

import datetime

from games.formats import Options
from games.formats.schedule import Schedule
from games.ranking.matches import Terms
from games.rules import Final, preset
from league.actions.events.roster import enter_squads
from league.actions.events.set_up import create_event
from league.actions.leagues.card_edits import CardEdits, Edit
from league.actions.leagues.fixture_lists import draw_fixtures
from league.actions.leagues.match_cards import save_match_card
from league.actions.leagues.schedules import set_schedule
from league.actors import UPCARD
from league.choices import Settings
from league.files.leagues.squads import typed_squads
from league.reports.leagues.fixtures import league_lines, league_stage
from league.reports.leagues.match_cards import BARE
from tests.consent import agreeing
from tests.nights import rows

# A Wednesday, far enough off that no match is late.
FIRST = datetime.date(2099, 3, 4)
PUBS = ["Anchor", "Bell", "Crown", "Drum", "Eagle", "Fox", "George", "Hare"]


def team_league(
    club, teams=4, *, cycles=1, divisions=1, format_key="team-league", drawn=True, rules=None, **terms
):
    typed = (
        [f"{pub}: " + ", ".join(f"{pub} {n}" for n in range(1, 7)) for pub in PUBS[:teams]]
        if isinstance(teams, int)
        else teams
    )
    settings = Settings(
        "Pub league", FIRST, rules or preset("four-american"), format_key, options=Options(cycles=cycles)
    ).having(published=True)
    event = create_event(club, settings, by=UPCARD, seed=1)
    enter_squads(event, typed_squads("\n".join(typed), []), by=UPCARD)
    placed = {entry.pk: (at * divisions // len(typed), "") for at, entry in enumerate(event.live_entries())}
    schedule = Schedule("20:00", games=1, divisions=divisions, terms=Terms(**{"pairs": 3} | terms))
    set_schedule(event, FIRST, schedule, placed, by=UPCARD)
    if drawn:
        draw_fixtures(event, by=UPCARD)
    return event


def lines(event):
    return league_lines(league_stage(event))


def match_of(event, *names):
    return next(line for line in reversed(lines(event)) if {each.name for each in line.entries} == set(names))


def entry(event, name):
    return next(each for each in event.live_entries() if each.name == name)


def fill_in(line, scores, names=None, by=UPCARD, confirmed=True):
    edits = CardEdits(
        {at: Edit("", name) for at, name in (names or {}).items()},
        {number: Edit(None, Final(each)) for number, each in enumerate(scores, 1)},
    )
    save_match_card(line.fixture, edits, by=agreeing(by, confirmed))


def bare(line, *score, confirmed=True):
    edit = Edit(line.bare and Final(line.bare), Final(score) if score else None)
    save_match_card(line.fixture, CardEdits(results={BARE: edit}), by=agreeing(UPCARD, confirmed))


def beats(event, winner, loser, score=(5, 4)):
    line = match_of(event, winner, loser)
    bare(line, *(score if line.home.name == winner else score[::-1]))


def alphabet_wins(event):
    for line in lines(event):
        if not line.is_in:
            beats(event, *sorted(each.name for each in line.entries))


def table(event, *keys):
    return {
        name: tuple(row.get(key) for key in keys) if len(keys) > 1 else row[keys[0]]
        for name, row in rows(event).items()
    }
