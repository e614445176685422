"""Which category's prizes each entry can win."""

from league.models import Entry, Event
from league.names import name_key


def categories_of(event: Event) -> list[str]:
    return list(event.prizes.get("categories", ()))


def earlier_categories(event: Event) -> dict[int, str]:
    """By entry, for those with none: the category that they last had at another event, if this one has it."""
    offered = {name_key(each): each for each in categories_of(event)}
    if not offered:
        return {}
    earlier = Entry.objects.filter(event__club=event.club).exclude(event=event).exclude(category="")
    last = {
        (player, pair): offered[name_key(category)]
        for player, pair, category in earlier.order_by("event__date", "id").values_list(
            "player", "partnership", "category"
        )
        if name_key(category) in offered
    }
    without = event.entries.filter(category="").values_list("pk", "player", "partnership")
    return {pk: last[player, pair] for pk, player, pair in without if (player, pair) in last}
