"""The one list of what is unfinished in an event, and so can still change who won."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

from django.db.models import Exists
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.ranking.awards import awards
from games.ranking.prizes import Prizes
from games.rules.game import sole_leader
from games.rules.wording import listed
from league.models import Draw, Entry, Event, Fixture, Game, HeldName, LateResult, Verdict
from league.modes import mode_of
from league.names import name_key
from league.reports.events.categories import categories_of
from league.reports.events.parts import has_begun
from league.reports.leagues.disputes import disputes
from league.reports.leagues.fixture_lists import missing_fixtures
from league.reports.leagues.fixtures import FixtureLine, games_to_play, half_signed, late_cards
from league.reports.leagues.match_cards import awaited_side
from league.reports.play.games import scoreline
from league.reports.play.grid import held_scores
from league.reports.play.hall import in_doubt
from league.reports.play.held_hands import with_held_hands
from league.reports.play.planning import StageProgress
from league.reports.play.score_cards import CardList, card_list
from league.reports.standings.awards import contenders
from league.reports.standings.entry_totals import event_totals
from league.reports.who.questions import held_names
from league.reports.who.roster import singles_waiting


class Kind(Enum):
    """In the order of the list."""

    HELD = auto()
    HELD_SCORE = auto()
    LATE_CARD = auto()
    FROM_A_PHONE = auto()
    DISPUTED_GAME = auto()
    DISPUTED_MATCH = auto()
    NO_CATEGORY = auto()
    UNDRAWN = auto()
    SINGLE = auto()
    IN_PLAY = auto()
    OVERDUE = auto()
    TO_COME = auto()
    UNCONFIRMED = auto()
    MISSING_CARD = auto()
    DOUBTFUL_CARD = auto()


ENDED_BY_THE_FINISH = {
    *(Kind.SINGLE, Kind.IN_PLAY, Kind.OVERDUE, Kind.TO_COME),
    *(Kind.UNCONFIRMED, Kind.MISSING_CARD, Kind.DOUBTFUL_CARD),
}
"""Whoever finishes the event has agreed to do without these."""
USUAL_DURING_PLAY = {Kind.IN_PLAY, Kind.TO_COME, Kind.UNCONFIRMED, Kind.MISSING_CARD}


class Linked(str):
    """A line of a question, which its page follows with a link."""

    link = ""


@dataclass(frozen=True)
class LooseEnd:
    """It is settled at `link`. `if_finished` says what finishing would make of it, where that is news."""

    sentence: str
    link: str
    if_finished: str = ""

    def line(self, *, finishing: bool = False) -> Linked:
        line = Linked((finishing and self.if_finished) or self.sentence)
        line.link = self.link
        return line


def loose_ends(event: Event, but: Collection[Kind] = ()) -> list[LooseEnd]:
    """The kinds that are left out cost no query."""
    search, but = _Search(event), {*but, *(ENDED_BY_THE_FINISH if event.finished else ())}
    return [each for kind in Kind if kind not in but for each in FINDERS[kind](search)]


def before_showing(event: Event, *, live: bool = False) -> list[LooseEnd]:
    """For revealing or sharing results. A `live` page keeps up with play by itself."""
    if not (has_begun(event) or HeldName.cards_in(event).exists()):
        return []
    return loose_ends(event, USUAL_DURING_PLAY if live else {Kind.TO_COME})


def stands_at_the_finish(game: Game) -> bool:
    """Whether an unfinished game can end with the score that it has."""
    return game.begun and (game.rules.allows_draws or bool(sole_leader(game.scores)))


class _Search:
    def __init__(self, event: Event) -> None:
        self.event, self.stage = event, event.stages.current()
        self.mode = mode_of(self.stage)

    def at(self, route: str, *more: int) -> str:
        return reverse(route, args=[self.event.slug, *more])

    @cached_property
    def progress(self) -> StageProgress:
        return StageProgress.of(self.stage)

    @cached_property
    def cards(self) -> CardList | None:
        """Where the cards are the result."""
        chosen = self.stage.format
        return card_list(self.stage) if chosen.takes_cards and not chosen.seats_people else None

    @cached_property
    def disputed_matches(self) -> list[FixtureLine]:
        return disputes(self.event) if Fixture.of(self.event).exclude(objections=[]).exists() else []

    def held(self) -> Iterator[LooseEnd]:
        for each in held_names(self.event):
            if each.card:
                words = _("A card is held, and doesn't count yet: {typed}.")
                yield LooseEnd(words.format(typed=each.as_typed), self.at("score_cards"))
            elif each.player:
                words = _("“{name}” counts as someone new, but may be a member.")
                yield LooseEnd(words.format(name=each.player.name), self.at("door"))
            else:
                words = _("“{name}” isn't checked in until you say who that is.")
                yield LooseEnd(words.format(name=each.name), self.at("door"))

    def from_paper(self) -> Iterator[LooseEnd]:
        words = _("{game}: {score} from the paper is held, and doesn't count yet.")
        for held in held_scores(self.event).select_related("game__match__round__stage"):
            link = f"{self.at('grid')}?round={held.game.match.round.number}"
            yield LooseEnd(words.format(game=held.game, score=held), link)

    def late_cards(self) -> Iterator[LooseEnd]:
        if self.stage.format.takes_cards:
            words = _("The phone of {name} sent a card after the finish, which doesn't count yet.")
            for row in self.stage.cards.filter(set_aside=False, entry__set_aside=False).exclude(late={}):
                yield LooseEnd(words.format(name=row.entry.name), self.at("score_cards"))

    def from_phones(self) -> Iterator[LooseEnd]:
        games = Game.of(self.event)
        for game in with_held_hands(games):
            words = _("{game}: some hands from a phone wait to be checked.")
            yield LooseEnd(words.format(game=game), self.at("merge_hands", game.pk))
        late = LateResult.objects.filter(settled=False, set_aside=False)
        for game in games.filter(pk__in=late.values("game")):
            words = _("{game}: a result that came late doesn't count yet.")
            yield LooseEnd(words.format(game=game), self.at(self.mode.home_route))

    def disputed_games(self) -> Iterator[LooseEnd]:
        for game in Game.in_stage(self.stage).filter(finished=True, verdict=Verdict.DISPUTED):
            words = _("{game} is disputed: {score}.").format(game=game, score=scoreline(game))
            yield LooseEnd(words, self.at(self.mode.home_route))

    def differing_cards(self) -> Iterator[LooseEnd]:
        words = _("The captains' cards of {match} differ. The one that came first will stand.")
        for line in self.disputed_matches:
            yield LooseEnd(words.format(match=line.title), self.at("organize_match_card", line.fixture.pk))

    def no_category(self) -> Iterator[LooseEnd]:
        if names := [each.name for each in _would_win_in_a_category(self.event)]:
            words = ngettext(
                "{names} has no category, and so may miss a prize.",
                "{names} have no category, and so may miss a prize.",
                len(names),
            )
            yield LooseEnd(words.format(names=listed(names)), self.at("categories"))

    def undrawn(self) -> Iterator[LooseEnd]:
        """A draw that goes by the scores is due only after the finish."""
        if self.event.finished:
            for draw in self.event.draws.filter(set_aside=False, kind__in=Draw.BY_SCORE, drawn_at=None):
                yield LooseEnd(_("{draw}: not drawn yet.").format(draw=draw), self.at("draws"))

    def singles(self) -> Iterator[LooseEnd]:
        if singles := singles_waiting(self.stage):
            words = _("Without a partner yet: {names}").format(names=", ".join(map(str, singles)))
            yield LooseEnd(words, self.at("door"))

    def _without_a_result(self, game: Game) -> LooseEnd:
        if stands_at_the_finish(game):
            ending = _("{game} is still playing. Its score will stand: {score}.")
            ending = ending.format(game=game, score=scoreline(game))
        else:
            ending = _("{game} has no result, and won't count.").format(game=game)
        return LooseEnd(
            _("{game} has no result yet.").format(game=game), self.at("edit_game", game.pk), ending
        )

    @cached_property
    def games_on(self) -> list[Game]:
        games = self.mode.games_in_play()
        current = None if self.stage.format.is_dated else self.mode.round_in_play()
        return list(games.filter(match__round=current) if current else games)

    def in_play(self) -> Iterator[LooseEnd]:
        return map(self._without_a_result, self.games_on)

    def overdue(self) -> Iterator[LooseEnd]:
        if not self.stage.format.is_dated:
            earlier = self.mode.games_in_play().exclude(pk__in=[game.pk for game in self.games_on])
            yield from map(self._without_a_result, earlier)
            return
        for line in late_cards(self.event):
            words = _("The card of {match} is late.").format(match=line.title)
            yield LooseEnd(words, self.at("organize_match_card", line.fixture.pk))

    def to_come(self) -> Iterator[LooseEnd]:
        progress, home = self.progress, self.at(self.mode.home_route)
        if self.stage.format.is_dated:
            number = Fixture.of(self.event).filter(Exists(games_to_play())).count()
            number += len(missing_fixtures(self.stage, only_to_count=True))
            words = ngettext(
                "{number} match lacks a result. Games that weren't played won't count.",
                "{number} matches lack a result. Games that weren't played won't count.",
                number,
            )
            yield from [LooseEnd(words.format(number=number), home)] * bool(number)
        if not progress.all_started and (number := progress.last_number - progress.next_number + 1) > 0:
            words = ngettext(
                "{number} planned round won't be played.", "{number} planned rounds won't be played.", number
            )
            yield LooseEnd(words.format(number=number), home)
        elif self.stage.number > 1 and not progress.played and not self.event.next_stage:
            yield LooseEnd(_("The next stage won't be played."), home)
        if self.event.next_stage:
            yield LooseEnd(_("The next stage won't be played."), home)

    def unconfirmed(self) -> Iterator[LooseEnd]:
        home = self.at(self.mode.home_route)
        for game in in_doubt(self.stage).exclude(verdict=Verdict.DISPUTED):
            yield LooseEnd(
                _("{game} is not confirmed yet: {score}.").format(game=game, score=scoreline(game)), home
            )
        for line in half_signed(self.event) if self.stage.format.is_dated else ():
            if (side := awaited_side(line)) and line not in self.disputed_matches:
                words = _("{name} has still to confirm the card of {match}, which counts meanwhile.")
                link = self.at("organize_match_card", line.fixture.pk)
                yield LooseEnd(words.format(name=side.name, match=line.title), link)

    def missing_cards(self) -> Iterator[LooseEnd]:
        link = self.at("score_cards")
        if self.cards and self.cards.missing:
            words = _("These have no card, and won't be ranked: {names}.")
            yield LooseEnd(words.format(names=listed([each.name for each in self.cards.missing])), link)
        if self.cards and self.cards.short:
            words = _("These cards have fewer than {games} games, and count as they are: {names}.")
            names = listed([each.name for each in self.cards.short])
            yield LooseEnd(words.format(names=names, games=self.cards.games), link)

    def doubtful_cards(self) -> Iterator[LooseEnd]:
        link = self.at("score_cards")
        if self.cards:
            for line in self.cards.doubtful:
                yield LooseEnd(f"{line.entry.name}: {' '.join(line.doubts)}", f"{link}?entry={line.entry.pk}")
            yield from (LooseEnd(words, link) for words in self.cards.unpaired_games)
        elif self.stage.cards.filter(set_aside=False).exists() and not self.progress.is_complete:
            yield LooseEnd(_("The typed cards count only once their results are entered."), link)


FINDERS: dict[Kind, Callable[[_Search], Iterator[LooseEnd]]] = {
    Kind.HELD: _Search.held,
    Kind.HELD_SCORE: _Search.from_paper,
    Kind.LATE_CARD: _Search.late_cards,
    Kind.FROM_A_PHONE: _Search.from_phones,
    Kind.DISPUTED_GAME: _Search.disputed_games,
    Kind.DISPUTED_MATCH: _Search.differing_cards,
    Kind.NO_CATEGORY: _Search.no_category,
    Kind.UNDRAWN: _Search.undrawn,
    Kind.SINGLE: _Search.singles,
    Kind.IN_PLAY: _Search.in_play,
    Kind.OVERDUE: _Search.overdue,
    Kind.TO_COME: _Search.to_come,
    Kind.UNCONFIRMED: _Search.unconfirmed,
    Kind.MISSING_CARD: _Search.missing_cards,
    Kind.DOUBTFUL_CARD: _Search.doubtful_cards,
}


def _would_win_in_a_category(event: Event) -> list[Entry]:
    """Those without a category who would take one of some category's honours, if all such were in it."""
    if not (categories := categories_of(event)):
        return []
    own = event.entries.filter(set_aside=False, first_stage=1).values_list("pk", "category")
    if not (without := {pk for pk, category in own if name_key(category) not in map(name_key, categories)}):
        return []
    prizes, totals = Prizes.from_json(event.prizes), event_totals(event)
    field, pot = contenders(totals, prizes), prizes.pot(event.fees_for_the_pot())
    winners = set[int]()
    for category in categories:
        placed = [replace(each, category=category) if each.entry in without else each for each in field]
        winners.update(
            entry for each in awards(prizes, pot, placed) if each.category for entry in each.entries
        )
    return [each.entry for each in totals.entries if each.entry.pk in winners & without]
