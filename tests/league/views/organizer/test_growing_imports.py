"""The weekly import is upload, look, Import."""

from games.ranking.prizes import Prizes
from league.actions.changing import changing
from league.actions.club.players import edit_player
from league.actions.jobs.running import run_chores_here
from league.actions.transfer import imports
from league.models import Draw, Event, Verb
from tests.consent import AGREED
from tests.growing import SCORES, by_date, dates, grow, sheet, start, table, totals
from tests.nights import words
from tests.sheets import Importer, as_filled_in

CORRECTED = SCORES | {"Bo Diaz": (7, 12, 5, 1)}
GAMES = "Date,Round,Side A,Side B,Score A,Score B\n03/04/2026,1,Aces,Elms,15,12\n"


def test_next_weeks_upload_is_read_as_last_weeks_was(organizer, club):
    first = Importer(organizer, GAMES)
    first.send(partnerships="on", date_order="dmy", target=15, name="Friday", season="Spring", published="on")
    first.finish(rank_0="points")
    second = Importer(organizer, GAMES + "10/04/2026,1,Aces,Elms,3,15")
    assert "April 3, 2026 Friday The same April 10, 2026 Friday New" in words(second.page)
    second.finish()
    new = club.events.first()
    assert (str(new.date), new.name, new.season.name, new.rules.target, new.published) == (
        "2026-04-10",
        "Friday",
        "Spring",
        15,
        True,
    )
    assert new.stages.get().rank_by == ["points"]


def test_a_file_of_the_next_night_alone_is_offered_the_same_name_and_season(organizer, club):
    Importer(organizer, "Name,Total\nAnn,5\nBo,3").finish(name="Friday", season="Spring")
    offered = as_filled_in(Importer(organizer, "Date,Name,Total\n2026-04-10,Ann,1\n,Bo,2").page)
    assert (offered["name"], offered["season"]) == ("Friday", "Spring")


def test_next_years_sheet_is_not_offered_this_years_season(organizer, club):
    Importer(organizer, sheet(2)).finish(name="Friday", season="Spring", date="2026-01-09")
    page = Importer(organizer, sheet(2, {name: own[2:] for name, own in SCORES.items()})).page
    assert (as_filled_in(page)["name"], as_filled_in(page)["season"], "Changed" in words(page)) == (
        "Friday",
        "",
        False,
    )


def test_changes_are_shown_and_taken_only_with_the_tick(organizer, club):
    start(club, sheet(2))
    importer = Importer(organizer, sheet(3, CORRECTED))
    assert "Changed Bo Diaz has 8 here, and 12 in the file." in words(importer.page)
    assert "“Tuesday” of 2026-10-13 differs from the file, and was left as it is" in importer.finish()
    assert table(club) == totals(3)
    importer = Importer(organizer, sheet(3, CORRECTED))
    assert "no change is ticked" in importer.finish()
    assert "These nights now have the file's scores" in importer.finish(update="on")
    assert table(club) == totals(3, CORRECTED)
    assert "Corrected the results from a file" in words(organizer.get("/organize/events/tuesday-2/log/"))
    importer.undo()
    assert table(club) == totals(3)


def test_two_tabs_add_a_night_once(organizer, club):
    start(club, sheet(2))
    one, other = (Importer(organizer, sheet(3)) for _tab in range(2))
    one.finish()
    assert "There is nothing to add" in other.finish()
    assert dates(club) == [by_date(week) for week in (1, 2, 3)]


def test_a_tick_takes_only_the_changes_that_were_shown(organizer, club):
    start(club, sheet(2))
    importer = Importer(organizer, sheet(3, CORRECTED))
    grow(club, sheet(2, SCORES | {"Ann Lee": (11, 9)}), update=True)
    assert "not the ones that you were shown" in importer.finish(update="on")
    assert club.events.count() == 2
    importer.finish()
    assert table(club) == totals(3, CORRECTED)


def test_a_job_takes_only_the_changes_that_were_shown(organizer, club, monkeypatch):
    start(club, sheet(2))
    importer = Importer(organizer, sheet(3, CORRECTED))
    with monkeypatch.context() as large:
        large.setattr(imports, "MOST_ROWS_AT_ONCE", 1)
        importer.finish(update="on")
    grow(club, sheet(2, meanwhile := SCORES | {"Ann Lee": (11, 9)}), update=True)
    run_chores_here()
    assert "changed meanwhile" in words(organizer.get(importer.address))
    assert table(club) == totals(2, meanwhile)


def test_a_job_that_was_killed_starts_afresh(organizer, club, monkeypatch):
    start(club, sheet(2))
    monkeypatch.setattr(imports, "MOST_ROWS_AT_ONCE", 1)
    monkeypatch.setattr("league.actions.log.pacing.SECONDS_A_TURN", 0)
    importer = Importer(organizer, sheet(3, changed := CORRECTED | {"Ed Wu": (5, 5, 5)}))
    importer.finish(update="on")

    def killed(*_args, **_more):
        raise imports.NoLongerWanted

    with monkeypatch.context() as dying:
        dying.setattr(imports, "publish", killed)
        run_chores_here()
    assert "An import is under way" in words(Importer(organizer, sheet(3)).page)
    club.jobs.filter(state="running").update(state="waiting")
    run_chores_here()
    assert table(club) == totals(3, changed)
    importer.undo()
    assert (table(club), club.players.count()) == (totals(2), 4)


def test_a_renamed_player_is_one_question_and_no_change(organizer, club):
    start(club, sheet(2))
    edit_player(club.players.get(name="Oksana Koval"), name="Sana Wu", retired=False)
    importer = Importer(organizer, sheet(3))
    page = importer.finish()
    assert ("is Oksana Koval the same as Sana Wu?" in page, "Changed" in page) == (True, False)
    importer.finish(**{"same oksana koval": "Sana Wu"})
    assert table(club)["Sana Wu"] == 12


def test_an_export_is_named_after_its_event(organizer, club, upcard, tmp_path):
    start(club, sheet(1))
    upcard("export", "tuesday", "--output", tmp_path / "night.json")
    importer = Importer(organizer, (tmp_path / "night.json").read_text())
    assert as_filled_in(importer.page)["name"] == "Tuesday"
    assert "which is already here" in importer.finish()
    importer.finish(again="on")
    assert sorted(Event.objects.values_list("name", flat=True)) == ["Tuesday", "Tuesday (2)"]


def test_the_preview_says_who_would_gain_and_lose_a_prize(organizer, club):
    start(club, sheet(2))
    with changing(club.events.first(), AGREED, Verb.EDITED, even_if_finished=True) as change:
        change.set(change.event, prizes=Prizes(added=1000, places=(100,)).to_json())
    draw = Draw.objects.create(event=club.events.first(), kind=Draw.Kind.JACKPOT, number=12)
    page = words(Importer(organizer, sheet(2, CORRECTED)).page)
    assert "it goes to Bo Diaz instead of nobody" in page
    assert "goes to Bo Diaz instead of Ann Lee" in page
    draw.refresh_from_db()
    assert (table(club), draw.winners) == (totals(2), [])


def test_a_question_is_put_once_and_its_answer_lasts(organizer, club):
    start(club, sheet(2))
    importer = Importer(organizer, sheet(3))
    assert importer.finish(season="Wintr").count("Where do the new ones go?") == 1
    importer.send(**{f"answer season-{club.seasons.get().pk}": "same"})
    importer.finish()
    assert table(club) == totals(3)
