"""Make a seated night's results from its cards, checking each table's against each other."""

from collections import Counter

from django.utils.translation import gettext as _

from games.refusal import Refusal
from games.rules import Rules
from games.rules.score_cards import Readings, WrittenCard, final_on_cards, side_scores
from games.rules.scoring import dashed
from league.actions.changing import changing_game
from league.actions.jobs.running import run_jobs_here
from league.actions.play.rounds import start_round
from league.actions.steps.results import write_final
from league.actors import FULL_CONSENT, Actor
from league.models import Entry, Event, Game, Place, Stage, Verb
from league.reports.play.games import side_entries, with_seats
from league.reports.play.planning import StageProgress

Boxes = dict[int, tuple[WrittenCard, int]]
"""By entry: its card and the box of one round, where that holds a score."""


def enter_cards(event: Event, *, by: Actor) -> tuple[int, list[str]]:
    """Gives how many results were entered, and what stood in the way. A result that is in is never replaced.

    Rounds are started as the cards reach them, up to the first that leaves a table without a result.
    """
    stage, entered, problems = event.stages.current(), 0, list[str]()
    if not (stage.format.takes_cards and stage.format.partners_change):
        raise Refusal("no_card", "That card is no longer part of this event. Look at the page again.")
    cards = {row.entry_id: row.card for row in stage.cards.filter(set_aside=False)}
    longest, played = _rounds_on([card.games for card in cards.values()], stage), Counter[int]()
    for at in range(max(longest, stage.live_rounds().count())):
        run_jobs_here(event)
        stage_progress, number = StageProgress.of(event.stages.current()), stage.rounds_before + at + 1
        if at >= stage_progress.played:
            if stage_progress.all_started or not stage_progress.upcoming:
                words = _("Round {number} isn't seated, so its scores wait. Look under Tonight.")
                return entered, [*problems, words.format(number=number)]
            start_round(event, number, by=by.giving(FULL_CONSENT))
        seated = Place.objects.filter(
            round__stage=stage, round__number=number, round__set_aside=False
        ).exclude(match=None)
        boxes: Boxes = {}
        for entry in seated.values_list("entry", flat=True):
            games = cards.get(entry, WrittenCard()).games
            # A short card with no dash lists only the games played.
            box = played[entry] if len(games) < longest and None not in games else at
            if box < len(games) and games[box] is not None:
                boxes[entry] = cards[entry], box
            played[entry] += 1
        games_of_round = Game.of(event).filter(match__round__number=number)
        for game in with_seats(games_of_round):
            try:
                entered += _enter(game, boxes, by)
            except Refusal as refusal:
                problems.append(f"{game}: {refusal}")
        if games_of_round.filter(finished=False).exists():
            break
    return entered, problems


def _rounds_on(cards: list[tuple[float | None, ...]], stage: Stage) -> int:
    """Where all sat out and left that round off, even the longest card is shorter than the night."""
    rounds = StageProgress.of(stage).last_number - stage.rounds_before
    playing = len(cards) - len(cards) % (stage.event.rules.variant.seats // stage.entry_size)
    longest = max(map(len, cards), default=0)
    is_whole = sum(points is not None for games in cards for points in games) == playing * rounds > 0
    return max(longest, rounds) if is_whole else longest


def _on_cards(side: list[Entry], boxes: Boxes, rules: Rules) -> list[Readings]:
    """One card can speak for a side, unless a loner's bonus may be in it."""
    written = {entry.name: boxes[entry.pk] for entry in side if entry.pk in boxes}
    if not written or (rules.lone_bonus and len(written) < len(side)):
        missing = " & ".join(each.name for each in side if each.name not in written)
        raise Refusal("no_score", "No card has the score of {names}.", names=missing)
    readings = [card.readings(box, rules) for card, box in written.values()]
    if not side_scores(readings):
        cards = ", ".join(f"{name} {card.games[box]}" for name, (card, box) in written.items())
        if rules.lone_bonus:
            raise Refusal(
                "disagree",
                "Partners' cards don't fit their loners: {cards}. Correct a score or a count of loners.",
                cards=cards,
            )
        raise Refusal("disagree", "Partners' cards differ: {cards}. Correct one.", cards=cards)
    return readings


def _as_saved(game: Game) -> Counter[int]:
    """What each entry's card should say."""
    due = Counter(
        {
            entry.pk: score
            for side, score in zip(side_entries(game), game.scores, strict=True)
            for entry in side
        }
    )
    for seat, loners in zip(game.live_seats(), game.loners, strict=False):
        due[seat.entry_id] += (loners or 0) * game.rules.lone_bonus
    return due


def _enter(game: Game, boxes: Boxes, by: Actor) -> bool:
    sides = side_entries(game)
    with changing_game(game, by.giving(FULL_CONSENT), Verb.FROM_CARDS) as change:
        if game.finished:
            points = {entry: card.games[box] for entry, (card, box) in boxes.items()}
            if any(points.get(entry) not in (None, due) for entry, due in _as_saved(game).items()):
                raise Refusal(
                    "differs",
                    "A card differs from the {score} that is saved, which stands.",
                    score=dashed(game.scores),
                )
            return False
        if game.begun:
            raise Refusal("begun", "Hands are recorded for it. Enter its result under Tonight.")
        written = [_on_cards(side, boxes, game.rules) for side in sides]
        try:
            final = final_on_cards(written, game.rules)
        except Refusal:
            if not game.event.round_minutes:
                raise
            final = final_on_cards(written, game.rules, by_time=True)
        write_final(change, game, final)
        return True
