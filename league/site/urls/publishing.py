"""A club's public page, and what it shares beyond this site."""

from django.urls import path

from league.views.help import help_page
from league.views.organizer.events import invitations, sharing
from league.views.public import clubs, embeds, events, sign_ups

urlpatterns = [
    path("help/", help_page, name="help"),
    path("clubs/<slug:slug>/", clubs.club_home, name="club_home"),
    path("clubs/<slug:slug>/seasons/<int:season_id>/embed/", embeds.season_embed, name="season_embed"),
    path("events/<slug:slug>/embed/", embeds.event_embed, name="event_embed"),
    path(
        "clubs/<slug:slug>/seasons/<int:season_id>/embed/top-<int:number>.html",
        embeds.season_embed,
        name="season_top_embed",
    ),
    path("events/<slug:slug>/embed/top-<int:number>.html", embeds.event_embed, name="event_top_embed"),
    path("events/<slug:slug>/event.ics", events.calendar_download, name="event_calendar"),
    path("events/<slug:slug>/sign-up/", sign_ups.sign_up_page, name="sign_up"),
    path("signed-up/<slug:token>/", sign_ups.signed_up, name="signed_up"),
    path("organize/events/<slug:slug>/share/", sharing.share_page, name="share"),
    path("organize/events/<slug:slug>/share/results.png", sharing.results_picture, name="results_picture"),
    path("organize/clubs/<slug:slug>/site.zip", sharing.download_site, name="download_site"),
    path("organize/events/<slug:slug>/invite/", invitations.invite_people, name="invite_people"),
    path("organize/events/<slug:slug>/invite/forget/", invitations.forget_details, name="forget_details"),
    path("organize/events/<slug:slug>/invite/poster/", invitations.poster, name="print_poster"),
]
