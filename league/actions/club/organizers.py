"""Who runs a club: invitations, owners and passwords."""

from axes.utils import reset as unlock
from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.refusal import Refusal
from league.actions.changing import changing_club
from league.actions.club.clubs import create_club, rename_club
from league.actions.club.links import events_with_links
from league.actors import Actor
from league.models import Club, Invitation
from league.names import name_key
from league.reports.club.logins import logins_meant

MOST_OPEN_INVITATIONS = 20


def first_invitation() -> Invitation | None:
    """The link that makes the first organizer, for as long as there is none."""
    if User.objects.exists():
        return None
    return Invitation.still_open().filter(club=None, user=None).first() or Invitation.objects.create()


def invite(club: Club) -> Invitation:
    with changing_club(club):
        if Invitation.still_open().filter(club=club).count() >= MOST_OPEN_INVITATIONS:
            raise Refusal(
                "invitations", "{most} links are open. Cancel one first.", most=MOST_OPEN_INVITATIONS
            )
        return club.invitations.create()


@transaction.atomic
def found_club(name: str) -> tuple[Club, Invitation]:
    """Asked again for a club that still has no organizer, it gives a new link in place of the old."""
    unclaimed = Club.objects.filter(is_demo=False, organizers=None)
    club = next((each for each in unclaimed if name_key(each.name) == name_key(name)), None) or create_club(
        name
    )
    club.invitations.all().delete()
    return club, invite(club)


def cancel_invitation(invitation: Invitation) -> None:
    Invitation.objects.filter(pk=invitation.pk, used_at=None).delete()


def _use_up(invitation: Invitation) -> None:
    if not Invitation.still_open().filter(pk=invitation.pk).update(used_at=timezone.now()):
        raise Refusal("invitation_used", "This link has been used. Log in instead.")


def _new_user(username: str, password: str, *, is_staff: bool) -> User:
    taken = Refusal("username", "Someone already logs in with that name. Add your surname.", field="username")
    if logins_meant(username):
        raise taken
    try:
        return User.objects.create_user(username, password=password, is_staff=is_staff)
    except IntegrityError:
        raise taken from None


def _admit(club: Club, user: User) -> None:
    """A club's first organizer owns it."""
    with changing_club(club):
        club.organizers.add(user)
        if not club.owners.exists():
            club.owners.add(user)


@transaction.atomic
def accept_invitation(invitation: Invitation, *, username: str, password: str, club_name: str = "") -> User:
    """The site's first organizer takes over a club that a command made, and may run the demo club too."""
    _use_up(invitation)
    user, club = _new_user(username, password, is_staff=invitation.club is None), invitation.club
    if club is None:
        club = Club.objects.filter(is_demo=False, organizers=None).first() or create_club(club_name)
        rename_club(club, club_name)
    _admit(club, user)
    return user


@transaction.atomic
def join_club(invitation: Invitation, user: User) -> None:
    """For someone who can already log in."""
    assert invitation.club
    _use_up(invitation)
    _admit(invitation.club, user)


def make_owner(club: Club, user: User, *, by: Actor) -> None:
    with changing_club(club):
        if not club.owners.filter(pk=user.pk).exists():
            powers = _("An owner can invite and remove organizers, you too, and can go back to a backup.")
            question = _("Make {name} an owner?").format(name=user.get_username())
            by.must_confirm(question, [powers], _("Make an owner"))
        club.owners.add(*club.organizers.filter(pk=user.pk))


def take_ownership_back(club: Club, user: User, *, by: Actor) -> None:
    with changing_club(club):
        if club.owners.filter(pk=user.pk).exists():
            lines = [_("They go on running events. Only an owner can make them one again.")]
            question = _("Should {name} no longer be an owner?").format(name=user.get_username())
            by.must_confirm(question, lines + _on_losing_an_owner(club, user), _("No longer an owner"))
            _end_ownership(club, user)


def remove_organizer(club: Club, user: User, *, by: Actor) -> None:
    """What they did stays in the logs."""
    with changing_club(club):
        lines = [_("They can no longer open this club's pages. To come back, they need a new invitation.")]
        lines += _on_losing_an_owner(club, user)
        offer = ""
        if events_with_links(club).exists():
            lines.append(_("They may still have the links with which tables and matches are scored."))
            offer = _("Replace those links too. The table signs must then be printed again.")
        question = _("Remove {name} from the club?").format(name=user.get_username())
        by.must_confirm(question, lines, _("Remove them"), offer=offer)
        _end_ownership(club, user)
        club.organizers.remove(user)


def _on_losing_an_owner(club: Club, user: User) -> list[str]:
    if not club.owners.exclude(pk=user.pk).exists():
        raise Refusal("last_owner", "A club needs an owner. Make someone else an owner first.")
    has_seen_some = (
        club.owners.filter(pk=user.pk).exists() and Invitation.still_open().filter(club=club).exists()
    )
    return [_("The invitations that are open stop working.")] if has_seen_some else []


def _end_ownership(club: Club, user: User) -> None:
    if club.owners.filter(pk=user.pk).exists():
        club.invitations.filter(used_at=None).delete()
    club.owners.remove(user)


@transaction.atomic
def password_link(user: User) -> Invitation:
    """Only the newest works."""
    Invitation.objects.filter(user=user).delete()
    return Invitation.objects.create(user=user)


@transaction.atomic
def set_password(user: User, password: str, *, through: Invitation | None = None) -> None:
    """It logs them out everywhere else, and lifts a lock-out."""
    if through:
        _use_up(through)
    user.set_password(password)
    user.save(update_fields=["password"])
    unlock(username=user.get_username())
