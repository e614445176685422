"""What going back must not undo: who may see an event, its address, and links that have been replaced."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Model

from league.actions.changing import changing
from league.actions.club.links import LINKS_A_STEP
from league.actors import Actor
from league.models import Club, Event, Fixture, Table, Team, Verb
from league.models.base import new_code, new_token
from league.reports.transfer.going_back import Comparison

# Each setting's more private value, and what the log calls a change to it.
PRIVATE = {
    "published": (False, Verb.UNPUBLISHED),
    "hide_standings": (True, Verb.SET_UP_HALL),
    "sign_up_open": (False, Verb.INVITED),
}
# Each table's way to its event, what tells its rows apart there, and the columns of its link.
LINKS: dict[type[Model], tuple[str, str, tuple[str, ...]]] = {
    Table: ("event", "number", ("token", "code")),
    Team: ("entry__event", "entry__token", ("token",)),
    Fixture: ("match__round__stage__event", "uid", ("token",)),
}
NEW = {"token": new_token, "code": new_code}


def _links(club: Club, model: type[Model]) -> Iterator[tuple[int, int, object, dict[str, Any]]]:
    """Each row's id, its event's, what tells it apart, and its link."""
    event, key, columns = LINKS[model]
    rows = model._base_manager.filter(**{f"{event}__club": club}).values_list("pk", event, key, *columns)
    return ((pk, at, own, dict(zip(columns, link, strict=True))) for pk, at, own, *link in rows)


class Privacy:
    """Made before the backup's rows are loaded, and put back afterwards."""

    def __init__(self, comparison: Comparison) -> None:
        self.club = comparison.club
        self.events = {was["id"]: event for event, was in comparison.same_events().items()}
        self.links = {
            (model, event, key): link
            for model in LINKS
            for _pk, event, key, link in _links(self.club, model)
            if link["token"]
        }

    def put_back(self, new_ids: dict[int, int], *, by: Actor, publish_returning: bool) -> None:
        """`new_ids` has each event's id now, by its id in the backup."""
        earlier = {new_ids[old]: event for old, event in self.events.items()}
        for event in self.club.events.all():
            was = earlier.get(event.pk)
            if was and was.slug != event.slug and not Event.objects.filter(slug=was.slug).exists():
                Event.objects.filter(pk=event.pk).update(slug=was.slug)
            for name, (private, verb) in PRIVATE.items():
                stays = getattr(was, name) == private if was else not (publish_returning or private)
                if stays and getattr(event, name) != private:
                    with changing(event, by, verb, even_if_finished=True) as change:
                        change.set(event, **{name: private})
        for model in LINKS:
            self._put_back_links(model, earlier)

    def _put_back_links(self, model: type[Model], earlier: dict[int, Event]) -> None:
        """The backup's links may have been replaced since, so a row that comes back gets a new one."""
        columns, renewed, kept = LINKS[model][2], list[Model](), list[Model]()
        for pk, event_id, key, link in _links(self.club, model):
            now = self.links.get((model, was.pk, key)) if (was := earlier.get(event_id)) else None
            if now and now != link:
                kept.append(model(pk=pk, **now))
            elif not now and link["token"]:
                renewed.append(model(pk=pk, **{name: NEW[name]() for name in columns}))
        for rows in (renewed, kept):
            model._base_manager.bulk_update(rows, columns, LINKS_A_STEP)
