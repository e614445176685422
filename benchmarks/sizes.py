"""Score cards, Bid Euchre and a team league, each at its usual size and at ten times that, by turns."""

from benchmarks import scratch_site  # noqa: F401

# isort: split
import datetime
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median

from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from games.robots import play_game
from games.rules import Final, follow, preset
from games.rules.score_cards import WrittenCard
from league.actions.events.made_up_leagues import made_up_card, rehearse_team_league
from league.actions.events.rehearsals import demo_club, rehearse
from league.actions.leagues.match_cards import save_match_card
from league.actions.play.finishing import reopen
from league.actions.play.score_cards import type_card
from league.actions.play.scoring import enter_final
from league.actors import FULL_CONSENT, UPCARD
from league.choices import Settings
from league.models import Event, Fixture, Game
from league.modes import mode_of
from league.reports.leagues.fixtures import fixture_lines

DATE, TURNS = datetime.date(2026, 1, 6), 7
random = Random(1)

Saving = Callable[[], object]
Scene = tuple[Event, Callable[[], Saving]]
"""An event under way, and what gets its next result ready to be saved."""


def cards(times: int) -> Scene:
    settings = Settings(f"Cards {times}", DATE, preset("four-american", deals=8, target="none"), "cards", 9)
    reopen(event := rehearse(settings, 65 * times, seed=1), by=UPCARD)
    entries = iter(event.live_entries())
    return event, lambda: partial(
        type_card, next(entries), WrittenCard((), 77, None), by=UPCARD.giving(FULL_CONSENT)
    )


def bid_euchre(times: int) -> Scene:
    settings = Settings(f"Bid {times}", DATE, preset("bid-8"), "ladder", 7)
    event = rehearse(settings, 16 * times, seed=1, under_way_in_round=7)

    def ready() -> Saving:
        game = Game.of(event).filter(finished=False)[0]
        final = Final(follow(play_game(game.rules, random), game.rules).scores)
        return partial(enter_final, game, final, by=UPCARD.giving(FULL_CONSENT))

    return event, ready


def team_league(times: int) -> Scene:
    settings = Settings(f"League {times}", DATE, preset("four-british"), "team-league")
    until = DATE + datetime.timedelta(weeks=5)
    event = rehearse_team_league(settings, 8 * times, 6, seed=1, divisions=times, until=until)
    lines = iter(fixture_lines(Fixture.of(event).filter(date__gte=until)))

    def ready() -> Saving:
        line = next(lines)
        return partial(
            save_match_card, line.fixture, made_up_card(line, random), by=UPCARD.giving(FULL_CONSENT)
        )

    return event, ready


def _open(browser: Client, address: str) -> None:
    assert browser.get(address, headers={"Host": "localhost"}, follow=True).status_code == 200


def compare(make: Callable[[int], Scene], organizer: Client) -> None:
    scenes = {times: make(times) for times in (1, 10)}
    took, queries = defaultdict(list), defaultdict(list)
    for _ in range(TURNS):
        for times, (event, ready) in scenes.items():
            home = reverse(mode_of(event.stages.current()).home_route, args=[event.slug])
            steps: dict[str, Saving] = {
                "a result": ready(),
                "the standings": partial(_open, Client(), event.get_absolute_url()),
                "the organizer's page": partial(_open, organizer, home),
            }
            for what, step in steps.items():
                with CaptureQueriesContext(connection) as asked:
                    began = time.perf_counter()
                    step()
                    took[what, times].append(1000 * (time.perf_counter() - began))
                queries[what, times].append(len(asked))
    for what in steps:
        usual, large = (median(took[what, times]) for times in scenes)
        counts = " and ".join(str(median(queries[what, times])) for times in scenes)
        figures = f"{usual:.0f} and {large:.0f} ms, {large / usual:.1f} ×, {counts} queries"
        print(f"{make.__name__}, {what}: {figures}", flush=True)


def main() -> None:
    organizer, user = Client(), User.objects.create_user("Pat")
    demo_club().organizers.add(user)
    organizer.force_login(user)
    for make in (cards, bid_euchre, team_league):
        compare(make, organizer)


if __name__ == "__main__":
    main()
