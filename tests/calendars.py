"""Set the day on which a file is read."""

import datetime
from types import SimpleNamespace

from league.files import night_dates, years


def it_is(monkeypatch, today):
    class Date(datetime.date):
        @classmethod
        def today(cls):
            return cls.fromisoformat(today)

    for module in (night_dates, years):
        monkeypatch.setattr(module, "datetime", SimpleNamespace(date=Date))
