"""Taking someone out of an event."""

from contextlib import nullcontext
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.refusal import Refusal
from games.rules import Final
from league.actions.changing import changing, changing_club
from league.actions.club.players import add_players
from league.actions.log.changes import Change
from league.actions.steps.results import forfeit_for_leavers, write_final
from league.actions.steps.runners import runner
from league.actions.steps.substitutes import take_seat
from league.actors import Actor
from league.models import Entry, Game, Player, Seat, Stage, Verb
from league.models.base import LIVE
from league.modes import mode_of
from league.reports.play.vacancies import games_change_hands, vacancy_of


@dataclass(frozen=True)
class Cover:
    """What becomes of a leaver's seat in the game with that id.

    A `substitute`, or someone of that name, takes it. Otherwise the side `forfeits`, or the leaver played.
    """

    game: int
    substitute: Player | str | None = None
    from_hand: int = 1
    forfeits: bool = False


def withdraw(entry: Entry, cover: Cover | None = None, *, by: Actor) -> None:
    """An entry that has been seated keeps its results. One that hasn't is taken off the list."""
    event = entry.event
    with changing_club(event.club) if cover else nullcontext(), changing(event, by, Verb.WITHDREW) as change:
        entry.refresh_from_db(fields=["left", "set_aside"])
        if entry.left and not cover:
            return
        change.about = {"entries": [entry.pk]}
        if cover:
            _cover_the_seat(change, entry, cover)
        stage = event.stages.current()
        begun = stage.current_round() is not None
        if mode_of(stage).has_placed(entry) or entry.adjustments.filter(set_aside=False).exists():
            change.set(entry, left=True)
        else:
            change.set(entry, set_aside=True)
        if not begun:
            change.set(stage, seeding=[pk for pk in stage.seeding if pk != entry.pk])
        theirs = Game.in_stage(stage).filter(finished=False, seats__entry=entry, seats__set_aside=False)
        open_games = list(theirs.distinct())
        words = _("{match}: both sides have left, so both lose.")
        lines = [words.format(match=each) for each in runner(change, stage).see_off(entry)]
        if forfeit_for_leavers(change, stage):
            lost = dict.fromkeys(map(mode_of(stage).forfeited_with, open_games))
            lines += [_("{game} has no result yet. They forfeit it.").format(game=each) for each in lost]
        elif stage.format.in_step:
            words = _("{game} has no result yet. It counts for them, unless a substitute plays all of it.")
            lines += [words.format(game=each) for each in open_games if not (cover and cover.game == each.pk)]
        lines += _give_up_a_first_sit_out(change, stage, entry)
        by.must_confirm(_("Take out {name}?").format(name=entry.name), lines, _("Take them out"))


def _give_up_a_first_sit_out(change: Change, stage: Stage, entry: Entry) -> list[str]:
    """A no-show may have been drawn to sit out the round that is being played, and earns nothing by that."""
    places = list(entry.places.filter(LIVE, round__set_aside=False))
    if not games_change_hands(stage) or len(places) != 1 or places[0].match_id:
        return []
    if Seat.objects.filter(entry__event=entry.event, player=entry.player).exists():
        return []
    played = places[0].round
    if played != stage.current_round() or not Game.in_stage(stage).filter(
        match__round=played, finished=False
    ):
        return []
    change.set(places[0], set_aside=True)
    return [_("They have played no game, so they get no points for sitting out this round.")]


def _cover_the_seat(change: Change, entry: Entry, cover: Cover) -> None:
    vacancy = vacancy_of(entry)
    if not vacancy or vacancy.game.pk != cover.game or (cover.forfeits and not vacancy.is_open):
        raise Refusal(
            "seat_changed",
            "That game has changed since you opened the page, so nothing more was done. Look again.",
        )
    game = Game.of(change.event).get(pk=cover.game)
    if player := cover.substitute:
        [player] = (
            add_players(change.event.club, [player], provisional=True)
            if isinstance(player, str)
            else [player.person]
        )
        if player.pk == entry.player_id:
            raise Refusal("same", "Pick someone other than {name}.", field="name", name=player.name)
        take_seat(change, game, vacancy.seat.number, player, cover.from_hand, instead_of=entry.player)
        change.verb, change.about["player"] = Verb.REPLACED, player.pk
    elif cover.forfeits:
        absent, sides = {*game.absent, vacancy.side}, game.rules.variant.sides
        write_final(change, game, Final.forfeit(absent, sides, change.event.forfeit_score, withdrawn=True))
