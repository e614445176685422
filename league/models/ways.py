"""How a stage is run. A format names its way, and `stage.way` answers for it.

Starting one, and following its results, change data: those parts are in `actions/play/ways.py`.
"""

from collections.abc import Sequence

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.formats import Situation
from games.pairing.brackets import Slot
from games.ranking import Measure, measures_named
from games.ranking.measures import REACHED
from games.rules.wording import listed
from league.models.base import LIVE
from league.models.rounds import Game, Match, Round
from league.models.stages import Stage


class Way:
    key: str
    in_step = False
    """Everyone starts each round together, so there is one current round."""
    in_one_sitting = True
    """It is run from the console, in one hall."""
    eliminates = False
    """Entries go out as they lose. They are ranked by how far they get, and no stage can follow."""
    opens_games_on_results = False
    seats_people = True
    home_route = set_up_route = "console"

    def __init__(self, stage: Stage) -> None:
        self.stage = stage

    def games_at(self, table: int) -> list[Game]:
        """The game at that table now, if any, and then earlier ones that its players may still settle."""
        return []

    def current_games(self, current: Round | None) -> QuerySet[Game]:
        """Those that the room is waiting for, and those that are in."""
        return Game.objects.filter(match__round=current)

    def played_with(self, game: Game) -> QuerySet[Game]:
        """The games that end at about the same time as that one."""
        return Game.objects.filter(LIVE, match__round=game.match.round_id)

    def is_current(self, game: Game) -> bool:
        """Play hasn't moved on from it."""
        return True

    def has_all_started(self, rounds_started: int, is_past_the_last: bool) -> bool:
        return is_past_the_last

    def round_in_hand(self, unfinished: Sequence[int]) -> int | None:
        """Of the rounds that lack results, the one whose papers come in now. None where rounds overlap."""
        return unfinished[-1]

    def games_so_far(self) -> QuerySet[Game]:
        """Without any that are only drawn for a later day."""
        return Game.in_stage(self.stage)

    def groups(self, entries: tuple[int, ...]) -> list[tuple[int, ...]]:
        """Each is ranked by itself."""
        stage = self.stage
        return stage.format.groups(Situation(stage.event.rules.variant, entries, options=stage.options))

    def measures(self) -> list[Measure]:
        return measures_named(self.stage.rank_by)

    def slots(self) -> list[Slot]:
        return []

    @property
    def has_league_table(self) -> bool:
        """Its entries are ranked on matches between two of them."""
        return False

    @property
    def match_length(self) -> int:
        """The games of a match that are all played."""
        return 1

    def title_of(self, match: Match) -> str:
        title = (match.slot and self.stage.slot_titles().get(match.slot)) or str(match.round)
        return _("{round}, table {number}").format(round=title, number=match.table) if match.table else title


class InRounds(Way):
    key = "rounds"
    in_step = True

    def games_at(self, table: int) -> list[Game]:
        games, current = Game.in_stage(self.stage).filter(match__table=table), self.stage.current_round()
        now = list(games.filter(match__round=current))
        return now and now + list(games.filter(finished=False).exclude(match__round=current))

    def is_current(self, game: Game) -> bool:
        return game.match.round == self.stage.current_round()


class InABracket(Way):
    """A match starts as soon as both its sides are free."""

    key = "bracket"
    eliminates = opens_games_on_results = True

    def games_at(self, table: int) -> list[Game]:
        """The game before stays the table's until the next has begun."""
        games = Game.in_stage(self.stage).filter(match__table=table, withdrawn=False)
        latest = list(games.order_by("finished", "-id")[:2])
        return latest[:1] if latest and latest[0].begun else latest

    def current_games(self, current: Round | None) -> QuerySet[Game]:
        return Game.in_stage(self.stage)

    def has_all_started(self, rounds_started: int, is_past_the_last: bool) -> bool:
        return rounds_started > 0

    def round_in_hand(self, unfinished: Sequence[int]) -> None:
        return None

    def measures(self) -> list[Measure]:
        return [REACHED, *super().measures()]

    def slots(self) -> list[Slot]:
        entries = len(self.stage.field(list(self.stage.event.entries.filter(LIVE))))
        return self.stage.format.slots(entries, self.stage.options)


class OnDates(Way):
    """Every match has a date and a link of its own."""

    in_one_sitting = False
    home_route, set_up_route = "organize_fixtures", "schedule"

    def games_at(self, table: int) -> list[Game]:
        return []

    def played_with(self, game: Game) -> QuerySet[Game]:
        return Game.objects.filter(LIVE, match=game.match_id)

    def games_so_far(self) -> QuerySet[Game]:
        return super().games_so_far().filter(finished=True)

    def title_of(self, match: Match) -> str:
        title = (match.slot and self.stage.slot_titles().get(match.slot)) or str(match.round)
        names = [place.entry.name for place in match.places.all()]
        if len(names) > 2:
            return f"{title}, {listed(names)}"
        return _("{round}, {home} v {away}").format(round=title, home=names[0], away=names[1])


class InACup(OnDates, InABracket):
    key = "cup"

    @property
    def match_length(self) -> int:
        return self.stage.schedule.match_length if self.stage.format.takes_squads else 1


class OnFixtures(OnDates):
    """All its matches open at the draw."""

    key = "fixtures"

    @property
    def has_league_table(self) -> bool:
        return not self.stage.format.partners_change

    @property
    def match_length(self) -> int:
        return self.stage.schedule.match_length

    def round_in_hand(self, unfinished: Sequence[int]) -> int:
        return unfinished[0]

    def groups(self, entries: tuple[int, ...]) -> list[tuple[int, ...]]:
        """The divisions that the organizer chose."""
        count = self.stage.schedule.divisions
        chosen = dict(self.stage.event.entries.values_list("id", "team__division"))
        return [
            tuple(entry for entry in entries if min(chosen[entry] or 0, count - 1) == division)
            for division in range(count)
        ]


class OnCards(Way):
    """The hall seats itself. Its one link is the whole room's."""

    key = "cards"
    seats_people = False
    home_route = set_up_route = "score_cards"

    def has_all_started(self, rounds_started: int, is_past_the_last: bool) -> bool:
        return True


WAYS: dict[str, type[Way]] = {way.key: way for way in (InRounds, InABracket, InACup, OnFixtures, OnCards)}
