"""Log who made a change by their role."""

from typing import Any

from django.db import migrations, models

ROLES = [
    ("upcard", "Upcard"),
    ("organizer", "{user}"),
    ("table", "Table {number}"),
    ("match link", "The match's link"),
    ("home captain", "The home captain"),
    ("away captain", "The away captain"),
    ("player", "A player's phone"),
]
ROLE_OF_TABLE = {9999: "match link", 9998: "player", 9997: "home captain", 9996: "away captain"}


def name_roles(apps: Any, editor: Any) -> None:
    steps = apps.get_model("league", "LogEntry").objects
    steps.exclude(user=None).update(role="organizer")
    steps.exclude(table=None).update(role="table")
    for table, role in ROLE_OF_TABLE.items():
        steps.filter(table=table).update(role=role, table=None)


class Migration(migrations.Migration):
    dependencies = [("league", "0010_money_and_draws")]

    operations = [
        migrations.AddField(
            "logentry", "role", models.CharField(choices=ROLES, default="upcard", max_length=20)
        ),
        migrations.RunPython(name_roles),
    ]
