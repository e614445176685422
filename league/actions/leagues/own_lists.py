"""Take a league's own fixture list, with any results that it has."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.refusal import Refusal
from games.rules.scoring import dashed
from league.actions.changing import changing
from league.actions.leagues.fixture_lists import FixtureList, dated_stage
from league.actions.leagues.match_lengths import fit_length
from league.actions.log.changes import Change
from league.actions.steps.bare_scores import write_bare_score
from league.actions.steps.results import write_finals
from league.actors import Actor
from league.files.leagues.matches import MatchRow
from league.files.problems import MOST_PROBLEMS_SHOWN, Problems, noting
from league.models import Entry, Event, Fixture, Stage, Team, Verb
from league.models.base import batches
from league.modes import mode_of
from league.reports.leagues.fixtures import FixtureLine, fixture_lines
from league.reports.leagues.match_cards import MatchCard, result_digest
from league.who.pairs import pair_key
from league.who.resolver import Resolver

MATCHES_A_STEP = 10
LONG_BEFORE = datetime.timedelta(weeks=8)


def take_own_list(event: Event, rows: Sequence[MatchRow], *, by: Actor) -> None:
    with changing(event, by, Verb.DREW_FIXTURES) as change:
        stage = dated_stage(event)
        if stage.current_round() or "own_list" not in mode_of(stage).pages:
            raise Refusal(
                "drawn", "The fixtures are drawn already. To use this list, undo the draw in the log."
            )
        for line, row in open_own_list(change, stage, rows):
            _write_score(change, line, row)


def take_results(
    event: Event, rows: Sequence[MatchRow], warnings: list[str], *, length: str = "", by: Actor
) -> int:
    """Into matches that have none yet, and gives how many. A result that the league has stays as it is.

    `length` answers the question of how many games a match has, where the list raises it.
    """
    with changing(event, by, Verb.LISTED_RESULTS) as change:
        stage, taken = dated_stage(event), 0
        if not stage.current_round():
            raise Refusal(
                "not_drawn", "The fixtures are not drawn, so they can't take results. Draw them first."
            )
        if "own_list" not in mode_of(stage).pages:
            raise Refusal(
                "no_list", "These matches can't take their results from a list. Fill in their cards."
            )
        fit_length(change, stage, rows, length)
        for line, row in _fixtures_of(stage, rows):
            if not line.begun:
                _write_score(change, line, row)
                taken += 1
            elif _differs(row, line):
                words = _("Row {row}: {match} stays at {score}. If that is wrong, correct its card.")
                warnings.append(words.format(row=row.number, match=line.title, score=line.score_in_words))
    return taken


def _differs(row: MatchRow, line: FixtureLine) -> bool:
    if row.score:
        return row.score != tuple(line.score)
    listed = [list(final.scores) for final in row.games if final]
    return listed != [game.scores for game in line.games if game.finished]


def _fixtures_of(stage: Stage, rows: Sequence[MatchRow]) -> list[tuple[FixtureLine, MatchRow]]:
    """For each row with a result. Two who meet again at one home go by date or week, or else in turn."""
    entry_of, between = _entries(stage.field(), rows), defaultdict[tuple[int, ...], list[FixtureLine]](list)
    for each in fixture_lines(Fixture.in_stage(stage)):
        between[each.pair].append(each)

    def on_its_day(row: MatchRow) -> list[FixtureLine]:
        return [
            line
            for line in between[tuple(entry_of[name] for name in row.sides)]
            if (
                row.date in (line.fixture.date, line.fixture.moved_from)
                if row.date
                else row.week == line.round
            )
        ]

    found, problems = [], []
    for row in sorted(rows, key=lambda row: not on_its_day(row)):
        if own := between[tuple(entry_of[name] for name in row.sides)]:
            own.remove(line := (on_its_day(row) or own)[0])
            found += [(line, row)] * row.has_a_result
        elif row.has_a_result:
            words = _("Row {row}: the league has no such match of {home} at home to {away}. Check the teams.")
            problems.append(words.format(row=row.number, home=row.sides[0], away=row.sides[1]))
    words = _("Row {row}: {date} is long before this league began. Check that the list is this season's.")
    problems += [
        words.format(row=row.number, date=date_format(row.date))
        for line, row in found
        if row.date and row.date < min(stage.event.date, line.fixture.date or row.date.max) - LONG_BEFORE
    ][:1]
    if problems:
        raise Problems(problems)
    return found


def open_own_list(
    change: Change, stage: Stage, rows: Sequence[MatchRow]
) -> list[tuple[FixtureLine, MatchRow]]:
    entry_of = _entries([entry for entry in stage.field() if not entry.left], rows)
    first = rows[0].date or stage.event.date
    days = {
        row.round: (row.date - first).days if row.date else 7 * stage.schedule.weeks * (row.week - 1)
        for row in rows
    }
    cycles = min(2, max(Counter(frozenset(map(entry_of.get, row.sides)) for row in rows).values()))
    change.set(stage.event, date=first)
    change.set(
        stage,
        stored_schedule=replace(stage.schedule, own_days=tuple(days.values()), skips=()).to_json(),
        stored_options=stage.stored_options | {"cycles": cycles},
    )
    _set_divisions(change, stage, rows, entry_of)
    wanted = {(row.round - 1, tuple(entry_of[name] for name in row.sides)): row for row in rows}
    FixtureList(stage, list(wanted)).open_at_once(change)
    found = [(line, wanted[line.round - 1, line.pair]) for line in fixture_lines(Fixture.in_stage(stage))]
    change.set_all(
        (line.fixture, {"time": row.time or line.fixture.time, "venue": row.venue or line.fixture.venue})
        for line, row in found
    )
    change.set_all(
        (line.fixture, {"date": None, "moved_from": line.fixture.date})
        for line, row in found
        if row.is_postponed
    )
    return found


def write_scores_in_steps(
    event: Event, found: list[tuple[FixtureLine, MatchRow]], by: Actor
) -> Iterator[None]:
    for some in batches((each for each in found if each[1].has_a_result), MATCHES_A_STEP):
        with changing(event, by, Verb.IMPORTED_MATCHES) as change:
            for line, row in some:
                _write_score(change, line, row)
        yield


def _write_score(change: Change, line: FixtureLine, row: MatchRow) -> None:
    problems = list[str]()
    with noting(problems, row.number):
        if row.score:
            _write_bare(change, line, row.score)
        elif row.games:
            _write_games(change, line, row)
    if problems:
        raise Problems(problems)


def _write_bare(change: Change, line: FixtureLine, score: tuple[int, ...]) -> None:
    if sum(score) > (length := line.fixture.match.length) and not line.stage.terms.on_points:
        raise Refusal(
            "bare",
            "A match has {length} games, so it can't end {score}. Check it.",
            length=length,
            score=dashed(score),
        )
    write_bare_score(change, MatchCard(line), score)
    _settle(change, replace(line, games=[]))


def _write_games(change: Change, line: FixtureLine, row: MatchRow) -> None:
    games = MatchCard(line).games
    if len(row.games) > len(games):
        raise Refusal("games", "A match has {length} games, but this has more. Check it.", length=len(games))
    write_finals(change, {games[number]: final for number, final in enumerate(row.games, 1) if final})
    line = line.with_games_read_again()
    if row.sums not in ((), tuple(f"{float(each):g}" for each in line.score)):
        raise Refusal(
            "sum",
            "The match's score is {written}, but its games make {score}. Correct one.",
            written="–".join(row.sums)[:40],
            score=line.score_in_words,
        )
    if line.is_in:
        _settle(change, line)


def _settle(change: Change, line: FixtureLine) -> None:
    digest = result_digest(line)
    change.set(line.fixture, signed_home=digest, signed_away=digest)


def _entries(field: Sequence[Entry], rows: Sequence[MatchRow]) -> dict[str, int]:
    """By each name as the rows have it. A pair with a title may go by its members' names too."""
    by_key = {pair_key(" & ".join(each.name for each in entry.players)): entry.pk for entry in field}
    by_key |= {pair_key(entry.name): entry.pk for entry in field}
    first_rows = {name: row.number for row in reversed(rows) for name in row.sides}
    entry_of = {name: by_key[pair_key(name)] for name in first_rows if pair_key(name) in by_key}
    resolver, problems = Resolver(entry.name for entry in field), list[str]()
    rounds_of, playing_in = defaultdict[str, set[int]](set), defaultdict[int, set[int | None]](set)
    for row in rows:
        for name in row.sides:
            rounds_of[name].add(row.round)
            playing_in[row.round].add(entry_of.get(name))
    for name in sorted(first_rows.keys() - entry_of.keys(), key=lambda name: (first_rows[name], name)):
        if len(problems) >= MOST_PROBLEMS_SHOWN:
            # The rest are only counted, so they need no search for who was meant.
            problems.append(name)
            continue
        busy = {entry for number in rounds_of[name] for entry in playing_in[number]}
        answer = resolver.written(name, but=[entry.name for entry in field if entry.pk in busy])
        if answer.sure:
            entry_of[name] = by_key[pair_key(answer.sure)]
            for number in rounds_of[name]:
                playing_in[number].add(entry_of[name])
            continue
        with noting(problems, first_rows[name]):
            if answer.offered:
                raise Refusal(
                    "team",
                    "{name} is not in this league. If it is {other}, write that.",
                    name=name,
                    other=next(iter(answer.offered)),
                )
            raise Refusal(
                "team", "{name} is not in this league. Enter it first, or correct the name.", name=name
            )
    if problems:
        raise Problems(problems)
    return entry_of


def _set_divisions(
    change: Change, stage: Stage, rows: Sequence[MatchRow], entry_of: Mapping[str, int]
) -> None:
    """Without a column for them, they stay as the organizer chose."""
    if not any(row.division for row in rows):
        return
    division_of = {entry_of[name]: row.division for row in rows for name in row.sides}
    count, named = max(division_of.values()) + 1, {row.division: row.division_name for row in reversed(rows)}
    names = tuple(named.get(division, "") for division in range(count))
    change.set(
        stage, stored_schedule=replace(stage.schedule, divisions=count, division_names=names).to_json()
    )
    for entry, division in division_of.items():
        change.set(Team.objects.get_or_create(entry_id=entry)[0], division=division)
