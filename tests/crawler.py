"""Where a visitor can get from the front page, without typing an address."""

import html
import re
from collections import defaultdict, deque
from urllib.parse import urljoin, urlsplit

from django.urls import resolve

LINK = re.compile(r'<a [^>]*?href="([^"#]+)')
BUTTON = re.compile(r'\b(?:action|formaction|hx-get|hx-post|data-check)="([^"]+)"')
NOT_OPENED = ("/static/", "/api/", "/language/", "/logout/")


class Crawl:
    """`ways_in` gives, for each path, the routes of the pages that lead to it."""

    def __init__(self, browser, every=(), start="/"):
        """A route is opened once for each event or club, unless it is in `every`."""
        self.ways_in, opened, waiting = defaultdict(set), set(), deque([start])
        while waiting:
            page = browser.get(address := waiting.popleft(), follow=True)
            assert page.status_code == 200, address
            here = page.wsgi_request.path
            self.ways_in[here] |= {"a redirect"} if page.redirect_chain else set()
            links, buttons = (self._targets(each, page) for each in (LINK, BUTTON))
            for target in links + buttons:
                self.ways_in[target.path].add(resolve(here).url_name)
            for target in links:
                found = resolve(target.path)
                is_paged = target.query.startswith(("page=", "entry="))
                kind = (
                    (target.path, is_paged and target.query)
                    if found.url_name in every
                    else (found.url_name, found.kwargs.get("slug"))
                )
                if kind not in opened and "kind" not in found.kwargs and found.url_name != "download_site":
                    opened.add(kind)
                    waiting.append(target.geturl())

    @staticmethod
    def _targets(pattern, page):
        text = page.text if "html" in page["Content-Type"] else ""
        targets = (
            urlsplit(urljoin(page.wsgi_request.path, html.unescape(each))) for each in pattern.findall(text)
        )
        return [each for each in targets if not each.scheme and not each.path.startswith(NOT_OPENED)]

    @property
    def routes(self):
        return {resolve(path).url_name for path in self.ways_in}
