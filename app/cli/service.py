"""The arguments of `calcula engine` and `calcula serve`."""

import ipaddress
import json
import re
import sys
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from typing import Annotated

from typer import Option

from calcula.board import checks
from calcula.board.errors import FileError, QueryError, missing_extra
from calcula.board.messages import Message, quote
from calcula.cli import terminal
from calcula.cli.options import DONE, Lang
from calcula.operations.positions import DEFAULT_PAGE, MAX_PAGE
from calcula.service.host_names import ANY, host_name
from calcula.service.limits import SERVER
from calcula.solver.search import MAX_THREADS

_ORIGIN = re.compile(r"\*|null|[a-z][a-z0-9+.-]*://[^/?#@*\s]+")
_MOST_SEARCHES = 256


def engine(
    schema: Annotated[
        bool, Option("--schema", help=Message("Print the JSON Schema of queries and replies."))
    ] = False,
    lang: Lang = None,
) -> int:
    if schema:
        from calcula.service.schema import json_schema

        print(json.dumps(json_schema(), indent=2))
        return DONE
    from calcula.service.engine import Engine

    if sys.stdin is None:
        raise FileError(Message("standard input is closed"))
    # At exit a thread may still be reading, and Python aborts if that is from its own sys.stdin.
    source = open(sys.stdin.fileno(), "rb", closefd=False)  # noqa: SIM115
    Engine(source, sys.stdout.buffer, lang or "en").run()
    return DONE


def serve(
    host: Annotated[
        str, Option(metavar="ADDRESS", help=Message("Where to listen; 0.0.0.0 lets other machines in."))
    ] = "127.0.0.1",
    port: Annotated[int, Option(help=Message("The port; 0 picks a free one."))] = 8000,
    allow_origin: Annotated[
        list[str] | None,
        Option(
            metavar="ORIGIN", help=Message("Let pages from this origin call the server; may be repeated.")
        ),
    ] = None,
    allow_host: Annotated[
        list[str] | None,
        Option(
            metavar=Message("NAME"),
            help=Message("Let browsers call the server by this name; may be repeated."),
        ),
    ] = None,
    max_seconds: Annotated[
        float | None, Option(help=Message("The longest that a search may run."))
    ] = SERVER.seconds,
    max_moves: Annotated[int | None, Option(help=Message("The most moves in one reply."))] = SERVER.moves,
    max_threads: Annotated[
        int | None, Option(help=Message("The most threads that one search may ask for."))
    ] = SERVER.threads,
    searches: Annotated[int, Option(help=Message("How many long searches run at once."))] = SERVER.searches,
    queue: Annotated[int, Option(help=Message("How many more may wait."))] = SERVER.queue,
    lang: Lang = None,
) -> int:
    limits = SERVER._replace(
        seconds=checks.seconds(max_seconds, "--max-seconds"),
        moves=checks.integer(max_moves, "--max-moves", DEFAULT_PAGE, MAX_PAGE),
        threads=checks.integer(max_threads, "--max-threads", 1, MAX_THREADS),
        searches=checks.integer(searches, "--searches", 1, _MOST_SEARCHES),
        queue=checks.integer(queue, "--queue", 1, 10_000),
    )
    checks.integer(port, "--port", 0, 65_535)
    origins = [_origin(text) for text in allow_origin or ()]
    names = [_host_name(text) for text in allow_host or ()]
    if not all(map(find_spec, ("fastapi", "ifaddr", "uvicorn"))):
        raise missing_extra("calcula serve", "serve")
    from calcula.service import hosting

    hosting.host(host, port, origins, limits, partial(_announce, lang=lang or "en"), names)
    return DONE


def _announce(address: str, port: int, lang: str) -> None:
    from calcula.service.hosting import network_addresses

    bound = ipaddress.ip_address(address)
    elsewhere = []
    if bound.is_unspecified:  # It stands for every address, and is not one that a browser can open.
        address = "127.0.0.1" if bound.version == 4 else "::1"
        elsewhere = [
            Message("From another device: {url} ({interface})", url=_url(other, port), interface=interface)
            for other, interface in network_addresses(bound.version).items()
        ] or [Message("This machine has no IPv{version} address on a network.", version=bound.version)]
    here = Message("Calcula is at {url} (Ctrl-C stops it)", url=_url(address, port))
    terminal.write([[line] for line in (here, *elsewhere)], lang)
    sys.stdout.flush()
    if not bound.is_loopback:
        warning = Message("Anyone who can reach this machine can use it: there is no password.")
        terminal.write([[(warning, "yellow")]], lang, sys.stderr)


def _url(address: str, port: int) -> str:
    return f"http://[{address}]:{port}/" if ":" in address else f"http://{address}:{port}/"


def _host_name(text: str) -> str:
    """A name as browsers send it. It may be pasted from the address bar, with a scheme and a port."""
    if text == ANY:
        return text
    with suppress(UnicodeError):
        authority = text.split("://", 1)[-1].removesuffix("/")
        name, colon, port = authority.partition(":")
        if found := host_name(name.encode("idna").decode() + colon + port):
            return found
    message = Message("{text} is not a host name, such as calcula.example", text=quote(text))
    raise QueryError(message, field="--allow-host")


def _origin(text: str) -> str:
    """An origin as browsers send it, since any other spelling would silently never match."""
    origin = re.sub(r"^(http://.*):80$|^(https://.*):443$", r"\1\2", text.lower().removesuffix("/"))
    if not _ORIGIN.fullmatch(origin):
        message = Message("{text} is not an origin, such as http://localhost:5173", text=quote(text))
        raise QueryError(message, field="--allow-origin")
    return origin
