"""What a stage's pages and actions ask the database, for each mode in which a format can be run.

A format names its mode. `actions/steps/runners.py` has each mode's changes, and
`reports/standings/scorers.py` its scoring.
"""

from collections.abc import Iterable

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.formats import Situation
from league.models import Entry, Fixture, Game, HeldName, Match, Round, Stage, Table
from league.models.base import LIVE


class Mode:
    pages: frozenset[str]
    """The routes that only some modes offer."""
    home_route = set_up_route = "console"

    def __init__(self, stage: Stage) -> None:
        self.stage = stage

    def is_due(self) -> bool:
        """The day has come on which all of it is played."""
        return self.stage.event.date <= self.stage.event.club.today()

    def first_route(self, has_names: bool) -> str:
        """The page that follows creating the event."""
        if not self.is_due():
            return "before"
        return self.set_up_route if has_names else "roster"

    def link_of(self, table: Table) -> str:
        return table.get_absolute_url()

    def groups(self, entries: Iterable[int]) -> list[tuple[int, ...]]:
        """Split the entries into the groups that are each ranked by themselves."""
        stage = self.stage
        return stage.format.groups(
            Situation(stage.event.rules.variant, tuple(entries), options=stage.options)
        )

    def round_in_play(self) -> Round | None:
        """The round that everyone is in. None where rounds overlap."""
        return self.stage.current_round()

    def games_at(self, table: int) -> list[Game]:
        """The game at that table now, if any, and then earlier ones that its players may still settle."""
        return []

    def _games_at(self, table: int, which: Q, *order: str) -> list[Game]:
        """They share this stage and its event, which saves reading those again for each."""
        there = Game.objects.filter(
            LIVE, which, match__table=table, match__round__stage=self.stage, match__round__set_aside=False
        )
        games = list(there.select_related("match__round").order_by(*order))
        for game in games:
            game.match.round.stage = self.stage
        return games

    def current_games(self, current: Round | None) -> QuerySet[Game]:
        """Those that the room is waiting for, and those that are in."""
        return Game.objects.filter(match__round=current)

    def games_in_play(self) -> QuerySet[Game]:
        """Those whose players are at the table now."""
        return Game.of(self.stage.event).filter(finished=False)

    def games_so_far(self) -> QuerySet[Game]:
        """Without any that are only drawn for a later day."""
        return Game.in_stage(self.stage)

    def played_with(self, game: Game) -> QuerySet[Game]:
        """The games that end at about the same time as that one."""
        return Game.objects.filter(LIVE, match__round=game.match.round_id)

    def forfeited_with(self, game: Game) -> Game | Match:
        """What a side that leaves is said to forfeit."""
        return game

    def is_current(self, game: Game) -> bool:
        """Play hasn't moved on from it."""
        return True

    def has_placed(self, entry: Entry) -> bool:
        """The entry has had a part in play, so it keeps its results if it leaves."""
        return entry.places.filter(LIVE, round__set_aside=False).exists() or entry.cards.filter(LIVE).exists()

    def progress(self) -> str:
        """How far an unfinished stage has got, in a few words."""
        if current := self.stage.current_round():
            return self._progress_in(current)
        if self.stage.number == 1:
            return _("Not started yet")
        return _("{format} to come").format(format=self.stage.format.name)

    def _progress_in(self, current: Round) -> str:
        stage = self.stage
        open_in = list(Game.in_stage(stage).filter(finished=False).values_list("match__round", flat=True))
        playing, last = open_in.count(current.pk), stage.rounds_before + (stage.length or len(stage.plan))
        words = _("Round {number} of {last}, {state}")
        return words.format(number=current.number, last=last, state=_awaited(playing, len(open_in) - playing))


def _awaited(playing: int, earlier: int) -> str:
    if playing:
        return ngettext("{number} table still playing", "{number} tables still playing", playing).format(
            number=playing
        )
    if earlier:
        return ngettext(
            "{number} earlier result missing", "{number} earlier results missing", earlier
        ).format(number=earlier)
    return _("all results in")


class RoundsMode(Mode):
    pages = frozenset(
        {"rounds", "fairness", "find", "projector", "seating", "teams", "grid", "next_stage", "race"}
    )

    def games_at(self, table: int) -> list[Game]:
        current = self.stage.current_round()
        games = self._games_at(table, Q(match__round=current) | Q(finished=False), "match__round__number")
        now = [game for game in games if game.match.round == current]
        return now and now + [game for game in games if game not in now]

    def is_current(self, game: Game) -> bool:
        return game.match.round == self.stage.current_round()

    def has_placed(self, entry: Entry) -> bool:
        """A place that went to a substitute counts, since an undo may give it back."""
        return entry.places.filter(round__set_aside=False).exists() or super().has_placed(entry)


class BracketMode(Mode):
    pages = frozenset({"rounds", "bracket", "find", "projector", "seating", "teams", "grid"})

    def round_in_play(self) -> None:
        return None

    def games_at(self, table: int) -> list[Game]:
        """The game before stays the table's until the next has begun."""
        latest = self._games_at(table, Q(withdrawn=False), "finished", "-id")[:2]
        return latest[:1] if latest and latest[0].begun else latest

    def current_games(self, current: Round | None) -> QuerySet[Game]:
        return Game.in_stage(self.stage)

    def has_placed(self, entry: Entry) -> bool:
        """A bye is a place too."""
        return bool(self.stage.current_round()) or super().has_placed(entry)

    def _progress_in(self, current: Round) -> str:
        playing = Game.in_stage(self.stage).filter(finished=False).count()
        return f"{self.stage.format.name}, {_awaited(playing, 0)}"


class DatedMode(Mode):
    home_route, set_up_route = "organize_fixtures", "schedule"

    def is_due(self) -> bool:
        return False

    def first_route(self, has_names: bool) -> str:
        return self.set_up_route if has_names else "roster"

    def games_at(self, table: int) -> list[Game]:
        return []

    def games_in_play(self) -> QuerySet[Game]:
        return super().games_in_play().filter(hand_count__gt=0)

    def games_so_far(self) -> QuerySet[Game]:
        return super().games_so_far().filter(finished=True)

    def played_with(self, game: Game) -> QuerySet[Game]:
        return Game.objects.filter(LIVE, match=game.match_id)

    def forfeited_with(self, game: Game) -> Match:
        return game.match

    def is_current(self, game: Game) -> bool:
        """Until someone signs its card."""
        return (
            not Fixture.objects.filter(match=game.match_id).exclude(signed_home="", signed_away="").exists()
        )

    def _progress_in(self, current: Round) -> str:
        matches = Match.in_stage(self.stage)
        total, to_play = (
            matches.count(),
            matches.filter(games__finished=False, games__set_aside=False).distinct().count(),
        )
        return _("Matches played: {played} of {total}").format(played=total - to_play, total=total)


class CupMode(DatedMode, BracketMode):
    pages = frozenset({"fixtures", "bracket"})


class GroupsMode(DatedMode):
    """A league of individuals, who meet in groups of four."""

    pages = frozenset({"fixtures", "next_stage", "race"})

    def groups(self, entries: Iterable[int]) -> list[tuple[int, ...]]:
        """The divisions that the organizer chose."""
        count, chosen = (
            self.stage.schedule.divisions,
            dict(self.stage.event.entries.values_list("id", "team__division")),
        )
        placed = {entry: min(chosen[entry] or 0, count - 1) for entry in entries}
        return [tuple(entry for entry in placed if placed[entry] == division) for division in range(count)]


class LeagueMode(GroupsMode):
    pages = GroupsMode.pages | {"results", "own_list"}


class CardsMode(Mode):
    """The hall seats itself. Its one link is the whole room's."""

    pages = frozenset({"projector", "teams", "whose_card", "race"})
    home_route = set_up_route = "score_cards"

    def first_route(self, has_names: bool) -> str:
        return super().first_route(has_names=True)

    def link_of(self, table: Table) -> str:
        return reverse("whose_card", args=[table.token])

    def progress(self) -> str:
        handed_in = (
            self.stage.cards.filter(LIVE, entry__set_aside=False).exclude(games=[], written=None).count()
        )
        event = self.stage.event
        total = max(event.live_entries().count(), handed_in + HeldName.cards_in(event).count())
        return _("Cards in: {number} of {total}").format(number=handed_in, total=total)


MODES: dict[str, type[Mode]] = {
    "rounds": RoundsMode,
    "bracket": BracketMode,
    "league": LeagueMode,
    "groups": GroupsMode,
    "cup": CupMode,
    "cards": CardsMode,
}


def mode_of(stage: Stage) -> Mode:
    return MODES[stage.format.mode](stage)
