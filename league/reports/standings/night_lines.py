"""What each player takes home from an event, over all its stages."""

from collections import Counter, defaultdict
from fractions import Fraction

from games.ranking.records import highest
from league.models import NightLine
from league.reports.standings.entry_totals import EntryTotal, EventTotals

COUNTS: tuple[str, ...] = ("scored", "against", "wins", "draws", "losses", "bye_wins", "sit_outs", "euchres")
COUNTS += ("unscored_games", "uncounted", "given", "conceded")


def night_lines(totals: EventTotals) -> list[NightLine]:
    """Not yet saved. Each member of a partnership is credited with its result, and their own loners."""
    found, loners = totals.entries, totals.loners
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
                event=totals.event,
                player_id=who if who > 0 else None,
                partnership_id=best.entry.partnership.team_id if best.entry.partnership else None,
                place=best.place or len(found),
                level=level[best.place] if best.place else 1,
                numerator=points.numerator,
                denominator=points.denominator,
                high_game=highest(record.high_game for record in records) or 0,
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
