"""Nothing about who runs a club changes on one click."""

import pytest
from django.contrib.auth.models import User

from league.actions.events.invitations import set_invitation
from league.actions.leagues.fixture_lists import draw_fixtures
from league.actors import UPCARD
from league.models import Fixture
from tests.nights import begun, pairs, planned, words
from tests.page_forms import forms_of

PAGE = "/organize/clubs/elm-street/organizers/"


@pytest.fixture
def sam(organizer, club):
    return club.organizers.create(username="Sam")


def agree(browser, question, **more):
    [form] = [each for each in forms_of(question) if "confirmed" in each.values]
    return words(browser.post(form.action, form.values | more, follow=True))


def test_ownership_is_given_and_taken_back_only_after_a_question(organizer, club, sam):
    question = organizer.post(f"{PAGE}{sam.pk}/owner/")
    assert ("Make Sam an owner?" in words(question), club.owners.count()) == (True, 1)
    assert "Sam is an owner now" in agree(organizer, question)
    question = organizer.post(f"{PAGE}{sam.pk}/not-owner/")
    assert club.owners.count() == 2
    agree(organizer, question)
    assert (club.owners.get().username, club.organizers.count()) == ("Pat", 2)
    last = organizer.post(f"{PAGE}{User.objects.get(username='Pat').pk}/not-owner/", follow=True)
    assert "A club needs an owner" in words(last)


@pytest.mark.parametrize("ticked", [False, True])
def test_removing_asks_first_and_replaces_the_links_unless_told_to_keep_them(
    organizer, club, client, sam, ticked
):
    event, league = begun(club), planned(club, pairs(2), format_key="league", rounds=None)
    draw_fixtures(league, by=UPCARD)
    links = [event.tables.get().get_absolute_url(), Fixture.objects.get().get_absolute_url()]
    question = organizer.post(f"{PAGE}{sam.pk}/remove/")
    assert ("Keep the old links instead" in words(question), club.organizers.count()) == (True, 2)
    assert "no longer organizes" in agree(organizer, question, **{"offered": "yes"} if ticked else {})
    assert [client.get(link).status_code for link in links] == [200 if ticked else 404] * 2
    assert ("Replaced every link" in words(organizer.get("/organize/events/club-night/log/"))) != ticked


@pytest.mark.parametrize(
    ("host", "warning"),
    [("127.0.0.1", "only on this computer."), ("192.168.1.20", "computer's Wi-Fi"), ("euchre.example", "")],
)
def test_a_link_that_others_cannot_reach_says_so(organizer, club, settings, host, warning):
    settings.ALLOWED_HOSTS = [host]
    league = planned(club, pairs(2), format_key="league", rounds=None)
    draw_fixtures(league, by=UPCARD)
    set_invitation(league, {"sign_up_open": True}, by=UPCARD)
    pages = ("door/", "invite/", "share/", f"fixtures/{Fixture.objects.get().pk}/")
    for address in (PAGE, *(f"/organize/events/club-night/{page}" for page in pages)):
        said = words(organizer.get(address, headers={"Host": host}))
        assert (warning in said, "A link like this" in said) == (True, bool(warning)), address
