import pytest

from tests.nights import planned, words

LINK = '<a href="/logout/">Log out</a>'


@pytest.mark.parametrize("address", ["/organize/", "/organize/events/club-night/", "/events/club-night/"])
def test_a_removed_organizer_finds_log_out_wherever_they_land(club, organizer, address):
    planned(club)
    club.owners.clear()
    club.organizers.clear()
    assert LINK in organizer.get(address, follow=True).text
    assert "You are logged in as Pat. Log out" in words(organizer.get("/logout/"))
    assert "Organizer log-in" in words(organizer.post("/logout/", follow=True))


def test_a_cached_page_offers_log_out_without_a_token_and_only_to_someone_logged_in(club, organizer, client):
    planned(club)
    for address in ("/events/club-night/", club.get_absolute_url()):
        page = organizer.get(address).text
        assert (LINK in page, "csrfmiddlewaretoken" in page) == (True, False)
        assert LINK not in client.get(address).text


def test_following_the_link_logs_nobody_out(club, organizer):
    organizer.get("/logout/")
    assert organizer.get("/organize/").url == "/organize/clubs/elm-street/"
