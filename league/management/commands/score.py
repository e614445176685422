from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from games.rules import GameState
from games.rules.scoring import dashed
from games.rules.wording import counted, headline
from league.files.grids import read_grids
from league.files.hands import score_hands
from league.files.kinds import HANDS
from league.files.sheets import lay_out
from league.files.texts import read_file
from league.management.base import (
    UpcardCommand,
    add_json_option,
    add_rules_options,
    add_sheet_option,
    rules_from,
)


class Command(UpcardCommand):
    help = "Check and score a hands file. Stores nothing."
    uses_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        add_rules_options(parser)
        add_sheet_option(parser)
        add_json_option(parser)

    def run(self, **options: Any) -> None:
        rules = rules_from(options)
        warnings: list[str] = []
        grids = read_grids(read_file(options["file"]), warnings, options["encoding"])
        layout = lay_out(grids, [HANDS], options["sheet"])
        games = score_hands(layout.rows(warnings), rules)
        self.warn(warnings)
        self.warn(
            [
                f"Row {game.rows[-1].number}: two players went out level. "
                "Give the dealer, or the winner's seat under winner."
                for game in games
                if game.state.undecided
            ]
        )
        if options["json"]:
            self.print_json({"games": [{"game": game.label, **_to_json(game.state)} for game in games]})
            return
        self.stdout.write(headline(rules))
        for game in games:
            state = game.state
            self.stdout.write(
                f"Game {game.label}: {dashed(state.scores)} after {counted(len(state.points), 'hand')}, "
                f"{_verdict(state)}"
            )


def _to_json(state: GameState) -> dict[str, object]:
    hands = [{"points": points} for points in state.points]
    return {"scores": state.scores, "finished": state.finished, "winner": state.winner, "hands": hands}


def _verdict(state: GameState) -> str:
    if state.winner:
        return f"side {state.winner} wins"
    if state.undecided:
        return "winner unknown"
    return "drawn" if state.finished else "not finished"
