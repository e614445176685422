"""Have the database refuse rows that no action makes."""

from django.db import migrations
from django.db.models import CheckConstraint, F, Q

AWARDS = ["average", "fixed", "nothing"]
ROLES = ["upcard", "organizer", "table", "match link", "home captain", "away captain", "player"]
CHECKS = [
    ("adjustment", "adjustment_is_not_zero", ~Q(points=0)),
    ("draw", "draw_kind_is_known", Q(kind__in=["door", "fifty", "hidden", "jackpot"])),
    ("entry", "entry_role_is_known", Q(role__in=["", "floater", "struck"])),
    ("entry", "only_a_paid_fee_has_an_amount", Q(paid=True) | Q(paid_cents=None)),
    ("event", "awards_are_known", Q(sit_out__in=AWARDS, missed__in=AWARDS)),
    ("event", "fined_is_known", Q(fined__in=["side", "maker"])),
    ("event", "ceremony_is_known", Q(ceremony__in=["", "draw", "winners"])),
    ("game", "games_and_dealers_count_from_1", Q(number__gte=1, first_dealer__gte=1)),
    ("game", "only_a_finished_game_is_decided", Q(finished=True) | Q(winner=None, withdrawn=False)),
    ("game", "verdict_is_known", Q(verdict__in=["", "awaited", "confirmed", "disputed"])),
    ("invitation", "invitation_has_one_purpose", Q(club=None) | Q(user=None)),
    ("job", "job_has_one_owner", Q(stage=None) | Q(club=None)),
    ("logentry", "actor_role_is_known", Q(role__in=ROLES)),
    ("logentry", "only_a_table_has_a_number", Q(role="table") ^ Q(table=None)),
    ("match", "only_a_bare_score_is_in_points", Q(score_is_points=False) | Q(score__isnull=False)),
    ("merge", "merge_is_of_two_records", ~Q(kept=F("gone"))),
    ("moneyline", "a_line_counts_at_least_once", Q(times__gte=1)),
    ("nightline", "line_is_someones", Q(player__isnull=False) | Q(partnership__isnull=False)),
    ("nightline", "points_are_a_fraction", Q(denominator__gte=1)),
    (
        "place",
        "only_the_seated_have_a_position",
        Q(match=None, position=0) | Q(match__isnull=False, position__gte=1),
    ),
    ("recordedhand", "hands_count_from_1", Q(number__gte=1)),
    ("round", "rounds_count_from_1", Q(number__gte=1)),
    ("seat", "seats_count_from_1", Q(number__gte=1, from_hand__gte=1)),
    ("stage", "stages_count_from_1", Q(number__gte=1)),
]


class Migration(migrations.Migration):
    dependencies = [("league", "0011_actor_roles")]

    operations = [
        migrations.AddConstraint(model, CheckConstraint(condition=condition, name=name))
        for model, name, condition in CHECKS
    ]
