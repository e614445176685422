"""A club's logo and colour. Each address names its content, so a browser may keep what it gets."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from league.models import Logo
from league.shades import is_a_colour, shades

KEPT_FOR_A_DAY = {"Cache-Control": "private, max-age=86400"}


@require_safe
def club_logo(request: HttpRequest, slug: str, digest: str) -> HttpResponse:
    """Only a page that shows the logo gives its digest, so this tells nothing of an unpublished club."""
    logo = get_object_or_404(Logo, club__slug=slug, club__logo_digest=digest)
    if not (picture := logo.picture):
        raise Http404
    return HttpResponse(picture, content_type="image/png", headers=KEPT_FOR_A_DAY)


@require_safe
def club_colour(request: HttpRequest, colour: str) -> HttpResponse:
    if not is_a_colour(f"#{colour}"):
        raise Http404
    styles = render_to_string("public/club/colour.css", {"shades": shades(f"#{colour}")})
    return HttpResponse(styles, content_type="text/css", headers=KEPT_FOR_A_DAY)
