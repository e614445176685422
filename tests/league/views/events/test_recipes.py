"""Each real club's event, as it publishes it, starts from a recipe."""

import datetime
import re
from html import unescape

import pytest
from django.urls import reverse

from games.ranking.prizes import Prizes
from games.recipes import RECIPES
from league.actions.events.draws import list_draws, make_draw
from league.actions.events.prizes import set_prizes
from league.actors import UPCARD
from league.models import Draw, Event
from tests.consent import AGREED
from tests.leagues import team_league
from tests.money_pages import night_of_totals
from tests.nights import NAMES, planned, words
from tests.page_forms import forms_of
from tests.sheets import as_filled_in


def choose(organizer, club, name):
    page = organizer.get(reverse("recipes", args=[club.slug]))
    links = re.findall(r'<a[^>]* href="([^"]+)"[^>]*>(.*?)</a>', page.text, re.DOTALL)
    return next(unescape(address) for address, text in links if name in unescape(text) and "?" in address)


def start(organizer, club, recipe, changes):
    address = choose(organizer, club, recipe)
    answer = organizer.post(address, as_filled_in(organizer.get(address)) | changes)
    assert answer.status_code == 302, words(answer)
    return Event.objects.latest("id")


def described(event):
    stage = event.stages.current()
    return vars(event.rules) | vars(stage.options) | {"format": stage.format_key, "rounds": stage.length}


EIGHT_HANDS = {"deals": 8, "target": None}
EVENTS = {
    "8 games of 12 hands": (
        "Changing partners",
        {"ends": "deals", "deals": 12, "rounds": 8},
        {"format": "mixer", "rounds": 8, "deals": 12, "target": None},
    ),
    "a parish party": ("Church party", {}, {"format": "progressive", "rounds": 10}),
    "seniors who seat themselves": (
        "Seniors' afternoon",
        {"rounds": 9},
        {"format": "cards", "rounds": 9} | EIGHT_HANDS,
    ),
    "a brewery's drop-in": ("Bar league", {}, {"format": "stay-and-move", "rounds": 5}),
    "moves by compass point": (
        "Church party",
        {"format_key": "moves", "rounds": 12, "lone_bonus": 1, "lone_euchre": 3},
        {"format": "moves", "rounds": 12, "lone_march": 4, "lone_bonus": 1, "lone_euchre": 3} | EIGHT_HANDS,
    ),
    "couples who split": (
        "Church party",
        {"format_key": "moves", "moves": "0,0,1,1"},
        {"format": "moves", "moves": "0,0,1,1"} | EIGHT_HANDS,
    ),
    "teams of four": ("Seniors' afternoon", {}, {"format": "cards"}),
    "bidding pairs": ("Bid Euchre", {}, {"format": "ladder", "rounds": 7}),
    "pub teams": ("Pub league", {}, {"format": "team-league", "target": 21, "joker": True, "cycles": 2}),
    "a second chance for the beaten": (
        "Pairs tournament",
        {"format_key": "knockout", "target": 15, "consolation": "on"},
        {"format": "knockout", "target": 15, "consolation": True},
    ),
    "weekly groups of four": (
        "League with fixtures",
        {"format_key": "group-league"},
        {"format": "group-league"},
    ),
}


@pytest.mark.parametrize("kind", EVENTS)
def test_a_clubs_event_is_at_most_five_changes_from_a_recipe(organizer, club, kind):
    recipe, changes, wanted = EVENTS[kind]
    made = described(start(organizer, club, recipe, changes))
    assert len(changes) <= 5
    assert {name: made[name] for name in wanted} == wanted


@pytest.mark.parametrize("recipe", RECIPES.values(), ids=RECIPES)
def test_a_recipe_sent_as_it_is_shown_gives_its_own_rules(organizer, club, recipe):
    event = start(organizer, club, recipe.name, {})
    assert (event.name, event.rules) == (recipe.event_name, recipe.rules)
    assert event.counts_loners == (recipe.key == "party")


def test_a_clubs_value_for_a_euchre_outlasts_a_recipe_but_not_the_rule_book(organizer, club):
    start(organizer, club, "Changing partners", {"euchre_choice": "4"})
    assert start(organizer, club, "Church party", {}).rules.euchre == 4
    start(organizer, club, "Changing partners", {"euchre_choice": "2"})
    assert start(organizer, club, "The rule book's game", {}).rules.euchre == 4


def test_like_last_time_brings_the_rules_and_the_prizes_but_not_the_people(organizer, club):
    last = planned(club, NAMES[:8], format_key="progressive", rounds=6)
    set_prizes(last, prizes := Prizes(places=(50, 30, 20)), by=UPCARD)
    event = start(organizer, club, "Like last time", {})
    assert (described(event), event.prizes) == (described(last), prizes.to_json())
    assert not event.live_entries()


@pytest.mark.parametrize(
    ("days", "finished", "route"), [(3, False, "before"), (0, False, "console"), (-1, True, "after")]
)
def test_an_event_opens_on_the_part_that_it_is_in(organizer, club, days, finished, route):
    event = planned(club)
    club.events.update(date=club.today() + datetime.timedelta(days), finished=finished)
    assert organizer.get(reverse("open_event", args=[event.slug])).url == reverse(route, args=[event.slug])


def test_like_last_time_does_not_bring_forward_a_jackpot_that_is_won_afterwards(organizer, club):
    last = night_of_totals(club, {"Ann": (80, 0), "Bo": (70, 0), "Cy": (60, 0), "Di": (50, 0)})
    list_draws(last, [jackpot := Draw(kind="jackpot", cents=1000, carried=2500, target=80)], by=UPCARD)
    event = start(organizer, club, "Like last time", {})
    assert event.draws.get().carried == 3500
    make_draw(jackpot, by=AGREED)
    assert event.draws.get().carried == 0


def test_a_new_leagues_pasted_teams_move_a_player_without_a_question(organizer, club):
    team_league(club, 2)
    address = "/organize/clubs/elm-street/new-event/?recipe=pub"
    [form] = [each for each in forms_of(organizer.get(address)) if "format_key" in each.values]
    typed = {"name": "Second", "names": "Anchor: Anchor 1, Bell 2"}
    assert organizer.post(address, form.values | typed).status_code == 302
    assert [each.title for each in club.players.get(name="Bell 2").partnerships.all()] == ["Anchor"]
