"""Upcard links a pair only when it is sure or told, and makes nobody by accident."""

import json

import pytest
from django.core.management import call_command
from django.core.serializers.json import DjangoJSONEncoder

from league.actions.club.erasure import erase_player
from league.actions.club.merges import merge_players, undo_merge
from league.actions.club.players import add_partnerships, add_players
from league.actions.transfer.undoing_imports import undo_import
from league.files.readings import Reading
from league.forms.people import NamesForm
from league.models import Player
from league.reports.club.public import public_names
from league.reports.transfer.exports import whole_event
from league.reports.transfer.imports import preview
from league.reports.who.roster import not_yet_entered
from league.who.pairs import pair_key
from tests.busy_club import names_that_wait
from tests.consent import AGREED
from tests.imported_pairs import GAMES, LINK, as_before, bring_in, link_all, season, stored
from tests.nights import planned, rows, words
from tests.page_forms import forms_of

FOOD = "Team,Total\nBread and Butter,70\nDazed & Confused,60\nPeanut Butter & Grape Jelly,50"
PRIYA = "Priya Patel & Oksana Koval"


def players(club):
    return sorted(club.players.values_list("name", flat=True))


@pytest.mark.parametrize(
    ("text", "new"),
    [
        (FOOD, []),
        (FOOD.replace("Team", "Pair"), []),
        (f"Team,Total\n{PRIYA},9", []),
        (f"Pair,Total\n{PRIYA},9", ["Oksana Koval", "Priya Patel"]),
        (f"Team,Total\n{PRIYA},9\nAnn & Bo,8\nUs,7", ["Ann", "Bo", "Oksana Koval", "Priya Patel"]),
        ("Player 1,Player 2,Total\nPriya,Oksana,9", ["Oksana", "Priya"]),
        ("Pair,Total\nAnn Lee - Fort Wayne,9", []),
        (GAMES + "1,Red Lion - A,Red Lion - B,10,7", []),
        (GAMES + "1,Bob & Sue,Bob & Carol,10,7", []),
        (GAMES + "1,Miller/Miller,Ann & Bo,10,7", ["Ann", "Bo"]),
        (GAMES + "1,Ann Lee & Guest,Tom Hill & Guest,10,7", []),
        (GAMES + "1,Ann Lee & TBD,Tom Hill & TBD,10,7", []),
    ],
)
def test_unasked_a_doubtful_side_is_people_only_with_good_reason(club, text, new):
    found = preview(club, text.encode(), Reading(name="Night", partnerships=True))
    assert (found.refusal, sorted(found.new_names)) == (None, new)


def test_a_stored_title_in_doubt_stays_one_for_a_command_and_a_paste(club, tmp_path, capsys):
    bring_in(club, f"Team,Total\n{PRIYA},9\nBread and Butter,8")
    (file := tmp_path / "pairs.csv").write_text(f"Pair,Total\n{PRIYA},7")
    call_command("import_results", str(file), event="Next")
    assert f"Row 2: {PRIYA} is taken for a team's name. If it is people, link it" in capsys.readouterr().err
    add_partnerships(club, [("", ["Butter", "Bread"])])
    assert (players(club), stored(club)) == ([], [("Bread and Butter", ""), (PRIYA, "")])


def test_the_link_page_and_the_preview_leave_doubtful_titles_unticked(organizer, club):
    bring_in(club, text := f"Team,Total\n{PRIYA},9\nBread and Butter,8")
    page = organizer.get(LINK)
    assert (PRIYA in words(page), "pair" in forms_of(page)[-1].values) == (True, False)
    address = organizer.post("/organize/clubs/elm-street/import/", {"pasted": text}).url
    typed = forms_of(organizer.get(address))[-1].values
    assert typed["people oksana koval & priya patel"] in ("no", ["no"])
    organizer.post(address, typed | {"people oksana koval & priya patel": ["no", "yes"], "import": "yes"})
    assert stored(club) == [("", PRIYA), ("Bread and Butter", "")]


def test_a_title_with_its_members_is_read_as_both(club):
    as_before(club, "Team,Total\nLoners: Cy Fox & Bo Diaz,9")
    ticked = {pair_key("Loners: Cy Fox & Bo Diaz"): True}
    bring_in(club, "Team,Total\nLoners: Cy Fox & Bo Diaz,7\nThe Aces (Ann Lee & Ed Wu),6", are_people=ticked)
    assert stored(club) == [("Loners", "Cy Fox & Bo Diaz"), ("The Aces", "Ann Lee & Ed Wu")]
    assert season(club, "partnerships") == {"Loners": 16, "The Aces": 6}


def test_a_members_whole_name_is_that_member_in_a_file_and_a_paste(club):
    names = ["Ann Lee - Mary Ann", "Bob Smith - junior", "Bob Smith - senior", "Jo Fox & Co", "Pat Lee/Smith"]
    add_players(club, names)
    bring_in(club, "Name\n" + "\n".join(names))
    night = bring_in(club, "Name,Total\nAnn Lee - Mary Ann,9\nJo Fox & Co,8").events.get()
    form = NamesForm({"names": "\n".join(f"1. {name} - paid" for name in names)}, club=club)
    assert form.is_valid()
    assert players(club) == [name for _title, [name] in form.listed] == names
    assert not night.entries.filter(player=None)


def test_a_roster_keeps_asides_and_commas(club):
    add_players(club, ["Bob Hill"])
    bring_in(
        club, 'Name,Email\nBob Hill - junior,j@x.co\n"Lee, Ann, Mrs.",\nMary Smith - Van Dyke,\nEd Wu - paid,'
    )
    assert dict(club.players.values_list("name", "contact")) == {
        **dict.fromkeys(["Bob Hill", "Lee, Ann, Mrs.", "Mary Smith - Van Dyke", "Ed Wu"], ""),
        "Bob Hill - junior": "j@x.co",
    }


def test_erasing_takes_a_first_name_from_beside_a_shared_surname(club):
    titles = ["Hillier, Sue & Tom", "Tom & Sue Hillier", "Tom & Sue Park", "Tom and Mary Ann Hillier"]
    add_partnerships(club, [(title, []) for title in titles])
    erase_player(add_players(club, ["Tom Hillier"])[0], by=AGREED)
    left = {"Hillier, Sue & …", "… & Sue Hillier", "Tom & Sue Park", "… and Mary Ann Hillier"}
    assert {title for title, _members in stored(club)} == left
    link_all(club)
    assert "Tom Hillier" not in players(club)


def test_pairs_that_a_merge_makes_alike_count_and_are_offered_as_one(club):
    bring_in(club, "Pair,Total\nAnn Lee & Ed Wu,70")
    bring_in(club, "Pair,Total\nEd Wu & Anne Lee,7")
    merge = merge_players(*add_players(club, ["Ann Lee", "Anne Lee"]), by=AGREED)
    assert season(club, "partnerships") == {"Ann Lee & Ed Wu": 77}
    stage = planned(club, ["Al & Bo", "Cy & Di"], format_key="swiss", rounds=1).stages.get()
    assert [each.name for each in not_yet_entered(stage)] == ["Ann Lee & Ed Wu"]
    undo_merge(merge, by=AGREED)
    assert season(club, "partnerships") == {"Ann Lee & Ed Wu": 70, "Ed Wu & Anne Lee": 7}


def test_a_shared_surname_is_asked_about_where_a_member_may_be_meant(organizer, club):
    add_players(club, ["Ann Lee", "Bob Stone", "Tom Fox", "Tom Orr", "Sue Park"])
    add_partnerships(club, [("", ["Bob Kelly", "Di Ng"]), ("Sue & Al Hill", [])])
    text = "Pair,Total\nAnn & Ed Wu,9\nBob & Di Ng,8\nTom & Cy Moss,7"
    doubts = preview(club, text.encode(), Reading()).doubts
    assert {each.name: each.others for each in doubts} == {"Ann Wu": ("Ann Lee",), "Bob Ng": ("Bob Kelly",)}
    assert "Ann Lee & Ed Wu" in rows(bring_in(club, text, same={"ann wu": "Ann Lee"}).events.get())
    assert not club.spellings.exists()
    assert "In Sue & Al Hill, is Sue Hill the same as Sue Park?" in words(organizer.get(LINK))


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Pair,Total\nTom & Sue Hill,9\nUs,8", "totals"),
        ("Home,Away,Result\nTom & Sue Hill,Us,3-1", "matches"),
    ],
)
def test_an_export_from_before_the_linking_finds_the_linked_pair(club, text, kind):
    exported = json.dumps(whole_event(as_before(club, text, kinds=[kind])), cls=DjangoJSONEncoder)
    link_all(club)
    assert list(rows(bring_in(club, exported).events.get())) == ["Tom Hill & Sue Hill", "Us"]
    assert stored(club) == [("", "Tom Hill & Sue Hill"), ("Us", "")]


def test_undoing_an_import_hides_again_a_stray_that_it_brought_back(club):
    names_that_wait(club)
    before = list(Player.objects.values_list("pk", "name", "stray", "provisional"))
    done = bring_in(club, "Name,Total\nGus Ferris,7\nAbe New,3")
    assert "Gus Ferris" in players(club)
    undo_import(done, by=AGREED)
    assert list(Player.objects.values_list("pk", "name", "stray", "provisional")) == before


def test_a_stored_title_of_first_names_alone_is_not_linked_unasked(club):
    as_before(club, "Team,Total\nTom & Jerry,9")
    bring_in(club, "Team,Total\nTom & Jerry,7")
    add_partnerships(club, [("", ["Jerry", "Tom"])])
    assert (players(club), stored(club)) == ([], [("Tom & Jerry", "")])


@pytest.mark.parametrize("title", ["Priya Patel", "Priya Patel & Guest", "Priya Patel-Xu Ng"])
def test_a_member_named_in_a_title_is_warned_of_and_shown_as_the_club_shows_names(club, title):
    add_players(club, ["Priya Patel"])
    done = bring_in(club, f"Pair,Total\nAnn Lee & Ed Wu,9\nCy Fox & Bo Diaz,8\n{title},7")
    assert any("so Priya Patel gets nothing from it" in each for each in done.warnings)
    club.short_names = True
    with public_names(club):
        assert club.partnerships.get(title=title).name == title.replace("Patel", "P.")
