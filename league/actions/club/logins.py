"""End the ways in that someone may still hold: sessions, and links for choosing a password."""

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from league.models import Invitation


def log_out_if_clubless(user: User) -> None:
    """On every device. Someone who runs another club stays logged in, and opens only that one."""
    if not user.clubs.exists():
        sessions = Session.objects.filter(expire_date__gt=timezone.now()).iterator()
        theirs = [each.pk for each in sessions if each.get_decoded().get(SESSION_KEY) == str(user.pk)]
        Session.objects.filter(pk__in=theirs).delete()


def on_ending_password_links(users: QuerySet[User]) -> list[str]:
    links = Invitation.still_open().filter(user__in=users).order_by("user__username")
    names = ", ".join(links.values_list("user__username", flat=True))
    words = _("The open links for choosing a new password stop working, for: {names}.")
    return [words.format(names=names)] if names else []


def end_password_links(users: QuerySet[User]) -> None:
    Invitation.objects.filter(user__in=users, used_at=None).delete()
