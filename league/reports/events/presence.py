"""Who is at an event, as far as anything shows."""

from dataclasses import dataclass

from league.models import Entry, Event, Game, Place, ScoreCard, Seat


@dataclass(frozen=True)
class Presence:
    """The `unseen` are entered, and nothing shows that they came, although something does for others."""

    here: list[Entry]
    unseen: list[Entry]


def presence(event: Event) -> Presence:
    """Whoever has left, or has only forfeited or been stood in for, is in neither list."""
    played, missed, seated = set[int](), set[int](), set[int]()
    seats = Seat.objects.filter(game__in=Game.of(event).values("pk"), set_aside=False, from_hand=1)
    for entry, owner, sitter, number, absent, scores, finished in seats.values_list(
        "entry", "entry__player", "player", "number", "game__absent", "game__scores", "game__finished"
    ):
        is_missing = (number - 1) % len(scores) + 1 in absent or owner not in (None, sitter)
        (missed if is_missing else played if finished else seated).add(entry)
    seated.update(
        Place.objects.filter(
            round__stage__event=event, round__set_aside=False, match__isnull=False
        ).values_list("entry", flat=True)
    )
    played.update(
        ScoreCard.objects.filter(stage__event=event, set_aside=False).values_list("entry", flat=True)
    )
    steps = event.log.filter(about__has_key="at_the_door", undone=False).values_list("about", flat=True)
    seen = played | seated | {entry for about in steps for entry in about.get("entries", ())}
    entries = [
        each
        for each in event.live_entries().filter(left=False, first_stage=1)
        if each.pk not in missed - played
    ]
    here = [each for each in entries if each.pk in seen]
    if not here:
        return Presence(entries, [])
    return Presence(here, [each for each in entries if each.pk not in seen])
