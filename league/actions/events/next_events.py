"""Events that follow from a table: a league's next season, and a season's play-off."""

import datetime
from dataclasses import replace

from django.utils.translation import gettext as _

from games.pairing.groups import snake
from games.refusal import Refusal
from league.actions.changing import changing_club
from league.actions.club.players import partnerships_of
from league.actions.events.repeats import copy_settings
from league.actions.events.roster import enter
from league.actions.events.set_up import create_event
from league.actions.leagues.schedules import set_schedule
from league.actors import Actor
from league.choices import Settings
from league.models import Entry, Event, Season, Team
from league.reports.leagues.season_sides import LABELLED
from league.reports.leagues.seasons import season_table
from league.reports.standings.event_results import EventResults
from league.reports.standings.ranking import ranked
from league.reports.transfer.imports import refuse_duplicates
from league.reports.who.choices import Entrant


def start_next_season(league: Event, name: str, first: datetime.date, moving: int, *, by: Actor) -> Event:
    """The same teams, venues and terms. Between each two divisions, `moving` go up and as many go down."""
    with changing_club(league.club):
        league.refresh_from_db()
        stage = league.stages.live()[0]
        if not stage.format.is_dated:
            raise Refusal("no_league", "Only a league has a next season.")
        refuse_duplicates(league.club, name, [first])
        divisions, lines = _next_divisions(league, moving)
        by.must_confirm(_("Start {name} like this?").format(name=name), lines, _("Start it"))
        again = copy_settings(stage, first, by, name=name, in_season=False)
        enter(again, [entry.club_entrant for entry in divisions], by=by)
        venues = dict(Team.objects.filter(entry__event=league).values_list("entry", "venue"))
        placed = {
            entry.club_entrant: (division, venues.get(entry.pk, "")) for entry, division in divisions.items()
        }
        teams = {entry.pk: placed[entry.entrant] for entry in again.live_entries()}
        set_schedule(again, first, replace(stage.schedule, skips=(), own_days=()), teams, by=by)
    return again


def _next_divisions(league: Event, moving: int) -> tuple[dict[Entry, int], list[str]]:
    """Best first, and what there is to say of them."""
    results = EventResults(league)
    table, stage = (
        ranked(results, results.stages[1].rounds_before if results.stages[1:] else None),
        results.stages[0],
    )
    entries = {entry.pk: entry for entry in results.entries}
    rows = sorted(table.rows, key=lambda row: (row.group, row.rank, -row.record.lot))
    gone = [row for row in rows if (entry := entries[row.record.entry]).left or entry.club_entrant.retired]
    lines = [_("{name} has left, and is not entered.").format(name=row.name) for row in gone]
    letters, placed = sorted({row.group for row in rows if row not in gone}), {}
    for at, letter in enumerate(letters):
        own = [row for row in rows if row.group == letter and row not in gone]
        # The places of those who have left are the first to go.
        up, down = (
            moving * (at > 0),
            max(0, moving - sum(row.group == letter for row in gone)) * (letter != letters[-1]),
        )
        if up + down > len(own):
            raise Refusal(
                "moving",
                "{division} has only {number}. Move fewer.",
                field="moving",
                division=own[0].group_title,
                number=len(own),
            )
        steps = [-1] * up + [0] * (len(own) - up - down) + [1] * down
        for row, step in zip(own, steps, strict=True):
            placed[entries[row.record.entry]] = division = ord(letters[at + step] or "A") - ord("A")
            if step:
                words = (
                    _("{name} goes up to {division}.") if step < 0 else _("{name} goes down to {division}.")
                )
                by_lot = any(
                    each.rank == row.rank and other != step for each, other in zip(own, steps, strict=True)
                )
                note = _("They are level with another, so the lots drawn on entry decide.") if by_lot else ""
                lines.append(
                    f"{words.format(name=row.name, division=stage.group_title(division))} {note}".strip()
                )
    if not league.finished:
        lines.insert(0, _("This season isn't finished. The table is taken as it stands."))
    return dict(sorted(placed.items(), key=lambda each: each[1])), lines


def seed_play_off(season: Season, name: str, date: datetime.date, top: int, *, by: Actor) -> Event:
    """A knockout of the first `top` who have qualified. Single players pair off, first with last."""
    club = season.club
    with changing_club(club):
        refuse_duplicates(club, name, [date])
        rows = [row for row in season_table(season, published_only=False).rows if not row.short]
        if len(rows) < top:
            raise Refusal("top", "Only {number} have qualified. Take fewer.", field="top", number=len(rows))
        if any(row.record.entry < -LABELLED for row in rows[:top]):
            raise Refusal(
                "labels",
                "Those teams are only labels, so they can't be entered. List players or partnerships.",
            )
        rules = season.events.latest("date", "id").rules
        ids, size = [row.record.entry for row in rows[:top]], rules.variant.side_size
        players, pairs = club.players.in_bulk(ids), club.partnerships.in_bulk([-pk for pk in ids])
        seeds: list[Entrant] = [players[pk] if pk > 0 else pairs[-pk] for pk in ids]
        if players and size > 1:
            if pairs or top % size or top < 2 * size:
                raise Refusal("top", "Those don't make whole partnerships. Take another number.", field="top")
            seeds = list(
                partnerships_of(
                    club, [("", [players[pk] for pk in side]) for side in snake(ids, top // size)]
                )
            )
        lines = [f"{number}. {each.name}" for number, each in enumerate(seeds, 1)]
        if rows[top:] and rows[top].rank == rows[top - 1].rank:
            words = _("{name} is level with the last of these, and is left out. A tie-break would settle it.")
            lines.insert(0, words.format(name=rows[top].name))
        by.must_confirm(_("Start {name} like this?").format(name=name), lines, _("Start it"))
        format_key = "team-cup" if any(each.is_squad for each in pairs.values()) else "knockout"
        event = create_event(club, Settings(name, date, rules, format_key), by=by)
        enter(event, seeds, by=by)
    return event
