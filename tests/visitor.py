"""An organizer who reaches a running site over HTTP, without a browser."""

import re
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

EVENT = {"name": "Night", "date": "2026-01-20", "variant": "four", "euchre_choice": "4", "ends": "target"}
EVENT |= {"format_key": "mixer", "sit_out": "average"}


class Visitor:
    def __init__(self, site, *handlers):
        self.site = site
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(), *handlers)

    def get(self, path, body=None):
        with self.opener.open(urljoin(self.site.address, path), body, timeout=60) as response:
            return response.read().decode()

    def post(self, path, **fields):
        token = re.search(r'csrfmiddlewaretoken" value="(\w+)"', self.get("/login/"))[1]
        return self.get(path, urlencode({"csrfmiddlewaretoken": token, **fields}).encode())

    def set_up_a_night(self):
        self.post(self.site.welcome, club_name="Elm", username="Pat", password="left bower 9")
        self.post("/organize/clubs/elm/new-event/", **EVENT)
        self.post("/organize/events/night/roster/", names="Ann\nBo\nCy\nDi\nEd\nFlo\nGus\nHal\nIda")

    def console(self):
        return self.get("/organize/events/night/")
