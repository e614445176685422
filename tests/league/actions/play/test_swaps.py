from collections import Counter

import pytest

from games.formats import Situation
from games.formats.swiss import Swiss
from games.rules import preset
from games.seating import Round, meetings
from league.actions.jobs.running import run_jobs_here
from league.actions.play.rounds import start_round
from league.actions.play.seating import set_cards_printed, set_wishes, swap
from league.actions.undo import undo
from league.actors import UPCARD, NeedsConfirming
from league.files.charts import chart_from_json
from league.reports.play.planning import StageProgress
from tests.consent import agreeing
from tests.nights import begun, hidden_fields, pairs, planned, play_round, replan, words

CONSOLE = "/organize/events/club-night/"


def stage_progress(event):
    return StageProgress.of(event.stages.current())


def night(event):
    now = stage_progress(event)
    return (*now.situation.history, *now.upcoming)


def in_round_two(club, *args, **settings):
    event = planned(club, *args, **settings)
    play_round(event, 1)
    replan(event)
    start_round(event, 2, by=UPCARD)
    return event


def test_whoever_is_swapped_out_now_does_not_sit_out_the_next_round_too(club):
    event = begun(club, 9, rounds=5)
    first, second, *_ = night(event)
    assert swap(event, 1, *first.out, *second.out, by=UPCARD)
    replan(event)
    chart = night(event)
    assert chart[0].out == second.out
    assert len({each.out for each in chart}) == len(chart) == 5
    assert max(meetings(chart)[0].values()) == 1


def test_partners_made_by_a_swap_are_not_partners_again_later(club):
    event = begun(club, 8, rounds=7)
    one, other = night(event)[0].tables
    swap(event, 1, one[0], other[0], by=UPCARD)
    replan(event)
    assert Counter(meetings(night(event))[0].values()) == {1: 28}


def test_partners_who_trade_seats_leave_the_plan_alone(club):
    event = begun(club, 8)
    first, *coming = night(event)
    assert not swap(event, 1, *first.tables[0][::2], by=UPCARD)
    assert list(stage_progress(event).upcoming) == coming


@pytest.mark.parametrize("go_on", [lambda event: None, run_jobs_here, replan])
def test_undoing_a_swap_brings_back_the_seats_and_the_rounds_to_come(club, go_on):
    event = begun(club, 9, rounds=5)
    before = night(event)
    swap(event, 1, *before[0].out, *before[1].out, by=UPCARD)
    go_on(event)
    undo(event.log.get(verb="swapped"), by=UPCARD)
    replan(event)
    chart = night(event)
    assert (chart[0], len(chart), len({each.out for each in chart})) == (before[0], 5, 5)
    assert chart == before


def test_a_second_swap_outdates_the_seating_on_offer_for_the_first(club):
    event = begun(club, 9, rounds=5)
    first, second, third, *_ = night(event)
    swap(event, 1, *first.out, *second.out, by=UPCARD)
    run_jobs_here(event)
    swap(event, 1, *second.out, *third.out, by=UPCARD)
    run_jobs_here(event)
    assert chart_from_json(stage_progress(event).job.proposal)[0].out == third.out


def test_sitting_out_twice_running_is_shown_before_the_swap_is_made(club, organizer):
    event = in_round_two(club, 5)
    before = night(event)
    [rested], [resting] = before[0].out, before[1].out
    page = organizer.post(f"{CONSOLE}seating/", {"swap": "yes", "round": 2, "one": rested, "other": resting})
    assert f"{event.entries.get(pk=rested).name} would sit out twice running, in rounds 1 and 2." in words(
        page
    )
    assert night(event) == before
    assert "trade places in round 2" in words(
        organizer.post(f"{CONSOLE}seating/", hidden_fields(page), follow=True)
    )
    assert night(event)[1].out == (rested,)


def test_a_swap_in_a_planned_round_names_the_partners_that_it_repeats_later(club):
    event = planned(club, 4)
    before = night(event)
    with pytest.raises(NeedsConfirming, match="would be partners more than once, in rounds 1 and") as asked:
        swap(event, 1, *before[0].tables[0][:2], by=UPCARD)
    assert not swap(event, 1, *before[0].tables[0][:2], by=agreeing(UPCARD, asked.value.token))
    assert night(event)[1:] == before[1:]


def test_a_swap_against_a_wish_names_it(club):
    event = planned(club, 8, rounds=1)
    ann = event.entries.get(player__name="Ann").pk
    set_wishes(event, {"stay": [[ann, 1]]}, by=UPCARD)
    replan(event)
    with pytest.raises(NeedsConfirming, match="Ann can't stay at one table in round 1"):
        swap(event, 1, ann, night(event)[0].tables[1][0], by=UPCARD)


def test_a_swap_that_makes_a_swiss_rematch_says_so(club):
    event = in_round_two(club, pairs(4), format_key="swiss")
    first, second = night(event)
    one, old_opponent = first.tables[0]
    [opponent] = next(set(table) - {one} for table in second.tables if one in table)
    with pytest.raises(NeedsConfirming, match="would meet more than once, in rounds 1 and 2"):
        swap(event, 2, opponent, old_opponent, by=UPCARD)


def test_three_swiss_rounds_of_six_that_leave_two_triangles_force_a_rematch():
    two = Round(((1, 4), (2, 5), (3, 6))), Round(((1, 5), (2, 6), (3, 4)))

    def forced(*third):
        known = Situation(preset("four").variant, (1, 2, 3, 4, 5, 6), rounds=4, history=(*two, Round(third)))
        return Swiss().forces_a_rematch(known)

    assert forced((1, 6), (2, 4), (3, 5))
    assert not forced((1, 2), (3, 5), (4, 6))


def test_a_swap_that_will_change_printed_cards_says_so_and_still_spreads_the_sit_outs(club):
    event = begun(club, 9, rounds=5)
    set_cards_printed(event, True, by=UPCARD)
    first, second, *_ = night(event)
    with pytest.raises(NeedsConfirming, match="some printed cards may change") as asked:
        swap(event, 1, *first.out, *second.out, by=UPCARD)
    swap(event, 1, *first.out, *second.out, by=agreeing(UPCARD, asked.value.token))
    replan(event)
    assert len({each.out for each in night(event)}) == 5


def seats_of(event, at, *entries):
    return [
        next(
            (number, seat)
            for number, table in enumerate(night(event)[at].tables)
            for seat in range(4)
            if table[seat] == each
        )
        for each in entries
    ]


def test_a_swap_in_a_planned_round_outlasts_planning_again(organizer, club):
    event = planned(club, 12, rounds=3)
    one, other = (table[0] for table in night(event)[1].tables[:2])
    swap(event, 2, one, other, by=agreeing(UPCARD))
    set_wishes(event, {"volunteers": [night(event)[1].tables[2][0]]}, by=UPCARD)
    replan(event)
    assert seats_of(event, 1, one, other) == [(1, 0), (0, 0)]
    assert "doesn't hold" not in words(organizer.get(CONSOLE))


def test_a_swap_that_cannot_hold_is_named_before_the_new_seating_is_accepted(organizer, club):
    event = planned(club, 12, rounds=3)
    one, other = (table[0] for table in night(event)[1].tables[:2])
    swap(event, 2, one, other, by=agreeing(UPCARD))
    set_wishes(event, {"skips": [[one, 2]]}, by=UPCARD)
    run_jobs_here(event)
    first, second = sorted(each.name for each in event.entries.filter(pk__in=[one, other]))
    page = words(organizer.get(CONSOLE))
    assert f"The swap of {first} and {second} in round 2 doesn't hold" in page
    assert "Accept the new seating" in page
