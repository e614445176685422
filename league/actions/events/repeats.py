"""Same again next week."""

import datetime
import re
from collections import Counter, defaultdict
from itertools import chain
from typing import Any

from django.db.models import Model
from django.utils.translation import gettext as _

from games.formats import Situation
from games.pairing.variety import fresh_order
from games.refusal import Refusal
from games.rules.wording import listed
from league.actions.changing import changing, changing_club
from league.actions.events.leaving import withdraw
from league.actions.events.prizes import categorize, copy_money
from league.actions.events.roster import enter
from league.actions.events.set_up import create_event
from league.actions.leagues.seasons import put_in_season
from league.actions.play.hall import SETTINGS as HALL_SETTINGS
from league.actors import Actor
from league.choices import Settings
from league.models import Entry, Event, Game, Partnership, Place, Player, Stage, Verb
from league.models.settings import settings_of
from league.names import LONGEST_NAME
from league.reports.events.categories import earlier_categories
from league.reports.play.planning import NIGHTS_LOOKED_BACK
from league.reports.who.choices import Entrant

NUMBERED = re.compile(r"(\b(?:week|night|semana|noche) |#)(\d{1,3})$", re.IGNORECASE)
COPIED = (*HALL_SETTINGS, *settings_of(Event, "invitation"))


def repeat_event(event: Event, *, by: Actor, with_players: bool) -> Event:
    """The event as it was set up, on its next weekday that hasn't passed. Asking twice makes one.

    Its players are entered or, without `with_players`, only expected at the door. Asking again may change who
    is entered.
    """
    club = event.club
    with changing_club(club):
        event.refresh_from_db()
        stage = event.stages.live()[0]
        if stage.format.is_dated:
            raise Refusal("league", "A league has dates of its own. Start its next season under After.")
        date, regulars = _next_date(event.date, club.today()), _regulars(stage)
        if made := club.events.filter(date=date, log__about__repeats=event.slug).first():
            _follow_the_tick(made, regulars, with_players, by)
            return made
        again = copy_settings(stage, date, by)
        regulars = _with_fresh_opponents(stage, regulars, again.stages.current())
        if with_players:
            enter(again, regulars, by=by)
        _expect_and_copy_wishes(stage, again, regulars, by)
        categorize(again, earlier_categories(again), by=by)
    return again


def copy_settings(
    stage: Stage, date: datetime.date, by: Actor, *, name: str = "", in_season: bool = True
) -> Event:
    event = stage.event
    settings = Settings(
        name or next_name(event.name),
        date,
        event.rules,
        format_key=stage.format_key,
        rounds=planned_rounds(stage),
        rank_by=stage.rank_by,
        options=stage.options,
        others={each: getattr(event, each) for each in settings_of(Event, "event")},
    )
    again = create_event(event.club, settings, by=by)
    put_in_season(again, event.season if in_season else None, by=by)
    copy_the_rest(event, again, by)
    return again


def next_name(name: str) -> str:
    """“Week 3” is followed by “Week 4”."""
    return NUMBERED.sub(lambda found: f"{found[1]}{int(found[2]) + 1}", name)[:LONGEST_NAME]


def planned_rounds(stage: Stage) -> int | None:
    rounds: int | None = _before(
        stage.event, (Verb.STARTED, Verb.ADDED_ROUND, Verb.STOPPED_EARLY), stage, "length"
    )
    return rounds


def copy_the_rest(event: Event, again: Event, by: Actor) -> None:
    """What the event form doesn't ask: the room's settings, the invitation, the money and the draws."""
    kept = {each: getattr(event, each) for each in COPIED} | {
        "next_stage": _before(event, (Verb.SET_UP_STAGE,), event, "next_stage"),
        "hide_standings": event.hide_standings
        or _before(event, (Verb.SET_UP_HALL,), event, "hide_standings", -1),
    }
    Event.objects.filter(pk=again.pk).update(**kept)
    again.log.filter(verb=Verb.CREATED).update(about={"repeats": event.slug})
    copy_money(event, again, by=by)


def _with_fresh_opponents(stage: Stage, regulars: list[Entrant], again: Stage) -> list[Entrant]:
    """Where partners stay together, the order of the list decides who meets whom."""
    event, chosen, seeds = stage.event, stage.format, tuple(range(1, len(regulars) + 1))
    if chosen.partners_change or event.rules.variant.sides > 2:
        return regulars
    try:
        chart = chosen.plan(
            Situation(event.rules.variant, seeds, rounds=again.length, seed=again.seed, options=again.options)
        )
    except Refusal:
        return regulars
    if not chart:
        return regulars
    nights = (event.season or event.club).events.filter(date__lte=event.date)[:NIGHTS_LOOKED_BACK]
    places = Place.objects.filter(
        round__stage__event__in=list(nights), round__set_aside=False, match__set_aside=False
    )
    seed_of: dict[tuple[int | None, int | None], int] = {
        (None, each.pk) if isinstance(each, Partnership) else (each.pk, None): at
        for at, each in enumerate(regulars)
    }
    sides = defaultdict(set)
    for match, player, pair in places.values_list("match", "entry__player", "entry__partnership"):
        sides[match].add(seed_of.get((player, pair), -1))
    order = fresh_order(len(regulars), chart, Counter(map(frozenset, sides.values())), again.seed)
    return [regulars[at] for at in order]


def _next_date(date: datetime.date, today: datetime.date) -> datetime.date:
    try:
        return date + datetime.timedelta(weeks=max(1, -((date - today).days // 7)))
    except OverflowError:
        raise Refusal("date", "The calendar has no week after that date. Check the event's date.") from None


def _before(event: Event, verbs: tuple[Verb, ...], row: Model, field: str, which: int = 0) -> Any:
    """A value that the night itself changed, as it was before the first such step, or step `which`."""
    values = [
        noted["before"][field]
        for step in event.log.filter(verb__in=verbs, undone=False).reverse()
        for noted in step.changes
        if (noted["model"], noted["id"]) == (row._meta.model_name, row.pk) and field in noted["before"]
    ]
    return values[which] if values else getattr(row, field)


def _regulars(stage: Stage) -> list[Entrant]:
    field = [entry for entry in stage.field() if not entry.club_entrant.retired]
    staying = {player for entry in field if not entry.left for player in entry.players}
    # A partnership that left may have been replaced by one with some of the same people.
    return [entry.club_entrant for entry in field if not entry.left or staying.isdisjoint(entry.players)]


def _expect_and_copy_wishes(stage: Stage, again: Event, regulars: list[Entrant], by: Actor) -> None:
    """The wishes that outlast a night come along: tables, pairs and the group.

    Whoever isn't entered gets an entry that is set aside, which checking in brings to life. So does someone
    with a wish who missed the night.
    """
    stay, apart, group, couples = (
        stage.wishes.get(kind, []) for kind in ("stay", "apart", "group", "couples")
    )
    labels = dict(stage.event.entries.exclude(label="").values_list("pk", "label"))
    wishing = stage.event.entries.filter(pk__in=[*dict(stay), *chain(*apart, *couples), *group, *labels])
    entrant_of = {
        entry.pk: entry.club_entrant
        for entry in wishing.select_related("player", "partnership")
        if not entry.club_entrant.retired
    }
    with changing(again, by, Verb.WISHED) as change:
        entries = {entry.club_entrant: entry for entry in again.live_entries()}
        expected = {
            each: Entry(
                event=again, set_aside=True, **{"player" if isinstance(each, Player) else "partnership": each}
            )
            for each in (*regulars, *entrant_of.values())
            if each not in entries
        }
        Entry.objects.bulk_create(expected.values())
        entries |= expected
        now = {pk: entries[entrant].pk for pk, entrant in entrant_of.items()}
        kept = {
            "stay": [[now[entry], table] for entry, table in stay if entry in now],
            "apart": [[now[one], now[other]] for one, other in apart if {one, other} <= now.keys()],
            "group": [now[entry] for entry in group if entry in now],
            "couples": [[now[entry] for entry in each] for each in couples if set(each) <= now.keys()],
        }
        change.set_all(
            (entries[entrant_of[pk]], {"label": label}) for pk, label in labels.items() if pk in now
        )
        change.set(again.stages.current(), wishes={name: each for name, each in kept.items() if each})


def _follow_the_tick(made: Event, regulars: list[Entrant], with_players: bool, by: Actor) -> None:
    """The event is there already, and its roster may have been worked on since."""
    entered = {entry.club_entrant: entry for entry in made.stages.current().field()}
    changed = [each for each in regulars if (each in entered) != with_players]
    if not changed:
        return
    if made.finished or Game.of(made).exists():
        raise Refusal(
            "under_way",
            "{name} is set up already, and has begun. Open it to change who is playing.",
            name=made.name,
        )
    if entered:
        words = _("Enter: {names}.") if with_players else _("Mark as not here yet: {names}.")
        by.must_confirm(
            _("{name} is set up already. Change who is entered?").format(name=made.name),
            [words.format(names=listed([each.name for each in changed]))],
            _("Change it"),
        )
    if with_players:
        enter(made, changed, by=by)
    else:
        for each in changed:
            withdraw(entered[each], by=by)
