"""Who runs a club: invitations, owners and passwords."""

from axes.utils import reset as unlock
from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.refusal import Refusal
from league.actions.changing import changing_club
from league.actions.club.clubs import create_club, rename_club
from league.actions.club.laptop import on_passing_the_laptop, pass_the_laptop, settle_who_runs_the_laptop
from league.actions.club.links import events_with_links, has_links_in_use
from league.actions.club.logins import end_password_links, log_out_if_clubless, on_ending_password_links
from league.actions.steps.chores import ask_for_backup
from league.actors import Actor
from league.models import Club, Invitation
from league.names import name_key
from league.reports.club.logins import logins_meant, who_runs_the_laptop
from league.runtime.backup_folder import writing_backups
from league.runtime.second_folder import is_a_laptop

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
            settle_who_runs_the_laptop()


@transaction.atomic
def accept_invitation(invitation: Invitation, *, username: str, password: str, club_name: str = "") -> User:
    """The site's first organizer takes over a club that a command made, and runs the laptop."""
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
        ask_for_backup(club)


def take_ownership_back(club: Club, user: User, *, by: Actor) -> None:
    with writing_backups(), changing_club(club):
        if club.owners.filter(pk=user.pk).exists():
            lines = [_("They go on running events. Only an owner can make them one again.")]
            question = _("Should {name} no longer be an owner?").format(name=user.get_username())
            by.must_confirm(question, lines + _on_stepping_down(club, user, by), _("No longer an owner"))
            _step_down(club, user, by)


def remove_organizer(club: Club, user: User, *, by: Actor) -> None:
    """What they did stays in the logs. Follow this with `replace_all_links`, unless the offer is taken."""
    with writing_backups(), changing_club(club):
        lines = [_("They can no longer open this club's pages. To come back, they need a new invitation.")]
        lines += _on_stepping_down(club, user, by)
        offer = ""
        if has_links_in_use(club):
            lines.append(
                _(
                    "Tables, matches and captains get new links, and the old ones stop working. "
                    "You must then print the signs again, and send the new links."
                )
            )
            offer = _("Keep the old links instead. {name} could still score with them.")
        if events_with_links(club).filter(finished=True).exists():
            lines.append(
                _("Finished events get new links for scoring, in case one is reopened. Their results stay.")
            )
        question = _("Remove {name} from the club?").format(name=user.get_username())
        by.must_confirm(question, lines, _("Remove them"), offer=offer.format(name=user.get_username()))
        _step_down(club, user, by)
        club.organizers.remove(user)
        log_out_if_clubless(user)


def _heir(club: Club, user: User, by: Actor) -> User | None:
    """Who gets the laptop, if `user` runs it and owns no other club: the owner who acts, or the oldest."""
    if user != who_runs_the_laptop() or user.owned_clubs.exclude(pk=club.pk).exists():
        return None
    others = list(club.owners.exclude(pk=user.pk).order_by("id"))
    return by.user if by.user in others else others[0]


def _whose_password_links(club: Club, heir: User | None) -> QuerySet[User]:
    """Those that they may hold. Any organizer who restores the club is shown the others' links."""
    return User.objects.all() if heir else club.organizers.all()


def _on_stepping_down(club: Club, user: User, by: Actor) -> list[str]:
    if not club.owners.exclude(pk=user.pk).exists():
        raise Refusal("last_owner", "A club needs an owner. Make someone else an owner first.")
    lines = []
    if heir := _heir(club, user, by):
        lines += on_passing_the_laptop(heir)
    elif is_a_laptop() and user == who_runs_the_laptop():
        lines.append(_("They own another club here, so they go on running this laptop and its backups."))
    if club.owners.filter(pk=user.pk).exists() and Invitation.still_open().filter(club=club).exists():
        lines.append(_("The invitations that are open stop working."))
    return lines + on_ending_password_links(_whose_password_links(club, heir))


def _step_down(club: Club, user: User, by: Actor) -> None:
    if heir := _heir(club, user, by):
        pass_the_laptop(heir)
    end_password_links(_whose_password_links(club, heir))
    if club.owners.filter(pk=user.pk).exists():
        club.invitations.filter(used_at=None).delete()
    club.owners.remove(user)
    ask_for_backup(club)


@transaction.atomic
def password_link(user: User) -> Invitation:
    """Only the newest works."""
    Invitation.objects.filter(user=user).delete()
    return Invitation.objects.create(user=user)


@transaction.atomic
def set_password(user: User, password: str, *, through: Invitation | None = None) -> None:
    """It logs them out everywhere else, ends their open link, and lifts a lock-out."""
    if through:
        _use_up(through)
    user.set_password(password)
    user.save(update_fields=["password"])
    end_password_links(User.objects.filter(pk=user.pk))
    unlock(username=user.get_username())
