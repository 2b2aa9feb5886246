"""The names on a score sheet: any text that can be told from the rest of its line."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import partial

from calcula.board import checks
from calcula.board.errors import NotationError
from calcula.board.messages import Message, quote
from calcula.board.position_fields import MAX_PLAYERS
from calcula.board.spelling import tidy
from calcula.board.words import fold

MAX_NAME = 40
RESERVED = ',;:[]#|"='
AND = re.compile(r"\s+(?:and|et|&)\s+", re.IGNORECASE)

_BAD_START = "0123456789+-*@'`?.()"
_bad_players = partial(NotationError, code="bad-players", field="players")


def name_key(name: str) -> str:
    """What two spellings of one name have in common."""
    return fold(" ".join(name.split())).casefold()


def read_players(players: object) -> tuple[str, ...]:
    """The names in a list, or as many numbered ones as an integer says."""
    if not isinstance(players, list | tuple):
        if isinstance(players, str):
            raise checks.wrong(players, "players", Message("a list of names, or a number"), _bad_players)
        count = checks.integer(players, "players", 1, MAX_PLAYERS, _bad_players)
        return tuple([_numbered(seat) for seat in range(count)])
    if not 1 <= len(players) <= MAX_PLAYERS:
        raise _bad_players(
            Message("a sheet has 1 to {most} players, not {count}", most=MAX_PLAYERS, count=len(players))
        )
    names = tuple([_name(name) for name in players])
    keys = [name_key(name) for name in names]
    for seat, name in enumerate(names):
        if keys.index(keys[seat]) < seat:
            raise _bad_players(Message("{name} is given twice", name=quote(name)))
    if len(names) == 1 and AND.search(names[0]):
        raise _bad_players(Message("{name} reads as two players: give two names", name=quote(names[0])))
    return names


def usable_names(labels: Sequence[str]) -> list[str]:
    """The nearest thing to some labels that a sheet accepts. Two seats may hold the same bot."""
    names: list[str] = []
    for seat, label in enumerate(labels):
        label = tidy(checks.string(label, "players", 1000, _bad_players))
        plain = "".join([" " if c in RESERVED or not c.isprintable() else c for c in label])
        plain = plain if len(labels) > 1 else AND.sub(" ", plain)
        stem = name = " ".join(plain.lstrip(_BAD_START + " ").split())[:MAX_NAME].strip() or _numbered(seat)
        copy = 1
        while name_key(name) in map(name_key, names):
            copy += 1
            name = f"{stem[: MAX_NAME - 2].strip()} {copy}"
        names.append(name)
    return names


def _numbered(seat: int) -> str:
    return f"Player {seat + 1}"


def _name(written: object) -> str:
    name = " ".join(tidy(checks.string(written, "players", MAX_NAME, _bad_players)).split())
    if not name or name[0] in _BAD_START or not name.isprintable() or set(name) & set(RESERVED):
        message = Message(
            "{name} cannot be a name, which starts with a letter and holds none of {signs}",
            name=quote(name),
            signs=" ".join(RESERVED),
        )
        raise _bad_players(message)
    return name
