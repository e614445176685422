"""What a phone looks up offline must be what the server will say."""

import json
import re
from itertools import product

import pytest

from games.rules import preset, score
from games.rules.game import is_over
from league.reports.play.games import sheet
from league.views.scoring import HAND_FORMS
from tests.nights import begun, game_at


def sent_to_the_phone(client, event, depth="quick"):
    page = client.get(event.tables.get(number=1).get_absolute_url(), {"as": depth})
    return json.loads(re.search(r'<script id="pad"[^>]*>(.*?)</script>', page.text)[1])


def look_up(pad, taps):
    joined = ",".join(taps.get(name, "") for name in pad["fields"])
    return next(
        (
            (tuple(points), deals)
            for pattern, points, deals in pad["results"]
            if re.fullmatch(pattern, joined)
        ),
        None,
    )


def ways_to_fill(field):
    choices = [str(value) for value, _ in field.choices] if hasattr(field, "choices") else ["on"]
    return sorted({"", *choices})


@pytest.mark.parametrize(
    ("key", "house_rules", "depth"),
    [
        ("four", {"defend_alone": "against_loner", "lone_euchre": 3}, "quick"),
        ("four-american", {}, "full"),
        ("four", {}, "tally"),
        ("six", {}, "quick"),
        ("three", {}, "full"),
        ("two", {}, "quick"),
        ("three-tricks", {}, "quick"),
    ],
)
def test_every_way_to_fill_in_the_form_looks_up_the_points_that_it_is_saved_with(
    client, club, key, house_rules, depth
):
    rules = preset(key, **house_rules)
    event = begun(club, rules.variant.seats, rules)
    pad, page = sent_to_the_phone(client, event, depth), sheet(game_at(event))
    fields = HAND_FORMS[depth](sheet=page).fields
    asked = [name for name in pad["fields"] if name in fields]
    saved = 0
    for values in product(*(ways_to_fill(fields[name]) for name in asked)):
        taps = dict(zip(asked, values, strict=True))
        form = HAND_FORMS[depth](taps | {"key": "k", "number": 1}, sheet=page)
        if form.is_valid():
            saved += 1
            assert look_up(pad, taps)[0] == score(form.hand, rules), taps
        elif depth != "tally":
            assert look_up(pad, taps) is None, taps
    assert saved > 10


@pytest.mark.parametrize(("counts", "deals"), [(False, 0), (True, 1)])
def test_a_pass_uses_a_deal_only_where_the_rules_say_so(client, club, counts, deals):
    event = begun(club, 4, preset("four", deals=8, pass_counts_as_deal=counts))
    assert look_up(sent_to_the_phone(client, event), {"maker": "pass"}) == ((0, 0), deals)


@pytest.mark.parametrize(
    "rules",
    [
        preset("four"),
        preset("four", deals=4),
        preset("four", deals=4, target="none"),
        preset("three"),
        preset("three-tricks", target=6),
    ],
)
def test_the_phone_ends_a_game_where_the_rules_do(client, club, rules):
    ends = sent_to_the_phone(client, begun(club, rules.variant.seats, rules))["ends"]
    for scores, deals in product(product(range(12), repeat=rules.variant.sides), range(6)):
        end = next((each for each in ends if max(scores) >= each["points"] and deals >= each["deals"]), None)
        is_level = scores.count(max(scores)) > 1
        assert bool(end and (end["level"] or not is_level)) == is_over(scores, deals, rules)
