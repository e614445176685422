import pytest
from django.test import Client
from django.urls import reverse

from games.refusal import Refusal
from league.actions.events.roster import adjust
from league.actions.events.stages import choose_next_stage
from league.actions.leagues.fixtures import forfeit_match, give_captains_link, replace_match_link
from league.actions.undo import undo
from league.actors import UPCARD, NeedsConfirming
from league.choices import NextStage
from league.models import Game
from league.reports.club.careers import career
from league.reports.leagues.averages import averages
from league.reports.standings.ranking import standings
from tests.consent import AGREED
from tests.leagues import bare, entry, fill_in, lines, table, team_league
from tests.match_cards import NARROW_WIN, boxes, card_address, confirm, line_up, send
from tests.nights import seated, words
from tests.usual import set_up_next_stage

pytestmark = pytest.mark.usefixtures("matches_are_due")


def test_the_visitors_move_on_and_every_pair_meets_every_pair_once(club):
    event = team_league(club, 2)
    [line] = lines(event)
    fill_in(line, NARROW_WIN, line_up(line))
    firsts = [tuple(int(name[-1]) for name in seated(game)[:2]) for game in Game.of(event)]
    assert firsts == [(1, 1), (3, 3), (5, 5), (1, 3), (3, 5), (5, 1), (1, 5), (3, 1), (5, 3)]
    assert event.log.filter(verb="saved match card").count() == 1
    figures = table(event, "matches_played", "matches_won", "match_points", "played", "wins", "points")
    assert figures == {line.home.name: (1, 1, 2, 9, 5, 50), line.away.name: (1, 0, 0, 9, 4, 85)}
    assert career(club.players.get(name=f"{line.home.name} 1"), public=True).total.games == 3


@pytest.mark.parametrize(
    ("terms", "home", "away"),
    [
        ({"on_points": True}, 0, 2),
        ({"win": 3, "loss": 1}, 3, 1),
        ({"game": 1}, 2 + 5, 4),
        ({"win": 0, "game": 2}, 10, 8),
    ],
)
def test_a_league_sets_what_wins_a_match_and_what_that_is_worth(club, terms, home, away):
    event = team_league(club, 2, **terms)
    [line] = lines(event)
    fill_in(line, NARROW_WIN)
    assert table(event, "match_points") == {line.home.name: home, line.away.name: away}


def test_opposite_numbers_can_draw(club):
    event = team_league(club, 2, pairs=2, all_meet=False, win=5, draw=2)
    fill_in(lines(event)[0], [(10, 0), (3, 10)])
    assert set(table(event, "matches_drawn", "match_points").values()) == {(1, 2)}


def test_a_bare_score_counts_games_but_no_points_and_gives_way_to_the_games(client, club):
    event = team_league(club, 2, cycles=2)
    first, second = lines(event)
    fill_in(first, [(10, 4)] * 9)
    bare(second, 4, 5)
    assert table(event, "match_points", "wins", "points")[first.home.name] == (4, 14, 90)
    assert standings(event).rows[0].record.average == 10
    assert "Matches played: 2 of 2" in words(client.get(event.get_absolute_url()))
    with pytest.raises(NeedsConfirming, match="4–5 gives way"):
        fill_in(second, [(10, 4)], confirmed=False)
    fill_in(second, [(10, 4)])
    assert table(event, "matches_played", "played")[first.home.name] == (1, 10)
    for expected in ((2, 18), (1, 9)):
        undo(event.log.filter(verb="saved match card", undone=False).first(), by=UPCARD)
        assert table(event, "matches_played", "played")[first.home.name] == expected


def test_a_bare_score_is_checked_against_the_length_of_a_match(club):
    [line] = lines(team_league(club, 2))
    with pytest.raises(Refusal, match="9 games, so it can't end 6–4"):
        bare(line, 6, 4)
    with pytest.raises(NeedsConfirming, match="8 games of 9"):
        bare(line, 5, 3, confirmed=False)


def test_a_forfeit_has_its_own_points_and_is_in_no_average(club):
    event = team_league(club, 2, cycles=2, forfeit=-1)
    first, second = lines(event)
    fill_in(first, [(10, 4)] * 9, line_up(first))
    fill_in(second, [], line_up(second))
    forfeit_match(second.fixture, [2], by=UPCARD)
    assert table(event, "match_points") == {first.away.name: 2, first.home.name: 1}
    assert standings(event).rows[0].record.average == 4
    assert {each.per_game for each in averages(event, first.away.pk).players} == {"4"}


def test_a_deduction_comes_off_match_points_with_its_reason(client, club):
    event = team_league(club, 2)
    [line] = lines(event)
    fill_in(line, NARROW_WIN)
    adjust(line.home, -3, "Unsigned player", by=UPCARD)
    assert list(table(event, "match_points", "points").items()) == [
        (line.away.name, (0, 85)),
        (line.home.name, (-1, 50)),
    ]
    assert "-3 in match points. Unsigned player" in words(client.get(event.get_absolute_url()))
    assert client.get(f"/api/v1/events/{event.slug}/standings").json()["rows"][1]["match_points"] == -1


def test_averages_follow_the_players_and_name_the_weeks_high_and_low(club):
    event = team_league(club, 2)
    [line] = lines(event)
    fill_in(line, NARROW_WIN, line_up(line))
    found, home, away = averages(event), line.home.name, line.away.name
    # The third home pair has games 3, 6 and 9. The first away pair has 1, 6 and 8.
    pairs = {each.name: (each.games, each.won, each.points) for each in found.pairs}
    assert (pairs[f"{home} 5 & {home} 6"], pairs[f"{away} 1 & {away} 2"]) == ((3, "1", 10), (3, "2", 29))
    assert found.weeks == [(1, (29, f"{away} 1 & {away} 2"), (10, f"{home} 5 & {home} 6"))]


def test_one_captain_sends_the_card_and_the_other_confirms_it(organizer, club):
    event = team_league(club, 2)
    [line] = lines(event)
    home, away = card_address(line, 0), card_address(line, 1)
    opened_early = Client().get(away)
    assert "name_0_0_0" not in opened_early.text
    assert (
        send(home, name_0_0_0=f"{line.home.name} 1", name_1_0_0="Ringer", **boxes(NARROW_WIN)).status_code
        == 302
    )
    assert not club.players.filter(name="Ringer").exists()
    assert send(away, opened_early, name_1_0_0=f"{line.away.name} 3").status_code == 302
    assert lines(event)[0].score == [5, 4]
    waiting = f"{line.away.name} has still to confirm"
    assert waiting in words(organizer.get(reverse("organize_fixtures", args=[event.slug])))
    stale = Client().get(away).context["digest"]
    send(home, game_9_0=2)
    assert "has changed since" in words(Client().post(away, {"agree": stale}, follow=True))
    confirm(away)
    assert waiting not in words(organizer.get(reverse("organize_fixtures", args=[event.slug])))
    assert "This card is settled. Ask" in words(send(home, game_9_0=3, game_9_1=10))
    assert Game.of(event).last().scores == [2, 10]


def test_a_card_sent_twice_counts_once_and_a_stale_one_asks_first(club):
    event = team_league(club, 2)
    [line] = lines(event)
    home, away = card_address(line, 0), card_address(line, 1)
    mine, theirs = Client().get(home), Client().get(away)
    for _twice in range(2):
        assert send(home, mine, game_1_0=10, game_1_1=4).status_code == 302
    assert event.log.filter(verb="saved match card").count() == 1
    assert "Game 1: they have 10–4, and you have 4–10" in words(send(away, theirs, game_1_0=4, game_1_1=10))


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ({"game_2_0": 10}, "Give both scores"),
        ({"game_2_0": 7, "game_2_1": 3}, "the game isn't over"),
        ({"name_0_0_0": "Anchor 1", "name_0_1_0": "anchor 1"}, "in the line-ups twice"),
        ({"name_0_0_0": "Newcomer"}, "Newcomer is new to the club"),
        ({"name_0_0_0": "Drum 1"}, "Drum 1 is borrowed from Drum"),
        (boxes(NARROW_WIN) | {"bare_0": 6, "bare_1": 3}, "The games make 5–4"),
    ],
)
def test_a_slip_on_the_card_is_named_and_nothing_is_saved(club, typed, answer):
    event = team_league(club)
    line = next(each for each in lines(event) if "Drum" not in each.title)
    page = send(card_address(line, 0), **{"game_1_0": 10, "game_1_1": 6} | typed)
    assert answer in words(page)
    assert 'value="10"' in page.text
    assert not Game.objects.filter(finished=True).exists()
    assert club.players.count() == 24


def test_a_captain_has_only_their_own_matches_and_a_replaced_link_says_so(client, club):
    event = team_league(club)
    first, other = lines(event)[:2]
    address = card_address(first, 0)
    assert client.get(address.replace(f"/{first.fixture.pk}/", f"/{other.fixture.pk}/")).status_code == 404
    give_captains_link(entry(event, first.home.name), by=UPCARD)
    replace_match_link(first.fixture, by=UPCARD)
    for old in (address, first.fixture.get_absolute_url()):
        assert "may have replaced it" in words(client.get(old))
    assert client.get(card_address(first, 0)).status_code == 200


def test_a_signed_card_is_closed_to_the_matchs_link_and_can_be_confirmed_in_the_play_offs(club):
    event = team_league(club, 2)
    [line] = lines(event)
    send(card_address(line, 0), bare_0=5, bare_1=4)
    assert "A captain has signed" in words(
        send(reverse("match_card", args=[line.fixture.token]), bare_0=4, bare_1=5)
    )
    choose_next_stage(event, NextStage("team-cup"), by=UPCARD)
    set_up_next_stage(event, by=AGREED)
    assert "This card is settled" in words(confirm(card_address(line, 1)))


def test_a_forfeit_replaces_a_bare_score_after_asking(club):
    event = team_league(club, 2, forfeit=-1)
    [line] = lines(event)
    bare(line, 9, 0)
    with pytest.raises(NeedsConfirming, match="9–0 gives way"):
        forfeit_match(line.fixture, [2], by=UPCARD)
    forfeit_match(line.fixture, [2], by=AGREED)
    assert table(event, "match_points", "played") == {line.home.name: (2, 9), line.away.name: (-1, 9)}


def test_a_whole_nine_game_card_is_saved_in_forty_queries(club, django_assert_max_num_queries):
    [line] = lines(event := team_league(club, 2))
    names = {
        (side, pair, seat): f"{team.name} {2 * pair + seat + 1}"
        for side, team in enumerate(line.entries)
        for pair in range(3)
        for seat in range(2)
    }
    with django_assert_max_num_queries(40):
        fill_in(line, NARROW_WIN, names)
    assert lines(event)[0].score == [5, 4]
