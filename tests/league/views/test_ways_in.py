"""Every organizer's page, and every game's correction, can be reached from the front page."""

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from games.formats import FORMATS
from games.ranking.prizes import Prizes
from games.rules import Final
from league.actions.club.clubs import create_club
from league.actions.club.organizers import invite
from league.actions.events.fees import set_prices
from league.actions.events.invitations import set_invitation
from league.actions.events.leaving import withdraw
from league.actions.events.prizes import set_prizes
from league.actions.events.roster import enter_by_name
from league.actions.events.sign_ups import sign_up
from league.actions.events.stages import choose_next_stage
from league.actions.jobs.running import run_jobs_here
from league.actions.leagues.fixture_lists import draw_fixtures
from league.actions.play.finishing import finish
from league.actions.play.hall import call_organizer, judge_result, set_up_hall
from league.actions.play.rounds import start_round
from league.actions.play.scoring import enter_final, record_hands
from league.actions.transfer.imports import import_at_once
from league.actors import UPCARD
from league.choices import NextStage
from league.files.readings import Reading
from league.models import Club, Game, Job
from league.runtime.backup_folder import BEFORE_UPGRADE, new_backup_path
from league.runtime.phone_switch import PhoneSwitch
from league.shown import Shown
from tests.busy_club import fill, names_that_wait, night_of_cards
from tests.consent import AGREED
from tests.crawler import Crawl
from tests.leagues import alphabet_wins, team_league
from tests.nights import (
    NAMES,
    TABLE_1,
    begun,
    game_at,
    loner,
    made,
    open_games,
    pairs,
    planned,
    play_round,
    replan,
)
from tests.page_forms import forms_of
from tests.passes import quick_or_full
from tests.routes import routes
from tests.usual import check_in, send_hand, set_up_next_stage

LIST_GAMES = {"round", "rounds", "game", "log", "entry_games", "player_games", "organize_match"}
LIST_GAMES |= {"player", "organize_record", "player_record", "my_seat"}
IN_EVERY_FORMAT = {"roster", "door", "log", "event_settings", "set_prizes", "share", "adjust", "substitute"}
IN_THE_HALL = {"console", "seating", "hall", "grid", "table_links", "print_cards", "print_wall"}
IN_A_LEAGUE = {"organize_fixtures", "organize_match", "organize_match_card", "schedule"}


@pytest.fixture
def logged_in(organizer):
    """By the front page's link and the form there."""
    browser = Client()
    assert reverse("organize") in browser.get("/").text
    [form] = forms_of(browser.get(reverse("organize"), follow=True))
    browser.post(form.action, form.values | {"username": "Pat", "password": "left bower 9"})
    return browser


def past_round_1(club, key):
    mixed = FORMATS[key].partners_change
    event = planned(club, NAMES[:4] if mixed else pairs(4), format_key=key, rounds=3 if mixed else None)
    draw_fixtures(event, by=UPCARD) if FORMATS[key].is_dated else start_round(event, 1, by=UPCARD)
    for game in Game.of(event).filter(match__round__number=1):
        enter_final(game, Final((10, 4)), by=UPCARD)
    if not open_games(event):
        replan(event)
        start_round(event, 2, by=UPCARD)
    return event


@pytest.mark.parametrize(
    "key",
    quick_or_full(
        ["mixer", "swiss", "knockout", "league", "team-cup"],
        [key for key, each in FORMATS.items() if each.mode != "cards"],
    ),
)
def test_an_earlier_rounds_game_is_corrected_from_its_round_its_players_and_the_log(club, logged_in, key):
    event = past_round_1(club, key)
    crawl, stage = Crawl(logged_in, every=LIST_GAMES), event.stages.current()
    assert crawl.routes >= IN_EVERY_FORMAT | (IN_A_LEAGUE if stage.format.is_dated else IN_THE_HALL)
    wanted = {"organize_match" if stage.format.is_dated else "round", "log", "entry_games", "player_games"}
    for game in Game.of(event):
        ways_in = crawl.ways_in[reverse("edit_game", args=[event.slug, game.pk])]
        assert ways_in, game
        if game.finished:
            assert ways_in >= wanted | (
                {"bracket", "console"} if stage.format.mode == "bracket" else set()
            ), game
            public_page = logged_in.get(reverse("game", args=[event.slug, game.pk]))
            assert reverse("edit_game", args=[event.slug, game.pk]) in public_page.text
    entry = event.entries.first()
    assert "roster" in crawl.ways_in[reverse("entry_games", args=[event.slug, entry.pk])]
    assert crawl.ways_in[reverse("player_games", args=[event.slug, entry.players[0].pk])] >= {
        "organize_record",
        "player_record",
    }
    if not stage.format.is_dated:
        assert "my_seat" in crawl.ways_in[reverse("entry_games", args=[event.slug, entry.pk])]
        assert "console" in crawl.ways_in[reverse("round", args=[event.slug, 1])]


@pytest.mark.parametrize("key", ["mixer", "league"])
@pytest.mark.parametrize("is_finished", [False, True])
def test_the_games_of_an_earlier_stage_can_still_be_reached(club, logged_in, key, is_finished):
    event = past_round_1(club, key)
    while games := open_games(event):
        enter_final(games[0], Final((10, 4)), by=UPCARD)
    if key == "mixer":
        play_round(event, 3)
    choose_next_stage(event, NextStage("knockout", top=2), by=UPCARD)
    set_up_next_stage(event, by=UPCARD)
    if is_finished:
        finish(event, by=AGREED)
    crawl = Crawl(logged_in, every={"round", "game", "organize_match"})
    for game in Game.of(event):
        assert crawl.ways_in[reverse("edit_game", args=[event.slug, game.pk])] - {"log"}, game


@pytest.mark.parametrize("key", ["mixer", "knockout", "league"])
def test_nobody_else_is_shown_those_links_though_an_organizer_looked_first(club, logged_in, key):
    past_round_1(club, key)
    stranger = Client()
    stranger.force_login(create_club("Other").organizers.create(username="Sam"))
    Crawl(logged_in)
    for browser in (Client(), stranger):
        crawl = Crawl(browser)
        assert "game" in crawl.routes
        assert not [path for path in crawl.ways_in if path.startswith("/organize/events/")]


def everything_that_asks_for_the_organizer(club):
    """Some buttons are there only when they are needed."""
    event = begun(club, 12)
    set_up_hall(event, {"hide_standings": True, "round_minutes": 20}, by=UPCARD)
    call_organizer(event.tables.first(), True, by=UPCARD)
    record_hands(game_at(event, 1), [loner(1)] * 3, by=UPCARD)
    send_hand(game_at(event, 1), 4, made(2), key="late", by=TABLE_1)
    send_hand(game_at(event, 1), 1, made(2), key="held", by=TABLE_1, phone="other", seen=0, ago=600)
    judge_result(game_at(event, 1), Shown.of(result="12-0"), agrees=False, by=UPCARD)
    record_hands(game_at(event, 2), [loner(1)], by=UPCARD)
    withdraw(event.entries.last(), by=UPCARD)
    run_jobs_here(event)

    over = planned(club, rounds=1)
    set_prizes(over, Prizes(added=1000, places=(50,), categories=("Women", "Men")), by=UPCARD)
    play_round(over, 1)
    choose_next_stage(over, NextStage("knockout", top=2), by=UPCARD)

    counting = planned(club)
    set_up_hall(counting, {"advance_seconds": 600}, by=UPCARD)
    play_round(counting, 1)

    failed = planned(club, pairs(4), format_key="swiss")
    enter_by_name(failed, [("", ["Yan", "Zoe"])], by=UPCARD)
    Job.objects.filter(stage__event=failed, state=Job.State.WAITING).update(state=Job.State.FAILED)

    check_in(ahead := planned(club), "Walk-in", by=UPCARD)
    set_invitation(ahead, {"sign_up_open": True}, by=UPCARD)
    set_prices(ahead, {"price": 500}, by=UPCARD)
    sign_up(ahead, "Zoe")
    names_that_wait(club)
    night_of_cards(club)
    import_at_once(club, "totals.csv", b"Name,Total\nAnn,61", Reading(name="Totals"), by=UPCARD)
    planned(club, pairs(2), format_key="league", rounds=None)
    club.partnerships.create(title="Ann Lee & Ed Wu")
    alphabet_wins(team_league(club, 2))
    team_league(club, format_key="team-cup")


def test_every_organizers_page_and_button_has_a_way_in(club, logged_in, monkeypatch, settings):
    settings.ALLOWED_HOSTS = list(settings.ALLOWED_HOSTS)  # The switch changes them.
    monkeypatch.setattr(
        PhoneSwitch,
        "current",
        PhoneSwitch(8000, lambda host: None, is_on=False, is_remembered=False, busy_port=None),
    )
    fill(club)
    invite(club)
    club.erasures.create(uid="someone")
    new_backup_path(BEFORE_UPGRADE).touch()
    everything_that_asks_for_the_organizer(club)
    club.organizers.create(username="Sam")
    club.owners.add(club.organizers.create(username="Kim"))
    Club.objects.create(name="Demo", slug="demo", is_demo=True)
    User.objects.filter(username="Pat").update(is_staff=True)
    crawl = Crawl(logged_in, every={"edit_game", "organize_match", "player", "score_cards", "import"})
    assert {name for name, route in routes() if route.startswith("/organize/")} - crawl.routes == set()
