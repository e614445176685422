"""What a release called a module or a name, and where that is now. Importing this makes the old ones work."""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

FORMER = {
    "games.line_chart:Line": "games.line_chart:Series",
    "games.ranking.countings:Line": "games.ranking.countings:NightResult",
    "games.seating.authoring.strangers": "games.seating.authoring.exact_cover",
    "games.seating.authoring.strangers:strangers": "games.seating.authoring.exact_cover:without_repeats",
    "games.seating.authoring.twins": "games.seating.authoring.doubling",
    "games.seating.authoring.twins:twins": "games.seating.authoring.doubling:doubled_chart",
    "games.seating.ledger": "games.seating.meeting_costs",
    "games.seating.ledger:Ledger": "games.seating.meeting_costs:MeetingCosts",
    "league.actions.backups": "league.actions.club.backups",
    "league.actions.brackets": "league.actions.play.brackets",
    "league.actions.changes": "league.actions.log.changes",
    "league.actions.changes:insist": "league.actions.log.changes:require_confirmation",
    "league.actions.clubs": "league.actions.club.clubs",
    "league.actions.countdown": "league.actions.play.countdown",
    "league.actions.demo": "league.actions.events.demo",
    "league.actions.door": "league.actions.events.door",
    "league.actions.door:cancel_sign_up": "league.actions.events.sign_ups:cancel_sign_up",
    "league.actions.door:set_paid": "league.actions.events.fees:set_paid",
    "league.actions.door:sign_up": "league.actions.events.sign_ups:sign_up",
    "league.actions.doorbell": "league.actions.jobs.enqueue",
    "league.actions.doorbell:ring": "league.actions.jobs.enqueue:wake_worker",
    "league.actions.doorbell:ring_on_commit": "league.actions.jobs.enqueue:enqueue",
    "league.actions.erasure": "league.actions.club.erasure",
    "league.actions.events": "league.actions.events.set_up",
    "league.actions.events:finish": "league.actions.play.finishing:finish",
    "league.actions.events:reopen": "league.actions.play.finishing:reopen",
    "league.actions.fixtures": "league.actions.leagues.fixtures",
    "league.actions.following": "league.actions.play.follow_up",
    "league.actions.following:keep_up": "league.actions.play.follow_up:follow_up",
    "league.actions.hall": "league.actions.play.hall",
    "league.actions.imported_events": "league.actions.transfer.imported_events",
    "league.actions.imports": "league.actions.transfer.imports",
    "league.actions.jobs": "league.actions.jobs.running",
    "league.actions.loading": "league.actions.transfer.row_loader",
    "league.actions.merges": "league.actions.club.merges",
    "league.actions.organizers": "league.actions.club.organizers",
    "league.actions.planning": "league.actions.play.planning",
    "league.actions.players": "league.actions.club.players",
    "league.actions.prizes": "league.actions.events.prizes",
    "league.actions.ratings": "league.actions.club.ratings",
    "league.actions.rehearsals": "league.actions.events.rehearsals",
    "league.actions.repeats": "league.actions.events.repeats",
    "league.actions.restoring": "league.actions.transfer.restoring",
    "league.actions.results": "league.actions.play.results",
    "league.actions.roster": "league.actions.events.roster",
    "league.actions.rounds": "league.actions.play.rounds",
    "league.actions.rule_changes": "league.actions.events.rule_changes",
    "league.actions.scoring": "league.actions.play.scoring",
    "league.actions.seasons": "league.actions.leagues.seasons",
    "league.actions.seating": "league.actions.play.seating",
    "league.actions.seats": "league.actions.play.seats",
    "league.actions.sending": "league.actions.play.sending",
    "league.actions.slugs": "league.actions.club.slugs",
    "league.actions.stages": "league.actions.events.stages",
    "league.actions.undo": "league.actions.log.undo",
    "league.actions.undo:undo_tables_final": "league.actions.play.recalling:undo_tables_final",
    "league.api.manners": "league.api.cors",
    "league.api.manners:with_manners": "league.api.cors:with_cors",
    "league.api.scoring:Receipt": "league.api.scoring:HandAnswer",
    "league.files.grids:Line": "league.files.grids:NumberedRow",
    "league.forms.finals:GridRowForm": "league.forms.grid:GridRowForm",
    "league.reports.backups": "league.reports.transfer.backups",
    "league.reports.brackets": "league.reports.standings.brackets",
    "league.reports.calendars": "league.reports.leagues.calendars",
    "league.reports.careers": "league.reports.club.careers",
    "league.reports.club_page": "league.reports.club.club_page",
    "league.reports.clubs": "league.reports.club.clubs",
    "league.reports.console": "league.reports.events.console",
    "league.reports.door": "league.reports.events.door",
    "league.reports.drawing": "league.reports.standings.drawing",
    "league.reports.drawing:Line": "league.reports.standings.drawing:BoxSide",
    "league.reports.estimate": "league.reports.events.estimate",
    "league.reports.event_words": "league.reports.standings.event_words",
    "league.reports.exports": "league.reports.transfer.exports",
    "league.reports.fairness": "league.reports.play.fairness",
    "league.reports.fixtures": "league.reports.leagues.fixtures",
    "league.reports.freshness": "league.reports.caching.freshness",
    "league.reports.games": "league.reports.play.games",
    "league.reports.hall": "league.reports.play.hall",
    "league.reports.hand_tallies": "league.reports.club.hand_tallies",
    "league.reports.import_names": "league.reports.transfer.import_names",
    "league.reports.import_preview": "league.reports.transfer.import_preview",
    "league.reports.imports": "league.reports.transfer.imports",
    "league.reports.itineraries": "league.reports.play.itineraries",
    "league.reports.ledger": "league.reports.standings.event_results",
    "league.reports.ledger:Ledger": "league.reports.standings.event_results:EventResults",
    "league.reports.line_ups": "league.reports.standings.line_ups",
    "league.reports.live_standings": "league.reports.standings.live_standings",
    "league.reports.log": "league.reports.log.lines",
    "league.reports.lookups": "league.reports.caching.lookups",
    "league.reports.next_stage": "league.reports.standings.next_stage",
    "league.reports.night_lines": "league.reports.standings.night_lines",
    "league.reports.outline": "league.reports.transfer.outline",
    "league.reports.paper": "league.reports.play.paper",
    "league.reports.planning": "league.reports.play.planning",
    "league.reports.planning:Outlook": "league.reports.play.planning:StageProgress",
    "league.reports.players": "league.reports.play.my_night",
    "league.reports.prizes": "league.reports.standings.prizes",
    "league.reports.projector": "league.reports.play.projector",
    "league.reports.public": "league.reports.club.public",
    "league.reports.races": "league.reports.play.races",
    "league.reports.ratings": "league.reports.club.ratings",
    "league.reports.roster": "league.reports.club.roster",
    "league.reports.rounds": "league.reports.play.rounds",
    "league.reports.season_race": "league.reports.leagues.season_race",
    "league.reports.season_words": "league.reports.leagues.season_words",
    "league.reports.seasons": "league.reports.leagues.seasons",
    "league.reports.short_tables": "league.reports.leagues.short_tables",
    "league.reports.showings": "league.reports.standings.entry_totals",
    "league.reports.showings:Showing": "league.reports.standings.entry_totals:EntryTotal",
    "league.reports.showings:showings": "league.reports.standings.entry_totals:entry_totals",
    "league.reports.standings": "league.reports.standings.ranking",
    "league.reports.stored_rows": "league.reports.transfer.stored_rows",
    "league.reports.tables": "league.reports.play.at_table",
    "league.reports.wishes": "league.reports.play.wishes",
    "league.site.backup_folder": "league.runtime.backup_folder",
    "league.site.catalogs": "league.runtime.catalogs",
    "league.site.celery": "league.runtime.celery",
    "league.site.database": "league.runtime.database",
    "league.site.folders": "league.runtime.folders",
    "league.site.guards": "league.runtime.guards",
    "league.site.network": "league.runtime.network",
    "league.site.shared_cache": "league.runtime.shared_cache",
    "league.site.throttles": "league.runtime.throttles",
    "league.tables": "league.tabular",
    "league.tables.careers": "league.tabular.careers",
    "league.tables.club_listings": "league.tabular.club_listings",
    "league.tables.event_listings": "league.tabular.event_listings",
    "league.tables.exports": "league.tabular.exports",
    "league.tables.seasons": "league.tabular.seasons",
    "league.tables.standings": "league.tabular.standings",
    "league.views.organizer.club": "league.views.organizer.club.home",
    "league.views.organizer.console": "league.views.organizer.play.console",
    "league.views.organizer.door": "league.views.organizer.events.door",
    "league.views.organizer.door:paid": "league.views.organizer.events.fees:paid",
    "league.views.public.hall:sign_up_page": "league.views.public.sign_ups:sign_up_page",
    "league.views.public.hall:signed_up": "league.views.public.sign_ups:signed_up",
    "league.forms.hall:SignUpForm": "league.forms.publishing.sign_ups:SignUpForm",
    "league.views.organizer.events": "league.views.organizer.events.set_up",
    "league.views.organizer.events:estimate_event": "league.views.organizer.events.creating:estimate_event",
    "league.views.organizer.events:form_initial": "league.views.organizer.events.creating:form_initial",
    "league.views.organizer.events:new_event": "league.views.organizer.events.creating:new_event",
    "league.views.organizer.events:same_again": "league.views.organizer.events.creating:same_again",
    "league.views.organizer.fixtures": "league.views.organizer.events.fixtures",
    "league.views.organizer.games": "league.views.organizer.play.games",
    "league.views.organizer.grid": "league.views.organizer.play.grid",
    "league.views.organizer.hall": "league.views.organizer.play.hall",
    "league.views.organizer.imports": "league.views.organizer.club.imports",
    "league.views.organizer.log": "league.views.organizer.play.log",
    "league.views.organizer.organizers": "league.views.organizer.club.organizers",
    "league.views.organizer.paper": "league.views.organizer.play.paper",
    "league.views.organizer.people": "league.views.organizer.club.people",
    "league.views.organizer.prizes": "league.views.organizer.events.prizes",
    "league.views.organizer.records": "league.views.organizer.club.records",
    "league.views.organizer.roster": "league.views.organizer.events.roster",
    "league.views.organizer.seasons": "league.views.organizer.club.seasons",
    "league.views.organizer.seating": "league.views.organizer.play.seating",
    "league.views.organizer.sharing": "league.views.organizer.events.sharing",
    "league.views.organizer.stages": "league.views.organizer.events.stages",
    "league.views.organizer.welcome": "league.views.organizer.club.welcome",
    "league.views.public.events:event_for": "league.views.public.access:event_for",
}


def _today(former: str) -> str:
    return FORMER.get(former, former)


_RENAMED = {
    (_today(module), name): today
    for former, today in FORMER.items()
    for module, _, name in [former.partition(":")]
    if name
}


def _attribute(module: ModuleType, name: str) -> Any:
    """A module that became a folder passes on what it doesn't have to the file that it became."""
    if today := _RENAMED.get((module.__name__, name)):
        path, _, attribute = today.partition(":")
        return getattr(import_module(path), attribute)
    is_passed_on = module.__name__ in FORMER and not name.startswith("_")
    if is_passed_on and not PathFinder.find_spec(name, module.__path__):
        return getattr(import_module(FORMER[module.__name__]), name)
    raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")


class _Alias(Loader):
    def exec_module(self, module: ModuleType) -> None:
        """The old path is the very same module, so nothing in it runs twice."""
        sys.modules[module.__name__] = import_module(FORMER[module.__name__])


class _WithFormerNames(Loader):
    def __init__(self, real: ModuleSpec) -> None:
        self.real: Any = real.loader

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        module.__spec__.loader = module.__loader__ = self.real
        self.real.exec_module(module)
        vars(module)["__getattr__"] = partial(_attribute, module)


class _Finder(MetaPathFinder):
    watched = {*FORMER, *(module for module, _name in _RENAMED)}

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in self.watched:
            return None
        stayed = name not in FORMER or FORMER[name].startswith(f"{name}.")
        real = PathFinder.find_spec(name, path) if stayed else None
        if real is None:
            return ModuleSpec(name, _Alias())
        real.loader = _WithFormerNames(real)
        return real


sys.meta_path.insert(0, _Finder())
