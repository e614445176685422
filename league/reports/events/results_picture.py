"""What a picture of an event's results shows."""

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.ranking.prizes import PLACE
from league.files.pictures.results import Line, Results
from league.models import Event, Logo
from league.reports.club.public import public_names
from league.reports.leagues.short_tables import ShortTable, of_event
from league.reports.play.rounds import progress
from league.reports.standings.honours import Honour, champions, honours
from league.reports.standings.live_standings import shown_standings
from league.shades import shades

PLACES, MOST_LINES, MOST_HONOURS = 8, 12, 24


def to_share(event: Event, *, with_the_podium: bool = False) -> list[Honour]:
    """A finished event's honours, as the public sees them. Empty where the table tells them all."""
    with public_names(event.club):
        found = (
            honours(event, with_the_podium=with_the_podium)
            if event.finished and not event.hide_standings
            else []
        )
    return found if any(each.prizes or each.kind != PLACE for each in found) else []


def results_to_picture(event: Event) -> Results | None:
    """None before the first result, and while the standings are hidden. Names are as the public sees them."""
    if event.hide_standings:
        return None
    with public_names(event.club):
        table = of_event(shown_standings(event))
    if not table.rows:
        return None
    won = [each for each in to_share(event, with_the_podium=True) if each.winners]
    has_honours = any(not each.draw and (each.prizes or each.kind != PLACE) for each in won)
    lines, total = (_of_honours(won), len(won)) if has_honours else (_of_the_table(table), len(table.rows))
    club, cut = event.club, _("Top {shown} of {total}").format(shown=len(lines), total=total)
    logo = Logo.objects.filter(club=club).first() if club.logo_digest else None
    return Results(
        club=club.name,
        title=event.name,
        date=date_format(event.date),
        state=progress(event) + (f" · {cut}" if total > len(lines) else ""),
        heading="" if has_honours else table.heading,
        lines=lines,
        foot=club.sponsors,
        shades=shades(club.colour),
        logo=logo.picture if logo else b"",
    )


def _of_honours(won: list[Honour]) -> list[Line]:
    tops = champions(won)
    return [
        Line(
            str(each.place) if each.kind == PLACE else "♥",
            each.who,
            each.worth if each.draw else each.reach or each.score,
            each in tops,
            each.title if each.draw else " · ".join(filter(None, [each.title, each.worth, each.note])),
        )
        for each in won[:MOST_HONOURS]
    ]


def _of_the_table(table: ShortTable) -> list[Line]:
    """Fewer places, sooner than some of those who share one."""
    tops = (table.top(places).rows for places in range(PLACES, 0, -1))
    rows = next((top for top in tops if len(top) <= MOST_LINES), table.top(1).rows[:MOST_LINES])
    return [Line(row.place, row.name, row.figure, row.rank == 1, row.group) for row in rows]
