"""Store what was announced, disputes, bookings, past squads, and more of a card and of a night's line."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0012_impossible_states"),
    ]

    operations = [
        migrations.AddField(
            model_name="draw",
            name="not_here",
            field=models.JSONField(default=list, help_text="Who was drawn for it, and wasn't there"),
        ),
        migrations.AddField(
            model_name="fixture",
            name="objections",
            field=models.JSONField(default=list, help_text="They count for nothing until ruled on"),
        ),
        migrations.AddField(
            model_name="nightline",
            name="conceded",
            field=models.IntegerField(default=0),
        ),
        migrations.AddField(
            model_name="nightline",
            name="given",
            field=models.IntegerField(default=0),
        ),
        migrations.AddField(
            model_name="nightline",
            name="uncounted",
            field=models.IntegerField(default=0),
        ),
        migrations.AddField(
            model_name="nightline",
            name="unscored_games",
            field=models.PositiveIntegerField(default=0, help_text="These four are as in a Record"),
        ),
        migrations.AddField(
            model_name="partnership",
            name="copy_of",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="copies",
                to="league.partnership",
            ),
        ),
        migrations.AddField(
            model_name="scorecard",
            name="euchred",
            field=models.PositiveSmallIntegerField(help_text="For the fines", null=True),
        ),
        migrations.AddField(
            model_name="scorecard",
            name="game_loners",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="stage",
            name="bookings",
            field=models.JSONField(default=dict, help_text="By slot: a match's own date, time or venue"),
        ),
        migrations.CreateModel(
            name="Announced",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("awards", models.JSONField()),
                ("fines", models.JSONField()),
                ("recounted_awards", models.JSONField(null=True)),
                ("recounted_fines", models.JSONField(null=True)),
                (
                    "event",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="announced",
                        to="league.event",
                    ),
                ),
            ],
        ),
    ]
