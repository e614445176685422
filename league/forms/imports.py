"""Upload a file, and say how it is to be read."""

import codecs
from collections.abc import Mapping
from dataclasses import replace
from itertools import count, takewhile
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.rules import HOUSE_RULES, PRESETS
from games.rules.score_cards import MOST_GAMES
from league.files.grids import OLD_OFFICE
from league.files.kinds import KINDS, RESULTS, TOTALS
from league.files.own_charts import PARTNERS
from league.files.readings import Reading
from league.files.sheets import EVERY_SHEET
from league.files.texts import OFFERED
from league.forms.base import Form, date_field, radio_field
from league.forms.doubts import answers_in, doubt_field
from league.forms.import_columns import column_title, is_a_column
from league.forms.rules import RulesForm, rules_initial
from league.forms.settings import setting_fields
from league.forms.stages import RankingForm
from league.models.imports import Import
from league.names import LONGEST_NAME
from league.reports.transfer.import_preview import Preview
from league.reports.transfer.imports import preview

MOST_QUESTIONS = 100


class UploadForm(Form):
    file = forms.FileField(label=_("A file: Excel, LibreOffice, CSV or an export of Upcard"), required=False)
    pasted = forms.CharField(
        label=_("Or paste cells from a spreadsheet"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6, "spellcheck": "false"}),
    )

    def clean(self) -> dict[str, Any]:
        typed = self.cleaned_data
        if upload := typed.get("file"):
            self.name, self.content = upload.name, upload.read()
        elif typed.get("pasted", "").strip():
            self.name, self.content = gettext("Pasted cells"), typed["pasted"].encode("utf-8-sig")
        elif not self.errors:
            self.add_error("file", _("Choose a file, or paste some cells."))
        return typed


class ReadingForm(RulesForm, RankingForm):
    """`found` is the preview.

    The fields for columns and doubts come from the file, so they are added late.
    """

    sheet = forms.CharField(label=_("Sheet"), required=False, widget=forms.Select)
    encoding = forms.ChoiceField(
        label=_("If accents look wrong, read the file as"),
        required=False,
        choices={"": _("Upcard's guess")} | OFFERED,
    )
    date_order = forms.ChoiceField(
        label=_("Dates"),
        required=False,
        choices={"dmy": _("The day comes first"), "mdy": _("The month comes first")},
        widget=forms.RadioSelect,
    )
    partners = radio_field(
        _("Who are partners?"), {key: _(words) for key, words in PARTNERS.items()}, required=False
    )
    name = forms.CharField(label=_("The event's name"), max_length=LONGEST_NAME)
    date = date_field(required=False, help_text=_("Leave it empty for the file's own dates, or else today."))
    season = forms.CharField(
        label=_("Season, if any"),
        required=False,
        max_length=LONGEST_NAME,
        widget=forms.TextInput({"list": "seasons"}),
    )
    partnerships = forms.BooleanField(label=_("Each side is a fixed partnership's name"), required=False)
    published = setting_fields("event")["published"]
    update = forms.BooleanField(
        label=_("Take the file's scores for the nights that have changed"), required=False
    )
    overwrite = forms.BooleanField(
        label=_("Replace scores that were entered or corrected here with the file's"), required=False
    )
    again = forms.BooleanField(label=_("It is another event, so add it a second time"), required=False)

    def __init__(self, typed: Mapping[str, Any], draft: Import, initial: dict[str, Any]) -> None:
        """It is always bound, so that the first showing is a preview with the usual choices."""
        usual = {name: value for name, value in initial.items() if value is not None}
        data = usual | {name: typed[name] for name in typed}
        if typed:
            data = {
                name: value for name, value in data.items() if name in typed or not isinstance(value, bool)
            }
        if offered := typed.get("better"):
            data = {
                name: value for name, value in data.items() if name not in (*HOUSE_RULES, "variant_shown")
            } | _offered_rules(offered)
        super().__init__(data)
        self.draft = draft
        self.fields["kind"] = forms.ChoiceField(
            label=_("What the file holds"),
            required=False,
            choices={key: kind.title for key, kind in KINDS.items()},
        )
        mixers = draft.club.events.filter(finished=False)
        self.fields["event"] = forms.ChoiceField(
            label=_("The event to seat"),
            required=False,
            choices=[("", "–"), *((each.slug, f"{each.name}, {each.date}") for each in mixers)],
        )
        self.is_valid()
        self.data = data = dict(self.data)
        self.found = self._previewed(data)

    def _previewed(self, data: dict[str, Any]) -> Preview:
        typed = self.cleaned_data
        # What was said of the columns holds only for the kind and sheet that it was said of.
        is_same = data.get("shown") == f"{typed.get('kind')} {typed.get('sheet')}"
        columns = takewhile(lambda column: column is not None, (data.get(f"column_{at}") for at in count()))
        by_wins = typed.get("partnerships") and typed.get("kind") != TOTALS.key
        is_ranked = not self.errors and any(typed.get(field.name) for field in self.ranking)
        reading = Reading(
            [typed["kind"]] if typed.get("kind") else tuple(KINDS),
            columns=[column if is_a_column(column) else "" for column in map(str, columns)]
            if is_same
            else (),
            same=answers_in(data),
            are_people={
                key.removeprefix("people "): data[key] == "yes" for key in data if key.startswith("people ")
            },
            answers={key.removeprefix("answer "): data[key] for key in data if key.startswith("answer ")},
            changes_seen=data.get("changes_seen"),
            rules=getattr(self, "rules", Reading.rules),
            rank_by=self.rank_by("round-robin" if by_wins else "mixer") if is_ranked else [],
            **{
                name: typed[name]
                for name in (
                    "sheet",
                    "encoding",
                    "date_order",
                    "name",
                    "date",
                    "season",
                    "partnerships",
                    "published",
                    "event",
                    "partners",
                    "update",
                    "overwrite",
                    "again",
                )
                if name in typed
            },
        )
        found = preview(self.draft.club, bytes(self.draft.content), reading)
        if found.export:
            found.reading = replace(found.reading, rank_by=())
        elif found.matches and is_ranked:
            found.reading = replace(found.reading, rank_by=self.rank_by("team-league"))
        self._add_fields(found, data)
        return found

    def _add_fields(self, found: Preview, data: dict[str, Any]) -> None:
        layout, data["season"] = found.layout, found.reading.season or data.get("season")
        self.fields["sheet"].widget = forms.Select(
            choices=[("", "–")] * (not layout)
            + [(name, name) for name in found.sheets]
            + [(EVERY_SHEET, _("Every sheet, as a night of its own"))]
            * (not layout or layout.kind in RESULTS)
        )
        self.column_fields, self.questions = list[forms.BoundField](), list[forms.BoundField]()
        if layout:
            data |= {
                "kind": layout.kind.key,
                "sheet": EVERY_SHEET if found.is_every_sheet else layout.grid.name,
            }
            offered = dict.fromkeys([*layout.kind.offered, *filter(None, layout.columns)])
            if layout.kind is TOTALS:
                numbers = range(1, min(len(layout.columns), MOST_GAMES + 1))
                offered |= dict.fromkeys(f"{stem}{number}" for stem in ("game", "week") for number in numbers)
            choices = {"": _("Leave it out")} | {column: column_title(column) for column in offered}
            for at, (heading, example) in enumerate(zip(layout.headings, layout.examples, strict=True)):
                label = heading or gettext("Column {number}").format(number=at + 1)
                self.fields[f"column_{at}"] = forms.ChoiceField(
                    label=label, choices=choices, required=False, help_text=example
                )
                data[f"column_{at}"] = layout.columns[at]
                self.column_fields.append(self[f"column_{at}"])
        for key, asked in found.reading.asked.items():
            self.fields[f"answer {key}"] = radio_field(str(asked), asked.ways, required=False)
        self.readings = [self[f"answer {key}"] for key in found.reading.asked]
        most = max(MOST_QUESTIONS, sum(bool(each.evidence) for each in found.doubts))
        for doubt in found.doubts[:most]:
            words = (
                _("Row {row}: {name} is on the list more than once")
                if doubt.is_a_repeat
                else _("Row {row}: who is {name}?")
                if doubt.others[1:]
                else _("Row {row}: is {name} the same as {other}?")
            )
            label = words.format(row=doubt.row, name=doubt.name, other=doubt.others[0])
            self.fields[f"same {doubt.key}"] = doubt_field(doubt, label, len(self.questions))
            self.questions.append(self[f"same {doubt.key}"])
        self.sides = list({each.key: each for each in found.doubtful_sides[:MOST_QUESTIONS]}.values())
        unasked = found.doubtful_sides[MOST_QUESTIONS:]
        found.warnings += [each.warning for each in unasked if not each.is_taken_for_people]
        if len(found.doubts) > most:
            words = _(
                "Row {row} and later: more names are alike. They are kept apart, and can be merged later."
            )
            found.warnings.append(words.format(row=found.doubts[most].row))

    @property
    def asks_encoding(self) -> bool:
        """Plain letters read the same in all of them, and a workbook or a marked file states its own."""
        content = bytes(self.draft.content)
        is_plain = content.isascii() and b"\0" not in content
        return not (is_plain or content.startswith((b"PK", OLD_OFFICE, codecs.BOM_UTF8)))

    @property
    def can_update(self) -> bool:
        return any(each.changes.can_be_taken and not each.is_scored_here for each in self.found.changed)

    @property
    def can_overwrite(self) -> bool:
        return any(each.changes.can_be_taken and each.is_scored_here for each in self.found.changed)

    @property
    def has_unseen_sides(self) -> bool:
        return any(each.key not in self.found.reading.are_people for each in self.sides)

    @property
    def has_open_readings(self) -> bool:
        reading = self.found.reading
        return any(reading.answers.get(key) not in each.ways for key, each in reading.asked.items())

    @property
    def unanswered(self) -> bool:
        return any(
            doubt.key not in self.found.reading.same for doubt in self.found.doubts[: len(self.questions)]
        )


def _offered_rules(offered: str) -> dict[str, Any]:
    """A preset's key, and perhaps a number of deals."""
    key, _space, deals = offered.partition(" ")
    rules = PRESETS.get(key, Reading.rules)
    return rules_initial(
        replace(rules, deals=int(deals), target=None) if deals.isdecimal() and 0 < len(deals) < 3 else rules
    )
