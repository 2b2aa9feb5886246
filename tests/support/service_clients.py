"""Real `calcula engine` and `calcula serve` processes, and clients for them. The tests use them too."""

from __future__ import annotations

import json
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from time import monotonic, sleep
from typing import Any
from urllib.parse import urlsplit

CALCULA = [sys.executable, "-m", "calcula"]
ENGLISH = os.environ | {"LANGUAGE": "en", "FORCE_COLOR": ""}
TIMEOUT = 60

POSITION = {"board": ["8+13=21", "..x", "..9", "..=", "..9"], "rack": "1279?", "jokers": ["C3"]}
# Its moves cannot be counted in any reasonable time.
ENDLESS = POSITION | {"rack": "123456???", "rules": {"rack_size": 9, "algebraic": True, "parentheses": True}}


class Engine:
    def __init__(self, *arguments: str) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            [*CALCULA, "engine", *arguments], stdin=pipe, stdout=pipe, stderr=pipe, env=ENGLISH
        )
        self._timer = threading.Timer(TIMEOUT, self.process.kill)  # A lost reply fails, and does not hang.

    def __enter__(self) -> Engine:
        self._timer.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._timer.cancel()
        with self.process:
            self.process.kill()

    def send(self, query: bytes | dict[str, Any]) -> None:
        self.process.stdin.write((query if isinstance(query, bytes) else json.dumps(query).encode()) + b"\n")
        self.process.stdin.flush()

    def read(self) -> Any:
        return json.loads(self.process.stdout.readline())

    def ask(self, query: bytes | dict[str, Any]) -> Any:
        self.send(query)
        return self.read()


class Server:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        self.process = process
        self.url = next(word for word in process.stdout.readline().split() if word.startswith("http"))

    def connect(self) -> HTTPConnection:
        return HTTPConnection(urlsplit(self.url).netloc, timeout=TIMEOUT)

    def start(self, op: str, query: Any = None, headers: dict[str, str] | None = None) -> HTTPConnection:
        """Send a query, and leave its reply to be read."""
        connection = self.connect()
        body = query if isinstance(query, bytes) else json.dumps(query or {}).encode()
        connection.request("POST", f"/v1/{op}", body, headers or {})
        return connection

    def post(self, op: str, query: Any = None, headers: dict[str, str] | None = None) -> tuple[int, Any]:
        return finish(self.start(op, query, headers))

    def await_load(self, searching: int, queued: int) -> None:
        deadline = monotonic() + 20
        while (load := self.post("info")[1].get("load")) != {"searching": searching, "queued": queued}:
            assert monotonic() < deadline, load
            sleep(0.02)


def fetch(
    server: Server, method: str, path: str, headers: dict[str, str] | None = None
) -> tuple[int, Any, bytes]:
    with closing(server.connect()) as connection:
        connection.request(method, path, headers=headers or {})
        response = connection.getresponse()
        return response.status, response.headers, response.read()


def finish(connection: HTTPConnection) -> tuple[int, Any]:
    try:
        response = connection.getresponse()
        return response.status, json.loads(response.read())
    finally:
        connection.close()


@contextmanager
def serving(*arguments: str) -> Iterator[Server]:
    """A server on a free port of the loopback. Ctrl-C must end it in good order."""
    command = [*CALCULA, "serve", "--port", "0", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=ENGLISH) as process:
        try:
            yield Server(process)
            process.send_signal(signal.SIGINT)
            assert process.wait(TIMEOUT) == 0
        finally:
            process.kill()
