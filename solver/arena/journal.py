"""An arena's results file: a line of settings, then a line for each deal as it ends."""

from __future__ import annotations

import json
import os
from contextlib import suppress
from functools import partial
from typing import Any, BinaryIO, Self

from calcula.board import checks
from calcula.board.errors import CalculaError, FileError
from calcula.board.game.bag import MAX_SEED, derived_seed
from calcula.board.messages import Message, Plural, Term, printable
from calcula.board.notation import atomic, files
from calcula.board.notation.json_text import parse_json
from calcula.board.position_fields import MAX_SCORE
from calcula.solver.arena.results import ArenaResult, Clock, PlayedDeal

VERSION = 1
LONGEST_LINE = 1 << 22  # Six of the longest possible games fit.

_bad_results = partial(FileError, code="bad-results")


class NotExtendedError(FileError):
    """A results file holds too few games, and cannot take more. `partial` is the result of those it holds."""

    partial: ArenaResult

    def to_dict(self, lang: str = "en") -> dict[str, Any]:
        return super().to_dict(lang) | {"partial": self.partial.to_dict()}


def has_results(path: str | os.PathLike[str] | None) -> bool:
    """Whether a run has written at least its settings there."""
    if isinstance(path, str | os.PathLike) and os.path.isfile(path):
        with suppress(OSError), open(path, "rb") as stream:
            return stream.readline(LONGEST_LINE).endswith(b"\n")
    return False


class Journal:
    """Holds the file open and locked. A file that is refused is left exactly as it was.

    One that is read-only or in use, or whose bots have changed, is read but never written.
    Without a path there is no file, and nothing is kept.
    """

    def __init__(self, path: str | os.PathLike[str] | None, settings: dict[str, Any]) -> None:
        if not isinstance(path, str | os.PathLike | None):
            raise checks.wrong(path, "out", Message("a file name"))
        self.deals: dict[int, PlayedDeal] = {}
        self._path = None if path is None else os.fspath(path)
        self._header: dict[str, Any] = {"arena": VERSION} | settings
        self._stream: BinaryIO | None = None
        self.outdated: Message | None = None  # How the bots that played differ from today's.
        self._barred: FileError | None = None  # Why nothing can be added.
        self.can_adopt = self._adopted = False  # Only its release keeps it from being extended.

    def __enter__(self) -> Self:
        if self._path is None:
            return self
        try:
            if os.path.exists(self._path) and not os.path.isfile(self._path):
                raise self._refusal(Message("it is not an ordinary file"))
            try:
                self._stream = open(self._path, "a+b", buffering=0)
            except OSError as error:
                if not has_results(self._path):
                    raise
                self._barred = files.unwritable(self._path, error)
                self._stream = open(self._path, "rb", buffering=0)
            else:
                self._lock(self._stream)
            self._resume(self._stream)
        except BaseException as error:
            self.__exit__()
            if isinstance(error, OSError | ValueError) and not isinstance(error, CalculaError):
                raise files.unwritable(self._path, error) from error
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        if self._stream is not None:
            self._stream.close()

    def adopt(self) -> None:
        """Lets another release's file be extended, once its bots are known to play as today's do."""
        assert self.can_adopt and self._stream is not None
        self._barred, self._adopted = None, True
        try:
            self._resume(self._stream)
        except OSError as error:
            raise files.unwritable(str(self._path), error) from error

    def require_room(self, held: ArenaResult) -> None:
        """Raises if no deal can be added, with the result of those that are there."""
        if self._barred is None:
            return
        message = self._barred.message
        if held.games:
            message = Plural(
                "{refusal}. It holds {count} game, with a win rate of {rate:.1%}",
                "{refusal}. It holds {count} games, with a win rate of {rate:.1%}",
                refusal=message,
                count=held.games,
                rate=held.win_rate,
            )
        error = NotExtendedError(message, code=self._barred.code, field="out")
        error.partial = held
        raise error

    def add(self, deal: PlayedDeal) -> None:
        fields = {"pair": deal.number, "seed": deal.seed, "scores": deal.scores, "clocks": deal.clocks}
        self._write(_line(fields | {"games": deal.games} if deal.games else fields))

    def _write(self, data: bytes) -> None:
        try:
            while self._stream is not None and self._barred is None and data:
                data = data[self._stream.write(data) :]
        except OSError as error:
            raise files.unwritable(str(self._path), error) from error

    def _lock(self, stream: BinaryIO) -> None:
        try:
            atomic.lock(stream)
        except BlockingIOError:
            self._barred = self._refusal(Message("another arena is writing to it"))

    def _resume(self, stream: BinaryIO) -> None:
        with open(stream.fileno(), "rb", closefd=False) as reader:
            reader.seek(0)
            line = reader.readline(LONGEST_LINE)
            if _line(self._header).startswith(line) and not line.endswith(b"\n"):  # Empty, or cut off here.
                self._write(_line(self._header).removeprefix(line))
                return
            self._check_header(line)
            for number, following in enumerate(iter(partial(reader.readline, LONGEST_LINE), b""), 2):
                try:
                    self._read_deal(following)
                except CalculaError as error:
                    if not is_cut_off(following):
                        raise self._refusal(damage(number, error)) from error
                    # The last run was cut off as it wrote this line. Its deal is played again.
                    if self._barred is None:
                        stream.truncate(reader.tell() - len(following))
                else:
                    line = following
        if not line.endswith(b"\n"):
            self._write(b"\n")

    def _check_header(self, line: bytes) -> None:
        try:
            header = read_header(line)
        except CalculaError as error:
            raise self._refusal(error.message) from None
        for name in self._header | header:
            theirs, ours = header.get(name), self._header.get(name)
            if theirs != ours and name not in ("sources", "release"):
                raise self._refusal(_difference(name, theirs, ours), "other-settings")
        if self._adopted:
            return
        # Releases take fingerprints in different ways, so a difference then does not mean an edit.
        if (release := header.get("release")) != self._header["release"]:
            self.can_adopt = self._barred is None and header.get("sources") == self._header["sources"]
            self.outdated = Message(
                "its games were played by calcula {theirs}, and this is {ours}",
                theirs=printable(str(release)),
                ours=self._header["release"],
            )
        elif header.get("sources") != self._header["sources"]:
            self.outdated = Message("a bot has been edited since")
        if self.outdated:
            self._barred = self._refusal(self.outdated, "other-settings")

    def _read_deal(self, line: bytes) -> None:
        if not line.strip():
            return
        deal = read_deal(line, self._header["seed"], len(self._header["bots"]))._replace(games=())
        if self.deals.setdefault(deal.number, deal).scores != deal.scores:
            raise _bad_results(Message("deal {deal} already has other scores", deal=deal.number))

    def _refusal(self, cause: Message, code: str = "bad-results") -> FileError:
        message = Message(
            "cannot add results to {path}: {cause}. It is unchanged; name another file",
            path=repr(self._path),
            cause=cause,
        )
        return FileError(message, code=code, field="out")


def read_header(line: bytes) -> dict[str, Any]:
    if not isinstance(header := _json(line), dict) or "arena" not in header:
        raise _bad_results(Message("it holds something other than an arena's results"))
    if header["arena"] != VERSION:
        raise _bad_results(_difference("arena", header["arena"], VERSION))
    return header


def _difference(setting: str, theirs: object, ours: object) -> Message:
    if setting == "keep":
        return Message("`keep` must be the same in every run that uses it")
    return Message(
        "it has {field} {theirs}, and this run has {ours}",
        field=printable(setting),
        theirs=_shown(theirs),
        ours=_shown(ours),
    )


def is_cut_off(line: bytes) -> bool:
    return not line.endswith(b"\n") and len(line) < LONGEST_LINE


def damage(line: int, error: CalculaError) -> Message:
    return Message("line {line} is damaged: {cause}", line=line, cause=error.message)


def read_deal(line: bytes, seed: int, bots: int) -> PlayedDeal:
    """A line after the first. A deal's number is called `pair`, from when every deal had two games."""
    fields = checks.fields(_json(line), "line", ("pair", "seed", "scores", "clocks", "games"))
    number = checks.integer(fields.get("pair"), "pair", 0, MAX_SEED)
    scores = _table(fields.get("scores"), "scores", bots, bots, -MAX_SCORE, MAX_SCORE)
    clocks = _table(fields["clocks"], "clocks", bots, 3, 0, MAX_SEED) if "clocks" in fields else ()
    games = tuple(checks.items(fields.get("games", ()), "games", bots))
    if fields.get("seed") != derived_seed(seed, number):
        raise _bad_results(Message("its seed is not that of deal {deal}", deal=number))
    return PlayedDeal(number, derived_seed(seed, number), scores, tuple(map(Clock._make, clocks)), games)


def _table(
    value: object, field: str, rows: int, columns: int, low: int, high: int
) -> tuple[tuple[int, ...], ...]:
    if isinstance(value, list) and [isinstance(row, list) and len(row) for row in value] == [columns] * rows:
        return tuple([tuple([checks.integer(cell, field, low, high) for cell in row]) for row in value])
    raise checks.wrong(value, field, Message("like {example}", example=str([[0] * columns] * rows)))


def _shown(setting: object) -> str:
    return Term("null", "sa valeur par défaut") if setting is None else printable(json.dumps(setting))


def _json(line: bytes) -> object:
    """The value on a line, or else its text, for an error to quote."""
    text = line.decode("utf-8-sig", "replace").strip()
    try:
        return parse_json(text)
    except CalculaError:
        return text


def _line(data: dict[str, Any]) -> bytes:
    return json.dumps(data).encode() + b"\n"
