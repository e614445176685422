"""How an event is run and ranked, in plain words."""

from functools import reduce

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules.wording import counted, listed
from league.models import Award, Event, Role, Stage
from league.reports.standings.rows import Standings

MOST_LEADERS_NAMED = 4


def ranking(stage: Stage) -> str:
    then = _("{first}, then {second}")
    order = reduce(
        lambda first, second: then.format(first=first, second=second),
        (measure.noun for measure in stage.measures),
    )
    sentences = [_("Ranked by {measures}.").format(measures=order)]
    if "wins" in stage.rank_by and stage.event.rules.deals and stage.format.allows_draws:
        sentences.append(_("A draw is half a win."))
    if "lot" not in stage.rank_by:
        sentences.append(_("Those still level share a place."))
    return " ".join(sentences)


def _award(kind: str, points: int) -> str:
    return {
        Award.AVERAGE: _("their own average"),
        Award.FIXED: counted(points, "point"),
        Award.NOTHING: _("no points"),
    }[Award(kind)]


def sit_outs(stage: Stage) -> str:
    words = (
        _("Whoever sits out a round scores {award}, and gets a win.")
        if stage.format.bye_is_a_win
        else _("Whoever sits out a round scores {award}.")
    )
    return words.format(award=_award(stage.event.sit_out, stage.event.sit_out_points))


def notes(standings: Standings) -> list[str]:
    """What a reader of the table needs to know."""
    sat_out = any(row.record.sit_outs for row in standings.rows)
    sentences = [ranking(standings.stage)]
    if standings.stage.format.has_league_table:
        sentences += standings.stage.format.match_terms(standings.stage.schedule)
    if standings.bare_scores and not standings.stage.format.eliminates:
        words = _("Known only by their score, without their games: {matches}.")
        sentences.append(words.format(matches=counted(standings.bare_scores, "match")))
    if standings.stage.format.takes_squads and standings.stage.number > 1:
        sentences.append(_("The games include those of the league."))
    if sat_out:
        sentences.append(sit_outs(standings.stage))
    for role, words in (
        (Role.FLOATER, _("Not ranked, as floaters: {names}.")),
        (Role.STRUCK, _("Struck from the standings: {names}.")),
    ):
        if names := standings.unranked.get(role):
            sentences.append(words.format(names=listed(names)))
    if standings.has_awards:
        sentences.append(
            _(
                "Points are those scored in games, plus those awarded "
                "for sit-outs, missed rounds, bonuses and penalties."
            )
        )
    if bonus := standings.event.rules.lone_bonus:
        sentences.append(_("Each loner adds {points} to its maker's own total.").format(points=bonus))
    return sentences


def running(event: Event) -> list[str]:
    sentences = []
    for stage in event.stages.live():
        chosen = stage.format
        sentences += [
            f"{chosen.name}: {chosen.summary}",
            *chosen.describe(stage.options, event.rules),
            ranking(stage),
        ]
        if stage.format.in_step:
            sentences.append(sit_outs(stage))
        sentences += chosen.match_terms(stage.schedule)
        if chosen.partners_change and chosen.takes_cards:
            sentences.append(
                _("Whoever comes late or skips a round scores {award} for it.").format(
                    award=_award(event.missed, event.missed_points)
                )
            )
    if not stage.format.seats_people:
        return sentences
    win, loss = event.forfeit_score
    return [*sentences, _("A forfeit scores {win}–{loss}.").format(win=win, loss=loss)]


def lead(standings: Standings) -> str:
    """Who leads, and on what."""
    leaders, stage = standings.leaders, standings.stage
    over = standings.event.finished and standings.after is None
    if stage.format.eliminates:
        still_in = sum(row.reach_key == "in" for row in standings.rows)
        champion = next((row.name for row in standings.rows if row.reach_key == "champion"), "")
        if champion:
            return _("Champion: {name}").format(name=champion)
        return ngettext("{number} still in", "{number} still in", still_in).format(number=still_in)
    if not leaders:
        return ""
    if standings.has_groups:
        leaders = [row for row in leaders if row.record.played or row.record.matches] or leaders
        tops = "; ".join(f"{row.name} ({row.group})" for row in leaders[: 2 * MOST_LEADERS_NAMED])
        words = (
            _("Top of their divisions: {names}")
            if standings.has_divisions
            else _("Top of their groups: {names}")
        )
        return words.format(names=tops)
    first = stage.measures[0]
    score = first.in_words(leaders[0].values[first.key]) if first.unit else ""
    if len(leaders) == 1:
        if score:
            words = _("Winner: {name}, on {score}") if over else _("In the lead: {name}, on {score}")
        else:
            words = _("Winner: {name}") if over else _("In the lead: {name}")
        return words.format(name=leaders[0].name, score=score)
    many = counted(len(leaders), stage.entry_noun)
    names = listed([row.name for row in leaders]) if len(leaders) <= MOST_LEADERS_NAMED else many
    if score:
        words = _("{names} share first place on {score}") if over else _("{names} share the lead on {score}")
    else:
        words = _("{names} share first place") if over else _("{names} share the lead")
    return words.format(names=names, score=score)


def loners_basis(standings: Standings) -> str:
    unrecorded = sum(not game.played.loners for game in standings.games)
    if not standings.event.rules.variant.has_partners or len(standings.games) == unrecorded:
        return ""
    if standings.event.rules.variant.has_bids:
        return _("Loners are the calls and moons that were made, where those were recorded.")
    calls = sum(game.known_calls for game in standings.games)
    if calls and unrecorded:
        words = _(
            "Loners are all five tricks taken alone, counted over {calls}; {games} did not record them."
        )
    elif calls:
        words = _("Loners are all five tricks taken alone, counted over {calls}.")
    elif unrecorded:
        words = _("Loners are all five tricks taken alone; {games} did not record them.")
    else:
        words = _("Loners are all five tricks taken alone.")
    return words.format(calls=counted(calls, "recorded call"), games=counted(unrecorded, "game"))
