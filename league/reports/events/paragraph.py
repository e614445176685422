"""A paragraph for the local paper, with every honour."""

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.rules.wording import counted, listed
from league.amounts import short_money
from league.audience import organizing_if
from league.models import Event
from league.reports.club.public import public_names
from league.reports.events.takings import takings
from league.reports.standings.entry_totals import event_totals
from league.reports.standings.honours import honours
from league.reports.standings.typed_names import shown_label


def paragraph(event: Event) -> str:
    """Plain text for the public: names as the club shows them, and no hidden winner."""
    with public_names(event.club), organizing_if(lambda: False):
        return " ".join(each if each.endswith(".") else f"{each}." for each in _sentences(event))


def _sentences(event: Event) -> list[str]:
    sentences = [_opening(event), *(each.sentence for each in honours(event))]
    if (sheet := takings(event)).raised > 0:
        sentences.append(sheet.headline)
        shares = [
            f"{shown_label(event.club, team.name)} {short_money(team.raised, event.currency)}"
            for team in sheet.teams
            if team.name
        ]
        sentences += [_("By team: {shares}").format(shares=listed(shares))] if shares else []
    return sentences


def _opening(event: Event) -> str:
    words = (
        _("{club} held {event} on {date} at {place}") if event.place else _("{club} held {event} on {date}")
    )
    held = words.format(
        club=event.club.name, event=event.name, date=date_format(event.date, "DATE_FORMAT"), place=event.place
    )
    came = [each.entry for each in event_totals(event).entries if each.entry.first_stage == 1]
    if not came:
        return held
    noun = "player" if came[0].player_id else "team"
    return _("{held}, with {players}").format(held=held, players=counted(len(came), noun))
