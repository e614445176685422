"""Link pairs that are stored as a title to their players."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.actions.club.linking_pairs import link_pairs
from league.forms.linking_pairs import LinkingForm
from league.models import Club
from league.views.organizer.access import for_club, organizer


@for_club
def link_page(request: HttpRequest, club: Club) -> HttpResponse:
    form = LinkingForm(request.POST if request.method == "POST" else None, club, request.GET.get("pair", ""))
    if form.is_valid() and form.links:
        with form.showing_refusals():
            if linked := link_pairs(club, form.ticked, form.same, by=organizer(request)):
                words = ngettext(
                    "{number} pair is linked to its players.",
                    "{number} pairs are linked to their players.",
                    linked,
                )
                messages.success(request, words.format(number=linked))
                return redirect("partnerships", club.slug)
            form.add_error(None, _("Tick the pairs to link."))
    context = {"club": club, "tab": "partnerships", "form": form}
    return render(request, "organizer/club/link_pairs.html", context)
