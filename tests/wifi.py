"""One phone's Wi-Fi: a proxy on loopback, in front of the test's own site, that can fail as a hall's does."""

from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlsplit


class Relay(BaseHTTPRequestHandler):
    def do_GET(self):
        wifi = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        is_post = self.command == "POST"
        if not is_post and "HX-Request" in self.headers:
            wifi.polls += 1
        if wifi.loses == "everything" or (wifi.loses == "pages" and not is_post):
            return
        if wifi.without_htmx and "htmx" in self.path:
            self.send_error(404)
            return
        with closing(HTTPConnection(wifi.site, timeout=30)) as site:
            site.request(self.command, self.path, body, dict(self.headers))
            answer = site.getresponse()
            content = answer.read()
        if is_post:
            wifi.posts.append(dict(parse_qsl(body.decode())))
        if is_post and wifi.loses == "replies" and self.path != "/join/":
            return
        with suppress(ConnectionError):
            self.send_response_only(answer.status)
            for name, value in answer.getheaders():
                if name.lower() not in ("connection", "transfer-encoding"):
                    self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

    do_POST = do_GET

    def log_message(self, *_):
        """Dropped requests are the point, and no news."""


class WiFi(ThreadingHTTPServer):
    """It `loses` None, "everything", the "replies" to what a table sends, or the "pages" asked for."""

    def __init__(self, site):
        super().__init__(("127.0.0.1", 0), Relay)
        self.site, self.address = urlsplit(site).netloc, f"http://127.0.0.1:{self.server_port}/"
        self.loses, self.without_htmx, self.posts, self.polls = None, False, [], 0


@contextmanager
def wifi_to(site):
    with WiFi(site) as wifi:
        Thread(target=wifi.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield wifi
        finally:
            wifi.shutdown()
