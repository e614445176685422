from gettext import translation
from pathlib import Path

import pytest

from games import words
from games.cards import Suit
from games.formats import FORMATS, Options
from games.pairing.brackets import Result, reaches, resolve
from games.ranking.measures import MEASURES
from games.refusal import Refusal
from games.rules import HOUSE_RULES, VARIANTS, Hand, preset
from games.rules.wording import counted, headline, listed, story


@pytest.fixture(autouse=True)
def spanish(monkeypatch):
    catalog = translation("django", Path(words.__file__).with_name("locale"), ["es"])
    monkeypatch.setattr(words, "_translator", catalog)


def test_names_are_translated_when_they_are_read():
    assert VARIANTS["four"].name == "Euchre de cuatro"
    assert Suit.HEARTS.label == "Corazones"
    assert HOUSE_RULES["renege"].label == "Un renuncio"
    assert FORMATS["progressive"].usual == "Suelen ser 6 rondas. Se clasifica por puntos."
    assert (MEASURES["wins"].noun, MEASURES["wins"].heading) == ("partidas ganadas", "Partidas ganadas")


def test_counts_have_real_plurals():
    assert [counted(number, "player") for number in (0, 1, 2)] == ["0 jugadores", "1 jugador", "2 jugadores"]
    assert [MEASURES["wins"].in_words(value) for value in (1, 1.5)] == [
        "1 partida ganada",
        "1.5 partidas ganadas",
    ]


def test_a_list_takes_the_and_that_suits_its_last_word():
    assert listed(["Ana", "Isabel", "Luis"]) == "Ana, Isabel y Luis"
    assert listed(["Ana", "Isabel"]) == "Ana e Isabel"


def test_rules_and_hands_are_told_in_spanish():
    assert headline(preset("four")) == "Euchre de cuatro · a 10 · 4 por un euchre"
    hand = Hand(maker=1, trump=Suit.SPADES, tricks=1)
    assert story(hand, VARIANTS["four"], ["Ana"]) == "Ana cantó ♠ Picas y recibió euchre con 1 baza"


def test_a_refusal_has_no_english_left_in_it():
    with pytest.raises(Refusal, match="al menos 2 parejas y tiene 1"):
        FORMATS["swiss"].check_head_count(1, VARIANTS["four"])


def test_how_far_an_entry_got_does_not_depend_on_the_language():
    results = {"W1.2": Result((2, 3), 2), "W2.1": Result((1, 2), 1)}
    got = reaches(resolve(FORMATS["knockout"].slots(3, Options()), [1, 2, 3], results))
    assert [got[entry].key for entry in (1, 2, 3)] == ["champion", "runner-up", "out"]
    assert got[3].words == "Fuera: semifinales"
