"""Another program that speaks the engine protocol: starting it, asking it for actions, and ending it."""

from __future__ import annotations

import json
import os
import selectors
import signal
import subprocess
import threading
from contextlib import suppress
from time import monotonic
from typing import Any

from calcula.board.errors import CalculaError
from calcula.board.messages import Message, printable, quote
from calcula.board.notation.json_text import parse_json
from calcula.board.position import Position

# An engine may refuse these fields of a position, which the protocol's first version did not have.
_LATER_FIELDS = ("seen",)
_LONGEST_REPLY = 1 << 20
_LAST_WORDS = 400
_SECONDS_TO_QUIT = 1

# The engines that this process has running, by the key of their entrant.
running: dict[str, EngineProcess] = {}
_CLOSING = threading.RLock()  # So that no thread ends the process while another is ending an engine.


class EngineFault(Exception):
    """`what` ends a sentence that begins with the bot's name."""

    def __init__(self, what: Message, code: str) -> None:
        super().__init__(what, code)
        self.what, self.code = what, code


class EngineProcess:
    """A running program. After an `EngineFault` it is of no more use, and must be closed."""

    def __init__(self, command: tuple[str, ...], timeout: float) -> None:
        self._timeout, self._asked = timeout, 0
        self._output = self._last_words = b""
        self._unknown: tuple[str, ...] = ()
        pipe = subprocess.PIPE
        try:
            # In a session of its own it does not hear Ctrl-C, and can be ended with all that it has started.
            self._process = subprocess.Popen(command, 0, None, pipe, pipe, pipe, start_new_session=True)
        except (OSError, ValueError) as error:
            cause = printable(getattr(error, "strerror", None) or str(error))
            raise EngineFault(Message("cannot be started: {cause}", cause=cause), "bad-bot") from None
        assert self._process.stdin and self._process.stdout and self._process.stderr
        self._input, self._replies, self._errors = (
            self._process.stdin,
            self._process.stdout,
            self._process.stderr,
        )
        self._streams = selectors.PollSelector()
        self._streams.register(self._replies, selectors.EVENT_READ)
        self._streams.register(self._errors, selectors.EVENT_READ)

    def action(self, view: Position, fields: dict[str, Any]) -> Any:
        """The reply of the operation `bot`, still to be checked."""
        position = {name: value for name, value in view.to_dict().items() if name not in self._unknown}
        reply = self.ask({"op": "bot", "position": position} | fields)
        if "error" in reply and any(name in position for name in _LATER_FIELDS):
            self._unknown = _LATER_FIELDS
            return self.action(view, fields)
        if "error" in reply:
            error = reply["error"]
            said = str(error.get("message", error) if isinstance(error, dict) else error)
            what = Message("refused the query: {cause}", cause=printable(said[:_LAST_WORDS]))
            raise EngineFault(what, "bot-crashed")
        if "action" not in reply:
            raise _nonsense(json.dumps(reply))
        return reply["action"]

    def ask(self, query: dict[str, Any]) -> dict[str, Any]:
        self._asked += 1
        with suppress(BrokenPipeError):  # Reading will tell how it ended.
            self._input.write(json.dumps({"id": self._asked} | query).encode() + b"\n")
        text = self._line(monotonic() + self._timeout).decode(errors="replace")
        with suppress(CalculaError):
            if isinstance(reply := parse_json(text), dict) and reply.get("id") == self._asked:
                return reply
        raise _nonsense(text)

    def _line(self, deadline: float) -> bytes:
        """The next that is not blank. Standard error is read too, or a talkative engine would block."""
        while b"\n" not in self._output:
            if len(self._output) > _LONGEST_REPLY:
                raise _nonsense(self._output.decode(errors="replace"))
            if monotonic() >= deadline:
                what = Message("did not answer within its timeout of {seconds:g} s", seconds=self._timeout)
                raise EngineFault(what, "bot-timeout")
            for key, _ in self._streams.select(deadline - monotonic()):
                if key.fileobj is self._errors:
                    self._hear()
                elif chunk := os.read(key.fd, 1 << 16):
                    self._output = (self._output + chunk).lstrip()
                else:
                    raise self._death()
        line, _, rest = self._output.partition(b"\n")
        self._output = rest.lstrip()
        return line

    def _hear(self) -> None:
        if not (chunk := os.read(self._errors.fileno(), 1 << 16)):
            self._streams.unregister(self._errors)
        self._last_words = (self._last_words + chunk)[-_LAST_WORDS:]

    def _death(self) -> EngineFault:
        self._end()
        if any(key.fileobj is self._errors for key, _ in self._streams.select(0)):
            self._hear()
        what = Message("ended with status {status}", status=self._process.returncode)
        if said := self._last_words.decode(errors="replace").strip():
            what = Message(
                "{ending}, after writing: {text}", ending=what, text=printable(said.split("\n")[-1])
            )
        return EngineFault(what, "bot-crashed")

    def _end(self) -> None:
        """The end of its input asks it to quit. Whatever is left of it a moment later is killed."""
        if self._input.closed:
            return
        self._input.close()
        try:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_SECONDS_TO_QUIT)
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()

    def close(self) -> None:
        self._end()
        self._replies.close()
        self._errors.close()


def close(key: str) -> None:
    with _CLOSING:
        if engine := running.pop(key, None):
            engine.close()


def close_all() -> None:
    with _CLOSING:
        for key in list(running):
            close(key)


def _nonsense(text: str) -> EngineFault:
    what = Message("wrote {text}, which is not a reply with the query's id and an action", text=quote(text))
    return EngineFault(what, "bot-illegal")
