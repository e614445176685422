from importlib import import_module

from django.apps import AppConfig
from django.utils import translation

from games.words import translate_with

# To the signals of `changing()`.
LISTENERS = ("club.backups", "club.calendars", "club.ratings", "leagues.seasons", "play.follow_up")


class LeagueConfig(AppConfig):
    name = "league"

    def ready(self) -> None:
        translate_with(translation)
        for listener in LISTENERS:
            import_module(f"league.actions.{listener}")
