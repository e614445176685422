"""The first three places of a finished event's honours, overall or in each category."""

from collections import defaultdict
from dataclasses import dataclass

from games.ranking.awards import PODIUM
from games.ranking.prizes import PLACE
from league.models import Event
from league.reports.standings.honours import Honour, won_in_play

MOST_ON_A_STEP, LETTERS_IN_LARGE_TYPE = 4, 32


@dataclass(frozen=True)
class Step:
    """Those who share a place share its step."""

    place: int
    names: list[str]
    result: str


@dataclass(frozen=True)
class Podium:
    category: str
    steps: list[Step]
    entries: set[int]

    @property
    def is_crowded(self) -> bool:
        return any(len("".join(step.names)) > LETTERS_IN_LARGE_TYPE for step in self.steps)


def podiums(event: Event) -> list[Podium]:
    """Each ends before a place that too many share."""
    places = defaultdict[str, dict[int, list[Honour]]](lambda: defaultdict(list))
    for each in won_in_play(event) if event.finished else ():
        if each.kind == PLACE and each.place in PODIUM:
            places[each.category][each.place].append(each)
    found = []
    for category, by_place in places.items():
        podium = Podium(category, [], set())
        for place, level in by_place.items():
            if len(winners := [winner for each in level for winner in each.winners]) > MOST_ON_A_STEP:
                break
            podium.steps.append(
                Step(place, [each.name for each in winners], level[0].reach or level[0].score)
            )
            podium.entries.update(each.entry for each in winners)
        found += [podium] if podium.steps else []
    return found
