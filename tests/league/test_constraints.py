"""The database refuses what no action makes."""

import pytest
from django.apps import apps
from django.db import IntegrityError, models, transaction

from tests.busy_club import fill

IMPOSSIBLE = {
    "adjustment_is_not_zero": {"points": 0},
    "draw_kind_is_known": {"kind": "raffle"},
    "entry_role_is_known": {"role": "ghost"},
    "only_a_paid_fee_has_an_amount": {"paid": False, "paid_cents": 500},
    "awards_are_known": {"missed": "double"},
    "fined_is_known": {"fined": "all"},
    "ceremony_is_known": {"ceremony": "toast"},
    "games_and_dealers_count_from_1": {"first_dealer": 0},
    "only_a_finished_game_is_decided": {"finished": False, "winner": 1},
    "verdict_is_known": {"verdict": "maybe"},
    "actor_role_is_known": {"role": "umpire", "table": None},
    "only_a_table_has_a_number": {"role": "home captain", "table": 9997},
    "only_a_bare_score_is_in_points": {"score_is_points": True, "score": None},
    "merge_is_of_two_records": {"kept": 1, "gone": 1},
    "a_line_counts_at_least_once": {"times": 0},
    "line_is_someones": {"player": None, "partnership": None},
    "points_are_a_fraction": {"denominator": 0},
    "only_the_seated_have_a_position": {"match": None, "position": 1},
    "hands_count_from_1": {"number": 0},
    "rounds_count_from_1": {"number": 0},
    "seats_count_from_1": {"from_hand": 0},
    "stages_count_from_1": {"number": 0},
}


def test_each_impossible_state_is_refused_by_name(club):
    fill(club)
    models_by_check = {
        check.name: model
        for model in apps.get_app_config("league").get_models()
        for check in model._meta.constraints
        if isinstance(check, models.CheckConstraint)
    }
    for name, values in IMPOSSIBLE.items():
        rows = models_by_check[name]._base_manager
        with pytest.raises(IntegrityError, match=name), transaction.atomic():
            rows.filter(pk=rows.first().pk).update(**values)
