"""Rounds and stages that are seated on results."""

import pytest

from games.rules import Final, preset
from league.actions.events.stages import choose_next_stage
from league.actions.play.rounds import start_round
from league.actions.play.scoring import enter_final
from league.actions.play.seating import set_wishes
from league.actions.undo import undo
from league.actors import UPCARD, NeedsConfirming
from league.choices import NextStage
from league.reports.play.planning import StageProgress
from tests.consent import AGREED, agreeing
from tests.nights import begun, game_at, pairs, planned, play_round, replan, rows, seated, sides, words
from tests.usual import forfeit, set_up_next_stage

CONSOLE = "/organize/events/club-night/"


def after_one_round(club, against, **settings):
    """The first side wins at each table, conceding that many."""
    event = begun(club, pairs(2 * len(against)), format_key="swiss", **settings)
    for table, points in enumerate(against, 1):
        enter_final(game_at(event, table), Final((10, points)), by=UPCARD)
    return event


def final_of_two(club, against=(2, 4, 6), **settings):
    event = after_one_round(club, against, rounds=1, **settings)
    choose_next_stage(event, NextStage("knockout", top=2), by=UPCARD)
    set_up_next_stage(event, by=UPCARD)
    return event, [sides(game_at(event, table))[0] for table in (1, 2, 3)]


def test_a_correction_that_changes_who_qualified_but_not_who_won_is_shown_first(club):
    event, (_, second, third) = final_of_two(club)
    with pytest.raises(NeedsConfirming, match=f"{third} would go through instead of {second}") as asked:
        enter_final(game_at(event, 2), Final((10, 8)), by=UPCARD)
    assert game_at(event, 2).scores == [10, 4]
    enter_final(game_at(event, 2), Final((10, 8)), by=agreeing(UPCARD, asked.value.token))
    enter_final(game_at(event, 2), Final((10, 9)), by=UPCARD)
    assert game_at(event, 2).scores == [10, 9]


def test_a_correction_that_only_changes_the_seeds_names_them(club):
    event, (_, second, _) = final_of_two(club)
    with pytest.raises(NeedsConfirming, match=f"{second} would go through in place 1, not 2"):
        enter_final(game_at(event, 2), Final((10, 0)), by=UPCARD)


def test_a_correction_that_changes_no_seed_asks_nothing(club):
    event, _ = final_of_two(club)
    enter_final(game_at(event, 2), Final((10, 5)), by=UPCARD)
    assert game_at(event, 2).scores == [10, 5]


def test_a_forfeit_by_the_side_that_had_lost_anyway_can_change_who_qualified(club):
    event, (_, second, third) = final_of_two(club, forfeit_win=10, forfeit_loss=0)
    # The second's difference of +6 goes, and the third's is +4.
    with pytest.raises(NeedsConfirming, match=f"{third} would go through instead of {second}"):
        forfeit(game_at(event, 2), [2], by=UPCARD)


def test_correcting_only_the_loners_can_change_who_qualified(club):
    event, (_, second, third) = final_of_two(club, rank_by=["wins", "loners", "difference"])
    with pytest.raises(NeedsConfirming, match=f"{third} would go through instead of {second}"):
        enter_final(game_at(event, 3), Final((10, 6), loners=(1, 0, 0, 0)), by=UPCARD)


def test_a_correction_names_the_players_who_would_have_gone_on_as_partners(club):
    event = begun(club, 12, rounds=1, rank_by=["difference"])
    for table, points in enumerate((2, 4, 6), 1):
        enter_final(game_at(event, table), Final((10, points)), by=UPCARD)
    choose_next_stage(event, NextStage("knockout", top=2), by=UPCARD)
    set_up_next_stage(event, by=UPCARD)
    with pytest.raises(NeedsConfirming) as asked:
        enter_final(game_at(event, 2), Final((10, 8)), by=UPCARD)
    through, out = asked.value.consequences[0].rstrip(".").split(" would go through instead of ")
    assert set(through.split(" and ")) == set(seated(game_at(event, 3))[::2])
    assert set(out.split(" and ")) == set(seated(game_at(event, 2))[::2])


def test_a_penalty_says_that_it_is_too_late_to_change_who_went_through(club, organizer):
    event, _ = final_of_two(club)
    page = organizer.get(f"{CONSOLE}roster/{event.stages.current().seeding[0]}/points/")
    assert "It won't change who went through" in words(page)


def test_a_score_that_a_swiss_round_was_paired_on_is_asked_about_only_if_the_pairs_would_differ(club):
    event = after_one_round(club, (1, 3, 5, 7))
    replan(event)
    start_round(event, 2, by=UPCARD)
    enter_final(game_at(event), Final((10, 2)), by=UPCARD)
    with pytest.raises(NeedsConfirming, match="Round 2 was seated on the old result"):
        enter_final(game_at(event), Final((10, 6)), by=UPCARD)


def test_a_progressive_asks_about_a_new_score_only_if_others_would_have_moved(club):
    event = planned(club, 6, preset("three"), format_key="progressive")
    target = event.rules.target
    play_round(event, 1, (target, 3, 1))
    replan(event)
    start_round(event, 2, by=UPCARD)
    enter_final(game_at(event), Final((target, 4, 1)), by=UPCARD)
    with pytest.raises(NeedsConfirming, match="Round 2 was seated on the old result"):
        enter_final(game_at(event), Final((target, 1, 3)), by=UPCARD)


def test_the_organizer_is_told_who_made_room_for_a_player_who_stays(club, organizer):
    event = planned(club, 12, format_key="progressive")
    play_round(event, 1)
    replan(event)
    assert "instead of table" not in words(organizer.get(CONSOLE))
    set_wishes(event, {"stay": [[game_at(event, 2).seats_at(1)[0].entry_id, 2]]}, by=UPCARD)
    replan(event)
    planned_page = words(organizer.get(CONSOLE))
    start_round(event, 2, by=UPCARD)
    [lifted] = set(seated(game_at(event, 1, round=2))) & set(seated(game_at(event, 3)))
    for page in planned_page, words(organizer.get(CONSOLE)):
        assert f"{lifted} is at table 1 instead of table 2." in page
        assert page.count("instead of table") == 1


def test_a_swiss_no_show_does_not_get_the_next_bye(club):
    event = begun(club, pairs(5), format_key="swiss", forfeit_win=10, forfeit_loss=0)
    forfeit(game_at(event), [2], by=UPCARD)
    enter_final(game_at(event, 2), Final((10, 9)), by=UPCARD)
    replan(event)
    assert StageProgress.of(event.stages.current()).upcoming[0].out == (
        game_at(event, 2).seats_at(1)[1].entry_id,
    )


def test_a_correction_that_is_corrected_back_asks_nothing(club):
    event, _ = final_of_two(club)
    enter_final(game_at(event, 2), Final((10, 8)), by=AGREED)
    enter_final(game_at(event, 2), Final((10, 4)), by=UPCARD)
    assert game_at(event, 2).scores == [10, 4]


def test_a_second_correction_is_compared_with_who_really_went_through(club):
    event, (first, second, third) = final_of_two(club)
    enter_final(game_at(event, 2), Final((10, 8)), by=AGREED)
    with pytest.raises(NeedsConfirming) as asked:
        enter_final(game_at(event, 1), Final((10, 9)), by=UPCARD)
    assert asked.value.consequences[0] == f"{third} would go through instead of {first}."
    assert second not in str(asked.value)


def test_a_score_that_is_undone_and_typed_in_differently_is_a_correction_too(club):
    event, (_, second, third) = final_of_two(club)
    undo(event.log.get(game=game_at(event, 2)), by=AGREED)
    with pytest.raises(NeedsConfirming, match=f"{third} would go through instead of {second}"):
        enter_final(game_at(event, 2), Final((10, 8)), by=UPCARD)
    enter_final(game_at(event, 2), Final((10, 4)), by=UPCARD)
    assert game_at(event, 2).scores == [10, 4]


def test_a_forfeit_that_turns_out_to_be_a_played_game_has_the_bye_planned_again(club):
    event = begun(club, pairs(5), format_key="swiss", forfeit_win=10, forfeit_loss=0)
    forfeit(game_at(event), [2], by=UPCARD)
    enter_final(game_at(event, 2), Final((10, 9)), by=UPCARD)
    replan(event)
    enter_final(game_at(event), Final((10, 0)), by=UPCARD)
    assert StageProgress.of(event.stages.current()).job
    replan(event)
    assert StageProgress.of(event.stages.current()).upcoming[0].out == (
        game_at(event).seats_at(1)[1].entry_id,
    )


def test_whoever_missed_the_final_by_lot_is_told_so(club):
    event, (_, *level) = final_of_two(club, against=(2, 4, 4), rank_by=["wins", "difference"])
    lots = {entry.name: entry.lot for entry in event.entries.all()}
    unlucky, lucky = sorted(level, key=lots.get)
    assert rows(event)[unlucky]["why"] == (
        f"Level on everything with {lucky}; the lots drawn on entry decided who went through."
    )
    assert [name for name, row in rows(event).items() if "lots" in row.get("why", "")] == [unlucky]
