"""Who is in an event."""

from collections.abc import Sequence
from random import SystemRandom

from django.utils.translation import gettext as _

from games.refusal import Refusal
from games.rules.wording import counted
from games.seating import MOST_PLAYERS
from league.actions.changing import changing, changing_club
from league.actions.club.players import add_partnerships, add_players
from league.actions.leagues.squads import add_squads
from league.actions.log.changes import Change
from league.actions.steps.paid_fees import credit_fees
from league.actions.steps.runners import runner
from league.actions.steps.twins import check_nobody_is_in_twice
from league.actors import Actor
from league.files.leagues.squads import ListedSquad
from league.models import Adjustment, Club, Entry, Event, Match, Partnership, Player, Stage, Verb
from league.modes import mode_of
from league.names import name_key, tidy
from league.reports.play.games import side_lines
from league.reports.who.choices import Choice, Entrant
from league.reports.who.roster import sizes_for


def enter(event: Event, entrants: Sequence[Entrant], *, by: Actor) -> list[Entrant]:
    """Add entrants, or bring back ones who left. Gives those who were in already.

    Played rounds stay, and the rest is planned again. In a knockout a newcomer takes the place of a bye.
    """
    with changing(event, by, Verb.ENTERED) as change:
        return add_to_roster(change, event, entrants)


def _refuse_if_too_many(playing: int, newcomers: int) -> None:
    if newcomers and playing + newcomers > MOST_PLAYERS:
        raise Refusal(
            "too_many",
            "An event takes up to {most:,} entries, and this would make {total:,}. "
            "Take someone out, or split the event in two.",
            most=MOST_PLAYERS,
            total=playing + newcomers,
        )


def add_to_roster(change: Change, event: Event, entrants: Sequence[Entrant]) -> list[Entrant]:
    """Every way into an event. It asks before it replaces open games, and never voids played ones."""
    stage, entrants = event.stages.current(), _as_they_are_now(entrants)
    playing = {entry.club_entrant for entry in stage.field() if not entry.left}
    rows = event.entries.select_related("player", "partnership").order_by("-set_aside", "-called_off")
    entry_of = {entry.club_entrant: entry for entry in rows}
    newcomers = [entrant for entrant in dict.fromkeys(entrants) if entrant not in playing]
    _refuse_if_too_many(len(playing), len(newcomers))
    were_open = _replaceable_games(change, stage)
    returning = [entry for entrant in newcomers if (entry := entry_of.get(entrant)) and entry.left]
    admitted = [admit(change, stage, entrant, entry_of.get(entrant)) for entrant in newcomers]
    change.about["entries"] = [entry.pk for entry in admitted]
    put_by = [entry for entry in rows if entry.set_aside and entry.paid and entry.player_id]
    for entry in admitted if put_by and stage.number == 1 and stage.entry_size > 1 else ():
        credit_fees(change, entry, put_by)
    check_nobody_is_in_twice(stage)
    if singles := list(event.singles.filter(set_aside=False).select_related("player")):
        playing_now = {player for entry in stage.field() if not entry.left for player in entry.players}
        change.set_all((each, {"set_aside": True}) for each in singles if each.player.person in playing_now)
    change.relies_on(stage, "format_key", "set_aside")
    for entry in returning:
        runner(change, stage).welcome_back(entry)
    too_late = Refusal("too_late", "The bracket has no place left that wouldn't void a played game.")
    runner(change, stage).follow_results(instead_of_asking=too_late)
    _show_replaced_games(were_open, _replaceable_games(change, stage), change.by)
    return [entrant for entrant in dict.fromkeys(entrants) if entrant in playing]


def _as_they_are_now(entrants: Sequence[Entrant]) -> list[Entrant]:
    """A record may have been merged into another while this change waited for its turn."""
    ids = [each.pk for each in entrants if isinstance(each, Player)]
    merged: dict[Entrant, Player] = {
        each: each.person for each in Player.objects.filter(pk__in=ids, merged=True)
    }
    return [merged.get(each, each) for each in entrants]


def _replaceable_games(change: Change, stage: Stage) -> dict[int, str]:
    return {
        game.pk: f"{game}: {' – '.join(side.name for side in side_lines(game))}"
        for game in runner(change, stage).replaceable_games()
    }


def _show_replaced_games(before: dict[int, str], after: dict[int, str], by: Actor) -> None:
    """A game that is scored on paper looks, until its result is in, like one that hasn't begun."""
    if stopped := [_("Stops: {game}").format(game=game) for pk, game in before.items() if pk not in after]:
        opened = [_("Starts: {game}").format(game=game) for pk, game in after.items() if pk not in before]
        question = _("This replaces games that may have begun on paper. Ask their tables first.")
        by.must_confirm(question, stopped + opened, _("Replace the games"))


def admit(change: Change, stage: Stage, entrant: Entrant, entry: Entry | None) -> Entry:
    """`entry` is the entrant's row in this event, if it has ever had one."""
    if not (
        isinstance(entrant, Partnership) if stage.format.takes_squads else fits(entrant, stage.entry_size)
    ):
        raise Refusal(
            "entry_size",
            "{name} doesn't fit: each entry here is {size}. Check the names.",
            name=entrant.name,
            size=counted(stage.entry_size, "player"),
        )
    if entry is None:
        kind = "player" if isinstance(entrant, Player) else "partnership"
        return change.add(Entry(event=stage.event, first_stage=stage.number, **{kind: entrant}))
    change.set(
        entry,
        first_stage=stage.number if entry.set_aside else entry.first_stage,
        set_aside=False,
        left=False,
        called_off=False,
    )
    if entry.first_stage != stage.number and entry.pk not in stage.seeding:
        change.set(stage, seeding=[*(each.pk for each in stage.field()), entry.pk])
    return entry


def fits(entrant: Entrant, entry_size: int) -> bool:
    """A partnership whose members are unknown fits wherever partnerships play."""
    if isinstance(entrant, Partnership) and entrant.is_squad:
        return False
    members = 1 if isinstance(entrant, Player) else entrant.members.count()
    return members in sizes_for(entry_size) or (members == 0 and entry_size > 1)


def enter_by_name(
    event: Event, listed: Sequence[tuple[str, Sequence[str]]], known: Sequence[Entrant] = (), *, by: Actor
) -> list[Entrant]:
    """Enter the `known` and the `listed`, each a title and its players' names. New names join the club."""
    with changing_club(event.club):
        _count_first(event, listed, known)
        return enter(event, [*known, *entrants_named(event.club, listed)], by=by)


def enter_squads(
    event: Event, listed: Sequence[ListedSquad], known: Sequence[Entrant] = (), *, by: Actor
) -> list[Entrant]:
    """One that is in already signs on its new players."""
    with changing_club(event.club):
        _count_first(event, [(each.title, ()) for each in listed], known)
        squads = add_squads(event.club, listed, by=by)
        return enter(event, [*known, *squads], by=by)


def _count_first(event: Event, listed: Sequence[tuple[str, Sequence[str]]], known: Sequence[Entrant]) -> None:
    """Refuse a list that is too long before its pairs and teams are made, which takes time."""
    if event.entries.count() + len(listed) + len(known) <= MOST_PLAYERS:
        return
    playing = [entry for entry in event.stages.current().field() if not entry.left]
    titles = {name_key(entry.name) for entry in playing}
    members = {frozenset(name_key(each.name) for each in entry.players) for entry in playing}
    coming = {
        frozenset(map(name_key, names)) or name_key(title)
        for title, names in listed
        if name_key(title) not in titles
    }
    ticked = set(known) - {entry.club_entrant for entry in playing}
    # Someone who is ticked may be on the list too, so this never counts more than there are.
    _refuse_if_too_many(len(playing), max(len(coming - members), len(ticked)))


def entrant_of(club: Club, who: Choice) -> Entrant:
    """New names join the club."""
    if who.entry:
        return who.entry.entrant
    return who.team or entrants_named(club, [("", who.players)])[0]


def entrants_named(club: Club, listed: Sequence[tuple[str, Sequence[str]]]) -> list[Entrant]:
    singles = add_players(club, [names[0] for _title, names in listed if len(names) == 1], provisional=True)
    return [
        *singles,
        *add_partnerships(club, [each for each in listed if len(each[1]) > 1], provisional=True),
    ]


def reseed(event: Event, raised: int | None, *, by: Actor) -> None:
    """Move one entry up a place or, given none, draw all the seeds by lot."""
    with changing(event, by, Verb.SEEDED) as change:
        stage = event.stages.current()
        if stage.current_round():
            raise Refusal(
                "under_way", "Play has begun, so the seeds are fixed. Undo the start to change them."
            )
        order = [entry.pk for entry in stage.field()]
        if raised is None:
            SystemRandom().shuffle(order)
        elif raised in order[1:]:
            at = order.index(raised)
            order[at - 1 : at + 1] = raised, order[at - 1]
        change.set(stage, seeding=order)


def adjust(entry: Entry, points: int, reason: str, *, by: Actor) -> None:
    """A bonus or, below zero, a penalty: in a league, of match points. It counts from the latest round."""
    with changing(entry.event, by, Verb.ADJUSTED) as change:
        if not points:
            raise Refusal("points", "Give a number of points other than 0.", field="points")
        if not tidy(reason):
            raise Refusal("reason", "Say why. The reason is shown with the standings.", field="reason")
        stage = entry.event.stages.current()
        bare = Match.objects.filter(round__stage=stage, round__set_aside=False, score__isnull=False)
        games = mode_of(stage).games_so_far().filter(withdrawn=False)
        begun = [
            *games.values_list("match__round__number", flat=True),
            *bare.values_list("round__number", flat=True),
        ]
        latest = max([stage.rounds_before + 1, *begun])
        change.add(
            Adjustment(
                entry=entry,
                round=latest,
                points=points,
                reason=tidy(reason),
                in_league_points=stage.adjusts_match_points,
            )
        )
        change.relies_on(entry, "set_aside")
        change.about = {"entries": [entry.pk], "points": points}
