"""What going back to a backup would undo, and what it leaves as it is now."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import cached_property
from typing import Any

from django.db.models import Model, OuterRef, Subquery
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.rules import Rules
from games.rules.wording import listed
from league.files.older_formats import is_an_older_uid
from league.models import Club, Erasure, Event, LogEntry, Merge, Partnership, Player, RuleSet, Season, Verb
from league.reports.log.lines import sentences
from league.reports.transfer.backup_files import SavedClub

MOST_NAMED, MOST_STEPS_NAMED = 12, 3
OWN_SETTINGS = ("name", "about", "time_zone", "colour", "sponsors", "logo_digest")
PUBLIC_TEXTS = {
    "name": gettext_lazy("name"),
    "place": gettext_lazy("venue"),
    "contact": gettext_lazy("contact"),
    "description": gettext_lazy("description"),
    "how_to_pay": gettext_lazy("how to pay"),
    "question": gettext_lazy("sign-up question"),
    "cause": gettext_lazy("what the money is raised for"),
}
Row = dict[str, Any]


def _some(names: Iterable[str]) -> str:
    every = list(names)
    more = [_("{number} more").format(number=len(every) - MOST_NAMED)] * (len(every) > MOST_NAMED)
    return listed([*every[:MOST_NAMED], *more]) if every else ""


def _differs(row: Model, was: Row, *but: str) -> bool:
    """In its own columns, as far as the backup has them."""
    fields = [each for each in row._meta.fields if not (each.is_relation or each.name in ("id", *but))]
    return any(
        getattr(row, each.name) != each.to_python(was[each.name]) for each in fields if each.name in was
    )


def _shown_again(row: Model, was: Row, columns: Iterable[str]) -> list[str]:
    return [name for name in columns if was.get(name) and was[name] != getattr(row, name)]


class Comparison:
    """A club and a backup. The backup is read once, and the club again at each call."""

    def __init__(self, club: Club, saved: SavedClub) -> None:
        self.club, self.saved = club, saved
        self.events = list(saved.rows(Event))
        [self.settings] = saved.rows(Club)

    @cached_property
    def _steps(self) -> dict[int, set[datetime]]:
        steps = defaultdict(set)
        for event, at in self.saved.values(LogEntry, "event_id", "at"):
            steps[event].add(datetime.fromisoformat(at))
        return steps

    @cached_property
    def _players(self) -> list[Row]:
        return list(self.saved.rows(Player))

    def same_events(self) -> dict[Event, Row]:
        """By the moment of its making, for a deleted event's address is used again.

        Events made at one moment are told apart by address or, where an erasure has changed that, by id.
        """
        by_slug, by_id = ({each[key]: each for each in self.events} for key in ("slug", "id"))
        first_step = LogEntry.objects.filter(event=OuterRef("pk")).order_by("pk").values("at")[:1]
        found = dict[Event, Row]()
        for event in self.club.events.annotate(start=Subquery(first_step)):
            for was in filter(None, (by_id.get(event.pk), by_slug.get(event.slug))):
                steps = self._steps[was["id"]]
                is_alike = (was["slug"], was["date"]) == (event.slug, str(event.date))
                if event.start in steps if steps else is_alike:
                    found[event] = was
        return found

    def returning(self) -> list[Row]:
        """The backup's events that the club doesn't have now."""
        kept = {each["id"] for each in self.same_events().values()}
        return [each for each in self.events if each["id"] not in kept]

    def false_twins(self) -> set[str]:
        """Uids that mean one person in the club, and another in a backup from another site."""
        if self.saved.is_of(self.club):
            return set()
        tables = (Player.objects.filter(club=self.club), self.club.erasures.all())
        return {uid for rows in tables for uid in rows.values_list("uid", flat=True) if is_an_older_uid(uid)}

    def erasures_since(self) -> list[Erasure]:
        known = self.saved.erased - self.false_twins()
        return [each for each in self.club.erasures.all() if each.uid not in known]

    def lines(self) -> list[str]:
        return [*self._of_events(), *self._of_people(), *self._of_teams(), *self._of_the_club()]

    def _of_events(self) -> Iterator[str]:
        same = self.same_events()
        for event in self.club.events.all():
            named = {"name": event.name, "date": event.date}
            if not (was := same.get(event)):
                yield _("{name} of {date} is deleted.").format(**named)
                continue
            yield from self._of_the_log(event, self._steps[was["id"]])
            for is_so, words in (
                (was["published"] and not event.published, _("{name} of {date} stays unpublished.")),
                (event.published and not was["published"], _("{name} of {date} is no longer published.")),
                (
                    event.hide_standings and not was.get("hide_standings"),
                    _("The standings of {name} of {date} stay hidden."),
                ),
                (
                    was.get("sign_up_open") and not event.sign_up_open,
                    _("Signing up for {name} of {date} stays closed."),
                ),
            ):
                yield from [words.format(**named)] if is_so else []
            is_public = any(getattr(event, name) and was.get(name) for name in ("published", "sign_up_open"))
            if is_public and (texts := _shown_again(event, was, PUBLIC_TEXTS)):
                words = _("The public sees earlier details of {name} of {date} again: {details}.")
                yield words.format(details=listed([str(PUBLIC_TEXTS[each]) for each in texts]), **named)
        if names := _some(f"{each['name']} ({each['date']})" for each in self.returning()):
            yield _("These events come back unpublished, with new links for scoring: {names}.").format(
                names=names
            )

    def _of_the_log(self, event: Event, kept: set[datetime]) -> Iterator[str]:
        steps = event.log.exclude(verb__in=(Verb.PLANNED, Verb.REPLACED_LINKS)).values_list("pk", "at")
        if later := [pk for pk, at in steps if at not in kept]:
            words = ngettext(
                "{name} of {date} loses {number} step from its log: {steps}.",
                "{name} of {date} loses {number} steps from its log. The latest: {steps}.",
                len(later),
            )
            latest = sentences(list(event.log.filter(pk__in=later[:MOST_STEPS_NAMED])))
            quoted = listed([f"“{each}”" for each in latest])
            yield words.format(name=event.name, date=event.date, number=len(later), steps=quoted)

    def _of_people(self) -> Iterator[str]:
        twins, players = self.false_twins(), list(Player.objects.filter(club=self.club, erased=False))
        then = {each["uid"]: each for each in self._players if each["uid"] not in twins}
        uids, now = {each["id"]: each["uid"] for each in self._players}, {each.uid: each for each in players}
        merged_then = [(uids[each["kept_id"]], uids[each["gone_id"]]) for each in self.saved.rows(Merge)]
        merges = Merge.objects.filter(kept__club=self.club, kept__erased=False).order_by("id")
        merged_now = list(merges.values_list("kept__uid", "gone__uid"))
        for pairs, others, words in (
            (merged_now, merged_then, _("The merge of {gone} into {kept} is undone.")),
            (merged_then, merged_now, _("{gone} is merged into {kept} again.")),
        ):
            for kept, gone in pairs:
                if (kept, gone) not in others and {kept, gone} <= now.keys() & then.keys():
                    yield words.format(kept=now[kept].name, gone=now[gone].name)
        keys = {each["key"] for each in self._players}
        members = [each for each in players if not (each.stray or (each.merged and each.uid in then))]
        turned = [each for each in members if then.get(each.uid, {}).get("retired") == (not each.retired)]
        for words, found in (
            (_("These players are no longer retired: {names}."), [each for each in turned if each.retired]),
            (_("These players are retired again: {names}."), [each for each in turned if not each.retired]),
            (
                _("These players go, or get their earlier names back: {names}."),
                [each for each in members if each.key not in keys],
            ),
            (
                _("These players get their earlier contact details back: {names}."),
                [
                    each
                    for each in members
                    if then.get(each.uid, {}).get("contact", each.contact) != each.contact
                ],
            ),
        ):
            yield from [words.format(names=_some(each.name for each in found))] if found else []
        if self.erasures_since():
            yield _("Whatever has been erased since stays erased.")

    def _of_teams(self) -> Iterator[str]:
        uids, members = {each["id"]: each["uid"] for each in self._players}, defaultdict(set)
        for each in self.saved.rows(Partnership.members.through):
            members[each["partnership_id"]].add(uids[each["player_id"]])
        then = {
            (each["title"], frozenset(members[each["id"]])): each
            for each in self.saved.rows(Partnership)
            if not (each.get("copy_of_id") or each.get("stray"))
        }
        changed = []
        for team in self.club.partnerships.current().prefetch_related("members").order_by("id"):
            now = [each.uid for each in team.players]
            was = then.get((team.title, frozenset(now)), {})
            order = [uids[each] for each in was.get("line_up", ()) if uids.get(each) in now]
            if not was or _differs(team, was, "line_up", "provisional") or order != now[: len(order)]:
                changed.append(team.name)
        if changed:
            words = _("These partnerships and squads go, or become as they were: {names}.")
            yield words.format(names=_some(changed))

    def _of_the_club(self) -> Iterator[str]:
        club, was = self.club, self.settings
        seasons = {each["key"]: each for each in self.saved.rows(Season)}
        for season in club.seasons.all():
            if season.key not in seasons:
                yield _("The season {name} is deleted.").format(name=season.name)
            elif _differs(season, seasons[season.key], "name"):
                yield _("The season {name} gets its earlier rules back.").format(name=season.name)
        rules = {each["name"]: Rules.from_json(each["stored_rules"]) for each in self.saved.rows(RuleSet)}
        changed = [each.name for each in club.rule_sets.all() if each.rules != rules.get(each.name)]
        if names := _some(name for name in changed if name not in rules):
            yield _("These saved rules are deleted: {names}.").format(names=names)
        if names := _some(name for name in changed if name in rules):
            yield _("These saved rules become as they were: {names}.").format(names=names)
        if any(getattr(club, name) != was.get(name, "") for name in OWN_SETTINGS):
            yield _("Changes to the club's own settings and look are undone.")
        if _shown_again(club, was, ("about", "sponsors", "logo_digest")):
            yield _("The public sees the club's earlier description, sponsors or logo again.")
        if club.short_names and not was.get("short_names"):
            yield _("The public goes on seeing only first names and initials.")
