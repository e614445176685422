from typing import Any

from django.db import migrations, models


def as_typed(apps: Any, schema_editor: Any) -> None:
    """A held card was stored as numbers, and is now the text of its boxes."""
    for held in apps.get_model("league", "HeldName").objects.exclude(card={}):
        card = held.card
        boxes = {
            "written": card["written"],
            "games": " ".join("-" if each is None else str(each) for each in card["games"]),
            "loners": " ".join(map(str, card["game_loners"])) or card["loners"],
            "euchred": card["euchred"],
        }
        held.card = {name: "" if value is None else str(value) for name, value in boxes.items()}
        held.save(update_fields=["card"])


class Migration(migrations.Migration):
    dependencies = [("league", "0016_held_scores")]

    operations = [
        migrations.AddField(
            model_name="heldname", name="reason", field=models.TextField(blank=True, default="")
        ),
        migrations.RunPython(as_typed),
    ]
