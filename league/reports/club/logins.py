"""Which organizer a typed name means, and which one runs the laptop."""

from django.contrib.auth.models import User
from django.db.models import Min, QuerySet

from league.names import name_key


def logins_meant(typed: str) -> list[str]:
    """Case and spacing don't count, except between accounts of an older release that differ only so."""
    names, key = User.objects.order_by("id").values_list("username", flat=True), name_key(typed)
    alike = [name for name in names if name_key(name) == key]
    return [name for name in alike if name == typed.strip()] or alike


def who_runs_the_laptop() -> User | None:
    return User.objects.filter(is_staff=True).order_by("id").first()


def owners_in_line() -> QuerySet[User]:
    """Those who could run the laptop: the oldest club's owners first, and the oldest log-in among them."""
    owners = User.objects.filter(owned_clubs__isnull=False)
    return owners.alias(oldest_club=Min("owned_clubs")).order_by("oldest_club", "id")
