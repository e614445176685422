"""Events for tests to start from."""

import datetime
import html
import re
from dataclasses import replace

from games.rules import Final, Hand, Outcome, preset
from league.actions.events.roster import enter_by_name
from league.actions.events.set_up import create_event
from league.actions.jobs.running import run_jobs_here
from league.actions.play.planning import accept_plan
from league.actions.play.rounds import start_round
from league.actions.play.scoring import enter_final
from league.actors import UPCARD, Actor
from league.choices import Settings
from league.models import ActorRole, Event, Game
from league.models.settings import settings_of
from league.reports.play.games import side_lines
from league.reports.play.planning import StageProgress
from league.reports.standings.ranking import standings
from tests.consent import AGREED, agreeing

NAMES = [
    "Ann",
    "Bo",
    "Cy",
    "Di",
    "Ed",
    "Flo",
    "Gus",
    "Hal",
    "Ida",
    "Jo",
    "Kit",
    "Lou",
    "Max",
    "Nan",
    "Oz",
    "Pia",
]
DATE = datetime.date(2026, 1, 20)
EIGHT_HANDS = replace(preset("four"), deals=8, target=None)
TABLE_1 = Actor(ActorRole.TABLE, table=1)


def made(seat):
    return Hand(seat, alone=False, outcome=Outcome.MADE)


def euchred(seat):
    return Hand(seat, alone=False, outcome=Outcome.EUCHRED)


def loner(seat):
    return Hand(seat, alone=True, outcome=Outcome.MARCH)


def arrive(event, *names):
    enter_by_name(event, [("", name.split(" & ")) for name in names], by=AGREED)
    replan(event)


def replan(event):
    """Run the planning job, and accept what it proposes."""
    run_jobs_here(event)
    if job := StageProgress.of(event.stages.current()).job:
        accept_plan(event, job.pk, by=UPCARD)


def pairs(count):
    return [f"A{number} & B{number}" for number in range(1, count + 1)]


def open_games(event):
    return list(Game.of(event).filter(finished=False))


def sides(game):
    return [side.name for side in side_lines(game)]


def win(game, name, confirmed=False):
    """The side with that name in it wins 10–4."""
    first = name in sides(game)[0].split(" & ")
    enter_final(game, Final((10, 4) if first else (4, 10)), by=agreeing(UPCARD, confirmed))


def settings_for(*arguments, **settings):
    others = {name: settings.pop(name) for name in settings_of(Event, "event") if name in settings}
    return Settings(*arguments, **settings).having(**others)


def planned(club, players=4, rules=None, **settings):
    settings = {"rounds": 3, "published": True} | settings
    event = create_event(
        club, settings_for("Club night", DATE, rules or preset("four"), **settings), by=UPCARD, seed=1
    )
    arrive(event, *(NAMES[:players] if isinstance(players, int) else players))
    return event


def begun(club, *args, **settings):
    event = planned(club, *args, **settings)
    start_round(event, 1, by=UPCARD)
    return event


def game_at(event, table=1, round=1):
    return Game.of(event).get(match__table=table, match__round__number=round)


def play_round(event, number, scores=(10, 4)):
    replan(event)
    started = start_round(event, number, by=UPCARD)
    for game in Game.of(event).filter(match__round=started, finished=False):
        enter_final(game, Final(scores), by=UPCARD)


def seated(game):
    return [str(seat) for seat in game.seats_at(1)]


def rows(event):
    event.refresh_from_db()
    return {row["name"]: row for row in standings(event).to_json()["rows"]}


def words(response):
    """A page as it reads."""
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).replace("\ufe0e", "").split())


def hidden_fields(response):
    found = re.findall(r'<input type="hidden" name="([^"]+)"(?: value="([^"]*)")?', response.text)
    fields = {}
    for name, value in found:
        fields.setdefault(name, html.unescape(value))
    return fields
