"""Addresses for clubs and events."""

from itertools import count

from league.models import Club, Event, RetiredSlug
from league.reports.club.mentions import slug_stem


def free_slug(model: type[Club] | type[Event], name: str) -> str:
    stem = slug_stem(name) or model.__name__.lower()
    taken = set(model.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    slugs = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(slug for slug in slugs if slug not in taken and not (model is Event and is_retired(slug)))


def is_retired(slug: str) -> bool:
    return RetiredSlug.objects.filter(digest=RetiredSlug.digest_of(slug)).exists()
