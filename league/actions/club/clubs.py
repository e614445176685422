"""Clubs and their saved rules."""

from django.db.models import Q

from games.rules import Rules
from league.actions.changing import changing_club
from league.actions.club.slugs import free_slug
from league.actions.steps.calendars import revise_fixtures
from league.models import Club, RuleSet
from league.names import checked_name
from league.reports.club.clubs import find_club

UNNAMED_CLUB = "My club"


def create_club(name: str, *, is_demo: bool = False) -> Club:
    name = checked_name(name)
    return Club.objects.create(name=name, slug=free_slug(Club, name), is_demo=is_demo)


def chosen_or_first_club(name: str | None) -> Club:
    """The club that a command is for. With none yet, the first is created."""
    return find_club(name) or create_club(name or UNNAMED_CLUB)


def forget_unused_club(club: Club) -> None:
    """One that was created for a command which then failed."""
    Club.objects.filter(pk=club.pk, organizers=None, events=None, players=None).delete()


def rename_club(club: Club, name: str) -> None:
    with changing_club(club):
        club.name = checked_name(name)
        club.save(update_fields=["name"])


def edit_club(club: Club, *, name: str, about: str, short_names: bool, time_zone: str) -> None:
    with changing_club(club):
        if (club.time_zone, club.short_names) != (time_zone, short_names):
            revise_fixtures(Q(match__round__stage__event__club=club))
        club.name, club.about, club.short_names, club.time_zone = (
            checked_name(name),
            about,
            short_names,
            time_zone,
        )
        club.save(update_fields=["name", "about", "short_names", "time_zone"])


def save_rule_set(club: Club, name: str, rules: Rules) -> RuleSet:
    """Events hold their own copy, so saving over a name never changes the past."""
    with changing_club(club):
        saved, _ = club.rule_sets.update_or_create(
            name=checked_name(name, "save_as"), defaults={"stored_rules": rules.to_json()}
        )
    return saved


def forget_rule_set(rule_set: RuleSet) -> None:
    with changing_club(rule_set.club):
        rule_set.delete()
