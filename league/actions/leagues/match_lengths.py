"""Fit a league's matches to the results in its list, where it was made before any showed their length."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from games.rules.wording import counted
from league.actions.log.changes import Change
from league.actions.steps.seats import fill_all_seats, games_of_each_entry
from league.files.leagues.matches import MatchRow
from league.files.problems import Ambiguous
from league.models import Fixture, Game, Seat, Stage
from league.reports.leagues.fixtures import fixture_lines
from league.reports.transfer.import_leagues import length_to_offer


def fit_length(change: Change, stage: Stage, rows: Sequence[MatchRow], answer: str) -> None:
    """Ask, unless the `answer` is the number of games that the matches have, or that the list shows."""
    old, new = stage.schedule.match_length, length_to_offer(stage, rows)
    if not new or answer == str(old):
        return
    named = Seat.objects.filter(
        game__match__round__stage=stage, entry__partnership__is_squad=True, player__isnull=False
    )
    if answer != str(new):
        question = _("The longest match in the list has {games}, and this league's have {length}.")
        loss = [_("A change clears the line-ups.")] * named.exists()
        raise Ambiguous(
            " ".join([question.format(games=counted(new, "game"), length=old), *loss]),
            "length",
            {
                str(new): _("Give every match {games}").format(games=counted(new, "game")),
                str(old): _("Keep {games}").format(games=counted(old, "game")),
            },
        )
    change.set_all((seat, {"player_id": None}) for seat in named)
    _set_length(change, stage, new)


def _set_length(change: Change, stage: Stage, length: int) -> None:
    """The pairs a side stay if their meetings go evenly into it."""
    games, over = divmod(length, len(stage.terms.order_of_play(1)))
    terms = replace(stage.terms, pairs=1) if over else stage.terms
    terms.check_forfeit_score(length)
    schedule = replace(stage.schedule, games=length if over else games, terms=terms)
    lines, rules, added = fixture_lines(Fixture.in_stage(stage)), stage.event.rules, []
    for line in lines:
        change.relies_on(match := line.fixture.match, "score")
        for at in range(match.length, length):
            dealer = rules.variant.left_of(1, at)
            added.append((Game(match=match, number=at + 1, scores=[0, 0], first_dealer=dealer), line))
    change.set_all((game, {"set_aside": True}) for line in lines for game in line.games[length:])
    change.add_all([game for game, _line in added])
    fill_all_seats([(game, line.entries, rules) for game, line in added], games_of_each_entry(stage.event))
    change.set_all((game, {"set_aside": True}) for game, line in added if line.bare)
    change.set_all((line.fixture.match, {"length": length}) for line in lines)
    change.set(stage, stored_schedule=schedule.to_json())
