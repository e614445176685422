import pytest
from django.urls import reverse

from games.rules import PRESETS, preset
from league.actions.club.clubs import save_rule_set
from league.actions.events.leaving import withdraw
from league.actions.events.set_up import publish
from league.actions.undo import undo
from league.actors import UPCARD
from league.forms.events import EventForm, new_event_initial
from league.forms.rules import RulesForm, rules_initial
from league.models import Event
from tests.consent import AGREED
from tests.nights import arrive, begun, game_at, hidden_fields, planned, rows, words
from tests.page_forms import forms_of

NEW, SETTINGS = "/organize/clubs/elm-street/new-event/", "/organize/events/club-night/settings/"
ROSTER = "/organize/events/club-night/roster/"


def as_shown(response):
    return {
        field.name: field.value() for field in response.context["form"] if field.value() not in (None, False)
    }


def submit(browser, address, **changes):
    return browser.post(address, as_shown(browser.get(address)) | changes, follow=True)


def test_the_defaults_make_a_four_hand_mixer_with_both_euchre_values_in_sight(organizer):
    assert "A euchre scores 4 points 2 points" in words(organizer.get(NEW))
    assert "Who is playing?" in words(submit(organizer, NEW))
    event = Event.objects.get()
    assert (event.rules, event.stages.current().rank_by, event.sit_out, event.published) == (
        PRESETS["four"],
        ["points"],
        "average",
        False,
    )


@pytest.mark.parametrize("key", ["four", "six", "three", "two", "three-tricks"])
def test_choosing_a_game_alone_gives_its_preset(club, key):
    form = EventForm(new_event_initial(club) | {"variant": key})
    assert form.is_valid()
    assert form.rules == PRESETS[key]


@pytest.mark.parametrize(
    "rules",
    [
        *PRESETS.values(),
        preset("four", euchre=3, deals=12, target="none", stick_the_dealer="yes", renege=0),
        preset(
            "six", deals=8, defend_alone="always", lone_euchre=5, canadian_loner="yes", cap_at_target="yes"
        ),
        preset("three", euchre=1, stick_the_dealer="no", pass_counts_as_deal="yes"),
    ],
)
def test_rules_shown_in_the_form_come_back_the_same(rules):
    form = RulesForm(rules_initial(rules))
    assert form.is_valid()
    assert form.rules == rules


def test_the_clubs_last_choice_is_remembered_and_saved_rules_can_be_picked(organizer):
    submit(organizer, NEW, euchre_choice="2", ends="deals", deals=12, save_as="Fridays")
    assert as_shown(organizer.get(NEW))["euchre_choice"] == "2"
    submit(organizer, NEW, variant="two", ends="target")
    submit(organizer, f"{NEW}?rules=Fridays")
    assert Event.objects.get(slug="club-night-3").rules == preset("four-american", deals=12, target="none")


def test_saving_over_a_rule_set_leaves_past_events_alone(organizer):
    submit(organizer, NEW, euchre_choice="2", save_as="Ours")
    submit(organizer, NEW, euchre_choice="4", save_as="Ours")
    assert Event.objects.get(slug="club-night").rules.euchre == 2


def test_a_round_robin_has_its_own_usual_ranking_and_any_order_can_be_set(organizer):
    submit(organizer, NEW, format_key="round-robin")
    submit(organizer, NEW, rank_0="loners", rank_1="points")
    assert [event.stages.current().rank_by for event in Event.objects.all()] == [
        ["loners", "points"],
        ["wins", "head-to-head", "difference"],
    ]


def test_a_mistake_is_named_and_the_rest_is_kept(organizer):
    page = submit(organizer, NEW, name="Spring social", sit_out="fixed")
    assert "Say how many points a sit-out scores" in words(page)
    assert 'value="Spring social"' in page.text
    assert not Event.objects.exists()


def test_once_play_has_begun_the_ranking_can_change_but_not_the_game_or_format(organizer, club):
    event = begun(club)
    refused = submit(organizer, SETTINGS, variant="two", format_key="round-robin")
    assert words(refused).count("can't be changed to") == 2
    submit(organizer, SETTINGS, rank_0="wins")
    event.refresh_from_db()
    assert (event.stages.current().rank_by, event.rules, event.stages.current().format_key) == (
        ["wins"],
        PRESETS["four"],
        "mixer",
    )


def test_three_players_are_offered_three_hand_and_can_switch(organizer, club):
    event = planned(club, 3)
    assert "play three-hand" in words(organizer.get("/organize/events/club-night/"))
    assert "Planning the seating" in words(submit(organizer, SETTINGS, variant="three"))
    assert event.live_entries().count() == 3


def test_only_an_event_without_rounds_can_be_deleted(organizer, club):
    begun(club)
    planned(club)
    assert "is kept" in words(organizer.post("/organize/events/club-night/delete/", follow=True))
    asked = organizer.post("/organize/events/club-night-2/delete/")
    organizer.post("/organize/events/club-night-2/delete/", {"confirmed": asked.context["asking"].token})
    assert [event.slug for event in Event.objects.all()] == ["club-night"]


def test_the_value_of_a_euchre_is_remembered_past_a_night_of_two_hand(organizer):
    submit(organizer, NEW, euchre_choice="2")
    submit(organizer, NEW, variant="two")
    submit(organizer, NEW, variant="four")
    assert Event.objects.first().rules.euchre == 2


def test_a_change_of_rules_during_play_is_shown_first(organizer, club):
    event = begun(club)
    asked = submit(organizer, SETTINGS, euchre_choice="2")
    assert "Games to come are played as: Four-hand · to 10 · 2 for a euchre" in words(asked)
    organizer.post(SETTINGS, hidden_fields(asked))
    assert game_at(event).rules.euchre == 2


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        (
            {"expected": 27},
            "27 here: 6 tables, 3 sit out. One more makes 7 tables. "
            "It needs 6 rounds, 6 tables and roughly 3",
        ),
        (
            {"expected": 12, "format_key": "swiss", "format_key_shown": "swiss", "rounds": 6},
            "round 6 must have rematches",
        ),
    ],
)
def test_the_form_says_what_the_event_would_need(organizer, changes, told):
    assert told in words(
        organizer.post(NEW.replace("new-event", "estimate"), as_shown(organizer.get(NEW)) | changes)
    )


def agree(browser, asked):
    return browser.post(SETTINGS, hidden_fields(asked), follow=True)


def test_a_mixer_that_becomes_a_round_robin_asks_first_and_keeps_the_names_at_hand(organizer, club):
    event = planned(club, 5)
    asked = submit(organizer, SETTINGS, format_key="round-robin")
    assert "These come off the list: Ann, Bo, Cy, Di and Ed." in words(asked)
    assert (event.stages.current().format_key, len(rows(event))) == ("mixer", 5)
    assert agree(organizer, asked).context["form"]["names"].value() == "Ann & Bo\nCy & Di\nEd"
    organizer.post(ROSTER, {"names": "Ann & Cy\nBo & Ed"})
    assert "Without a partner yet: Di " in words(organizer.get(ROSTER))


def test_changing_the_format_back_brings_the_players_back(organizer, club):
    event = planned(club, 4)
    agree(organizer, submit(organizer, SETTINGS, format_key="swiss"))
    submit(organizer, SETTINGS, format_key="mixer")
    assert sorted(rows(event)) == ["Ann", "Bo", "Cy", "Di"]


@pytest.mark.parametrize("change", [{"format_key": "mixer"}, {"variant": "two"}])
def test_partners_go_on_as_single_players_when_entries_become_single(organizer, club, change):
    event = planned(club, ["Ann & Bo", "Cy & Di"], format_key="round-robin")
    asked = submit(organizer, SETTINGS, **change)
    assert "entered one by one instead: Ann, Bo, Cy and Di" in words(asked)
    agree(organizer, asked)
    assert sorted(rows(event)) == ["Ann", "Bo", "Cy", "Di"]
    undo(event.log.get(verb="edited"), by=AGREED)
    assert sorted(rows(event)) == ["Ann & Bo", "Cy & Di"]


def test_a_partnership_that_still_fits_stays_when_the_game_changes(organizer, club):
    event = planned(club, ["Ann & Bo & Cy", "Di & Ed"], format_key="round-robin")
    asked = submit(organizer, SETTINGS, variant="six")
    assert "These come off the list: Di & Ed." in words(asked)
    agree(organizer, asked)
    assert list(rows(event)) == ["Ann & Bo & Cy"]


def test_someone_taken_out_between_changes_of_format_is_not_brought_back(organizer, club):
    event = planned(club, 5)
    agree(organizer, submit(organizer, SETTINGS, format_key="swiss"))
    submit(organizer, SETTINGS, format_key="mixer")
    withdraw(event.entries.get(player__name="Ann"), by=UPCARD)
    asked = submit(organizer, SETTINGS, format_key="swiss")
    assert agree(organizer, asked).context["form"]["names"].value() == "Bo & Cy\nDi & Ed"


def test_undoing_a_change_of_game_takes_out_later_entries_of_the_other_size(organizer, club):
    event = planned(club, ["Ann & Bo", "Cy & Di"], format_key="round-robin")
    agree(organizer, submit(organizer, SETTINGS, variant="two"))
    arrive(event, "Zoe")
    undo(event.log.get(verb="edited"), by=AGREED)
    assert sorted(rows(event)) == ["Ann & Bo", "Cy & Di"]


FRIDAYS = preset("four-american", deals=12, target="none", canadian_loner="yes")


def fridays(club):
    save_rule_set(club, "Fridays", FRIDAYS)
    return club.rule_sets.get().pk


@pytest.mark.parametrize("address", [NEW, SETTINGS])
def test_starting_from_saved_rules_fills_them_in_keeps_what_was_typed_and_saves_nothing(
    organizer, club, address
):
    planned(club)
    typed = {"name": "Spring social", "rounds": 5, "cap_at_target": "on", "renege": 1}
    filled = submit(organizer, address, start_from=fridays(club), **typed)
    assert "The rules of “Fridays” are filled in" in words(filled)
    assert [(event.name, event.rules) for event in Event.objects.all()] == [("Club night", PRESETS["four"])]
    organizer.post(address, as_shown(filled))
    event = Event.objects.get(name="Spring social")
    assert (event.rules, event.stages.current().length) == (FRIDAYS, 5)


def test_starting_from_saved_rules_keeps_the_pasted_names(organizer, club):
    assert "Ann\nBo</textarea>" in submit(organizer, NEW, start_from=fridays(club), names="Ann\nBo").text


def test_starting_from_saved_rules_keeps_the_choices_of_an_import(organizer, club):
    pasted = "Round,Table,Player 1,Player 2,Player 3,Player 4,Score 1,Score 2\n1,1,Ann,Bo,Cy,Di,10,4"
    preview = organizer.post(reverse("import_event", args=[club.slug]), {"pasted": pasted}).url
    form = organizer.post(preview, {"name": "Spring social", "start_from": fridays(club)}).context["form"]
    assert (form["name"].value(), form.rules, Event.objects.count()) == ("Spring social", FRIDAYS, 0)


def test_once_play_has_begun_saved_rules_for_another_game_are_not_offered(organizer, club):
    begun(club)
    fridays(club)
    save_rule_set(club, "Cutthroat", PRESETS["three"])
    assert "Start from: Fridays We play" in words(organizer.get(SETTINGS))


def settings_form(page):
    return next(form.values for form in forms_of(page) if "as_shown" in form.values)


def test_starting_from_saved_rules_in_an_old_tab_takes_them_whole_and_keeps_other_changes(organizer, club):
    event = planned(club, published=False)
    save_rule_set(club, "By the book", PRESETS["four"])
    old = settings_form(organizer.get(SETTINGS))
    submit(organizer, SETTINGS, euchre_choice="2")
    publish(event, True, by=UPCARD)
    filled = organizer.post(SETTINGS, old | {"start_from": club.rule_sets.get().pk})
    assert "“A euchre scores” is now: 2 points. Saving again replaces that with yours." in words(filled)
    organizer.post(SETTINGS, settings_form(filled))
    event.refresh_from_db()
    assert (event.rules, event.published) == (PRESETS["four"], True)


def test_a_tab_that_grows_old_after_starting_from_saved_rules_is_still_noticed(organizer, club):
    event = planned(club, published=False)
    filled = organizer.post(SETTINGS, settings_form(organizer.get(SETTINGS)) | {"start_from": fridays(club)})
    publish(event, True, by=UPCARD)
    stopped = organizer.post(SETTINGS, settings_form(filled))
    assert "has changed since you opened it" in words(stopped)
    organizer.post(SETTINGS, settings_form(stopped))
    event.refresh_from_db()
    assert (event.rules, event.published) == (FRIDAYS, True)


def test_settings_say_what_the_event_would_need(organizer, club):
    planned(club)
    typed = settings_form(organizer.get(SETTINGS)) | {"expected": 12}
    assert "3 tables" in words(organizer.post(reverse("estimate", args=[club.slug]), typed))


def test_the_names_to_be_paired_are_all_in_sight(organizer, club):
    planned(club, [f"Player {number}" for number in range(16)])
    assert 'rows="9"' in agree(organizer, submit(organizer, SETTINGS, format_key="swiss")).text
