"""Who may change what on a match card, and what happens when they differ."""

import pytest
from django.test import Client
from django.urls import reverse

from league.actions.undo import undo
from league.actors import UPCARD
from league.models import Club, Game
from league.reports.leagues.averages import averages
from tests.leagues import FIRST, lines, table, team_league
from tests.match_cards import NARROW_WIN, agree, boxes, card_address, confirm, line_up, organizers_card, send
from tests.nights import words
from tests.page_forms import forms_of

pytestmark = pytest.mark.usefixtures("matches_are_due")


@pytest.fixture
def line(club):
    return lines(team_league(club, 2))[0]


def now(line):
    return lines(line.event)[0]


def names(line, side):
    return {"name_{}_{}_{}".format(*at): name for at, name in line_up(line).items() if at[0] == side}


def takes(browser, address, side):
    [form] = (each for each in forms_of(browser.get(address)) if {"version": [str(side)]} in each.buttons)
    return browser.post(address, form.values | {"version": side}, follow=True)


def test_a_captain_fills_in_around_the_organizers_forfeits_and_sees_every_slip_at_once(organizer, line):
    send(organizers_card(line), browser=organizer, **{f"ending_{n}": "2" for n in (1, 2, 3)})
    rest = {box: score for box, score in boxes(NARROW_WIN).items() if int(box[5]) > 3}
    answer = send(home := card_address(line, 0), **rest | {"game_4_0": 1, "game_6_1": ""})
    assert {"game_4_0", "game_6_1"} == answer.context["form"].errors.keys()
    assert words(answer).count("· Forfeit") == 3
    assert send(home, answer, game_4_0=10, game_6_1=10).status_code == 302
    assert now(line).result == f"Won by {line.home.name}, 5–4."


def test_a_stand_in_plays_from_a_given_game_on(line):
    home, flo, sam = card_address(line, 0), f"{line.home.name} 6", "Sam"
    send(home, **names(line, 0), **boxes(NARROW_WIN[:3]))
    assert f"Say from which game. {flo} keeps those before it." in words(send(home, name_0_2_1=sam))
    agree(home, send(home, name_0_2_1=sam, from_0_2_1=6, **boxes(NARROW_WIN)))
    # The third home pair has games 3, 6 and 9, and wins only the first.
    played = {each.name: (each.games, each.won) for each in averages(line.event).players}
    assert (played[flo], played[sam]) == ((1, "1"), (2, "0"))


@pytest.fixture
def disputed(line):
    send(card_address(line, 0), **boxes(NARROW_WIN))
    question = send(away := card_address(line, 1), game_5_0=9, game_5_1=10)
    assert "Game 5: they have 10–9, and you have 9–10." in words(question)
    agree(away, question)
    return line


def test_both_versions_are_shown_to_all_three(organizer, disputed):
    home, away = (each.name for each in disputed.entries)
    pages = [Client().get(card_address(disputed, side)) for side in (0, 1)]
    for page in (*pages, organizer.get(organizers_card(disputed))):
        assert f"Game 5 10–9 9–10 Result Won by {home}, 5–4. Won by {away}, 5–4." in words(page)
        assert 'id="agree"' not in page.text
    assert "cards differ" in words(organizer.get(reverse("organize_fixtures", args=[disputed.event.slug])))
    assert table(disputed.event, "match_points") == {home: 2, away: 0}


@pytest.mark.parametrize(("side", "score"), [(0, [5, 4]), (1, [4, 5])])
def test_the_organizer_rules_and_can_undo_it(organizer, disputed, side, score):
    opened = Client().get(losers := card_address(disputed, 1 - side))
    assert "This card is settled" in words(takes(organizer, organizers_card(disputed), side))
    assert now(disputed).score == score
    assert "This card is settled. Ask" in words(send(losers, opened, game_1_1=3))
    undo(disputed.event.log.first(), by=UPCARD)
    assert now(disputed).score == [5, 4]
    assert "The captains' cards differ" in words(organizer.get(organizers_card(disputed)))


def test_a_captain_can_give_way_but_cannot_rule_for_their_own_side(disputed):
    address = card_address(disputed, 1)
    [form] = (each for each in forms_of(Client().get(address)) if {"version": ["0"]} in each.buttons)
    own = Client().post(address, form.values | {"version": 1}, follow=True)
    assert ("The captains' cards differ" in words(own), now(disputed).score) == (True, [5, 4])
    assert "This card is settled" in words(takes(Client(), card_address(disputed, 0), 1))
    assert now(disputed).score == [4, 5]


def test_a_signed_line_up_is_closed(club, line):
    home, link = card_address(line, 0), reverse("match_card", args=[line.fixture.token])
    send(home, **names(line, 0), **boxes(NARROW_WIN))
    opened = {address: Client().get(address) for address in (home, link)}
    confirm(card_address(line, 1))
    for address, page in opened.items():
        assert "This card is settled. Ask" in words(send(address, page, name_0_0_0="Ringer", from_0_0_0=1))
    assert not club.players.filter(name="Ringer").exists()


def test_a_captain_cannot_overwrite_a_game_that_the_organizer_entered(organizer, line):
    opened = Client().get(home := card_address(line, 0))
    send(organizers_card(line), browser=organizer, game_1_0=4, game_1_1=10)
    assert "This game is settled: 4–10" in words(send(home, opened, game_1_0=10, game_1_1=4))
    assert Game.of(line.event).first().scores == [4, 10]


def test_an_organizer_who_saves_the_same_scores_signs_them(organizer, line):
    opened = organizer.get(organizers_card(line))
    send(home := card_address(line, 0), **boxes(NARROW_WIN))
    before = Client().get(home)
    send(organizers_card(line), opened, organizer, **boxes(NARROW_WIN))
    assert "This card is settled. Ask" in words(send(home, before, game_1_0=9, game_1_1=10))
    assert now(line).score == [5, 4]


def test_a_captain_marks_a_game_as_forfeited_or_ended_by_time(line):
    send(card_address(line, 0), ending_1="2", ending_2="time", game_2_0=7, game_2_1=3)
    first, second, *_others = Game.of(line.event)
    assert (first.absent, second.scores, second.finished) == ([2], [7, 3], True)
    assert now(line).score == [2, 0]


def test_a_level_play_off_card_asks_for_the_decider(club):
    [line] = lines(team_league(club, 2, format_key="team-cup", pairs=2))
    send(home := card_address(line, 0), **boxes([(10, 0), (0, 10)] * 2))
    assert "level at 2–2, so nobody goes through yet" in words(Client().get(home))
    send(home, game_5_0=3, game_5_1=10)
    assert now(line).result == f"Won by {line.away.name}, 3–2."


def test_a_result_for_the_return_match_asks_whether_it_is_the_right_leg(club, monkeypatch):
    monkeypatch.setattr(Club, "today", lambda _club: FIRST)
    first, second = lines(event := team_league(club, 2, cycles=2))
    question = send(address := card_address(second, 0), bare_0=5, bare_1=4)
    assert f"They also meet on March 4, 2099, as {first.title}" in words(question)
    assert not any(each.is_in for each in lines(event))
    agree(address, question)
    assert send(card_address(first, 0), bare_0=5, bare_1=4).status_code == 302
    assert all(each.is_in for each in lines(event))
