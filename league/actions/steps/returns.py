"""A team that had left a league comes back."""

from django.utils import timezone
from django.utils.translation import gettext as _

from league.actions.log.changes import Change
from league.actions.steps.results import forfeit_for_leavers, store_result
from league.models import Entry, Fixture, Game, Stage, Verb


def reopen_forfeits(change: Change, stage: Stage, entry: Entry) -> None:
    """Its matches are open again, but for those whose day passed while it was out."""
    club, steps = stage.event.club, stage.event.log.filter(verb=Verb.WITHDREW, undone=False)
    left = next((step.at for step in steps if entry.pk in step.about.get("entries", ())), timezone.now())
    missed = Fixture.in_stage(stage).filter(
        date__gte=left.astimezone(club.zone).date(), date__lt=club.today()
    )
    past = set(missed.values_list("match", flat=True))
    games = list(Game.in_stage(stage).filter(withdrawn=True, seats__entry=entry).distinct())
    for game in games:
        if game.match_id not in past and (stored := game.final_score()):
            change.set(stored, set_aside=True)
            store_result(change, game)
    forfeit_for_leavers(change, stage)
    still = set(Game.in_stage(stage).filter(withdrawn=True).values_list("match", flat=True))
    lines = [
        (
            _("{match} stays forfeited.") if match.pk in still else _("{match} is to be played after all.")
        ).format(match=match)
        for match in dict.fromkeys(game.match for game in games)
    ]
    change.by.must_confirm(_("Bring back {name}?").format(name=entry.name), lines, _("Bring back"))
