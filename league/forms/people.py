"""Players and partnerships: pasted lists, and one at a time."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from random import SystemRandom
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.refusal import Refusal
from games.seating import MOST_PLAYERS
from league.choices import Pasted
from league.files.pastes import pasted_lines
from league.forms.asking import Asking, field_about
from league.forms.base import Form
from league.models import Club, Partnership, Player, Stage
from league.models.people import LONGEST_CONTACT
from league.names import LONGEST_NAME, alphabetical, checked_name, name_key
from league.reports.who.crowds import Crowd
from league.reports.who.lists import member_names
from league.reports.who.members import club_resolver
from league.who.reading import has_surnames_first, members_named, pair_or_single, people_on, title_and_members

Listed = list[tuple[str, list[str]]]
A_TITLE = re.compile(r"(?i)(?:the|team|los|las|equipo) ")
EXAMPLES = {
    1: "Ann Lee\nBo Diaz\nCy Moss",
    2: "Ann Lee & Bo Diaz\n{title}: Cy Moss & Di Park",
    3: "Ann Lee & Bo Diaz & Cy Moss",
}


class NamesForm(Asking):
    """A pasted list, one entry a line, each with one of `sizes` players. `listed` is the result."""

    names = forms.CharField(widget=forms.Textarea({"rows": 5, "spellcheck": "false"}), required=False)

    def __init__(
        self,
        *args: Any,
        club: Club,
        sizes: tuple[int, ...] = (1,),
        for_an_event: bool = False,
        stage: Stage | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, **kwargs)
        self.club, self.sizes, self.for_an_event = club, sizes, for_an_event
        self.stage = stage
        self.listed: Listed = []
        self.pasted = Pasted([])
        names = self.fields["names"]
        names.label = (
            _("Type or paste names, one on each line")
            if sizes == (1,)
            else _("Type or paste partnerships, one on each line")
        )
        names.widget.attrs["placeholder"] = EXAMPLES[sizes[0]].format(title=_("The Aces"))
        lines = len((self["names"].value() or "").splitlines())
        names.widget.attrs["rows"] = min(max(5, lines + 1), 25)

    def clean(self) -> dict[str, Any]:
        with self.showing_refusals():
            text = self.cleaned_data.get("names", "")
            lines = pasted_lines(text, of_pairs=self.sizes != (1,), members=self._members)
            if not (lines or self.cleaned_data.get("known") or self.errors):
                raise forms.ValidationError({"names": _("Type at least one name.")})
            groups = self._of_players(lines) if self.sizes == (1,) else list(map(self._entry, lines))
            if (
                sum(len(names) for _title, names in groups) if self.sizes == (1,) else len(groups)
            ) > MOST_PLAYERS:
                raise forms.ValidationError(
                    {"names": _("Add at most {most:,} at a time.").format(most=MOST_PLAYERS)}
                )
            wider = Crowd(self.stage).players if self.stage else None
            typed = (name for _title, names in groups for name in names)
            meant = self.all_meant(club_resolver(self.club), typed, wider)
            groups = self._told_apart([(title, [meant[name] for name in names]) for title, names in groups])
            if self.sizes == (1,):
                self.listed = [("", [name]) for _title, names in groups for name in names]
                self.pasted = self._with_companies(groups) if self.for_an_event else Pasted(self.listed)
            else:
                self.pasted = self._paired_off(groups)
                self.listed = [(title, list(names)) for title, names in self.pasted.listed]
            self.pasted = replace(self.pasted, slips=self.slips)
        return self.cleaned_data

    @cached_property
    def _members(self) -> dict[str, str]:
        return member_names(self.club)

    def _answer(self, key: str, question: str, answers: dict[str, str], help_text: str = "") -> str:
        return self.ask(
            f"ask_{key}", question, answers, gettext("Choose one, and send the list again."), help_text
        )

    def _of_players(self, lines: list[str]) -> Listed:
        """Names with an “and” between them stay together, under the label before a colon."""
        groups, surname_first = Listed(), has_surnames_first(lines)
        for line in lines:
            label, _colon, members = line.rpartition(":") if " & " in line else ("", "", line)
            groups += [
                (label * (len(names) > 1), [checked_name(name, "names") for name in names])
                for names in people_on(members, surname_first=surname_first, members=self._members)
            ]
        if not (groups or self.cleaned_data.get("known")):
            raise Refusal("no_name", "Type at least one name.", field="names")
        return groups

    def _with_companies(self, groups: Listed) -> Pasted:
        companies = [(label, names) for label, names in groups if len(names) > 1]
        if not (bare := next((names for label, names in companies if not label), None)):
            return Pasted(self.listed, companies)
        answer = self._answer(
            "together",
            gettext("Here each player is ranked alone. What about {names}?").format(names=" & ".join(bare)),
            {
                "apart": gettext("Just separate players"),
                "start": gettext("Partners in the first round"),
                "team": gettext("Ranked as a team too"),
                "both": gettext("Partners in the first round, and ranked as a team too"),
            },
            gettext("To keep partners together all night, choose another format, such as Ladder."),
        )
        if answer == "apart":
            return Pasted(self.listed, [each for each in companies if each[0]])
        return Pasted(self.listed, companies, answer in ("start", "both"), answer in ("team", "both"))

    def _paired_off(self, groups: Listed) -> Pasted:
        """Of those who came alone, any who are left over wait for a partner."""
        size, alone = (
            self.sizes[0],
            list(dict.fromkeys(names[0] for _title, names in groups if len(names) == 1)),
        )
        question = gettext("{count} came alone. Pair them off").format(count=len(alone))
        ways = {"order": gettext("In the order listed"), "lot": gettext("By lot")}
        if len(alone) >= size and self._answer("singles", question, ways) == "lot":
            SystemRandom().shuffle(alone)
        paired = len(alone) - len(alone) % size
        made = [("", alone[at : at + size]) for at in range(0, paired, size)]
        return Pasted([*(each for each in groups if len(each[1]) > 1), *made], alone=alone[paired:])

    def _entry(self, line: str) -> tuple[str, list[str]]:
        title, members = title_and_members(line)
        may_be_alone = self.for_an_event and not title
        written = pair_or_single(members, self._members) if may_be_alone else members_named(members)
        names = [checked_name(name, "names") for name in written]
        came_alone = self.for_an_event and len(names) == 1 and not (title or A_TITLE.match(line))
        if len(names) not in self.sizes and not came_alone:
            raise Refusal(
                "members",
                "“{line}” should name {sizes} players. Write it like “{example}”.",
                field="names",
                line=line,
                sizes=_("{fewest} to {most}").format(fewest=self.sizes[0], most=self.sizes[-1]),
                example=EXAMPLES[self.sizes[0]].splitlines()[0],
            )
        return title, names

    def _told_apart(self, listed: Listed) -> Listed:
        """Ask about each name that comes twice. Different people are numbered: Ann Lee, Ann Lee (2)."""
        seen = Counter[str]()
        for _title, names in listed:
            for at, name in enumerate(names):
                seen[name_key(name)] += 1
                if (nth := seen[name_key(name)]) > 1 and self._is_another_person(name):
                    names[at] = f"{name} ({nth})"
        return listed

    def _is_another_person(self, name: str) -> bool:
        answer = self.ask(
            field_about(name, "twice"),
            gettext("{name} is on the list more than once").format(name=name),
            {"one": gettext("One person"), "two": gettext("Different people")},
            gettext("Is that one person, or different people?"),
            gettext("The second becomes “{name} (2)”, unless you add an initial above.").format(name=name),
        )
        return answer == "two"


class RosterForm(NamesForm):
    """The pasted list, with a tick box for each of the club's own who isn't in yet."""

    known = forms.TypedMultipleChoiceField(
        label=_("From the club"), coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, *args: Any, offered: Iterable[Player | Partnership], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offered = {each.pk: each for each in sorted(offered, key=lambda each: alphabetical(each.name))}
        ticks = self.fields["known"]
        assert isinstance(ticks, forms.ChoiceField)
        ticks.choices = [(pk, each.name) for pk, each in self.offered.items()]

    @property
    def ticked(self) -> list[Player | Partnership]:
        return [self.offered[pk] for pk in self.cleaned_data["known"]]


class PlayerForm(Form):
    name = forms.CharField(label=_("Name"), max_length=LONGEST_NAME)
    contact = forms.CharField(
        label=_("Phone or email"),
        max_length=LONGEST_CONTACT,
        required=False,
        help_text=_("Only organizers see it."),
    )
    retired = forms.BooleanField(
        label=_("Retired: keep their results, but don't offer them for new events"), required=False
    )


class PartnershipForm(Form):
    title = forms.CharField(
        label=_("Name"),
        max_length=LONGEST_NAME,
        required=False,
        help_text=_("Leave it empty to go by the players' names."),
    )
    retired = forms.BooleanField(
        label=_("Retired: keep its results, but don't offer it for new events"), required=False
    )


class MergeForm(Form):
    def __init__(self, *args: Any, player: Player, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        others = player.club.players.filter(erased=False).exclude(pk=player.pk)
        self.fields["other"] = forms.ModelChoiceField(others, label=_("Their other record"), empty_label="–")
