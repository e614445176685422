"""One game, as its table and the public see it."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Prefetch, QuerySet
from django.utils.translation import gettext as _

from games.rules import Final, GameState, Hand, Rules, Scores, follow, play, score
from games.rules.wording import story
from league.models import Entry, Event, FinalScore, Game, LateResult, RecordedHand, Seat
from league.models.base import LIVE
from league.models.games import WHO_IS_IN_A_SEAT
from league.reports.caching.lookups import GAMES_WITH_STAGES

LAST_HAND = 9999


@dataclass(frozen=True)
class SideLine:
    number: int
    name: str
    points: int
    won: bool

    @property
    def initials(self) -> str:
        return "&".join(name[:1] for name in self.name.split(" & "))


@dataclass(frozen=True)
class HandLine:
    row: RecordedHand
    story: str
    detail: str
    points: Scores
    totals: Scores

    @property
    def by_side(self) -> list[tuple[int, int]]:
        return list(zip(self.points, self.totals, strict=True))


@dataclass(frozen=True)
class Sheet:
    """`names` are by seat. `dealer` is the seat whose deal it is."""

    game: Game
    rules: Rules
    names: list[str]
    sides: list[SideLine]
    rows: list[RecordedHand]
    dealer: int
    deals: int
    final: Final | None

    @cached_property
    def hands(self) -> list[HandLine]:
        lines, state = [], GameState.opening(self.rules)
        for row in self.rows:
            hand, names = row.hand, names_at(self.game, row.number)
            state = play(state, hand, self.rules)
            words = story(hand, self.rules.variant, names) if self.rules.checked else self.tell(hand)
            lines.append(HandLine(row, words, _detail(hand, names), state.points[-1], state.scores))
        return lines

    @property
    def deals_left(self) -> int:
        return (self.rules.deals or 0) - self.deals

    @property
    def dealer_is_recorded(self) -> bool:
        return any(line.row.hand.dealer for line in self.hands)

    @property
    def dealer_name(self) -> str:
        return self.names[self.dealer - 1]

    @property
    def next_number(self) -> int:
        return len(self.rows) + 1

    @property
    def winner(self) -> SideLine | None:
        return next((side for side in self.sides if side.won), None)

    @property
    def feats(self) -> list[tuple[str, int | None, int | None]]:
        """Each player's loners and euchres, where a final score came with them."""
        if not self.final or all(count is None for count in (*self.final.loners, *self.final.euchres)):
            return []
        unknown = (None,) * len(self.names)
        return list(zip(self.names, self.final.loners or unknown, self.final.euchres or unknown, strict=True))

    @property
    def substitutions(self) -> list[str]:
        sentences = []
        for seat in self.game.live_seats():
            if seat.from_hand > 1:
                before = names_at(self.game, seat.from_hand - 1)[seat.number - 1]
                sentences.append(
                    _("{name} took over from {other} at hand {number}.").format(
                        name=seat, other=before, number=seat.from_hand
                    )
                )
            elif seat.player and seat.entry.players and seat.player not in seat.entry.players:
                sentences.append(
                    _("{name} played as a substitute for {other}.").format(name=seat, other=seat.entry.name)
                )
        return sentences

    def tell(self, hand: Hand) -> str:
        words = story(hand, self.rules.variant, self.names)
        if hand.passed:
            return words
        points = self.tell_points(score(hand, self.rules)) or _("Nobody scored")
        return f"{words}: {points}" if self.rules.checked or hand.last else points

    def tell_points(self, points: Scores) -> str:
        return ", ".join(
            (_("{points} to {side}") if gain > 0 else _("{points} off {side}")).format(
                points=abs(gain), side=side.name
            )
            for side, gain in zip(self.sides, points, strict=True)
            if gain
        )


def with_seats(games: QuerySet[Game]) -> QuerySet[Game]:
    seats = Seat.objects.select_related(*WHO_IS_IN_A_SEAT)
    return games.prefetch_related(  # type: ignore[misc]
        Prefetch("seats", seats, "known_seats"), "known_seats__entry__partnership__members"
    )


def final_scores(event: Event) -> dict[int, Final]:
    """By game."""
    stored = FinalScore.objects.filter(LIVE, game__match__round__stage__event=event)
    return {game: Final.from_json(record) for game, record in stored.values_list("game_id", "record")}


def side_entries(game: Game) -> list[list[Entry]]:
    seated, sides = [seat.entry for seat in game.seats_at(1)], len(game.scores)
    return [list(dict.fromkeys(seated[side::sides])) for side in range(sides)]


def names_at(game: Game, hand: int) -> list[str]:
    return [str(seat) for seat in game.seats_at(hand)]


def stand_ins(game: Game) -> list[Seat]:
    """The seats in which someone now plays for a player who keeps the result."""
    return [
        seat
        for seat in game.seats_at(LAST_HAND)
        if seat.entry.player_id not in (None, seat.player_id) and seat.player_id
    ]


def side_lines(game: Game) -> list[SideLine]:
    """While a game goes on, they name whoever is standing in."""
    standing_in = {
        seat.entry_id: _("{name} (for {other})").format(name=seat, other=seat.entry.name)
        for seat in ([] if game.finished else stand_ins(game))
    }
    return [
        SideLine(
            side,
            " & ".join(standing_in.get(entry.pk, entry.name) for entry in entries),
            game.scores[side - 1],
            game.winner == side,
        )
        for side, entries in enumerate(side_entries(game), 1)
    ]


def scoreline(game: Game) -> str:
    return ", ".join(f"{side.name} {side.points}" for side in side_lines(game))


def sheet(game: Game, hand: int | None = None, *, is_fresh: bool = False) -> Sheet:
    """The names are those at the table for that hand, by default the next.

    The game is read again, unless it `is_fresh`.
    """
    game = (
        game
        if is_fresh
        else GAMES_WITH_STAGES.select_related("match__round__stage__event__club").get(pk=game.pk)
    ).with_names()
    rows = game.live_hands()
    return _sheet(game, rows, game.final_score() if game.finished and not rows else None, hand)


def sheets(games: QuerySet[Game]) -> list[Sheet]:
    """In the same few queries however many there are."""
    read = list(with_seats(games))
    ids, rows = [game.pk for game in read], defaultdict(list)
    for row in RecordedHand.objects.filter(LIVE, game__in=ids):
        rows[row.game_id].append(row)
    finals = {stored.game_id: stored for stored in FinalScore.objects.filter(LIVE, game__in=ids)}
    return [_sheet(game, rows[game.pk], finals.get(game.pk)) for game in read]


def _sheet(game: Game, rows: list[RecordedHand], stored: FinalScore | None, hand: int | None = None) -> Sheet:
    rules = game.rules
    state = follow((row.hand for row in rows), rules)
    names = names_at(game, hand or (LAST_HAND if stored else len(rows) + 1))
    dealer = state.dealer or rules.variant.left_of(game.first_dealer, len(rows))
    final = Final.from_json(stored.record) if stored else None
    return Sheet(game, rules, names, side_lines(game), rows, dealer, state.deals, final)


def recorded_feats(game: Game) -> dict[tuple[str, int], int]:
    """The known counts of "loners" and "euchres" by seat, for whoever sat there last.

    In a game that goes on, none so far is not yet a count.
    """
    seats = game.live_seats()
    last = {seat.number: seat for seat in seats}
    return {
        (feat, seat.number): count
        for feat, counts in (("loners", game.loners), ("euchres", game.euchres))
        for seat, count in zip(seats, counts, strict=False)
        if last[seat.number] == seat and count is not None and (count or game.finished)
        if feat == "euchres" or game.rules.variant.has_partners
    }


def _detail(hand: Hand, names: list[str]) -> str:
    parts = [
        hand.dealer and _("{name} dealt").format(name=names[hand.dealer - 1]),
        hand.upcard and _("{card} up").format(card=hand.upcard.label),
        hand.bid_round == 2 and _("second round"),
        hand.seat_tricks and _("tricks {counts}").format(counts=" ".join(map(str, hand.seat_tricks))),
    ]
    return " · ".join(part for part in parts if isinstance(part, str))


def tell_late_result(late: LateResult) -> str:
    game_sheet = sheet(late.game)
    if late.number:
        return _("Hand {number}: {story}").format(
            number=late.number, story=game_sheet.tell(Hand.from_json(late.record))
        )
    scores = zip(game_sheet.sides, Final.from_json(late.record).scores, strict=True)
    return _("Final score: {scores}").format(
        scores=", ".join(f"{side.name} {points}" for side, points in scores)
    )
