"""Count each player's calls from the recorded hands."""

from collections import Counter, defaultdict

from django.db.models import QuerySet

from games.ranking.calls import count_hand
from games.rules import VARIANTS, Hand, Variant
from league.models import Game, RecordedHand
from league.reports.standings.line_ups import EVENT_OF_GAME, Sitting, sittings


def count_hands(games: QuerySet[Game]) -> dict[int, Counter[str]]:
    """By player id, for everyone who sat in these games. A hand is credited to whoever held the cards."""
    rules = games.values_list("id", "own_rules", f"{EVENT_OF_GAME}__stored_rules")
    variants = {game: VARIANTS[(own or usual)["variant"]] for game, own, usual in rules}
    seated, hands = sittings(games), defaultdict(list)
    stored = RecordedHand.objects.filter(game__in=games.values("pk"), set_aside=False)
    for game, record in stored.values_list("game_id", "record"):
        hands[game].append(Hand.from_json(record))
    tallies = {each.player: Counter[str]() for game in seated.values() for each in game if each.player}
    for game, variant in variants.items():
        _count_game(tallies, hands[game], seated[game], variant)
    return tallies


def _count_game(
    tallies: dict[int, Counter[str]], hands: list[Hand], seated: list[Sitting], variant: Variant
) -> None:
    """The deal passes to the left, so one recorded dealer tells those of the hands after it."""
    dealer = None
    for number, hand in enumerate(hands, 1):
        dealer = hand.dealer or (dealer and variant.left_of(dealer))
        for seat, player in {each.number: each.player for each in seated if each.from_hand <= number}.items():
            if player:
                count_hand(tallies[player], hand, seat, dealer, variant)
