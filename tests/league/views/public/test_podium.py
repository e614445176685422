"""The podium of a finished event, on its page and on the projector."""

import html
import re

import pytest

from games.rules import Final
from league.actions.events.roster import adjust
from league.actions.play.finishing import finish
from league.actions.play.scoring import enter_final
from league.actors import UPCARD
from league.models import Club, Event, Game
from tests.leagues import bare, lines, team_league
from tests.nights import begun, open_games, pairs, planned, play_round, sides

NAMES = ["Ann Lee", "Bo Diaz", "Cy Park", "Di Shaw", "Ed Ross", "Flo Kim", "Gus Fox", "Hal Orr"]


def steps(client, event, page=""):
    """Each place with its names, and then its result."""
    text = client.get(event.get_absolute_url() + page).text
    return {
        int(place): [
            " ".join(html.unescape(re.sub("<.*?>", "", line)).split())
            for line in re.findall("<p .*?</p>", card)
        ]
        for place, card in re.findall(r"playing-card place-(\d)(.*?)</li>", text, re.DOTALL)
    }


def night(club, *bonuses, finished=True):
    """All score 10 in their one game, so the bonuses decide."""
    event = planned(club, NAMES, rounds=1)
    play_round(event, 1, (10, 0))
    scored = {name: 10 for game in Game.of(event) for name in sides(game)[0].split(" & ")}
    for entry in event.entries.all():
        bonus = dict(zip(NAMES, bonuses, strict=False)).get(entry.name, 0)
        if points := 10 - scored.get(entry.name, 0) + bonus:
            adjust(entry, points, "Bonus", by=UPCARD)
    if finished:
        finish(event, by=UPCARD)
    return event


@pytest.mark.parametrize("page", ["", "projector/"])
def test_the_first_three_stand_on_it(club, client, page):
    assert steps(client, night(club, 1, 3, 2), page) == {
        1: ["Bo Diaz", "13 points"],
        2: ["Cy Park", "12 points"],
        3: ["Ann Lee", "11 points"],
    }


def test_the_projector_names_everyone_once(club, client):
    text = client.get(night(club, 2, 2, 1).get_absolute_url() + "projector/").text
    assert [text.count(name) for name in NAMES] == [1] * 8


def test_two_who_share_first_place_leave_no_second(club, client):
    assert steps(client, night(club, 2, 2, 1)) == {
        1: ["Ann Lee", "Bo Diaz", "12 points"],
        3: ["Cy Park", "11 points"],
    }


@pytest.mark.parametrize(("bonuses", "places"), [((1,), [1]), ((), [])])
def test_it_ends_before_a_place_that_a_crowd_shares(club, client, bonuses, places):
    assert list(steps(client, night(club, *bonuses))) == places


def test_there_is_none_before_the_finish_or_in_a_look_back(club, client):
    event = night(club, 3, 2, 1, finished=False)
    assert steps(client, event) == {}
    finish(event, by=UPCARD)
    assert (len(steps(client, event)), steps(client, event, "?after=1")) == (3, {})


def test_hidden_standings_are_on_no_podium_but_the_organizers_own_page(club, client, organizer):
    event = night(club, 3, 2, 1)
    Event.objects.update(hide_standings=True)
    assert [steps(client, event), steps(client, event, "projector/")] == [{}, {}]
    assert (len(steps(organizer, event)), steps(organizer, event, "projector/")) == (3, {})


@pytest.mark.parametrize("page", ["", "projector/"])
def test_names_are_as_short_as_the_club_wants(club, client, page):
    event = night(club, 3, 2, 1)
    Club.objects.update(short_names=True)
    assert steps(client, event, page)[1] == ["Ann L.", "13 points"]


def test_a_knockouts_losing_semi_finalists_share_third_place(club, client):
    event = begun(club, pairs(4), format_key="knockout", rounds=None)
    beaten = []
    while games := open_games(event):
        winner, loser = sides(games[0])
        beaten.append(loser)
        enter_final(games[0], Final((10, 6)), by=UPCARD)
    finish(event, by=UPCARD)
    shown = steps(client, event)
    assert (shown[1], shown[2]) == ([winner, "Champion"], [beaten[2], "Runner-up"])
    assert sorted(shown[3]) == sorted(beaten[:2])


def test_squads_stand_on_it_by_their_names(club, client):
    event = team_league(club, ["Swan: Ed, Flo, Gus, Hal", "Bell", "Crown"], pairs=2)
    for line in lines(event):
        bare(line, *((3, 1) if line.home.name > line.away.name else (1, 3)))
    finish(event, by=UPCARD)
    assert [step[0] for step in steps(client, event).values()] == ["Swan", "Crown", "Bell"]
