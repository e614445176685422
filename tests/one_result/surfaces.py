"""Read every page, sheet, download, feed and command, and hold each against the model."""

import csv
import html
import io
import re
from fractions import Fraction

import icalendar
from django.core.management import call_command

from league.models import Fixture
from league.reports.events.results_picture import results_to_picture
from tests.nights import words
from tests.one_result.model import TITLES

HEADINGS = {
    "points": "Points",
    "wins": "Games won",
    "difference": "Point diff.",
    "high-game": "High game",
    "match-points": "Match points",
    "loners": "Loners",
}


def text(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def table_in(page, css_class):
    """Its headings and its rows, without hints and reasons."""
    [table] = re.findall(rf'<table[^>]* class="{css_class}.*?</table>', page.text, re.DOTALL)
    table = re.sub(r'<abbr.*?</abbr>|<details.*?</details>|<span class="(hint|moved).*?</span>', "", table)
    rows = re.findall(r"<tr.*?</tr>", table, re.DOTALL)
    return [[text(cell) for cell in re.findall(r"<t[hd][ >].*?</t[hd]>", row, re.DOTALL)] for row in rows]


def downloaded(browser, address):
    return list(csv.reader(io.StringIO(browser.get(address).content.decode("utf-8-sig"))))


def printed(event):
    call_command("standings", event.slug, stdout=(out := io.StringIO()))
    return [re.split(r" {2,}", line.strip()) for line in out.getvalue().splitlines()[1:]]


def number(cell):
    return Fraction(cell.replace("−", "-").replace("$", "").replace(",", "").rstrip("=") or 0)


def check_tables(model, event, browser):
    figures, places, public = model.figures(), model.places(), event.get_absolute_url()
    rows = browser.get(f"/api/v1/events/{event.slug}/standings").json()["rows"]
    assert {row["name"]: row["rank"] for row in rows} == places
    assert all(abs(row["points"] - figures[row["name"]]["points"]) < 0.006 for row in rows)
    tables = {
        "page": table_in(browser.get(public), "standings"),
        "print": table_in(browser.get(f"/organize{public}print/standings/"), "standings"),
        "embed": table_in(browser.get(f"{public}embed/"), "standings"),
        "download": downloaded(browser, f"{public}standings.csv"),
        "command": printed(event),
    }
    for surface, (headings, *lines) in tables.items():
        named = {line[1].removesuffix(" (left)"): dict(zip(headings, line, strict=True)) for line in lines}
        assert {name: number(line[headings[0]]) for name, line in named.items()} == places, surface
        for key in (each for each in model.rank_by if HEADINGS[each] in headings):
            shown = {name: number(line[HEADINGS[key]].strip("–") or "0") for name, line in named.items()}
            assert all(abs(shown[name] - figures[name][key]) < 0.006 for name in places), (surface, key)
        assert HEADINGS[model.rank_by[0]] in headings, surface
    assert tables["page"][0][2:] == tables["print"][0][2:] == tables["command"][0][2:]
    assert tables["page"][0][2:] == [each for each in tables["download"][0][2:] if each != "Why"]


def in_words(model, pk):
    score, _won, ahead, absent, _games_count = model.match(pk)
    figures = f"{max(score)}–{min(score)}"
    if len(ahead) != 1:
        return "Forfeited by both sides." if absent else f"Drawn, {figures}."
    name = model.matches()[pk][0].sides[ahead[0]][0]
    return f"Won by {name}, {'by forfeit' if absent else figures}."


def check_matches(model, event, browser, latest):
    """The card of only the `latest` match is opened."""
    public, fixtures = event.get_absolute_url(), list(Fixture.of(event))
    expected = [in_words(model, each.match_id) if model.match(each.match_id) else "" for each in fixtures]
    headings, *rows = downloaded(browser, f"{public}fixtures.csv")
    assert [row[headings.index("Result")] for row in rows if row[0]] == expected
    feed = icalendar.Calendar.from_ical(browser.get(f"{public}fixtures.ics").content).walk("VEVENT")
    assert [str(each.get("description", "")) for each in feed] == expected
    grid, listed = browser.get(f"{public}results/").text, words(browser.get(f"{public}fixtures/"))
    for fixture, result in zip(fixtures, expected, strict=True):
        if result and any(score := model.match(fixture.match_id)[0]):
            [home], [away] = model.matches()[fixture.match_id][0].sides
            assert f"<b>{score[0]}–{score[1]}</b>" in grid
            assert f"{home} home {score[0]} {away} {score[1]}" in listed
        if result and fixture.match_id == latest:
            assert result in words(browser.get(f"{fixture.get_absolute_url()}card/"))


def check_money(model, event, browser):
    public, honours = event.get_absolute_url(), model.honours()
    if model.amounts:
        rows = downloaded(browser, f"{public}prizes.csv")[1:]
        assert {(title, name): 100 * number(amount) for title, name, amount, _note in rows} == honours
        for address in (f"{public}prizes/", f"/organize{public}print/prizes/") if honours else ():
            rows = table_in(browser.get(address), "prizes")[1:]
            amounts = {(title, name): 100 * number("".join(rest)) for title, name, *rest in rows}
            assert amounts == honours, address
    sheet = words(browser.get(f"/organize{public}print/money/"))
    sign, balance = re.search(r"Balance ([-−]?)\S?([\d,.]+)", sheet).groups()
    assert 100 * number(sign + balance) == model.balance()


def check_winners(model, event, browser):
    """Of a finished event."""
    public, by_title = event.get_absolute_url(), {}
    pictured = {}
    for title, name in model.honours():
        by_title.setdefault(title, set()).add(name)
    for title, name in model.honours(with_the_podium=True):
        pictured.setdefault(title, set()).add(name)

    def named_in(pairs):
        found = {}
        for title, some in pairs:
            found.setdefault(title, set()).update(name for name in model.names if name in some)
        return found

    share = browser.get(f"/organize{public}share/").context
    titles = "|".join(map(re.escape, by_title))
    assert named_in(re.findall(rf"({titles}): (.*?)\.(?: |$)", share["paragraph"])) == by_title
    order = browser.get(f"/organize{public}reveal/").context["order"]
    assert named_in((each.title, each.who) for each in order) == by_title
    if any(model.honours().values()):
        assert named_in(re.findall(rf"^({titles}): (.*)", share["summary"], re.MULTILINE)) == by_title
        lines = results_to_picture(event).lines
        assert named_in((line.caption.split(" · ")[0], line.name) for line in lines) == pictured
    page, past = browser.get(public).text, words(browser.get(event.club.get_absolute_url()))
    for category, podium in re.findall(r'aria-label="The winners(?:: (\w+))?">(.*?)</ol>', page, re.DOTALL):
        for place, step in re.findall(r'value="(\d)">(.*?)</li>', podium, re.DOTALL):
            title = TITLES[int(place) - 1] + f" ({category})" * bool(category)
            assert named_in([(title, text(step))])[title] == pictured[title]
    firsts = [names for title, names in by_title.items() if title.startswith(TITLES[0]) and len(names) <= 4]
    assert {name for name in model.names if name in past} == set().union(*firsts)
    assert len(re.findall('aria-label="The winners', page)) == len(firsts)
