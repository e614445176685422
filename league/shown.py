"""What a page showed of stored values. It comes back with the page's form, to reveal a stale edit.

Forms and buttons all send it in one hidden field, as a query string.
"""

from collections.abc import Mapping
from typing import Any, Self
from urllib.parse import parse_qs, urlencode

from django.utils.html import format_html
from django.utils.safestring import SafeString

SHOWN = "as_shown"


def as_texts(value: object) -> list[str]:
    """A value, or a list of them in any order, as a browser would send it."""
    values = value if isinstance(value, list) else [value]
    return sorted(str(each).replace("\r\n", "\n") for each in values if each not in (None, ""))


class Shown:
    def __init__(self, query: str = "") -> None:
        self.query, self._values = query, parse_qs(query, keep_blank_values=True)

    @classmethod
    def of(cls, **values: object) -> Self:
        return cls(urlencode({name: as_texts(value) or "" for name, value in values.items()}, doseq=True))

    @classmethod
    def sent_in(cls, data: Mapping[str, Any], name: str = SHOWN) -> Self:
        return cls(str(data.get(name, "")))

    @property
    def names(self) -> list[str]:
        """Of empty values too."""
        return list(self._values)

    def texts(self, name: str) -> list[str]:
        return as_texts(self._values.get(name))

    def text(self, name: str) -> str:
        return "".join(self.texts(name))

    def differs(self, name: str, now: object) -> bool:
        return self.texts(name) != as_texts(now)

    def hidden_input(self, name: str = SHOWN) -> SafeString:
        return format_html('<input type="hidden" name="{}" value="{}">', name, self.query)


NOTHING_SHOWN = Shown()
