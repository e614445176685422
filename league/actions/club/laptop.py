"""Hand on the duty of running the laptop. It is always an owner's, and is stored as `is_staff`.

It brings the switch for phones, the second folder and the demo club. A hosted site has only the demo.
"""

from dataclasses import replace

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _

from games.refusal import Refusal
from league.actions.changing import changing_club
from league.actions.club.logins import end_password_links, log_out_if_clubless, on_ending_password_links
from league.actions.steps.chores import ask_for_backup
from league.actors import Actor
from league.models import Club
from league.reports.club.logins import owners_in_line, who_runs_the_laptop
from league.runtime.backup_folder import writing_backups
from league.runtime.second_folder import SecondFolder, is_a_laptop


def hand_laptop_on(club: Club, heir: User, *, by: Actor) -> None:
    with writing_backups(), changing_club(club):
        if (holder := who_runs_the_laptop()) == heir:
            return
        if not is_a_laptop() or holder != by.user:
            raise Refusal("not_your_laptop", "Only the owner who runs this laptop can hand it on.")
        if not club.owners.filter(pk=heir.pk).exists():
            raise Refusal("not_an_owner", "Only an owner can run this laptop. Make them an owner first.")
        question = _("Hand this laptop on to {name}?").format(name=heir.get_username())
        lines = on_passing_the_laptop(heir) + on_ending_password_links(User.objects.all())
        by.must_confirm(question, lines, _("Hand the laptop on"))
        pass_the_laptop(heir)


def on_passing_the_laptop(heir: User) -> list[str]:
    if not is_a_laptop():
        return []
    duty = _("{name} will run this laptop: letting phones in, and choosing where backups are copied.")
    lines = [duty.format(name=heir.get_username())]
    if folder := SecondFolder.read().path:
        stop = _("Backups will no longer be copied to {folder}. Those that are there already stay there.")
        lines.append(stop.format(folder=folder))
    return lines


def pass_the_laptop(heir: User) -> None:
    """Call this while `writing_backups`, or a backup under way would put the second folder back."""
    User.objects.filter(is_staff=True).update(is_staff=False)
    User.objects.filter(pk=heir.pk).update(is_staff=True)
    end_password_links(User.objects.all())  # Whoever had the laptop could make one for anybody.
    if (second := SecondFolder.read()).path:
        replace(second.changed_to(""), stopped=second.path).save()
    for club in Club.objects.all():
        ask_for_backup(club)


def settle_who_runs_the_laptop() -> None:
    """Older data and backups may leave the duty with nobody, or with someone who is no longer an owner."""
    if not (heir := owners_in_line().first()):
        return
    holder = who_runs_the_laptop()
    if holder and not holder.owned_clubs.exists():
        with writing_backups(), transaction.atomic():
            pass_the_laptop(heir)
            log_out_if_clubless(holder)
    elif not holder and is_a_laptop():
        User.objects.filter(pk=heir.pk).update(is_staff=True)
