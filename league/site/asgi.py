"""What a laptop's server runs. It keeps screens, and slow phones, out of the way of a hand."""

from collections.abc import Awaitable, Callable
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

from league.runtime.guards import MOST_BYTES, MOST_BYTES_UPLOADED
from league.runtime.phone_switch import PhoneSwitch
from league.runtime.polls import is_a_poll, polls

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

THREADS = 16


class Laptop:
    """Python runs one thread at a time, so polls that need Django share one: under load, they wait."""

    def __init__(self) -> None:
        site: Any = polls.in_front_of(get_wsgi_application())
        self._for_polls: Any = WSGIMiddleware(site, workers=1)
        self._for_the_rest: Any = WSGIMiddleware(site, workers=THREADS)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        # WSGI can't tell X_Forwarded_For, which a visitor may send, from the proxy's own header.
        scope["headers"] = [each for each in scope["headers"] if b"_" not in each[0]]
        environ = {
            f"HTTP_{name.decode().upper().replace('-', '_')}": value.decode("latin-1")
            for name, value in scope["headers"]
        }
        environ |= {
            "REQUEST_METHOD": scope["method"],
            "PATH_INFO": scope["path"],
            "QUERY_STRING": scope["query_string"].decode("latin-1"),
        }
        if (switch := PhoneSwitch.current) and scope["client"] and scope["server"]:
            switch.see_request(environ.get("HTTP_HOST", ""), scope["client"][0], scope["server"][0])
        if answer := polls.recall(environ):
            headers = [(name.encode(), value.encode("latin-1")) for name, value in answer.headers]
            await send({"type": "http.response.start", "status": answer.status, "headers": headers})
            await send({"type": "http.response.body", "body": answer.body})
        elif is_a_poll(environ):
            await self._for_polls(scope, receive, send)
        elif int(environ.get("HTTP_CONTENT_LENGTH", 0)) > MOST_BYTES:
            await self._for_the_rest(scope, receive, send)
        else:
            await self._when_whole(scope, receive, send)

    async def _when_whole(self, scope: Message, receive: Receive, send: Send) -> None:
        """A phone on weak Wi-Fi gets no thread until all of its form has come."""
        body, message = bytearray(), Message(more_body=True)
        while message.get("more_body") and len(body) <= MOST_BYTES:
            if (message := await receive()).get("type") == "http.disconnect":
                return
            body += message["body"]
        # One that is too long, and didn't say so, is given a length that every page refuses.
        length = len(body) if len(body) <= MOST_BYTES else MOST_BYTES_UPLOADED + 1
        scope["headers"] = [each for each in scope["headers"] if each[0] != b"content-length"]
        scope["headers"].append((b"content-length", b"%d" % length))

        async def whole() -> Message:
            return {"type": "http.request", "body": bytes(body)}

        await self._for_the_rest(scope, whole, send)
