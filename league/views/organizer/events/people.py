"""The one list of people. Checking in, adding names and seating wishes each open beside it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from league.models import Event
from league.models.events import WHOLE_FEE
from league.reports.events.estimate import estimate_for, head_count
from league.reports.events.people import people
from league.reports.play.absences import away_by_round
from league.reports.play.planning import StageProgress
from league.reports.who.roster import singles_waiting
from league.views.organizer.addresses import phone_address
from league.views.pages import Context


def people_page(request: HttpRequest, event: Event, tab: str, panel: Context) -> HttpResponse:
    stage_progress = StageProgress.of(event.stages.current())
    stage = stage_progress.stage
    entries = stage.field()
    listed = people(stage, entries)
    context = {
        "event": event,
        "tab": tab,
        "htmx": True,
        "phones": phone_address(request),
        "stage": stage,
        "stage_progress": stage_progress,
        "people": listed,
        "entries": entries,
        "to_come": sum(each.is_to_come for each in listed),
        "singles": singles_waiting(stage),
        "has_sign_ups": any(each.signed for each in listed),
        "paid": len(
            paid := set(
                event.paid_entries()
                .exclude(set_aside=True, fee_share__lt=WHOLE_FEE)
                .values_list("pk", flat=True)
            )
        ),
        "payers": len(paid | {entry.pk for entry in entries}),
        "seeded": not stage.format.takes_cards,
        "skipping": [
            entry for entry, number in stage.wishes.get("skips", ()) if number == stage_progress.next_number
        ],
        "away_now": away_by_round(stage).get(stage_progress.next_number - 1, ()),
        "round_now": stage_progress.next_number - 1,
        "head_count": head_count(stage.format, stage_progress.situation),
        "estimate": estimate_for(stage_progress),
    }
    return render(request, "organizer/people/page.html", context | panel)
