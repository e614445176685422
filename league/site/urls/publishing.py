"""A club's public page, and what it shares beyond this site."""

from django.urls import path

from league.views.organizer.events import sharing
from league.views.public import clubs, embeds, sign_ups

urlpatterns = [
    path("clubs/<slug:slug>/", clubs.club_home, name="club_home"),
    path("clubs/<slug:slug>/seasons/<int:season_id>/embed/", embeds.season_embed, name="season_embed"),
    path("events/<slug:slug>/embed/", embeds.event_embed, name="event_embed"),
    path("events/<slug:slug>/sign-up/", sign_ups.sign_up_page, name="sign_up"),
    path("signed-up/<slug:token>/", sign_ups.signed_up, name="signed_up"),
    path("organize/events/<slug:slug>/share/", sharing.share_page, name="share"),
]
