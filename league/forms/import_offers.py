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
    usual = usual_choices(draft, rules)
    form = ReadingForm({}, draft, usual)
    found = form.found
    if found.export:
        return ReadingForm({}, draft, usual | {"name": found.export["name"]})
    if rules or (found.layout and found.layout.kind not in RESULTS):
        return form
    earlier, said = _earlier_imports(draft), Initial()
    if found.refusal and not found.compared:
        ways = {repr(way): way for each in earlier for way in [_like(draft, each[1]) | _said(each[0])]}
        tries = ((way, ReadingForm({}, draft, way)) for way in list(ways.values())[:MOST_TRIED])
        said, form = next(((way, each) for way, each in tries if _stored_in(each)), (said, form))
    if events := _stored_in(form):
        name = Counter(each.name for each in reversed(events)).most_common(1)[0][0]
        kept = {key: value for key, value in said.items() if key.startswith("answer ") or key in SAID}
        return ReadingForm({}, draft, _like(draft, events[-1]) | kept | {"name": name})
    for done, event in earlier:
        if _without_numbers(done.file_name) == _without_numbers(draft.file_name):
            offered = ReadingForm({}, draft, _for_the_next_night(draft, done, event, form))
            return form if offered.found.refusal and not found.refusal else offered
    return form


def _without_ending(file_name: str) -> str:
    return re.sub(r"\.\w{2,4}$", "", file_name)[:LONGEST_NAME]


def _without_numbers(file_name: str) -> str:
    return re.sub(r"[\W\d_]+", "", name_key(_without_ending(file_name)))


def _earlier_imports(draft: Import) -> list[tuple[Import, Event]]:
    """The latest first, each with its last night."""
    done = list(draft.club.imports.filter(state=Import.State.DONE).defer("content")[:IMPORTS_SEARCHED])
    made = Import.events.through.objects.filter(**{"import__in": done}).order_by("event")
    last = dict(made.exclude(event__stages__format_key__in=LEAGUES).values_list("import", "event"))
    events = Event.objects.select_related("season").in_bulk(last.values())
    return [(each, events[last[each.pk]]) for each in done if each.pk in last]


def _stored_in(form: ReadingForm) -> list[Event]:
    return [each.stored.event for each in form.found.compared if each.stored]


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
