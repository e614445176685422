"""Draw a league's fixtures, or take its own list."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from games.pairing.fours import groups_to_come, seats_in_game
from games.pairing.home_and_away import Pair
from games.refusal import Refusal
from games.rules.wording import counted
from league.actions.changing import changing
from league.actions.log.changes import Change
from league.actions.log.pacing import in_turns
from league.actions.play.rounds import start_round
from league.actions.steps.results import forfeit_for_leavers
from league.actions.steps.seats import fill_all_seats, games_of_each_entry, rely_on_the_set_up
from league.actors import UPCARD, Actor
from league.files.leagues.matches import MOST_GAMES
from league.models import Event, Fixture, Game, Match, Place, Round, Stage, Team, Verb
from league.models.base import LIVE, new_token
from league.modes import mode_of
from league.reports.leagues import fixture_lists
from league.reports.leagues.regrouping import Regrouping
from league.reports.play.planning import StageProgress, history


def dated_stage(event: Event) -> Stage:
    stage = event.stages.current()
    if not stage.format.is_dated:
        raise Refusal("no_league", "The league is over, for its play-offs are set up. Undo that first.")
    return stage


def draw_fixtures(event: Event, *, by: Actor) -> None:
    """Open every match that is missing. Asked again, it fits in late entries and moves nothing.

    New rounds are filled in turns, while they are still set aside, and then all come to life in one step.
    """
    with changing(event, by, Verb.DREW_FIXTURES):
        stage = dated_stage(event)
        if stage.format.eliminates:
            make_missing_links(stage)
            start_round(event, stage.rounds_before + 1, by=by)
            return
    listing = FixtureList(stage)
    by.must_confirm(_("Draw the fixtures like this?"), listing.drawbacks(), _("Draw the fixtures"))
    in_turns(listing.fill_new_rounds(), lambda: changing(event, by, Verb.DREW_FIXTURES))
    with changing(event, by, Verb.DREW_FIXTURES) as change:
        if is_still_wanted := listing.inputs == FixtureList.inputs_of(dated_stage(event)):
            listing.open(change)
    if not is_still_wanted:
        in_turns((each.delete() for each in listing.new_rounds), transaction.atomic)
        draw_fixtures(event, by=by)


def make_missing_links(stage: Stage) -> None:
    """Links are never logged, so that no undo brings back one that was replaced."""
    if stage.format.partners_change:
        return
    lacking = stage.event.entries.filter(LIVE, team__token=None)
    for entry in lacking.values_list("pk", flat=True):
        Team.objects.update_or_create(entry_id=entry, defaults={"token": new_token()})


class FixtureList:
    """`own` are the matches of a league's own list, each with the index of its round."""

    def __init__(self, stage: Stage, own: Sequence[tuple[int, Pair]] | None = None) -> None:
        self.stage, self.inputs = stage, self.inputs_of(stage)
        if obstacle := StageProgress.of(stage).obstacle:
            raise obstacle
        self.entries, self.pairs = {entry.pk: entry for entry in stage.field()}, defaultdict(list)
        self.old_rounds, self.new_rounds = list(stage.live_rounds()), list[Round]()
        self.dropped, self.out = list[Round](), dict[int, tuple[int, ...]]()
        wanted = own or (
            self._groups()
            if fixture_lists.groups_are_outdated(stage)
            else fixture_lists.missing_fixtures(stage)
        )
        if len(wanted) * stage.schedule.match_length > MOST_GAMES:
            raise Refusal(
                "too_long", "That is more than {most:,} games. Use more divisions.", most=MOST_GAMES
            )
        if not (wanted or self.old_rounds):
            raise Refusal(
                "divisions", "No division has enough for a match. Add entries, or use fewer divisions."
            )
        for index, pair in wanted:
            self.pairs[index].append(pair)
        self.regrouping = Regrouping(stage, self.pairs, len(self.old_rounds)) if self.dropped else None
        self.dates = stage.schedule.dates(stage.event.date, max(self.pairs, default=0) + 1)
        self.venues, self.played = fixture_lists.own_venues(stage.event), games_of_each_entry(stage.event)

    def _groups(self) -> list[tuple[int, Pair]]:
        stage, settled = self.stage, fixture_lists.settled_weeks(self.stage)
        self.old_rounds, self.dropped = self.old_rounds[:settled], self.old_rounds[settled:]
        divisions = mode_of(stage).groups(pk for pk, entry in self.entries.items() if not entry.left)
        weeks = list(
            enumerate(
                groups_to_come(divisions, history(stage)[:settled], stage.schedule.nights, stage.seed),
                settled,
            )
        )
        self.out = {index: week.out for index, week in weeks}
        return [(index, group) for index, week in weeks for group in week.tables]

    @staticmethod
    def inputs_of(stage: Stage) -> object:
        """Everything that the list is made from, to tell whether that has changed meanwhile."""
        event, field = stage.event, [(entry.pk, entry.left, entry.players) for entry in stage.field()]
        settings = (stage.pk, stage.stored_schedule, stage.stored_options, event.date, event.rules)
        divisions = mode_of(stage).groups(pk for pk, _left, _players in field)
        drawn = list(stage.live_rounds().values_list("pk")), Fixture.in_stage(stage).count()
        settled = stage.format.partners_change and fixture_lists.settled_weeks(stage)
        booked = stage.format.partners_change and [
            *Fixture.in_stage(stage).values_list("date", "time", "venue")
        ]
        return field, settings, divisions, fixture_lists.own_venues(event), drawn, settled, booked

    def drawbacks(self) -> list[str]:
        lines = fixture_lists.idle_divisions(self.stage) if self.pairs else []
        if self.regrouping:
            words = _("The groups from round {number} on are drawn again, and get new links.")
            lines += [words.format(number=self.dropped[0].number), *self.regrouping.lines()]
        if not (self.stage.format.partners_change or self.old_rounds):
            names = {pk: entry.name for pk, entry in self.entries.items()}
            rounds = [self.pairs[index] for index in sorted(self.pairs)]
            lines += fixture_lists.cannot_hold(rounds, fixture_lists.shared_venues(self.stage), names)
        if gone := [
            pair for each in self.pairs.values() for pair in each if any(self.entries[pk].left for pk in pair)
        ]:
            words = _("Won by forfeit against teams that have left: {matches}.")
            lines.append(words.format(matches=counted(len(gone), "match")))
        return lines

    def fill_new_rounds(self) -> Iterator[None]:
        for index in range(len(self.old_rounds), max(self.pairs, default=-1) + 1):
            number = self.stage.rounds_before + index + 1
            self.new_rounds.append(
                played := Round.objects.create(stage=self.stage, number=number, set_aside=True)
            )
            self._open_matches(Change(self.stage.event, UPCARD, Verb.UNLOGGED), played, index, 0)
            Place.objects.bulk_create(
                Place(round=played, entry_id=entry) for entry in self.out.get(index, ())
            )
            yield

    def open(self, change: Change) -> None:
        change.set_all((each, {"set_aside": True}) for each in self.dropped)
        for index, played in enumerate(self.old_rounds):
            if self.pairs[index]:
                change.relies_on(played)
                self._open_matches(
                    change, played, index, played.matches.aggregate(last=Max("table"))["last"] or 0
                )
        if self.new_rounds:
            rely_on_the_set_up(change, self.stage)
        change.set_all((each, {"set_aside": False}) for each in self.new_rounds)
        for entry in {entry for pairs in self.pairs.values() for pair in pairs for entry in pair}:
            change.relies_on(self.entries[entry])
        change.relies_on(self.stage, "stored_schedule")
        forfeit_for_leavers(change, self.stage)
        make_missing_links(self.stage)

    def open_at_once(self, change: Change) -> None:
        list(self.fill_new_rounds())
        self.open(change)

    def _open_matches(self, change: Change, played: Round, index: int, taken: int) -> None:
        rules, schedule, pairs = self.stage.event.rules, self.stage.schedule, self.pairs[index]
        length = schedule.match_length
        matches = [Match(round=played, table=taken + at, length=length) for at in range(1, len(pairs) + 1)]
        change.add_all(matches)
        places, games, fixtures = [], [], []
        for match, pair in zip(matches, pairs, strict=True):
            places += [
                Place(round=played, entry_id=entry, match=match, position=position)
                for position, entry in enumerate(pair, 1)
            ]
            for at in range(length):
                game = Game(
                    match=match, number=at + 1, scores=[0, 0], first_dealer=rules.variant.left_of(1, at)
                )
                seated = pair if len(pair) == 2 else seats_in_game(pair, at)
                games.append((game, [self.entries[entry] for entry in seated], rules))
            venue = self.venues.get(pair[0], schedule.venue)
            usual = {"date": self.dates[index], "time": schedule.time, "venue": venue}
            moves = self.regrouping.moves_of(index, pair) if self.regrouping else {}
            fixtures.append(Fixture(match=match, **usual | moves))
        change.add_all(places)
        change.add_all([game for game, _sides, _rules in games])
        fill_all_seats(games, self.played)
        Fixture.objects.bulk_create(fixtures)
