"""A paragraph for the local paper, with every prize."""

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.rules.wording import counted, listed
from league.amounts import short_money
from league.models import Event
from league.reports.events.takings import takings
from league.reports.standings.draws import draw_lines
from league.reports.standings.entry_totals import entry_totals
from league.reports.standings.prizes import Payout, winners
from league.reports.standings.ranking import standings


def paragraph(event: Event) -> str:
    """Plain text. It names no winner who is hidden from whoever is looking."""
    sentences = [_opening(event), *map(_prize, winners(event))]
    if not event.is_hidden and (teams := [team.name for team in standings(event).teams if team.rank == 1]):
        sentences.append(_("Top team: {names}").format(names=listed(teams)))
    sentences += [line.sentence for line in draw_lines(event) if line.draw.drawn_at]
    if (sheet := takings(event)).raised > 0:
        sentences.append(sheet.headline)
        shares = [
            f"{team.name} {short_money(team.raised, event.currency)}" for team in sheet.teams if team.name
        ]
        sentences += [_("By team: {shares}").format(shares=listed(shares))] if shares else []
    return " ".join(each if each.endswith(".") else f"{each}." for each in sentences)


def _opening(event: Event) -> str:
    words = (
        _("{club} held {event} on {date} at {place}") if event.place else _("{club} held {event} on {date}")
    )
    held = words.format(
        club=event.club.name, event=event.name, date=date_format(event.date, "DATE_FORMAT"), place=event.place
    )
    came = [each.entry for each in entry_totals(event) if each.entry.first_stage == 1]
    if not came:
        return held
    noun = "player" if came[0].player_id else "team"
    return _("{held}, with {players}").format(held=held, players=counted(len(came), noun))


def _prize(level: list[Payout]) -> str:
    first, names = level[0], listed([each.name for each in level])
    if len({(each.score, each.worth) for each in level}) > 1:
        names = listed([_with(each.name, each.score, each.worth) for each in level])
    elif len(level) > 1 and first.worth:
        words = _("{prize} to share") if first.win.goods else _("{prize} each")
        names = _with(names, first.score, words.format(prize=first.worth))
    else:
        names = _with(names, first.score, first.worth)
    return f"{first.title}: {names}"


def _with(names: str, *details: str) -> str:
    return f"{names} ({', '.join(filter(None, details))})" if any(details) else names
