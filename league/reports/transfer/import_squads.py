"""What importing a sheet of teams would do: add those that are new, and fill those that have no players."""

from django.utils.translation import gettext as _

from league.files.matching import Matching, Typed, by_key
from league.models import Club
from league.names import name_key
from league.reports.transfer.import_names import match_names
from league.reports.transfer.import_preview import Preview
from league.who.resolver import Resolver


def match_squads(found: Preview, club: Club) -> None:
    meant = match_names(
        found, club, by_key(Typed(name, each.row) for each in found.squads for name in each.names)
    )
    known = {name_key(each.title): each for each in club.partnerships.current().exclude(title="")}
    empty = {key: each.title for key, each in known.items() if each.is_squad and not each.line_up}
    full = known.keys() - empty.keys()
    # A fixture list may have “Anchor” for “The Anchor”.
    typed = by_key(Typed(each.title, each.row) for each in found.squads if name_key(each.title) not in full)
    titles = Matching(typed, empty, Resolver(empty.values()), found.reading.same)
    found.doubts += titles.doubts
    listed, found.squads, team_of = found.squads, [], dict[str, str]()
    for each in listed:
        each.title = titles.meant.get(name_key(each.title), each.title)
        each.names = [meant[name_key(name)] for name in each.names]
        if (key := name_key(each.title)) not in known:
            found.squads.append(each)
        elif key in empty and (each.names or each.home):
            found.filled.append(each)
            del empty[key]
        else:
            words = _("Row {row}: the club has {name}, which stays as it is. Change it on its own page.")
            found.warnings.append(words.format(row=each.row, name=each.title))
        for name in each.names:
            if (other := team_of.setdefault(name, each.title)) != each.title:
                words = _("Row {row}: {name} is in {other} too. For two people, add an initial.")
                found.warnings.append(words.format(row=each.row, name=name, other=other))
    signed = {name for each in (*found.squads, *found.filled) for name in each.names}
    found.new_names = [name for name in found.new_names if name in signed]
