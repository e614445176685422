"""Waitress, set up for a hall full of phones."""

import gc
import socket
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from typing import Any, cast
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver
from waitress.channel import HTTPChannel
from waitress.server import create_server
from waitress.task import WSGITask

from games.refusal import Refusal
from league.runtime.guards import MOST_BYTES_UPLOADED
from league.runtime.phone_switch import LOOPBACK, PhoneSwitch
from league.site.hands_first import HandsFirst

# Most threads only hold a poll that waits for its turn, so that a hand finds a free one.
THREADS, MOST_KEPT_OPEN = 32, 40


class _Task(WSGITask):
    def set_close_on_finish(self) -> None:
        """Waitress hangs up after an answer with no length, even a 304, so each poll would connect anew.

        That doubles a poll's time. In a full hall it is the lesser cost, for waitress looks at every open
        connection at every turn.
        """
        asked = cast(Any, self.request).headers.get("CONNECTION", "").lower() == "close"
        is_crowded = len(cast(Any, self.channel).server.active_channels) > MOST_KEPT_OPEN
        if self.has_body or asked or is_crowded or self.version != "1.1":
            super().set_close_on_finish()


class _Channel(HTTPChannel):
    task_class = _Task


def settle_memory() -> None:
    """Call this once the site is loaded.

    Searching it for garbage would take a third of the standings' time.
    """
    get_resolver().url_patterns  # noqa: B018 - loads every view
    gc.freeze()
    gc.set_threshold(50_000, 10, 10)


def _without_bodies_for_head(application: WSGIHandler) -> WSGIApplication:
    """Django leaves that to the server and waitress to the application.

    A client that keeps the connection would take the body for its next answer.
    """

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        response: Any = application(environ, start_response)
        if environ["REQUEST_METHOD"] != "HEAD":
            return cast(Iterable[bytes], response)
        response.close()
        return ()

    return answer


def _watching_for_phones(application: WSGIApplication) -> WSGIApplication:
    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if switch := PhoneSwitch.current:
            switch.see_request(environ.get("HTTP_HOST", ""), environ["REMOTE_ADDR"])
        return application(environ, start_response)

    return answer


def web_server(listener: socket.socket) -> Any:
    connections: dict[int, Any] = {}
    server: Any = create_server(
        _watching_for_phones(HandsFirst(_without_bodies_for_head(get_wsgi_application()))),
        map=connections,
        sockets=[listener],
        threads=THREADS,
        ident="Upcard",
        # Behind our own proxy, Django must hear from it that the request came by HTTPS.
        clear_untrusted_proxy_headers=not settings.SITE_URL,
        max_request_body_size=2 * MOST_BYTES_UPLOADED,
        # Spilling to a temporary file would fail on a full disk.
        outbuf_overflow=16 * 1024 * 1024,
        **_room_for_a_hall(),
    )
    server.channel_class, server.connections = _Channel, connections
    settle_memory()
    # A hand gives way at each of its queries, and by default waits 5 ms each time while a page is being made.
    sys.setswitchinterval(0.0005)
    return server


def _between_turns(server: Any, change: Callable[[], None]) -> None:
    """Only the server's own thread may touch its sockets. This waits until it has."""
    done: Future[None] = Future()

    def carry_out() -> None:
        try:
            change()
        except Exception as error:
            done.set_exception(error)
        else:
            done.set_result(None)

    server.trigger.pull_trigger(carry_out)
    done.result(timeout=10)


def listen_on(server: Any, host: str) -> None:
    """Move a running server to another host, on the same port. Back on loopback, it hangs up on phones."""
    before, port = server.socket.getsockname()

    def bind(to: str) -> None:
        listener = socket.create_server((to, port))
        listener.setblocking(False)
        server.set_socket(listener)
        server.accept_connections()

    def move() -> None:
        server.del_channel()
        server.socket.close()
        try:
            bind(host)
        except OSError:
            bind(before)
            raise Refusal(
                "port",
                "Another program on this laptop is in the way, on port {port}. "
                "Close other programs, or restart the laptop, and try again.",
                port=port,
            ) from None
        for channel in server.active_channels.values():
            if host == LOOPBACK and channel.addr[0] != LOOPBACK:
                channel.will_close = True

    _between_turns(server, move)


def stop_serving(server: Any) -> None:
    """Ends `server.run()`, from another thread."""

    def hang_up() -> None:
        for channel in list(server.active_channels.values()):
            channel.handle_close()
        server.socket.close()
        server.connections.clear()  # It runs for as long as it has any.

    server.task_dispatcher.shutdown()
    _between_turns(server, hang_up)


def listen(host: str, port: int) -> socket.socket:
    try:
        # Windows and macOS let one program have a port on every address, and another on loopback.
        with socket.socket() as probe:
            probe.settimeout(0.2)
            if port and probe.connect_ex((LOOPBACK, port)) == 0:
                raise OSError
        return socket.create_server((host, port))
    except (OSError, OverflowError):
        raise Refusal(
            "port",
            "Port {port} is in use or not allowed. Is Upcard already running? If not, try --port 8001.",
            port=port,
        ) from None


def _room_for_a_hall() -> dict[str, Any]:
    """Every phone keeps a connection open. Windows has only select(), which takes 512 sockets."""
    if sys.platform == "win32":
        return {"connection_limit": 500, "channel_timeout": 10, "cleanup_interval": 2}
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = max(soft, 4096 if hard == resource.RLIM_INFINITY else min(hard, 4096))
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    return {"connection_limit": min(files // 2, 2000), "asyncore_use_poll": True, "channel_timeout": 30}
