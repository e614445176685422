from collections import Counter

import pytest
from django.core.management import CommandError

from games.rules import PRESETS
from league.actions.leagues.squads import edit_squad
from league.files.leagues.squads import ListedSquad
from league.models import Event, Partnership
from tests.consent import AGREED

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("rules", PRESETS)
@pytest.mark.parametrize(("format_key", "entries"), [("mixer", 7), ("round-robin", 5)])
def test_every_variant_plays_to_standings_that_add_up(upcard, client, rules, format_key, entries):
    printed = upcard("simulate", "--format", format_key, "--entries", entries, "--rules", rules, "--json")
    scored, sat_out = Counter(), Counter()
    for each in printed["rounds"]:
        playing = [name for table in each["tables"] for side in table["sides"] for name in side]
        assert len({*playing, *each["out"]}) == len(playing) + len(each["out"]) == entries
        sat_out.update(each["out"])
        for table in each["tables"]:
            assert PRESETS[rules].deals or max(table["scores"]) >= PRESETS[rules].target
            for side, points in zip(table["sides"], table["scores"], strict=True):
                scored.update(dict.fromkeys(side, points))
    for row in printed["standings"]:
        name = row["name"]
        average = scored[name] / row["played"] if format_key == "mixer" else 0
        assert row["points"] == pytest.approx(scored[name] + sat_out[name] * average, abs=0.006)
    assert client.get(f"/api/v1/events/{printed['event']}/standings").json()["rows"] == printed["standings"]
    assert client.get(f"/events/{printed['event']}/").status_code == 200


def test_one_seed_plays_one_event_in_the_demo_club(upcard):
    first, again, other = (
        upcard("simulate", "--format", "mixer", "--entries", 8, "--rounds", 2, "--seed", seed, "--json")
        for seed in (1, 1, 2)
    )
    assert first["rounds"] == again["rounds"] != other["rounds"]
    assert {event.club.is_demo for event in Event.objects.all()} == {True}


def test_too_few_entries_are_refused_and_nothing_is_stored(upcard):
    with pytest.raises(CommandError, match="three-hand"):
        upcard("simulate", "--format", "mixer", "--entries", 3)
    assert not Event.objects.exists()


@pytest.mark.parametrize(
    ("options", "games"),
    [
        (["progressive", "--entries", 9, "--rounds", 3], {6}),
        (["round-robin", "--entries", 6, "--groups", 2, "--double"], {12}),
        (["swiss", "--entries", 5, "--rounds", 5], {10}),
        (["knockout", "--entries", 6, "--third-place", "--set", "deals=2", "--set", "target=none"], {6}),
        (["knockout", "--entries", 2, "--best-of", 5, "--rules", "two"], {3, 4, 5}),
        (["double-knockout", "--entries", 7, "--rules", "six"], {12, 13}),
    ],
)
def test_every_format_plays_the_games_that_it_should_and_its_pages_open(upcard, client, options, games):
    printed = upcard("simulate", "--format", *options, "--json")
    assert sum(len(each["tables"]) for each in printed["rounds"]) in games
    for page in ("", "?after=1", "rounds/", "rounds/1/", "bracket/", "fairness/", "rules/"):
        assert client.get(f"/events/{printed['event']}/{page}").status_code == 200


def test_a_knockouts_byes_are_listed_as_out(upcard):
    first = upcard("simulate", "--format", "knockout", "--entries", 5, "--json")["rounds"][0]
    assert (len(first["tables"]), len(first["out"])) == (1, 3)


def test_a_team_league_is_rehearsed_again_after_one_of_its_players_has_changed_teams(upcard):
    upcard("simulate", "--format", "team-league", "--entries", 2)
    one, other = Partnership.objects.all()
    names = [each.name for each in (*one.players, other.players[0])]
    edit_squad(one, ListedSquad(one.title, names), retired=False, by=AGREED)
    assert len(upcard("simulate", "--format", "team-league", "--entries", 2, "--json")["standings"]) == 2
