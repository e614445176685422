"""Set the day on which a file is read."""

import datetime
from types import SimpleNamespace

from league.files import night_dates, years


def it_is(monkeypatch, today):
    clock = SimpleNamespace(localdate=lambda: datetime.date.fromisoformat(today))
    for module in (night_dates, years):
        monkeypatch.setattr(module, "timezone", clock)
