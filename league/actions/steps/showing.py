"""Ask before results that aren't settled are shown to others."""

from django.utils.translation import gettext as _

from league.actions.log.changes import Change
from league.reports.events.loose_ends import before_showing


def ask_before_showing(change: Change, *, live: bool = False) -> None:
    lines = [each.line() for each in before_showing(change.event, live=live)]
    change.by.must_confirm(_("Show the results before this is settled?"), lines, _("Show them anyway"))
