import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0009_invitations_and_looks"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="paid_cents",
            field=models.PositiveIntegerField(help_text="0 or empty for the event's usual fee", null=True),
        ),
        migrations.AddField(
            model_name="entry",
            name="refunded",
            field=models.PositiveIntegerField(default=0, help_text="In cents"),
        ),
        migrations.AddField(
            model_name="event",
            name="cause",
            field=models.CharField(blank=True, help_text="What the money is raised for", max_length=80),
        ),
        migrations.AddField(
            model_name="event",
            name="ceremony",
            field=models.CharField(
                blank=True,
                choices=[("draw", "Draw"), ("winners", "Winners")],
                help_text="What has taken over the projector",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="currency_sign",
            field=models.CharField(blank=True, max_length=4),
        ),
        migrations.AddField(
            model_name="event",
            name="fine",
            field=models.PositiveIntegerField(default=0, help_text="In cents, for being euchred"),
        ),
        migrations.AddField(
            model_name="event",
            name="fined",
            field=models.CharField(
                choices=[
                    ("side", "Each of the partners"),
                    ("maker", "Only the maker"),
                ],
                default="side",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="revealed",
            field=models.PositiveSmallIntegerField(
                default=0, help_text="Prizes that the projector has shown"
            ),
        ),
        migrations.CreateModel(
            name="Draw",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("set_aside", models.BooleanField(default=False)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("door", "Door prize"),
                            ("fifty", "50/50 draw"),
                            ("hidden", "Hidden score"),
                            ("jackpot", "Jackpot"),
                        ],
                        max_length=10,
                    ),
                ),
                ("goods", models.CharField(blank=True, max_length=80)),
                (
                    "cents",
                    models.PositiveIntegerField(
                        default=0,
                        help_text="The prize, what tonight adds to a jackpot, or a 50/50's ticket money",
                    ),
                ),
                (
                    "carried",
                    models.PositiveIntegerField(default=0, help_text="Into a jackpot, from earlier events"),
                ),
                (
                    "target",
                    models.PositiveSmallIntegerField(
                        help_text="The score that wins, if it isn't drawn", null=True
                    ),
                ),
                ("drawn_at", models.DateTimeField(null=True)),
                ("number", models.IntegerField(help_text="The score or ticket that was drawn", null=True)),
                ("winners", models.JSONField(default=list)),
                ("guest", models.CharField(blank=True, help_text="A winner who didn't play", max_length=80)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="draws", to="league.event"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="MoneyLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("set_aside", models.BooleanField(default=False)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("donation", "Donation"),
                            ("fines", "Fines"),
                            ("sales", "Other money in"),
                            ("cost", "Cost"),
                            ("counted", "Counted at the end"),
                        ],
                        max_length=10,
                    ),
                ),
                ("cents", models.PositiveIntegerField()),
                ("times", models.PositiveSmallIntegerField(default=1)),
                ("reason", models.CharField(blank=True, max_length=200)),
                (
                    "label",
                    models.CharField(blank=True, help_text="Of the team that it counts for", max_length=80),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="money_lines",
                        to="league.event",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
    ]
