"""One player's record over all the club's events, in a fixed number of queries."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.cards import Suit
from games.line_chart import LineChart, Series, line_chart
from games.ranking.calls import ALL, DEALER, DEALERS_PARTNER, Bidding, Calls
from games.rules import VARIANTS
from league.models import Game, NightLine, Player
from league.names import alphabetical
from league.public_names import shown
from league.reports.club.hand_tallies import count_hands
from league.reports.club.ratings import Rated, rating_table
from league.reports.standings.line_ups import EVENT_OF_GAME, events_for, line_up, played_games, sittings

FORM_NIGHTS, MOST_POINTS = 5, 60


@dataclass
class Tally:
    """Games, and the points scored in them."""

    wins: int = 0
    draws: int = 0
    losses: int = 0
    scored: int = 0
    against: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def halves(self) -> int:
        return 2 * self.wins + self.draws

    @property
    def points(self) -> tuple[int, int]:
        return self.scored, self.against

    @property
    def percent(self) -> int:
        return round(50 * self.halves / (self.games or 1))

    def add(self, halves: int, scored: int, against: int) -> None:
        self.wins += halves == 2
        self.draws += halves == 1
        self.losses += halves == 0
        self.scored += scored
        self.against += against


class Other(NamedTuple):
    player: int
    name: str
    tally: Tally


class NightPlayed(NamedTuple):
    slug: str
    name: str
    date: datetime.date
    tally: Tally
    place: int | None


@dataclass(frozen=True)
class Career:
    """`nights` are the latest first. `by_seat` and `by_trump` have only what was recorded."""

    player: Player
    total: Tally
    nights: list[NightPlayed]
    partners: list[Other]
    opponents: list[Other]
    calls: Calls
    by_seat: list[tuple[str, Calls]]
    by_trump: list[tuple[str, Calls]]
    rated: Rated | None
    cards: Sequence[NightLine] = ()
    """The nights that are known only from a score card."""
    by_kind: Sequence[tuple[str, Tally]] = ()
    """Each kind of game, the most played first. Other sums have that one's points only."""
    bidding: Sequence[Bidding] = ()

    @property
    def form(self) -> LineChart | None:
        """The share of games won, over the few nights up to each."""
        nights, shares = self.nights[: MOST_POINTS + FORM_NIGHTS][::-1], []
        for at in range(len(nights)):
            recent = [night.tally for night in nights[max(0, at + 1 - FORM_NIGHTS) : at + 1]]
            shares.append(
                round(50 * sum(each.halves for each in recent) / sum(each.games for each in recent))
            )
        dates = [date_format(night.date, "j M y") for night in nights[-MOST_POINTS:]]
        return line_chart(
            dates, [Series(self.player.shown_name, shares[-MOST_POINTS:])], reach=(25, 75), unit="%"
        )


def career(player: Player, *, public: bool) -> Career:
    events = events_for(player.club, public=public)
    seats = player.seats.filter(set_aside=False, entry__event__in=events)
    games = played_games().filter(pk__in=seats.values("game"))
    seated, total = sittings(games), Tally()
    by_event, partners, opponents = (defaultdict[int, Tally](Tally) for _kind in range(3))
    sat_in = set()
    rules = games.values_list("id", "own_rules", f"{EVENT_OF_GAME}__stored_rules")
    kinds = {game: _kind_of_points(own or usual) for game, own, usual in rules}
    by_kind = {kind: Tally() for kind, _games in Counter(kinds.values()).most_common() if kind}
    for game, event, scores, winner, hands in games.values_list(
        "id", EVENT_OF_GAME, "scores", "winner", "hand_count"
    ):
        players, sides = line_up(seated[game], hands), len(scores)
        sat_in.add(event)
        if player.pk not in players:
            continue
        side = players.index(player.pk) % sides
        own, best_other = scores[side], max(scores[:side] + scores[side + 1 :])
        halves = 2 * (winner == side + 1) if winner else int(own >= best_other)
        met = [
            (partners if seat % sides == side else opponents)[other]
            for seat, other in enumerate(players)
            if other and other != player.pk
        ]
        for tally in (by_event[event], by_kind.get(kinds[game], Tally())):
            tally.add(halves, own, best_other)
        compares = kinds[game] == next(iter(by_kind), None)
        for tally in (total, *met):
            tally.add(halves, own * compares, best_other * compares)
    places = dict(player.night_lines.values_list("event_id", "place"))
    nights = [
        NightPlayed(slug, name, date, by_event[pk], places.get(pk))
        for pk, slug, name, date in events.values_list("id", "slug", "name", "date")
        if pk in by_event
    ]
    names = {pk: shown(pk, name) for pk, name in player.club.players.values_list("id", "name")}
    counts = _calls(player, games, sat_in)
    return Career(
        player,
        total,
        nights,
        # A win and a loss are added, so that one lucky game doesn't top the list.
        _others(partners, names, lambda tally: (tally.halves + 2) / (tally.games + 2)),
        _others(opponents, names, lambda tally: tally.games),
        Calls.of(counts, ALL),
        _parts(counts, _seat_titles()),
        _parts(counts, {str(suit): f"{suit.symbol} {suit.label}" for suit in Suit}),
        next((each for each in rating_table(player.club, public=public) if each.player == player.pk), None),
        list(
            player.night_lines.filter(event__in=events)
            .exclude(card_games=None)
            .select_related("event")
            .order_by("-event__date", "-event_id")
        ),
        [(kind, tally) for kind, tally in by_kind.items() if tally.games],
        [bidding for variant in VARIANTS.values() if (bidding := Bidding.of(counts, variant)).calls.hands],
    )


def _kind_of_points(rules: dict[str, Any]) -> str:
    """Its name. Empty for an unchecked game, whose points compare with nothing."""
    variant = VARIANTS[rules["variant"]]
    if not rules.get("checked", True):
        return ""
    return _("Euchre") if variant.family == "by-outcome" else variant.name


def _others(tallies: dict[int, Tally], names: dict[int, str], merit: Callable[[Tally], float]) -> list[Other]:
    found = [Other(player, names[player], tally) for player, tally in tallies.items()]
    return sorted(found, key=lambda other: (-merit(other.tally), alphabetical(other.name)))


def _calls(player: Player, games: QuerySet[Game], events: set[int]) -> Counter[str]:
    """Finished events have theirs stored. The others are counted now."""
    stored = dict(player.hand_tallies.values_list("event_id", "counts"))
    counts = count_hands(games.filter(**{f"{EVENT_OF_GAME}__in": events - stored.keys()})).get(
        player.pk, Counter()
    )
    for event in events.intersection(stored):
        counts.update(stored[event])
    return counts


def _seat_titles() -> dict[str, str]:
    left = {
        f"seat{number}": _("Seat {number} from the dealer").format(number=number) for number in range(1, 6)
    }
    return {DEALER: _("Dealer"), DEALERS_PARTNER: _("Dealer's partner")} | left


def _parts(counts: Counter[str], titles: dict[str, str]) -> list[tuple[str, Calls]]:
    return [(title, calls) for part, title in titles.items() if (calls := Calls.of(counts, part)).hands]
