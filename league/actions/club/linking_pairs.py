"""Link pairs that are stored as a title to their players."""

from collections.abc import Collection, Mapping

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.refusal import Refusal
from games.rules.wording import listed
from league.actions.changing import changing_club, lock_events
from league.actions.club.players import add_players
from league.actions.jobs.running import run_job
from league.actions.steps.members import give_members
from league.actors import Actor
from league.files.problems import Problems
from league.models import Club, Job
from league.reports.club.unlinked_pairs import (
    Link,
    events_of_pair,
    linked_already,
    other_peoples_copies,
    plan_links,
)


def link_pairs(club: Club, ids: Collection[int], same: Mapping[str, str], *, by: Actor) -> int:
    """Gives how many there still were to link. `same` has, for a doubtful name's key, who it is."""
    with changing_club(club):
        lock_events(club)
        plan = plan_links(club, same, ids)
        links = plan.links
        if doubt := next((each for each in plan.doubts if each.key not in same), None):
            raise Refusal("who", "Say who {name} is first.", name=doubt.name)
        if obstacle := next((each.obstacle for each in links if each.obstacle), ""):
            raise Problems([obstacle])
        by.must_confirm(
            ngettext("Link this pair to its players?", "Link these pairs to their players?", len(links)),
            _consequences(club, links, plan.new_names),
            _("Link them"),
            most=None,
        )
        jobs: list[Job] = [
            give_members(each.pair, add_players(club, each.names, bring_back=False))[1] for each in links
        ]
    for job in dict.fromkeys(jobs):
        run_job(job.pk)
    return len(links)


def _consequences(club: Club, links: list[Link], new_names: list[str]) -> list[str]:
    lines, earlier = list[str](), dict[frozenset[str], str]()
    for link in links:
        said = [
            _("“{pair}” becomes the players {names}.").format(pair=link.pair.title, names=listed(link.names))
        ]
        if events := events_of_pair(link.pair):
            words = ngettext(
                "Its result in {number} event, on {date}, counts for each of them.",
                "Its results in {number} events, the last on {date}, count for each of them.",
                len(events),
            )
            said.append(words.format(number=len(events), date=events[-1].date))
        twin = linked_already(club, link.names)
        if other := twin.name if twin else earlier.get(frozenset(link.names)):
            said.append(_("It becomes one pair with {other}, in seasons too.").format(other=other))
        words = _("The season in which it was {other} becomes a pair of its own, which you can link next.")
        said += [words.format(other=each.title) for each in other_peoples_copies(link.pair)]
        earlier.setdefault(frozenset(link.names), link.pair.title)
        lines.append(" ".join(said))
    if new_names:
        lines.append(_("These join the club as new players: {names}.").format(names=listed(new_names)))
    after = _(
        "Seasons and ratings are counted again. Events keep their scores and winners. This can't be undone."
    )
    return lines and [*lines, after]
