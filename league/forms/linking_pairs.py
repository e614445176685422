"""Choose which pairs to link to their players, and say who the doubtful names are."""

from django.http import QueryDict
from django.utils.translation import gettext as _

from league.forms.base import Form
from league.forms.doubts import answers_in, doubt_field
from league.models import Club
from league.names import name_key
from league.reports.club.unlinked_pairs import plan_links


class LinkingForm(Form):
    """With `only`, it is about the one pair that has that id."""

    def __init__(self, data: QueryDict | None, club: Club, only: str) -> None:
        super().__init__(data)
        self.same = answers_in(data or {})
        plan = plan_links(club, self.same, [int(only)] if only.isdecimal() and len(only) < 19 else None)
        self.links, self.new_names = plan.links, plan.new_names
        self.in_doubt = {doubt.name for doubt in plan.doubts if doubt.key not in self.same}
        self.ticked = [
            each.pair.pk
            for each in self.links
            if (
                str(each.pair.pk) in data.getlist("pair")
                if data
                else each.written.is_sure and not each.obstacle
            )
        ]
        titles = {name_key(name): each.pair.title for each in self.links[::-1] for name in each.written.names}
        for number, doubt in enumerate(plan.doubts):
            words = (
                _("In {pair}, who is {name}?")
                if doubt.others[1:]
                else _("In {pair}, is {name} the same as {other}?")
            )
            label = words.format(pair=titles[doubt.key], name=doubt.name, other=doubt.others[0])
            self.fields[f"same {doubt.key}"] = doubt_field(doubt, label, number)
