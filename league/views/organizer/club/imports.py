"""Bring a file in: upload it, look at the preview, import it, and perhaps undo that."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.refusal import Refusal
from league.actions.transfer.imports import begin_import, confirm_import, publish_import
from league.actions.transfer.undoing_imports import undo_import
from league.actions.transfer.updated_nights import note_prizes
from league.files.kinds import MATCHES, RESULTS
from league.files.nights import WrongRules
from league.files.problems import Ambiguous, Problems
from league.forms.import_offers import first_form, usual_choices
from league.forms.imports import ReadingForm, UploadForm
from league.models import Club, Job, Verb
from league.models.imports import Import
from league.reports.transfer.import_refusals import nothing_new
from league.views.organizer.access import for_club, organizer, typed_in
from league.views.organizer.saved_rules import keep_rules, typed_with_picked_rules
from league.views.pages import Context, attempt

IMPORTS_LISTED = 20


def _page(request: HttpRequest, club: Club, name: str, context: Context) -> HttpResponse:
    return render(request, f"organizer/club/{name}.html", {"club": club, "tab": "events"} | context)


@for_club
def upload(request: HttpRequest, club: Club) -> HttpResponse:
    form = UploadForm(typed_in(request), request.FILES or None)
    if form.is_valid():
        with form.showing_refusals():
            return redirect(
                "import", club.slug, begin_import(club, form.name, form.content, by=organizer(request)).pk
            )
    return _upload_page(request, club, form)


def _upload_page(
    request: HttpRequest, club: Club, form: UploadForm, *, is_gone: bool = False
) -> HttpResponse:
    past = club.imports.exclude(state=Import.State.DRAFT).defer("content")[:IMPORTS_LISTED]
    page = _page(request, club, "import", {"form": form, "past": past, "is_gone": is_gone})
    page.status_code = 404 if is_gone else 200
    return page


@for_club
def import_page(request: HttpRequest, club: Club, import_id: int) -> HttpResponse:
    if not (draft := club.imports.defer("content").filter(pk=import_id).first()):
        return _upload_page(request, club, UploadForm(), is_gone=True)
    job = club.jobs.filter(kind=Job.Kind.IMPORT, basis=str(draft.pk)).order_by("id").last()
    if draft.state != Import.State.DRAFT:
        context: Context = {"done": draft, "job": job, "events": draft.events.all(), "htmx": True}
        for name, verb in (("updated", Verb.UPDATED_FROM_A_FILE), ("moved", Verb.EDITED)):
            context[name] = club.events.filter(pk__in=draft.nights.filter(step__verb=verb).values("event"))
        context["unpublished"] = draft.events.filter(published=False).count()
        return _page(request, club, "imported", context)
    saved = club.rule_sets.filter(name=request.GET.get("rules", "").replace("\0", "")).first()
    rules = saved.rules if saved else None
    if typed := typed_with_picked_rules(request, club):
        form = ReadingForm(typed, draft, usual_choices(draft, rules))
    else:
        form = first_form(draft, rules)
    found = form.found
    has_some = any(each.stored for each in found.compared)
    same_file = club.imports.filter(state=Import.State.DONE, digest=draft.digest).defer("content")
    before = None if has_some or found.original else same_file.first()
    would_double = before and found.dates and not found.reading.again
    is_open = (
        form.unanswered
        or form.has_open_readings
        or form.has_unseen_sides
        or found.has_unseen_changes
        or would_double
    )
    if "import" in request.POST and not (form.errors or found.refusal or is_open or found.does_nothing):
        try:
            with transaction.atomic():
                keep_rules(club, form)
                confirm_import(draft, found)
            return redirect("import", club.slug, draft.pk)
        except Refusal as refusal:
            found.refusal = refusal
    refused = found.refusal
    note_prizes(found)
    differs = found.changed or any(each.other_date for each in found.compared)
    context = {
        "draft": draft,
        "form": form,
        "found": found,
        "problems": refused.problems if isinstance(refused, Problems) else [str(refused)] if refused else [],
        "is_asked": isinstance(refused, Ambiguous) and refused.key in found.reading.asked,
        "better": refused if isinstance(refused, WrongRules) else None,
        "asks_dates": found.reading.date_order
        or (isinstance(refused, Ambiguous) and refused.key == "date_order"),
        "asks_partners": found.layout and not found.layout.columns,
        "is_results": found.export or (found.layout and found.layout.kind in (*RESULTS, MATCHES)),
        "failure": job.explanation if job and request.method == "GET" else "",
        "before": before,
        "nothing_new": nothing_new(found) if found.is_a_repeat and not (differs or refused) else "",
        "offers_again": found.is_a_repeat or found.reading.again or (before and found.dates),
        "compares": not refused and (differs or (has_some and not found.is_a_repeat)),
        "same_nights": [
            each for each in found.compared if each.stored and not (each.is_changed or each.other_date)
        ],
        "is_a_backup": refused and refused.code == "backup",
        "rule_sets": club.rule_sets.all(),
    }
    return _page(request, club, "import_preview", context)


@for_club
@require_POST
def undo_page(request: HttpRequest, club: Club, import_id: int) -> HttpResponse:
    done = get_object_or_404(club.imports, pk=import_id)
    return attempt(
        request,
        lambda: undo_import(done, by=organizer(request), changed_too="changed" in request.POST),
        reverse("import", args=[club.slug, done.pk]),
    )


@for_club
@require_POST
def publish_all(request: HttpRequest, club: Club, import_id: int) -> HttpResponse:
    done = get_object_or_404(club.imports.filter(state=Import.State.DONE), pk=import_id)
    back = reverse("import", args=[club.slug, done.pk])
    words = _("Published: anyone can see the standings.")
    return attempt(request, lambda: publish_import(done, by=organizer(request)), back, done=words)
