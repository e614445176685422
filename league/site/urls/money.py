"""Prizes and takings."""

from django.urls import path

from league.views.organizer.events import fees, prizes
from league.views.public import prizes as public_prizes

urlpatterns = [
    path("events/<slug:slug>/prizes/", public_prizes.prizes_page, name="prizes"),
    path("organize/events/<slug:slug>/prizes/", prizes.prizes_page, name="set_prizes"),
    path("organize/events/<slug:slug>/prizes/remove/", prizes.remove_prizes, name="remove_prizes"),
    path("organize/events/<slug:slug>/print/prizes/", prizes.prize_sheet, name="print_prizes"),
    path("organize/events/<slug:slug>/door/<int:entry_id>/paid/", fees.paid, name="paid"),
]
