import pytest

from tests.nights import planned, rows, words

PLAYERS, PARTNERSHIPS = "/organize/clubs/elm-street/players/", "/organize/clubs/elm-street/partnerships/"
ROSTER = "/organize/events/club-night/roster/"


def test_a_pasted_list_loses_its_numbering_and_keeps_its_names(organizer, club):
    organizer.post(PLAYERS, {"names": "1. Ann  Lee\r\n\r\n• José Núñez\n李 明\n-Bo"})
    assert {player.name for player in club.players.all()} == {"Ann Lee", "José Núñez", "李 明", "-Bo"}
    assert "The club already had 1" in words(organizer.post(PLAYERS, {"names": "ANN LEE"}, follow=True))


@pytest.mark.parametrize(("answer", "names"), [("one", {"Ann", "Bo"}), ("two", {"Ann", "Bo", "ann (2)"})])
def test_a_name_on_the_list_twice_is_asked_about(organizer, club, answer, names):
    event = planned(club, 0)
    asked = organizer.post(ROSTER, {"names": "Ann\nBo\nann"})
    assert "Is that one person, or different people?" in words(asked)
    assert not club.players.exists()
    organizer.post(ROSTER, {"names": "Ann\nBo\nann", asked.context["form"].questions[0].name: answer})
    assert set(rows(event)) == names


def test_a_player_cannot_take_anothers_name(organizer, club):
    planned(club)
    page = organizer.post(f"{PLAYERS}{club.players.get(name='Ann').pk}/", {"name": "bo"})
    assert "already has a player called bo" in words(page)


def test_a_retired_player_is_not_offered_and_a_member_is_entered_by_a_tick(organizer, club):
    event = planned(club, 0)
    organizer.post(PLAYERS, {"names": "Ann\nBo"})
    ann, bo = club.players.all()
    organizer.post(f"{PLAYERS}{ann.pk}/", {"name": "Ann", "retired": "on"})
    assert list(organizer.get(ROSTER).context["form"].offered) == [bo.pk]
    organizer.post(ROSTER, {"known": [bo.pk]})
    assert set(rows(event)) == {"Bo"}


def test_partnerships_are_pasted_with_or_without_a_name(organizer, club):
    organizer.post(PARTNERSHIPS, {"names": "Bo & Ann\nThe Aces: Cy and Di\nEd, Flo, Gus"})
    organizer.post(PARTNERSHIPS, {"names": "ann / bo"})
    assert sorted(each.name for each in club.partnerships.all()) == ["Bo & Ann", "Ed & Flo & Gus", "The Aces"]


def test_a_line_with_too_few_players_is_named_and_the_list_is_kept(organizer, club):
    page = organizer.post(PARTNERSHIPS, {"names": "Ann & Bo\nCy"})
    assert "“Cy” should name 2 to 4 players" in words(page)
    assert "Ann &amp; Bo" in page.text
    assert not club.players.exists()


def test_the_roster_says_what_the_count_means_and_who_has_left(organizer, club):
    event = planned(club, 7)
    assert "7 here: 1 table, 3 sit out. One more makes 2 tables." in words(organizer.get(ROSTER))
    organizer.post(f"{ROSTER}{event.entries.first().pk}/leave/")
    assert "Ann" not in rows(event)


@pytest.mark.parametrize(
    ("pasted", "names"),
    [
        ("Al, Bea, Cal", {"Al", "Bea", "Cal"}),
        ("Lee, Ann", {"Lee, Ann"}),
        ("Name\tPhone\nAnn Lee\t555-1234\n2\tBo\tDiaz\tbo@example.com", {"Ann Lee", "Bo Diaz"}),
        ("Ann Lee <ann@example.com>; Bo Diaz (555) 123-4567", {"Ann Lee", "Bo Diaz"}),
    ],
)
def test_a_list_from_an_email_or_a_spreadsheet_gives_only_its_names(organizer, club, pasted, names):
    organizer.post(PLAYERS, {"names": pasted})
    assert {player.name for player in club.players.all()} == names


def test_entering_a_name_that_is_playing_says_so(organizer, club):
    planned(club)
    assert "Already playing: Bo." in words(organizer.post(ROSTER, {"names": "bo"}, follow=True))


def test_seeds_can_be_moved_before_play(organizer, club):
    event = planned(club, ["A & B", "C & D", "E & F"], format_key="knockout")
    organizer.post(f"{ROSTER}seeds/", {"raise": event.entries.last().pk})
    assert [entry.name for entry in event.stages.current().field()] == ["A & B", "E & F", "C & D"]


def test_a_partnership_pasted_among_players_is_two_players(organizer, club):
    organizer.post("/organize/clubs/elm-street/players/", {"names": "Hal Orr & Ida Wu"})
    assert [player.name for player in club.players.all()] == ["Hal Orr", "Ida Wu"]
