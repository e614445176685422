"""From results to standings."""

from games.ranking.measures import MEASURES, Measure, measures_named
from games.ranking.records import Played, Record, Side, Unplayed, keep_records
from games.ranking.standings import Standing, rank
