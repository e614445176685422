"""Work out an event's standings, now or as they were after any round."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace

from django.utils.translation import gettext as _

from games.pairing.groups import group_letter
from games.ranking import MEASURES, Measure, Record, rank
from games.ranking.measures import REACHED
from games.ranking.reasons import lost_by_lot, reasons
from games.ranking.records import team_record
from league.models import Event, Stage
from league.modes import mode_of
from league.names import name_key
from league.reports.standings.event_results import EventResults
from league.reports.standings.rows import Row, Standings, TeamRow
from league.reports.standings.scorers import Scorer, scorer_class
from league.reports.standings.typed_names import shown_label


def standings(event: Event, after: int | None = None) -> Standings:
    return ranked(EventResults(event), after)


def ranked(event_results: EventResults, after: int | None) -> Standings:
    stage = event_results.stages[-1] if after is None else event_results.stage_of(max(after, 1))
    return _of_stage(event_results, stage, after)


def last_before_knockouts(stages: Iterable[Stage]) -> Stage | None:
    return next((each for each in reversed(list(stages)) if not each.format.eliminates), None)


def round_by_round(event: Event) -> list[Standings]:
    """After each round of the latest stage that is played in rounds."""
    event_results = EventResults(event)
    if (stage := last_before_knockouts(event_results.stages)) is None:
        return []
    end = next((each.rounds_before for each in event_results.stages if each.number > stage.number), None)
    rounds = sorted(each for each in event_results.rounds if stage.rounds_before < each <= (end or each))
    return [_of_stage(event_results, stage, number) for number in rounds]


def _of_stage(event_results: EventResults, stage: Stage, after: int | None) -> Standings:
    scorer = scorer_class(stage)(event_results, stage, after)
    records, listed = scorer.records(), scorer.listed() - event_results.unranked
    measures = (
        event_results.measures(stage, [records[entry] for entry in listed])
        if scorer.has_results
        else stage.measures
    )
    rows = _rows(scorer, records, listed, measures)
    earlier = [each for each in event_results.stages if each.number < stage.number]
    before = _of_stage(event_results, earlier[-1], stage.rounds_before) if earlier else None
    rows += _left_behind(event_results, before, rows) if before else []
    unranked = defaultdict(list)
    for apart in (entry for entry in scorer.entries.values() if entry.role):
        unranked[apart.role].append(apart.name)
    return Standings(
        stage,
        measures,
        rows,
        scorer.games,
        [(event_results.names[each.entry_id], each) for each in scorer.adjustments],
        sorted(event_results.rounds),
        scorer.after,
        len(scorer.handed_in),
        _teams(event_results, measures, rows) if scorer.has_results else [],
        dict(unranked),
        scorer.matches,
        before and (before.league or (before if before.stage.format.is_dated else None)),
        scorer.has_sit_outs,
    )


def _rows(scorer: Scorer, records: dict[int, Record], listed: set[int], measures: list[Measure]) -> list[Row]:
    """Rank each of the stage's groups."""
    results, stage, rows = scorer.results, scorer.stage, []
    groups = mode_of(stage).groups(scorer.entries)
    for index, group in enumerate(groups):
        members = listed.intersection(group)
        order = rank(
            {entry: records[entry] for entry in results.names if entry in members}, measures, records
        )
        why = reasons(order, results.names) if scorer.has_results else {}
        named = group_letter(index), stage.group_name(index), stage.group_title(index)
        letter, name, title = named if len(groups) > 1 else ("", "", "")
        for each in order:
            entry, reach = each.record.entry, scorer.reached.get(each.record.entry)
            values = {one.key: one.compute(each.record, records) for one in measures if not one.among_level}
            rows.append(
                Row(
                    each.rank,
                    each.shared,
                    results.names[entry],
                    scorer.entries[entry].left and scorer.after is None,
                    each.record,
                    values,
                    why.get(entry, ""),
                    letter,
                    reach.words if reach else "",
                    reach.key if reach else "",
                    is_from_a_card=results.is_on_cards,
                    group_name=name,
                    group_title=title,
                )
            )
    return rows


def _teams(event_results: EventResults, chosen: list[Measure], rows: list[Row]) -> list[TeamRow]:
    """A team is the entries with one label, and has the sum of their figures."""
    labels = {entry.pk: entry.label for entry in event_results.entries if entry.label}
    if not labels:
        return []
    members = defaultdict[str, list[Row]](list)
    for row in (row for row in rows if row.record.entry in labels):
        members[name_key(labels[row.record.entry])].append(row)
    teams = {own[0].record.entry: own for _key, own in sorted(members.items())}
    records = {team: team_record(team, [row.record for row in own]) for team, own in teams.items()}
    apart = ("head-to-head", "opponents-wins", REACHED.key)
    measures = [each for each in chosen if each.key not in apart] or [MEASURES["wins"]]
    order = rank(records, measures)
    names = {team: shown_label(event_results.event.club, labels[team]) for team in teams}
    why = reasons(order, names)
    return [
        TeamRow(
            team,
            each.rank,
            each.shared,
            names[team],
            [row.name for row in teams[team]],
            measures[0],
            measures[0].compute(each.record, records),
            why.get(team, ""),
        )
        for each in order
        for team in [each.record.entry]
    ]


def _left_behind(event_results: EventResults, table: Standings, through: list[Row]) -> list[Row]:
    """Those who didn't reach this stage follow it, in the order in which they finished the one before."""
    gone_on, name = {row.record.entry for row in through}, table.stage.format.name.lower()
    partnered = {
        player.pk for entry in event_results.entries if entry.pk in gone_on for player in entry.players
    }
    gone_on |= {entry.pk for entry in event_results.entries if entry.player_id in partnered}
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
            return _("{division}, place {place}").format(division=row.group_title, place=row.rank)
        return row.reach or _("Out: {round}").format(round=name)

    ranks = [merit for merit, _row in behind]
    level = Counter(ranks)
    return [
        replace(
            row,
            rank=len(through) + bisect_left(ranks, merit) + 1,
            shared=level[merit] > 1,
            group="",
            group_name="",
            group_title="",
            why=why(merit, row),
            is_out=True,
            reach=reach(row),
        )
        for merit, row in behind
    ]
