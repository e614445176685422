"""The hands file: one row per hand, in order."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from games.cards import JOKER, Card, Suit
from games.refusal import Refusal
from games.rules import GameState, Hand, Outcome, Rules, play
from games.rules.hand import Bid
from league.files.games import seat_games
from league.files.nights import Night, refusal_for, whole_game
from league.files.problems import noting
from league.files.rows import Row
from league.names import alphabetical, name_key

SPANISH_SUITS = {
    "treboles": "C",
    "bastos": "C",
    "diamantes": "D",
    "oros": "D",
    "corazones": "H",
    "copas": "H",
    "picas": "S",
    "espadas": "S",
}
SPANISH_LETTERS = {"t": "C", "c": "H", "p": "S"}
RANKS = {
    "jack": "J",
    "jota": "J",
    "sota": "J",
    "queen": "Q",
    "reina": "Q",
    "dama": "Q",
    "king": "K",
    "rey": "K",
    "ace": "A",
    "as": "A",
    "t": "10",
}
PASSES = ("pass", "passed", "paso", "pasa", "pasan", "nadie")
JOKERS = ("joker", "benny", "comodin")
NO_TRUMPS = ("none", "nt", "no", "notrump", "notrumps", "st", "sintriunfo", "sintriunfos", "ninguno")
LONE_BIDS = {
    **dict.fromkeys(("call2", "callfor2", "calltwo", "pide2", "pedir2"), "call-2"),
    **dict.fromkeys(("call1", "callfor1", "callone", "pide1", "pedir1"), "call-1"),
    **dict.fromkeys(("moon", "moonshot", "luna"), "moon"),
}
OUTCOMES = {
    **{str(outcome): outcome for outcome in Outcome},
    **{"euchre": Outcome.EUCHRED, "cumplio": Outcome.MADE, "hecho": Outcome.MADE},
    **{"capote": Outcome.MARCH, "marcha": Outcome.MARCH, "las cinco": Outcome.MARCH},
}


@dataclass(frozen=True)
class ScoredGame:
    """`rows` and `hands` go together."""

    label: str
    state: GameState
    rows: tuple[Row, ...]
    hands: tuple[Hand, ...]


def score_hands(rows: list[Row], rules: Rules) -> list[ScoredGame]:
    games, problems = _score(rows, rules)
    if problems:
        raise refusal_for(
            problems, rules, lambda other: other.variant == rules.variant and not _score(rows, other)[1]
        )
    return games


def read_hands_night(rows: list[Row], rules: Rules, *, partnerships: bool) -> Night:
    """A game's first row may give its round and sides.

    Otherwise each game is a round of “Side A” and “Side B”.
    """
    games, firsts = score_hands(rows, rules), []
    is_named = any(row.text("side_a") for row in rows)
    for number, game in enumerate(games, 1):
        unnamed = {
            f"side_{letter.lower()}": _("Side {letter}").format(letter=letter)
            for letter in "ABC"[: rules.variant.sides]
        }
        given = {column: cell for column, cell in game.rows[0].cells.items() if cell} if is_named else unnamed
        firsts.append(Row(game.rows[0].number, {"round": str(number)} | given))
    by_row = {game.rows[0].number: game for game in games}

    def hands(row: Row, _sides: object, _rules: Rules) -> list[Hand]:
        return whole_game(list(by_row[row.number].hands), by_row[row.number].state, rules)

    night, problems = seat_games(firsts, rules, partnerships or not is_named, hands)
    if problems:
        raise refusal_for(
            problems,
            rules,
            lambda other: other.variant == rules.variant and _all_over(rows, other),
            len(games[0].hands),
        )
    return night


def _all_over(rows: list[Row], rules: Rules) -> bool:
    games, problems = _score(rows, rules)
    return not problems and all(game.state.finished for game in games)


def _score(rows: list[Row], rules: Rules) -> tuple[list[ScoredGame], list[str]]:
    """A game's first problem is reported; its later rows can't be judged without it."""
    games: dict[tuple[str, str], ScoredGame] = {}
    problems: list[str] = []
    broken = set()
    letters = {
        _plain(row.text(column))[-1:]
        for row in rows
        for column in ("trump", "upcard")
        if len(row.text(column)) < 4 and _word(row.text(column)) not in NO_TRUMPS
    }
    # C is clubs in English, and corazones in Spanish. The other letters tell which is meant.
    in_spanish = bool(letters & {"t", "p"}) and not letters & {"h", "s"}
    labelled = any(row.text("game") for row in rows)
    for row in rows:
        typed, problems_before = row.text("game") if labelled else "1", len(problems)
        typed = re.sub(r"^(\d+)[.,]0+$", r"\1", typed)
        key = (row.text("round") if row.text("side_a") else "", name_key(typed).rstrip("."))
        with noting(problems, row.number):
            if not typed:
                raise Refusal("no_label", "The game is left empty. Give every row its game's label.")
            hand = read_hand(row, in_spanish)
            if key not in broken:
                game = games.get(key) or ScoredGame(typed, GameState.opening(rules), (), ())
                games[key] = ScoredGame(
                    game.label, play(game.state, hand, rules), (*game.rows, row), (*game.hands, hand)
                )
        if len(problems) > problems_before:
            broken.add(key)
    return list(games.values()), problems


def _plain(text: str) -> str:
    return alphabetical(text).replace("\ufe0f", "").replace("\ufe0e", "")


def _word(text: str) -> str:
    return re.sub(r"[\W_]", "", _plain(text))


def _bid(row: Row) -> Bid | None:
    word = _word(row.text("bid"))
    if word[:1].isalpha() and word not in LONE_BIDS:
        raise Refusal("bid", "Under bid, write a number of tricks, or call-2, call-1 or moon.")
    return LONE_BIDS.get(word) or row.whole_number("bid")


def _suit(text: str, in_spanish: bool) -> Suit:
    plain = _plain(text)
    named = next(
        (
            letter
            for name, letter in SPANISH_SUITS.items()
            if len(plain) > 2 and name in (plain, f"{plain}s", f"{plain}es")
        ),
        None,
    )
    return Suit.parse(
        named or (SPANISH_LETTERS.get(plain) if in_spanish else None) or (plain if len(plain) == 1 else text)
    )


def _card(text: str, in_spanish: bool) -> Card:
    """`JS`, `J♠`, “jack of spades” or “jota de picas”."""
    if _word(text) in JOKERS:
        return JOKER
    parts = re.fullmatch(r"(\w+) (?:of |de )?(\S+)|(10|\w)(\S+)", _plain(text))
    if parts:
        rank, suit = filter(None, parts.groups())
        with suppress(Refusal):
            return Card.parse(RANKS.get(rank, rank) + _suit(suit, in_spanish).value)
    return Card.parse(text)


def read_hand(row: Row, in_spanish: bool) -> Hand:
    passed = _plain(row.text("maker")) in PASSES
    no_trump = _word(row.text("trump")) in NO_TRUMPS
    hand = Hand(
        maker=None if passed else row.whole_number("maker"),
        passed=passed,
        alone=row.yes_or_no("alone"),
        defender=row.whole_number("defender"),
        renege=row.whole_number("renege"),
        dealer=row.whole_number("dealer"),
        upcard=_card(row.text("upcard"), in_spanish) if row.text("upcard") else None,
        bid_round=row.whole_number("bid_round"),
        trump=_suit(row.text("trump"), in_spanish) if row.text("trump") and not no_trump else None,
        no_trump=(no_trump and not passed) or None,
        bid=_bid(row),
        winner=row.whole_number("winner"),
    )
    if hand.maker is None and not passed:
        raise Refusal("no_maker", "The maker is left empty. Write a seat number, or pass.")
    tricks = _plain(row.text("tricks"))
    if tricks in OUTCOMES:
        return replace(hand, outcome=OUTCOMES[tricks])
    if re.fullmatch(r"\d{1,2}( \d{1,2})+", tricks):
        return replace(hand, seat_tricks=tuple(map(int, tricks.split())))
    if tricks[:1].isalpha() or not (tricks or passed or hand.renege):
        raise Refusal("tricks", "Under tricks, write the makers' tricks, or euchred, made or march.")
    return replace(hand, tricks=row.whole_number("tricks"))
