"""Who a typed name means. The people are made up."""

import pytest

from league.files.pastes import pasted_lines
from league.who.reading import members_named, people_on
from league.who.resolver import Near, Resolver

CLUB = [
    *("Kathy Jones", "Frank O'Brien", "Liesl Richter-Vandenberghe", "Stan Wisniewski", "Margaret Moss"),
    *("Bob Miller", "Ann Leeson", "Dirk Van Dyke", "José Núñez", "Player 1", "Player 10", "Edward"),
]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("fra", "Frank O'Brien"),
        ("obrien", "Frank O'Brien"),
        ("o brien", "Frank O'Brien"),
        ("vanden", "Liesl Richter-Vandenberghe"),
        ("vandyke", "Dirk Van Dyke"),
        ("an le", "Ann Leeson"),
        ("Miller, Bob", "Bob Miller"),
        ("JOSE NUNEZ", "José Núñez"),
        ("player 1", "Player 1"),
    ],
)
def test_letters_that_fit_one_member_are_sure(typed, meant):
    assert Resolver(CLUB).spoken(typed).sure == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("kathey", "Kathy Jones"),
        ("Kathy Jnoes", "Kathy Jones"),
        ("kathyjones", "Kathy Jones"),
        ("Stan Vishnefsky", "Stan Wisniewski"),
        ("Peggy", "Margaret Moss"),
        ("Robert Miller", "Bob Miller"),
        ("Pepe Nunez", "José Núñez"),
        ("berghe", "Liesl Richter-Vandenberghe"),
        ("Ann Lee", "Ann Leeson"),
        ("Bob J. Miller", "Bob Miller"),
        ("Bob Miller Jr.", "Bob Miller"),
        ("Stanley Wisniewski", "Stan Wisniewski"),
        ("Ed Ward", "Edward"),
    ],
)
def test_a_slip_a_short_form_or_a_longer_name_is_asked_about(typed, meant):
    for answer in (Resolver(CLUB).spoken(typed), Resolver(CLUB).written(typed)):
        assert (answer.sure, next(iter(answer.offered))) == ("", meant)


@pytest.mark.parametrize(
    "typed", ["Zoe Park", "Player 2", "Carol Miller", "Kathy Brown", "Bob Miller (2)", "李 明"]
)
def test_anyone_else_is_new(typed):
    assert not Resolver(CLUB).written(typed).offered


def test_letters_are_in_doubt_while_another_may_be_meant():
    names = ["Frank Miller", "Frances Day", "Maria Ruiz", "Mary Wu"]
    assert [Resolver(names).spoken(typed).sure for typed in ("fra", "mari", "mary")] == ["", "", "Mary Wu"]
    sure = [Resolver(names, near={"Frank Miller": near}).spoken("fra").sure for near in Near]
    assert sure == ["Frances Day", "", "", "Frank Miller", ""]


def test_a_whole_name_is_in_doubt_where_two_have_it():
    answer = Resolver(["Ann Lee", "Ann Lee (2)"]).spoken("Ann Lee")
    assert (answer.sure, list(answer.offered)) == ("", ["Ann Lee", "Ann Lee (2)"])


def test_what_it_was_told_holds_but_one_word_only_while_it_fits_nobody_else():
    told = [("Peggy", "Margaret Moss"), ("Stan Vishnefsky", "Stan Wisniewski")]
    assert [Resolver(CLUB, told=told).spoken(typed).sure for typed, _name in told] == [
        name for _typed, name in told
    ]
    assert Resolver([*CLUB, "Peggy Olson"], told=told).spoken("Peggy").is_a_question
    assert Resolver([*CLUB, "Margaret Day"], told=told).spoken("Peggy").is_a_question
    assert Resolver(CLUB, earlier=[("Guest One", "Bob Miller")]).written("Guest One").is_a_question


@pytest.mark.parametrize(
    ("line", "people"),
    [
        ("Bob and Carol Miller", [["Bob Miller", "Carol Miller"]]),
        ("Jim/Pat Kelly", [["Jim Kelly", "Pat Kelly"]]),
        ("Tom & Mary Ann Hill", [["Tom Hill", "Mary Ann Hill"]]),
        ("Ann & Mary Jo", [["Ann", "Mary Jo"]]),
        ("Ana y Luis Gil", [["Ana Gil", "Luis Gil"]]),
        ("José Ortega y Gasset", [["José Ortega y Gasset"]]),
        ("Miller, Bob", [["Miller, Bob"]]),
        ("Ann, Bo and Cy", [["Ann"], ["Bo"], ["Cy"]]),
        ("3.Cy Three", [["Cy Three"]]),
        ("Ray Holt - paid", [["Ray Holt"]]),
        ("Ray Holt (owes $5)", [["Ray Holt"]]),
        ("Ray Holt - paid by Venmo", [["Ray Holt"]]),
        ("Ray Holt paid $5", [["Ray Holt"]]),
        ("Ray Holt +1", [["Ray Holt"]]),
        ("Ray Holt and wife $10", [["Ray Holt"]]),
        ("3 - Ed Three", [["Ed Three"]]),
        ("1 Fay Gold - vegetarian", [["Fay Gold"]]),
        ("Ann Lee (2)", [["Ann Lee (2)"]]),
        ("<b>Al</b>", [["<b>Al</b>"]]),
    ],
)
def test_a_line_is_read_as_a_person_would(line, people):
    assert people_on(line) == people


@pytest.mark.parametrize("side", ["Ann Lee - Bo Diaz", "Ann Lee and Bo Diaz (paid)", "1. Ann Lee, Bo Diaz"])
def test_a_pair_is_two_people(side):
    assert members_named(side) == ["Ann Lee", "Bo Diaz"]


@pytest.mark.parametrize(
    "pasted",
    [
        "Last Name\tFirst Name\tTown\tPaid?\nLee\tAnn\tAda\tyes\nDiaz\tBo\tLima\t",
        "#\tPlayer\tTable\n1\tAnn Lee\t4\n2\tBo Diaz\t1",
        "Name,Email\nAnn Lee,a@example.org\nBo Diaz,",
        "Players:\nAnn Lee\nSubs\nBo Diaz",
    ],
)
def test_headings_are_nobody(pasted):
    assert pasted_lines(pasted) == ["Ann Lee", "Bo Diaz"]


@pytest.mark.parametrize(
    ("pasted", "lines"),
    [
        ("Johnny\tCash\tcash", ["Johnny Cash"]),
        ("Ann Lee\tvegetarian", ["Ann Lee"]),
        ("Ann Lee\tDayton\nBo Diaz\tLima", ["Ann Lee", "Bo Diaz"]),
        ("Mary Ann\tSmith\nBo\tDiaz", ["Mary Ann Smith", "Bo Diaz"]),
        ("Cy Moss\tDi Park", ["Cy Moss & Di Park"]),
    ],
)
def test_cells_without_headings(pasted, lines):
    assert pasted_lines(pasted) == lines


@pytest.mark.parametrize("typed", ["ann lee", "DAN JOHNS", "chris roberts", "John"])
def test_a_newcomers_whole_name_is_not_a_members_first_letters_in_any_capitals(typed):
    assert Resolver(["Ann Leeson", "Daniel Johnson", "Christine Robertson"]).spoken(typed).is_a_question


def test_letters_a_key_away_from_another_name_are_in_doubt():
    members = Resolver(["Mark Lee", "Debra Keegan", "Kathy Jones", "Pat Day"])
    assert (members.spoken("kee").sure, members.spoken("kat").sure) == ("", "Kathy Jones")
