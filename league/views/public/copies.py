"""A copy of a club's public pages, made by following their links as a visitor would."""

import html
import posixpath
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from urllib.parse import parse_qsl, urljoin, urlsplit

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.contrib.staticfiles import finders
from django.http import HttpRequest, QueryDict
from django.template.loader import render_to_string
from django.urls import Resolver404, resolve, reverse

from league.audience import see_the_least
from league.models import Club
from league.reports.leagues.seasons import public_seasons
from league.views.public.embeds import short_embed

COPIED = {
    *("club_home", "public_players", "player_record", "season", "season_card"),
    *("standings", "rounds", "round", "game", "race", "bracket", "fairness", "rules", "prizes"),
    *(
        "fixtures",
        "team_fixtures",
        "results",
        "averages",
        "calendar",
        "team_calendar",
        "event_embed",
        "season_embed",
    ),
    *("event_calendar", "club_logo", "club_colour"),
    *("event_table", "standings_after", "season_file", "ratings_file", "record_file"),
}
# Each of these makes a page of its own. A link with any other, such as a sort, becomes plain text.
QUERIES = {"after", "page", "all"}
LINK = re.compile(r'<(a|link|img) ([^>]*?)(href|src)="([^"]*)"')


class CopyRequest(HttpRequest):
    """Templates leave out what needs a running site."""

    is_for_a_copy = True

    def __init__(self, address: str) -> None:
        super().__init__()
        parts = urlsplit(address)
        self.method, self.path, self.path_info = "GET", parts.path, parts.path
        self.GET, self.user = QueryDict(parts.query), AnonymousUser()
        self.META["QUERY_STRING"] = parts.query


class Copy:
    def __init__(self, club: Club) -> None:
        self.home = club.get_absolute_url()
        self.waiting, self.seen = list[tuple[str, str]](), set[str]()
        self._file_for(self.home)
        for event in club.events.public(even_if_hidden=True):
            self._file_for(event.get_absolute_url())
            self._add_embed(reverse("event_embed", args=[event.slug]))
        for season in public_seasons(club):
            self._add_embed(reverse("season_embed", args=[club.slug, season.pk]))

    def _add_embed(self, address: str) -> None:
        """It is also at the path that it has on a running site, which is the one in an embed's code."""
        self._file_for(address)
        for route, name in ((address, f"{address}index.html"), (short_embed(address),) * 2):
            self._add(route, name.lstrip("/"))

    def _add(self, address: str, name: str) -> None:
        if name not in self.seen:
            self.seen.add(name)
            self.waiting.append((address, name))

    def files(self) -> Iterator[tuple[str, bytes]]:
        """Each with its path in the folder."""
        while self.waiting:
            address, name = self.waiting.pop()
            route = urlsplit(address).path
            if route.startswith(settings.STATIC_URL):
                yield name, Path(str(finders.find(route.removeprefix(settings.STATIC_URL)))).read_bytes()
                continue
            content = _as_a_visitor_gets(address)
            yield (
                name,
                self._relinked(content.decode(), address, name).encode()
                if name.endswith(".html")
                else content,
            )

    def _file_for(self, address: str) -> str | None:
        """None for what isn't copied. The club's page is the folder's front page."""
        parts = urlsplit(address)
        route, query = self.home if parts.path == "/" else parts.path, dict(parse_qsl(parts.query, True))
        name = route.removeprefix(self.home).lstrip("/")
        if not route.startswith(settings.STATIC_URL):
            if not (_is_copied(route) and query.keys() <= QUERIES):
                return None
            if route.endswith("/"):
                name += ("-".join(filter(None, chain(*sorted(query.items())))) or "index") + ".html"
        self._add(f"{route}?{parts.query}", name)
        return name

    def _relinked(self, page: str, address: str, name: str) -> str:
        def relink(link: re.Match[str]) -> str:
            target = urlsplit(html.unescape(link[4]))
            if target.scheme or target.netloc or link[4].startswith("#"):
                return link[0]
            file = self._file_for(f"{urljoin(urlsplit(address).path, target.path)}?{target.query}")
            start = f"<{link[1]} {link[2]}"
            if not file:
                return start
            return f'{start}{link[3]}="{posixpath.relpath(file, posixpath.dirname(name) or ".")}"'

        return LINK.sub(relink, page)


def site_files(club: Club | None) -> Iterator[tuple[str, bytes]]:
    """With nothing published it is one page, so that an earlier copy doesn't go on showing what was."""
    if club and has_public_pages(club):
        return Copy(club).files()
    return iter([("index.html", render_to_string("public/no_copy.html").encode())])


def has_public_pages(club: Club | None) -> bool:
    return club is not None and club.events.public(even_if_hidden=True).exists()


def _as_a_visitor_gets(address: str) -> bytes:
    """Whoever is making the copy."""
    found = resolve(urlsplit(address).path)
    answer = see_the_least(partial(found.func, **found.kwargs))(CopyRequest(address))
    return answer.content


def _is_copied(route: str) -> bool:
    try:
        return resolve(route).url_name in COPIED
    except Resolver404:
        return False
