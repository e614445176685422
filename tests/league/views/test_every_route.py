"""Who may do what, on every route and with every method."""

import itertools
import json
import re
from urllib.parse import urlencode

import pytest
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F, TextField, Value
from django.db.models.functions import Concat
from django.test import Client

from league.actions.club.clubs import create_club, edit_club
from league.actions.club.organizers import invite
from league.actions.steps.night_lines import rebuild_night_lines
from league.audience import see_the_least
from league.models import Adjustment, Club, Event, Partnership, Player, RuleSet, Season, SignUp
from league.models.fixtures import Fixture, Team
from league.models.imports import Import
from league.reports.standings.live_standings import shown_standings
from league.reports.transfer.stored_rows import OF_A_CLUB, columns_of, rows_of
from tests.busy_club import fill
from tests.nights import game_at, planned
from tests.passes import quick_or_full
from tests.routes import addresses, routes

CLASSES = {
    "anyone": """
        home health login logout language join api:api-root api:openapi-json api:openapi-view
        api:list_clubs api:not_found form_styles club_logo club_colour help
    """,
    "anyone, once published": """
        standings rounds round game race bracket fairness projector rulings find sign_up rules
        prizes season season_card season_file fixtures team_fixtures calendar team_calendar results averages
        public_players ratings_file player_record record_file club_home season_embed event_embed
        event_calendar event_top_embed season_top_embed
        event_table standings_after game_hands api:get_club api:list_players api:get_player
        api:list_events api:get_event api:list_entries api:list_rounds api:standings api:list_games
        api:get_game api:list_hands api:list_seasons api:get_season api:season_standings
    """,
    "a table": """
        table table_undo table_verdict table_call table_find table_rulings table_dealer table_merge
        whose_card own_card
    """,
    "a table's token": "api:get_table api:record_hand",
    "a link": """
        my_seat not_me signed_up welcome match match_undo match_merge match_card captain captains_card
    """,
    "any organizer": "organize change_password phones",
    "the club's organizers": """
        club club_settings forget_rules organizers invite uninvite make_owner remove_organizer
        delete_demo players player partnerships partnership new_event estimate console start_round
        add_round stop_early finish reopen publish plan late_result event_settings delete_event
        roster leave come_back skip adjust reseed seating cards_printed accept_plan next_stage
        set_up_stage door paid cancel_sign_up paid_ahead hall show_standings clock hold answer_call
        replace_link let_stand grid check_row table_links print_cards print_wall print_standings
        edit_game edit_hand remove_hand call_time forfeit substitute log undo seasons new_season
        organize_season organize_season_file edit_season delete_season organize_season_card
        same_again set_prizes remove_prizes print_prizes organize_fixtures schedule draw_fixtures
        organize_match forfeit_match replace_match_link ratings organize_record organize_record_file
        book_match erase_player unmerge seed_by_ratings share import_event import undo_import export
        organize_match_card captains captains_link own_list next_season season_play_off
        answer_name give not_coming pair_up stop_waiting forget_spelling
        categories money add_money remove_money print_money draws draw fifty_fifty reveal clear_projector
        invite_people forget_details print_poster results_picture download_site
        open_event recipes before after entry_games player_games insert_hand merge_hands
        score_cards remove_card free_card cards_to_games print_ahead teams publish_import
        backups restore_backup take_ownership_back download_backup organizers_table club_table
        link_pairs hand_laptop uncleaned_backups
    """,
}
CLASS_OF = {name: kind for kind, names in CLASSES.items() for name in names.split()}
METHODS = quick_or_full(("GET", "POST"), ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"))
MARKUP = '<u id="x">\''


def stored(club):
    return [list(rows_of(model, way, club, columns_of(model))) for model, way in OF_A_CLUB.items()]


def send(browser, method, address, game, **headers):
    """With a body that would score, confirm and start things, if it were let in."""
    typed = {"game": game.pk, "key": "k", "number": game.hand_count + 1}
    if address.startswith("/api/"):
        body, kind = json.dumps(typed | {"hand": {"maker": 1, "outcome": "made"}}), "application/json"
    else:
        more = {"maker": 1, "outcome": "made", "seat": 2, "round": 3, "hand": game.live_hands()[-1].pk}
        body, kind = urlencode(typed | more), "application/x-www-form-urlencoded"
    return browser.generic(method, address, body, kind, headers=headers)


@pytest.fixture
def night(organizer, club):
    fill(club)
    invite(club)
    return Event.objects.get(slug="club-night-2")


def test_every_route_is_classified():
    assert sorted(name for name, _route in routes()) == sorted(CLASS_OF)


@pytest.mark.parametrize("is_published", [True, False])
def test_nobody_gets_further_than_their_class_of_route(night, club, is_published):
    other = create_club("Other")
    theirs, stranger = planned(other), Client()
    stranger.force_login(other.organizers.create(username="Sam", is_staff=True))
    other.owners.set(other.organizers.all())
    club.events.update(published=is_published)
    (own, another), game = night.tables.all(), game_at(night, 1, 2)
    visitors = {
        "the public": (Client(), {}),
        "the table": (Client(), {"Authorization": f"Bearer {own.token}"}),
        "another table": (Client(), {"Authorization": f"Bearer {another.token}"}),
        "another club": (stranger, {}),
    }
    secrets = [
        own.token,
        own.code,
        Fixture.objects.first().token,
        Team.objects.first().token,
        club.invitations.get().token,
        "ed@example.org",
    ]
    before, known = stored(club), addresses(night)
    for (name, address), method, who in itertools.product(known.items(), METHODS, visitors):
        kind, (browser, headers) = CLASS_OF[name], visitors[who]
        if name == "logout" or (who == "the table" and kind.startswith("a table")):
            continue
        if kind == "a table":
            address = address.replace(own.token, another.token if who == "another table" else "guess")
        elif kind == "a link":
            address = re.sub(r"^(/[\w-]+/)[\w-]+", r"\1guess", address)
        answer, where = send(browser, method, address, game, **headers), (who, method, address)
        status = answer.status_code
        assert status < 500, where
        assert not any(secret.encode() in answer.content for secret in secrets), where
        assert "public" not in answer["Cache-Control"], where
        assert ("frame-ancestors 'none'" in answer["Content-Security-Policy"]) or name.endswith("_embed"), (
            where
        )
        if kind == "the club's organizers" or (kind == "any organizer" and who != "another club"):
            assert status == 404 if who == "another club" else answer.url.startswith("/login/"), where
        elif kind == "a link" or (kind == "a table" and who != "another table"):
            assert status in (404, 405), where
        elif kind == "a table's token" and who != "another table":
            assert status in (401, 405) or method == "OPTIONS", where
        elif kind == "anyone, once published" and not is_published:
            assert status in (404, 405) or (method, name[:4]) == ("OPTIONS", "api:"), where

    with_an_id = {name for name, route in routes() if "_id>" in route}
    for event in club.events.all():
        for name, address in addresses(event, under=theirs).items():
            if CLASS_OF[name] == "the club's organizers" and name in with_an_id:
                answers = [send(stranger, method, address, game) for method in METHODS]
                # A button's address, opened as a page, leads back to the page above it.
                refused = [each for each in answers if not address.startswith(each.get("Location", "none"))]
                assert {each.status_code for each in refused} <= {404, 405}, address
                assert len(refused) >= len(METHODS) - 1, address
    assert stored(club) == before

    assert send(Client(), "POST", known["table"], game).status_code == 302
    assert stored(club) != before


def test_markup_in_any_name_is_text_on_every_page_and_looking_changes_nothing(night, club, organizer):
    for model, column in (
        *((each, "name") for each in (Club, Event, Season, RuleSet, SignUp, Player)),
        *(
            (Club, "about"),
            (Club, "sponsors"),
            (Player, "contact"),
            (Partnership, "title"),
            (Partnership, "home"),
            (Fixture, "venue"),
            (Adjustment, "reason"),
        ),
        *((Import, "file_name"), (User, "username")),
    ):
        model._base_manager.update(**{column: Concat(Value(MARKUP), column, output_field=TextField())})
    before, shown = stored(club), 0
    for address in {address for event in club.events.all() for address in addresses(event).values()}:
        answer = organizer.get(address)
        assert answer.status_code < 500, address
        if "html" in answer["Content-Type"]:
            assert not re.search('<u |id="x"', answer.text), address
            shown += "&lt;u id=" in answer.text
    assert (shown > 100, stored(club)) == (True, before)


def test_no_page_crashes_on_an_empty_post(night, club, organizer):
    for name, address in sorted({each for event in club.events.all() for each in addresses(event).items()}):
        with transaction.atomic():
            assert name == "logout" or organizer.post(address).status_code < 500, address
            transaction.set_rollback(True)


def public_answers(club):
    """Every answer that the public gets, with workbooks left out."""
    asked = {
        (name, address)
        for event in club.events.all()
        for name, address in addresses(event).items()
        if CLASS_OF[name].startswith("anyone")
        or name in ("my_seat", "not_me", "match", "match_card", "table_find")
    }
    tables = ("adjustments", "games", "hands", "seating", "fixtures", "prizes", "fairness")
    asked |= {
        (name, address.replace("standings", each))
        for name, address in asked
        if name == "event_table"
        for each in tables
    }
    return {(name, address): Client().get(address) for name, address in asked}


def test_a_club_that_shortens_names_shows_no_surname_on_any_public_route(night, club):
    Player.objects.update(name=Concat("name", Value(" Quillfeather"), output_field=TextField()))
    assert sum(b"Quillfeather" in each.content for each in public_answers(club).values()) > 50
    edit_club(club, name=club.name, about="", short_names=True, time_zone="")
    assert [where for where, each in public_answers(club).items() if b"Quillfeather" in each.content] == []


def test_no_public_route_changes_with_standings_that_are_hidden(night, club):
    """A bonus turns the standings over, and is in no game. So any answer that it changes gives them away."""

    def after_a_bonus(points):
        for event in club.events.all():
            Adjustment.objects.update_or_create(
                entry=event.live_entries().last(), reason="Cake", defaults={"round": 1, "points": points}
            )
            rebuild_night_lines(event)
        Club.objects.update(revision=F("revision") + 1)
        unsteady = rb'data-etag="[^"]*"|If-None-Match[^}]*|value="[\w-]{20,}"|data-seconds="\d+"|DTSTAMP.*'
        return {where: re.sub(unsteady, b"", each.content) for where, each in public_answers(club).items()}

    def giving_away():
        low, high = after_a_bonus(-900), after_a_bonus(900)
        return {name for (name, address), content in low.items() if content != high[name, address]}

    assert giving_away() >= {"standings", "season", "event_embed", "event_table", "api:standings"}
    club.events.update(hide_standings=True)
    assert giving_away() == set()


def test_a_view_that_says_nothing_of_its_audience_shows_the_least(night, rf):
    player = Player(pk=1, name="Ann Quillfeather")
    night.hide_standings = True
    look = see_the_least(lambda request: (str(player), shown_standings(night).rows))
    assert look(rf.get("/")) == ("Ann Q.", [])
    assert (str(player), len(shown_standings(night).rows)) == (
        "Ann Quillfeather",
        night.live_entries().count(),
    )
