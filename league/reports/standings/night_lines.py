"""What each player takes home from an event, over all its stages."""

from collections import Counter, defaultdict
from fractions import Fraction

from games.ranking.records import best_game
from league.models import Event, NightLine
from league.reports.standings.entry_totals import EntryTotal, entry_totals, loners_by_player

COUNTS = ("scored", "against", "wins", "draws", "losses", "bye_wins", "sit_outs", "euchres")


def night_lines(event: Event) -> list[NightLine]:
    """Not yet saved. Each member of a partnership is credited with its result, and their own loners."""
    found, loners = entry_totals(event), loners_by_player(event)
    level = Counter(each.place for each in found)
    people = {each.entry.pk: each.people for each in found}
    by_person: dict[int, list[EntryTotal]] = defaultdict(list)
    for each in found:
        for who in people[each.entry.pk]:
            by_person[who].append(each)
    lines = []
    for who, own in by_person.items():
        best, records = own[0], [each.record for each in own]
        points = Fraction(sum(record.scored + record.awarded for record in records))
        lines.append(
            NightLine(
                event=event,
                player_id=who if who > 0 else None,
                partnership_id=best.entry.partnership_id,
                place=best.place or len(found),
                level=level[best.place] if best.place else 1,
                numerator=points.numerator,
                denominator=points.denominator,
                high_game=best_game(records),
                loners=loners[who] if who > 0 else best.record.loners,
                lot=best.entry.lot,
                card_games=best.record.card_games if best.is_from_a_card else None,
                meetings=[
                    [opponent, meeting.halves, *meeting.scores]
                    for record in records
                    for meeting in record.meetings
                    for opponent in people.get(meeting.opponent, ())
                ],
                **{name: sum(getattr(record, name) for record in records) for name in COUNTS},
            )
        )
    return lines
