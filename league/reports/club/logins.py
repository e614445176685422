"""Which organizer a typed name means."""

from django.contrib.auth.models import User

from league.names import name_key


def logins_meant(typed: str) -> list[str]:
    """Case and spacing don't count, except between accounts of an older release that differ only so."""
    names, key = User.objects.order_by("id").values_list("username", flat=True), name_key(typed)
    alike = [name for name in names if name_key(name) == key]
    return [name for name in alike if name == typed.strip()] or alike
