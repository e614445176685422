"""However a season is written, and as it grows, an import gives the true table or asks."""

import datetime
from collections import Counter
from random import Random

import pytest
from django.core.management import CommandError
from django.db import transaction

from league.actions.club.players import edit_player
from league.models import Event, Player
from tests.made_up_seasons import PEOPLE, Secretary, play_a_night
from tests.passes import quick_or_full

pytestmark = pytest.mark.django_db


def grow_a_season(seed, upcard, path):
    """Gives whether it came to its end with no question but that of day and month."""
    lot = Random(seed)
    secretary, people, halves = Secretary.drawn(lot), lot.sample(PEOPLE, 7), lot.random() < 0.3
    first = datetime.date(2025, lot.choice([1, 3, 10, 12, 12]), lot.randint(1, 28))
    nights, renamed = [], {}
    for turn in range(3):
        options = ["--date", str(first)] if turn == 0 or lot.random() < 0.3 else []
        nights += [play_a_night(lot, people[: 5 + turn], halves=halves) for _ in range(lot.randint(1, 2))]
        if turn and lot.random() < 0.4:
            nights[0][lot.choice(list(nights[0]))] += 3
            options.append("--update")
        if turn == 2 and lot.random() < 0.3:
            player = Player.objects.get(name=lot.choice(list(nights[0])))
            renamed[player.name] = "Zelda Quist"
            edit_player(player, name="Zelda Quist", retired=False)
        path.write_bytes(secretary.write(first, nights))
        command = ["import_results", str(path), "--event", f"Sheet {turn}", "--season", "Winter", *options]
        stored = list(Event.objects.values_list("pk", "results_revision"))
        try:
            try:
                upcard(*command)
            except CommandError as refusal:
                if "--date-order" not in str(refusal) and "--same" not in str(refusal):
                    raise
                same = [f"--same={old}={new}" for old, new in renamed.items()]
                upcard(*command, "--date-order", secretary.date_order or "dmy", *same)
        except CommandError as refusal:
            question = str(refusal)
        else:
            question = ""
        if question:
            assert "--answer" in question, (seed, secretary, question)
            assert list(Event.objects.values_list("pk", "results_revision")) == stored
            return False
        true = Counter()
        for night in nights:
            true.update({renamed.get(name, name): points for name, points in night.items()})
        table = upcard("season_standings", "Winter", "--json")["rows"]
        assert {row["name"]: row["points"] for row in table} == true, (seed, secretary)
        dates = [first + datetime.timedelta(weeks=week) for week in range(len(nights))]
        assert sorted(Event.objects.values_list("date", flat=True)) == dates, (seed, secretary)
        assert Player.objects.count() == len(true), (seed, secretary)
    return True


def test_a_season_that_grows_gives_the_true_table_or_a_question(upcard, tmp_path):
    ended = []
    for seed in range(quick_or_full(12, 200)):
        with transaction.atomic():
            ended.append(grow_a_season(seed, upcard, tmp_path / "season"))
            transaction.set_rollback(True)
    assert sum(ended) >= 0.9 * len(ended)
