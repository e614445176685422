"""A sheet that has grown adds only its new nights, and changes the others only when that is asked for."""

import datetime

import pytest
from django.core.management import CommandError
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.refusal import Refusal
from games.rules import Final
from league.actions.changing import changing
from league.actions.events.set_up import publish
from league.actions.play.finishing import finish, reopen
from league.actions.play.scoring import enter_final
from league.actions.transfer import imports
from league.actions.transfer.undoing_imports import undo_import
from league.actors import UPCARD, NeedsConfirming
from league.files.problems import Ambiguous
from league.files.readings import Reading
from league.models import Announced, Draw, Event, Game, ImportedNight, ScoreCard, Verb
from league.reports.transfer.imports import preview
from tests.consent import AGREED
from tests.growing import SCORES, WEEK_1, by_date, dates, grow, sheet, start, table, totals, undo
from tests.nights import DATE, game_at, planned, play_round, rows, seated

CORRECTED = SCORES | {"Bo Diaz": (7, 12, 5, 1)}
FOUR_WEEKS = [by_date(week) for week in (1, 2, 3, 4)]
GAMES = """date,round,side_a,side_b,score_a,score_b
2026-10-06,1,Ann & Bo,Cy & Di,10,7
2026-10-06,1,Ed,Bye,5,
2026-10-06,2,Ann & Cy,Bo & Ed,10,2
2026-10-06,2,Di,Bye,5,
2026-10-13,1,Ann & Di,Bo & Cy,4,10
"""
NEXT_GAME = "2026-10-20,1,Ann & Bo,Cy & Ed,10,1\n"
BEFORE = {"Ann": 24, "Bo": 22, "Cy": 27, "Di": 16, "Ed": 7}


def move(event, days):
    with changing(event, UPCARD, Verb.EDITED, even_if_finished=True) as change:
        change.set(event, date=event.date + datetime.timedelta(days))


def consequences(done):
    with pytest.raises(NeedsConfirming) as asked:
        undo_import(done, by=UPCARD)
    return asked.value.consequences


@pytest.mark.parametrize("heading", ["Week {}".format, by_date])
@pytest.mark.parametrize("second", [{}, {"season": "", "name": "Other"}])
@pytest.mark.parametrize("is_from_0_2", [False, True])
def test_only_the_new_weeks_are_added_even_after_a_move(club, heading, second, is_from_0_2):
    start(club, sheet(2, heading=heading))
    ImportedNight.objects.filter(pk__gt=0 if is_from_0_2 else 99).delete()
    move(club.events.get(date=WEEK_1), 1)
    grow(club, sheet(4, heading=heading), **second)
    assert (table(club), dates(club)[1:]) == (totals(4), FOUR_WEEKS[1:])


def test_a_sheet_that_began_with_one_column_and_no_season_ends_up_whole_in_the_season(club):
    grow(club, sheet(1, heading=by_date), season="", date=datetime.date(2026, 1, 1))
    done = grow(club, sheet(2, heading=by_date))
    assert (table(club), dates(club)) == (totals(2), FOUR_WEEKS[:2])
    undo(done)
    assert (club.seasons.count(), dates(club)) == (0, [WEEK_1])


def test_a_new_week_comes_after_one_that_was_put_off(club):
    start(club, sheet(2))
    move(club.events.first(), 7)
    grow(club, sheet(3))
    assert dates(club) == [by_date(1), by_date(3), by_date(4)]


def test_a_date_that_is_corrected_in_the_sheet_doubles_nothing(club):
    grow(club, sheet(2, heading=by_date))
    grow(club, sheet(3, heading=by_date).replace("2026-10-06", "2026-09-06"))
    assert table(club) == totals(3)


def test_next_years_weeks_are_not_this_years(club):
    start(club, sheet(2), season="")
    grow(club, sheet(2, {name: own[2:] for name, own in SCORES.items()}), date=by_date(9))
    assert dates(club) == [by_date(week) for week in (1, 2, 9, 10)]


def test_other_players_on_the_same_date_are_another_event(club):
    start(club, sheet(2))
    start(club, sheet(2, {f"Guest {at}": own for at, own in enumerate(SCORES.values())}), name="Upstairs")
    assert club.events.count() == 4


def test_the_same_players_with_other_scores_in_the_season_are_asked_about(club):
    start(club, "Name,Total\nAnn Lee,50\nBo Diaz,40\nDi Park,30", name="Afternoon")
    with pytest.raises(Ambiguous, match="Afternoon") as asked:
        grow(club, sheet(2, heading=by_date))
    grow(club, sheet(2, heading=by_date), answers={asked.value.key: "another"})
    assert club.events.count() == 3


def test_two_events_of_one_date_keep_their_names(club):
    text = "Date,Event,Name,Total\n" + "".join(
        f"2026-10-06,{event},{name},{own[at]}\n"
        for at, event in enumerate(["Noon", "Night"])
        for name, own in SCORES.items()
    )
    grow(club, text)
    grow(club, text.replace("Night,Ann Lee,9", "Night,Ann Lee,19"), update=True)
    assert {each.name: rows(each)["Ann Lee"]["points"] for each in club.events.all()} == {
        "Noon": 10,
        "Night": 19,
    }


def test_a_command_lists_differences_takes_them_on_request_and_refuses_a_repeat(club, upcard, file):
    start(club, sheet(2))
    command = ["import_results", file(sheet(2, CORRECTED)), "--event", "Other", "--json"]
    with pytest.raises(
        CommandError, match=r"(?s)2026-10-13.*Bo Diaz has 8 here, and 12 in the file.*--update"
    ):
        upcard(*command)
    assert upcard(*command, "--update") == {
        "event": "tuesday-2",
        "warnings": [],
        "events": [],
        "updated": ["tuesday-2"],
    }
    with pytest.raises(CommandError, match=r"Every night in this file is already here.*--again"):
        upcard(*command, "--update")
    assert table(club) == totals(2, CORRECTED)
    said = upcard("import_results", file(sheet(3)), "--event", "Tuesday", "--update", "--publish")
    assert ("12 here, and 8 in the file" in said, "same scores: 1" in said, table(club)) == (
        True,
        True,
        totals(3),
    )
    upcard(*command, "--again")
    assert club.events.count() == 6


@pytest.mark.parametrize("name", ["Tuesday", "Other"])
def test_one_night_is_refused_under_any_name_unless_it_is_wanted_again(club, name):
    start(club, "Name,Total\nAnn Lee,10\nBo Diaz,7")
    with pytest.raises(Refusal, match="already here"):
        start(club, "Name,Total\nBo Diaz,7\nAnn Lee,10", name=name)
    start(club, "Name,Total\nBo Diaz,7\nAnn Lee,10", name=name, again=True)
    assert table(club) == {"Ann Lee": 20, "Bo Diaz": 14}


def test_an_export_and_a_league_are_known_under_any_name(club, upcard, file, tmp_path):
    matches = ["import_results", file("Date,Home,Away,Result\n2026-09-14,Swan,Bell,5-4"), "--matches"]
    upcard(*matches, "--event=Pubs")
    upcard("export", "pubs", "--output", tmp_path / "pubs.json")
    for command in (matches, ["import_results", tmp_path / "pubs.json"]):
        with pytest.raises(CommandError, match=r"This is “Pubs” of 2026-09-14.*--again"):
            upcard(*command, "--event=Copy")


def test_a_changed_night_keeps_its_event_its_winners_follow_and_undo_puts_all_back(club):
    start(club, sheet(2))
    event = club.events.first()
    draw = Draw.objects.create(event=event, kind=Draw.Kind.JACKPOT, number=12)
    changed = {name: own for name, own in CORRECTED.items() if name != "Di Park"}
    changed |= {"Di Park": (1, "", 2), "Ed Wu": ("", 3, "")}
    done = grow(club, sheet(3, changed), name="Other", update=True, same={"ed wu": "Ed Wu"})
    draw.refresh_from_db()
    bo, now = event.entries.get(player__name="Bo Diaz").pk, Event.objects.get(pk=event.pk)
    assert (table(club), draw.winners, Announced.objects.get(event=event).awards[0]["entries"]) == (
        totals(3, changed),
        [bo],
        [bo],
    )
    assert (now.name, now.slug, now.published, now.finished) == ("Tuesday", event.slug, True, True)
    assert [each.written for each in ScoreCard.objects.filter(set_aside=True)] == [8, 3]
    assert consequences(done)[:4] == [
        "Other of 2026-10-20 is deleted.",
        "Tuesday of 2026-10-13 gets its earlier scores back.",
        "Jackpot: it goes to nobody instead of Bo Diaz.",
        "These players go: Ed Wu.",
    ]
    undo(done)
    draw.refresh_from_db()
    assert (table(club), draw.winners, club.players.count()) == (totals(2), [], 4)


def test_a_night_that_the_sheet_no_longer_has_stays(club):
    start(club, sheet(2))
    grow(club, sheet(2, {name: own[1:] for name, own in SCORES.items()}, lambda at: f"Week {at + 1}"))
    assert table(club) == totals(3)


@pytest.mark.parametrize(
    ("old", "new", "said", "gains"),
    [
        (
            "Cy & Di,10,7",
            "Cy & Di,3,10",
            "Ann & Bo against Cy & Di: 10–7 here, and 3–10 in",
            {"Ann": -7, "Bo": -7, "Cy": 3, "Di": 3},
        ),
        ("Ed,Bye,5", "Ed,Bye,6", "for sitting out, Ed has 5 here, and 6 in", {"Ed": 1}),
        ("Ann & Cy,Bo & Ed", "Ann & Bo,Cy & Ed", "this game, 10–2, is not in the file", {"Bo": 8, "Cy": -8}),
        (
            "2026-10-06,2,Ann & Cy,Bo & Ed,10,2\n2026-10-06,2,Di,Bye,5,\n",
            "",
            "Di sits out here",
            {"Ann": -10, "Cy": -10, "Bo": -2, "Ed": -2, "Di": -5},
        ),
        (
            "4,10\n",
            "4,10\n2026-10-13,2,Flo & Di,Bo & Cy,10,0\n",
            "10–0, is only in the file",
            {"Flo": 10, "Di": 10},
        ),
    ],
)
def test_a_games_file_is_corrected_game_by_game(club, organizer, old, new, said, gains):
    grow(club, GAMES)
    with pytest.raises(Refusal, match=said):
        grow(club, GAMES.replace(old, new))
    done = grow(club, GAMES.replace(old, new), update=True)
    assert table(club) == {name: BEFORE.get(name, 0) + gains.get(name, 0) for name in BEFORE | gains}
    with pytest.raises(Refusal, match="with the same players and scores"):
        grow(club, GAMES.replace(old, new))
    undo(done)
    assert (table(club), club.players.count()) == (BEFORE, 5)


def test_sides_written_the_other_way_round_are_the_same_game(club):
    grow(club, GAMES)
    grow(club, GAMES.replace("Ann & Bo,Cy & Di,10,7", "Di & Cy,Ann & Bo,7,10") + NEXT_GAME)
    assert club.events.count() == 3


def test_a_corrected_hand_of_pairs_is_taken_with_its_loner(club):
    hands = "date,game,side_a,side_b,maker,alone,tricks\n" + "2026-10-06,1,Ann & Bo,Cy & Di,1,yes,5\n" * 3
    grow(club, hands, partnerships=True)
    grow(club, hands.replace(",1,yes", ",3,yes", 1), partnerships=True, update=True)
    game = game_at(club.events.get())
    assert dict(zip(seated(game), game.loners, strict=True)) == {"Ann": 2, "Bo": 1, "Cy": 0, "Di": 0}


def test_a_correction_on_the_site_is_replaced_only_when_that_is_asked_for(club):
    grow(club, GAMES)
    reopen(event := club.events.last(), by=UPCARD)
    enter_final(game_at(event), Final((10, 9)), by=AGREED)
    finish(event, by=UPCARD)
    with pytest.raises(Refusal, match="was scored or corrected on the site"):
        grow(club, GAMES + NEXT_GAME)
    done = grow(club, GAMES + NEXT_GAME, update=True, overwrite=False)
    assert (game_at(event).scores, "was left as it is" in done.warnings[-1]) == ([10, 9], True)
    grow(club, GAMES + NEXT_GAME, update=True)
    assert game_at(event).scores == [10, 7]


def test_a_night_that_was_run_in_upcard_is_known_by_its_totals_and_keeps_its_games(club):
    play_round(event := planned(club, 4, rounds=1), 1)
    finish(event, by=AGREED)
    publish(event, True, by=UPCARD)
    scores = {name: (row["points"], 5) for name, row in rows(event).items()}
    grow(club, sheet(2, scores), answers={f"nights-{event.pk}": "same"})
    assert (table(club), dates(club)) == (totals(2, scores), [DATE, DATE + datetime.timedelta(7)])
    other = {name: (*own, 1) for name, own in (scores | {"Ann": (11, 5)}).items()}
    with pytest.raises(Refusal, match=r"(?s)only on the site.*Ann has \d+ here, and 11 in the file"):
        grow(club, sheet(3, other))
    grow(club, sheet(3, other), update=True)
    assert (Game.of(event).get().scores, club.events.count()) == ([10, 4], 3)


def test_imports_can_be_undone_in_any_order(club):
    first, second = start(club, sheet(2)), grow(club, sheet(3, CORRECTED), update=True)
    third = grow(club, sheet(3, again := CORRECTED | {"Ann Lee": (10, 1, 8)}), update=True)
    assert "Tuesday of 2026-10-13 has been changed again since, so it keeps its scores." in consequences(
        second
    )
    assert "Tuesday of 2026-10-13 has been changed since, so it stays." in consequences(first)
    assert table(club) == totals(3, again)
    for done in (third, second):
        undo(done)
    assert table(club) == totals(2)
    undo(first)
    assert (club.events.count(), club.players.count(), club.seasons.count()) == (0, 0, 0)


def test_a_large_import_that_fails_puts_the_nights_back(club, monkeypatch):
    start(club, sheet(2))
    monkeypatch.setattr(imports, "MOST_ROWS_AT_ONCE", 1)
    monkeypatch.setattr("league.actions.log.pacing.SECONDS_A_TURN", 0)
    monkeypatch.setattr(imports, "publish", lambda *_, **__: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        grow(club, sheet(3, CORRECTED | {"Ed Wu": (5, 5, 5)}), update=True)
    assert (table(club), club.players.count(), club.imports.count()) == (totals(2), 4, 1)


def test_of_two_previews_of_one_file_only_the_first_is_carried_out(club):
    start(club, sheet(1))
    for text in (sheet(2), sheet(2, CORRECTED)):
        reading = Reading(name="Other", update=True)
        late, draft = preview(club, text.encode(), reading), imports.begin_import(club, "a", b"", by=UPCARD)
        grow(club, text, update=True)
        with pytest.raises(Refusal, match="changed meanwhile"):
            imports.confirm_import(draft, late)
    assert table(club) == totals(2, CORRECTED)


def test_a_backup_keeps_week_1_and_the_undo(club, upcard, tmp_path):
    start(club, sheet(2))
    grow(club, sheet(2, CORRECTED), update=True)
    upcard("backup", tmp_path / "backup.zip")
    clubs = type(club).objects
    clubs.all().delete()
    upcard("restore", tmp_path / "backup.zip")
    undo((club := clubs.get()).imports.first())
    grow(club, sheet(1, {name: own[2:] for name, own in SCORES.items()}, lambda at: "Week 3"))
    assert (table(club), dates(club)) == (totals(3), FOUR_WEEKS[:3])


def test_the_queries_do_not_grow_with_the_nights(club):
    counts, scores = [], {name: range(at, at + 9) for at, name in enumerate(SCORES)}
    for weeks in (2, 8):
        start(club, sheet(weeks, scores))
        with CaptureQueriesContext(connection) as asked:
            found = preview(club, sheet(weeks + 1, scores).encode(), Reading(name="A", season="Winter"))
        assert len(found.nights) == 1
        counts.append(len(asked))
    assert counts[0] == counts[1] <= 27


NEXT = {name: [points + 20 for points in own] for name, own in SCORES.items()}


@pytest.mark.parametrize("seasons", [("Winter", "Spring"), ("", "")])
def test_a_second_season_of_the_same_name_grows_by_itself(club, seasons):
    start(club, sheet(3), season=seasons[0])
    grow(club, sheet(1, NEXT), season=seasons[1], date=by_date(9))
    grow(club, sheet(3, NEXT), season="", update=True)
    assert dates(club) == [by_date(week) for week in (1, 2, 3, 9, 10, 11)]
    assert [rows(each)["Ann Lee"]["points"] for each in club.events.reverse()] == [10, 9, 8, 30, 29, 28]


@pytest.mark.parametrize("is_from_0_2", [False, True])
def test_small_scores_that_agree_by_chance_are_not_last_seasons(club, is_from_0_2):
    wins = {"Ann": (2, 1), "Bo": (1, 3), "Cy": (3, 0), "Di": (0, 2), "Ed": (2, 1), "Flo": (1, 2)}
    start(club, sheet(2, wins))
    ImportedNight.objects.filter(pk__gt=0 if is_from_0_2 else 99).delete()
    grow(club, sheet(1, wins | {"Ed": (1,), "Flo": (2,)}), season="Spring")
    assert club.seasons.get(name="Spring").events.count() == 1


@pytest.mark.parametrize("second", [{"date": by_date(53)}, {"date": by_date(53), "name": "Thursday"}])
def test_other_weeks_in_the_same_season_replace_nothing_unasked(club, second):
    start(club, sheet(2))
    with pytest.raises(Ambiguous, match="Is it one of this file's nights") as asked:
        grow(club, sheet(1, NEXT), update=True, **second)
    grow(club, sheet(1, NEXT), answers={asked.value.key: "other-nights"}, **second)
    assert dates(club) == [by_date(week) for week in (1, 2, 53)]


def test_two_sheets_of_weeks_grow_side_by_side_in_a_season(club):
    start(club, sheet(2))
    thursday = WEEK_1 + datetime.timedelta(2)
    answers = {f"nights-{club.events.last().pk}": "other-nights"}
    grow(club, sheet(1, NEXT), name="Thursday", date=thursday, answers=answers)
    grow(club, sheet(2, NEXT), name="Thursday", update=True)
    assert ([date.day for date in dates(club)], table(club)["Ann Lee"]) == ([6, 8, 13, 15], 78)


@pytest.mark.parametrize("date", [None, by_date(3)])
def test_a_mistyped_season_is_asked_about(club, date):
    start(club, sheet(2))
    with pytest.raises(Ambiguous, match="earlier nights in the season Winter") as asked:
        grow(club, sheet(3), season="Wintr", date=date)
    grow(club, sheet(3), season="Wintr", date=date, answers={asked.value.key: "same"})
    assert (table(club), dates(club)) == (totals(3), FOUR_WEEKS[:3])


def test_nights_that_0_2_misdated_are_not_doubled(club):
    grow(club, sheet(2, heading=["", "2005-11-01", "2012-11-02"].__getitem__))
    ImportedNight.objects.all().delete()
    done = grow(club, sheet(3, heading=by_date))
    assert table(club) == totals(3)
    assert "“Tuesday” of 2005-11-01 is dated 2026-10-06 in the file" in done.warnings[0]


@pytest.mark.parametrize(
    "night",
    [
        "name,total,bonus_for,bonus_points,upcard_import\nAnn,10,Ann,{},rules=four\nBo,7",
        "round,side_a,side_b,score_a,score_b,bonus_for,bonus_points,upcard_import\n"
        "1,Ann & Bo,Cy & Di,10,7,Ann,{},rules=four",
    ],
)
def test_another_penalty_is_a_change(club, night):
    start(club, night.format(-1))
    with pytest.raises(Refusal, match="penalties of Ann: -1 here, and -3 in the file"):
        start(club, night.format(-3))
    done = start(club, night.format(-3), update=True)
    assert table(club)["Ann"] == 7
    undo(done)
    assert table(club)["Ann"] == 9
