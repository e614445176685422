"""Links, a summary, a picture, the static site, and the code that embeds standings."""

from collections.abc import Sequence
from itertools import groupby

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.html import escape
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from league.files.folders import zipped
from league.files.pictures.results import as_png
from league.forms.publishing.copies import CopyAddressForm
from league.models import Club, Event
from league.reports.events.paragraph import paragraph
from league.reports.events.results_picture import results_to_picture, to_share
from league.reports.leagues.short_tables import ShortTable, public_short_table
from league.reports.standings.honours import Honour
from league.tabular.exports import exports_to_offer
from league.views.downloads import attachment
from league.views.organizer.access import for_club, for_event
from league.views.organizer.addresses import phone_address
from league.views.pages import Context
from league.views.public.copies import site_files
from league.views.public.embeds import short_embed

PLACES_IN_A_SUMMARY = 5


def sharing(
    request: HttpRequest,
    title: str,
    table: ShortTable | None,
    page: str,
    embed: str,
    won: Sequence[Honour] = (),
) -> Context:
    phones, lines = phone_address(request), [title]
    if table:
        unit = f" ({table.heading.lower()})" if table.heading else ""
        rows = table.top(PLACES_IN_A_SUMMARY).rows
        lines += [each.sentence for each in won] or [table.lead]
        lines += ["", _("The top of the table") + unit] if rows else []
        for group, own in groupby(rows, lambda row: row.group):
            lines += [group] if group else []
            lines += [f"{row.place} {row.name}" + (f": {row.figure}" if row.figure else "") for row in own]
    if settings.SITE_URL:
        lines += ["", phones.site + page]
    address_form = CopyAddressForm(request.GET if "site" in request.GET else None)
    copy_address = address_form.cleaned_data["site"] if address_form.is_valid() else ""
    frame = '<iframe src="{}" title="{}" width="100%" height="640" frameborder="0"></iframe>'
    return {
        "phones": phones,
        "link": phones.site + page,
        "summary": "\n".join(lines).strip(),
        "embed": frame.format(escape((copy_address or phones.site) + short_embed(embed)), escape(title)),
        "address_form": address_form,
        "copy_address": copy_address,
    }


@for_event
@require_safe
def share_page(request: HttpRequest, event: Event) -> HttpResponse:
    title, embed = f"{event.name}, {date_format(event.date)}", reverse("event_embed", args=[event.slug])
    context = sharing(
        request, title, public_short_table(event), event.get_absolute_url(), embed, to_share(event)
    )
    context |= {"event": event, "club": event.club, "tab": "share", "picture": results_to_picture(event)}
    context["imports"] = exports_to_offer(event)
    context["paragraph"] = paragraph(event) if event.finished else ""
    return render(request, "organizer/events/share.html", context)


@for_event
@require_safe
def results_picture(request: HttpRequest, event: Event) -> HttpResponse:
    if not (results := results_to_picture(event)):
        raise Http404
    return attachment(as_png(results), "png", event, _("Results"))


@for_club
@require_safe
def download_site(request: HttpRequest, club: Club) -> HttpResponse:
    return attachment(zipped(site_files(club)), "zip", club, _("Web site"))
