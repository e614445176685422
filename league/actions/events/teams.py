"""Team labels, couples, floaters and defaulters."""

from collections.abc import Mapping, Sequence
from itertools import count

from django.utils.translation import gettext as _

from games.refusal import Refusal
from league.actions.changing import changing, changing_club
from league.actions.club.spellings import remember_slips
from league.actions.events.roster import enter_by_name
from league.actions.events.rule_changes import places, show_what_changes
from league.actions.events.singles import come_alone
from league.actors import Actor
from league.choices import Pasted
from league.models import Event, Role, Verb
from league.names import checked_name, name_key, tidy
from league.reports.standings.event_words import struck_games
from league.reports.standings.ranking import standings
from league.reports.who.choices import Choice, Entrant
from league.reports.who.roster import players_by_key


def label_entries(event: Event, wanted: Mapping[int, tuple[str, str]], *, by: Actor) -> None:
    """`wanted` has, by entry, its team's label and its `Role`."""
    with changing(event, by, Verb.LABELLED) as change:
        stage, lines = event.stages.current(), []
        before = places(event) if standings(event).has_results else {}
        for entry in (each for each in event.live_entries() if each.pk in wanted):
            label, role = wanted[entry.pk]
            if role not in Role.values:
                raise Refusal("role", "Pick one of the choices for {name}.", name=entry.name)
            if before and role == Role.STRUCK != entry.role:
                lines += [_("{name} leaves the standings.").format(name=entry.name), struck_games(stage)]
            change.set(entry, label=checked_name(label) if tidy(label) else "", role=role)
            change.relies_on(entry, "set_aside")
        change.about = {"entries": [row["id"] for row in change.rows]}
        show_what_changes(change, event, before, lines)


def note_companies(
    event: Event,
    companies: Sequence[tuple[str, Sequence[str]]],
    *,
    start_together: bool,
    as_teams: bool,
    by: Actor,
) -> None:
    """Each is a label, or none, and the names of players who were entered on one line."""
    players = players_by_key(event.club, (name_key(name) for _label, names in companies for name in names))
    with changing(event, by, Verb.LABELLED) as change:
        stage = event.stages.current()
        entry_of = {entry.player_id: entry for entry in stage.field()}
        taken, couples = {entry.label for entry in entry_of.values()}, list(stage.wishes.get("couples", ()))
        free = (
            label for number in count(1) if (label := _("Team {number}").format(number=number)) not in taken
        )
        change.about, size = {"entries": []}, event.rules.variant.side_size
        for label, names in companies:
            entries = [entry_of[players[name_key(name)].pk] for name in names]
            if label or as_teams:
                team = checked_name(label) if tidy(label) else entries[0].label or next(free)
                change.set_all((entry, {"label": team}) for entry in entries)
            ids = [entry.pk for entry in entries]
            if start_together and size > 1:
                couples = [each for each in couples if set(ids).isdisjoint(each)]
                couples += [ids[at : at + size] for at in range(0, len(ids) - 1, size)]
            change.about["entries"] += ids
            for entry in entries:
                change.relies_on(entry, "set_aside")
        if couples:
            change.set(stage, wishes=stage.wishes | {"couples": couples})


def enter_pasted(event: Event, pasted: Pasted, known: Sequence[Entrant] = (), *, by: Actor) -> list[Entrant]:
    """Gives those who were in already."""
    with changing_club(event.club):
        already = enter_by_name(event, pasted.listed, known, by=by)
        remember_slips(event, pasted.slips)
        for name in pasted.alone:
            come_alone(event, Choice(name, (name,)), by=by)
        if pasted.companies:
            note_companies(
                event, pasted.companies, start_together=pasted.start_together, as_teams=pasted.as_teams, by=by
            )
        return already
