"""A record that a slip made leaves the club once nothing uses it, and is back when something does."""

from functools import cache

from django.db.models import Exists, OuterRef, Q, QuerySet

from league.actions.log.changes import Change
from league.models import Entry, Partnership, Player, Seat, Single, Verb
from league.models.base import batches
from league.reports.who.comings import listed_entries

TELLING = {"set_aside", "called_off", "paid", "player_id", "partnership_id"}
STILL_IN = Q(set_aside=False) | Q(paid=True) | Q(refunded__gt=0)
# Other steps only seat those who are entered.
MAY_SEAT_A_STRANGER = (
    Verb.SUBSTITUTED,
    Verb.REPLACED,
    Verb.SAVED_MATCH_CARD,
    Verb.DISPUTED_MATCH_CARD,
    Verb.UNDID,
    Verb.REDID,
)


def follow_strays(change: Change) -> None:
    """Once the change is logged."""
    players, pairs = _touched(change)
    if not (players or pairs):
        return
    for some in batches(pairs):
        rows = Partnership.objects.filter(pk__in=some, provisional=True)
        own = Entry.objects.filter(Q(partnership=OuterRef("pk")) | Q(partnership__copy_of=OuterRef("pk")))
        _mark(rows, Q(Exists(own.filter(STILL_IN))) | Q(is_squad=True), "partnership")
        players.update(Player.objects.filter(partnerships__in=some).values_list("pk", flat=True))
    theirs = {"player": OuterRef("pk")}
    seats = Seat.objects.filter(
        **theirs, set_aside=False, game__set_aside=False, game__match__round__set_aside=False
    )
    is_used = Q(merged=True) | Q(erased=True) | ~Q(contact="")
    for uses in (
        Entry.objects.filter(STILL_IN, **theirs),
        seats,
        Single.objects.filter(**theirs, set_aside=False),
        Partnership.members.through.objects.filter(**theirs, partnership__stray=False),
        Player.objects.filter(merged_by__kept=OuterRef("pk")),
    ):
        is_used |= Q(Exists(uses))
    for some in batches(players):
        _mark(
            Player.objects.filter(pk__in=some, provisional=True),
            is_used,
            "player",
        )


def _mark(rows: QuerySet[Player] | QuerySet[Partnership], is_used: Q, column: str) -> None:
    """Someone from a list who is marked absent is no slip, and may still come."""
    unused, listed = set(rows.exclude(is_used).values_list("pk", flat=True)), cache(listed_entries)
    absent = Entry.objects.filter(called_off=False, **{f"{column}__in": unused}).values_list(
        "pk", "event", column
    )
    unused -= {record for entry, event, record in absent if entry in listed(event)}
    rows.filter(stray=True).exclude(pk__in=unused).update(stray=False)
    if unused:
        rows.filter(pk__in=unused).update(stray=True)


def _touched(change: Change) -> tuple[set[int], set[int]]:
    """The players and the partnerships that the change may have brought in or let go."""
    models = {"entry": Entry, "single": Single} | (
        {"seat": Seat} if change.verb in MAY_SEAT_A_STRANGER else {}
    )
    noted = [row for row in change.rows if row["model"] in models and TELLING & row["after"].keys()]
    players, pairs = (
        {row["before"].get(column) for row in noted} for column in ("player_id", "partnership_id")
    )
    for name, model in models.items():
        for some in batches(row["id"] for row in noted if row["model"] == name):
            for row in model._base_manager.filter(pk__in=some):
                players.add(vars(row)["player_id"])
                pairs.add(vars(row).get("partnership_id"))
    return set(filter(None, players)), set(filter(None, pairs))
