"""A club's logo and colour."""

from django.urls import path

from league.views.public import look

urlpatterns = [
    path("clubs/<slug:slug>/logo-<slug:digest>.png", look.club_logo, name="club_logo"),
    path("colours/<slug:colour>.css", look.club_colour, name="club_colour"),
]
