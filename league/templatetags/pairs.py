"""The offer to link pairs that are stored as a title."""

from typing import Any

from django import template

from league.models import Club
from league.reports.club.unlinked_pairs import unlinked_pairs

register = template.Library()


@register.inclusion_tag("organizer/club/offer_to_link.html")
def offer_to_link(club: Club, only: int | None = None) -> dict[str, Any]:
    offered = {pair: people for pair, people in unlinked_pairs(club).items() if only in (None, pair.pk)}
    sure = [pair for pair, people in offered.items() if people.is_sure]
    return {"club": club, "offered": offered, "pairs": sure, "only": only}
