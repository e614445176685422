"""Work out an event's standings, now or as they were after any round."""

import sys
from collections import Counter, defaultdict
from dataclasses import replace

from django.utils.translation import gettext as _

from games.pairing.brackets import reaches
from games.pairing.groups import group_letter
from games.ranking import Unplayed, keep_records, measures_named, rank
from games.ranking.matches import add_bare_scores, add_league_points, leave_out_forfeits
from games.ranking.reasons import lost_by_lot, reasons
from games.ranking.records import team_record
from league.models import Event, Stage
from league.names import name_key
from league.reports.standings.brackets import bracket
from league.reports.standings.event_results import EventResults
from league.reports.standings.rows import Row, Standings, TeamRow


def standings(event: Event, after: int | None = None) -> Standings:
    return ranked(EventResults(event), after)


def ranked(event_results: EventResults, after: int | None) -> Standings:
    stage = event_results.stages[-1] if after is None else event_results.stage_of(max(after, 1))
    return _of_stage(event_results, stage, after)


def round_by_round(event: Event) -> list[Standings]:
    """After each round of the latest stage that is played in rounds."""
    event_results = EventResults(event)
    stages = [each for each in event_results.stages if not each.way.eliminates]
    if not stages:
        return []
    stage = stages[-1]
    end = next((each.rounds_before for each in event_results.stages if each.number > stage.number), None)
    rounds = sorted(each for each in event_results.rounds if stage.rounds_before < each <= (end or each))
    return [_of_stage(event_results, stage, number) for number in rounds]


def _of_stage(event_results: EventResults, stage: Stage, after: int | None) -> Standings:
    """A stage is ranked on its own games.

    A knockout ranks by how far each got, so it shows the whole event.
    """
    entries = {entry.pk: entry for entry in stage.field(event_results.entries)}
    after = after if stage.way.seats_people else None
    first = 0 if stage.way.eliminates else stage.rounds_before

    counted_rounds = range(first + 1, (after or sys.maxsize - 1) + 1)
    games = [game for game in event_results.counted_games() if game.round in counted_rounds]
    # A sit-out counts from its round's first result, so that nobody leads before a card is played.
    rounds = {game.round for game in games}
    adjustments = [
        each
        for each in event_results.adjustments
        if each.round in counted_rounds
        and each.entry_id in entries
        and not (each.in_league_points and stage.way.eliminates)
    ]
    unplayed = [
        *event_results.unplayed(stage, rounds, set(entries)),
        *(Unplayed(each.entry_id, each.points) for each in adjustments if not each.in_league_points),
    ]
    records = keep_records(
        {entry.pk: entry.lot for entry in event_results.entries}, (game.played for game in games), unplayed
    )
    bare = [score for number, score in event_results.bare_scores if number in counted_rounds]
    add_bare_scores(records, bare)
    if stage.way.has_league_table:
        given = [(each.entry_id, each.points) for each in adjustments if each.in_league_points]
        add_league_points(records, stage.schedule.terms, (game.played for game in games), bare, given)
    if not (stage.way.in_one_sitting or stage.schedule.terms.forfeits_in_averages):
        leave_out_forfeits(records, (game.played for game in games))
    reached = (
        reaches(bracket(stage, list(entries), after).ties)
        if stage.way.eliminates and len(entries) > 1
        else {}
    )
    for entry, reach in reached.items():
        records[entry].reached = reach.distance
    seen = {entry for number, entry, _match, _award in event_results.places if number in counted_rounds}
    shown = seen if after and not stage.way.eliminates else set(entries)
    on_cards = not stage.way.seats_people
    handed_in = {row.entry_id for row in event_results.cards if on_cards and not row.card.is_blank}
    shown = ((handed_in or set(entries)) if on_cards else shown) - event_results.unranked
    with_loners = {entry for game in games for entry in game.played.loners}
    with_loners |= event_results.add_cards(records, [stage] if after is None else [])
    groups = stage.groups(entries)
    measures, rows = stage.measures, []
    for index, group in enumerate(groups):
        members = shown.intersection(group)
        order = rank(
            {entry: records[entry] for entry in event_results.names if entry in members}, measures, records
        )
        why = reasons(order, event_results.names) if games or bare or handed_in else {}
        for each in order:
            entry = each.record.entry
            rows.append(
                Row(
                    each.rank,
                    each.shared,
                    event_results.names[entry],
                    entries[entry].left and after is None,
                    each.record,
                    {
                        measure.key: measure.compute(each.record, records)
                        for measure in measures
                        if not measure.among_level
                    },
                    entry in with_loners,
                    why.get(entry, ""),
                    group_letter(index) if len(groups) > 1 else "",
                    reached[entry].words if entry in reached else "",
                    reached[entry].key if entry in reached else "",
                    is_from_a_card=on_cards,
                )
            )
    rows += _left_behind(event_results, stage, rows)
    named = [(event_results.names[each.entry_id], each) for each in adjustments]
    played = sorted(event_results.rounds)
    unranked = defaultdict(list)
    for apart in (entry for entry in entries.values() if entry.role):
        unranked[apart.role].append(apart.name)
    teams = _teams(event_results, stage, rows) if games or handed_in else []
    return Standings(
        stage, rows, games, named, played, after, len(handed_in), teams, dict(unranked), len(bare)
    )


def _teams(event_results: EventResults, stage: Stage, rows: list[Row]) -> list[TeamRow]:
    """A team is the entries with one label, and has the sum of their figures."""
    labels = {entry.pk: entry.label for entry in event_results.entries if entry.label}
    if not labels:
        return []
    members = defaultdict[str, list[Row]](list)
    for row in (row for row in rows if row.record.entry in labels):
        members[name_key(labels[row.record.entry])].append(row)
    teams = {own[0].record.entry: own for _key, own in sorted(members.items())}
    records = {team: team_record(team, [row.record for row in own]) for team, own in teams.items()}
    apart = ("head-to-head", "opponents-wins")
    measures = measures_named([key for key in stage.rank_by if key not in apart] or ["wins"])
    order = rank(records, measures)
    why = reasons(order, labels)
    return [
        TeamRow(
            each.rank,
            each.shared,
            labels[team],
            [row.name for row in teams[team]],
            measures[0],
            measures[0].compute(each.record, records),
            why.get(team, ""),
        )
        for each in order
        for team in [each.record.entry]
    ]


def _left_behind(event_results: EventResults, stage: Stage, through: list[Row]) -> list[Row]:
    """Those who didn't reach this stage follow it, in the order in which they finished the one before."""
    before = [each for each in event_results.stages if each.number < stage.number]
    if not before:
        return []
    gone_on, name = {row.record.entry for row in through}, before[-1].format.name.lower()
    partnered = {
        player.pk for entry in event_results.entries if entry.pk in gone_on for player in entry.players
    }
    gone_on |= {entry.pk for entry in event_results.entries if entry.player_id in partnered}
    table = _of_stage(event_results, before[-1], stage.rounds_before)
    by_merit = table.by_merit()
    behind = [each for each in by_merit if each[1].record.entry not in gone_on]
    last_through = {
        merit: row
        for merit, row in sorted(by_merit, key=lambda each: -each[1].record.lot)
        if row.record.entry in gone_on
    }

    def why(merit: int, row: Row) -> str:
        luckier = last_through.get(merit)
        if luckier and luckier.record.lot > row.record.lot:
            return lost_by_lot(luckier.name)
        return "" if row.group else row.why

    def reach(row: Row) -> str:
        if table.has_divisions:
            return _("Division {division}, place {place}").format(division=row.group, place=row.rank)
        return row.reach or _("Out: {round}").format(round=name)

    ranks = [merit for merit, _row in behind]
    level = Counter(ranks)
    return [
        replace(
            row,
            rank=len(through) + ranks.index(merit) + 1,
            shared=level[merit] > 1,
            group="",
            why=why(merit, row),
            is_out=True,
            reach=reach(row),
        )
        for merit, row in behind
    ]
