from importlib import import_module

from django.apps import AppConfig
from django.utils import translation

from games.words import translate_with


class LeagueConfig(AppConfig):
    name = "league"

    def ready(self) -> None:
        translate_with(translation)
        for listener in (
            "backups",
            "calendars",
            "following",
            "ratings",
            "seasons",
        ):  # to the signals of `changing()`
            import_module(f"league.actions.{listener}")
