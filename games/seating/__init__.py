"""Charts for changing partners. numpy is loaded only when a search runs."""

from games.seating.changes import moved
from games.seating.chart import Chart, Round, Table
from games.seating.figures import Fairness, fairness, first_forced_repeat, meetings
from games.seating.planning import plan
from games.seating.request import MOST_PLAYERS, MOST_ROUNDS, Plan, Request, Unmet, Wishes, check
