"""Formats that are played over weeks, on dates that are set beforehand."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from games.formats.format import Format, Needs
from games.formats.knockout import Knockout
from games.formats.schedule import Schedule
from games.formats.situation import Options, Situation
from games.pairing.circle import cycle_length
from games.ranking.matches import Terms
from games.refusal import Refusal
from games.rules import Rules, Variant
from games.rules.wording import counted, listed
from games.words import Translated, _, gettext_noop

TEAM_MATCHES = Schedule(games=1, terms=Terms(pairs=3))


class DatedFormat(Format):
    """Every match has a date and a link of its own."""

    is_dated = True

    def match_length(self, schedule: Schedule) -> int:
        return schedule.match_length

    def match_title(self, round_title: str, table: int, names: Callable[[], list[str]]) -> str:
        home, away, *others = names()
        if others:
            return f"{round_title}, {listed([home, away, *others])}"
        return _("{round}, {home} v {away}").format(round=round_title, home=home, away=away)

    def match_terms(self, schedule: Schedule) -> list[str]:
        terms = schedule.terms
        won_on = (
            _("A match is {games}, and is won on total points.")
            if terms.on_points
            else _("A match is {games}, and is won by winning most.")
        )
        sentences = [won_on.format(games=counted(schedule.match_length, "game"))]
        if terms.pairs > 1:
            words = (
                _("Each side has {pairs} pairs, and every pair meets every opposing pair.")
                if terms.all_meet
                else _("Each side has {pairs} pairs, and each meets its opposite number.")
            )
            sentences.append(words.format(pairs=terms.pairs))
        if any(forfeit := terms.forfeit_score(schedule.match_length)):
            sentences.append(
                _("A forfeited match scores {win}–{loss}.").format(win=forfeit[0], loss=forfeit[1])
            )
        return sentences + self.describe_match_points(terms)

    def describe_match_points(self, terms: Terms) -> list[str]:
        return []


class League(DatedFormat):
    """All its rounds open at once, when the list is drawn. So it has none to plan, and none to start."""

    key = "league"
    name = Translated(gettext_noop("Fixture league"))
    summary = Translated(gettext_noop("Partners stay together, and meet over weeks, at home and away."))
    usual = Translated(
        gettext_noop("Usually ranked by match points, then games won, head-to-head and point difference.")
    )
    options: tuple[str, ...] = ("cycles",)
    rank_by: tuple[str, ...] = ("match-points", "wins", "head-to-head", "difference")
    mode = "league"
    next_modes = ("cup", "rounds", "bracket")
    has_league_table = True
    schedule_settings: tuple[str, ...] = (
        "on_points",
        "win",
        "draw",
        "loss",
        "game",
        "forfeit",
        "forfeit_for",
        "forfeit_against",
        "divisions",
        "games",
    )
    group_heading = Translated(gettext_noop("Division"))

    def check(self, situation: Situation) -> None:
        self.check_head_count(len(situation.present), situation.variant)

    def needs(self, situation: Situation) -> Needs:
        here = len(situation.present)
        rounds = cycle_length(here) * situation.options.cycles
        return Needs(rounds, here // 2, rounds)

    def describe(self, options: Options, rules: Rules) -> list[str]:
        return [_("Everyone meets twice.")] * (options.cycles > 1)

    def usual_rounds(self, situation: Situation) -> int:
        return len(situation.history)

    def round_in_hand(self, unfinished: Sequence[int]) -> int:
        return unfinished[0]

    def describe_match_points(self, terms: Terms) -> list[str]:
        words = _("Match points: {win} for a win, {draw} for a draw and {loss} for a loss.")
        sentences = [words.format(win=terms.win, draw=terms.draw, loss=terms.loss)]
        sentences += [_("Each game won adds {points}.").format(points=terms.game)] * bool(terms.game)
        if terms.forfeit != terms.loss:
            sentences.append(
                _("A side that forfeits a whole match gets {points}.").format(points=terms.forfeit)
            )
        return sentences


class TeamLeague(League):
    key = "team-league"
    name = Translated(gettext_noop("Team league"))
    summary = Translated(gettext_noop("Teams with several pairs a side meet over weeks, at home and away."))
    takes_squads = True
    usual_schedule = TEAM_MATCHES
    schedule_settings = (*League.schedule_settings, "pairs", "all_meet")


class GroupLeague(League):
    key = "group-league"
    name = Translated(gettext_noop("League of individuals"))
    summary = Translated(gettext_noop("Players meet in new groups of four each time, and partner all three."))
    usual = Translated(gettext_noop("Usually ranked by games won, then point difference."))
    options = ()
    rank_by = ("wins", "difference")
    partners_change = True
    mode = "groups"
    has_league_table = False
    usual_schedule = Schedule(games=6)
    schedule_settings = ("nights", "divisions", "games")

    def match_terms(self, schedule: Schedule) -> list[str]:
        return [_("A group plays {games}.").format(games=counted(schedule.match_length, "game"))]

    def check_variant(self, variant: Variant) -> None:
        if (variant.seats, variant.sides) != (4, 2):
            raise Refusal("four_hand", "Groups of four need a game for four. Choose one.", field="format_key")

    def check(self, situation: Situation) -> None:
        if (here := len(situation.present)) < 4:
            words = gettext_noop("This format needs at least {least} players, and has {count}. Add more.")
            raise Refusal("too_few", words, least=4, count=here)


class Cup(DatedFormat, Knockout):
    key = "cup"
    name = Translated(gettext_noop("Knockout over weeks"))
    summary = Translated(gettext_noop("Partners stay together, and each round has its date."))
    options: tuple[str, ...] = ("best_of", "final_best_of", "third_place", "consolation")
    mode = "cup"

    def match_length(self, schedule: Schedule) -> int:
        return schedule.match_length if self.takes_squads else 1

    def terms(self, schedule: Schedule) -> Terms:
        """A best of three is won on games, whatever the league before it was won on."""
        return schedule.terms if self.takes_squads else Terms()

    def match_terms(self, schedule: Schedule) -> list[str]:
        return super().match_terms(schedule) if self.takes_squads else []


class TeamCup(Cup):
    key = "team-cup"
    name = Translated(gettext_noop("Team knockout"))
    summary = Translated(gettext_noop("Teams play whole matches, and each round has its date."))
    options = ("third_place", "consolation")
    takes_squads = True
    usual_schedule = TEAM_MATCHES
    schedule_settings = ("pairs", "all_meet", "on_points", "forfeit_for", "forfeit_against", "games")

    def describe(self, options: Options, rules: Rules) -> list[str]:
        return [*super().describe(options, rules), _("A level match is settled by one more game.")]
