"""Finding clubs and events."""

from datetime import timedelta

from django.contrib.auth.models import AbstractBaseUser, AnonymousUser
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.refusal import Refusal
from league.models import Club, Event
from league.models.base import one_or_none
from league.names import name_key


def clubs_run_by(user: AbstractBaseUser | AnonymousUser) -> QuerySet[Club]:
    if not user.is_authenticated:
        return Club.objects.none()
    demo = Q(is_demo=True) if getattr(user, "is_staff", False) else Q()
    return Club.objects.filter(Q(organizers=user.pk) | demo).distinct()


def organizes(user: AbstractBaseUser | AnonymousUser, event: Event) -> bool:
    return clubs_run_by(user).filter(pk=event.club_id).exists()


def visible_event(slug: str, user: AbstractBaseUser | AnonymousUser) -> Event | None:
    """An unpublished event exists only for its club's organizers."""
    event = one_or_none(Event.objects.select_related("club").filter(slug=slug))
    if event and (event.published or organizes(user, event)):
        return event
    return None


def find_club(name: str | None) -> Club | None:
    """The club of that name or slug, or the only one. None means that the site has no real club yet."""
    clubs = list(Club.objects.all())
    real = [club for club in clubs if not club.is_demo]
    found = real
    if name:
        found = [club for club in clubs if club.slug == name]
        found = found or [club for club in clubs if name_key(club.name) == name_key(name)]
    if len(found) == 1:
        return found[0]
    if not real:
        return None
    raise Refusal(
        "which_club",
        "Say which club with --club. There are: {slugs}.",
        slugs=", ".join(club.slug for club in real),
    )


def named_club(name: str | None) -> Club | None:
    """None only if no name is given."""
    if name and not (club := find_club(name)):
        raise Refusal("no_club", "No club is called “{name}”. Check the name.", name=name)
    return club if name else None


def find_event(name: str, club: Club | None) -> Event:
    """By slug or else by name, where a real club's event comes before a made-up one."""
    events = list((club.events if club else Event.objects).select_related("club"))
    found = [event for event in events if event.slug == name]
    found = found or [event for event in events if name_key(event.name) == name_key(name)]
    found = [event for event in found if not event.club.is_demo] or found
    if len(found) == 1:
        return found[0]
    if found:
        choices = ", ".join(f"{event.slug} ({event.date})" for event in found)
        raise Refusal(
            "which_event",
            "Several events are called “{name}”. Use one of: {choices}.",
            name=name,
            choices=choices,
        )
    if not events:
        raise Refusal("no_events", "There are no events yet. Create one on the site, or run import_results.")
    recent = ", ".join(event.slug for event in events[:10])
    raise Refusal(
        "no_event", "No event is called “{name}”. The latest are: {recent}.", name=name, recent=recent
    )


def is_anyone_playing() -> bool:
    """Breaks between rounds count. An event that was left unfinished stops counting after three hours."""
    events = Event.objects.filter(finished=False, club__is_demo=False)
    lately = events.filter(log__at__gt=timezone.now() - timedelta(hours=3))
    return (
        lately.filter(stages__rounds__set_aside=False).exists()
        or lately.filter(stages__cards__set_aside=False).exists()
    )
