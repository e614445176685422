"""Whether two records can be one person's."""

from django.db.models import Q, QuerySet

from games.refusal import Refusal
from league.models import Entry, Event, Place, Player
from league.modes import mode_of


def entries_of(player: Player) -> QuerySet[Entry]:
    return Entry.objects.filter(
        Q(player=player) | Q(partnership__members=player, partnership__is_squad=False), set_aside=False
    )


def events_of_both(one: Player, other: Player) -> QuerySet[Event]:
    return one.club.events.filter(pk__in=entries_of(one).values("event")).filter(
        pk__in=entries_of(other).values("event")
    )


def refuse_if_two_people(one: Player, other: Player) -> None:
    if one.partnerships.filter(members=other, is_squad=False).exists():
        raise Refusal("two_people", "They are partners, so they look like two people.", field="other")
    places = Place.objects.filter(set_aside=False, round__set_aside=False)
    others_rounds = places.filter(entry__in=entries_of(other)).values("round")
    place = places.filter(entry__in=entries_of(one), round__in=others_rounds).first()
    seats = one.seats.filter(set_aside=False, game__set_aside=False, game__match__round__set_aside=False)
    seat = seats.filter(game__in=other.seats.filter(set_aside=False).values("game")).first()
    if played := place.round if place else seat.game.match.round if seat else None:
        raise Refusal(
            "two_people",
            "Both played or sat out in round {number} of {event}, on {date}, so they look like two people.",
            field="other",
            number=played.number,
            event=played.stage.event.name,
            date=played.stage.event.date,
        )
    for event in events_of_both(one, other):
        _refuse_if_both_are_needed(event, one, other)


def _refuse_if_both_are_needed(event: Event, one: Player, other: Player) -> None:
    for stage in event.stages.live():
        field = stage.field()
        theirs = [entry for entry in field if {one, other}.intersection(entry.players)]
        if len(theirs) < 2:
            continue
        if all(entry.cards.filter(set_aside=False).exists() for entry in theirs):
            raise Refusal(
                "two_people",
                "Both handed in a card at {event}, on {date}, so they look like two people.",
                field="other",
                event=event.name,
                date=event.date,
            )
        is_drawn = stage.format.eliminates or len(mode_of(stage).groups(entry.pk for entry in field)) > 1
        if is_drawn and stage.current_round() and theirs[0].player_id:
            raise Refusal(
                "two_people",
                "Both have a place in the draw of {event}, on {date}, so they look like two people.",
                field="other",
                event=event.name,
                date=event.date,
            )
        are_playing = not event.finished and stage == event.stages.current()
        if are_playing and sum(bool(entry.partnership_id) and not entry.left for entry in theirs) > 1:
            raise Refusal(
                "in_twice",
                "{first} and {second} are both playing in {event}. Take one of them out of it first.",
                field="other",
                first=theirs[0].name,
                second=theirs[1].name,
                event=event.name,
            )
