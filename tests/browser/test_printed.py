"""What comes out of the printer."""

import io
import re
import unicodedata

import pytest
from pypdf import PdfReader

from tests.hall import LAPTOP
from tests.nights import NAMES

pytestmark = pytest.mark.needs("chromium")

PAPERS = ("Letter", "A4")


def create(hall, name, players, rounds, leftovers="sit-out"):
    laptop = hall.laptop
    hall.fill_in(name, players)
    laptop.get_by_label("Rounds", exact=True).fill(str(rounds))
    laptop.get_by_text("More settings").click()
    laptop.get_by_label("Players left over").select_option(leftovers)
    hall.press("Create the event")
    hall.press("Start round 1")
    hall.go("Print")


def printed(hall, paper):
    """Each page's text, without the spaces, which a PDF doesn't keep."""
    hall.laptop.wait_for_load_state()
    pages = PdfReader(io.BytesIO(hall.laptop.pdf(format=paper))).pages
    return [squeezed(page.extract_text()) for page in pages]


def squeezed(text):
    return re.sub(r"\s", "", unicodedata.normalize("NFKC", text))


@pytest.mark.parametrize("surname", ["Lee", "Featherstonehaugh", "Wolfeschlegelsteinhausenbergerdorff"])
def test_the_wall_chart_prints_every_round_and_every_partner_whatever_the_names(hall, surname):
    players = [f"Al {surname}", *(f"{name} Smith" for name in NAMES[:12])]
    create(hall, f"Wall {len(surname)}", players, 13)
    hall.go("Wall chart")
    for paper in PAPERS:
        text = "".join(printed(hall, paper))
        assert {int(number) for number in re.findall(r"Round(\d+)", text)} == set(range(1, 14))
        assert text.count("Sitsout") == 13
        # In a full rotation each is the partner of the 12 others, and that is printed under a table's number.
        for player in players:
            assert len(re.findall(rf"[123]{squeezed(player)}", text)) >= 12
    hall.laptop.emulate_media(media="print")
    hall.laptop.set_viewport_size({"width": 703, "height": 1000})
    assert hall.laptop.evaluate("document.documentElement.scrollWidth") == 703
    hall.laptop.emulate_media(media="null")
    hall.laptop.set_viewport_size(LAPTOP)


def test_a_usual_nights_wall_chart_is_one_page(hall):
    create(hall, "Usual", [f"{name} Anderson" for name in NAMES], 8)
    hall.go("Wall chart")
    for paper in PAPERS:
        [page] = printed(hall, paper)
        assert "Round8" in page


@pytest.mark.parametrize(
    ("players", "leftovers", "game", "rule", "alone"),
    [
        (7, "small", "Three-hand · to 5", "2 to each defender", 3),
        (6, "small", "Two-hand · to 31", "1 a trick to everyone", 2),
        (10, "six", "Six-hand · to 10", "Alone, all five tricks", 0),
    ],
)
def test_a_leftover_tables_sign_and_cards_give_its_own_game(hall, players, leftovers, game, rule, alone):
    create(hall, f"Over {players}", [f"{name} Anderson" for name in NAMES[:players]], 3, leftovers)
    for paper in PAPERS:
        usual, leftover = printed(hall, paper)
        assert "Four-hand" in usual
        assert squeezed(game) in leftover
        assert squeezed(rule) in leftover
        assert "Four-hand" not in leftover
    hall.go("Tally cards")
    for paper in PAPERS:
        text = "".join(printed(hall, paper))
        assert text.count("None.Against") == 3 * alone
        named = re.findall(rf"Onlyinrounds?([\d,]+):{squeezed(game)}", text)
        assert sum(len(rounds.split(",")) for rounds in named) == 3 * (players - 4)
