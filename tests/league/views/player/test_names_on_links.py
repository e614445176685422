"""What a sign, a link and the paragraph for the paper give away."""

import pytest
from django.urls import reverse

from games.formats import Options
from league.actions.club.clubs import edit_club
from league.actions.events.set_up import publish
from league.actions.play.finishing import finish
from league.actions.play.hall import set_out_signs
from league.models import Event, Team
from league.reports.events.paragraph import paragraph
from tests.consent import AGREED
from tests.leagues import lines, team_league
from tests.money_pages import HOME, night_of_totals
from tests.nights import begun, hidden_fields, planned, play_round, words
from tests.page_forms import forms_of

NAMES = ["Ann Quill", "Bo Quill", "Cy Quill", "Di Quill"]


def shorten(club):
    edit_club(club, name=club.name, about="", short_names=True, time_zone="")


def test_a_tables_page_follows_the_clubs_choice_of_names_at_once(client, club):
    address = begun(club, NAMES).tables.get().get_absolute_url()
    page = client.get(address)
    assert "Ann Quill" in page.text
    shorten(club)
    page = client.get(address, headers={"If-None-Match": page["ETag"], "HX-Request": "true"})
    pages = [page, client.post(address, hidden_fields(page) | {"maker": 1, "outcome": "made"}, follow=True)]
    pages += [client.get(f"{address}?as={depth}") for depth in ("full", "final")]
    assert [("Ann Q." in each.text, "Quill" in each.text) for each in pages] == [(True, False)] * 4


@pytest.mark.parametrize(
    ("entered", "options", "typed", "shown"),
    [
        (NAMES, {}, "bo quill", "Bo Q."),
        (
            ["Ann Quill & Bo Quill", "Cy Quill & Di Quill"],
            {"in_pairs": True},
            "Di Quill & Cy Quill",
            "Cy Q. & Di Q.",
        ),
    ],
)
def test_the_rooms_link_lists_initials_and_a_typed_name_finds_its_card(
    client, club, entered, options, typed, shown
):
    event = planned(club, entered, format_key="cards", options=Options(**options))
    set_out_signs(event, 1, by=AGREED)
    shorten(club)
    address = reverse("whose_card", args=[event.tables.first().token])
    assert (shown in words(page := client.get(address)), "Quill" in page.text) == (True, False)
    card = client.post(address, {"name": typed}, follow=True)
    assert (card.resolver_match.url_name, shown in words(card), "Quill" in card.text) == (
        "own_card",
        True,
        False,
    )
    assert (event.live_entries().count(), club.players.count()) == (len(entered), 4)


def test_a_name_typed_as_the_list_shows_it_is_offered_its_card(client, club):
    event = planned(club, NAMES, format_key="cards")
    set_out_signs(event, 1, by=AGREED)
    shorten(club)
    page = client.post(reverse("whose_card", args=[event.tables.first().token]), {"name": "Bo Q."})
    assert ([each.player.name for each in page.context["entries"]], "Quill" in page.text) == (
        ["Bo Quill"],
        False,
    )


def test_a_captain_sees_only_their_own_squad_in_full(client, club):
    event = team_league(club, ["Anchor: Ann Quill, Bo Quill", "Bell: Cy Moss, Di Moss"], pairs=1)
    [line] = lines(event)
    for team in Team.objects.all():
        address = reverse("captains_card", args=[team.token, line.fixture.pk])
        [form] = [
            each for each in forms_of(client.get(address)) if any("name_" in key for key in each.values)
        ]
        boxes = [key for key in form.values if key.startswith("name_")]
        own = [each.name for each in team.entry.players]
        shorten(club)
        client.post(address, form.values | dict(zip(boxes, own, strict=True)))
    page = client.get(reverse("captains_card", args=[Team.objects.first().token, line.fixture.pk])).text
    assert ("Ann Quill" in page, "Cy M." in page, "Moss" in page) == (True, True, False)
    page = client.get(reverse("match_card", args=[line.fixture.token])).text
    assert ("Ann Q." in page, "Quill" in page, "Moss" in page) == (True, False, False)


def test_a_players_page_shows_their_place_only_once_the_event_is_published(client, club):
    event = planned(club, published=False)
    play_round(event, 1)
    address = reverse("my_seat", args=[event.entries.first().token])
    assert "Place " not in words(page := client.get(address))
    publish(event, True, by=AGREED)
    assert " of 4" in words(client.get(address, headers={"If-None-Match": page["ETag"]}))


def test_the_paragraph_for_the_paper_tells_only_what_the_public_may_see(organizer, club):
    event = night_of_totals(club, {name: (80 - at, 0) for at, name in enumerate(NAMES)})
    finish(event, by=AGREED)
    assert "First place: Ann Quill" in paragraph(event)
    shorten(club)
    told = organizer.get(f"{HOME}share/").context["paragraph"]
    assert ("First place: Ann Q." in told, "Quill" in told) == (True, False)
    Event.objects.update(hide_standings=True)
    page = organizer.get(f"{HOME}share/")
    assert "Ann" not in page.context["paragraph"]
    assert "The paragraph names the winners once you show them." in words(page)
