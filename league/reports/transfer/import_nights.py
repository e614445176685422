"""Compare a file's nights with the club's: each is new, the same, or changed."""

import datetime
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import count

from django.utils.translation import gettext as _

from games.refusal import Refusal
from league.files.problems import Ambiguous
from league.files.readings import Reading
from league.models import Club, Import, ImportedNight, Season
from league.names import LONGEST_NAME, name_key
from league.reports.transfer.import_dates import date_the_nights, moves_nights
from league.reports.transfer.import_preview import FileNight, Preview
from league.reports.transfer.import_strangers import ask_about_strangers, offered_for_strangers
from league.reports.transfer.night_differences import changes_to
from league.reports.transfer.night_pairing import OTHER_NIGHTS, WEEK, Pairing
from league.reports.transfer.night_results import Who, results_in, who_is
from league.reports.transfer.stored_nights import (
    StoredNight,
    last_changes_to_results,
    likely_week_1,
    nights_of,
    nights_to_compare,
    week_1_of,
)

LATEST_SEARCHED = 400


def with_the_season(club: Club, reading: Reading) -> Reading:
    """With what the season knows of its dates."""
    nights = nights_of(club.events.filter(season__key=name_key(reading.season))) if reading.season else []
    week_1 = week_1_of(nights) or (None if reading.date else likely_week_1(nights))
    return replace(reading, week_1=week_1, season_dates=[each.first_date for each in nights])


def find_stored_nights(found: Preview, club: Club, *, is_a_sheet: bool) -> None:
    """Fills in `found.compared`."""
    reading, links = found.reading, _links(found)
    for night in found.nights:
        told = night.date or reading.date
        results = results_in(night, reading.rules, _taking(links))
        found.compared.append(
            FileNight(night, night.title or reading.name, told or club.today(), told, results)
        )
    dates, is_pinned = [each.date for each in found.compared], found.compared[0].told_date and not is_a_sheet
    stored = nights_to_compare(
        club, dates, name_key(reading.season), latest=0 if is_pinned else LATEST_SEARCHED
    )
    Pairing(found.compared, stored, reading, offered_for_strangers(found), is_a_sheet=is_a_sheet).pair_up()
    ids = [each.stored.event.pk for each in found.compared if each.stored]
    if ids and club.imports.filter(state=Import.State.RUNNING, events__in=ids).exists():
        raise Refusal("importing", "An import is under way. Wait for it, or undo it, and then try again.")
    _warn_of_nights_gone(found, stored)


def _warn_of_nights_gone(found: Preview, stored: Sequence[StoredNight]) -> None:
    """Those from among its nights. A sheet may well drop its oldest, or be an old copy."""
    kept = [each.stored for each in found.compared if each.stored]
    sheets = {(each.event.name, each.season) for each in kept}
    dates = [each.stored.event.date if each.stored else each.date for each in found.compared]
    words = _("“{name}” of {date} is no longer in the file. It stays in the club, with its scores.")
    found.warnings += [
        words.format(name=each.event.name, date=each.event.date)
        for each in stored
        if each.note and (each.event.name, each.season) in sheets and each not in kept
        if min(dates) < each.event.date < max(dates)
    ]


def _links(found: Preview) -> dict[Who, Who]:
    """A pair that this import links to its players is stored as a title until then."""
    return {who_is("", names): who_is(pair.title) for pair, names in found.links.items()}


def _taking(meant: Mapping[Who, Who]) -> Callable[[Who], Who]:
    def taken_for(who: Who) -> Who:
        return meant.get(who) or Who().union(*(meant.get(Who([each]), [each]) for each in who))

    return taken_for if meant else lambda who: who


def as_the_club_has_it(found: Preview, *, is_a_sheet: bool) -> Reading:
    """A sheet's new nights go on from those that the club has, in their season."""
    reading = found.reading
    stored = [(each.night, each.stored) for each in found.compared if each.stored]
    if not stored and OTHER_NIGHTS in map(reading.answers.get, reading.asked):
        return replace(reading, week_1=None)
    if reading.again or not (stored and is_a_sheet):
        return reading
    season, adds = stored[-1][1].event.season, len(stored) < len(found.compared)
    if season and (not reading.season or (adds and _is_said_to_go_on(reading, season))):
        reading = replace(reading, season=season.name)
    for night, kept in stored:
        if night.is_dated_by_week and night.week is not None:
            given = reading.date if moves_nights(reading) else None
            return replace(reading, week_1=given or kept.first_date - (night.week - 1) * WEEK)
    return reading


def _is_said_to_go_on(reading: Reading, season: Season) -> bool:
    """A season that the club doesn't have may be a slip for this one."""
    key = name_key(reading.season)
    if key == season.key or season.club.seasons.filter(key=key).exists():
        return False
    words = _("The club has this sheet's earlier nights in the season {other}. Where do the new ones go?")
    ways = {
        "same": _("In {season}, with the others").format(season=season.name),
        "new": _("In a new season, {season}").format(season=reading.season),
    }
    return (
        reading.answer_to(Ambiguous(words.format(other=season.name), f"season-{season.pk}", ways)) == "same"
    )


def compare_nights(found: Preview, club: Club) -> None:
    """Leaves in `found.nights` only those that are to be added."""
    _leave_out_the_deleted(found, club)
    reading, nights = found.reading, found.compared
    if likely := ask_about_strangers(found, nights):
        for each in nights:
            each.results = results_in(each.night, reading.rules, _taking(_links(found) | likely))
    for each in nights:
        if each.stored:
            each.changes = changes_to(each.stored, each.night, each.results, reading.rules)
    steps = last_changes_to_results([each.stored.event.pk for each in found.changed if each.stored])
    for each in nights:
        each.last_change = steps.get(each.stored.event.pk) if each.stored else None
        is_wanted = reading.overwrite if each.is_scored_here else reading.update
        each.is_updated = is_wanted and each.is_changed and each.changes.can_be_taken
        each.is_added = not each.stored or (reading.again and not each.is_updated)
    if not reading.again:
        date_the_nights(found)
    staying = {each.stored.event.date for each in nights if each.stored and not each.is_moved}
    for each in found.added:
        if reading.again or each.date in staying:
            each.name = free_name(club, each.name, each.date)
    found.nights, found.dates = [each.night for each in found.added], [each.date for each in found.added]
    _keep_names_in_use(found)
    _warn_of_other_seasons(found)


def _leave_out_the_deleted(found: Preview, club: Club) -> None:
    """A night of this sheet that was deleted on the site comes back only if the organizer says so."""
    if found.is_a_repeat or not (kept := next((each for each in found.compared if each.stored), None)):
        return
    assert kept.stored
    deleted = ImportedNight.objects.filter(source__club=club, source__state=Import.State.DONE, event=None)
    dates, shift = set(deleted.values_list("date", flat=True)), kept.stored.first_date - kept.date
    words = _("The night of {date} was imported before, and then deleted here. Should it come back?")
    ways = {"no": _("No, leave it out"), "yes": _("Yes, add it again")}
    for each in [each for each in found.compared if not each.stored]:
        date = each.date + shift if each.night.is_dated_by_week else each.date
        question = Ambiguous(words.format(date=date), f"deleted-{each.night.week or date}", ways)
        if date in dates and found.reading.answer_to(question) == "no":
            found.compared.remove(each)
            found.deleted.append(each)


def free_name(club: Club, name: str, date: datetime.date) -> str:
    """For a night that is imported a second time."""
    taken = set(map(name_key, club.events.filter(date=date).values_list("name", flat=True)))
    names = (f"{name[: LONGEST_NAME - 6]} ({number})" if number > 1 else name for number in count(1))
    return next(each for each in names if name_key(each) not in taken)


def _keep_names_in_use(found: Preview) -> None:
    """A newcomer to a stored night joins the club only if that change is taken."""
    if len(found.added) < len(found.compared):
        used = {person for each in (*found.added, *found.updated) for person in each.results.totals}
        found.new_names = [name for name in found.new_names if name_key(name) in used]
        found.new_titles = [title for title in found.new_titles if who_is(title) <= used]


def _warn_of_other_seasons(found: Preview) -> None:
    seasons = (each.stored.event.season for each in found.compared if each.stored and not each.is_added)
    words = _("The nights that the club has in the season {other} stay there. The new ones go in {season}.")
    for other in dict.fromkeys(filter(None, seasons)) if found.reading.season and found.added else ():
        if other.key != name_key(found.reading.season):
            found.warnings.append(words.format(other=other.name, season=found.reading.season))
