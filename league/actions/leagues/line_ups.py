"""Name who played in a match."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from games.refusal import Refusal
from league.actions.club.players import add_players
from league.actions.log.changes import Change
from league.actions.steps.doubts import hold_doubts
from league.models import Partnership, Player
from league.names import name_key
from league.reports.leagues.fixtures import FixtureLine
from league.reports.leagues.match_cards import MatchCard, Position
from league.reports.who.roster import players_by_key


def name_players(
    change: Change, card: MatchCard, names: Mapping[Position, str], from_games: Mapping[Position, int]
) -> None:
    """Each takes their place for all its games, or from the one in `from_games`. A name may be empty."""
    line, club = card.line, change.event.club
    typed = {at: name for at, name in names.items() if name}
    known = {
        key: each
        for key, each in players_by_key(club, map(name_key, typed.values())).items()
        if not each.stray
    }
    new = {name_key(name) for name in typed.values()} - known.keys()
    strangers = [
        note
        for at, name in typed.items()
        if (note := _stand_in(line, at[0], name, known.get(name_key(name))))
    ]
    if missing := [name for name in typed.values() if getattr(known.get(name_key(name)), "retired", True)]:
        known |= zip(map(name_key, missing), add_players(club, missing, provisional=True), strict=True)
    players = {at: known[name_key(name)] for at, name in typed.items()}
    in_order = [
        player for at, named in card.line_ups.items() if (player := players.get(at) if at in names else named)
    ]
    change.set_all(
        (seat, {"player_id": players[at].pk if at in players else None})
        for at in names
        for number, seat in card.seats[at].items()
        if number >= from_games.get(at, 0)
    )
    in_games = [[seat.player_id for seat in game.seats_at(1)] for game in card.games.values()]
    in_games.append([player.pk for player in in_order])
    for ids in in_games:
        if twice := next((player for player in players.values() if ids.count(player.pk) > 1), None):
            raise Refusal("twice", "{name} is in the line-ups twice. Check the names.", name=twice.name)
    if new and not change.by.is_in_charge:
        shown = [each.name for side in {at[0] for at in typed} for each in line.entries[side].players]
        hold_doubts(change, [known[key] for key in sorted(new)], shown)
    change.by.must_confirm(_("Are these the stand-ins?"), strangers, _("Save the card"))


def _stand_in(line: FixtureLine, side: int, name: str, player: Player | None) -> str:
    if player is None:
        return _("{name} is new to the club. Check the spelling.").format(name=name)
    if player in line.entries[side].players:
        return ""
    playing = line.event.entries.filter(set_aside=False).values("partnership")
    if lender := Partnership.objects.filter(pk__in=playing, members=player).first():
        return _("{name} is borrowed from {team}.").format(name=player.name, team=lender.name)
    return ""
