"""The least that a Django view can do, on the same server, to compare with."""

import os
from typing import Any, cast
from unittest.mock import patch

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from benchmarks.speed.plain import PLAIN_WAYS
from league.models import Club, Receipt
from league.models.base import new_token
from league.reports.standings import live_standings
from league.site import urls

kept: dict[str, Any] = {"page": b"", "ledgers": 0}
work_out = live_standings.work_out


def counting(*arguments: Any) -> Any:
    kept["ledgers"] += 1
    return work_out(*arguments)


cast(Any, live_standings).work_out = counting


def empty(request: HttpRequest) -> HttpResponse:
    return HttpResponse()


@csrf_exempt
def same_bytes(request: HttpRequest) -> HttpResponse:
    """It is given the page already compressed, so it has no work that the real view is spared."""
    if request.method == "POST":
        kept["page"] = request.body
    return HttpResponse(kept["page"], headers={"Content-Encoding": "gzip"})


@csrf_exempt
def insert(request: HttpRequest) -> HttpResponse:
    Receipt.objects.create(game_id=int(request.POST["game"]), key=new_token())
    return HttpResponse(status=204)


def ledgers(request: HttpRequest) -> HttpResponse:
    """How often standings have been worked out."""
    return HttpResponse(headers={"Ledgers": kept["ledgers"]})


def outdate(request: HttpRequest) -> HttpResponse:
    """No season's page is cached after this."""
    Club.objects.exclude(seasons=None).update(revision=F("revision") + 1)
    return HttpResponse()


for name, plain_way in PLAIN_WAYS.get(os.environ.get("UPCARD_PLAIN", ""), {}).items():
    patch(name, plain_way).start()

urlpatterns = [
    *(path(f"bare/{view.__name__}/", view) for view in (empty, same_bytes, insert, ledgers, outdate)),
    *urls.urlpatterns,
]
