"""Seasons."""

from django.urls import include, path

from league.views.organizer.club import seasons
from league.views.organizer.events import creating
from league.views.public import seasons as public

organizers_seasons = [
    path("", seasons.seasons, name="seasons"),
    path("new/", seasons.edit_season, name="new_season"),
    path("<int:season_id>/", seasons.season_page, name="organize_season"),
    path("<int:season_id>/table.<sheet:kind>", seasons.season_file, name="organize_season_file"),
    path("<int:season_id>/edit/", seasons.edit_season, name="edit_season"),
    path("<int:season_id>/delete/", seasons.delete_season, name="delete_season"),
    path("<int:season_id>/play-off/", seasons.play_off, name="season_play_off"),
    path("<int:season_id>/nights/<slug:who>/", seasons.card_page, name="organize_season_card"),
]

urlpatterns = [
    path("clubs/<slug:slug>/seasons/<int:season_id>/", public.season_page, name="season"),
    path(
        "clubs/<slug:slug>/seasons/<int:season_id>/nights/<slug:who>/", public.card_page, name="season_card"
    ),
    path(
        "clubs/<slug:slug>/seasons/<int:season_id>/table.<sheet:kind>", public.season_file, name="season_file"
    ),
    path("organize/clubs/<slug:slug>/seasons/", include(organizers_seasons)),
    path("organize/events/<slug:slug>/again/", creating.same_again, name="same_again"),
]
