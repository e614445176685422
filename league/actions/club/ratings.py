"""Work out a club's ratings from its finished events, and seed an event by them."""

from collections.abc import Callable

from django.db import transaction

from games.formats.format import Progress
from games.ranking.ratings import Contest, Skill, rate
from games.refusal import Refusal
from league.actions.changing import changing, changing_club
from league.actors import Actor
from league.models import Club, Event, HandTally, Job, RatedEvent, Rating, Verb
from league.reports.club.hand_tallies import count_hands
from league.reports.club.ratings import contests, strengths
from league.reports.standings.line_ups import EVENT_OF_GAME, played_games


def work_out_ratings(job: Job, progress: Progress) -> None:
    """Always from the first game on, so the result depends on nothing but the results."""
    assert job.club
    while not _rated(job.club, progress):
        pass


def _finished(club: Club) -> list[Event]:
    return list(club.events.filter(finished=True).order_by("date", "id"))


def _rated(club: Club, progress: Progress) -> bool:
    """No lock is held but to store. False means that the results changed meanwhile, and nothing was."""

    def third(number: int) -> Callable[[float], None]:
        return lambda share: progress((number + share) / 3)

    events, games = _finished(club), dict[Event, list[Contest]]()
    tallied = set(HandTally.objects.filter(event__club=club).values_list("event_id", flat=True).distinct())
    for done, event in enumerate(events):
        games[event] = list(contests(event))
        if event.pk not in tallied:
            _tally(event)
        third(0)(done / len(events))
    everything = [game for event in events for game in games[event]]
    public = set(club.events.public())
    seen = [game for event in events if event in public for game in games[event]]
    skills = {False: rate(everything, progress=third(1))}
    skills[True] = skills[False] if len(seen) == len(everything) else rate(seen, progress=third(2))
    with changing_club(club):
        if [(each.pk, each.results_revision) for each in _finished(club)] != [
            (each.pk, each.results_revision) for each in events
        ]:
            return False
        _store(club, events, public, skills)
    return True


def _tally(event: Event) -> None:
    tallies = count_hands(played_games().filter(**{EVENT_OF_GAME: event}))
    unchanged = Event.objects.filter(pk=event.pk, results_revision=event.results_revision)
    if tallies:
        with transaction.atomic():
            if unchanged.select_for_update(no_key=True).first():
                HandTally.objects.bulk_create(
                    [
                        HandTally(event=event, player_id=each, counts=counts)
                        for each, counts in tallies.items()
                    ],
                    ignore_conflicts=True,
                )


def _store(club: Club, events: list[Event], seen: set[Event], skills: dict[bool, dict[int, Skill]]) -> None:
    Rating.objects.filter(player__club=club).delete()
    Rating.objects.bulk_create(
        Rating(player_id=player, public=public, **vars(skill))
        for public, found in skills.items()
        for player, skill in found.items()
    )
    RatedEvent.objects.filter(event__club=club).delete()
    RatedEvent.objects.bulk_create(RatedEvent(event=event, public=event in seen) for event in events)


def seed_by_rating(event: Event, *, by: Actor) -> None:
    """The strongest come first. Someone without a rating counts as average, and equals keep their order."""
    with changing(event, by, Verb.SEEDED) as change:
        stage = event.stages.current()
        if stage.current_round():
            raise Refusal(
                "under_way", "Play has begun, so the seeds are fixed. Undo the start to change them."
            )
        strength = strengths(event.club, stage.field())
        if not strength:
            raise Refusal(
                "unrated",
                "Nobody here has a rating yet, for ratings come from finished events. Draw the seeds by lot.",
            )
        change.set(stage, seeding=sorted(strength, key=lambda entry: -strength[entry]))
