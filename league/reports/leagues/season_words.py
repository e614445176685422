"""A season in words."""

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules.wording import listed
from league.reports.leagues.seasons import SeasonTable
from league.reports.standings.event_words import passed_over

MOST_LEADERS_NAMED = 4


def how_it_counts(table: SeasonTable) -> list[str]:
    scheme, chosen = table.scheme, table.season.scheme
    total, *tie_breaks = scheme.measures
    order = scheme.counting.noun
    for measure in tie_breaks:
        order = _("{first}, then {second}").format(first=order, second=measure.noun)
    sentences = [_("Ranked by {measures}.").format(measures=order)]
    if "lot" not in scheme.tie_breaks:
        sentences.append(_("Those still level share a place."))
    untold = [chosen.counting.noun] * (chosen.counts_by != scheme.counts_by)
    if untold := untold + [
        each.noun for each in chosen.measures[1:] if each.key not in (scheme.counts_by, *scheme.tie_breaks)
    ]:
        sentences.append(passed_over(list(dict.fromkeys(map(str, untold)))))
    if nights := table.untold:
        words = _("These don't tell {measure}, and add nothing: {nights}.")
        named = [f"{night.name} ({date_format(night.date)})" for night in nights]
        sentences.append(words.format(measure=scheme.counting.noun, nights=listed(named)))
    if scheme.counts_by == "places":
        words = _("From first place down, a night gives {points}. Those who are level share them.")
        sentences.append(words.format(points=listed(scheme.place_points)))
    if scheme.best:
        words = ngettext(
            "Each player's best {number} night counts.",
            "Each player's best {number} nights count.",
            scheme.best,
        )
        sentences.append(words.format(number=scheme.best))
    if scheme.turning_up:
        words = _("Turning up adds {number} for every night played.")
        sentences.append(words.format(number=total.shown(scheme.turning_up)))
    if scheme.least_nights > 1:
        sentences.append(_("It takes {number} nights to qualify.").format(number=scheme.least_nights))
    return sentences


def lead(table: SeasonTable) -> str:
    """Who leads, for the top of the page."""
    leaders, nights = table.leaders, len(table.nights)
    if not leaders:
        return ""
    if len(leaders) > MOST_LEADERS_NAMED:
        return _("{number} share the lead.").format(number=len(leaders))
    if len(leaders) > 1:
        words = ngettext(
            "{names} share the lead after {number} night.",
            "{names} share the lead after {number} nights.",
            nights,
        )
    else:
        words = ngettext(
            "{names} leads after {number} night.", "{names} leads after {number} nights.", nights
        )
    return words.format(names=listed([row.name for row in leaders]), number=nights)
