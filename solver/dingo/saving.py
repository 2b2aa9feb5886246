"""A match as JSON and as a file. Every later release must replay what this one writes."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from random import Random
from typing import Any
from zlib import crc32

from calcula.board import checks
from calcula.board.errors import NotationError
from calcula.board.game import record
from calcula.board.messages import Message
from calcula.board.notation import files
from calcula.solver.dingo.answer import as_json
from calcula.solver.dingo.match import Match

VERSION = 1
MAX_ACTIONS = 100_000  # Only Poker with many tokens could come near it.
MAX_BYTES = record.MAX_BYTES

_REQUIRED = ("version", "game", "options", "seed", "history")
_REMEMBERED = 2000  # Actions. A longer match takes too much memory to be kept between queries.

_bad_match = partial(NotationError, code="bad-game")


def to_dict(match: Match) -> dict[str, Any]:
    data = {"version": VERSION, "game": match.game, "options": match.options, "seed": match._seed}
    if match._deck is not None:
        data["deck"] = list(match._deck)
    if match._resumed is not None:
        state, (_, words, _) = match._resumed
        position = {name: value for name, value in vars(state).items() if name != "setup"}
        data["resumed"] = _sealed(data, as_json({"position": position, "chance": words}))
    return data | {"history": as_json(checks.items(match.history, "history", MAX_ACTIONS, _bad_match))}


def _sealed(data: Mapping[str, Any], resumed: Mapping[str, Any]) -> dict[str, Any]:
    """No replay vouches for a position that was taken from a pickle, so a checksum shows up any damage."""
    parts = {name: resumed.get(name) for name in ("position", "chance")}
    return parts | {
        "check": crc32(json.dumps([data["game"], data["options"], parts], sort_keys=True).encode())
    }


def _resume(match: Match, resumed: object) -> None:
    if not isinstance(resumed, Mapping) or resumed != _sealed(to_dict(match), resumed):
        raise _bad_match(Message("the position that the match goes on from is damaged"), field="resumed")

    def restored(value: Any, like: object = ()) -> Any:
        kind = frozenset if isinstance(like, frozenset) else tuple
        return kind(map(restored, value)) if isinstance(value, list) else value

    position = {
        name: restored(resumed["position"][name], value)
        for name, value in vars(match._state).items()
        if name != "setup"
    }
    match._resume(replace(match._state, **position), (Random.VERSION, tuple(resumed["chance"]), None))


@lru_cache(maxsize=64)
def _latest(start: str) -> list[Match]:
    """A place for the last match that had this start. A client sends the same one, an action longer."""
    return []


def from_dict(data: object) -> Match:
    record.check_version(data, VERSION)
    fields = checks.fields(data, "match", (*_REQUIRED, "deck", "resumed", "seats"), _bad_match)
    record.require(fields, _REQUIRED)
    history = list(checks.items(fields["history"], "history", MAX_ACTIONS, _bad_match))
    match = Match(fields["game"], fields["options"], fields["seed"], deck=fields.get("deck"))
    record.read_seats(fields, match.players)
    if fields.get("resumed") is not None:
        _resume(match, fields["resumed"])
    latest = _latest(json.dumps(to_dict(match)))
    for earlier in latest[:]:
        if as_json(earlier.history) == history[: len(earlier.history)]:
            match = earlier.copy()
    for index in range(len(match.history), len(history)):
        with record.replaying(index, "history", _bad_match):
            match.play(history[index])
    if len(history) <= _REMEMBERED:
        match._seen_by(None)
        latest[:] = [match.copy()]
    return match


def text(match: Match, seats: Sequence[str] | None = None) -> str:
    return (
        json.dumps(to_dict(match) | ({} if seats is None else {"seats": list(seats)}), separators=(",", ":"))
        + "\n"
    )


def save(match: Match, path: str | os.PathLike[str]) -> None:
    files.write_file(path, text(match))


def load(path: str | os.PathLike[str]) -> Match:
    return parse(files.read_file(path, MAX_BYTES))[0]


def parse(content: bytes) -> tuple[Match, tuple[str, ...] | None]:
    """The match in a file's content, and its `seats`."""
    data = record.read_object(content, "match")
    match = from_dict(data)
    return match, record.read_seats(data, match.players)
