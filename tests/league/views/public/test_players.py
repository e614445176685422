import re
import zipfile

import pytest
from django.apps import apps

from games.refusal import Refusal
from games.rules import Final
from league.actions.club.merges import merge_players
from league.actions.club.players import add_players, edit_partnership, edit_player
from league.actions.events.invitations import set_invitation
from league.actions.events.roster import adjust
from league.actions.events.sign_ups import sign_up
from league.actions.jobs.running import run_chores_here
from league.actions.play.finishing import finish, reopen
from league.actions.play.scoring import enter_final, record_hands
from league.actors import UPCARD
from league.models import Player, Rating
from league.runtime.backup_folder import backup_folder
from tests.consent import AGREED
from tests.nights import (
    begun,
    euchred,
    game_at,
    hidden_fields,
    loner,
    made,
    planned,
    play_round,
    rows,
    seated,
    words,
)
from tests.usual import undo_merge

FOUR = ["Ann Lee", "Bo Diaz", "Cy Moss", "Di Park"]


def night(club, names=FOUR, **settings):
    """Seat 1 takes all five alone twice, is euchred, and makes it twice: 10–4."""
    event = begun(club, names, rounds=1, **settings)
    record_hands(game_at(event), [loner(1), loner(1), euchred(1), made(1), made(3)], by=UPCARD)
    finish(event, by=UPCARD)
    run_chores_here()
    return event


def player(name):
    return Player.objects.get(name=name)


def ratings():
    return {each.player.name: each.rating for each in Rating.objects.filter(public=False)}


def test_a_players_page_says_what_each_figure_rests_on(client, club):
    first, _second, partner, _fourth = seated(game_at(night(club)))
    page = words(client.get(player(first).get_absolute_url()))
    for figure in (
        "Won 1, drawn 0, lost 0",
        "Calls trump 4 of 5 hands 80%",
        "Makes it 3 of 4 calls 75%",
        "2 of 2 tries",
    ):
        assert figure in page
    assert f"Best partners Name Games Won–lost {partner} 1 1–0" in page


def test_an_unpublished_event_is_on_no_public_page_and_in_no_public_rating(client, organizer, club):
    night(club)
    night(club, ["Ann Lee", "Ed Roe", "Flo Ash", "Gus Oak"], published=False)
    ann = player("Ann Lee")
    assert "in 1 game" in words(client.get(ann.get_absolute_url()))
    assert "in 2 games" in words(organizer.get(f"/organize/clubs/elm-street/players/{ann.pk}/record/"))
    assert client.get(player("Ed Roe").get_absolute_url()).status_code == 404
    assert "Ed Roe" not in words(client.get("/clubs/elm-street/players/"))


def test_ratings_follow_a_correction_and_come_back_to_the_very_same(club):
    event = night(club)
    winner, before = seated(game_at(event))[0], ratings()
    for scores, is_above in (((4, 10), False), ((10, 4), True)):
        reopen(event, by=UPCARD)
        enter_final(game_at(event), Final(scores), by=AGREED)
        finish(event, by=UPCARD)
        run_chores_here()
        assert (ratings()[winner] > 1000) == is_above
    assert ratings() == before


def test_ratings_seed_an_event(organizer, club):
    a, b, c, d = seated(game_at(night(club)))
    event = planned(club, [f"{b} & {d}", "New & Comer", f"{a} & {c}"], format_key="knockout", rounds=None)
    organizer.post(f"/organize/events/{event.slug}/roster/seeds/by-rating/")
    assert [entry.name for entry in event.stages.current().field()] == [
        f"{a} & {c}",
        "New & Comer",
        f"{b} & {d}",
    ]


def test_a_merge_joins_two_records_keeps_the_old_name_meaning_them_and_can_be_undone(client, club):
    night(club)
    second = night(club, ["Annie Lee", *FOUR[1:]])
    ann, annie, before = player("Ann Lee"), player("Annie Lee"), ratings()
    merge = merge_players(ann, annie, by=AGREED)
    assert "in 2 games" in words(client.get(ann.get_absolute_url()))
    assert ("Ann Lee" in rows(second), add_players(club, ["annie lee"])) == (True, [ann])
    undo_merge(merge)
    run_chores_here()
    assert ("Annie Lee" in rows(second), ratings()) == (True, before)


def test_two_who_played_on_one_night_are_not_merged(club):
    night(club)
    with pytest.raises(Refusal, match="two people"):
        merge_players(player("Ann Lee"), player("Bo Diaz"), by=AGREED)


def test_erasing_leaves_no_trace_in_any_table_or_backup_and_others_results_stand(organizer, club):
    event = begun(club, ["Zelda Quux & Bo Diaz", "Cy Moss & Di Park"], format_key="round-robin", rounds=1)
    zelda = player("Zelda Quux")
    edit_player(zelda, name=zelda.name, retired=False, contact="zq@example.org")
    edit_partnership(zelda.partnerships.get(), title="Zelda's Aces", retired=False)
    set_invitation(event, {"sign_up_open": True}, by=UPCARD)
    sign_up(event, "zelda quux & Bo Diaz")
    adjust(event.entries.first(), -2, "Zelda came late", by=UPCARD)
    enter_final(game_at(event), Final((3, 2), reason="Mrs Quux went home"), by=UPCARD)
    finish(event, by=UPCARD)
    merge_players(zelda, add_players(club, ["Zeldie Quux"])[0], by=AGREED)
    run_chores_here()
    before = [row["points"] for row in rows(event).values()]

    address = f"/organize/clubs/elm-street/players/{zelda.pk}/erase/"
    organizer.post(address, hidden_fields(organizer.post(address)))
    run_chores_here()
    stored = [list(model._base_manager.values()) for model in apps.get_app_config("league").get_models()]
    backups = list(backup_folder().glob("*"))
    assert len(backups) == 1
    for archive in map(zipfile.ZipFile, backups):
        stored += [archive.read(name) for name in archive.namelist()]
    assert not re.search("zeld|quux|zq@", str(stored).lower())
    assert [row["points"] for row in rows(event).values()] == before
    assert "Former player" in words(organizer.get("/organize/clubs/elm-street/partnerships/"))


def test_a_game_and_a_night_are_drawn(client, club):
    game = game_at(night(club))
    assert "The score after each hand" in words(client.get(f"/events/club-night/games/{game.pk}/"))
    event = planned(club, 8)
    for number in (1, 2):
        play_round(event, number)
    assert client.get(f"/events/{event.slug}/race/").text.count('class="tag"') == 5
