from django.apps import AppConfig
from django.utils import translation

from games.words import translate_with


class LeagueConfig(AppConfig):
    name = "league"

    def ready(self) -> None:
        translate_with(translation)
