"""What becomes of the forfeits between teams that leave a league, and of those of one that comes back."""

from functools import cache, partial

from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from games.rules import Final
from league.actions.log.changes import Change
from league.actions.steps.results import forfeit_for_leavers, store_result, write_finals
from league.models import Entry, Fixture, Game, Match, Stage, Verb
from league.reports.leagues.fixture_lists import begun_matches
from league.reports.play.games import with_seats


def _passed_while_out(stage: Stage, entry: int) -> set[int]:
    """The matches whose day has passed since that entry left."""
    club, steps = stage.event.club, stage.event.log.filter(verb=Verb.WITHDREW, undone=False)
    left = next((step.at for step in steps if entry in step.about.get("entries", ())), timezone.now())
    missed = Fixture.in_stage(stage).filter(
        date__gte=left.astimezone(club.zone).date(), date__lt=club.today()
    )
    return set(missed.values_list("match", flat=True))


def give_up_walkovers(change: Change, stage: Stage, entry: Entry) -> list[Match]:
    """Both sides lose the matches to come that it was to get from teams which left before it."""
    games = Game.in_stage(stage).filter(withdrawn=True, seats__entry=entry).exclude(winner=None)
    games = games.exclude(match__in=begun_matches(stage))
    if stage.format.eliminates:
        since = begun_matches(stage).filter(places__entry=entry).aggregate(last=Max("round__number"))["last"]
        games = games.filter(match__round__number__gt=since or 0)
    passed, unmet = cache(partial(_passed_while_out, stage)), []
    for game in with_seats(games.distinct()):
        rival = game.seats_at(1)[game.absent[0] - 1].entry_id
        unmet += [game] if rival != entry.pk and game.match_id not in passed(rival) else []
    write_finals(
        change, dict.fromkeys(unmet, Final.forfeit((1, 2), 2, stage.event.forfeit_score, withdrawn=True))
    )
    return list(dict.fromkeys(game.match for game in unmet))


def reopen_forfeits(change: Change, stage: Stage, entry: Entry) -> None:
    """Its matches are open again, but for those whose day passed while it was out."""
    past = _passed_while_out(stage, entry.pk)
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
