"""What a player's page shows, to the public and to organizers alike."""

from django.http import Http404, HttpRequest

from league.files.listings import Listing
from league.models import Player
from league.reports.club.careers import career
from league.tabular.careers import CAREER_TABLES, bid_figures, figures
from league.views.pages import Context

ROWS_SHOWN = 10


def career_context(request: HttpRequest, player: Player, *, public: bool) -> Context:
    record = career(player, public=public)
    return {
        "career": record,
        "figures": figures(record.calls),
        "bidding": [(each, bid_figures(each)) for each in record.bidding],
        "chart": record.form,
        "rows": ":" if "all" in request.GET else f":{ROWS_SHOWN}",
        "is_cut": "all" not in request.GET
        and max(len(record.nights), len(record.partners), len(record.opponents)) > ROWS_SHOWN,
    }


def career_listing(player: Player, table: str, *, public: bool) -> Listing:
    if table not in CAREER_TABLES:
        raise Http404
    return CAREER_TABLES[table](career(player, public=public))
