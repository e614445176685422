"""How an event is run and ranked, in plain words."""

from collections.abc import Sequence
from functools import reduce

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.ranking import Measure
from games.ranking.prizes import BY_STANDINGS, PLACE, Prizes
from games.rules.wording import counted, listed
from league.models import Award, Event, Role, Stage
from league.reports.standings.event_results import award_for_struck_games
from league.reports.standings.honours import champions, in_a_sentence, older_counting, won_in_play
from league.reports.standings.prizes import TIE_RULES
from league.reports.standings.rows import Standings

MOST_LEADERS_NAMED = 4


def ranking(stage: Stage, measures: Sequence[Measure] = ()) -> str:
    """`measures` are those that its results tell, where that is fewer than were chosen."""
    measures = measures or stage.measures
    keys, then = {each.key for each in measures}, _("{first}, then {second}")
    order = reduce(
        lambda first, second: then.format(first=first, second=second),
        (measure.noun for measure in measures),
    )
    sentences = [_("Ranked by {measures}.").format(measures=order)]
    if "wins" in keys and stage.event.rules.deals and stage.format.allows_draws:
        sentences.append(_("A draw is half a win."))
    if "lot" not in keys:
        sentences.append(_("Those still level share a place."))
    if untold := [each.noun for each in stage.measures if each.key not in keys]:
        sentences.append(passed_over(untold))
    return " ".join(sentences)


def passed_over(nouns: Sequence[str]) -> str:
    return _("Passed over, as the results don't tell: {measures}.").format(measures=listed(nouns))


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


def struck_games(stage: Stage) -> str:
    if stage.format.keeps_games_of_defaulters:
        return _("Everyone else keeps their points.")
    if not stage.format.in_step:
        return _("No game against them counts.")
    words = (
        _("A game against them counts as a sit-out, which scores {award} and a win.")
        if stage.format.bye_is_a_win
        else _("A game against them counts as a sit-out, which scores {award}.")
    )
    return words.format(award=_award(award_for_struck_games(stage), stage.event.sit_out_points))


def notes(standings: Standings) -> list[str]:
    """What a reader of the table needs to know."""
    sentences = [ranking(standings.stage, standings.measures)]
    if standings.stage.format.has_league_table:
        sentences += standings.stage.format.match_terms(standings.stage.schedule)
    bare = sum(bool(each.result.bare) and not any(each.result.absent) for each in standings.matches)
    if bare and not standings.stage.format.eliminates:
        words = _("Known only by their score, without their games: {matches}.")
        sentences.append(words.format(matches=counted(bare, "match")))
    if standings.stage.format.takes_squads and standings.stage.number > 1:
        sentences.append(_("Games won and lost include those of the league."))
    if standings.event.rules.cap_at_target:
        sentences.append(
            _("Points past {target} in a game don't count.").format(target=standings.event.rules.target)
        )
    if standings.has_sit_outs:
        sentences.append(sit_outs(standings.stage))
    for role, words in (
        (Role.FLOATER, _("Not ranked, as floaters: {names}.")),
        (Role.STRUCK, _("Struck from the standings: {names}.")),
    ):
        if names := standings.unranked.get(role):
            sentences.append(words.format(names=listed(names)))
    if standings.unranked.get(Role.STRUCK):
        sentences.append(struck_games(standings.stage))
    if any(row.record.given for row in standings.rows):
        sentences.append(_("Points given for a forfeit are in no difference, average or high game."))
    if standings.has_awards:
        sentences.append(
            _(
                "Points are those scored in games, plus those awarded "
                "for sit-outs, missed rounds, bonuses and penalties."
            )
        )
    if bonus := standings.event.rules.lone_bonus:
        sentences.append(_("Each loner adds {points} to its maker's own total.").format(points=bonus))
    event = standings.event
    if event.finished and event.prizes and (ties := Prizes.from_json(event.prizes).ties) != BY_STANDINGS:
        sentences.append(_("For the prizes: {rule}").format(rule=in_a_sentence(_(TIE_RULES[ties]))))
    return [*sentences, *older_counting(event)]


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
    return [*sentences, _("A forfeited game scores {win}–{loss}.").format(win=win, loss=loss)]


def lead(standings: Standings) -> str:
    """Who leads, and on what."""
    leaders, stage = standings.leaders, standings.stage
    over = standings.event.finished and standings.after is None
    tops = champions(won_in_play(standings.event)) if over else []
    first_places = [(each.kind, each.category, {winner.entry for winner in each.winners}) for each in tops]
    if tops and first_places != [(PLACE, "", {row.record.entry for row in leaders})]:
        return " · ".join(f"{each.reach or each.title}: {_some_of(each.names, stage)}" for each in tops)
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
        names = "; ".join(f"{row.name} ({row.group_name})" for row in leaders[: 2 * MOST_LEADERS_NAMED])
        words = (
            _("Top of their divisions: {names}")
            if standings.has_divisions
            else _("Top of their groups: {names}")
        )
        return words.format(names=names)
    first = standings.measures[0]
    score = first.in_words(leaders[0].values[first.key]) if first.unit else ""
    if len(leaders) == 1:
        if score:
            words = _("Winner: {name}, on {score}") if over else _("In the lead: {name}, on {score}")
        else:
            words = _("Winner: {name}") if over else _("In the lead: {name}")
        return words.format(name=leaders[0].name, score=score)
    names = _some_of([row.name for row in leaders], stage)
    if score:
        words = _("{names} share first place on {score}") if over else _("{names} share the lead on {score}")
    else:
        words = _("{names} share first place") if over else _("{names} share the lead")
    return words.format(names=names, score=score)


def _some_of(names: list[str], stage: Stage) -> str:
    return listed(names) if len(names) <= MOST_LEADERS_NAMED else counted(len(names), stage.entry_noun)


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
