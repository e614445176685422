from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from games import seating
from games.formats import FORMATS, Options, Situation
from games.refusal import Refusal
from games.rules import VARIANTS
from games.rules.leftovers import BY_SEATS
from games.seating.moves import COMPASS
from league.files.charts import chart_to_json, read_history
from league.files.texts import read_file
from league.management.base import UpcardCommand, add_json_option


class Command(UpcardCommand):
    help = "Print a seating chart and its fairness. Stores nothing."
    uses_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--players", type=int, required=True, metavar="N")
        parser.add_argument("--rounds", type=int, required=True, metavar="R", help="in all, with the history")
        parser.add_argument("--table-size", type=int, choices=(2, 3, 4, 6), default=4)
        parser.add_argument("--seed", type=int, default=0, help="one seed always gives one chart")
        parser.add_argument(
            "--history", type=Path, metavar="FILE", help="the rounds played, as --json prints them"
        )
        parser.add_argument("--absent", default="", metavar="3,7", help="players who have left")
        parser.add_argument("--moves", metavar=COMPASS, help="the tables by which each seat moves on")
        add_json_option(parser)

    def run(self, **options: Any) -> None:
        count = options["players"]
        if count > seating.MOST_PLAYERS:
            raise Refusal(
                "too_many",
                "A chart seats up to {most:,} players. Split them into two events.",
                most=seating.MOST_PLAYERS,
            )
        everyone = range(1, count + 1)
        history = read_history(read_file(options["history"])) if options["history"] else ()
        for number, played in enumerate(history, 1):
            for player in (player for group in (*played.tables, played.out) for player in group):
                if player > count:
                    raise Refusal(
                        "history",
                        "Round {number} of the history has player {player}. Raise --players to {player}.",
                        number=number,
                        player=player,
                    )
        absent = _absent(options["absent"], everyone)
        present = tuple(player for player in everyone if player not in absent)
        request = seating.Request(present, options["rounds"], options["table_size"], options["seed"], history)
        chart = self.planned(request) if options["moves"] is None else self.moved(request, options["moves"])
        fairness = seating.fairness(chart)
        if options["json"]:
            self.print_json({"rounds": chart_to_json(chart), "fairness": asdict(fairness)})
            return
        for number, each in enumerate(chart, 1):
            self.stdout.write(f"Round {number}")
            for at, table in enumerate(each.tables, 1):
                sides = 3 if len(table) == 3 else 2
                self.stdout.write(
                    f"  Table {at}: "
                    + " v ".join(" & ".join(map(str, table[side::sides])) for side in range(sides))
                )
            if each.out:
                self.stdout.write(f"  Sitting out: {', '.join(map(str, each.out))}")
        self.stdout.write(
            f"Sit-out spread {fairness.sit_out_spread}, avoidable repeated partners "
            f"{fairness.repeated_partners}, "
            f"excess {fairness.excess}"
        )

    def planned(self, request: seating.Request) -> seating.Chart:
        chart, players = seating.plan(request).chart, len(request.players)
        forced = seating.first_forced_repeat(players, request.table_size)
        if forced and forced <= request.rounds and not request.history:
            self.warn([f"With {players} players, partners repeat from round {forced}."])
        return chart

    def moved(self, request: seating.Request, moves: str) -> seating.Chart:
        seating.check(request)
        variant, chosen = VARIANTS[BY_SEATS[request.table_size]], FORMATS["moves"]
        situation = Situation(
            variant,
            request.players,
            rounds=request.rounds,
            history=request.history,
            options=Options(moves=moves),
        )
        self.warn(chosen.warnings(situation))
        return chosen.plan(situation)


def _absent(typed: str, everyone: range) -> set[int]:
    words = typed.replace(",", " ").split()
    for word in words:
        if word not in map(str, everyone):
            raise Refusal(
                "absent",
                "--absent has “{word}”. List players from 1 to {last}, like 3,7.",
                word=word,
                last=len(everyone),
            )
    return set(map(int, words))
