"""What importing a list of matches would do, where the club may have its league already."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from django.db.models import Q
from django.utils.translation import gettext as _

from games.formats import DATED, FORMATS
from games.formats.situation import LARGEST_OPTION
from league.files.leagues.matches import MOST_GAMES, MatchRow, longest_match, read_matches
from league.files.problems import Problems
from league.files.sheets import Layout
from league.models import Club, Entry, Event, Fixture, Game, Stage
from league.reports.leagues.fixture_lists import begun_matches
from league.reports.leagues.fixtures import FixtureLine, fixture_lines
from league.reports.transfer.import_names import match_teams
from league.reports.transfer.import_preview import Preview
from league.who.pairs import pair_key

LEAGUES_COMPARED = 5


def read_league(found: Preview, club: Club, layout: Layout) -> None:
    found.matches = as_written = read_matches(layout, found.reading, found.warnings)
    words = _(
        "Row {row}: a match has at most {most} games. Give the games that each team won, not its points."
    )
    long = [row for row in found.matches if sum(row.score or ()) > LARGEST_OPTION]
    if long and not found.stated.schedule:
        raise Problems([words.format(row=row.number, most=LARGEST_OPTION) for row in long])
    FORMATS["team-league"].check_variant(found.reading.rules.variant)
    found.dates = [found.matches[0].date or found.reading.date or club.today()]
    match_teams(found, club)
    meant = {
        pair_key(written): name
        for before, row in zip(as_written, found.matches, strict=True)
        for written, name in zip(before.sides, row.sides, strict=True)
    }
    bonuses = [each._replace(name=meant[each.name]) for each in found.stated.bonuses_for(meant, pair_key)]
    found.stated = replace(found.stated, bonuses=bonuses)
    found.original = _original(found, club)


def how_to_catch_up(found: Preview) -> str:
    """With a list of matches whose league the club has. Empty for any other file."""
    if not (found.matches and (event := found.original)):
        return ""
    stage = event.stages.live()[0]
    are_too_long = longest_match(found.matches) > stage.schedule.match_length and not (
        stage.terms.on_points or length_to_offer(stage, found.matches)
    )
    if event.finished or are_too_long or len(found.matches) > Fixture.of(event).count():
        return _("To bring it up to date, undo the import that made it, and then import this file.")
    return _("To bring it up to date, open its fixtures and press “Add results from a list”.")


def length_to_offer(stage: Stage, rows: Sequence[MatchRow]) -> int | None:
    """That of the list's longest match, if the league's differ and no single game has been scored.

    Once the league has a result, a shorter match is taken to have been cut short.
    """
    length, longest = stage.schedule.match_length, longest_match(rows)
    if stage.terms.on_points or longest in (0, length) or longest > LARGEST_OPTION:
        return None
    is_fixed = (
        Game.in_stage(stage).filter(Q(finished=True) | Q(hand_count__gt=0)).exists()
        or (longest < length and begun_matches(stage).exists())
        or longest * Fixture.in_stage(stage).count() > MOST_GAMES
    )
    return None if is_fixed else longest


def _original(found: Preview, club: Club) -> Event | None:
    """A date that is given for a list without any says which season it is."""
    teams, playing = set(map(pair_key, found.teams)), Counter[Event]()
    entries = Entry.objects.filter(event__club=club, event__stages__format_key__in=DATED, set_aside=False)
    if found.reading.date and not found.matches[0].date:
        entries = entries.filter(event__date=found.reading.date)
    for entry in entries.select_related("event", "player", "partnership").order_by("-event_id").distinct():
        playing[entry.event] += pair_key(entry.name) in teams
    likely = (event for event, shared in playing.most_common(LEAGUES_COMPARED) if shared > 1)
    return next(
        (each for each in likely if _is_the_same_league(found.matches, fixture_lines(Fixture.of(each)))), None
    )


def _is_the_same_league(matches: Sequence[MatchRow], lines: Sequence[FixtureLine]) -> bool:
    """Most matches of the shorter list are in the other, on the same day.

    The same teams meet again each season, so without dates most of the league's results must be there too.
    """
    rows = defaultdict[tuple[str, ...], list[MatchRow]](list)
    for row in matches:
        rows[tuple(map(pair_key, row.sides))].append(row)
    met = [
        (line, own) for line in lines if (own := rows[tuple(pair_key(each.name) for each in line.entries)])
    ]
    if matches[0].date:
        met = [(line, own) for line, own in met if any(row.date == line.fixture.date for row in own)]
    elif scored := [(line, own) for line, own in met if line.played and line.is_in]:
        agreed = sum(any(row.score == tuple(line.score) for row in own) for line, own in scored)
        met = met if 2 * agreed > len(scored) else []
    return 2 * len(met) > min(len(lines), len(matches))
