"""What the public may see of a club."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache

from django.contrib.auth.models import AbstractBaseUser, AnonymousUser
from django.db.models import Exists, OuterRef, Q, QuerySet

from league.audience import organizing_if
from league.models import Club, Entry, Event, Player, Seat
from league.public_names import ShortNames, showing
from league.reports.caching.freshness import cached, clubs_own_state
from league.reports.club.clubs import clubs_run_by


def public_names(club: Club) -> AbstractContextManager[None]:
    """Within this, players are named as the club shows them to the public."""
    if not club.short_names:
        return showing(None)

    def short() -> dict[int, str]:
        return ShortNames(
            dict(
                Player.objects.filter(club=club, merged=False, erased=False)
                .order_by("stray", "id")
                .values_list("id", "name")
            )
        )

    return showing(cached(("short names", club.pk), clubs_own_state(club), short))


@contextmanager
def as_the_public(club: Club, user: AbstractBaseUser | AnonymousUser) -> Iterator[None]:
    """On a public page the club's organizers see hidden standings, but names as everyone does."""
    with public_names(club), organizing_if(cache(lambda: clubs_run_by(user).filter(pk=club.pk).exists())):
        yield


def public_clubs() -> QuerySet[Club]:
    """A club with nothing published doesn't exist for the public."""
    return Club.objects.filter(Exists(Event.objects.public(even_if_hidden=True).filter(club=OuterRef("pk"))))


def visible_club(slug: str, user: AbstractBaseUser | AnonymousUser) -> Club | None:
    """Its organizers may look at a club's public pages before there is anything on them."""
    return public_clubs().filter(slug=slug).first() or clubs_run_by(user).filter(slug=slug).first()


def public_players(club: Club) -> QuerySet[Player]:
    """Those who are entered in a published event, or sat in at one."""
    events = club.events.public(even_if_hidden=True)
    entries = Entry.objects.filter(set_aside=False, event__in=events)
    seats = Seat.objects.filter(
        set_aside=False,
        game__set_aside=False,
        game__match__round__set_aside=False,
        entry__event__in=events,
    )
    return club.players.filter(
        Q(Exists(entries.filter(player=OuterRef("pk"))))
        | Q(Exists(entries.filter(partnership__members=OuterRef("pk"))))
        | Q(Exists(seats.filter(player=OuterRef("pk"))))
    )


def kept_record(club: Club, player_id: int) -> int:
    """A merged record's address stands for the record that it was merged into."""
    merged = Player.objects.filter(club=club, pk=player_id, merged=True).first()
    return merged.person.pk if merged else player_id
