"""Actions with the arguments that a page sends when it has just been opened and nothing unusual is chosen."""

from functools import partial

from league.actions.club import merges
from league.actions.events import door, repeats, set_up, stages
from league.actions.play import rounds, scoring, sending
from league.actors import UPCARD
from league.choices import NextStage
from league.models import Game
from league.reports.play.fingerprints import seeds_fingerprint
from league.reports.who.choices import Choice
from league.shown import NOTHING_SHOWN, Shown

correct_hand = partial(scoring.correct_hand, row_id=0)
edit_event = partial(set_up.edit_event, rescore=False)
repeat_event = partial(repeats.repeat_event, with_players=True)
send_final = partial(sending.send_final, ago=None)
send_hand = partial(sending.send_hand, phone="", after=0, replacing=0, seen=None, ago=None, more=0)
undo_merge = partial(merges.undo_merge, by=UPCARD)


def forfeit(game, absent, **more):
    scoring.forfeit(game, absent, shown=Shown.of(result=Game.objects.get(pk=game.pk).result_key), **more)


def stop_early(event, *, by):
    current = event.stages.current().current_round()
    rounds.stop_early(event, by=by, shown=Shown.of(round=current and current.number))


def set_up_next_stage(event, *, by):
    event.refresh_from_db()
    shown = NOTHING_SHOWN
    if event.next_stage:
        wanted = NextStage.from_json(event.next_stage)
        seeding = [row.record.entry for row in stages.qualifiers(event, wanted).rows]
        shown = Shown.of(seeds=seeds_fingerprint(wanted, seeding))
    stages.set_up_next_stage(event, by=by, picks=(), shown=shown)


def check_in(event, name, **more):
    return door.check_in(event, Choice(name, tuple(name.split(" & "))), **more)
