"""What becomes of the roster when a format or game wants entries of another size."""

from django.utils.translation import gettext as _

from games.rules.wording import counted, listed
from league.actions.events.roster import add_to_roster, fits
from league.actions.log.changes import Change, row_key
from league.actions.steps.paid_fees import divide_fee, fix_fees, rescaled
from league.models import Event
from league.reports.who.roster import displaced_players


def refit_roster(change: Change, event: Event, old_size: int) -> None:
    """Partners can go on as single players. Who partners whom is the organizer's to say."""
    stage = event.stages.current()
    field = [] if stage.format.takes_squads else stage.field()
    misfits = [entry for entry in field if not fits(entry.entrant, stage.entry_size)]
    people = [player for entry in misfits for player in entry.players]
    singles = []
    if stage.entry_size == 1:
        alone = [each.player.person for each in event.singles.filter(set_aside=False)]
        singles = list(dict.fromkeys([*people, *alone, *displaced_players(event)]))
    if singles:
        names = listed([player.name for player in singles])
        lines = [_("These are entered one by one instead: {names}.").format(names=names)]
    elif people:
        lines = [_("Their names wait on the next page, for you to say who plays with whom.")]
    else:
        lines = []
    paid = (
        []
        if stage.format.takes_squads
        else list(event.paid_entries().exclude(pk__in=[each.pk for each in misfits]))
    )
    payers = [each for each in (*misfits, *paid) if each.paid]
    is_resized = bool(old_size) and not stage.format.takes_squads
    prices = rescaled(event, old_size, stage.entry_size) if is_resized else {}
    if misfits:
        lines.insert(
            0, _("These come off the list: {names}.").format(names=listed([each.name for each in misfits]))
        )
    if payers:
        lines.append(_("Paid fees stay on the treasurer's sheet, and count for whoever paid them."))
    if prices:
        lines.append(
            _("The price of an entry, and its part of the pot, change so that each player pays the same.")
        )
    if misfits or prices:
        question = _("With these settings, each entry is {size}. Save them?").format(
            size=counted(stage.entry_size, "player")
        )
        change.by.must_confirm(question, lines, _("Save the settings"))
    # Later entries rely on the format, which stands for their size even where only the game has changed.
    change.writes.add(f"{row_key(stage)}:format_key")
    expected = [each for each in payers if each.set_aside and not each.called_off]
    for entry in misfits:
        change.set(entry, set_aside=True)
    fix_fees(change, payers, old_size if is_resized else stage.entry_size, stage.entry_size)
    for entry in payers:
        if entry.partnership_id and not fits(entry.entrant, stage.entry_size):
            divide_fee(change, entry, is_expected=entry in expected)
    change.set(event, **prices)
    if singles:
        add_to_roster(change, event, singles)
