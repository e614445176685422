"""Prizes and takings."""

from django.urls import path

from league.views.organizer.events import draws, fees, prizes, takings
from league.views.public import prizes as public_prizes

urlpatterns = [
    path("events/<slug:slug>/prizes/", public_prizes.prizes_page, name="prizes"),
    path("organize/events/<slug:slug>/prizes/", prizes.prizes_page, name="set_prizes"),
    path("organize/events/<slug:slug>/prizes/remove/", prizes.remove_prizes, name="remove_prizes"),
    path("organize/events/<slug:slug>/print/prizes/", prizes.prize_sheet, name="print_prizes"),
    path("organize/events/<slug:slug>/door/<int:entry_id>/paid/", fees.paid, name="paid"),
    path(
        "organize/events/<slug:slug>/door/sign-ups/<int:sign_up_id>/paid/", fees.paid_ahead, name="paid_ahead"
    ),
    path("organize/events/<slug:slug>/prizes/categories/", prizes.categories_page, name="categories"),
    path("organize/events/<slug:slug>/money/", takings.money_page, name="money"),
    path("organize/events/<slug:slug>/money/add/", takings.add_money, name="add_money"),
    path("organize/events/<slug:slug>/money/remove/", takings.remove_money, name="remove_money"),
    path("organize/events/<slug:slug>/print/money/", takings.money_sheet, name="print_money"),
    path("organize/events/<slug:slug>/draws/", draws.draws_page, name="draws"),
    path("organize/events/<slug:slug>/draws/<int:draw_id>/", draws.draw, name="draw"),
    path("organize/events/<slug:slug>/draws/<int:draw_id>/tickets/", draws.fifty_fifty, name="fifty_fifty"),
    path("organize/events/<slug:slug>/reveal/", draws.reveal_page, name="reveal"),
    path("organize/events/<slug:slug>/reveal/end/", draws.clear_projector, name="clear_projector"),
]
