"""`calcula serve`: a socket, the application and Uvicorn, from start to Ctrl-C."""

from __future__ import annotations

import asyncio
import errno
import os
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress

import uvicorn

from calcula.board.errors import QueryError
from calcula.board.messages import Message, quote
from calcula.operations import answer
from calcula.service.dispatcher import Dispatcher
from calcula.service.limits import Limits
from calcula.service.server import create_app

_LAST_REPLIES_SECONDS = 2


def host(
    address: str, port: int, origins: Sequence[str], limits: Limits, announce: Callable[[str, int], None]
) -> None:
    """`announce` is told the address and the port, once the server is ready."""
    with _listen(address, port) as listener:
        dispatcher = Dispatcher(limits)
        config = uvicorn.Config(
            create_app(dispatcher, origins),
            log_level="error",
            access_log=False,
            lifespan="off",
            ws="none",
            timeout_graceful_shutdown=_LAST_REPLIES_SECONDS,
        )
        # The referee's libraries take a second to load, which no client should have to wait for.
        answer({"op": "verify", "position": {"board": ["1+1=2"]}})
        announce(*listener.getsockname()[:2])
        with suppress(KeyboardInterrupt):  # The usual way to end a server.
            _Server(config, dispatcher).run([listener])


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, dispatcher: Dispatcher) -> None:
        super().__init__(config)
        self._dispatcher = dispatcher

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Uvicorn waits for the requests in hand, so their searches are told to end first.
        await asyncio.to_thread(self._dispatcher.close)
        await super().shutdown(sockets)


def _listen(address: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        listener = socket.create_server((address, port), family=family, backlog=2048)
    except (OSError, TypeError, ValueError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            cause: str = Message("the port is in use; choose another with --port")
        else:
            cause = os.strerror(number) if number and number > 0 else Message("there is no such address")
        message = Message(
            "cannot listen on {host}, port {port}: {cause}", host=quote(address), port=port, cause=cause
        )
        raise QueryError(message, code="bad-usage") from None
    # Connections inherit this. Without it, a body waits 40 ms for its header to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
