"""Make a league from a list of matches."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from games.formats.schedule import Schedule
from league.actions.changing import changing
from league.actions.club.players import add_partnerships
from league.actions.events.roster import enter, fits
from league.actions.events.set_up import create_event
from league.actions.leagues.own_lists import open_own_list, write_scores_in_steps
from league.actions.leagues.squads import add_squads
from league.actions.play.finishing import finish
from league.actions.transfer.imported_bonuses import store_bonuses
from league.actors import FULL_CONSENT, Actor
from league.choices import Settings
from league.files.leagues.matches import MatchRow, longest_match
from league.files.leagues.squads import ListedSquad
from league.files.nights import Side
from league.files.stated import Stated
from league.models import Club, Event, Game, Verb
from league.reports.transfer.imports import refuse_duplicates


def league_in_steps(
    club: Club,
    rows: Sequence[MatchRow],
    teams: Mapping[str, Side],
    stated: Stated,
    settings: Settings,
    by: Actor,
) -> Iterator[Event]:
    """It arrives finished, unless some matches have no result. Run it within `changing_club`."""
    refuse_duplicates(club, settings.name, [settings.date])
    sides = [teams[name] for name in dict.fromkeys(name for row in rows for name in row.sides)]
    titles = [ListedSquad(side.title) for side in sides if not side.names]
    squads = iter(add_squads(club, titles, by=by, as_they_are=True))
    named = [(side.title, side.names) for side in sides if side.names]
    pairs = iter(add_partnerships(club, named, bring_back=False))
    entrants = [next(pairs if side.names else squads) for side in sides]
    of_pairs = len(titles) < len(sides) and all(
        fits(each, settings.rules.variant.side_size) for each in entrants
    )
    event = create_event(club, replace(settings, format_key="league" if of_pairs else "team-league"), by=by)
    enter(event, entrants, by=by)
    yield event
    with changing(event, by, Verb.IMPORTED_MATCHES) as change:
        stage, length = event.stages.current(), longest_match(rows)
        if stated.schedule or (length and length != stage.schedule.match_length):
            change.set(stage, stored_schedule=(stated.schedule or Schedule(games=length)).to_json())
        found = open_own_list(change, stage, rows)
    yield from (event for _step in write_scores_in_steps(event, found, by))
    entry_of = {name: entry for line, row in found for name, entry in zip(row.sides, line.pair, strict=True)}
    store_bonuses(event, stated.bonuses, entry_of, by)
    if not Game.of(event).filter(finished=False).exists():
        finish(event, by=by.giving(FULL_CONSENT))
    yield event
