"""`calcula serve`: a socket, the application and Uvicorn, from start to Ctrl-C."""

from __future__ import annotations

import asyncio
import errno
import ipaddress
import os
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from calcula.board.errors import QueryError
from calcula.board.messages import Message, quote
from calcula.operations import answer
from calcula.service.dispatcher import Dispatcher
from calcula.service.host_names import ANY
from calcula.service.limits import Limits
from calcula.service.server import create_app

HEADERS_SECONDS = 10

_LAST_REPLIES_SECONDS = 2


def host(
    address: str,
    port: int,
    origins: Sequence[str],
    limits: Limits,
    announce: Callable[[str, int], None],
    names: Sequence[str] = (),
) -> None:
    """`announce` is told the address and the port, once the server is ready.

    `names` are the further host names that browsers may use.
    """
    with _listen(address, port) as listener:
        bound, port = listener.getsockname()[:2]
        # On a network the machine has names that nobody here can know, unless the user lists them.
        checked = names or ipaddress.ip_address(bound).is_loopback
        dispatcher = Dispatcher(limits)
        config = uvicorn.Config(
            create_app(dispatcher, origins, [*names, address.lower()] if checked else [ANY]),
            http=_Connection,
            log_level="error",
            access_log=False,
            lifespan="off",
            ws="none",
            timeout_graceful_shutdown=_LAST_REPLIES_SECONDS,
        )
        # The referee's libraries take a second to load, which no client should have to wait for.
        answer({"op": "verify", "position": {"board": ["1+1=2"]}})
        announce(bound, port)
        with suppress(KeyboardInterrupt):  # The usual way to end a server.
            _Server(config, dispatcher).run([listener])


def network_addresses(version: int) -> dict[str, str]:
    """The IPv4 or IPv6 addresses at which other machines may find this one, each with its interface."""
    import ifaddr

    found = {}
    for adapter in ifaddr.get_adapters():
        for entry in adapter.ips:
            address = ipaddress.ip_address(entry.ip if isinstance(entry.ip, str) else entry.ip[0])
            # A link-local address marks an interface with no network, or needs a zone that browsers refuse.
            if address.version == version and not (address.is_loopback or address.is_link_local):
                found[str(address)] = adapter.nice_name
    return found


class _Connection(H11Protocol):
    """Closes when a request's headers are overdue. Uvicorn would wait for them for ever."""

    _deadline: asyncio.TimerHandle

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._deadline = self.loop.call_later(HEADERS_SECONDS, self._close_if_idle)

    def on_response_complete(self) -> None:
        self._deadline.cancel()
        if not self.transport.is_closing():
            self._deadline = self.loop.call_later(HEADERS_SECONDS, self._close_if_idle)
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        super().connection_lost(exc)

    def _close_if_idle(self) -> None:
        if self.cycle is None or self.cycle.response_complete:
            self.transport.close()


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
