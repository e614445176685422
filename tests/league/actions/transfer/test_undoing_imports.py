"""Undoing an import keeps what people have changed, and lists the rest first."""

import pytest

from games.ranking.seasons import Scheme
from games.rules import Final
from league.actions.club.players import add_players, edit_player
from league.actions.leagues.seasons import save_season
from league.actions.play.finishing import finish, reopen
from league.actions.play.scoring import enter_final
from league.actions.transfer.imports import import_at_once
from league.actions.transfer.undoing_imports import undo_import
from league.actors import UPCARD, NeedsConfirming
from league.files.readings import Reading
from tests.consent import AGREED, agreeing
from tests.nights import DATE, game_at, words

GAMES = b"round,side_a,side_b,score_a,score_b\n1,Ann & Bo,Cy & Di,10,4"
ROSTER = b"Name,Phone\nAnn,555 0101\nBo,555 0102\nCy,555 0103\nDi,555 0104"


def bring_in(club, content):
    reading = Reading(name="Gala", date=DATE, season="Winter")
    return import_at_once(club, "file.csv", content, reading, by=UPCARD)[0]


def undone(done):
    with pytest.raises(NeedsConfirming) as asked:
        undo_import(done, by=UPCARD)
    undo_import(done, by=agreeing(UPCARD, asked.value.token))
    return asked.value.consequences


def test_what_nobody_has_touched_is_listed_and_goes(club):
    assert undone(bring_in(club, GAMES))[:3] == [
        "Gala of 2026-01-20 is deleted.",
        "The season Winter is deleted.",
        "These players go: Ann, Bo, Cy and Di.",
    ]
    assert (club.events.count(), club.seasons.count(), club.players.count()) == (0, 0, 0)


@pytest.mark.parametrize(("name", "scheme"), [("Winter", Scheme(best=3)), ("Winter 2026", Scheme())])
def test_a_season_that_was_set_up_since_stays(club, name, scheme):
    done = bring_in(club, GAMES)
    save_season(club.seasons.get(), name, scheme, list(club.events.all()))
    assert "The season" not in " ".join(undone(done))
    assert (club.seasons.get().scheme, club.events.count()) == (scheme, 0)


def test_contact_details_that_were_typed_in_since_stay(club):
    add_players(club, ["Ann", "Bo"])
    done = bring_in(club, ROSTER)
    for name in ("Ann", "Cy"):
        edit_player(club.players.get(name=name), name=name, retired=False, contact="new@example.org")
    assert undone(done)[:2] == [
        "These players go: Di.",
        "These members lose the contact details that it gave them: Bo.",
    ]
    left = dict(club.players.values_list("name", "contact"))
    assert left == {"Ann": "new@example.org", "Bo": "", "Cy": "new@example.org"}


def test_a_night_that_was_corrected_since_stays_until_it_is_deleted_by_name(club, organizer):
    done = bring_in(club, GAMES)
    reopen(event := club.events.get(), by=UPCARD)
    enter_final(game_at(event), Final((10, 6)), by=UPCARD)
    finish(event, by=UPCARD)
    assert undone(done)[0] == "Gala of 2026-01-20 has been changed since, so it stays."
    assert (game_at(event).scores, club.players.count(), club.seasons.count()) == ([10, 6], 4, 1)
    assert "Delete them too" in words(organizer.get(f"/organize/clubs/elm-street/import/{done.pk}/"))
    undo_import(done, changed_too=True, by=AGREED)
    assert (club.events.count(), club.players.count(), club.seasons.count()) == (0, 0, 0)
