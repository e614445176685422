"""The seat that someone would leave empty in the current round, and who could take it."""

from dataclasses import dataclass
from itertools import chain

from django.utils.translation import gettext as _

from league.models import Entry, Game, Seat, Stage
from league.models.base import LIVE
from league.names import alphabetical, tidy
from league.reports.play.absences import away_by_round
from league.reports.play.games import LAST_HAND, with_seats
from league.reports.who.crowds import Crowd
from league.reports.who.members import club_resolver
from league.who.resolver import Answer, Near


def games_change_hands(stage: Stage) -> bool:
    """A whole game is its substitute's. Elsewhere it is a fixture of the entry that was drawn to play it."""
    return stage.format.partners_change and stage.format.in_step


@dataclass(frozen=True)
class Vacancy:
    game: Game
    seat: Seat

    @property
    def side(self) -> int:
        return self.game.rules.variant.side_of(self.seat.number)

    @property
    def is_open(self) -> bool:
        """The game has no result, or only the one that it got when an opponent was taken out."""
        return not self.game.finished or (self.game.withdrawn and self.side not in self.game.absent)


def vacancy_of(entry: Entry) -> Vacancy | None:
    """The seat that they are in now, which may be someone else's that they took over."""
    stage = entry.event.stages.current()
    if entry.left or not games_change_hands(stage):
        return None
    games = Game.in_stage(stage).filter(match__round=stage.current_round(), seats__player=entry.player_id)
    held = [
        Vacancy(game, seat)
        for game in with_seats(games.distinct())
        for seat in game.seats_at(LAST_HAND)
        if seat.player_id == entry.player_id
    ]
    return min(held, key=lambda each: each.game.finished, default=None)


@dataclass(frozen=True)
class Free:
    """Those who have no game in a round. The `late` came after it was seated."""

    sitting_out: list[Entry]
    late: list[Entry]
    away: list[Entry]

    @property
    def everyone(self) -> list[Entry]:
        return [*self.sitting_out, *self.late, *self.away]


def free_for(game: Game) -> Free:
    played = game.match.round
    matches = dict(played.places.filter(LIVE).values_list("entry", "match"))
    seats = Seat.objects.filter(LIVE, game__match__round=played, game__set_aside=False)
    playing = set(seats.values_list("player", flat=True))
    free = sorted(
        (
            each
            for each in game.stage.field()
            if not (each.left or matches.get(each.pk) or each.player_id in playing)
        ),
        key=lambda each: alphabetical(each.name),
    )
    away = away_by_round(game.stage).get(played.number, ())
    return Free(
        [each for each in free if each.pk in matches],
        [each for each in free if each.pk not in matches and each not in away],
        [each for each in free if each in away],
    )


def tell_substitution(seat: Seat) -> str:
    """`seat` is the one that has just been taken."""
    if seat.player not in seat.entry.players:
        words = _("{name} takes the seat. The result stays with {other}.")
    elif seat.entry.left:
        words = _(
            "{name} takes the seat, for this game only. To keep them on, press Bring back under People."
        )
    else:
        words = (
            _("{name} takes the seat, and gets the result.")
            if seat.entry.player
            else _("{name} takes the seat.")
        )
    return words.format(name=seat, other=seat.entry.name)


def substitute_meant(game: Game, typed: str) -> Answer:
    """Those without a game in this round come first. A name that was only signed up may be a slip."""
    crowd = Crowd(game.stage)
    known = chain(*crowd.signed.values(), *(each.players for each in crowd.entered))
    free = {player.name: Near.AWAITED for entry in free_for(game).everyone for player in entry.players}
    people = club_resolver(game.event.club, dict.fromkeys(known, Near.EXPECTED) | free)
    answer = people.spoken(tidy(typed))
    is_unproven = answer.sure in crowd.not_members
    return people.spoken(answer.sure, but=crowd.not_members, by_letters=False) if is_unproven else answer
