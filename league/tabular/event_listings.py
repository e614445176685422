"""An event's tables, to download."""

from collections.abc import Iterator
from fractions import Fraction

from django.db.models import Prefetch, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games import seating
from games.rules import Final, GameState, play
from games.rules.wording import story
from games.seating.tables import named
from league.files.listings import Cell, Listing, without_empty_columns
from league.files.stated import Stated
from league.models import Event, Game, RecordedHand, ScoreCard
from league.models.base import LIVE
from league.names import alphabetical
from league.reports.log.lines import log_lines
from league.reports.play.games import final_scores, names_at, side_lines, with_seats
from league.reports.play.itineraries import itineraries
from league.reports.play.planning import StageProgress
from league.reports.play.rounds import entry_names, table_lines
from league.reports.standings.columns import columns, titled_tables
from league.reports.standings.draws import draw_lines
from league.reports.standings.prizes import prize_list
from league.reports.standings.ranking import last_before_knockouts, standings
from league.reports.transfer.reading_back import bonuses_of, cards_import
from league.tabular.club_listings import members_listing

STEPS_AT_ONCE = 400


def standings_listing(event: Event, after: int | None = None) -> Listing:
    """The page's tables one below the other. A column that one of them lacks is empty there."""
    tables = titled_tables(standings(event, after))
    shown = [{each.heading: each for each in columns(table)} for table, _groups in tables]
    headings = list(dict.fromkeys(heading for own in reversed(shown) for heading in own))
    rows: list[list[Cell]] = [
        [
            *(title, row.rank, row.name),
            *(own[heading].value(row) if heading in own else None for heading in headings),
            *(row.reach, row.why),
        ]
        for (_table, groups), own in zip(tables, shown, strict=True)
        for title, group in groups
        for row in group
    ]
    first, *last = optional = [str(tables[-1][0].stage.format.group_heading), _("Reached"), _("Why")]
    return without_empty_columns(
        _("Standings"), [first, _("Rank"), _("Name"), *headings, *last], rows, *optional
    )


def teams_listing(event: Event) -> Listing:
    rows = [(each.rank, each.name, each.value, ", ".join(each.members)) for each in standings(event).teams]
    return Listing(_("Teams"), [_("Rank"), _("Team"), _("Total"), _("Members")], rows)


def cards_listing(event: Event) -> Listing:
    """It imports to the same table, as a totals sheet, or else says that it is only for reading."""
    names = entry_names(event)
    cards = [row for row in ScoreCard.objects.filter(LIVE, stage__event=event) if row.entry_id in names]
    games = range(max((len(row.games) for row in cards), default=0))
    rows: list[list[Cell]] = [
        [
            names[row.entry_id],
            *(row.games[at] if row.games[at:] else None for at in games),
            row.card.total,
            row.loners,
        ]
        for row in cards
        if not row.card.is_blank
    ]
    headings = [
        _("Name"),
        *(_("Game {number}").format(number=at + 1) for at in games),
        _("Total"),
        _("Loners"),
    ]
    table, stated = standings(event), Stated(only_for_reading=True)
    if cards_import(table):
        stage = table.stage
        stated = Stated(
            event.rules if event.rules.goes_below_zero else None,
            () if tuple(stage.rank_by) == stage.format.rank_by else stage.rank_by,
            partnerships=stage.options.in_pairs,
            bonuses=bonuses_of(table),
        )
    return stated.added_to(Listing(_("Score cards"), headings, rows))


def adjustments_listing(event: Event) -> Listing:
    rows = [(name, each.round, each.points, each.reason) for name, each in standings(event).all_adjustments]
    return Listing(_("Bonuses and penalties"), [_("Name"), _("Round"), _("Points"), _("Reason")], rows)


def _ending(game: Game, final: Final | None) -> str:
    if not game.finished:
        return _("Still playing")
    if game.absent:
        return _("Forfeit")
    return _("Time was called") if game.time_called else final.reason if final else ""


def side_headings(score: str = "") -> list[str]:
    both = (_("Side {letter}"), score or _("Score {letter}"))
    return [words.format(letter=letter) for letter in "ABC" for words in both]


def games_listing(event: Event) -> Listing:
    """Every game of every round that has started."""
    finals, rows = final_scores(event), list[list[Cell]]()
    for line in table_lines(list(with_seats(Game.of(event)))):
        game = line.game
        assert game
        sides: list[Cell] = [
            cell for side in line.sides for cell in (side.name, side.points if game.begun else None)
        ]
        winner = next((side.name for side in line.sides if side.won), "")
        note = ". ".join(filter(None, [line.note, _ending(game, finals.get(game.pk))]))
        place = (game.match.round.number, line.number or None, game.number)
        rows.append([*place, *sides, *[None] * (6 - len(sides)), winner, note])
    sides_headings = side_headings()
    headings = [_("Round"), _("Table"), _("Game"), *sides_headings, _("Winner"), _("Note")]
    return without_empty_columns(_("Games"), headings, rows, *sides_headings[4:])


def _hands_of(game: Game) -> Iterator[list[Cell]]:
    rules, sides = game.rules, side_lines(game)
    state = GameState.opening(rules)
    for row in game.hands.all():
        hand, names = row.hand, names_at(game, row.number)
        state = play(state, hand, rules)
        gains: list[Cell] = [
            cell for side, gain in zip(sides, state.points[-1], strict=True) for cell in (side.name, gain)
        ]
        yield [
            *(game.match.round.number, game.match.table or None, game.number, row.number),
            *(names[seat - 1] if seat else None for seat in (hand.dealer, hand.maker)),
            *(str(hand.upcard) if hand.upcard else None, hand.written_trump, hand.bid),
            *(hand.bid_round, hand.alone, hand.makers_tricks, story(hand, rules.variant, names)),
            *gains,
            *[None] * (6 - len(gains)),
        ]


def hands_listing(games: QuerySet[Game]) -> Listing:
    played = with_seats(games).prefetch_related(Prefetch("hands", RecordedHand.objects.filter(LIVE)))
    sides_headings = side_headings(_("Points {letter}"))
    headings = [
        _("Round"),
        _("Table"),
        _("Game"),
        _("Hand"),
        _("Dealer"),
        _("Maker"),
        _("Up-card"),
        _("Trump"),
        _("Bid"),
    ]
    headings += [_("Round of bidding"), _("Alone"), _("Makers' tricks"), _("What happened"), *sides_headings]
    rows = [row for game in played for row in _hands_of(game)]
    return without_empty_columns(_("Hands"), headings, rows, _("Bid"), *sides_headings[4:])


def seating_listing(event: Event) -> Listing:
    """Where everyone sat, and is planned to sit."""
    names, rows = entry_names(event), list[tuple[int, str, list[Cell]]]()
    for stage in event.stages.live():
        stage_progress = StageProgress.of(stage)
        upcoming = stage_progress.upcoming_numbers
        for entry, stops in itineraries(stage_progress, names).items():
            for stop in stops.values():
                planned = stop.round in upcoming
                if not (planned and (event.finished or entry in stage_progress.situation.left)):
                    without = pgettext("for a round", "Away") if stop.away else _("Sits out")
                    table = without if stop.table is None else stop.table or None
                    row: list[Cell] = [
                        names[entry],
                        table,
                        stop.partners,
                        stop.opponents,
                        stop.deals_first,
                        planned,
                    ]
                    rows.append((stop.round, alphabetical(names[entry]), row))
    headings = [
        _("Round"),
        _("Name"),
        _("Table"),
        _("Partner"),
        _("Opponents"),
        _("Deals first"),
        _("Planned"),
    ]
    ordered: list[list[Cell]] = [
        [number, *row] for number, _key, row in sorted(rows, key=lambda each: each[:2])
    ]
    return without_empty_columns(_("Seating"), headings, ordered, _("Partner"))


def fairness_listing(event: Event) -> Listing:
    """A row for each two who meet. A grid would grow with the square of the field."""
    stage = last_before_knockouts(event.stages.live())
    chart: seating.Chart = ()
    if stage:
        stage_progress = StageProgress.of(stage)
        chart = (*stage_progress.situation.history, *(() if event.finished else stage_progress.upcoming))
    names, (partners, opponents) = entry_names(event), seating.meetings(chart)
    order = {entry: alphabetical(names[entry]) for entry in named(chart)}
    met = [(one, other, pair) for pair in partners | opponents for one, other in (pair, pair[::-1])]
    rows = [
        (names[one], names[other], partners[pair], opponents[pair])
        for one, other, pair in sorted(met, key=lambda each: (order[each[0]], order[each[1]]))
    ]
    return Listing(_("Who meets whom"), [_("Name"), _("Meets"), _("As partners"), _("As opponents")], rows)


def _joined(*phrases: str) -> str:
    return ", ".join(filter(None, phrases))


def prizes_listing(event: Event) -> Listing:
    found = prize_list(event)
    rows = [
        (
            each.honour.title,
            each.winner.name,
            Fraction(each.winner.cents, 100),
            _joined(*each.honour.goods, each.note),
        )
        for each in (found.payouts if found else ())
    ]
    rows += [
        (each.title, each.who, Fraction(each.draw.prize, 100), _joined(each.draw.goods, each.detail))
        for each in draw_lines(event)
        if each.names
    ]
    return Listing(_("Prizes"), [_("Prize"), _("Winner"), _("Amount"), _("Note")], rows)


def roster_listing(event: Event) -> Listing:
    entries = event.stages.current().field()
    pairs = [entry.partnership for entry in entries if entry.partnership]
    who = members_listing(pairs) if pairs else Listing("", [_("Name")], [[entry.name] for entry in entries])
    headings = [*who.headings, pgettext("has paid the fee", "Paid"), pgettext("has left the event", "Left")]
    rows = [[*row, entry.paid, entry.left] for row, entry in zip(who.rows, entries, strict=True)]
    return Listing(_("Roster"), headings, rows)


def sign_ups_listing(event: Event) -> Listing:
    listed = enumerate(event.sign_ups.filter(LIVE), 1)
    rows = [(each.name, at > (event.sign_up_limit or at), bool(each.entry_id)) for at, each in listed]
    return Listing(_("Sign-ups"), [_("Name"), _("Waiting list"), _("Checked in")], rows)


def log_listing(event: Event) -> Listing:
    steps, zone = list(event.log.select_related("user").reverse()), event.club.zone
    rows = [
        (
            line.step.at.astimezone(zone).replace(tzinfo=None, microsecond=0),
            *(line.who, line.sentence, line.scores, line.step.undone),
        )
        for start in range(0, len(steps), STEPS_AT_ONCE)
        for line in log_lines(steps[start : start + STEPS_AT_ONCE])
    ]
    return Listing(_("Log"), [_("When"), _("Who"), _("What happened"), _("Score"), _("Undone")], rows)
