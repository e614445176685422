"""A player's figures, for their page and as files."""

from collections.abc import Callable

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.ranking.calls import Bidding, Calls
from games.rules.families.by_bid import bid_label
from league.files.listings import Cell, Listing
from league.reports.club.careers import Career, Other, Tally
from league.reports.club.ratings import Rated


def figures(calls: Calls) -> list[tuple[str, int, int, str]]:
    """Each is its title, its count, what that is out of, and the same in words."""
    hands, made = _("{count} of {total} hands"), _("{count} of {total} calls")
    rows = [
        (_("Calls trump"), calls.calls, calls.hands, hands),
        (_("Makes it"), calls.made, calls.played_out, made),
        (_("Marches"), calls.marches, calls.played_out, made),
        (_("Is euchred"), calls.euchred, calls.played_out, made),
        (_("Goes alone"), calls.loners_tried, calls.could_go_alone, made),
        (_("Takes all five alone"), calls.loners_made, calls.loners_tried, _("{count} of {total} tries")),
        (_("Euchres the makers"), calls.euchres, calls.defended, _("{count} of {total} hands defended")),
    ]
    return _in_words(rows)


def bid_figures(bidding: Bidding) -> list[tuple[str, int, int, str]]:
    calls, bids = bidding.calls, _("{count} of {total} bids")
    rows = [
        (_("Wins the bid"), calls.calls, calls.hands, _("{count} of {total} hands")),
        (_("Makes it"), calls.made, calls.played_out, bids),
        *(
            (_("Makes a bid of: {bid}").format(bid=bid_label(bid)), each.made, each.played_out, bids)
            for bid, each in bidding.by_bid.items()
        ),
        (_("Sets the bidders"), calls.euchres, calls.defended, _("{count} of {total} hands defended")),
    ]
    return _in_words(rows)


def _in_words(rows: list[tuple[str, int, int, str]]) -> list[tuple[str, int, int, str]]:
    return [
        (title, count, total, words.format(count=count, total=total))
        for title, count, total, words in rows
        if total
    ]


def _results(tally: Tally) -> list[Cell]:
    return [tally.games, tally.wins, tally.draws, tally.losses, tally.scored, tally.against]


def _headings() -> list[str]:
    return [_("Played"), _("Won"), _("Drawn"), _("Lost"), _("Points"), _("Against")]


def nights_listing(career: Career) -> Listing:
    rows: list[list[Cell]] = [
        [each.date, each.name, each.place, *_results(each.tally)] for each in career.nights
    ]
    return Listing(_("Nights"), [_("Date"), _("Event"), _("Rank"), *_headings()], rows)


def _others_listing(title: str, career: Career, others: list[Other]) -> Listing:
    """Points are added up only in the kind of game played most."""
    headings = [_("Name"), *_headings()]
    if career.by_kind and career.by_kind[0][1].games != career.total.games:
        headings[-2:] = [f"{each} ({career.by_kind[0][0]})" for each in headings[-2:]]
    return Listing(title, headings, [[each.name, *_results(each.tally)] for each in others])


def calls_listing(career: Career) -> Listing:
    parts = [(_("All hands"), career.calls), *career.by_seat, *career.by_trump]
    found = [(part, figures(calls)) for part, calls in parts]
    found += [(each.variant.name, bid_figures(each)) for each in career.bidding]
    rows = [(part, title, count, total) for part, own in found for title, count, total, _words in own]
    return Listing(_("Calls"), [_("Hands"), _("What happened"), _("Times"), _("Out of")], rows)


CAREER_TABLES: dict[str, Callable[[Career], Listing]] = {
    "nights": nights_listing,
    "partners": lambda career: _others_listing(_("Best partners"), career, career.partners),
    "opponents": lambda career: _others_listing(
        pgettext("a player's opponents", "Head-to-head"), career, career.opponents
    ),
    "calls": calls_listing,
}


def ratings_listing(table: list[Rated]) -> Listing:
    rows = [(each.rank, each.name, each.rating, each.give_or_take, each.games) for each in table]
    return Listing(_("Ratings"), [_("Rank"), _("Name"), _("Rating"), _("Give or take"), _("Games")], rows)
