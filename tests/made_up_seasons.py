"""Made-up seasons, and the many ways in which a club's secretary writes one down."""

import csv
import datetime
import io
from dataclasses import dataclass

from tests.sheets import workbook

PEOPLE = [
    *("Ann Lee", "Bo Diaz", "Seán O'Brien", "Max Weber", "May Chen", "Hugh High", "Priya Patel"),
    *("José Muñoz", "Walt Kowalski", "June Abara", "Tess Vandenberghe", "Oksana Koval"),
]
MONTHS = "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre".split()  # noqa: SIM905
DAYS = ("lunes", "martes", "miércoles", "jueves", "viernes", "sábado", "domingo")


def ordinal(day):
    return f"{day}{'th' if 10 < day < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(day % 10, 'th')}"


# Each gives a night's heading from its week and date, and says whether the day stands before the month.
DATED = [
    (lambda week, on: on, "dmy"),
    (lambda week, on: f"{on.day} {on:%b}", "dmy"),
    (lambda week, on: f"{on:%b} {ordinal(on.day)}", "mdy"),
    (lambda week, on: f"{on:%a} {on.day} {on:%B}", "dmy"),
    (lambda week, on: f"{on:%B} {on.day}, {on.year}", "mdy"),
    (lambda week, on: f"{on.month}/{on.day}", "mdy"),
    (lambda week, on: f"{on:%d/%m/%Y}", "dmy"),
    (lambda week, on: f"{on.month}/{on.day}/{on:%y}", "mdy"),
    (lambda week, on: f"{DAYS[on.weekday()]}, {on.day} de {MONTHS[on.month - 1]} de {on.year}", "dmy"),
    (lambda week, on: f"Week {week} ({on:%b} {on.day})", "mdy"),
]
NUMBERED = [(lambda week, on, stem=stem: f"{stem}{week}", "") for stem in ("Week ", "Wk ", "W", "Semana ")]


@dataclass
class Secretary:
    """Their habits hold for the whole season."""

    shape: str
    heading: object
    date_order: str
    corner: str
    absence: str
    newest_first: bool
    weeks_ahead: int
    sums: list
    footers: list
    title: bool
    saved_as: str

    @classmethod
    def drawn(cls, lot):
        shape = lot.choice(["wide"] * 4 + ["long", "tabs"])
        ways = {"wide": DATED + NUMBERED, "long": DATED[:-1], "tabs": [*DATED[1:5], *NUMBERED]}[shape]
        return cls(
            shape,
            *lot.choice(ways),
            corner=lot.choice(["Name", "Player", "Jugador", "", "Winter 2025"]),
            absence=lot.choice(["", "", "-", "DNP", "away", "x", "abs"]),
            newest_first=lot.random() < 0.3,
            weeks_ahead=lot.choice([0, 0, 2]),
            sums=lot.sample(["Total", "Avg", "Played"], lot.randrange(3)),
            footers=lot.sample(["High score", "Average", "Total", "Players"], lot.randrange(3)),
            title=lot.random() < 0.3,
            saved_as="xlsx" if shape == "tabs" else lot.choice(["xlsx", ",", ";", "\t", "windows"]),
        )

    def write(self, first, nights):
        """`nights` has each week's points by name."""
        weeks = list(range(1, len(nights) + 1 + self.weeks_ahead * (self.shape == "wide")))
        weeks = weeks[::-1] if self.newest_first else weeks
        heads = [self.heading(week, first + datetime.timedelta(weeks=week - 1)) for week in weeks]
        scores = [nights[week - 1] if week <= len(nights) else {} for week in weeks]
        if self.shape == "tabs":
            tabs = zip(heads, scores, strict=True)
            return workbook(**{head: [["Name", "Total"], *map(list, own.items())] for head, own in tabs})
        if self.shape == "long":
            lines = [["Date", "Name", "Points"]]
            lines += [[head, *each] for head, own in zip(heads, scores, strict=True) for each in own.items()]
        else:
            lines = self._wide(heads, scores)
        return self._saved([["Elm Street Euchre Club"], []] * self.title + lines)

    def _wide(self, heads, scores):
        lines = [[self.corner, *heads, *self.sums]]
        for name in sorted({name for night in scores for name in night}):
            cells = [night.get(name, self.absence if night else "") for night in scores]
            own = [night[name] for night in scores if name in night]
            lines.append([name, *cells, *(figure(label, own) for label in self.sums)])
        for label in self.footers:
            lines.append([label, *(figure(label, list(night.values())) if night else "" for night in scores)])
        return lines

    def _saved(self, lines):
        if self.saved_as == "xlsx":
            return workbook(Scores=lines)
        if self.saved_as == ";":
            lines = [
                [str(cell).replace(".", ",") if isinstance(cell, float) else cell for cell in line]
                for line in lines
            ]
        windows = self.saved_as == "windows"
        csv.writer(text := io.StringIO(), delimiter="," if windows else self.saved_as).writerows(lines)
        return text.getvalue().encode("cp1252" if windows else "utf-8")


def figure(label, points):
    if label in ("Avg", "Average"):
        return round(sum(points) / len(points), 1)
    return {"Total": sum, "High score": max}.get(label, len)(points)


def play_a_night(lot, people, *, halves):
    came = lot.sample(people, lot.randint(len(people) - 2, len(people)))
    return {name: lot.randint(30, 70) + (0.5 if halves and lot.random() < 0.3 else 0) for name in came}
