"""What a picture of an event's results shows."""

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from league.files.pictures.results import Line, Results
from league.models import Event, Logo
from league.reports.club.public import public_names
from league.reports.leagues.short_tables import of_event
from league.reports.play.rounds import progress
from league.reports.standings.live_standings import shown_standings
from league.shades import shades

PLACES, MOST_LINES = 8, 12


def results_to_picture(event: Event) -> Results | None:
    """None before the first result, and while the standings are hidden. Names are as the public sees them."""
    if event.hide_standings:
        return None
    with public_names(event.club):
        table = of_event(shown_standings(event))
    if not table.rows:
        return None
    # Fewer places, sooner than some of those who share one.
    tops = (table.top(places).rows for places in range(PLACES, 0, -1))
    rows = next((top for top in tops if len(top) <= MOST_LINES), table.top(1).rows[:MOST_LINES])
    club, more = event.club, len(table.rows) - len(rows)
    logo = Logo.objects.filter(club=club).first() if club.logo_digest else None
    return Results(
        club=club.name,
        title=event.name,
        date=date_format(event.date),
        state=progress(event)
        + (
            " · " + _("Top {shown} of {total}").format(shown=len(rows), total=len(table.rows)) if more else ""
        ),
        heading=table.heading,
        lines=[Line(row.place, row.name, row.figure, row.rank == 1) for row in rows],
        foot=club.sponsors,
        shades=shades(club.colour),
        logo=logo.picture if logo else b"",
    )
