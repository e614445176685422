"""Fill in the first preview of a file as that sheet was imported last time."""

import re
from collections import Counter
from typing import Any

from django.utils.translation import gettext as _

from games.rules import Rules
from league.files.kinds import RESULTS
from league.forms.events import DAYS_A_SEASON_LINGERS, new_event_initial
from league.forms.imports import ReadingForm
from league.forms.stages import stage_initial
from league.models import Event, Import
from league.names import LONGEST_NAME, name_key
from league.reports.transfer.stored_nights import LEAGUES

IMPORTS_SEARCHED, MOST_TRIED = 20, 3
SAID = ("sheet", "date_order")
Initial = dict[str, Any]


def usual_choices(draft: Import, rules: Rules | None = None) -> Initial:
    name = _without_ending(draft.file_name) or _("Club night")
    return new_event_initial(draft.club, rules) | {"name": name, "date": None, "season": None}


def first_form(draft: Import, rules: Rules | None = None) -> ReadingForm:
    """Last time is when the club got some of its nights or, failing that, a file of much the same name."""
    usual, earlier = usual_choices(draft, rules), [] if rules else _earlier_imports(draft)
    alike = [each for each in earlier if _without_numbers(each[0]) == _without_numbers(draft)][:1]
    # Trying a season would make any week 1 that season's.
    ways = [
        _like(draft, event) | _said(done) | {"season": None}
        for done, event in (*alike, *earlier[:MOST_TRIED])
    ]
    ways.insert(len(alike), usual)
    forms = dict[str, ReadingForm]()

    def tried(way: Initial) -> ReadingForm:
        if (key := repr(sorted(each for each in way.items() if each[1] is not None))) not in forms:
            forms[key] = ReadingForm({}, draft, way)
        return forms[key]

    for way in ways:
        found = tried(way).found
        if found.export:
            return tried(usual | {"name": found.export["name"]})
        if events := [] if rules else [each.stored.event for each in found.compared if each.stored]:
            name = Counter(each.name for each in reversed(events)).most_common(1)[0][0]
            said = {key: value for key, value in way.items() if key.startswith("answer ") or key in SAID}
            offer = _like(draft, events[-1]) | said | {"name": name}
            return tried(offer | {"season": None} if offer["season"] == found.reading.season else offer)
        if way is usual and (found.compared or (found.layout and found.layout.kind not in RESULTS)):
            break
    for done, event in alike:
        offered = tried(_for_the_next_night(draft, done, event, tried(usual)))
        if offered.found.compared:
            return offered
    return tried(usual)


def _without_ending(file_name: str) -> str:
    return re.sub(r"\.\w{2,4}$", "", file_name)[:LONGEST_NAME]


def _without_numbers(file: Import) -> str:
    return re.sub(r"[\W\d_]+", "", name_key(_without_ending(file.file_name)))


def _earlier_imports(draft: Import) -> list[tuple[Import, Event]]:
    """The latest first, each with its last night."""
    done = list(draft.club.imports.filter(state=Import.State.DONE).defer("content")[:IMPORTS_SEARCHED])
    made = Import.events.through.objects.filter(**{"import__in": done}).order_by("event")
    last = dict(made.exclude(event__stages__format_key__in=LEAGUES).values_list("import", "event"))
    events = Event.objects.select_related("season").in_bulk(last.values())
    return [(each, events[last[each.pk]]) for each in done if each.pk in last]


def _like(draft: Import, event: Event) -> Initial:
    stage = event.stages.live()[0]
    ranking = stage_initial(stage.format_key, None, list(stage.rank_by), stage.options)
    return (
        usual_choices(draft, event.rules)
        | {name: value for name, value in ranking.items() if name.startswith("rank_")}
        | {"name": event.name, "season": event.season and event.season.name, "published": event.published}
        | {"partnerships": stage.format.seats_people and stage.entry_size > 1}
    )


def _said(done: Import) -> Initial:
    answers = {f"answer {key}": way for key, way in done.choices.get("answers", {}).items()}
    return answers | {name: done.choices.get(name) for name in SAID}


def _for_the_next_night(draft: Import, done: Import, event: Event, form: ReadingForm) -> Initial:
    """A sheet of weeks that has none of the season's nights begins another season."""
    offer = _like(draft, event) | {"date_order": done.choices.get("date_order")}
    is_over = (draft.club.today() - event.date).days > DAYS_A_SEASON_LINGERS
    if is_over or any(each.night.week is not None for each in form.found.compared):
        offer["season"] = None
    if event.name == _without_ending(done.file_name):
        offer["name"] = _without_ending(draft.file_name)
    return offer
