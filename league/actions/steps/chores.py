"""Ask for the background work that a change makes due: ratings and backups."""

from league.actions.jobs.enqueue import ask_for_chore
from league.actions.log.changes import Change, row_key
from league.models import Club, Event, Job, Partnership, Rating, Scope, Verb
from league.modes import mode_of

CARDS_A_BACKUP = 20
SAVING_A_CARD = (Verb.SAVED_CARD, Verb.CAME_WITH_CARD)


def ask_for_ratings(club: Club) -> None:
    ask_for_chore(Job.Kind.RATINGS, club)


def ask_for_ratings_if_due(event: Event, scope: Scope) -> None:
    """Only finished events are rated, so a night in play asks for nothing."""
    if Scope.RECORD in scope:
        event.hand_tallies.all().delete()
    if Scope.RECORD in scope or (event.finished and Scope.AUDIENCE in scope):
        ask_for_ratings(event.club)


def delete_event(event: Event) -> None:
    """Delete it for good, with its copies of teams and the public ratings that rested on it."""
    Event.objects.filter(pk=event.pk).delete()
    Partnership.objects.filter(club=event.club_id, copy_of__isnull=False, entries=None).delete()
    if event.finished:
        Rating.objects.filter(player__club=event.club_id, public=True).delete()
        ask_for_ratings(event.club)


def ask_for_cleaning(club: Club) -> None:
    """Have what the club has erased taken out of any of its backups that still hold it."""
    if club.erasures.exists():
        ask_for_chore(Job.Kind.CLEANING, club)


def ask_for_backup(club: Club) -> None:
    if not club.is_demo:
        ask_for_chore(Job.Kind.BACKUP, club)


def ask_for_backup_if_due(change: Change, scope: Scope) -> None:
    """When a round's last result comes in, or the next starts without it. In a league, after every match."""
    event, game = change.event, change.game
    if game and game.finished and f"{row_key(game)}:finished" in change.writes:
        is_due = not mode_of(game.stage).played_with(game).filter(finished=False).exists()
    elif change.verb in SAVING_A_CARD:
        is_due = event.log.filter(verb__in=SAVING_A_CARD).count() % CARDS_A_BACKUP == 0
    else:
        is_due = Scope.MILESTONE in scope
    if is_due:
        ask_for_backup(event.club)
