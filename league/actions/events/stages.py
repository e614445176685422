"""Stages in sequence."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.db.models import Max
from django.utils.translation import gettext as _

from games.formats import FORMATS
from games.pairing.next_stage import partnerships
from games.refusal import Refusal
from league.actions.changing import changing, changing_club
from league.actions.club.players import partnerships_of
from league.actions.events.roster import admit
from league.actors import Actor
from league.choices import NextStage
from league.models import Event, Fixture, Stage, Verb
from league.modes import mode_of
from league.reports.events.loose_ends import Kind, loose_ends
from league.reports.play.fingerprints import seeds_fingerprint
from league.reports.play.planning import StageProgress
from league.reports.standings.next_stage import players_per_entry, qualifiers
from league.shown import Shown


def choose_next_stage(event: Event, wanted: NextStage | None, *, by: Actor) -> None:
    with changing(event, by, Verb.CHOSE_STAGE if wanted else Verb.DROPPED_STAGE) as change:
        if wanted:
            players_per_entry(event, wanted)
            _check_places(event.stages.current(), wanted)
        change.set(event, next_stage=wanted.to_json() if wanted else None)


def _check_places(stage: Stage, wanted: NextStage) -> None:
    divisions = mode_of(stage).groups(entry.pk for entry in stage.field() if not entry.left)
    for division, _first, last in wanted.places:
        if last > (size := len(divisions[division]) if division < len(divisions) else 0):
            raise Refusal(
                "places",
                "{division} has only {number}. Take fewer.",
                field=f"to_{division}",
                division=stage.group_title(division),
                number=size,
            )


def set_up_next_stage(event: Event, *, by: Actor, picks: Sequence[int], shown: Shown) -> None:
    """Seed the next stage from the standings. `picks` are the partners chosen, in the order of choosing."""
    with changing_club(event.club), changing(event, by, Verb.SET_UP_STAGE) as change:
        if event.next_stage is None:
            return
        wanted, ending = NextStage.from_json(event.next_stage), event.stages.current()
        stage_progress = StageProgress.of(ending)
        if not (stage_progress.is_complete and stage_progress.played):
            raise Refusal(
                "unfinished", "This stage isn't over. Enter its last results, or stop it early, first."
            )
        through = qualifiers(event, wanted)
        seeding = [row.record.entry for row in through.rows]
        if shown.differs("seeds", seeds_fingerprint(wanted, seeding)):
            raise Refusal(
                "seeds_changed", "The stage or its seeds have changed since you opened that page. Look again."
            )
        lines = [each.line() for each in loose_ends(event, {Kind.TO_COME, Kind.NO_CATEGORY})]
        by.must_confirm(_("Go on before this is settled?"), lines, _("Go on"))
        change.set(event, next_stage=None)
        for played in ending.live_rounds():
            change.relies_on(played)
        change.relies_on(ending, "length")
        stage = change.add(
            Stage(
                event=event,
                number=ending.number + 1,
                rounds_before=max(each.number for each in ending.live_rounds()),
                drawn_from=[list(each) for each in wanted.places],
                stored_schedule=_schedule_after(ending) if FORMATS[wanted.format_key].is_dated else {},
                seed=ending.seed,
                **wanted.of_the_stage(),
            )
        )
        if through.size > 1:
            players = {entry.pk: entry.players[0] for entry in ending.field()}
            sides = partnerships(seeding, through.size, wanted.pairing, picks, ending.seed)
            formed = partnerships_of(event.club, [("", [players[entry] for entry in side]) for side in sides])
            seeding = [
                admit(change, stage, each, event.entries.filter(partnership=each).first()).pk
                for each in formed
            ]
        change.set(stage, seeding=seeding)
        # The log is read in every language, so nothing translated goes into it.
        change.about = {"format": stage.format_key, "entries": seeding}


def _schedule_after(league: Stage) -> dict[str, Any]:
    """Play-offs keep the league's rhythm, from its first date that is still free."""
    event, schedule = league.event, league.schedule
    last = Fixture.in_stage(league).aggregate(last=Max("date"))["last"] or event.date
    first = next(
        day
        for day in schedule.days(event.date)
        if day > last and day >= event.club.today() and day not in schedule.skips
    )
    return replace(schedule, first=first, own_days=(), divisions=1, division_names=()).to_json()
