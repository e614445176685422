"""Against games played and scored by OpenSpiel."""

import json

import pytest

from games.cards import Card, Suit, legal_plays, trick_winner
from tests.programs import Upcard, outside

pytestmark = pytest.mark.outside


def test_score_agrees_on_all_forty_games(tmp_path):
    rules = ["--rules", "four-american", "--set", "defend_alone=always"]
    games = json.loads(
        Upcard(tmp_path, migrated=False)
        .run("score", outside("hands/openspiel-hands.csv"), *rules, "--json")
        .stdout
    )["games"]
    assert {game["game"]: game["scores"] for game in games} == json.loads(
        outside("hands/openspiel-finals.json").read_text()
    )
    assert [game["finished"] for game in games] == [True] * 40


def test_every_legal_play_and_trick_agrees():
    deals = [json.loads(line) for line in outside("hands/openspiel-tricks.jsonl").read_text().splitlines()]
    assert len(deals) == 100
    for deal in deals:
        trump = Suit.parse(deal["trump"])
        for trick in deal["tricks"]:
            played = []
            for play in trick["plays"]:
                legal = legal_plays(map(Card.parse, play["held"]), played[0] if played else None, trump)
                assert sorted(map(str, legal)) == sorted(play["legal"])
                played.append(Card.parse(play["card"]))
            assert trick["plays"][trick_winner(played, trump)]["seat"] == trick["winner"]
