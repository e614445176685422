from typing import Any

import django.core.validators
import django.db.models.deletion
from django.db import migrations, models
from django.db.models import Value
from django.db.models.functions import Cast, Concat

import league.models.base


def give_uids(apps: Any, schema_editor: Any) -> None:
    """A player's is the one that `older_uid` gives them in the backups made so far."""
    Club, Erasure, Player = (apps.get_model("league", name) for name in ("Club", "Erasure", "Player"))
    for pk in list(Club.objects.values_list("pk", flat=True)):
        Club.objects.filter(pk=pk).update(uid=league.models.base.new_uid())
    club, player = (Cast(column, models.CharField()) for column in ("club_id", "id"))
    Player._base_manager.update(uid=Concat(club, Value("."), player))
    Erasure.objects.bulk_create(
        Erasure(club_id=each.club_id, uid=each.uid, stand_in=each.name)
        for each in Player._base_manager.filter(erased=True)
    )


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0017_held_cards"),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="uid",
            field=models.CharField(
                default=league.models.base.new_uid,
                help_text="In the names of its backups",
                max_length=10,
                validators=[django.core.validators.RegexValidator("\\A[0-9a-f]{10}\\Z")],
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="uid",
            field=models.CharField(
                default=league.models.base.new_token, help_text="The same in every backup", max_length=32
            ),
        ),
        migrations.AlterField(
            model_name="job",
            name="kind",
            field=models.CharField(
                choices=[
                    ("plan", "Plan"),
                    ("advance", "Advance"),
                    ("ratings", "Ratings"),
                    ("import", "Import"),
                    ("backup", "Backup"),
                    ("lines", "Lines"),
                    ("cleaning", "Cleaning"),
                ],
                default="plan",
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="Erasure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uid", models.CharField(help_text="The player's, or the sign-up's token", max_length=32)),
                ("stand_in", models.CharField(blank=True, max_length=80)),
                ("digests", models.JSONField(default=list)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="erasures", to="league.club"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [models.UniqueConstraint(fields=("club", "uid"), name="erased_once")],
            },
        ),
        migrations.RunPython(give_uids, migrations.RunPython.noop),
    ]
