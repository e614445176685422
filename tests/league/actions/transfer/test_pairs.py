"""A pair is two people: in a file, and where the club has only its title."""

import json

import pytest
from django.core.serializers.json import DjangoJSONEncoder
from django.test import Client

from games.refusal import Refusal
from league.actions.club.linking_pairs import link_pairs
from league.actions.club.players import add_partnerships, add_players, edit_player
from league.actions.leagues.squads import edit_team
from league.actions.play.finishing import finish, reopen
from league.actions.transfer.undoing_imports import undo_import
from league.files.readings import Reading
from league.models import Announced, Club, Seat
from league.reports.leagues.seasons import season_table
from league.reports.transfer.exports import whole_event
from league.reports.transfer.imports import preview
from league.reports.transfer.soundness import read_event
from tests.consent import AGREED
from tests.imported_pairs import GAMES, LINK, MATCHES, PAIRS, as_before, bring_in, link_all, season, stored
from tests.nights import arrive, planned, play_round, rows, words
from tests.page_forms import forms_of
from tests.routes import pages_of


def test_each_member_of_an_imported_pair_gets_its_points(club):
    add_partnerships(club, [("The Kings", ["Flo Ito", "Gus Orr"])])
    bring_in(club, "Pair,Total\nAnn Lee & Ed Wu,70\nTom & Sue Hill,60\nThe Aces,50\nthe kings,40")
    bring_in(club, "Name,Total\nEd Wu - Ann Lee,7\nSue Hill / Tom Hill,6\nGus Orr and Flo Ito,4")
    assert season(club) == {
        **{"Ann Lee": 77, "Ed Wu": 77, "Tom Hill": 66, "Sue Hill": 66},
        **{"The Aces": 50, "Flo Ito": 44, "Gus Orr": 44},
    }
    assert len(stored(club)) == 4


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        (
            GAMES + "1,Sue & Tom Hill,Ann Lee & Ed Wu,10,7\n2,Tom Hill and Sue Hill,Ed Wu / Ann Lee,10,2",
            {"partnerships": True},
        ),
        ("Pair,Round,Total\nSue & Tom Hill,1,9\nAnn Lee & Ed Wu,1,7\nTom Hill and Sue Hill,2,8", {}),
        ("Pair,Week 1,Week 2\nSue & Tom Hill,9,\nAnn Lee & Ed Wu,7,6\nTom Hill and Sue Hill,,8", {}),
        ("Pair\nSue & Tom Hill\nAnn Lee and Ed Wu\nTom Hill / Sue Hill", {}),
        ("Team,Player 1,Player 2\nSue & Tom Hill,Sue Hill,Tom Hill\n,Ann Lee,Ed Wu", {}),
        (
            "Home,Away,Result\nSue & Tom Hill,Ann Lee & Ed Wu,3-1\nEd Wu - Ann Lee,Tom & Sue Hill,2-2",
            {"kinds": ["matches"]},
        ),
    ],
)
def test_however_a_file_writes_a_pair_it_is_one(club, text, reading):
    bring_in(club, text, **reading)
    assert stored(club) == [("", "Ann Lee & Ed Wu"), ("", "Sue Hill & Tom Hill")]
    for event in club.events.all():
        assert set(rows(event)) == {"Ann Lee & Ed Wu", "Sue Hill & Tom Hill"}


def test_a_hand_goes_to_the_partner_whom_its_game_puts_in_that_seat(club):
    hands = "game,round,side_a,side_b,maker,alone,tricks\n"
    hands += (
        "1,1,Ann Lee & Ed Wu,Tom & Sue Hill,1,yes,5\n" * 3
        + "2,2,Ed Wu & Ann Lee,Tom & Sue Hill,1,yes,5\n" * 3
    )
    bring_in(club, hands, partnerships=True)
    loners = {row.name: row.record.loners for row in season_table(club.seasons.get()).rows}
    assert loners == {"Ann Lee": 3, "Ed Wu": 3, "Tom Hill": 0, "Sue Hill": 0}


@pytest.mark.parametrize(
    ("text", "same", "said"),
    [
        ("Ann Lee & ann lee,9", {}, "Row 2: Ann Lee can't be their own partner"),
        (
            "Ann Lee & Ed Wu,9\nBo Diaz & Ann Lee,8",
            {},
            "Row 3: Ann Lee is in both Bo Diaz & Ann Lee and, in row 2, Ann",
        ),
        (
            "The Kings,9\nBo Diaz & Flo Ito,8",
            {},
            "Row 3: Flo Ito is in both Bo Diaz & Flo Ito and, in row 2, The Kings",
        ),
        ("Flo Ito & Fl Ito,9", {"fl ito": "Flo Ito"}, "Row 2: Flo Ito can't be their own partner"),
        ("Tom & Sue Hill,9\nSue Hill / Tom Hill,8", {}, "Row 3: Sue Hill / Tom Hill is in row 2 too"),
    ],
)
def test_nobody_is_their_own_partner_or_in_two_entries(club, text, same, said):
    add_partnerships(club, [("The Kings", ["Flo Ito", "Gus Orr"])])
    with pytest.raises(Refusal, match=said):
        bring_in(club, f"Pair,Total\n{text}", same=same)


def test_stored_titles_are_linked_after_a_look_at_what_moves(organizer, club):
    add_players(club, ["Ann Lee", "Thomas Hill"])
    event = as_before(
        club, GAMES + "1,Ann Lee & Ed Wu,Tom & Sue Hill,10,7\n1,The Aces,Us,10,2", partnerships=True
    )
    announced, pair = list(Announced.objects.values()), club.partnerships.get(title="Tom & Sue Hill")
    assert "2 pairs, such as Ann Lee & Ed Wu, are only names" in words(organizer.get(PAIRS))
    assert f"{LINK}?pair={pair.pk}" in organizer.get(f"{PAIRS}{pair.pk}/").text
    assert "Ann Lee" not in words(organizer.get(f"{LINK}?pair={pair.pk}"))
    page = organizer.get(LINK)
    assert "Ann Lee · Ed Wu (new player)" in words(page)
    typed = forms_of(page)[-1].values
    assert "Say who Tom Hill is first." in words(organizer.post(LINK, typed))
    asking = organizer.post(LINK, typed | {"same tom hill": "Thomas Hill"})
    assert (
        "becomes the players Thomas Hill and Sue Hill. Its result in 1 event, on 2026-01-01, counts"
        in words(asking)
    )
    assert "new players: Ed Wu and Sue Hill." in words(asking)
    assert club.players.count() == 2
    assert "2 pairs are linked" in words(organizer.post(LINK, forms_of(asking)[0].values, follow=True))
    assert season(club) == {
        "Ann Lee": 10,
        "Ed Wu": 10,
        "Thomas Hill": 7,
        "Sue Hill": 7,
        "The Aces": 10,
        "Us": 2,
    }
    seats = Seat.objects.filter(game__match__table=1)
    assert [str(seat) for seat in seats] == ["Ann Lee", "Thomas Hill", "Ed Wu", "Sue Hill"]
    assert list(Announced.objects.values()) == announced
    assert "nothing left to link" in words(organizer.post(LINK, typed))
    assert organizer.get(f"/organize/events/{event.slug}/log/").status_code == 200
    edit_player(club.players.get(name="Ann Lee"), name="Ann Park", retired=False)
    reopen(event, by=AGREED)
    finish(event, by=AGREED)
    assert "Ann Park & Ed Wu" in rows(event)


@pytest.mark.parametrize("is_older", [True, False])
def test_a_title_becomes_one_with_the_linked_pair_of_its_people(club, is_older):
    if is_older:
        as_before(club, "Pair,Total\nAnn Lee & Ed Wu,70")
    add_partnerships(club, [("The Aces", ["Ed Wu", "Ann Lee"])])
    bring_in(club, "Pair,Total\nThe Aces,7")
    if not is_older:
        as_before(club, "Pair,Total\nAnn Lee & Ed Wu,70")
    assert (link_all(club), link_all(club), len(stored(club))) == (1, 0, 1)
    assert (season(club), season(club, "partnerships")) == ({"Ann Lee": 77, "Ed Wu": 77}, {"The Aces": 77})
    for event in club.events.all():
        read_event(event)


def test_a_league_of_pairs_is_linked_with_its_past_seasons(club):
    first = as_before(club, MATCHES.replace("Ann Lee & Ed Wu", "The Aces"), kinds=["matches"])
    edit_team(team := club.partnerships.get(title="The Aces"), title="Ann Lee & Cy Fox", retired=False)
    second = as_before(club, MATCHES.replace("Ed Wu", "Cy Fox"), kinds=["matches"])
    edit_team(team, title="Ann Lee & Ed Wu", retired=False)
    assert link_all(club) == 2
    members = [{each.name: len(each.players) for each in event.entries.all()} for event in (first, second)]
    assert members == [
        {"The Aces": 2, "Tom Hill & Sue Hill": 2},
        {"Ann Lee & Cy Fox": 0, "Tom Hill & Sue Hill": 2},
    ]
    assert link_all(club) == 1
    assert set(season(club)) == {"Ann Lee", "Ed Wu", "Cy Fox", "Tom Hill", "Sue Hill"}


def test_linking_is_refused_where_someone_would_be_in_two_entries(club):
    as_before(club, "Pair,Total\nAnn Lee & Ed Wu,70\nAnn Lee & Bo Diaz,60")
    said = "Ann Lee would be in both Ann Lee & Ed Wu and Ann Lee & Bo Diaz at Night, on 2026-01-01"
    with pytest.raises(Refusal, match=said):
        link_all(club)
    assert not club.players.exists()
    link_pairs(club, [club.partnerships.get(title="Ann Lee & Bo Diaz").pk], {}, by=AGREED)
    done = bring_in(club, "Pair,Total\nEd Wu and Ann Lee,7")
    assert said in done.warnings[0]
    assert season(club, "partnerships") == {"Ann Lee & Ed Wu": 77, "Ann Lee & Bo Diaz": 60}


def test_an_import_or_the_door_makes_no_second_pair_beside_a_title(club):
    add_players(club, ["Edward Wu"])
    as_before(club, "Pair,Total\nAnn Lee & Ed Wu,70\nTom & Sue Hill,60")
    ticked = {"ann lee & ed wu": True}
    bring_in(club, "Pair,Total\nEd Wu / Ann Lee,7", same={"ed wu": "Edward Wu"}, are_people=ticked)
    arrive(planned(club, ["Al & Bo", "Cy & Di"], format_key="swiss", rounds=1), "Sue Hill & Tom Hill")
    assert len(stored(club)) == 4
    assert season(club) == {"Ann Lee": 77, "Edward Wu": 77, "Tom Hill": 60, "Sue Hill": 60}


@pytest.mark.parametrize(
    "text",
    ["Pair,Total\nEd Wu / Ann Lee,7", "Pair\nAnn Lee and Ed Wu", "Team,Player 1,Player 2\n,Ann Lee,Ed Wu"],
)
def test_without_a_tick_an_import_leaves_a_stored_title_as_it_is(club, text):
    as_before(club, "Pair,Total\nAnn Lee & Ed Wu,70")
    found = preview(club, text.encode(), Reading(name="Later"))
    assert [(each.written, each.is_stored, each.is_taken_for_people) for each in found.doubtful_sides] == [
        ("Ann Lee & Ed Wu", True, False)
    ]
    assert found.new_names == []
    undo_import(bring_in(club, text), by=AGREED)
    assert (stored(club), season(club)) == ([("Ann Lee & Ed Wu", "")], {"Ann Lee & Ed Wu": 70})


def test_an_export_leaves_a_stored_title_as_it_is(club):
    elsewhere = Club.objects.create(name="Elsewhere", slug="elsewhere")
    played = planned(elsewhere, ["Ann Lee & Ed Wu", "Cy Fox & Bo Diaz"], format_key="swiss", rounds=1)
    play_round(played, 1)
    as_before(club, "Pair,Total\nAnn Lee & Ed Wu,70")
    done = bring_in(club, json.dumps(whole_event(played), cls=DjangoJSONEncoder))
    assert (done.warnings, set(rows(done.events.get()))) == ([], {"Ann Lee & Ed Wu", "Cy Fox & Bo Diaz"})
    undo_import(done, by=AGREED)
    assert (stored(club), season(club)) == ([("Ann Lee & Ed Wu", "")], {"Ann Lee & Ed Wu": 70})


def test_until_it_is_linked_a_title_follows_the_clubs_choice_of_names(club):
    event = as_before(
        club,
        GAMES + "1,Ann Leeson & Ed Wulff,Tom & Sue Hillier,10,7\n1,The Aces,Hit and Run,10,2",
        partnerships=True,
    )
    Club.objects.update(short_names=True)
    public = [each for each in pages_of(event).values() if each.startswith(("/events/", "/clubs/", "/api/"))]
    text = b" ".join(Client().get(address).getvalue() for address in public).decode(errors="ignore")
    assert [name for name in ("Leeson", "Wulff", "Hillier") if name in text] == []
    told = Client().get(f"/api/v1/events/{event.slug}/standings").json()["rows"]
    assert {row["name"] for row in told} == {"Ann L. & Ed W.", "Tom H. & Sue H.", "The Aces", "Hit and Run"}


def test_a_title_that_only_spells_out_the_members_goes_when_one_is_renamed(club):
    add_partnerships(club, [("Tom & Sue Hill", ["Tom Hill", "Sue Hill"]), ("The Aces", ["Sue Hill", "Bo"])])
    edit_player(club.players.get(name="Sue Hill"), name="Sue Park", retired=False)
    assert stored(club) == [("", "Tom Hill & Sue Park"), ("The Aces", "Sue Park & Bo")]


def test_a_renamed_pairs_past_season_imports_as_that_pair(club):
    [pair] = add_partnerships(club, [("The Aces", ["Ann Lee", "Ed Wu"])])
    event = bring_in(club, MATCHES, kinds=["matches"]).events.get()
    edit_team(pair, title="The Kings", retired=False)
    again = bring_in(club, json.dumps(whole_event(event), cls=DjangoJSONEncoder)).events.get()
    assert list(rows(again)) == ["The Aces", "Tom Hill & Sue Hill"]
    assert stored(club) == [("", "Tom Hill & Sue Hill"), ("The Kings", "Ann Lee & Ed Wu")]
