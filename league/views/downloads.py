"""Answer with a file. A table's route ends in `.<sheet:kind>`, and `{% downloads %}` links to it."""

import re
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import get_conditional_response
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from league.files.listings import Listing, as_csv, as_xlsx
from league.models import Club
from league.reports.caching.freshness import State, etag
from league.reports.club.public import public_names
from league.runtime.shared_cache import made_once

CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "json": "application/json",
    "ics": "text/calendar; charset=utf-8",
    "png": "image/png",
    "zip": "application/zip",
}
LONGEST_FILE_NAME = 60


def file_name(kind: str, *names: object) -> str:
    """Only letters, digits and dashes, in any script."""
    parts = (slugify(str(name), allow_unicode=True)[:LONGEST_FILE_NAME] for name in names)
    return f"{re.sub('-+', '-', '-'.join(parts)).strip('-') or 'upcard'}.{kind}"


def attachment(content: bytes, kind: str, *names: object) -> HttpResponse:
    response = HttpResponse(content, content_type=CONTENT_TYPES[kind])
    response["Content-Disposition"] = content_disposition_header(True, file_name(kind, *names)) or ""
    return response


def _written(listing: Listing, kind: str) -> tuple[bytes, str]:
    return as_csv(listing) if kind == "csv" else as_xlsx(listing), listing.title


def download(listing: Listing, kind: str, of: object) -> HttpResponse:
    """`of` is the event, club or season that the file is named after."""
    content, title = _written(listing, kind)
    return attachment(content, kind, of, title)


def public_download(
    request: HttpRequest,
    club: Club,
    state: State,
    listing: Callable[[], Listing],
    kind: str,
    of: object,
) -> HttpResponseBase:
    """Check access first. Names are as the club shows them.

    The file is made once for each path and `state`, so that must hold whatever else it depends on.
    """
    tag = etag(request, state)
    response = get_conditional_response(request, etag=tag)
    if response is None:
        with public_names(club):
            content, title = made_once(tag, lambda: _written(listing(), kind))
        response = attachment(content, kind, of, title)
    response["ETag"] = tag
    response["Cache-Control"] = "private, no-cache"
    return response
