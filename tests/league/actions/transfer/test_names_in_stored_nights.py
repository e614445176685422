"""A sheet goes on with a name that the club has since changed or erased."""

import pytest

from games.refusal import Refusal
from league.actions.club.erasure import erase_player
from league.actions.club.merges import merge_players
from league.actions.club.players import add_players, edit_partnership, edit_player
from league.files.problems import Ambiguous
from league.reports.transfer.stored_rows import OF_A_CLUB
from tests.consent import AGREED
from tests.growing import SCORES, grow, sheet, start, table, totals, undo

PAIRS = {
    "Oksana Koval & Bo Diaz": (10, 9, 8, 3),
    "The Aces": (7, 8, 5, 1),
    "Ann Lee & Di Park": (4, 2, 6, 11),
}


def called(scores, old, new):
    return {name.replace(old, new): own for name, own in scores.items()}


def oksana(club):
    return club.players.get(name="Oksana Koval")


def all_that_is_stored():
    return str([list(model._base_manager.values_list()) for model in OF_A_CLUB]).lower()


@pytest.mark.parametrize("scores", [SCORES, PAIRS])
def test_a_renamed_player_is_asked_about_once(club, scores):
    start(club, sheet(2, scores), partnerships=scores is PAIRS)
    edit_player(oksana(club), name="Sana Wu", retired=False)
    with pytest.raises(Refusal, match=r"very scores under the name Sana Wu.*--same 'Oksana Koval=Sana Wu'"):
        grow(club, sheet(3, scores), update=True)
    grow(club, sheet(3, scores), same={"oksana koval": "Sana Wu"})
    grow(club, sheet(4, scores))
    assert (table(club)["Sana Wu"], club.players.count()) == (30 if scores is PAIRS else 23, 4)


def test_a_merged_player_needs_no_question(club):
    start(club, sheet(2))
    merge_players(add_players(club, ["Sana Wu"])[0], oksana(club), by=AGREED)
    grow(club, sheet(3))
    assert table(club) == totals(3, called(SCORES, "Oksana Koval", "Sana Wu"))


@pytest.mark.parametrize(("answer", "name"), [("Oksana Koval", "Oksana Koval"), ("Zed Ray", "Zed Ray")])
def test_a_name_that_was_corrected_in_the_sheet_is_the_same_player_or_another(club, answer, name):
    start(club, sheet(2))
    text = sheet(3, called(SCORES, "Oksana Koval", "Zed Ray"))
    with pytest.raises(Refusal, match="who is Zed Ray"):
        grow(club, text, update=True)
    grow(club, text, same={"zed ray": answer}, update=True)
    assert table(club) == totals(3, called(SCORES, "Oksana Koval", name))


def test_a_renamed_pair_is_asked_about_once(club):
    start(club, sheet(2, PAIRS))
    edit_partnership(club.partnerships.get(title="The Aces"), title="Top Dogs", retired=False)
    with pytest.raises(Refusal, match="--same 'The Aces=Top Dogs'"):
        grow(club, sheet(3, PAIRS))
    grow(club, sheet(3, PAIRS), same={"the aces": "Top Dogs"})
    grow(club, sheet(4, PAIRS))
    assert (club.partnerships.count(), club.partnerships.get(title="Top Dogs").entries.count()) == (3, 4)


@pytest.mark.parametrize("scores", [SCORES, PAIRS])
@pytest.mark.parametrize("is_from_0_2", [False, True])
def test_an_erased_name_is_not_stored_again(club, scores, is_from_0_2):
    start(club, sheet(2, scores), partnerships=scores is PAIRS)
    erase_player(oksana(club), by=AGREED)
    same = {"oksana koval": "Former player 1"} if is_from_0_2 else {}
    if is_from_0_2:
        club.erasures.update(digests=[])
        with pytest.raises(Refusal, match="--same 'Oksana Koval=Former player 1'"):
            grow(club, sheet(3, scores), update=True)
    grow(club, sheet(3, scores), same=same)
    grow(club, sheet(4, scores))
    assert table(club)["Former player 1"] == (30 if scores is PAIRS else 23)
    assert "oksana" not in all_that_is_stored()


def test_no_warning_keeps_an_erased_name(club):
    start(club, sheet(1))
    erase_player(oksana(club), by=AGREED)
    later = {name: own[1:] for name, own in SCORES.items()} | {"Oksana Koval": ("",)}
    grow(club, sheet(1, later, lambda at: "Week 2"))
    assert (club.events.count(), "oksana" in all_that_is_stored()) == (2, False)


def test_a_namesake_who_joins_later_gets_only_the_new_nights(club):
    start(club, sheet(2))
    erase_player(oksana(club), by=AGREED)
    add_players(club, ["Oksana Koval"])
    grow(club, sheet(3))
    assert (table(club)["Former player 1"], table(club)["Oksana Koval"]) == (6, 6)


def test_in_a_file_with_none_of_their_nights_an_erased_name_is_someone_new(club):
    start(club, sheet(1))
    erase_player(oksana(club), by=AGREED)
    grow(club, "Name,Total\nOksana Koval,40\nAnn Lee,30", name="Gala")
    assert (table(club)["Former player 1"], table(club)["Oksana Koval"]) == (4, 40)


@pytest.mark.parametrize(("answer", "name"), [("same", "Former player 1"), ("new", "Oksana Koval")])
def test_a_sheet_that_is_undone_and_imported_again_asks_about_an_erased_name(club, answer, name):
    done = start(club, sheet(2))
    erase_player(oksana(club), by=AGREED)
    undo(done)
    with pytest.raises(Ambiguous, match="Oksana Koval was erased") as asked:
        start(club, sheet(2))
    start(club, sheet(2), answers={asked.value.key: answer})
    assert (table(club)[name], "oksana" in all_that_is_stored()) == (6, answer == "new")


@pytest.mark.parametrize("scores", [SCORES, PAIRS])
def test_an_older_export_brings_no_erased_name_back(club, upcard, tmp_path, scores):
    start(club, sheet(1, scores))
    upcard("export", "tuesday", "--output", file := tmp_path / "night.json")
    erase_player(oksana(club), by=AGREED)
    grow(club, file.read_text(), again=True)
    assert table(club)["Former player 1"] == (20 if scores is PAIRS else 8)
    assert "oksana" not in all_that_is_stored()
    club.events.all().delete()
    with pytest.raises(Ambiguous, match="Oksana Koval was erased"):
        grow(club, file.read_text())
