"""Work out who wins what in an event, in the form in which that is stored."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from games.ranking.awards import Award, Contender, awards
from games.ranking.measures import REACHED
from games.ranking.prizes import BY_SCORE, KINDS, PLACE, Prizes
from games.ranking.records import highest
from league.models.shapes import StoredAward
from league.names import name_key
from league.reports.standings.entry_totals import EventTotals
from league.reports.standings.rows import Row, Standings, plain_number

DIVISION, GROUP, LEAGUE, TEAM = "division", "group", "league", "team"
"""The kinds of honour that no prize goes with."""


def work_out_awards(totals: EventTotals) -> list[StoredAward]:
    """The places and prizes, then the top of each division and of the teams."""
    event = totals.event
    prizes = Prizes.from_json(event.prizes) if event.prizes else None
    field = contenders(totals, prizes)
    if prizes:
        found = awards(prizes, prizes.pot(event.fees_for_the_pot()), field)
    else:
        # Groups and divisions have a winner each, and no order between them.
        found = [] if totals.table.has_groups else awards(None, 0, field)
    return with_figures(found, field, totals.table)


def contenders(totals: EventTotals, prizes: Prizes | None) -> list[Contender]:
    """Where players entered singly, their feats are their own, those in a later stage's partnership too."""
    games, best_games = Counter[int](), defaultdict[int, list[float | None]](list)
    for each in totals.entries:
        for who in each.people:
            games[who] += each.attended
            best_games[who].append(each.record.high_game)
    singly = any(each.entry.player_id for each in totals.entries)
    categories = {name_key(each): each for each in (prizes.categories if prizes else ())}
    on_score = _places_on_score(totals) if prizes and prizes.ties == BY_SCORE else {}
    found = []
    for each in totals.entries:
        entry, feats = each.entry, (0, None) if singly else (each.record.loners, each.record.high_game)
        if entry.player_id:
            feats = totals.loners[entry.player_id], highest(best_games[entry.player_id])
        played = min(games[who] for who in each.people)
        found.append(
            Contender(
                *(entry.pk, frozenset(each.people), played, each.place, *feats, entry.left),
                category=categories.get(name_key(entry.category), ""),
                place_on_score=on_score.get(entry.pk),
                lot=entry.lot,
            )
        )
    return found


def _places_on_score(totals: EventTotals) -> dict[int, int]:
    """Those level on the first measure take the best of their places. Play-offs and groups have none."""
    table = totals.table
    if (first := table.measures[0].key) == REACHED.key or table.has_groups or table.stage.number > 1:
        return {}
    scores = {row.record.entry: row.values[first] for row in table.rows if first in row.values}
    best: dict[object, int] = {}
    return {
        each.entry.pk: best.setdefault(scores[each.entry.pk], each.place)
        for each in totals.entries
        if each.place and each.entry.pk in scores
    }


def with_figures(found: Sequence[Award], field: Sequence[Contender], table: Standings) -> list[StoredAward]:
    """Each with what it was won by, and followed by the honours that the table alone decides."""
    by_entry, rows = {each.entry: each for each in field}, {row.record.entry: row for row in table.rows}
    stored = []
    for award in found:
        winners = [by_entry[entry] for entry in award.entries]
        if award.kind == "loners":
            stored.append(_stored(award, "loners", [each.loners for each in winners]))
        elif award.kind == "high_game":
            stored.append(_stored(award, "points", [each.high_game or 0 for each in winners]))
        else:
            stored.append(_by_the_table(award, table, [rows[entry] for entry in award.entries]))
    return [*stored, *_of_groups(table), *_of_teams(table)]


def with_new_figures(stored: Sequence[StoredAward], totals: EventTotals) -> list[StoredAward]:
    """The same winners, with the scores that they have now."""
    field = contenders(totals, Prizes.from_json(totals.event.prizes))
    return with_figures([as_award(each) for each in stored if each["kind"] in KINDS], field, totals.table)


def as_award(stored: StoredAward) -> Award:
    entries, prizes = tuple(stored["entries"]), tuple(stored["prizes"])
    return Award(stored["kind"], stored["place"], stored["category"], entries, prizes, stored["passed_on"])


def _stored(award: Award, measure: str, figures: list[int | float]) -> StoredAward:
    return StoredAward(
        kind=award.kind,
        place=award.place,
        category=award.category,
        entries=list(award.entries),
        prizes=list(award.prizes),
        passed_on=award.passed_on,
        measure=measure,
        figures=figures,
    )


def _by_the_table(award: Award, table: Standings, rows: list[Row]) -> StoredAward:
    first = table.measures[0]
    if first is REACHED and award.kind == PLACE and rows[0].reach_key in ("champion", "runner-up"):
        return _stored(award, REACHED.key, [row.rank for row in rows])
    if not first.has_a_column or any(row.is_out for row in rows):
        return _stored(award, "", [])
    return _stored(award, first.key, [plain_number(row.values[first.key]) for row in rows])


def _of_groups(table: Standings) -> Iterator[StoredAward]:
    """A league's winners keep their honour beside those of its play-offs."""
    for each in table.with_the_league:
        for _title, rows in each.groups if each.has_groups or each is table.league else ():
            top = [row for row in rows if row.rank == 1 and (row.record.played or row.record.matches)]
            if top:
                kind = DIVISION if each.has_divisions else GROUP if each.has_groups else LEAGUE
                entries = tuple(row.record.entry for row in top)
                yield _by_the_table(Award(kind, 1, top[0].group_name, entries), each, top)


def _of_teams(table: Standings) -> Iterator[StoredAward]:
    """A team goes by one of the entries that carry its label."""
    if top := [team for team in table.teams if team.rank == 1]:
        award = Award(TEAM, 1, "", tuple(team.entry for team in top))
        yield _stored(award, top[0].measure.key, [plain_number(team.value) for team in top])
