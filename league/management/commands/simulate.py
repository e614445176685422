from typing import Any

from django.core.management.base import CommandParser
from django.utils import timezone

from games.formats import FORMATS, ONE_SITTING, Options
from games.formats.league import TeamLeague
from games.ranking.matches import MOST_PAIRS
from games.refusal import Refusal
from games.seating import MOST_PLAYERS
from league.actions.events.made_up_leagues import rehearse_team_league
from league.actions.events.rehearsals import rehearse
from league.choices import Settings
from league.management.base import UpcardCommand, add_json_option, add_rules_options, rules_from
from league.reports.play.planning import situation
from league.reports.standings.ranking import standings
from league.reports.transfer.outline import outline


class Command(UpcardCommand):
    help = "Play a made-up, published event in the demo club, as a rehearsal."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--format", required=True, choices=[*ONE_SITTING, TeamLeague.key])
        parser.add_argument(
            "--entries", type=int, required=True, metavar="N", help="players, fixed partnerships or teams"
        )
        parser.add_argument("--rounds", type=int, metavar="R", help="not for a knockout; default: the usual")
        parser.add_argument("--seed", type=int, default=0, help="one seed always plays the same event")
        parser.add_argument(
            "--groups", type=int, choices=range(1, 27), default=1, metavar="N", help="of a round robin"
        )
        parser.add_argument("--double", action="store_true", help="a double round robin")
        parser.add_argument(
            "--best-of", type=int, choices=(1, 3, 5, 7, 9), default=1, help="games in a knockout match"
        )
        parser.add_argument("--third-place", action="store_true", help="a third-place game in a knockout")
        parser.add_argument("--consolation", action="store_true", help="a knockout for first-round losers")
        parser.add_argument(
            "--team-size", type=int, metavar="N", help="players in a team; default: three pairs"
        )
        add_rules_options(parser)
        add_json_option(parser)

    def run(self, **options: Any) -> None:
        entries, rounds = options["entries"], options["rounds"]
        if not 0 <= entries <= MOST_PLAYERS:
            raise Refusal("entries", "--entries must be from 2 to {most:,}.", most=MOST_PLAYERS)
        if rounds is not None and rounds < 1:
            raise Refusal("rounds", "--rounds must be 1 or more.")
        name = (
            "Score cards rehearsal"
            if options["format"] == "cards"
            else f"{FORMATS[options['format']].name} rehearsal"
        )
        chosen = Options(
            groups=options["groups"],
            cycles=1 + options["double"],
            best_of=options["best_of"],
            third_place=options["third_place"],
            consolation=options["consolation"],
        )
        chosen_format = FORMATS[options["format"]]
        given = [name for name, value in vars(chosen).items() if value != getattr(Options(), name)]
        if (
            any(name not in chosen_format.options for name in given)
            or (rounds and not chosen_format.has_a_length)
            or (options["team_size"] is not None and not chosen_format.takes_squads)
        ):
            raise Refusal(
                "option",
                "One of those options is not for a {format}. See --help.",
                format=chosen_format.name.lower(),
            )
        settings = Settings(
            name, timezone.localdate(), rules_from(options), options["format"], rounds, options=chosen
        )
        if chosen_format.takes_squads:
            size = _team_size(options["team_size"], settings.rules.variant.side_size)
            event = rehearse_team_league(settings, entries, size, seed=options["seed"])
        else:
            event = rehearse(settings, entries, seed=options["seed"])
        self.warn(chosen_format.warnings(situation(event.stages.current())))
        if options["json"]:
            self.print_json(outline(event))
        else:
            self.print_standings(standings(event))
            self.stdout.write(f"This event is made up. It is on the site at {event.get_absolute_url()}")


def _team_size(given: int | None, side: int) -> int:
    if given is not None and given not in range(side, side * MOST_PAIRS + 1, side):
        raise Refusal(
            "team_size",
            "--team-size must be a multiple of {side}, up to {most}.",
            side=side,
            most=side * MOST_PAIRS,
        )
    return given or 3 * side
