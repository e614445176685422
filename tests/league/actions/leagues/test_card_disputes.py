"""Who may change what on a match card, and what happens when they differ."""

import pytest
from django.test import Client
from django.urls import reverse

from games.rules import Final
from league.actions.events.stages import choose_next_stage
from league.actions.leagues.fixtures import forfeit_match
from league.actions.play.scoring import enter_final
from league.actions.undo import undo
from league.actors import UPCARD, NeedsConfirming
from league.choices import NextStage
from league.models import Club, Game
from league.reports.leagues.averages import averages
from tests.consent import AGREED
from tests.leagues import FIRST, lines, table, team_league
from tests.match_cards import NARROW_WIN, agree, boxes, card_address, confirm, line_up, organizers_card, send
from tests.nights import hidden_fields, words
from tests.page_forms import forms_of
from tests.usual import set_up_next_stage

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
    assert f"Say when this player took over from {flo}." in words(send(home, name_0_2_1=sam))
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
        assert (
            f"{home} Game 5: 10–9 Won by {home}, 5–4. The card of {away} Game 5: 9–10 Won by {away}"
            in words(page)
        )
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


def test_what_one_captain_changes_during_a_dispute_is_not_put_on_the_others_card(organizer, disputed):
    send(card_address(disputed, 0), game_6_0=10, game_6_1=0)
    page = words(organizer.get(organizers_card(disputed)))
    assert f"Game 5: 9–10 Game 6: 0–10 Won by {disputed.away.name}, 5–4." in page
    takes(organizer, organizers_card(disputed), 1)
    assert now(disputed).score == [4, 5]


def test_an_organizer_who_corrects_the_game_on_its_own_page_has_ruled(organizer, disputed):
    enter_final(Game.of(disputed.event).get(number=5), Final((10, 7)), by=AGREED)
    assert "cards differ" not in words(organizer.get(organizers_card(disputed)))


def test_a_change_of_name_neither_signs_nor_unsigns(line):
    home, away = card_address(line, 0), card_address(line, 1)
    send(away, **names(line, 1))
    send(home, **boxes(NARROW_WIN))
    agree(away, send(away, name_1_0_0="Sam", from_1_0_0=1))
    assert f"{line.away.name} has still to confirm" in words(Client().get(home))
    assert "they have 10–9, and you have 9–10" in words(send(away, game_5_0=9, game_5_1=10))


def test_a_score_typed_over_a_forfeit_is_refused_until_the_list_is_changed(line):
    send(home := card_address(line, 0), ending_1="2")
    assert "A forfeit has no score to type" in words(send(home, game_1_1=4))
    send(home, game_1_1=4, ending_1="")
    assert (Game.of(line.event).first().scores, Game.of(line.event).first().absent) == ([10, 4], [])


@pytest.fixture
def after_a_decider(club):
    """The home side has sent 2–2, and won the deciding game."""
    [line] = lines(team_league(club, 2, format_key="team-cup", pairs=2))
    send(card_address(line, 0), **boxes([(10, 0), (0, 10)] * 2))
    send(card_address(line, 0), game_5_0=10, game_5_1=3)
    return line


def test_a_version_that_needs_no_decider_is_won_without_it(after_a_decider):
    line, home, away = after_a_decider, *(card_address(after_a_decider, side) for side in (0, 1))
    agree(away, send(away, game_1_0=0, game_1_1=10))
    assert f"Game 1: 0–10 Won by {line.away.name}, 3–1." in words(Client().get(home))
    assert "Deciding game: 10–3 is set aside" in words(question := takes(Client(), home, 1))
    assert "This card is settled" in words(agree(home, question))
    assert now(line).result == f"Won by {line.away.name}, 3–1."


def test_a_captain_corrects_their_own_card_so_that_its_decider_goes(after_a_decider):
    home = card_address(after_a_decider, 0)
    agree(home, send(home, game_2_0=10, game_2_1=0))
    assert now(after_a_decider).score == [3, 1]


def test_play_offs_are_not_seeded_over_a_dispute_without_asking(disputed):
    choose_next_stage(disputed.event, NextStage("team-cup"), by=UPCARD)
    with pytest.raises(NeedsConfirming, match="The one that came first will stand"):
        set_up_next_stage(disputed.event, by=UPCARD)


def sent(line, side, **typed):
    """With a yes to any question."""
    answer = send(address := card_address(line, side), **typed)
    return agree(address, answer) if "confirmed" in hidden_fields(answer) else answer


AWAY_WIN = boxes([each[::-1] for each in NARROW_WIN])
BARE_WIN, BARE_LOSS = {"bare_0": 5, "bare_1": 4}, {"bare_0": 3, "bare_1": 6}
SLIP = {"game_4_0": 9, "game_4_1": 10, "game_5_0": 9, "game_5_1": 10}


@pytest.mark.parametrize(
    "sendings",
    [
        [(0, BARE_WIN), (1, AWAY_WIN), (0, {"bare_0": 6, "bare_1": 3})],
        [(0, BARE_WIN), (1, BARE_LOSS), (1, AWAY_WIN | {"bare_0": "", "bare_1": ""})],
        [(0, BARE_WIN), (1, BARE_LOSS), (0, boxes(NARROW_WIN)), (1, {"bare_0": 4, "bare_1": 5})],
        [(0, boxes(NARROW_WIN)), (1, {"game_5_0": 9, "game_5_1": 10}), (0, {"bare_0": 6, "bare_1": 3})],
        [(0, boxes(NARROW_WIN)), (1, SLIP), (1, {"game_4_0": 10, "game_4_1": 9})],
        [(0, BARE_WIN), (1, {"bare_0": 4, "bare_1": 5}), (0, boxes(NARROW_WIN)), (1, {})],
    ],
)
def test_a_captains_version_is_the_last_that_they_sent_whatever_the_other_does(organizer, line, sendings):
    for side, typed in sendings:
        sent(line, side, **typed)
    assert now(line).outcome.winner == 0
    answer = takes(organizer, address := organizers_card(line), 1)
    if "confirmed" in hidden_fields(answer):
        agree(address, answer, organizer)
    assert now(line).result == f"Won by {line.away.name}, 5–4."


def test_emptying_the_others_bare_score_disputes_it(line):
    sent(line, 0, **BARE_WIN)
    assert "The captains' cards differ" in words(sent(line, 1, bare_0="", bare_1=""))


def test_the_total_of_a_captains_own_games_does_not_replace_them(line):
    sent(line, 0, **BARE_WIN)
    sent(line, 1, **AWAY_WIN)
    sent(line, 1, bare_0=4, bare_1=5)
    assert "Game 9: 10–0" in words(Client().get(card_address(line, 0)))


def test_a_total_is_checked_against_a_captains_own_games(line):
    sent(line, 0, **BARE_WIN)
    sent(line, 1, **AWAY_WIN)
    assert "The games make 4–5" in words(sent(line, 1, **BARE_WIN))


@pytest.mark.parametrize("objection", [BARE_LOSS, {"game_1_0": 3, "game_1_1": 10}])
def test_typing_the_others_bare_score_after_all_agrees_to_it(line, objection):
    for side, typed in ((0, BARE_WIN), (1, objection), (1, BARE_WIN)):
        sent(line, side, **typed)
    assert "This card is settled" in words(Client().get(card_address(line, 0)))


def test_games_sent_with_their_total_count_once_and_the_same_card_signs(line):
    pages = {address: Client().get(address) for address in (card_address(line, side) for side in (0, 1))}
    home, away = pages
    for address in (home, home, away):
        assert send(address, pages[address], **boxes(NARROW_WIN), **BARE_WIN).status_code == 302
    assert ("This card is settled" in words(Client().get(home)), now(line).games_in) == (True, 9)


def test_a_bare_score_that_the_others_games_come_to_make_agrees_with_them(line):
    for side, typed in ((0, BARE_WIN), (1, BARE_LOSS), (0, boxes(NARROW_WIN)), (1, BARE_WIN)):
        sent(line, side, **typed)
    assert "cards differ" not in words(Client().get(card_address(line, 0)))


def test_a_forfeit_with_the_same_score_is_not_confirmed_unseen(line):
    sent(line, 0, **boxes(NARROW_WIN))
    digest = Client().get(away := card_address(line, 1)).context["digest"]
    sent(line, 0, ending_9="1")
    assert "has changed since" in words(Client().post(away, {"agree": digest}, follow=True))


def test_a_decider_that_came_in_behind_a_page_is_shown_before_it_is_signed(organizer, club):
    [line] = lines(team_league(club, 2, format_key="team-cup", pairs=2))
    opened = organizer.get(address := organizers_card(line))
    sent(line, 0, **boxes(level := [(10, 0), (0, 10)] * 2))
    sent(line, 0, game_5_0=10, game_5_1=3)
    answer = send(address, opened, organizer, **boxes(level) | {"game_1_1": 2})
    assert "Game 1: 10–0 would become 10–2" in words(answer)
    assert "Deciding game is now 10–3" in words(agree(address, answer, organizer))


def test_a_bare_score_sent_with_some_games_counts_once_and_the_same_card_signs(line):
    pages = {address: Client().get(address) for address in (card_address(line, side) for side in (0, 1))}
    home, away = pages
    typed = boxes(NARROW_WIN[:2]) | BARE_WIN
    agree(home, send(home, pages[home], **typed))
    for address in (home, away):
        assert send(address, pages[address], **typed).status_code == 302
    assert ("This card is settled" in words(Client().get(home)), now(line).bare) == (True, (5, 4))


def test_a_captains_own_bare_score_is_checked_against_a_game_that_they_change(line):
    for side, typed in ((0, BARE_WIN), (1, BARE_LOSS), (0, boxes(NARROW_WIN))):
        sent(line, side, **typed)
    assert "The games make 5–4" in words(sent(line, 1, game_9_0=2))


def test_the_right_total_from_an_old_page_shows_the_games_and_then_signs(line):
    opened = Client().get(away := card_address(line, 1))
    sent(line, 0, **boxes(NARROW_WIN))
    assert "Game 9 is now 0–10" in words(question := send(away, opened, **BARE_WIN))
    assert "This card is settled" in words(agree(away, question))


def test_nobody_signs_a_score_that_changed_behind_their_page(organizer, line):
    send(home := card_address(line, 0), **boxes(NARROW_WIN[:8]))
    for address, browser in ((card_address(line, 1), Client()), (organizers_card(line), organizer)):
        opened, points = browser.get(address), 5 + (browser is organizer)
        send(home, game_5_1=points)
        assert f"Game 5 is now 10–{points}" in words(send(address, opened, browser, game_9_0=0, game_9_1=10))


def test_a_version_is_ruled_right_although_its_decider_has_gone(organizer, after_a_decider):
    sent(line := after_a_decider, 1, game_1_0=0, game_1_1=10)
    sent(line, 0, game_2_0=10, game_2_1=0)
    takes(organizer, organizers_card(line), 1)
    assert now(line).result == f"Won by {line.away.name}, 3–1."


def test_a_captain_who_types_the_others_scores_after_all_has_agreed(disputed):
    sent(disputed, 1, game_5_0=10, game_5_1=9)
    assert "This card is settled" in words(Client().get(card_address(disputed, 0)))


def test_the_organizers_forfeit_ends_a_dispute_over_a_bare_score(organizer, line):
    sent(line, 0, **BARE_WIN)
    sent(line, 1, **BARE_LOSS)
    forfeit_match(line.fixture, [2], by=AGREED)
    assert "cards differ" not in words(organizer.get(organizers_card(line)))


def test_a_version_that_is_level_can_be_given_its_decider(organizer, club):
    [line] = lines(team_league(club, 2, format_key="team-cup", pairs=2))
    sent(line, 0, **boxes([(10, 0)] * 3 + [(0, 10)]))
    assert "Not over yet, at 2–2." in words(sent(line, 1, game_1_0=0, game_1_1=10))
    sent(line, 1, game_5_0=3, game_5_1=10)
    takes(organizer, organizers_card(line), 1)
    assert now(line).result == f"Won by {line.away.name}, 3–2."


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
