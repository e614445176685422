"""A record that a slip made leaves the club once nothing uses it, and is back when something does."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from league.actions.log.changes import Change
from league.models import Entry, Partnership, Player, Seat, Single, Verb
from league.models.base import batches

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
    players, pairs = _touched(change)
    if not (players or pairs):
        return
    listed = _listed_but_absent(change)
    for some in batches(pairs):
        rows = Partnership.objects.filter(pk__in=some, provisional=True)
        own = Entry.objects.filter(Q(partnership=OuterRef("pk")) | Q(partnership__copy_of=OuterRef("pk")))
        _mark(rows, Q(Exists(own.filter(STILL_IN))) | Q(is_squad=True), {pair for _player, pair in listed})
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
            {player for player, _pair in listed},
        )


def _mark(rows: QuerySet[Player] | QuerySet[Partnership], is_used: Q, listed: set[int | None]) -> None:
    unused = set(rows.exclude(is_used).values_list("pk", flat=True)) - listed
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


def _listed_but_absent(change: Change) -> list[tuple[int | None, int | None]]:
    """Someone from a list who is marked absent is no slip, and may still come."""
    absent = change.event.entries.filter(set_aside=True, called_off=False)
    rows = list(absent.values_list("pk", "player", "partnership"))
    steps = change.event.log.filter(verb=Verb.ENTERED, undone=False).exclude(about__has_key="at_the_door")
    listed = (
        {entry for about in steps.values_list("about", flat=True) for entry in about["entries"]}
        if rows
        else ()
    )
    return [(player, pair) for entry, player, pair in rows if entry in listed]
