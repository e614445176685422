"""Ways to run a stage. Each answers: given what has been played, who sits where next?"""

from games.formats.double_knockout import DoubleKnockout
from games.formats.format import BracketFormat, Format, RoundsFormat
from games.formats.knockout import Knockout
from games.formats.league import Cup, GroupLeague, League, TeamCup, TeamLeague
from games.formats.mixer import Mixer
from games.formats.own_moves import FixedMoves, GroupsOfFour, Ladder, StayAndMove
from games.formats.progressive import Progressive
from games.formats.round_robin import RoundRobin
from games.formats.score_cards import ScoreCards
from games.formats.situation import Options, Results, Situation
from games.formats.swiss import Swiss

FORMATS: dict[str, Format] = {
    each.key: each
    for each in (
        Mixer(),
        Progressive(),
        ScoreCards(),
        RoundRobin(),
        Swiss(),
        Knockout(),
        DoubleKnockout(),
        League(),
        TeamLeague(),
        GroupLeague(),
        Cup(),
        TeamCup(),
        FixedMoves(),
        GroupsOfFour(),
        Ladder(),
        StayAndMove(),
    )
}
ONE_SITTING = {key: each for key, each in FORMATS.items() if not each.is_dated}
DATED = {key: each for key, each in FORMATS.items() if each.is_dated}
