"""The part of a table's page from which its script keeps the score."""

from django import template

from league.reports.play import pad as report
from league.reports.play.games import Sheet

register = template.Library()


@register.inclusion_tag("player/pad.html")
def pad(sheet: Sheet, depth: str) -> dict[str, object]:
    return {"sides": sheet.sides, "pad": report.pad(sheet, depth)}
