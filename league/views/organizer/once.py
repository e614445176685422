"""A form that is sent twice, by a double click or the Back button, is carried out once."""

import hashlib
import json
from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib import messages
from django.contrib.messages.storage.base import BaseStorage, Message
from django.core.cache import cache
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from league.actions.log.submissions import submitting
from league.actors import NeedsConfirming
from league.views.outbox import queued_as
from league.views.pages import ask_first

View = Callable[..., HttpResponseBase]

# After a double click the browser shows only the second answer, so that repeats the first one's messages.
SECONDS_OF_A_DOUBLE_CLICK = 5


def key_of(request: HttpRequest) -> str:
    """Django masks the CSRF token afresh for each showing of a page, so it names that showing."""
    files = [(name, _digest(file)) for name, sent in request.FILES.lists() for file in sent]
    sent = [request.user.pk, request.get_full_path(), queued_as(request), sorted(request.POST.lists()), files]
    return hashlib.sha256(json.dumps(sent).encode()).hexdigest()


def _digest(file: Any) -> str:
    digest = hashlib.file_digest(file.file, "sha256").hexdigest()
    file.seek(0)
    return f"{file.name} {digest}"


def _messages(request: HttpRequest) -> list[Message]:
    storage = cast(BaseStorage, messages.get_messages(request))
    waiting, storage.used = list(storage), False
    return waiting


def once(view: View) -> View:
    """A form counts as taken when its view redirects without an error."""

    @wraps(view)
    def guarded(request: HttpRequest, **more: Any) -> HttpResponseBase:
        if "csrfmiddlewaretoken" not in request.POST and not queued_as(request):
            return view(request, **more)
        with submitting(key := key_of(request)) as (submission, is_new):
            # The outbox holds only what may be carried out again, and would drop what was said to be done.
            if submission.location or not (is_new or queued_as(request)):
                return _answer_again(request, key, submission.location)
            older = len(_messages(request))
            response = view(request, **more)
            said = _messages(request)[older:] if isinstance(response, HttpResponseRedirect) else None
            if said is not None and all(each.level != messages.ERROR for each in said):
                submission.location = response["Location"]
                cache.set(key, [(each.level, str(each)) for each in said], SECONDS_OF_A_DOUBLE_CLICK)
            return response

    return guarded


def _answer_again(request: HttpRequest, key: str, location: str) -> HttpResponseBase:
    if not location:
        unsure = _("That was sent before, and never answered. Check whether it was done.")
        # A file or a password can't be carried in a page.
        if not (request.FILES or any("password" in name for name in request.POST)):
            lines = [unsure, _("What you typed is kept on this page, so look in another tab.")]
            return ask_first(
                request,
                NeedsConfirming(_("Send it again?"), lines, _("Send it again"), ""),
                reverse("organize"),
            )
        messages.warning(request, unsure)
    elif (said := cache.get(key)) is not None:
        waiting = {str(each) for each in _messages(request)}
        for level, text in said:
            if text not in waiting:
                messages.add_message(request, level, text)
    else:
        messages.info(request, _("That was already sent from that page, so nothing more was done."))
    return redirect(location or reverse("organize"))
