"""Links, a summary for an email, and the code that embeds standings."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.html import escape
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from league.models import Event
from league.reports.leagues.short_tables import ShortTable, public_short_table
from league.views.organizer.access import for_event
from league.views.organizer.addresses import phone_address
from league.views.pages import Context

PLACES_IN_A_SUMMARY = 5


def sharing(request: HttpRequest, title: str, table: ShortTable | None, page: str, embed: str) -> Context:
    phones, lines = phone_address(request), [title]
    if table:
        unit = f" ({table.heading.lower()})" if table.heading else ""
        rows = table.top(PLACES_IN_A_SUMMARY).rows
        lines += [table.lead, "", *([_("The top of the table") + unit] if rows else [])]
        lines += [f"{row.place} {row.name}" + (f": {row.figure}" if row.figure else "") for row in rows]
    if settings.SITE_URL:
        lines += ["", phones.site + page]
    frame = '<iframe src="{}?top=10" title="{}" width="100%" height="640" frameborder="0"></iframe>'
    return {
        "phones": phones,
        "link": phones.site + page,
        "summary": "\n".join(lines).strip(),
        "embed": frame.format(phones.site + embed, escape(title)),
        "is_hosted": bool(settings.SITE_URL),
    }


@for_event
@require_safe
def share_page(request: HttpRequest, event: Event) -> HttpResponse:
    title, embed = f"{event.name}, {date_format(event.date)}", reverse("event_embed", args=[event.slug])
    context = sharing(request, title, public_short_table(event), event.get_absolute_url(), embed)
    return render(request, "organizer/events/share.html", {"event": event, "tab": "share"} | context)
