"""Limits on how often something may be tried. Log-ins are django-axes' work."""

import hashlib
import time
from dataclasses import dataclass

from django.core.cache import BaseCache
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.runtime.guards import turn_away
from league.runtime.shared_cache import in_shared_cache


@dataclass(frozen=True)
class Throttle:
    """At most `most` in each window of that many `minutes`."""

    name: str
    most: int
    minutes: int

    def _key(self, who: object) -> str:
        window = int(time.time() // (60 * self.minutes))
        return f"{self.name}-{window}-{hashlib.sha256(str(who).encode()).hexdigest()[:16]}"

    def is_spent(self, who: object) -> bool:
        return int(in_shared_cache(lambda cache: cache.get(self._key(who), 0))) >= self.most

    def allows(self, who: object) -> bool:
        """Count one more."""
        key = self._key(who)

        def count(cache: BaseCache) -> int:
            try:
                return cache.incr(key)
            except ValueError:
                cache.add(key, 1, 60 * self.minutes)
                return 1

        return in_shared_cache(count) <= self.most

    def refusal(self, request: HttpRequest) -> HttpResponse:
        return too_often(request, minutes=self.minutes)


# One phone is stopped long before its hall is, and a hall's limit never touches QR codes.
WRONG_CODES_FROM_A_PHONE = Throttle("phone", 10, 5)
WRONG_CODES_FROM_AN_ADDRESS = Throttle("codes", 200, 5)
SIGN_UPS_FROM_AN_ADDRESS = Throttle("sign-ups", 100, 10)
CHANGES_FROM_A_TABLE = Throttle("table", 240, 1)
MINUTES_LOCKED_OUT = 5


def too_often(request: HttpRequest, *_from_axes: object, minutes: int = MINUTES_LOCKED_OUT) -> HttpResponse:
    advice = ngettext(
        "Nothing was changed. Wait {minutes} minute, then try again.",
        "Nothing was changed. Wait {minutes} minutes, then try again.",
        minutes,
    ).format(minutes=minutes)
    response = turn_away(request, 429, "too_often", _("Too many tries"), advice)
    response["Retry-After"] = str(60 * minutes)
    return response
