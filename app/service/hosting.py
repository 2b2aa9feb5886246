"""`calcula serve`: a socket, the application and Uvicorn, from start to Ctrl-C."""

from __future__ import annotations

import asyncio
import errno
import ipaddress
import os
import socket
import sys
from collections.abc import Sequence
from contextlib import suppress

import uvicorn

from calcula.board.errors import QueryError
from calcula.board.messages import Message, quote
from calcula.cli import terminal
from calcula.operations import answer
from calcula.service.dispatcher import Dispatcher
from calcula.service.limits import Limits
from calcula.service.server import create_app

_LAST_REPLIES_SECONDS = 2


def host(address: str, port: int, origins: Sequence[str], limits: Limits, lang: str) -> None:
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
        _announce(listener, lang)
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


def _announce(listener: socket.socket, lang: str) -> None:
    address, port = listener.getsockname()[:2]
    url = f"http://[{address}]:{port}/" if ":" in address else f"http://{address}:{port}/"
    terminal.write([[Message("Calcula is at {url} (Ctrl-C stops it)", url=url)]], lang)
    sys.stdout.flush()
    if not ipaddress.ip_address(address).is_loopback:
        warning = Message("Anyone who can reach this machine can use it: there is no password.")
        terminal.write([[(warning, "yellow")]], lang, sys.stderr)
