"""What must hold for a club that an earlier release stored. `shown` is what that release showed, by event."""

from random import Random

from django.contrib.auth.models import User
from django.test import Client

from games.robots import play_game
from games.rules import Final, follow
from league.actions.play.finishing import finish, reopen
from league.actions.play.rounds import start_round
from league.actions.play.scoring import enter_final
from league.actions.undo import undo
from league.actors import UPCARD
from league.models import Event, Game
from league.reports.play.planning import StageProgress
from league.reports.standings.ranking import standings
from tests.consent import AGREED
from tests.nights import open_games, replan


def figures(rows):
    """The reason for a place is in words, which may be bettered."""
    return [{key: value for key, value in row.items() if key != "why"} for row in rows]


def same_figures(rows, released):
    """A later release may add keys."""
    return figures(released) == [
        {key: row[key] for key in was} for row, was in zip(rows, figures(released), strict=True)
    ]


def opens_whole(shown, *, with_jobs=True):
    assert set(Event.objects.values_list("slug", flat=True)) == set(shown)
    browser, user = Client(SERVER_NAME="localhost"), User.objects.create_user("Checker")
    browser.force_login(user)
    for slug, was in shown.items():
        event = Event.objects.get(slug=slug)
        event.club.organizers.add(user)
        stage_progress = StageProgress.of(event.stages.current())
        assert same_figures(standings(event).to_json()["rows"], was["rows"]), slug
        assert event.log.count() == was["log_steps"], slug
        if "can_start_next_round" in was:
            assert bool(stage_progress.upcoming) == was["can_start_next_round"], slug
        if with_jobs and was.get("awaits"):
            assert bool(stage_progress.job.proposal) == (was["awaits"] == "proposal"), slug
        pages = [f"/events/{slug}/", f"/organize/events/{slug}/", f"/organize/events/{slug}/log/"]
        for page in pages + [f"/t/{token}/" for token in was["table_tokens"]]:
            assert browser.get(page, follow=True).status_code == 200, page


def goes_on(shown):
    random = Random(1)
    for event in Event.objects.filter(finished=False):
        planned = StageProgress.of(event.stages.current()).upcoming
        played = StageProgress.of(event.stages.current()).played
        while True:
            while games := open_games(event):
                game = games[0]
                hands = list(play_game(game.rules, random, game.first_dealer))
                final = Final(follow(hands, game.rules).scores)
                enter_final(game, final, by=AGREED)
            replan(event)
            stage_progress = StageProgress.of(event.stages.current())
            if stage_progress.all_started or stage_progress.stage.format.is_dated:
                break
            start_round(event, stage_progress.next_number, by=UPCARD)
        kept = stage_progress.situation.history[played : played + len(planned)]
        assert [each.tables for each in kept] == [each.tables for each in planned], event.slug
        finish(event, by=AGREED)
    assert Event.objects.filter(finished=True).count() == len(shown)


def can_be_undone(shown):
    """Back to before anyone was entered, one step at a time."""
    for slug in shown:
        event = Event.objects.get(slug=slug)
        steps = list(event.log.exclude(verb__in=("undid", "redid")))
        if steps[0].verb != "finished":
            reopen(event, by=UPCARD)
        for step in steps:
            if step.can_be_undone:
                undo(step, by=AGREED)
        assert not Game.of(event).exists(), slug
        assert not event.live_entries().exists(), slug
