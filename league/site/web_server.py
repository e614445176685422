"""Uvicorn in a thread, on an address that can change while Upcard runs."""

import socket
import sys
import time
from contextlib import suppress
from threading import Event, Lock, Thread

import uvicorn

from games.refusal import Refusal
from league.runtime.phone_switch import LOOPBACK
from league.site.asgi import Laptop

SECONDS_TO_FINISH, MOST_SOCKETS = 5, 4096


class WebServer:
    def __init__(self, listener: socket.socket) -> None:
        self._config = uvicorn.Config(
            Laptop(),
            interface="asgi3",
            loop="asyncio",
            http="h11",
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=30,
            timeout_graceful_shutdown=SECONDS_TO_FINISH,
        )
        self._host, self._port = listener.getsockname()
        self._moving, self._stopped = Lock(), Event()
        _make_room_for_a_hall()
        self._serve(listener)
        Thread(target=self._keep_listening, name="listener", daemon=True).start()

    @property
    def is_running(self) -> bool:
        with self._moving:
            return self._thread.is_alive()

    def listen_on(self, host: str) -> None:
        """Move to another host, on the same port. Every connection is closed once it has had its answer."""
        with self._moving:
            self._server.should_exit = True
            while self._listener.fileno() != -1 and self._thread.is_alive():
                time.sleep(0.01)
            try:
                self._serve(socket.create_server((host, self._port)))
                self._host = host
            except OSError:
                self._serve(socket.create_server((self._host, self._port)))
                raise Refusal(
                    "port",
                    "Another program on this laptop is in the way, on port {port}. "
                    "Close other programs, or restart the laptop, and try again.",
                    port=self._port,
                ) from None

    def stop(self) -> None:
        """Requests in hand are finished first."""
        with self._moving:
            self._stopped.set()
            self._server.should_exit = True
            self._thread.join(SECONDS_TO_FINISH + 1)

    def _serve(self, listener: socket.socket) -> None:
        # Connections inherit these: answers go out at once, and a phone that has vanished is noticed.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        self._listener, self._server = listener, uvicorn.Server(self._config)
        self._thread = Thread(target=self._server.run, args=[[listener]], name="site", daemon=True)
        self._thread.start()

    def _keep_listening(self) -> None:
        """On Windows, asyncio closes the listener when a phone drops out just as it connects."""
        while not self._stopped.wait(1):
            with self._moving:
                is_lost = self._listener.fileno() == -1 and not self._stopped.is_set()
            if is_lost:
                with suppress(Refusal, OSError):
                    self.listen_on(self._host)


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


def _make_room_for_a_hall() -> None:
    """Every phone keeps a connection open."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = MOST_SOCKETS if hard == resource.RLIM_INFINITY else min(hard, MOST_SOCKETS)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
