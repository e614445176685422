"""Tags that every template may use."""

import re
from datetime import datetime
from typing import Any

from django import template
from django.forms import BoundField
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.html import conditional_escape, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext

from games.rules import Rules
from games.rules.scoring import dashed
from games.rules.wording import headline
from league import __version__
from league.models import Stage
from league.modes import mode_of
from league.reports.transfer.reading_back import cards_import, fixtures_import
from league.shown import Shown
from league.views.outbox import typist_mark

register = template.Library()
register.filter(dashed)
register.filter(typist_mark)


@register.inclusion_tag("parts/field.html")
def field(bound: BoundField | str, look: str = "") -> dict[str, Any]:
    """A labelled field with its errors. One that this form doesn't have draws nothing."""
    return {"field": bound if isinstance(bound, BoundField) else None, "look": look}


@register.inclusion_tag("parts/live.html", takes_context=True)
def live(context: template.Context, seconds: float = 3, patience: int = 0) -> dict[str, Any]:
    """The attributes that make an element keep itself up to date.

    Once its event is finished, it slows down after `patience` seconds without a change.
    """
    return {
        "is_finished": getattr(context.get("event"), "finished", False),
        "patience": str(patience),
        "etag": None if hasattr(context["request"], "is_for_a_copy") else context.get("etag"),
        "path": context["request"].get_full_path(),
        "milliseconds": int(seconds * 1000),
    }


@register.inclusion_tag("parts/downloads.html")
def downloads(route: str, *arguments: object, label: str = "", imports: bool = False) -> dict[str, object]:
    """Links to a table as a file. The route's last argument, the kind of file, is added here.

    They say that it is only for reading, unless it `imports` to what it shows.
    """
    links = {kind: reverse(route, args=[*arguments, kind]) for kind in ("csv", "xlsx")}
    return {**links, "label": label or gettext("Download:"), "imports": imports}


register.filter(cards_import)
register.filter(fixtures_import)


@register.simple_tag
def asset(path: str) -> str:
    return f"{static(path)}?v={__version__}"


@register.filter
def suits(text: str) -> SafeString:
    """Hearts and diamonds in red. The selector after each symbol keeps phones from drawing an emoji."""
    marked = re.sub("[♥♦]", r'<span class="red">\g<0></span>', conditional_escape(text))
    return mark_safe(re.sub("[♣♦♥♠]", "\\g<0>\ufe0e", marked))


@register.filter(name="headline")
def rules_headline(rules: Rules) -> str:
    return headline(rules)


@register.filter
def whole_names(side: str) -> SafeString:
    """Break a side's line between its names, not inside one."""
    *first, last = side.split(" & ")
    return format_html_join(
        " ", '<span class="whole">{}</span>', [*([f"{name}\u00a0&"] for name in first), [last]]
    )


@register.filter
def meeting(games: tuple[int, int]) -> str:
    """A cell of the who-meets-whom grid."""
    as_partners, as_opponents = games
    return "P" * as_partners + str(as_opponents or "")


@register.filter
def seconds_left(moment: datetime) -> int:
    return max(0, round((moment - timezone.now()).total_seconds()))


@register.filter
def offers(stage: Stage, route: str) -> bool:
    """Whether the stage's mode has that page."""
    return route in mode_of(stage).pages


@register.simple_tag
def as_shown(**values: object) -> SafeString:
    """For a button: the stored values that it rests on, which its action checks."""
    return Shown.of(**values).hidden_input()
