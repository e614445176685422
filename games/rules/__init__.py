"""Rule sets, and how hands and games are checked and scored under them."""

from games.rules.final import Final
from games.rules.game import GameState, ended_by_time, follow, play
from games.rules.hand import Hand, Outcome, Scores
from games.rules.house_rules import HOUSE_RULES
from games.rules.reachable import settle
from games.rules.ruleset import PRESETS, Rules, preset
from games.rules.scoring import score
from games.rules.variants import VARIANTS, Variant
