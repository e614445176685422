"""Erasing a name that only an event's log still holds."""

from django.urls import reverse

from league.actions.events.money_lines import add_line
from league.models import MoneyLine, Player
from tests.consent import AGREED
from tests.desk import Desk
from tests.nights import planned, words


def test_a_name_that_was_typed_and_undone_is_erased_from_the_players_page(organizer, club):
    desk = Desk(organizer, planned(club))
    desk.door("Zelda Quill")
    desk.undo()
    add_line(MoneyLine(event=desk.event, kind="donation", cents=500, reason="From Zelda Quill"), by=AGREED)
    assert "Zelda Quill" in words(desk.open("log"))
    asked = desk.press(organizer.get(reverse("players", args=[club.slug])), "Erase")
    assert "Erase Zelda Quill?" in words(asked)
    page = desk.press(asked, "Erase them for good")
    assert "They are erased." in words(page)
    assert [each for each in (page, desk.open("log"), desk.open("money")) if "Quill" in each.text] == []
    assert not Player.objects.filter(name__contains="Quill").exists()
    assert desk.members == ["Ann", "Bo", "Cy", "Di"]
