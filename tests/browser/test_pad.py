"""A table's phone on bad Wi-Fi, in Chromium and in WebKit, the engine of every iPhone."""

from contextlib import closing
from itertools import count

import pytest
from playwright.sync_api import expect

from tests.hall import save
from tests.nights import NAMES
from tests.programs import wait_for

pytestmark = pytest.mark.needs("chromium")

LONER = ("Went alone", "All five")
nights = count(1)


@pytest.fixture(scope="module")
def tables(hall):
    """The codes of one big night's tables, for the tests that need nothing but a new game."""
    hall.begin("Big", [f"Player {number:03}" for number in range(112)], "2 points", typed={"Rounds": 1})
    hall.go("Print")
    hall.laptop.locator(".sign .code").last.wait_for()
    hall.laptop.wait_for_load_state()
    links = [link.get_attribute("href") for link in hall.laptop.locator(".sign a").all()]
    return iter(zip(hall.laptop.locator(".sign .code").all_inner_texts(), links, strict=True))


@pytest.fixture
def link(phone, tables):
    """The phone is at a new game, whose link this is."""
    code, link = next(tables)
    phone.join(code)
    return link


def undo(phone):
    phone.press("Undo", "#queue summary")
    phone.press("Yes, undo the last one")


def test_offline_the_page_keeps_the_score_undoes_a_hand_and_says_who_won(phone, link):
    first, _, third, _ = phone.texts(".callers .choice")[:4]
    phone.wifi.loses = "everything"
    phone.save(1, *LONER)
    phone.expect_score(4, 0)
    phone.sees("Waiting on this phone")
    assert phone.is_in_view("#queue")
    assert phone.is_in_view(".scoreboard")
    phone.reach("Save the hand")
    assert phone.is_in_view("#queue")

    phone.save("pass")
    phone.save(3, "Euchred")
    phone.save(3, *LONER)
    phone.expect_score(8, 2)
    phone.save(1, "All five")
    phone.expect(".verdict", [f"That wins the game for {first} & {third}."])
    phone.expect(".scoring", [])
    undo(phone)
    phone.expect_score(8, 2)
    phone.expect(".verdict", [])
    phone.expect(".scoring h2", ["Hand 5"])
    phone.save(2, "Made it")

    phone.wifi.loses = None
    phone.expect_stored(5)
    phone.expect_score(8, 3)
    hands = [post for post in phone.wifi.posts if "number" in post]
    assert [(post["number"], post["seen"], post["more"]) for post in hands] == [
        (str(number), "0", str(5 - number)) for number in range(1, 6)
    ]
    ages = [int(post["ago"]) for post in hands]
    assert ages[0] > ages[-1] >= 0


def test_offline_the_hand_that_ended_the_game_is_undone_and_no_link_takes_the_pad_away(phone, link):
    for number in (1, 2, 3):
        phone.save(1, *LONER)
        phone.expect_stored(number)
    phone.sees("Game over")
    phone.wifi.loses = "everything"
    phone.press("Español")
    phone.sees("That needs the connection")
    phone.press("Undo", "#live summary")
    phone.press("Yes, undo hand 3")
    phone.expect_score(8, 0)
    phone.expect(".verdict", [])
    phone.sees("Waiting on this phone")
    phone.save(2, "Made it")
    phone.expect_score(8, 1)
    phone.wifi.loses = None
    phone.sees("Hand 3 is undone")
    phone.expect_stored(3)
    phone.expect_score(8, 1)
    phone.press("Español")
    phone.sees("Mesa")


def test_reconnecting_keeps_the_taps_made_for_the_next_hand(phone, link):
    phone.wifi.loses = "everything"
    phone.save(1, "Made it")
    phone.pick(2, "Went alone")
    phone.wifi.loses = None
    phone.expect_stored(1)
    assert phone.ticked() == ["2", "on"]
    phone.press("All five")
    phone.press("Save the hand")
    phone.expect_stored(2)
    phone.expect_score(1, 4)
    assert phone.ticked() == []


def test_a_double_tap_on_save_saves_one_hand_and_ticks_nothing(phone, link):
    for number in (1, 2):
        phone.pick(1, "Made it")
        phone.touch(*phone.reach("Save the hand"), times=2)
        phone.expect_stored(number)
        assert phone.ticked() == []
        phone.expect(".errors", [])


def test_a_connection_that_drops_just_after_a_hand_is_taken_leaves_the_pad_working(phone, link):
    phone.wifi.loses = "pages"
    phone.save(1, "Made it")
    phone.sees("Upcard has that, but the connection has gone")
    phone.save(2, "All five")
    phone.expect_score(1, 2)
    phone.expect(".scoring h2", ["Hand 3"])
    phone.sees("Upcard has that, but the connection has gone")
    undo(phone)
    phone.expect_score(1, 0)
    phone.wifi.loses = None
    phone.expect_stored(1)
    phone.expect_score(1, 0)


def test_hands_whose_replies_are_lost_survive_a_reload_and_count_once(phone, link):
    phone.wifi.loses = "replies"
    phone.save(1, "Made it")
    phone.save(2, "All five")
    phone.expect_score(1, 2)
    wait_for(lambda: any("number" in post for post in phone.wifi.posts))
    phone.reload()
    phone.sees("Waiting on this phone")
    phone.expect(".hands tbody td:first-child", ["1"])
    phone.expect_score(1, 2)
    phone.expect(".scoring h2", ["Hand 3"])
    phone.wifi.loses = None
    phone.expect_stored(2)
    phone.expect_score(1, 2)


def test_an_earlier_tables_tab_holds_up_neither_table(phone, tables):
    earlier = phone.join(next(tables)[0])
    phone.wifi.loses = "replies"
    phone.save(2, "All five")
    phone.join(next(tables)[0])
    phone.save(1, "Made it")
    phone.expect_score(1, 0)
    phone.sees("Waiting on this phone")
    phone.wifi.loses = None
    phone.expect_stored(1)
    phone.switch_to(earlier)
    phone.expect_stored(1)
    phone.expect_score(0, 2)


def test_a_refused_hand_that_waited_outlives_the_back_button_and_the_rest_follow_its_correction(phone, link):
    phone.wifi.loses = "everything"
    phone.pick(1, *LONER)
    phone.press("Someone didn't follow suit")
    phone.run("() => { document.querySelector('[name=renege]').value = '3'; }", None)
    phone.press("Save the hand")
    phone.sees("These rules don't allow that hand")
    phone.save(2, "Made it")
    phone.wifi.loses = None
    phone.sees("they played no card")
    tries = len(phone.wifi.posts)
    phone.back()
    wait_for(lambda: len(phone.wifi.posts) >= tries + 2 and phone.texts("#refused"))

    phone.run("() => { document.querySelector('[name=renege]').value = ''; }", None)
    phone.press("Save the hand")
    phone.expect_stored(2)
    phone.expect_score(4, 1)


def leave_two_marches_as_the_first_release_did(phone):
    phone.run(
        """() => {
            const game = document.querySelector(".scoring [name=game]").value;
            localStorage.setItem("upcard-queue", JSON.stringify([1, 2].map(number => ({
                table: document.getElementById("queue").dataset.table, address: location.pathname, query: "",
                key: `old-${number}`, game, number, words: `${number}. All five`,
                fields: [["key", `old-${number}`], ["number", `${number}`], ["game", game],
                    ["maker", "2"], ["outcome", "march"], ["renege", ""]]
            }))));
        }""",
        None,
    )


def test_hands_that_the_first_release_left_waiting_are_counted_and_sent(phone, link):
    phone.wifi.loses = "replies"
    leave_two_marches_as_the_first_release_did(phone)
    phone.reload()
    phone.expect_score(0, 4)
    phone.wifi.loses = None
    phone.expect_stored(2)
    phone.expect_score(0, 4)


def test_going_back_from_a_question_loses_no_hand_and_sending_goes_on(hall, phone, link):
    with closing(hall.open(link)) as other:
        save(other, 1, "Made it")
    phone.expect_score(1, 0)
    leave_two_marches_as_the_first_release_did(phone)
    phone.run("() => location.reload()", None)
    phone.sees("Use mine instead")
    tries = len(phone.wifi.posts)
    phone.back()
    wait_for(lambda: len(phone.wifi.posts) >= tries + 2)
    phone.press("Use mine instead")
    phone.expect_stored(2)
    phone.expect_score(0, 4)


def test_without_htmx_a_page_reloads_once_the_server_answers_but_never_over_taps(hall, phone, tables):
    (code, link), wifi = next(tables), phone.wifi
    wifi.without_htmx = True
    phone.join(code)
    with closing(hall.open(link)) as other:
        wifi.loses = "everything"
        save(other, 1, "Made it")
        phone.sees("No connection")
        phone.sees("Who called?")
        wifi.loses = None
        phone.expect_score(1, 0)

        phone.pick(2)
        save(other, 1, "All five")
    phone.sees("Something changed while you were tapping")
    phone.expect_score(1, 0)
    assert phone.ticked() == ["2"]


def test_without_htmx_a_page_never_reloads_over_waiting_hands(phone, tables):
    wifi = phone.wifi
    wifi.without_htmx = True
    phone.join(next(tables)[0])
    phone.run("() => { window.isTheSamePage = true; }", None)
    wifi.loses = "replies"
    phone.save(1, "Made it")
    polls = wait_for(lambda: any("number" in post for post in wifi.posts) and wifi.polls + 1)
    wait_for(lambda: wifi.polls > polls)
    assert phone.look("window.isTheSamePage")
    phone.expect_score(1, 0)


def test_a_game_of_a_set_number_of_deals_ends_offline_too(hall, phone):
    hall.create(f"Deals {next(nights)}", NAMES[:4])
    hall.go("Settings")
    hall.choose("on deals")
    hall.laptop.locator("[name=deals]").fill("2")
    hall.press("Save")
    hall.go("Tonight")
    hall.press("Start round 1")
    phone.join(hall.table_code())
    phone.wifi.loses = "everything"
    phone.save(1, "Made it")
    phone.save(2, "Made it")
    phone.expect(".verdict", ["That ends the game, with the score level."])
    phone.wifi.loses = None
    phone.sees("It's a draw")
    expect(hall.laptop.get_by_text("all results are in")).to_be_visible()
