"""Erasing a person changes what it showed first, and nothing else."""

import pytest

from games.refusal import Refusal
from league.actions.club.erasure import erase_player
from league.actions.club.players import add_players, edit_player
from league.actions.events.roster import adjust
from league.actions.events.set_up import create_event
from league.actions.leagues.seasons import season_called
from league.actors import UPCARD, NeedsConfirming
from league.choices import Settings
from league.models import Adjustment
from tests.consent import AGREED, agreeing
from tests.nights import DATE, planned, preset, words


def event_called(club, name):
    return create_event(club, Settings(name, DATE, preset("four")).having(published=True), by=UPCARD)


def ann_lee(club, contact=""):
    [ann] = add_players(club, ["Ann Lee"])
    edit_player(ann, name="Ann Lee", retired=False, contact=contact)
    return ann


def shown_first(player):
    with pytest.raises(NeedsConfirming) as asked:
        erase_player(player, by=UPCARD)
    return asked.value


@pytest.mark.parametrize("contact", ["-", "May", "2026", "n/a", "night - May", "2026-05-12"])
def test_a_contact_cell_that_is_no_address_or_number_renames_nothing(club, contact):
    names = ["Club night - May 2026", "Club night - May 2026", "Gala 2026-05-12 n/a"]
    before = [(each.name, each.slug) for each in (event_called(club, name) for name in names)]
    season = season_called(club, "Spring - 2026")
    erase_player(ann_lee(club, contact), by=AGREED)
    assert list(club.events.order_by("id").values_list("name", "slug")) == before
    assert club.seasons.get().name == season.name


def test_every_text_that_will_change_is_shown_first_however_many(club):
    ann, event = ann_lee(club, "ann@example.org, (555) 010-2030"), planned(club)
    reasons = [f"Gift {number} from Ann Lee" for number in range(30)]
    for reason in [*reasons, "Ring 555.010.2030", "Ask ann@example.org", "Late"]:
        adjust(event.entries.first(), 1, reason, by=UPCARD)
    asked = shown_first(ann)
    assert {f"“{each}” becomes “{each[:-7]}…”." for each in reasons} < set(asked.consequences)
    assert "“Ring 555.010.2030” becomes “Ring …”." in asked.consequences
    assert Adjustment.objects.filter(reason__contains="…").count() == 0
    erase_player(ann, by=agreeing(UPCARD, asked.token))
    assert [each.reason for each in Adjustment.objects.all()][-3:] == ["Ring …", "Ask …", "Late"]


def test_a_text_that_was_added_since_the_question_is_asked_about_too(club):
    ann = ann_lee(club)
    token = shown_first(ann).token
    event_called(club, "Ann Lee Cup")
    with pytest.raises(NeedsConfirming, match="Ann Lee Cup"):
        erase_player(ann, by=agreeing(UPCARD, token))


def test_a_name_goes_from_an_old_address_and_no_other_event_gets_that_link(club, client):
    cup, renamed = event_called(club, "Cup"), event_called(club, "Ann Lee Cup")
    club.events.filter(pk=renamed.pk).update(name="Cup")
    later = event_called(club, "Gala")
    club.events.filter(pk=later.pk).update(name="Ann Lee Gala")
    ann = ann_lee(club)
    assert "/events/ann-lee-cup/ holds their name" in str(shown_first(ann))
    erase_player(ann, by=AGREED)
    assert dict(club.events.values_list("pk", "slug")) == {
        cup.pk: "cup",
        renamed.pk: "cup-2",
        later.pk: "gala",
    }
    assert event_called(club, "Ann Lee Cup").slug == "ann-lee-cup-2"
    assert client.get("/events/ann-lee-cup/").status_code == 404


def test_an_erased_record_cannot_be_renamed_or_erased_again(club, organizer):
    erase_player(ann := ann_lee(club), by=AGREED)
    with pytest.raises(Refusal, match="was erased"):
        edit_player(ann, name="Ann Lee", retired=False)
    page = organizer.post(f"/organize/clubs/elm-street/players/{ann.pk}/", {"name": "Ann Lee"})
    erase_player(ann, by=AGREED)
    assert ("can't be changed" in words(page), club.players.get().name) == (True, "Former player 1")
