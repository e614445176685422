"""A card that a script sends is saved or held, and any organizer settles a held one."""

import io

import pytest
from django.contrib import messages
from django.core.management import call_command

from league.actions.club.erasure import erase_player
from league.actions.play.finishing import finish
from league.models import HeldName
from league.models.base import new_token
from tests.consent import AGREED
from tests.nights import hidden_fields, words


def queue(desk, who, written="", **more):
    sent = {"who": who, "written": written} | more
    answer = desk.browser.post(desk.at("score_cards"), sent, headers={"X-Queued": new_token()})
    said = list(messages.get_messages(answer.wsgi_request))
    assert (answer.status_code, bool(said), messages.ERROR in [each.level for each in said]) == (
        204,
        True,
        False,
    )
    return desk.browser.get(desk.at("score_cards"), follow=True)


def change_format(desk, key):
    desk.event.stages.update(format_key=key)


@pytest.mark.parametrize(
    ("typed", "as_typed", "why"),
    [
        ({"who": "Frank Miller", "written": "6o"}, "Frank Miller · 6o", "Total: Enter a whole number."),
        ({"who": "Zoe Park 60"}, "Zoe Park 60", "type the score in its own box"),
        ({"who": "", "written": "60"}, "60", "Type a name."),
        ({"who": "Frank Miller"}, "Frank Miller", "Type the total, or each game."),
        ({"who": "Frank Miller", "written": "6000000"}, "Frank Miller · 6000000", "less than or equal to"),
        ({"who": "Frank Miller", "games": "9 x7\0"}, "Frank Miller · 9 x7\ufffd", "isn't a score"),
        ({"who": "77", "written": "60"}, "77 · 60", "No card has the number 77."),
    ],
)
def test_a_refused_card_is_held_as_typed_and_corrected_in_the_form(desk, typed, as_typed, why):
    queue(desk, **typed)
    page = words(desk.open("score_cards"))
    assert (f"This card doesn't count yet: {as_typed} " in page, why in page, desk.points) == (True, True, {})
    form = desk.browser.get(desk.at("score_cards"), {"held": desk.event.held_names.get().pk})
    assert f'value="{typed.get("written") or typed["who"]}"' in form.text
    page = desk.press(form, "Save the card", who="Frank Miller", written="30", games="")
    assert (desk.points, "doesn't count yet" in words(page)) == ({"Frank Miller": 30}, False)


def test_a_good_card_is_saved_and_without_a_script_a_bad_one_comes_back_in_its_form(desk):
    queue(desk, "fra", 30)
    assert 'value="6o"' in desk.card("kat", "6o").text
    assert (desk.points, HeldName.objects.count()) == ({"Frank Miller": 30}, 0)


@pytest.mark.parametrize(("button", "points"), [("Replace it", 25), ("Keep the saved card", 30)])
def test_a_second_card_waits_for_one_press_which_counts_once_and_can_be_undone(desk, button, points):
    queue(desk, "Frank Miller", 30)
    page = queue(desk, "Frank Miller", 25)
    assert "Frank Miller has a card already: 30." in words(page)
    desk.press(page, button)
    for label in ("Replace it", "Keep the saved card"):
        assert "has been answered already" in words(desk.press(page, label, csrfmiddlewaretoken=label))
    assert desk.points == {"Frank Miller": points}
    desk.undo()
    assert (desk.points, "Replace it" in words(desk.open("score_cards"))) == ({"Frank Miller": 30}, True)


def test_replacing_a_card_that_has_changed_since_asks_again(desk):
    queue(desk, "Frank Miller", 30)
    page = queue(desk, "Frank Miller", 25)
    desk.press(desk.card("Frank Miller", 28), "Replace it")
    assert ("28 becomes 25" in words(desk.press(page, "Replace it")), desk.points) == (
        True,
        {"Frank Miller": 28},
    )


def test_a_card_after_the_finish_is_held_and_counts_after_reopening(desk):
    queue(desk, "Frank Miller", 20)
    finish(desk.event, by=AGREED)
    page = queue(desk, "Kathy Jones", 30)
    assert ("To count this card, reopen it." in words(page), desk.points) == (True, {"Frank Miller": 20})
    assert "Kathy Jones · 30" in words(desk.open("share"))
    page = desk.press(page, "Reopen")
    assert "It came after the finish." in words(page)
    desk.press(page, "Save it for Kathy Jones")
    assert desk.points == {"Kathy Jones": 30, "Frank Miller": 20}


@pytest.mark.parametrize("format_key", ["mixer", "swiss", "league"])
def test_a_card_from_before_the_format_changed_is_held_and_shown_on_tonight(desk, format_key):
    queue(desk, "Frank Miller", 20)
    shown = hidden_fields(desk.open("score_cards"))["as_shown"]
    change_format(desk, format_key)
    assert "or the format changed" in words(queue(desk, "Frank Miller", games="9 7", as_shown=shown))
    page = desk.browser.get(desk.at("console"), follow=True)
    assert "This card doesn't count yet: Frank Miller · 9 7" in words(page)
    assert desk.event.stages.get().cards.get().card.total == 20


def test_a_name_in_the_wrong_box_is_erased_with_its_card(desk):
    queue(desk, "30", "Kathy Jones")
    queue(desk, "Kathy Jones 30")
    erase_player(desk.event.club.players.get(name="Kathy Jones"), by=AGREED)
    assert "Kathy" not in str(list(HeldName.objects.values()))
    assert "doesn't count yet" not in words(desk.open("score_cards"))


def test_a_held_card_travels_in_a_backup(desk, tmp_path):
    queue(desk, "Frank Miller", "6o")
    call_command("backup", tmp_path / "club.zip", stdout=io.StringIO())
    desk.event.delete()
    desk.event.club.delete()
    call_command("restore", tmp_path / "club.zip", stdout=io.StringIO())
    assert HeldName.objects.get().as_typed == "Frank Miller · 6o"
