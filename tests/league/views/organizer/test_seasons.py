import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.ranking.seasons import Scheme
from games.rules import Final, preset
from league.actions.events.fees import set_paid
from league.actions.events.set_up import publish
from league.actions.leagues.seasons import put_in_season, save_season, season_called
from league.actions.play.finishing import finish, reopen
from league.actions.play.hall import set_up_hall
from league.actions.play.scoring import enter_final
from league.actors import UPCARD
from league.models import Event, Game, Player
from tests.nights import DATE, game_at, planned, play_round, seated, words
from tests.sheets import as_filled_in

HEADINGS = "round,side_a,side_b,score_a,score_b\n"
NIGHTS = {
    "2026-01-06": "1,Ann & Bo,Cy & Di,10,4",
    "2026-01-13": "1,Ann & Cy,Bo & Di,3,10",
    "2026-01-20": "1,Ann & Di,Bo & Ed,10,8",
}


@pytest.fixture
def season(club, upcard, file):
    for date, game in NIGHTS.items():
        upcard(
            "import_results",
            file(HEADINGS + game),
            "--event",
            "Night",
            "--date",
            date,
            "--season",
            "Winter",
            "--publish",
        )
    return club.seasons.get()


def points(upcard, *options):
    return [
        (row["rank"], row["name"], row["points"])
        for row in upcard("season_standings", "winter", "--json", *options)["rows"]
    ]


def test_a_season_sums_points_or_each_players_best_nights(season, upcard):
    assert points(upcard) == [(1, "Bo", 28), (2, "Di", 24), (3, "Ann", 23), (4, "Ed", 8), (5, "Cy", 7)]
    assert points(upcard, "--best", 2)[:3] == [(1, "Ann", 20), (1, "Bo", 20), (1, "Di", 20)]


def test_a_correction_reaches_the_season_and_dropped_nights_are_struck_out(season, client):
    save_season(season, "Winter", Scheme(best=2), list(season.events.all()))
    assert "<s>8</s>" in client.get(season.get_absolute_url()).text
    event = season.events.first()
    reopen(event, by=UPCARD)
    enter_final(game_at(event), Final((10, 1)), by=UPCARD)
    finish(event, by=UPCARD)
    assert "<s>1</s>" in client.get(season.get_absolute_url()).text


def test_the_public_table_leaves_out_what_is_not_published(season, client):
    publish(season.events.first(), False, by=UPCARD)
    page = words(client.get(season.get_absolute_url()))
    assert ("Bo leads after 2 nights" in page, " Ed " in page) == (True, False)


def test_same_again_makes_next_weeks_night_once_with_the_same_players_and_season(organizer, club):
    event = planned(club, 8, rules=preset("four-american"))
    put_in_season(event, season_called(club, "Winter"), by=UPCARD)
    for _ in range(2):
        organizer.post("/organize/events/club-night/again/", {"players": "yes"})
    again, _first = Event.objects.all()
    assert (again.rules.euchre, again.season.name, again.entries.count()) == (2, "Winter", 8)
    assert (again.date - DATE).days % 7 == 0


def test_a_mixer_avoids_the_partners_of_earlier_nights(club):
    def partners(event):
        for number in (1, 2, 3):
            play_round(event, number)
        return {frozenset(seated(game)[side::2]) for game in Game.of(event) for side in (0, 1)}

    first = partners(planned(club, 12))
    second = partners(planned(club, 12, fresh_partners=True))
    assert (len(second), first & second) == (18, set())


def test_prizes_come_from_the_fees_paid_and_stay_secret_with_the_standings(organizer, client, club):
    event = planned(club, 4, rounds=1)
    play_round(event, 1)
    for entry in event.entries.all()[:3]:
        set_paid(entry, True, by=UPCARD)
    address = "/organize/events/club-night/prizes/"
    organizer.post(
        address, as_filled_in(organizer.get(address)) | {"fee": "2.55", "worth_1": "70%", "worth_3": ""}
    )
    # The two winners share $7.65.
    page = words(client.get("/events/club-night/prizes/"))
    assert all(amount in page for amount in ("$7.65", "$3.83", "$3.82"))
    set_up_hall(event, {"hide_standings": True}, by=UPCARD)
    assert "$3.83" not in words(client.get("/events/club-night/prizes/"))


def test_the_queries_for_a_season_and_a_player_do_not_grow_with_the_data(season, client, upcard, file):
    def queries():
        counts = []
        for address in (season.get_absolute_url(), Player.objects.get(name="Ann").get_absolute_url()):
            with CaptureQueriesContext(connection) as asked:
                assert client.get(address).status_code == 200
            counts.append(len(asked))
        return counts

    before = queries()
    games = "".join(f"2026-02-{day},1,Ann & P{day},Q{day} & R{day},10,4\n" for day in range(13, 25))
    upcard(
        "import_results",
        file(f"date,{HEADINGS}{games}"),
        "--event",
        "More",
        "--season",
        "Winter",
        "--publish",
    )
    assert queries() == before
    assert max(before) <= 15
