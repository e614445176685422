"""What Upcard writes, it reads: a download imports to the same table, or says that it is only for reading."""

import re

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction
from django.urls import resolve, reverse
from django.utils.translation import override

from games.formats import Options
from games.rules import PRESETS, Final, preset
from games.rules.score_cards import WrittenCard
from league.actions.club.clubs import create_club
from league.actions.events.leaving import withdraw
from league.actions.events.roster import adjust
from league.actions.events.teams import label_entries
from league.actions.jobs.running import run_chores_here
from league.actions.leagues.seasons import put_in_season, season_called
from league.actions.play.rounds import start_round
from league.actions.play.score_cards import type_card
from league.actions.play.scoring import enter_final, record_hands
from league.actions.play.seating import substitute
from league.actions.transfer.imports import import_at_once
from league.actors import UPCARD
from league.files.listings import Listing, as_csv, as_xlsx
from league.files.problems import Ambiguous
from league.files.readings import Reading
from league.files.stated import Stated
from league.models import Adjustment, Game
from league.reports.standings.ranking import standings
from league.reports.transfer.imports import preview
from league.tabular.careers import CAREER_TABLES
from league.tabular.event_listings import games_listing, hands_listing, roster_listing, standings_listing
from league.tabular.exports import export
from league.views.organizer.downloads import OF_A_CLUB, OF_AN_EVENT
from tests import leagues
from tests.busy_club import finished_night, league_under_way, night_of_cards, pub_league
from tests.consent import AGREED
from tests.nights import (
    NAMES,
    arrive,
    begun,
    euchred,
    game_at,
    loner,
    made,
    open_games,
    pairs,
    planned,
    play_round,
)
from tests.page_forms import press
from tests.routes import addresses, routes
from tests.usual import forfeit

pytestmark = pytest.mark.django_db

LISTS_OF_NAMES = {"players", "partnerships", "squads", "roster", "sign-ups"}
LINKS = re.compile(r'<(p|li)\b(?:(?!</?\1\b).)*?href="[^"]+\.(?:csv|xlsx|json)" download.*?</\1>', re.S)


def mixer_with_everything(club):
    """A loner's bonus, a penalty, a sit-out, a forfeit, a substitute and a latecomer's missed round."""
    rules = preset("four-american", lone_bonus=3)
    event = begun(club, 9, rules, rounds=2, rank_by=["points", "loners"], missed="fixed", missed_points=4)
    record_hands(game_at(event), [loner(1), euchred(1), loner(3), made(1), made(1)], by=UPCARD)
    substitute(game_at(event), 2, "Sub", 3, by=UPCARD)
    forfeit(game_at(event, 2), [1], by=UPCARD)
    adjust(event.entries.first(), -7, "Late; again", by=UPCARD)
    arrive(event, "Zoë")
    play_round(event, 2, (11, 9))
    return event


def more_penalties_than_games(club):
    event = planned(club, rounds=1)
    play_round(event, 1)
    for points, entry in enumerate(event.entries.all(), 1):
        adjust(entry, -points, "=Talking", by=UPCARD)
    return event


def swiss_with_a_bye(club):
    event = planned(club, pairs(5), format_key="swiss", rounds=2)
    play_round(event, 1)
    play_round(event, 2, (8, 10))
    return event


def round_robin_that_a_pair_left(club):
    event = planned(club, pairs(4), format_key="round-robin", rounds=None, rank_by=["difference"])
    play_round(event, 1)
    start_round(event, 2, by=UPCARD)
    withdraw(event.entries.first(), by=AGREED)
    enter_final(open_games(event)[0], Final((10, 9)), by=UPCARD)
    return event


def small_tables(club):
    event = planned(club, 7, options=Options(leftovers="small"), rounds=2)
    start_round(event, 1, by=UPCARD)
    for game in open_games(event):
        enter_final(game, Final((10, 4) if len(game.scores) == 2 else (5, 3, 1)), by=UPCARD)
    return event


def round_robin_with_a_defaulter(club):
    event = planned(club, pairs(4), format_key="round-robin", rounds=None)
    play_round(event, 1)
    label_entries(event, {event.entries.first().pk: ("", "struck")}, by=AGREED)
    return event


def mixer_with_a_floater(club):
    event = planned(club, rounds=1)
    play_round(event, 1)
    label_entries(event, {event.entries.first().pk: ("", "floater")}, by=AGREED)
    return event


def cards_with_a_tie_break(club):
    event = planned(club, 3, format_key="cards", rank_by=["points", "loners"])
    for entry, (points, loners) in zip(event.entries.all(), [(20, 0), (20, 2), (25, 1)], strict=True):
        type_card(entry, WrittenCard((10, points - 10), None, loners), by=UPCARD)
    adjust(entry, -6, "Late", by=UPCARD)
    return event


def league_on_its_own_terms(club):
    """Two divisions, won on points, with a drawn game, a card half done and a team that left."""
    rules = preset("four-american", deals=8, target=None)
    event = leagues.team_league(club, 6, divisions=2, rules=rules, pairs=2, on_points=True, win=3, forfeit=-1)
    first, second, third, *_rest = leagues.lines(event)
    leagues.fill_in(first, [(6, 6), (8, 4), (8, 4), (4, 8)])
    leagues.bare(second, 41, 35)
    leagues.fill_in(third, [(8, 4)])
    withdraw(second.away, by=AGREED)
    return event


def table_of(event):
    event.refresh_from_db()
    return {row.name: (row.group, row.rank, row.points, row.match_figures) for row in standings(event).rows}


def imported(content, **said):
    """The table that a file makes in another club, or None if the import says that it is only for reading."""
    with transaction.atomic():
        try:
            done, _found = import_at_once(
                create_club("Other"), "", content, Reading(name="Copy", **said), by=UPCARD
            )
            return table_of(done.events.get())
        except Ambiguous as asked:
            if asked.key != "only_for_reading":
                raise
            return None
        finally:
            transaction.set_rollback(True)


def links_on(browser, pages):
    """Each download's address, and whether its link says that it is only for reading."""
    return {
        address: "only for reading" in block[0]
        for page in pages
        for block in LINKS.finditer(browser.get(page).text)
        for address in re.findall(r'href="([^"]+)" download', block[0])
    }


def table_named(address):
    found = resolve(address)
    return found.kwargs.get("table", found.url_name)


@pytest.mark.parametrize(
    ("played", "importing"),
    [
        (mixer_with_everything, "export.json export.csv export.xlsx"),
        (more_penalties_than_games, "export.json export.csv export.xlsx"),
        (swiss_with_a_bye, "export.json export.csv export.xlsx"),
        (round_robin_that_a_pair_left, "export.json export.csv export.xlsx"),
        (small_tables, "export.json export.csv export.xlsx"),
        (round_robin_with_a_defaulter, "export.json export.csv"),
        (mixer_with_a_floater, "export.json"),
        (finished_night, "export.json"),
        (cards_with_a_tie_break, "export.json export.csv export.xlsx cards.csv cards.xlsx"),
        (league_under_way, "export.json fixtures.csv fixtures.xlsx"),
        (pub_league, "export.json fixtures.csv fixtures.xlsx"),
        (league_on_its_own_terms, "export.json fixtures.csv fixtures.xlsx"),
    ],
)
def test_an_events_results_import_to_the_same_table_unless_their_link_says_otherwise(
    organizer, club, played, importing
):
    event = played(club)
    pages = [event.get_absolute_url(), *(reverse(name, args=[event.slug]) for name in ("share", "fixtures"))]
    links, table = links_on(organizer, pages), table_of(event)
    assert {address.split("/")[-1] for address in links if not links[address]} == set(importing.split())
    for address, is_for_reading in links.items():
        # A workbook is written in either language, and read in English.
        language = "es" if address.endswith("xlsx") else "en"
        read = imported(organizer.get(address, headers={"accept-language": language}).content)
        assert read == table or (is_for_reading and read is None), address


def test_every_download_is_on_a_page_and_none_makes_a_wrong_event(organizer, club):
    events = [finished_night(club, NAMES[:9]), pub_league(club), night_of_cards(club)]
    put_in_season(events[0], season_called(club, "Winter"), by=UPCARD)
    run_chores_here()
    night, league = map(addresses, events[:2])
    names = "round game fairness prizes log roster seating share club players ratings season organize_season"
    pages = [night[name] for name in [*names.split(), "public_players", "player_record", "organize_record"]]
    pages += [league["fixtures"], league["organize_fixtures"], *(each.get_absolute_url() for each in events)]
    pages += [f"{events[0].get_absolute_url()}?after=1", night["partnerships"]]
    links = links_on(organizer, pages)

    files = {name for name, route in routes() if ":kind>" in route}
    assert {resolve(address).url_name for address in links} == files
    assert set(map(table_named, links)) >= {*OF_AN_EVENT, *OF_A_CLUB, *CAREER_TABLES} - LISTS_OF_NAMES
    for address in (each for each in links if each.endswith("csv")):
        assert links[address] or table_named(address) in {*LISTS_OF_NAMES, "fixtures", "cards"}
        for language in ("en", "es"):
            content = organizer.get(address, headers={"accept-language": language}).content
            found = preview(club, content, Reading(name="Copy"))
            if table_named(address) in LISTS_OF_NAMES:
                assert (found.refusal, found.dates) == (None, []), address
            elif links[address] and table_named(address) not in ("standings", "standings_after"):
                assert getattr(found.refusal, "key", "") == "only_for_reading", (address, language)


def test_standings_by_points_import_as_totals_and_others_are_asked_about():
    by_points = b"Rank,Name,Points,Played,Won,Lost,Against\n1,Ann,20,2,1,1,19\n2,Bo,18,2,2,0,5\n"
    by_wins = b"Rank,Name,Games won,Points,Played,Lost,Against\n1,Bo,2,18,2,0,5\n2,Ann,1,20,2,1,19\n"
    assert imported(by_points) == {"Ann": ("", 1, 20, {}), "Bo": ("", 2, 18, {})}
    assert imported(by_wins) is None
    assert imported(by_wins, answers={"only_for_reading": "import"}) == imported(by_points)


@pytest.mark.parametrize("language", ["en", "es"])
def test_a_workbook_for_reading_is_asked_about_only_where_its_games_miss_its_standings(club, language):
    event = planned(club, pairs(4), format_key="round-robin", rounds=None)
    play_round(event, 1)

    def workbook():
        with override(language):
            return as_xlsx(standings_listing(event), games_listing(event), hands_listing(Game.of(event)))

    assert imported(workbook(), partnerships=True) == table_of(event)
    assert imported(workbook()) is None
    adjust(event.entries.first(), -1, "Late", by=UPCARD)
    event.refresh_from_db()
    assert imported(workbook(), partnerships=True) is None


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_rosters_of_pairs_and_of_teams_import_whole(club, language):
    of_pairs = planned(club, ["Ann Lee & Bo Diaz", "Cy Young & Di Wu"], format_key="round-robin", rounds=None)
    club.players.filter(name="Ann Lee").update(name="Ann + Al")
    of_teams = leagues.team_league(club, ["Swan @ The Swan: Ed, Flo, Gus, Hal, Ian", "Crown"], drawn=False)
    with override(language):
        files = [as_csv(roster_listing(each)) for each in (of_pairs, of_teams)]
    people, teams = (preview(create_club(f"Other {at}"), each, Reading()) for at, each in enumerate(files))
    assert [each.names for each in people.people] == [["Ann + Al", "Bo Diaz"], ["Cy Young", "Di Wu"]]
    assert [(each.title, each.home, each.names) for each in teams.squads] == [
        ("Swan", "The Swan", ["Ed", "Flo", "Gus", "Hal", "Ian"]),
        ("Crown", "", []),
    ]


def test_a_plain_night_has_five_columns_and_a_ranking_that_is_asked_for_overrules_the_files(club):
    event = planned(club, rounds=1)
    play_round(event, 1)
    assert export(event, "csv").decode("utf-8-sig").splitlines()[0] == "round,side_a,side_b,score_a,score_b"
    content = export(swiss_with_a_bye(club), "csv")
    assert preview(club, content, Reading(rank_by=["points"])).reading.rank_by == ["points"]


def test_the_site_imports_an_export_under_its_own_rules_and_keeps_the_reasons(organizer, club, file):
    event = mixer_with_everything(club)
    with file(export(event, "csv")).open("rb") as upload:
        page = organizer.post(reverse("import_event", args=[club.slug]), {"file": upload}, follow=True)
    assert "ann (-7)" in page.text.lower()
    press(organizer, page, "Import", name="Copy", date="2026-02-03")
    copy = club.events.get(name="Copy")
    assert (table_of(copy), copy.rules) == (table_of(event), event.rules)
    assert Adjustment.objects.get(entry__event=copy).reason == "Late; again"


@pytest.mark.parametrize(("given", "bonus"), [("--rules=four-american", 3), ("--set=lone_bonus=0", 0)])
def test_a_commands_options_are_laid_over_the_files_rules(club, upcard, file, given, bonus):
    content = b"round,side_a,side_b,score_a,score_b,upcard_import\n"
    content += b"1,Ann & Cy,Bo & Di,10,7,rules=four-american lone_bonus=3"
    upcard("import_results", file(content), "--event", "Copy", given)
    assert club.events.get().rules == preset("four-american", lone_bonus=bonus)


def test_the_commands_say_that_a_file_is_only_for_reading(club, upcard, tmp_path, capsys):
    path = tmp_path / "night.csv"
    call_command("export", mixer_with_a_floater(club).slug, "--output", path)
    assert "only for reading" in capsys.readouterr().err
    with pytest.raises(CommandError, match=r"only for reading.* --answer only_for_reading=import"):
        upcard("import_results", path, "--event", "Copy")


@pytest.mark.parametrize(
    "rules",
    [
        *PRESETS.values(),
        preset("four", deals=8, target=None, cap_at_target=False),
        preset("four", checked="no"),
    ],
)
def test_any_rules_are_read_as_they_were_written(club, rules):
    content = as_csv(Stated(rules).added_to(Listing("", ["Name", "Total"], [["Ann", 5]])))
    assert preview(club, content, Reading()).reading.rules == rules


@pytest.mark.parametrize(
    ("cells", "said"),
    [
        ("Cy,2,Cake,", "Row 2: Cy has a bonus or penalty, but no result."),
        ("Ann,two,Cake,", "Row 2: “two” under bonus_points"),
        (",,,rules=five", "Row 2: There are no rules called “five”."),
        (",,,match.games=0", "Row 2: Upcard doesn't know the setting “match.games=0”."),
    ],
)
def test_a_slip_in_upcards_own_columns_is_refused_by_row(club, cells, said):
    content = f"Name,Total,bonus_for,bonus_points,bonus_reason,upcard_import\nAnn,5,{cells}\n".encode()
    assert said in str(preview(club, content, Reading()).refusal)


def test_a_clubs_pairs_and_teams_download_apart_and_import_as_what_they_are(organizer, club):
    planned(club, ["Ann Lee & Bo Diaz", "Cy Young & Di Wu"], format_key="round-robin", rounds=None)
    leagues.team_league(club, ["Swan @ The Swan: Ed, Flo, Gus, Hal, Ian", "Crown: Jo, Kay"], drawn=False)
    other = create_club("Other")
    for address in links_on(organizer, [reverse("partnerships", args=[club.slug])]):
        if address.endswith("csv"):
            import_at_once(other, "", organizer.get(address).content, Reading(), by=UPCARD)
    assert {
        (each.name, each.is_squad, len(each.players), each.home) for each in other.partnerships.all()
    } == {
        ("Ann Lee & Bo Diaz", False, 2, ""),
        ("Cy Young & Di Wu", False, 2, ""),
        ("Swan", True, 5, "The Swan"),
        ("Crown", True, 2, ""),
    }
