"""Who the names in a file are taken to be."""

import json

import pytest
from django.core.serializers.json import DjangoJSONEncoder

from league.actions.club.clubs import create_club
from league.actions.club.players import add_players, edit_player
from league.actions.transfer.imports import import_at_once
from league.actions.transfer.undoing_imports import undo_import
from league.actors import UPCARD
from league.files import matching
from league.files.readings import Reading
from league.models import Entry, Partnership, Player
from league.models.waiting import HeldName, Single
from league.reports.transfer.exports import whole_event
from league.reports.transfer.imports import preview
from tests.consent import AGREED
from tests.nights import pairs, planned, rows, words
from tests.sheets import Importer

MEMBERS = ["Bob Miller", "Bob Stone", "José Ruiz", "Margaret Olsen", "John Smith"]
GAMES = "round,side_a,side_b,score_a,score_b\n"


def bring_in(club, text, name="Night", **reading):
    return import_at_once(club, "file.csv", text.encode(), Reading(name=name, **reading), by=UPCARD)[0]


def asked(club, text):
    """The questions, and the new names."""
    found = preview(club, text.encode(), Reading(name="Next"))
    assert not found.refusal
    return {doubt.name: set(doubt.others) for doubt in found.doubts}, found.new_names


@pytest.mark.parametrize(
    "text",
    [
        'Name\n"Miller, Bob"\nJose Ruiz\nPeggy Olsen\nJon Smith',
        'Name,Total\n"Miller, Bob",9\nJose Ruiz,8\nPeggy Olsen,7\nJon Smith,6',
        'Player 1,Player 2\n"Miller, Bob",Jose Ruiz\nPeggy Olsen,Jon Smith',
        'Pair,Total\n"Miller, Bob & Jose Ruiz",9\nPeggy Olsen and Jon Smith,8',
        'Team,Home,Name\nSwifts,Swan,"Miller, Bob"\n,,Jose Ruiz\n,,Peggy Olsen\n,,Jon Smith',
        "Home,Away\nBob Miller & Jose Ruiz,Peggy Olsen & Jon Smith",
    ],
)
def test_what_is_sure_is_taken_and_slips_and_short_forms_are_asked_about(club, text):
    add_players(club, MEMBERS)
    assert asked(club, text) == (
        {"Peggy Olsen": {"Margaret Olsen"}, "Jon Smith": {"John Smith"}},
        ["Peggy Olsen", "Jon Smith"],
    )


def test_each_likely_member_is_offered_but_none_who_is_in_the_same_round(organizer, club):
    add_players(club, MEMBERS)
    assert asked(club, "Name,Total\nBob,9\nBob Stone,8")[0] == {"Bob": {"Bob Miller"}}
    assert asked(club, "Name,Total\nJose Ruiz,9\nJosé Ruiz,8") == ({}, ["Jose Ruiz"])
    importer = Importer(organizer, "Name,Total\nBob,9")
    assert "Row 2: who is Bob? Bob Miller Bob Stone Someone else" in words(importer.page)
    importer.finish(**{"same bob": "Bob Stone"})
    assert list(rows(club.events.get())) == ["Bob Stone"]
    assert asked(club, "Name,Total\nBob,9")[0] == {"Bob": {"Bob Miller", "Bob Stone"}}


def test_two_in_one_round_who_both_fit_a_member_and_an_earlier_name_are_asked_about(club):
    edit_player(add_players(club, [*MEMBERS, "Ann Lee"])[-1], name="Ann Park", retired=False)
    assert asked(club, 'Name,Total\nJose Ruiz,9\n"Ruiz, José",8\nAnn Lee,7')[0] == {
        "Jose Ruiz": {"José Ruiz"},
        "Ruiz, José": {"José Ruiz"},
        "Ann Lee": {"Ann Park"},
    }


def test_near_duplicates_within_a_file_are_asked_about(club):
    season = "Name,2026-01-06,2026-01-13,2026-01-20\nJon Smith,9,,\nJohn Smith,,8,7\nJoan Smyth,1,2,3"
    assert asked(club, season)[0] == {"Jon Smith": {"John Smith"}}
    assert asked(club, "Name\nJosé Ruiz\nJose Ruiz\nJon Smith\nJohn Smith")[0] == {"Jose Ruiz": {"José Ruiz"}}


def test_an_answer_is_remembered_until_its_import_is_undone(club):
    add_players(club, MEMBERS)
    sheet = "Name,Total\nJon Smith,9\nPeggy,8"
    done = bring_in(club, sheet, same={"jon smith": "John Smith", "peggy": "Margaret Olsen"})
    assert asked(club, sheet) == ({}, [])
    assert asked(club, "Name,Total\nJon Smith,9\nJohn Smith,8") == ({}, ["Jon Smith"])
    undo_import(done, by=AGREED)
    assert asked(club, sheet)[0] == {"Jon Smith": {"John Smith"}, "Peggy": {"Margaret Olsen"}}


def test_a_games_file_of_individuals_keeps_each_name_as_it_stands(club):
    done = bring_in(club, GAMES + "1,Tom & Sue Miller,Al & Bo,10,7\n2,Tom & Ann Clark,Al & Bo,10,7")
    assert {each.name for each in club.players.all()} == {"Tom", "Sue Miller", "Ann Clark", "Al", "Bo"}
    assert "every “Tom” is taken as one person" in done.warnings[0]


def test_a_long_list_is_searched_for_slips_only_so_far_and_says_so(club, monkeypatch):
    monkeypatch.setattr(matching, "MOST_COMPARISONS", 100)
    add_players(club, MEMBERS)
    text = "\n".join(["Name", "Peggy Olsen", *(f"Player {n}" for n in range(19)), "Jon Smith", "Jose Ruiz"])
    found = preview(club, text.encode(), Reading())
    assert ([doubt.name for doubt in found.doubts], len(found.new_names)) == (["Peggy Olsen"], 21)
    assert [warning[:47] for warning in found.warnings] == ["Row 22 and later: there are too many new names "]


def test_the_strays_of_an_export_do_not_join_the_club(club):
    event, other = planned(club, pairs(3), format_key="swiss", rounds=1), create_club("Other")
    Entry.objects.filter(pk=(slip := event.entries.last()).pk).update(set_aside=True)
    Partnership.objects.filter(pk=slip.partnership_id).update(provisional=True, stray=True)
    Player.objects.filter(name__in=["A3", "B3"]).update(provisional=True, stray=True)
    done = bring_in(other, json.dumps(whole_event(event), cls=DjangoJSONEncoder))
    assert [each.name for each in other.players.all()] == ["A1", "A2", "B1", "B2"]
    assert {each.name for each in other.partnerships.current()} == {"A1 & B1", "A2 & B2"}
    assert other.events.get().entries.get(set_aside=True).name == "A3 & B3"
    undo_import(done, by=AGREED)
    assert not Player.objects.filter(club=other)


def test_undoing_an_import_keeps_whoever_is_waiting_at_an_event(club):
    done, event = bring_in(club, "Name\nUna\nVic\nWes"), planned(club, pairs(2), format_key="swiss", rounds=1)
    Single.objects.create(event=event, player=club.players.get(name="Una"))
    HeldName.objects.create(event=event, name="Vic", player=club.players.get(name="Vic"))
    undo_import(done, by=AGREED)
    assert [each.name for each in club.players.filter(key__gt="c")] == ["Una", "Vic"]
